//! The built-in constants. Limits have glslang's default values.

use super::index::{NameIndex, name_index};
use super::{Availability, NEVER, Stages, extension, since};
use crate::extension::Extension::*;
use crate::types::{Precision, Scalar};

pub const MESH_VIEWS: u32 = 4;
/// The one constant whose value a shader chooses.
pub const MICROMAP_SWITCH: &str = "gl_EnableOpacityMicromapEXT";

pub struct Constant {
    pub name: &'static str,
    pub scalar: Scalar,
    /// Its precision in ESSL.
    pub precision: Precision,
    pub values: &'static [i32],
    pub availability: &'static Availability,
}

impl Constant {
    pub fn all() -> &'static [Constant] {
        ROWS
    }

    pub fn named(name: &str) -> Option<&'static Constant> {
        ROWS[INDEX.find(name, |row| Some(ROWS.get(row)?.name))].first()
    }

    const fn mediump(self) -> Self {
        Constant { precision: Precision::Medium, ..self }
    }
}

const fn int(name: &'static str, values: &'static [i32], availability: &'static Availability) -> Constant {
    Constant { name, scalar: Scalar::I32, precision: Precision::None, values, availability }
}

const fn uint(name: &'static str, values: &'static [i32], availability: &'static Availability) -> Constant {
    Constant { scalar: Scalar::U32, ..int(name, values, availability) }
}

const SCOPES: &Availability =
    &extension(310, 420, &[KHR_memory_scope_semantics]).overlooked(Stages::BUT_FRAGMENT, Stages::NONE);
const MESHES: &Availability = &since(320, 450);
const MATRICES: &Availability = &since(NEVER, 450);
const RAYS: &Availability = &since(NEVER, 460);
const CULLING: &Availability = &extension(NEVER, 460, &[EXT_ray_flags_primitive_culling]);
const CAPTURE: &Availability = &since(NEVER, 440).or(NEVER, 430, &[ARB_enhanced_layouts]);
const TEXEL_OFFSETS: &Availability = &since(300, 420).or(300, 130, &[ARB_shading_language_420pack]);
const RATES: &Availability =
    &extension(310, 450, &[EXT_fragment_shading_rate]).overlooked(Stages::TESSELLATION, Stages::TESSELLATION);

static INDEX: NameIndex<512> = name_index!(ROWS);

