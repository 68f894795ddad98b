//! Hit objects, and the reordering of invocations by them, in NVIDIA's edition and in the later common one.

use spirv::Op::{self, *};

use super::ray::{CLUSTERS, SPHERES, TRACING, located};
use super::*;
use crate::builtins::RayData::*;
use crate::builtins::{NEVER, Special, Stages, extension};
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::types::Edition;

const NV: Availability = extension(NEVER, 460, &[NV_shader_invocation_reorder]).only(TRACING);
const EXT: Availability = extension(NEVER, 460, &[EXT_shader_invocation_reorder]).only(TRACING);
const GENERATION: Stages = Stages::of(&[Stage::RayGen]);

const fn nv(name: &'static str, signature: &str, instruction: Instruction) -> Builtin {
    row(name, signature, NONE, instruction).at(&NV).needs(Need::reordering(Edition::Nv))
}

const fn ext(name: &'static str, signature: &str, instruction: Instruction) -> Builtin {
    row(name, signature, NONE, instruction).at(&EXT).needs(Need::reordering(Edition::Ext))
}

const fn into(op: Op) -> Instruction {
    Instruction::Special(Special::Into(op))
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    nv("hitObjectRecordEmptyNV", "void(ref hitNV)", op(HitObjectRecordEmptyNV)),
    nv("hitObjectTraceRayNV", "void(ref hitNV, structure, u, u, u, u, u, f.3, f, f.3, f, const i)", located(HitObjectTraceRayNV, Payload)),
    nv("hitObjectTraceRayMotionNV", "void(ref hitNV, structure, u, u, u, u, u, f.3, f, f.3, f, f, const i)", located(HitObjectTraceRayMotionNV, Payload)),
    nv("hitObjectExecuteShaderNV", "void(ref hitNV, const i)", located(HitObjectExecuteShaderNV, Payload)),
    nv("hitObjectGetAttributesNV", "void(ref hitNV, const i)", located(HitObjectGetAttributesNV, Attributes)),
    nv("hitObjectIsEmptyNV", "b(ref hitNV)", op(HitObjectIsEmptyNV)),
    nv("hitObjectIsMissNV", "b(ref hitNV)", op(HitObjectIsMissNV)),
    nv("hitObjectIsHitNV", "b(ref hitNV)", op(HitObjectIsHitNV)),
    nv("hitObjectGetRayTMinNV", "f(ref hitNV)", op(HitObjectGetRayTMinNV)),
    nv("hitObjectGetRayTMaxNV", "f(ref hitNV)", op(HitObjectGetRayTMaxNV)),
    nv("hitObjectGetCurrentTimeNV", "f(ref hitNV)", op(HitObjectGetCurrentTimeNV)),
    nv("hitObjectGetWorldRayOriginNV", "f.3(ref hitNV)", op(HitObjectGetWorldRayOriginNV)),
    nv("hitObjectGetWorldRayDirectionNV", "f.3(ref hitNV)", op(HitObjectGetWorldRayDirectionNV)),
    nv("hitObjectGetObjectRayOriginNV", "f.3(ref hitNV)", op(HitObjectGetObjectRayOriginNV)),
    nv("hitObjectGetObjectRayDirectionNV", "f.3(ref hitNV)", op(HitObjectGetObjectRayDirectionNV)),
    nv("hitObjectGetWorldToObjectNV", "f.4x3(ref hitNV)", op(HitObjectGetWorldToObjectNV)),
    nv("hitObjectGetObjectToWorldNV", "f.4x3(ref hitNV)", op(HitObjectGetObjectToWorldNV)),
    nv("hitObjectGetInstanceCustomIndexNV", "i(ref hitNV)", op(HitObjectGetInstanceCustomIndexNV)),
    nv("hitObjectGetInstanceIdNV", "i(ref hitNV)", op(HitObjectGetInstanceIdNV)),
    nv("hitObjectGetGeometryIndexNV", "i(ref hitNV)", op(HitObjectGetGeometryIndexNV)),
    nv("hitObjectGetPrimitiveIndexNV", "i(ref hitNV)", op(HitObjectGetPrimitiveIndexNV)),
    nv("hitObjectGetHitKindNV", "u(ref hitNV)", op(HitObjectGetHitKindNV)),
    nv("hitObjectGetShaderBindingTableRecordIndexNV", "u(ref hitNV)", op(HitObjectGetShaderBindingTableRecordIndexNV)),
    nv("hitObjectGetShaderRecordBufferHandleNV", "u.2(ref hitNV)", op(HitObjectGetShaderRecordBufferHandleNV)),
    nv("hitObjectRecordHitNV", "void(ref hitNV, structure, i, i, i, u, u, u, f.3, f, f.3, f, const i)", located(HitObjectRecordHitNV, Attributes)),
    nv("hitObjectRecordHitMotionNV", "void(ref hitNV, structure, i, i, i, u, u, u, f.3, f, f.3, f, f, const i)", located(HitObjectRecordHitMotionNV, Attributes)),
    nv("hitObjectRecordHitWithIndexNV", "void(ref hitNV, structure, i, i, i, u, u, f.3, f, f.3, f, const i)", located(HitObjectRecordHitWithIndexNV, Attributes)),
    nv("hitObjectRecordHitWithIndexMotionNV", "void(ref hitNV, structure, i, i, i, u, u, f.3, f, f.3, f, f, const i)", located(HitObjectRecordHitWithIndexMotionNV, Attributes)),
    nv("hitObjectRecordMissNV", "void(ref hitNV, u, f.3, f, f.3, f)", op(HitObjectRecordMissNV)),
    nv("hitObjectRecordMissMotionNV", "void(ref hitNV, u, f.3, f, f.3, f, f)", op(HitObjectRecordMissMotionNV)),
    nv("reorderThreadNV", "void(u, u)", op(ReorderThreadWithHintNV)).at(&NV.only(GENERATION)),
    nv("reorderThreadNV", "void(ref hitNV)", op(ReorderThreadWithHitObjectNV)).at(&NV.only(GENERATION)),
    nv("reorderThreadNV", "void(ref hitNV, u, u)", op(ReorderThreadWithHitObjectNV)).at(&NV.only(GENERATION)),
    nv("hitObjectGetClusterIdNV", "i(ref hitNV)", op(HitObjectGetClusterIdNV)).at(CLUSTERS).needs(Need::CLUSTERS),
    nv("hitObjectGetSpherePositionNV", "f.3(ref hitNV)", op(HitObjectGetSpherePositionNV)).at(SPHERES).needs(Need::SPHERES),
    nv("hitObjectGetSphereRadiusNV", "f(ref hitNV)", op(HitObjectGetSphereRadiusNV)).at(SPHERES).needs(Need::SPHERES),
    nv("hitObjectIsSphereHitNV", "b(ref hitNV)", op(HitObjectIsSphereHitNV)).at(SPHERES).needs(Need::SPHERES),
    nv("hitObjectIsLSSHitNV", "b(ref hitNV)", op(HitObjectIsLSSHitNV)).at(SPHERES).needs(Need::SWEPT_SPHERES),
    nv("hitObjectGetLSSPositionsNV", "void(ref hitNV, out f.3[2])", into(HitObjectGetLSSPositionsNV)).at(SPHERES).needs(Need::SWEPT_SPHERES),
    nv("hitObjectGetLSSRadiiNV", "void(ref hitNV, out f.1[2])", into(HitObjectGetLSSRadiiNV)).at(SPHERES).needs(Need::SWEPT_SPHERES),

    ext("hitObjectRecordEmptyEXT", "void(ref hitEXT)", op(HitObjectRecordEmptyEXT)),
    ext("hitObjectTraceRayEXT", "void(ref hitEXT, structure, u, u, u, u, u, f.3, f, f.3, f, const i)", located(HitObjectTraceRayEXT, Payload)),
    ext("hitObjectTraceRayMotionEXT", "void(ref hitEXT, structure, u, u, u, u, u, f.3, f, f.3, f, f, const i)", located(HitObjectTraceRayMotionEXT, Payload)),
    ext("hitObjectExecuteShaderEXT", "void(ref hitEXT, const i)", located(HitObjectExecuteShaderEXT, Payload)),
    ext("hitObjectGetAttributesEXT", "void(ref hitEXT, const i)", located(HitObjectGetAttributesEXT, Attributes)),
    ext("hitObjectIsEmptyEXT", "b(ref hitEXT)", op(HitObjectIsEmptyEXT)),
    ext("hitObjectIsMissEXT", "b(ref hitEXT)", op(HitObjectIsMissEXT)),
    ext("hitObjectIsHitEXT", "b(ref hitEXT)", op(HitObjectIsHitEXT)),
    ext("hitObjectGetRayTMinEXT", "f(ref hitEXT)", op(HitObjectGetRayTMinEXT)),
    ext("hitObjectGetRayTMaxEXT", "f(ref hitEXT)", op(HitObjectGetRayTMaxEXT)),
    ext("hitObjectGetCurrentTimeEXT", "f(ref hitEXT)", op(HitObjectGetCurrentTimeEXT)),
    ext("hitObjectGetWorldRayOriginEXT", "f.3(ref hitEXT)", op(HitObjectGetWorldRayOriginEXT)),
    ext("hitObjectGetWorldRayDirectionEXT", "f.3(ref hitEXT)", op(HitObjectGetWorldRayDirectionEXT)),
    ext("hitObjectGetObjectRayOriginEXT", "f.3(ref hitEXT)", op(HitObjectGetObjectRayOriginEXT)),
    ext("hitObjectGetObjectRayDirectionEXT", "f.3(ref hitEXT)", op(HitObjectGetObjectRayDirectionEXT)),
    ext("hitObjectGetWorldToObjectEXT", "f.4x3(ref hitEXT)", op(HitObjectGetWorldToObjectEXT)),
    ext("hitObjectGetObjectToWorldEXT", "f.4x3(ref hitEXT)", op(HitObjectGetObjectToWorldEXT)),
    ext("hitObjectGetInstanceCustomIndexEXT", "i(ref hitEXT)", op(HitObjectGetInstanceCustomIndexEXT)),
    ext("hitObjectGetInstanceIdEXT", "i(ref hitEXT)", op(HitObjectGetInstanceIdEXT)),
    ext("hitObjectGetGeometryIndexEXT", "i(ref hitEXT)", op(HitObjectGetGeometryIndexEXT)),
    ext("hitObjectGetPrimitiveIndexEXT", "i(ref hitEXT)", op(HitObjectGetPrimitiveIndexEXT)),
    ext("hitObjectGetHitKindEXT", "u(ref hitEXT)", op(HitObjectGetHitKindEXT)),
    ext("hitObjectGetShaderBindingTableRecordIndexEXT", "u(ref hitEXT)", op(HitObjectGetShaderBindingTableRecordIndexEXT)),
    ext("hitObjectGetShaderRecordBufferHandleEXT", "u.2(ref hitEXT)", op(HitObjectGetShaderRecordBufferHandleEXT)),
    ext("hitObjectRecordMissEXT", "void(ref hitEXT, u, u, f.3, f, f.3, f)", op(HitObjectRecordMissEXT)),
    ext("hitObjectRecordMissMotionEXT", "void(ref hitEXT, u, u, f.3, f, f.3, f, f)", op(HitObjectRecordMissMotionEXT)),
    ext("hitObjectRecordFromQueryEXT", "void(ref hitEXT, ref query, u, const i)", located(HitObjectRecordFromQueryEXT, Attributes)),
    ext("hitObjectRecordFromQueryEXT", "void(ref hitEXT, ref query, u, const i, u)", located(HitObjectRecordFromQueryEXT, Attributes)),
    ext("hitObjectGetRayFlagsEXT", "u(ref hitEXT)", op(HitObjectGetRayFlagsEXT)),
    ext("hitObjectSetShaderBindingTableRecordIndexEXT", "void(ref hitEXT, u)", op(HitObjectSetShaderBindingTableRecordIndexEXT)),
    ext("hitObjectGetIntersectionTriangleVertexPositionsEXT", "void(ref hitEXT, out f.3[3])", into(HitObjectGetIntersectionTriangleVertexPositionsEXT)),
    ext("hitObjectReorderExecuteEXT", "void(ref hitEXT, const i)", located(HitObjectReorderExecuteShaderEXT, Payload)),
    ext("hitObjectReorderExecuteEXT", "void(ref hitEXT, u, u, const i)", located(HitObjectReorderExecuteShaderEXT, PayloadAfterHint)),
    ext("hitObjectTraceReorderExecuteEXT", "void(ref hitEXT, structure, u, u, u, u, u, f.3, f, f.3, f, const i)", located(HitObjectTraceReorderExecuteEXT, Payload)),
    ext("hitObjectTraceReorderExecuteEXT", "void(ref hitEXT, structure, u, u, u, u, u, f.3, f, f.3, f, u, u, const i)", located(HitObjectTraceReorderExecuteEXT, PayloadAfterHint)),
    ext("hitObjectTraceMotionReorderExecuteEXT", "void(ref hitEXT, structure, u, u, u, u, u, f.3, f, f.3, f, f, const i)", located(HitObjectTraceMotionReorderExecuteEXT, Payload)),
    ext("hitObjectTraceMotionReorderExecuteEXT", "void(ref hitEXT, structure, u, u, u, u, u, f.3, f, f.3, f, f, u, u, const i)", located(HitObjectTraceMotionReorderExecuteEXT, PayloadAfterHint)),
    ext("reorderThreadEXT", "void(u, u)", op(ReorderThreadWithHintEXT)).at(&EXT.only(GENERATION)),
    ext("reorderThreadEXT", "void(ref hitEXT)", op(ReorderThreadWithHitObjectEXT)).at(&EXT.only(GENERATION)),
    ext("reorderThreadEXT", "void(ref hitEXT, u, u)", op(ReorderThreadWithHitObjectEXT)).at(&EXT.only(GENERATION)),
];
