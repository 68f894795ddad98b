//! Ray tracing, ray queries and hit objects. An operand of one name has one type in all of their instructions.

use triptych_ir::{Instruction, Result};
use triptych_spirv::Op::{self, *};
use triptych_spirv::{StorageClass, grammar};

use crate::subject::Subject;
use crate::want::Want::{ArrayOf, Constant, OneOf, PointerInto, PointerTo};
use crate::want::*;

const ACCELERATION_STRUCTURE: Want = OneOf(&[TypeAccelerationStructureKHR]);

/// By the name in the grammar, in small letters and without its spaces.
fn operand(name: &str) -> Option<Want> {
    Some(match name {
        "accel" | "accelerationstructure" => ACCELERATION_STRUCTURE,
        "rayquery" => PointerTo(&OneOf(&[TypeRayQueryKHR])),
        "hitobject" => PointerTo(&OneOf(&[TypeHitObjectNV, TypeHitObjectEXT])),
        "intersection" => Constant(&I32),
        "origin" | "rayorigin" | "direction" | "raydirection" => VEC3,
        "tmin" | "tmax" | "raytmin" | "raytmax" | "hit" | "hitt" | "time" | "currenttime" => F32,
        "rayflags" | "cullmask" | "missindex" | "hitkind" | "hint" | "bits" => I32,
        "instanceid" | "primitiveid" | "primitiveindex" | "geometryindex" | "payloadid" | "callabledataid" => I32,
        "sbtoffset" | "sbtstride" | "sbtindex" | "sbtrecordoffset" | "sbtrecordstride" | "sbtrecordindex" => I32,
        "payload" => PointerInto(&[StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR]),
        "callabledata" => PointerInto(&[StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR]),
        "hitobjectattribute" | "hitobjectattributes" => {
            PointerInto(&[StorageClass::HitObjectAttributeNV, StorageClass::HitObjectAttributeEXT])
        }
        _ => return None,
    })
}

/// `None` for an instruction that is not about rays.
fn result(op: Op) -> Option<Want> {
    Some(match op {
        ReportIntersectionKHR
        | RayQueryProceedKHR
        | RayQueryGetIntersectionFrontFaceKHR
        | RayQueryGetIntersectionCandidateAABBOpaqueKHR => BOOL,
        RayQueryIsSphereHitNV | RayQueryIsLSSHitNV | HitObjectIsSphereHitNV | HitObjectIsLSSHitNV => BOOL,
        HitObjectIsEmptyNV | HitObjectIsHitNV | HitObjectIsMissNV | HitObjectIsEmptyEXT | HitObjectIsHitEXT
        | HitObjectIsMissEXT => BOOL,
        RayQueryGetIntersectionTypeKHR | RayQueryGetRayFlagsKHR | RayQueryGetIntersectionInstanceCustomIndexKHR => I32,
        RayQueryGetIntersectionInstanceIdKHR
        | RayQueryGetIntersectionGeometryIndexKHR
        | RayQueryGetIntersectionPrimitiveIndexKHR => I32,
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR | RayQueryGetIntersectionClusterIdNV => I32,
        HitObjectGetHitKindNV
        | HitObjectGetPrimitiveIndexNV
        | HitObjectGetGeometryIndexNV
        | HitObjectGetInstanceIdNV => I32,
        HitObjectGetHitKindEXT
        | HitObjectGetPrimitiveIndexEXT
        | HitObjectGetGeometryIndexEXT
        | HitObjectGetInstanceIdEXT => I32,
        HitObjectGetInstanceCustomIndexNV | HitObjectGetShaderBindingTableRecordIndexNV | HitObjectGetClusterIdNV => {
            I32
        }
        HitObjectGetInstanceCustomIndexEXT | HitObjectGetShaderBindingTableRecordIndexEXT | HitObjectGetRayFlagsEXT => {
            I32
        }
        HitObjectGetShaderRecordBufferHandleNV | HitObjectGetShaderRecordBufferHandleEXT => IVEC2,
        RayQueryGetRayTMinKHR
        | RayQueryGetIntersectionTKHR
        | RayQueryGetIntersectionSphereRadiusNV
        | RayQueryGetIntersectionLSSHitValueNV => F32,
        HitObjectGetRayTMinNV | HitObjectGetRayTMaxNV | HitObjectGetCurrentTimeNV | HitObjectGetSphereRadiusNV => F32,
        HitObjectGetRayTMinEXT | HitObjectGetRayTMaxEXT | HitObjectGetCurrentTimeEXT => F32,
        RayQueryGetIntersectionBarycentricsKHR => VEC2,
        RayQueryGetIntersectionObjectRayDirectionKHR | RayQueryGetIntersectionObjectRayOriginKHR => VEC3,
        RayQueryGetWorldRayDirectionKHR | RayQueryGetWorldRayOriginKHR | RayQueryGetIntersectionSpherePositionNV => {
            VEC3
        }
        HitObjectGetObjectRayDirectionNV
        | HitObjectGetObjectRayOriginNV
        | HitObjectGetWorldRayDirectionNV
        | HitObjectGetWorldRayOriginNV => VEC3,
        HitObjectGetObjectRayDirectionEXT
        | HitObjectGetObjectRayOriginEXT
        | HitObjectGetWorldRayDirectionEXT
        | HitObjectGetWorldRayOriginEXT => VEC3,
        HitObjectGetSpherePositionNV => VEC3,
        RayQueryGetIntersectionObjectToWorldKHR | RayQueryGetIntersectionWorldToObjectKHR => MAT4X3,
        HitObjectGetObjectToWorldNV
        | HitObjectGetWorldToObjectNV
        | HitObjectGetObjectToWorldEXT
        | HitObjectGetWorldToObjectEXT => MAT4X3,
        RayQueryGetIntersectionTriangleVertexPositionsKHR | HitObjectGetIntersectionTriangleVertexPositionsEXT => {
            ArrayOf(Some(3), &VEC3)
        }
        RayQueryGetIntersectionLSSPositionsNV | HitObjectGetLSSPositionsNV => ArrayOf(Some(2), &VEC3),
        RayQueryGetIntersectionLSSRadiiNV | HitObjectGetLSSRadiiNV => ArrayOf(Some(2), &F32),
        _ => return None,
    })
}

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let op = instruction.op;
    if op == ConvertUToAccelerationStructureKHR {
        return Some(super::check_signature(subject, instruction, &[ACCELERATION_STRUCTURE, UNSIGNEDS], 0));
    }
    let mut signature = Vec::new();
    if instruction.ty.is_some() {
        signature.push(result(op)?);
    }
    for name in grammar::operand_names(op as u32).filter(|name| !name.is_empty()) {
        signature.push(operand(&name.replace(' ', "").to_lowercase())?);
    }
    Some(super::check_signature(subject, instruction, &signature, 0))
}