#[rustfmt::skip]
static ROWS: &[Constant] = &[
    int("gl_MaxAtomicCounterBindings", &[1], &since(310, 420)),
    int("gl_MaxAtomicCounterBufferSize", &[16384], &since(310, 420)),
    int("gl_MaxClipDistances", &[8], &since(NEVER, 130)),
    int("gl_MaxClipPlanes", &[6], &since(NEVER, 110)),
    int("gl_MaxCombinedAtomicCounterBuffers", &[1], &since(310, 420)),
    int("gl_MaxCombinedAtomicCounters", &[8], &since(310, 420)),
    int("gl_MaxCombinedClipAndCullDistances", &[8], &since(NEVER, 450)),
    int("gl_MaxCombinedImageUniforms", &[8], &since(310, 130)),
    int("gl_MaxCombinedImageUnitsAndFragmentOutputs", &[8], &since(NEVER, 130)),
    int("gl_MaxCombinedShaderOutputResources", &[8], &since(310, 130)),
    int("gl_MaxCombinedTextureImageUnits", &[80], &since(100, 110)).mediump(),
    int("gl_MaxComputeAtomicCounterBuffers", &[1], &since(310, 420)),
    int("gl_MaxComputeAtomicCounters", &[8], &since(310, 420)),
    int("gl_MaxComputeImageUniforms", &[8], &since(310, 420)),
    int("gl_MaxComputeTextureImageUnits", &[16], &since(310, 420)),
    int("gl_MaxComputeUniformComponents", &[1024], &since(310, 420)),
    int("gl_MaxComputeWorkGroupCount", &[65535, 65535, 65535], &since(310, 420)),
    int("gl_MaxComputeWorkGroupSize", &[1024, 1024, 64], &since(310, 420)),
    int("gl_MaxCullDistances", &[8], &since(NEVER, 450)),
    int("gl_MaxDrawBuffers", &[32], &since(100, 110)).mediump(),
    int("gl_MaxFragmentAtomicCounterBuffers", &[1], &since(310, 420)),
    int("gl_MaxFragmentAtomicCounters", &[8], &since(310, 420)),
    int("gl_MaxFragmentImageUniforms", &[8], &since(310, 130)),
    int("gl_MaxFragmentInputComponents", &[128], &since(NEVER, 150)),
    int("gl_MaxFragmentInputVectors", &[15], &since(300, NEVER)).mediump(),
    int("gl_MaxFragmentUniformComponents", &[4096], &since(NEVER, 110)),
    int("gl_MaxFragmentUniformVectors", &[16], &since(100, 410)).mediump(),
    int("gl_MaxGeometryAtomicCounterBuffers", &[0], &since(310, 420)),
    int("gl_MaxGeometryAtomicCounters", &[0], &since(310, 420)),
    int("gl_MaxGeometryImageUniforms", &[0], &since(310, 130)),
    int("gl_MaxGeometryInputComponents", &[64], &since(310, 150)),
    int("gl_MaxGeometryOutputComponents", &[128], &since(310, 150)),
    int("gl_MaxGeometryOutputVertices", &[256], &since(310, 150)),
    int("gl_MaxGeometryTextureImageUnits", &[16], &since(310, 150)),
    int("gl_MaxGeometryTotalOutputComponents", &[1024], &since(310, 150)),
    int("gl_MaxGeometryUniformComponents", &[1024], &since(310, 150)),
    int("gl_MaxGeometryVaryingComponents", &[64], &since(NEVER, 150)),
    int("gl_MaxImageSamples", &[0], &since(NEVER, 130)),
    int("gl_MaxImageUnits", &[8], &since(310, 130)),
    int("gl_MaxLights", &[32], &since(NEVER, 110)),
    int("gl_MaxPatchVertices", &[32], &since(310, 150)),
    int("gl_MaxProgramTexelOffset", &[7], TEXEL_OFFSETS).mediump(),
    int("gl_MaxSamples", &[4], &since(310, 450)),
    int("gl_MaxTessControlAtomicCounterBuffers", &[0], &since(320, 420)),
    int("gl_MaxTessControlAtomicCounters", &[0], &since(320, 420)),
    int("gl_MaxTessControlImageUniforms", &[0], &since(320, 130)),
    int("gl_MaxTessControlInputComponents", &[128], &since(310, 150)),
    int("gl_MaxTessControlOutputComponents", &[128], &since(310, 150)),
    int("gl_MaxTessControlTextureImageUnits", &[16], &since(310, 150)),
    int("gl_MaxTessControlTotalOutputComponents", &[4096], &since(310, 150)),
    int("gl_MaxTessControlUniformComponents", &[1024], &since(310, 150)),
    int("gl_MaxTessEvaluationAtomicCounterBuffers", &[0], &since(320, 420)),
    int("gl_MaxTessEvaluationAtomicCounters", &[0], &since(320, 420)),
    int("gl_MaxTessEvaluationImageUniforms", &[0], &since(320, 130)),
    int("gl_MaxTessEvaluationInputComponents", &[128], &since(310, 150)),
    int("gl_MaxTessEvaluationOutputComponents", &[128], &since(310, 150)),
    int("gl_MaxTessEvaluationTextureImageUnits", &[16], &since(310, 150)),
    int("gl_MaxTessEvaluationUniformComponents", &[1024], &since(310, 150)),
    int("gl_MaxTessGenLevel", &[64], &since(310, 150)),
    int("gl_MaxTessPatchComponents", &[120], &since(310, 150)),
    int("gl_MaxTextureCoords", &[32], &since(NEVER, 110)),
    int("gl_MaxTextureImageUnits", &[32], &since(100, 110)).mediump(),
    int("gl_MaxTextureUnits", &[32], &since(NEVER, 110)),
    int("gl_MaxTransformFeedbackBuffers", &[4], CAPTURE),
    int("gl_MaxTransformFeedbackInterleavedComponents", &[64], CAPTURE),
    int("gl_MaxVaryingComponents", &[60], &since(NEVER, 110)),
    int("gl_MaxVaryingFloats", &[64], &since(NEVER, 110).in_core_until(NEVER, 420)),
    int("gl_MaxVaryingVectors", &[8], &since(100, 410).until(300, NEVER)).mediump(),
    int("gl_MaxVertexAtomicCounterBuffers", &[0], &since(310, 420)),
    int("gl_MaxVertexAtomicCounters", &[0], &since(310, 420)),
    int("gl_MaxVertexAttribs", &[64], &since(100, 110)).mediump(),
    int("gl_MaxVertexImageUniforms", &[0], &since(310, 130)),
    int("gl_MaxVertexOutputComponents", &[64], &since(NEVER, 150)),
    int("gl_MaxVertexOutputVectors", &[16], &since(300, NEVER)).mediump(),
    int("gl_MaxVertexTextureImageUnits", &[32], &since(100, 110)).mediump(),
    int("gl_MaxVertexUniformComponents", &[4096], &since(NEVER, 110)),
    int("gl_MaxVertexUniformVectors", &[128], &since(100, 410)).mediump(),
    int("gl_MaxViewports", &[16], &since(NEVER, 410).or(NEVER, 150, &[ARB_viewport_array])),
    int("gl_MinProgramTexelOffset", &[-8], TEXEL_OFFSETS).mediump(),
    int("gl_MaxDualSourceDrawBuffersEXT", &[1], &extension(100, NEVER, &[EXT_blend_func_extended]).overlooked(Stages::ALL, Stages::NONE)).mediump(),

    int("gl_ScopeDevice", &[1], SCOPES),
    int("gl_ScopeWorkgroup", &[2], SCOPES),
    int("gl_ScopeSubgroup", &[3], SCOPES),
    int("gl_ScopeInvocation", &[4], SCOPES),
    int("gl_ScopeQueueFamily", &[5], &since(310, 420)),
    int("gl_ScopeShaderCallEXT", &[6], &since(310, 420)),
    int("gl_SemanticsRelaxed", &[0], SCOPES),
    int("gl_SemanticsAcquire", &[0x2], SCOPES),
    int("gl_SemanticsRelease", &[0x4], SCOPES),
    int("gl_SemanticsAcquireRelease", &[0x8], SCOPES),
    int("gl_SemanticsMakeAvailable", &[0x2000], SCOPES),
    int("gl_SemanticsMakeVisible", &[0x4000], SCOPES),
    int("gl_SemanticsVolatile", &[0x8000], SCOPES),
    int("gl_StorageSemanticsNone", &[0], SCOPES),
    int("gl_StorageSemanticsBuffer", &[0x40], SCOPES),
    int("gl_StorageSemanticsShared", &[0x100], SCOPES),
    int("gl_StorageSemanticsImage", &[0x800], SCOPES),
    int("gl_StorageSemanticsOutput", &[0x1000], SCOPES),
    int("gl_ShadingRateFlag2VerticalPixelsEXT", &[1], RATES),
    int("gl_ShadingRateFlag4VerticalPixelsEXT", &[2], RATES),
    int("gl_ShadingRateFlag2HorizontalPixelsEXT", &[4], RATES),
    int("gl_ShadingRateFlag4HorizontalPixelsEXT", &[8], RATES),

    uint("gl_RayFlagsNoneEXT", &[0], RAYS),
    uint("gl_RayFlagsOpaqueEXT", &[1], RAYS),
    uint("gl_RayFlagsNoOpaqueEXT", &[2], RAYS),
    uint("gl_RayFlagsTerminateOnFirstHitEXT", &[4], RAYS),
    uint("gl_RayFlagsSkipClosestHitShaderEXT", &[8], RAYS),
    uint("gl_RayFlagsCullBackFacingTrianglesEXT", &[16], RAYS),
    uint("gl_RayFlagsCullFrontFacingTrianglesEXT", &[32], RAYS),
    uint("gl_RayFlagsCullOpaqueEXT", &[64], RAYS),
    uint("gl_RayFlagsCullNoOpaqueEXT", &[128], RAYS),
    uint("gl_RayFlagsSkipTrianglesEXT", &[256], CULLING),
    uint("gl_RayFlagsSkipAABBEXT", &[512], CULLING),
    uint("gl_RayFlagsForceOpacityMicromap2StateEXT", &[1024], &extension(NEVER, 460, &[EXT_opacity_micromap])),
    uint("gl_HitKindFrontFacingTriangleEXT", &[254], RAYS),
    uint("gl_HitKindBackFacingTriangleEXT", &[255], RAYS),
    uint("gl_RayQueryCandidateIntersectionEXT", &[0], RAYS),
    uint("gl_RayQueryCommittedIntersectionEXT", &[1], RAYS),
    uint("gl_RayQueryCommittedIntersectionNoneEXT", &[0], RAYS),
    uint("gl_RayQueryCommittedIntersectionTriangleEXT", &[1], RAYS),
    uint("gl_RayQueryCommittedIntersectionGeneratedEXT", &[2], RAYS),
    uint("gl_RayQueryCandidateIntersectionTriangleEXT", &[0], RAYS),
    uint("gl_RayQueryCandidateIntersectionAABBEXT", &[1], RAYS),

    int("gl_MatrixUseA", &[0], MATRICES),
    int("gl_MatrixUseB", &[1], MATRICES),
    int("gl_MatrixUseAccumulator", &[2], MATRICES),
    int("gl_MatrixOperandsSaturatingAccumulation", &[16], MATRICES),
    int("gl_CooperativeMatrixLayoutRowMajor", &[0], MATRICES),
    int("gl_CooperativeMatrixLayoutColumnMajor", &[1], MATRICES),
    int("gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", &[4202], MATRICES),
    int("gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", &[4203], MATRICES),
    int("gl_CooperativeMatrixClampModeUndefinedNV", &[0], MATRICES),
    int("gl_CooperativeMatrixClampModeConstantNV", &[1], MATRICES),
    int("gl_CooperativeMatrixClampModeClampToEdgeNV", &[2], MATRICES),
    int("gl_CooperativeMatrixClampModeRepeatNV", &[3], MATRICES),
    int("gl_CooperativeMatrixClampModeMirrorRepeatNV", &[4], MATRICES),
    int("gl_CooperativeMatrixReduceRowNV", &[1], MATRICES),
    int("gl_CooperativeMatrixReduceColumnNV", &[2], MATRICES),
    int("gl_CooperativeMatrixReduceRowAndColumnNV", &[3], MATRICES),
    int("gl_CooperativeMatrixReduce2x2NV", &[4], MATRICES),
    uint("gl_RayFlagsNoneNV", &[0], RAYS),
    uint("gl_RayFlagsOpaqueNV", &[1], RAYS),
    uint("gl_RayFlagsNoOpaqueNV", &[2], RAYS),
    uint("gl_RayFlagsTerminateOnFirstHitNV", &[4], RAYS),
    uint("gl_RayFlagsSkipClosestHitShaderNV", &[8], RAYS),
    uint("gl_RayFlagsCullBackFacingTrianglesNV", &[16], RAYS),
    uint("gl_RayFlagsCullFrontFacingTrianglesNV", &[32], RAYS),
    uint("gl_RayFlagsCullOpaqueNV", &[64], RAYS),
    uint("gl_RayFlagsCullNoOpaqueNV", &[128], RAYS),
    uint("gl_RayFlagsSkipBuiltinPrimitivesNV", &[256], RAYS),
    int("gl_ClusterIDNoneNV", &[-1], RAYS),
    uint("gl_TensorOperandsNonTemporalARM", &[1], &since(NEVER, 450)),
    uint("gl_TensorOperandsOutOfBoundsValueARM", &[2], &since(NEVER, 450)),

    int("gl_CooperativeMatrixReduceRowEXT", &[1], MATRICES),
    int("gl_CooperativeMatrixReduceColumnEXT", &[2], MATRICES),
    int("gl_CooperativeMatrixReduceRowAndColumnEXT", &[3], MATRICES),
    int("gl_CooperativeMatrixReduce2x2EXT", &[4], MATRICES),
    int("gl_CooperativeVectorMatrixLayoutRowMajorNV", &[0], MATRICES),
    int("gl_CooperativeVectorMatrixLayoutColumnMajorNV", &[1], MATRICES),
    int("gl_CooperativeVectorMatrixLayoutInferencingOptimalNV", &[2], MATRICES),
    int("gl_CooperativeVectorMatrixLayoutTrainingOptimalNV", &[3], MATRICES),
    int("gl_ComponentTypeFloat16NV", &[0], MATRICES),
    int("gl_ComponentTypeFloat32NV", &[1], MATRICES),
    int("gl_ComponentTypeFloat64NV", &[2], MATRICES),
    int("gl_ComponentTypeSignedInt8NV", &[3], MATRICES),
    int("gl_ComponentTypeSignedInt16NV", &[4], MATRICES),
    int("gl_ComponentTypeSignedInt32NV", &[5], MATRICES),
    int("gl_ComponentTypeSignedInt64NV", &[6], MATRICES),
    int("gl_ComponentTypeUnsignedInt8NV", &[7], MATRICES),
    int("gl_ComponentTypeUnsignedInt16NV", &[8], MATRICES),
    int("gl_ComponentTypeUnsignedInt32NV", &[9], MATRICES),
    int("gl_ComponentTypeUnsignedInt64NV", &[10], MATRICES),
    int("gl_ComponentTypeSignedInt8PackedNV", &[1_000_491_000], MATRICES),
    int("gl_ComponentTypeUnsignedInt8PackedNV", &[1_000_491_001], MATRICES),
    int("gl_ComponentTypeFloatE4M3NV", &[1_000_491_002], MATRICES),
    int("gl_ComponentTypeFloatE5M2NV", &[1_000_491_003], MATRICES),
    int("gl_MaxMeshOutputVerticesNV", &[256], MESHES),
    int("gl_MaxMeshOutputPrimitivesNV", &[512], MESHES),
    int("gl_MaxMeshWorkGroupSizeNV", &[32, 1, 1], MESHES),
    int("gl_MaxTaskWorkGroupSizeNV", &[32, 1, 1], MESHES),
    int("gl_MaxMeshViewCountNV", &[MESH_VIEWS as i32], MESHES),
    Constant { scalar: Scalar::Bool, ..int(MICROMAP_SWITCH, &[0], &extension(NEVER, 460, &[EXT_opacity_micromap_ray_query_mode])) },
];
