//! Functions that trace rays and query them.

use spirv::{Capability as Cap, Op};

use super::*;
use crate::builtins::RayData::{self, *};
use crate::builtins::{NEVER, Special as Rule, Stages, extension};
use crate::config::Stage;
use crate::extension::Extension::*;
use Instruction::Special;

const RAYS: Availability = extension(NEVER, 460, &[EXT_ray_tracing]);
pub(super) const TRACING: Stages = Stages::of(&[Stage::RayGen, Stage::ClosestHit, Stage::Miss]);
const QUERY: &Availability = &extension(NEVER, 460, &[EXT_ray_query]);
const POSITION_NEEDS: &[Need] =
    &[Need::Capability(Cap::RayQueryPositionFetchKHR), Need::Extension("SPV_KHR_ray_tracing_position_fetch")];
const NV_RAYS: Availability = extension(NEVER, 460, &[NV_ray_tracing]);
const ANY_HIT: &Availability = &NV_RAYS.only(Stages::of(&[Stage::AnyHit]));
const MICROMAPS: &Availability = &extension(NEVER, 460, &[NV_displacement_micromap]);
pub(super) const CLUSTERS: &Availability = &extension(NEVER, 460, &[NV_cluster_acceleration_structure]);
pub(super) const SPHERES: &Availability = &extension(NEVER, 460, &[NV_linear_swept_spheres]);

const SPHERE_NEEDS: &[Need] = &[Need::SPHERES[0], Need::SWEPT_SPHERES[0], Need::SPHERES[1]];
const MICROMAP_NEEDS: &[Need] =
    &[Need::Capability(Cap::DisplacementMicromapNV), Need::Extension("SPV_NV_displacement_micromap")];

pub(super) const fn located(op: Op, data: RayData) -> Instruction {
    Special(Rule::Located(op, data))
}

const fn query(name: &'static str, signature: &str, instruction: Op) -> Builtin {
    row(name, signature, NONE, op(instruction)).at(QUERY)
}

