//! Which words are keywords, which are reserved, and from which version or extension.

use super::TokenKind;
use crate::config::Dialect;
use crate::extension::Extension::{self, *};
use crate::extension::ExtensionSet;
use crate::rules;
use crate::syntax::{
    Dim, Edition, Family, Opaque, OpaqueClass, QualifierWord, Scalar, SpirvWord, TypeName, YUV_SAMPLER,
};
use crate::version::{NEVER, Version};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyword {
    /// [`TokenKind::Identifier`] for a word that is only ever reserved.
    pub kind: TokenKind,
    pub type_name: TypeName,
    pub rule: &'static Rule,
}

/// The versions from which a word is reserved, and from which it is a keyword.
#[derive(Debug)]
pub(crate) struct Rule {
    pub desktop: (u16, u16),
    pub es: (u16, u16),
    /// Any of these makes it a keyword.
    pub extensions: &'static [Extension],
    vulkan_only: bool,
    /// The versions of ESSL that hold in place of `es` in a browser, where they differ.
    in_browsers: Option<(u16, u16)>,
    /// The ESSL version from which it is reserved once more.
    es_retired: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Free,
    Reserved,
    Keyword,
}

const ALWAYS: (u16, u16) = (0, 0);
const FREE: (u16, u16) = (NEVER, NEVER);
const RESERVED: (u16, u16) = (0, NEVER);

const fn from(version: u16) -> (u16, u16) {
    (version, version)
}

/// A constant, so that rules live in static memory.
macro_rules! rule {
    ($desktop:expr, $es:expr $(, $extension:ident)* $(; $field:ident: $value:expr)?) => {
        &const {
            let rule = Rule::new($desktop, $es, &[$($extension),*]);
            Rule { $($field: $value,)? ..rule }
        }
    };
}

impl Rule {
    const fn new(desktop: (u16, u16), es: (u16, u16), extensions: &'static [Extension]) -> Rule {
        Rule { desktop, es, extensions, vulkan_only: false, in_browsers: None, es_retired: NEVER }
    }

    pub fn status(&self, version: Version, dialect: Dialect, enabled: &ExtensionSet) -> Status {
        let es = self.in_browsers.filter(|_| dialect.follows(rules::Rule::WebGlReservedWords)).unwrap_or(self.es);
        let (reserved, keyword) = if version.is_es() { es } else { self.desktop };
        let is_for_desktop =
            |extension: Extension| ["GL_ARB_", "GL_AMD_"].iter().any(|vendor| extension.name().starts_with(vendor));
        let brings_it =
            |&extension: &Extension| enabled.contains(extension) && !(version.is_es() && is_for_desktop(extension));
        if self.vulkan_only && !dialect.is_vulkan() {
            Status::Free
        } else if version.at_least(NEVER, self.es_retired) {
            Status::Reserved
        } else if version.number >= keyword || self.extensions.iter().any(brings_it) {
            Status::Keyword
        } else if version.number >= reserved {
            Status::Reserved
        } else {
            Status::Free
        }
    }
}

const CORE: &Rule = rule!(ALWAYS, ALWAYS);
const GLSL_130: &Rule = rule!(from(130), from(300));
const VULKAN: &Rule = rule!(ALWAYS, ALWAYS; vulkan_only: true);
const MEMORY: &Rule = rule!(from(420), (300, 310), ARB_shader_image_load_store);
const SCOPED_MEMORY: &Rule = rule!(from(420), from(310), ARB_shader_image_load_store);
const NV_RAY_TRACING: &Rule = rule!(FREE, FREE, NV_ray_tracing);
const NV_MESH: &Rule = rule!(FREE, FREE, NV_mesh_shader);
const TILE_IMAGE: &Rule = rule!(FREE, FREE, EXT_shader_tile_image);
const NV_REORDER: &Rule = rule!(FREE, FREE, NV_shader_invocation_reorder);
const EXT_REORDER: &Rule = rule!(FREE, FREE, EXT_shader_invocation_reorder);
const INTRINSICS: &Rule = rule!(FREE, FREE, EXT_spirv_intrinsics);
const RAY_TRACING: &Rule = rule!(FREE, FREE, EXT_ray_tracing);

pub(crate) fn classify(word: &str) -> Option<Keyword> {
    if let Some((kind, rule)) = fixed_word(word) {
        return Some(Keyword { kind, type_name: TypeName::Void, rule });
    }
    let type_name = TypeName::parse(word)?;
    Some(Keyword { kind: TokenKind::Type, type_name, rule: type_rule(type_name, word) })
}

fn fixed_word(word: &str) -> Option<(TokenKind, &'static Rule)> {
    use QualifierWord as Q;
    use TokenKind::*;
    Some(match word {
        "break" => (Break, CORE),
        "continue" => (Continue, CORE),
        "discard" => (Discard, CORE),
        "do" => (Do, CORE),
        "else" => (Else, CORE),
        "false" => (False, CORE),
        "for" => (For, CORE),
        "if" => (If, CORE),
        "return" => (Return, CORE),
        "struct" => (Struct, CORE),
        "true" => (True, CORE),
        "while" => (While, CORE),
        "switch" => (Switch, rule!((0, 130), (0, 300))),
        "default" => (Default, rule!((0, 130), (0, 300))),
        "case" => (Case, GLSL_130),
        "precision" => (Precision, CORE),
        "layout" => (Layout, rule!(from(140), from(300), ARB_shading_language_420pack, ARB_explicit_attrib_location)),
        "subroutine" => (Subroutine, rule!(from(400), (300, NEVER))),
        "demote" => (Demote, rule!(FREE, FREE, EXT_demote_to_helper_invocation)),
        "terminateInvocation" => (TerminateInvocation, rule!(FREE, FREE, EXT_terminate_invocation)),
        "ignoreIntersectionEXT" => (IgnoreIntersection, RAY_TRACING),
        "terminateRayEXT" => (TerminateRay, RAY_TRACING),

        "const" => (Qualifier(Q::Const), CORE),
        "in" => (Qualifier(Q::In), CORE),
        "out" => (Qualifier(Q::Out), CORE),
        "inout" => (Qualifier(Q::InOut), CORE),
        "uniform" => (Qualifier(Q::Uniform), CORE),
        "attribute" => (Qualifier(Q::Attribute), rule!(ALWAYS, ALWAYS; es_retired: 300)),
        "varying" => (Qualifier(Q::Varying), rule!(ALWAYS, ALWAYS; es_retired: 300)),
        "buffer" => (Qualifier(Q::Buffer), rule!(from(430), from(310), ARB_shader_storage_buffer_object)),
        "shared" => (Qualifier(Q::Shared), rule!(from(140), from(310))),
        "centroid" => (Qualifier(Q::Centroid), rule!(from(120), from(300))),
        "patch" => (
            Qualifier(Q::Patch),
            rule!(from(400), (300, 320), ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader),
        ),
        "sample" => {
            (Qualifier(Q::Sample), rule!(from(400), (300, 320), ARB_gpu_shader5, OES_shader_multisample_interpolation))
        }
        "flat" => (Qualifier(Q::Flat), rule!(from(130), (0, 300))),
        "smooth" => (Qualifier(Q::Smooth), GLSL_130),
        "noperspective" => {
            (Qualifier(Q::NoPerspective), rule!(from(130), (300, NEVER), NV_shader_noperspective_interpolation))
        }
        "__explicitInterpAMD" => {
            (Qualifier(Q::ExplicitInterp), rule!(FREE, FREE, AMD_shader_explicit_vertex_parameter))
        }
        "pervertexEXT" => (Qualifier(Q::PerVertex), rule!(from(450), FREE, EXT_fragment_shader_barycentric)),
        "perprimitiveEXT" => (Qualifier(Q::PerPrimitive), rule!(FREE, FREE, EXT_mesh_shader)),
        "perprimitiveNV" => (Qualifier(Q::PerPrimitive), NV_MESH),
        "perviewNV" => (Qualifier(Q::PerView), NV_MESH),
        "taskNV" => (Qualifier(Q::PerTask), NV_MESH),
        "resourceheap" => (Qualifier(Q::ResourceHeap), rule!(FREE, FREE, EXT_structured_descriptor_heap)),
        "samplerheap" => (Qualifier(Q::SamplerHeap), rule!(FREE, FREE, EXT_structured_descriptor_heap)),
        "tileImageEXT" => (Qualifier(Q::TileImage), TILE_IMAGE),
        "taskPayloadSharedEXT" => (Qualifier(Q::TaskPayloadShared), rule!(FREE, FREE, EXT_mesh_shader)),
        "rayPayloadEXT" => (Qualifier(Q::RayPayload), RAY_TRACING),
        "rayPayloadInEXT" => (Qualifier(Q::RayPayloadIn), RAY_TRACING),
        "hitAttributeEXT" => (Qualifier(Q::HitAttribute), RAY_TRACING),
        "callableDataEXT" => (Qualifier(Q::CallableData), RAY_TRACING),
        "callableDataInEXT" => (Qualifier(Q::CallableDataIn), RAY_TRACING),
        "rayPayloadNV" => (Qualifier(Q::RayPayload), NV_RAY_TRACING),
        "rayPayloadInNV" => (Qualifier(Q::RayPayloadIn), NV_RAY_TRACING),
        "hitAttributeNV" => (Qualifier(Q::HitAttribute), NV_RAY_TRACING),
        "callableDataNV" => (Qualifier(Q::CallableData), NV_RAY_TRACING),
        "callableDataInNV" => (Qualifier(Q::CallableDataIn), NV_RAY_TRACING),
        "hitObjectAttributeNV" => (Qualifier(Q::HitObjectAttributeNv), NV_REORDER),
        "hitObjectAttributeEXT" => (Qualifier(Q::HitObjectAttributeExt), EXT_REORDER),
        "pervertexNV" => (Qualifier(Q::PerVertexNv), rule!(FREE, FREE, NV_fragment_shader_barycentric)),
        "invariant" => (Qualifier(Q::Invariant), rule!(from(120), ALWAYS)),
        "precise" => {
            (Qualifier(Q::Precise), rule!(from(400), (310, 320), ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5))
        }
        "nonuniformEXT" => (Qualifier(Q::NonUniform), rule!(FREE, FREE, EXT_nonuniform_qualifier)),
        "lowp" => (Qualifier(Q::LowP), CORE),
        "mediump" => (Qualifier(Q::MediumP), CORE),
        "highp" => (Qualifier(Q::HighP), CORE),
        "coherent" => (Qualifier(Q::Coherent), MEMORY),
        "devicecoherent" => (Qualifier(Q::DeviceCoherent), SCOPED_MEMORY),
        "queuefamilycoherent" => (Qualifier(Q::QueueFamilyCoherent), SCOPED_MEMORY),
        "workgroupcoherent" => (Qualifier(Q::WorkgroupCoherent), SCOPED_MEMORY),
        "subgroupcoherent" => (Qualifier(Q::SubgroupCoherent), SCOPED_MEMORY),
        "shadercallcoherent" => (Qualifier(Q::ShaderCallCoherent), SCOPED_MEMORY),
        "nonprivate" => (Qualifier(Q::NonPrivate), SCOPED_MEMORY),
        "restrict" => (Qualifier(Q::Restrict), MEMORY),
        "readonly" => (Qualifier(Q::ReadOnly), MEMORY),
        "writeonly" => (Qualifier(Q::WriteOnly), MEMORY),
        "volatile" => (Qualifier(Q::Volatile), rule!((0, 420), (0, 310), ARB_shader_image_load_store)),
        "nontemporal" => (Qualifier(Q::NonTemporal), rule!(FREE, FREE, EXT_nontemporal_keyword)),

        "spirv_instruction" => (Qualifier(Q::Spirv(SpirvWord::Instruction)), INTRINSICS),
        "spirv_execution_mode" => (Qualifier(Q::Spirv(SpirvWord::ExecutionMode)), INTRINSICS),
        "spirv_execution_mode_id" => (Qualifier(Q::Spirv(SpirvWord::ExecutionModeId)), INTRINSICS),
        "spirv_decorate" => (Qualifier(Q::Spirv(SpirvWord::Decorate)), INTRINSICS),
        "spirv_decorate_id" => (Qualifier(Q::Spirv(SpirvWord::DecorateId)), INTRINSICS),
        "spirv_decorate_string" => (Qualifier(Q::Spirv(SpirvWord::DecorateString)), INTRINSICS),
        "spirv_storage_class" => (Qualifier(Q::Spirv(SpirvWord::StorageClass)), INTRINSICS),
        "spirv_by_reference" => (Qualifier(Q::Spirv(SpirvWord::ByReference)), INTRINSICS),
        "spirv_literal" => (Qualifier(Q::Spirv(SpirvWord::Literal)), INTRINSICS),

        "asm" | "cast" | "class" | "enum" | "extern" | "external" | "fixed" | "fvec2" | "fvec3" | "fvec4" | "goto"
        | "half" | "hvec2" | "hvec3" | "hvec4" | "inline" | "input" | "interface" | "long" | "namespace"
        | "noinline" | "output" | "public" | "sampler3DRect" | "short" | "sizeof" | "static" | "template" | "this"
        | "typedef" | "union" | "unsigned" | "using" => (Identifier, rule!(RESERVED, RESERVED)),
        "image1DShadow" | "image2DShadow" | "image1DArrayShadow" | "image2DArrayShadow" => {
            (Identifier, rule!(FREE, FREE; in_browsers: Some(RESERVED)))
        }
        "superp" => (Identifier, rule!((130, NEVER), RESERVED)),
        "active" | "common" | "filter" | "partition" => (Identifier, rule!((130, NEVER), (300, NEVER))),
        "resource" => (Identifier, rule!((420, NEVER), (300, NEVER))),
        _ => return None,
    })
}