const fn intersection(name: &'static str, signature: &str, instruction: Op) -> Builtin {
    row(name, signature, NONE, Special(Rule::RayQueryGet(instruction))).at(QUERY)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    row("traceRayEXT", "void(structure, u, u, u, u, u, f.3, f, f.3, f, const i)", NONE, located(Op::TraceRayKHR, Payload)).at(&RAYS.only(TRACING)),
    row("executeCallableEXT", "void(u, const i)", NONE, located(Op::ExecuteCallableKHR, Callable)).at(&RAYS.only(TRACING.and(&[Stage::Callable]))),
    row("reportIntersectionEXT", "b(f, u)", NONE, op(Op::ReportIntersectionKHR)).at(&RAYS.only(Stages::of(&[Stage::Intersection]))),
    query("rayQueryInitializeEXT", "void(ref query, structure, u, u, f.3, f, f.3, f)", Op::RayQueryInitializeKHR),
    query("rayQueryTerminateEXT", "void(ref query)", Op::RayQueryTerminateKHR),
    query("rayQueryGenerateIntersectionEXT", "void(ref query, f)", Op::RayQueryGenerateIntersectionKHR),
    query("rayQueryConfirmIntersectionEXT", "void(ref query)", Op::RayQueryConfirmIntersectionKHR),
    query("rayQueryProceedEXT", "b(ref query)", Op::RayQueryProceedKHR),
    query("rayQueryGetRayTMinEXT", "f(ref query)", Op::RayQueryGetRayTMinKHR),
    query("rayQueryGetRayFlagsEXT", "u(ref query)", Op::RayQueryGetRayFlagsKHR),
    query("rayQueryGetWorldRayOriginEXT", "f.3(ref query)", Op::RayQueryGetWorldRayOriginKHR),
    query("rayQueryGetWorldRayDirectionEXT", "f.3(ref query)", Op::RayQueryGetWorldRayDirectionKHR),
    query("rayQueryGetIntersectionCandidateAABBOpaqueEXT", "b(ref query)", Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR),
    intersection("rayQueryGetIntersectionTypeEXT", "u(ref query, const b)", Op::RayQueryGetIntersectionTypeKHR),
    intersection("rayQueryGetIntersectionTEXT", "f(ref query, const b)", Op::RayQueryGetIntersectionTKHR),
    intersection("rayQueryGetIntersectionInstanceCustomIndexEXT", "i(ref query, const b)", Op::RayQueryGetIntersectionInstanceCustomIndexKHR),
    intersection("rayQueryGetIntersectionInstanceIdEXT", "i(ref query, const b)", Op::RayQueryGetIntersectionInstanceIdKHR),
    intersection("rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", "u(ref query, const b)", Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR),
    intersection("rayQueryGetIntersectionGeometryIndexEXT", "i(ref query, const b)", Op::RayQueryGetIntersectionGeometryIndexKHR),
    intersection("rayQueryGetIntersectionPrimitiveIndexEXT", "i(ref query, const b)", Op::RayQueryGetIntersectionPrimitiveIndexKHR),
    intersection("rayQueryGetIntersectionBarycentricsEXT", "f.2(ref query, const b)", Op::RayQueryGetIntersectionBarycentricsKHR),
    intersection("rayQueryGetIntersectionFrontFaceEXT", "b(ref query, const b)", Op::RayQueryGetIntersectionFrontFaceKHR),
    intersection("rayQueryGetIntersectionObjectRayDirectionEXT", "f.3(ref query, const b)", Op::RayQueryGetIntersectionObjectRayDirectionKHR),
    intersection("rayQueryGetIntersectionObjectRayOriginEXT", "f.3(ref query, const b)", Op::RayQueryGetIntersectionObjectRayOriginKHR),
    intersection("rayQueryGetIntersectionObjectToWorldEXT", "f.4x3(ref query, const b)", Op::RayQueryGetIntersectionObjectToWorldKHR),
    intersection("rayQueryGetIntersectionWorldToObjectEXT", "f.4x3(ref query, const b)", Op::RayQueryGetIntersectionWorldToObjectKHR),
    intersection("rayQueryGetIntersectionTriangleVertexPositionsEXT", "void(ref query, const b, out f.3[3])", Op::RayQueryGetIntersectionTriangleVertexPositionsKHR)
        .at(&extension(NEVER, 460, &[EXT_ray_tracing_position_fetch])).needs(POSITION_NEEDS),

    row("traceNV", "void(structure, u, u, u, u, u, f.3, f, f.3, f, const i)", NONE, op(Op::TraceNV)).at(&NV_RAYS.only(TRACING)),
    row("executeCallableNV", "void(u, i)", NONE, op(Op::ExecuteCallableNV)).at(&NV_RAYS.only(TRACING.and(&[Stage::Callable]))),
    row("reportIntersectionNV", "b(f, u)", NONE, op(Op::ReportIntersectionKHR)).at(&NV_RAYS.only(Stages::of(&[Stage::Intersection]))),
    row("ignoreIntersectionNV", "void()", NONE, op(Op::IgnoreIntersectionNV)).at(ANY_HIT),
    row("terminateRayNV", "void()", NONE, op(Op::TerminateRayNV)).at(ANY_HIT),
    row("traceRayMotionNV", "void(structure, u, u, u, u, u, f.3, f, f.3, f, f, const i)", NONE, located(Op::TraceRayMotionNV, Payload))
        .at(&extension(NEVER, 460, &[NV_ray_tracing_motion_blur]).only(TRACING)).needs(Need::MOTION_BLUR),
    row("fetchMicroTriangleVertexPositionNV", "f.3(structure, i, i, i, i.2)", NONE, op(Op::FetchMicroTriangleVertexPositionNV)).at(MICROMAPS).needs(MICROMAP_NEEDS),
    row("fetchMicroTriangleVertexBarycentricNV", "f.2(structure, i, i, i, i.2)", NONE, op(Op::FetchMicroTriangleVertexBarycentricNV)).at(MICROMAPS).needs(MICROMAP_NEEDS),
    intersection("rayQueryGetIntersectionClusterIdNV", "i(ref query, const b)", Op::RayQueryGetIntersectionClusterIdNV).at(CLUSTERS).needs(Need::CLUSTERS),
    intersection("rayQueryGetIntersectionSpherePositionNV", "f.3(ref query, const b)", Op::RayQueryGetIntersectionSpherePositionNV).at(SPHERES).needs(SPHERE_NEEDS),
    intersection("rayQueryGetIntersectionSphereRadiusNV", "f(ref query, const b)", Op::RayQueryGetIntersectionSphereRadiusNV).at(SPHERES).needs(SPHERE_NEEDS),
    intersection("rayQueryGetIntersectionLSSHitValueNV", "f(ref query, const b)", Op::RayQueryGetIntersectionLSSHitValueNV).at(SPHERES).needs(Need::SWEPT_SPHERES),
    intersection("rayQueryGetIntersectionLSSPositionsNV", "void(ref query, const b, out f.3[2])", Op::RayQueryGetIntersectionLSSPositionsNV).at(SPHERES).needs(Need::SWEPT_SPHERES),
    intersection("rayQueryGetIntersectionLSSRadiiNV", "void(ref query, const b, out f.1[2])", Op::RayQueryGetIntersectionLSSRadiiNV).at(SPHERES).needs(Need::SWEPT_SPHERES),
    intersection("rayQueryIsSphereHitNV", "b(ref query, const b)", Op::RayQueryIsSphereHitNV).at(SPHERES).needs(SPHERE_NEEDS),
    intersection("rayQueryIsLSSHitNV", "b(ref query, const b)", Op::RayQueryIsLSSHitNV).at(SPHERES).needs(Need::SWEPT_SPHERES),
];