fn type_rule(type_name: TypeName, word: &str) -> &'static Rule {
    match type_name {
        TypeName::Void => CORE,
        TypeName::Numeric { scalar, columns, .. } => numeric_rule(scalar, columns > 1, word),
        TypeName::Opaque(_) if word == YUV_SAMPLER => rule!(FREE, FREE, EXT_YUV_target),
        TypeName::Opaque(opaque) => opaque_rule(opaque),
        TypeName::Sampler { .. } => VULKAN,
        TypeName::AtomicUint => rule!(from(420), (300, 310), ARB_shader_atomic_counters),
        TypeName::AccelerationStructure if word.ends_with("NV") => NV_RAY_TRACING,
        TypeName::AccelerationStructure => rule!(FREE, FREE, EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap),
        TypeName::HitObject(Edition::Nv) => NV_REORDER,
        TypeName::HitObject(Edition::Ext) => EXT_REORDER,
        TypeName::RayQuery => rule!(FREE, FREE, EXT_ray_query),
        TypeName::Parametric(Family::CooperativeMatrix) => rule!(FREE, FREE, KHR_cooperative_matrix),
        TypeName::Parametric(Family::TensorLayout | Family::TensorView) => rule!(FREE, FREE, NV_cooperative_matrix2),
        TypeName::Parametric(Family::Tensor) => rule!(FREE, FREE, ARM_tensors),
        TypeName::Parametric(Family::Spirv) => INTRINSICS,
        TypeName::Parametric(Family::LongVector) => rule!(FREE, FREE, EXT_long_vector),
        TypeName::Parametric(Family::CooperativeVector) => rule!(FREE, FREE, NV_cooperative_vector),
        TypeName::Parametric(Family::FloatMatrixNv) => rule!(FREE, FREE, NV_cooperative_matrix),
        TypeName::Parametric(Family::SignedMatrixNv | Family::UnsignedMatrixNv) => {
            rule!(FREE, FREE, NV_integer_cooperative_matrix)
        }
    }
}

fn numeric_rule(scalar: Scalar, matrix: bool, word: &str) -> &'static Rule {
    let sized = word.as_bytes().windows(2).any(|pair| pair == b"32" || pair == b"64");
    match scalar {
        Scalar::F32 if sized && !matrix => {
            rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_float32, NV_gpu_shader5)
        }
        Scalar::F64 if sized && !matrix => {
            rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_float64, NV_gpu_shader5)
        }
        Scalar::I32 | Scalar::U32 if sized => {
            rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_int32, NV_gpu_shader5)
        }
        Scalar::F32 if sized => rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_float32),
        Scalar::F64 if sized => rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_float64),
        Scalar::F32 if word.contains('x') => rule!(from(120), from(300)),
        Scalar::Bool | Scalar::I32 | Scalar::F32 => CORE,
        Scalar::U32 => GLSL_130,
        Scalar::BF16 => rule!(FREE, FREE, EXT_bfloat16),
        Scalar::E5M2 => rule!(FREE, FREE, EXT_float_e5m2),
        Scalar::E4M3 => rule!(FREE, FREE, EXT_float_e4m3),
        Scalar::E2M1 => rule!(FREE, FREE, EXT_float_e2m1),
        Scalar::E2M3 => rule!(FREE, FREE, EXT_float_e2m3),
        Scalar::E3M2 => rule!(FREE, FREE, EXT_float_e3m2),
        Scalar::UE8M0 => rule!(FREE, FREE, EXT_float_ue8m0),
        Scalar::MXI8 => rule!(FREE, FREE, EXT_float_mxint8),
        Scalar::F64 if matrix => rule!(from(400), (310, NEVER), ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit),
        Scalar::F64 => rule!((0, 400), RESERVED, ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit),
        Scalar::I8 | Scalar::U8 => {
            rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_int8, EXT_shader_8bit_storage, NV_gpu_shader5)
        }
        Scalar::I16 | Scalar::U16 => {
            rule!(
                FREE,
                FREE,
                EXT_shader_explicit_arithmetic_types_int16,
                EXT_shader_16bit_storage,
                AMD_gpu_shader_int16,
                NV_gpu_shader5
            )
        }
        Scalar::I64 | Scalar::U64 => {
            rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64)
        }
        Scalar::F16 if matrix => {
            rule!(FREE, FREE, EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float)
        }
        Scalar::F16 => rule!(
            FREE,
            FREE,
            EXT_shader_explicit_arithmetic_types_float16,
            EXT_shader_16bit_storage,
            AMD_gpu_shader_half_float,
            NV_gpu_shader5
        ),
    }
}

fn opaque_rule(opaque: Opaque) -> &'static Rule {
    let Opaque { class, scalar, dim, arrayed, multisampled, shadow } = opaque;
    let plain = scalar == Scalar::F32 && !arrayed;
    match (class, dim) {
        _ if scalar == Scalar::F16 => rule!(FREE, FREE, AMD_gpu_shader_half_float_fetch),
        _ if scalar.bits() == 64 => rule!(FREE, FREE, EXT_shader_image_int64),
        (OpaqueClass::Attachment, _) => TILE_IMAGE,
        (OpaqueClass::Texture | OpaqueClass::SubpassInput, _) => VULKAN,

        (OpaqueClass::Image, _) if multisampled => rule!(from(420), (310, NEVER), ARB_shader_image_load_store),
        (OpaqueClass::Image, Dim::Cube) if arrayed => rule!(
            from(420),
            (310, 320),
            ARB_shader_image_load_store,
            EXT_texture_cube_map_array,
            OES_texture_cube_map_array
        ),
        (OpaqueClass::Image, Dim::Buffer) => {
            rule!((130, 420), (300, 320), ARB_shader_image_load_store, EXT_texture_buffer, OES_texture_buffer)
        }
        (OpaqueClass::Image, Dim::Rect) => {
            rule!((130, 420), (300, NEVER), ARB_shader_image_load_store; in_browsers: Some(FREE))
        }
        (OpaqueClass::Image, Dim::D1) => rule!((130, 420), (300, NEVER), ARB_shader_image_load_store),
        (OpaqueClass::Image, _) => rule!((130, 420), (300, 310), ARB_shader_image_load_store),

        (_, Dim::External) => rule!(FREE, FREE, OES_EGL_image_external_essl3; in_browsers: Some(RESERVED)),
        _ if multisampled && arrayed => {
            rule!(from(150), (300, 320), ARB_texture_multisample, OES_texture_storage_multisample_2d_array)
        }
        _ if multisampled => rule!(from(150), (300, 310), ARB_texture_multisample),
        (_, Dim::Cube) if arrayed => rule!(
            (130, 400),
            (310, 320),
            ARB_texture_cube_map_array,
            NV_gpu_shader5,
            EXT_texture_cube_map_array,
            OES_texture_cube_map_array
        ),
        (_, Dim::Buffer) => rule!(from(140), (300, 320), EXT_texture_buffer, OES_texture_buffer),
        (_, Dim::Rect) if plain => rule!((0, 140), RESERVED, ARB_texture_rectangle),
        (_, Dim::Rect) => rule!(from(140), (300, NEVER)),
        (_, Dim::D1) if plain => rule!(ALWAYS, RESERVED),
        (_, Dim::D1) if scalar == Scalar::F32 && !shadow => rule!(from(130), (300, 310), EXT_texture_array),
        (_, Dim::D1) => rule!(from(130), (300, NEVER)),
        (_, Dim::D2) if plain && shadow => rule!(ALWAYS, (0, 300), EXT_shadow_samplers),
        (_, Dim::D3) if plain => rule!(ALWAYS, (0, 300), OES_texture_3D),
        _ if plain && !shadow => CORE,
        _ => rule!(from(130), from(300), EXT_texture_array),
    }
}

/// The extensions that would make `word` a keyword, for explaining why it is an unknown name.
pub fn extensions_for_word(word: &str) -> &'static [Extension] {
    classify(word).map_or(&[], |keyword| keyword.rule.extensions)
}
