//! Functions of textures and images. `builtins/image.rs` turns a form into overloads.

use super::synchronization::HALVES;
use super::*;
use crate::builtins::image::{
    Access::{self, *},
    Options as O,
};
use crate::builtins::{Api, Atomic as A, NEVER, Stages, extension, since};
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::types::Dim;
use spirv::{Capability, Op};

const V130: &Availability = &since(300, 130);
const GATHER: &Availability = &since(310, 130);
const QUERY_LOD: Availability =
    since(NEVER, 400).or(NEVER, 150, &[ARB_texture_query_lod]).only(Stages::WORK_GROUP.and(&[Stage::Fragment]));
const LEVELS: &Availability = &since(NEVER, 430);
const SAMPLES: &Availability = &since(NEVER, 450).or(NEVER, 430, &[ARB_shader_texture_image_samples]);
const IMAGES: &Availability = &since(310, 420).or(310, 130, &[ARB_shader_image_load_store]);
const IMAGE_SIZE: &Availability = &since(310, 430).or(310, 420, &[ARB_shader_image_size]);
const ATOMICS: &Availability = &since(320, 420).or(310, 130, &[OES_shader_image_atomic, ARB_shader_image_load_store]);
const SCOPED: &Availability = &extension(310, 130, &[KHR_memory_scope_semantics]);
const SPARSE: &Availability = &extension(NEVER, 450, &[ARB_sparse_texture2]);
const CLAMP: &Availability = &extension(NEVER, 450, &[ARB_sparse_texture_clamp]);
const IMPLICIT_CLAMP: &Availability = &CLAMP.only(Stages::of(&[Stage::Fragment, Stage::Compute]));
const GATHER_LOD: &Availability = &extension(NEVER, 450, &[AMD_texture_gather_bias_lod]);
const IMAGE_LOD: &Availability = &extension(NEVER, 450, &[AMD_shader_image_load_store_lod]);
const FRAGMENT_MASK: &Availability = &extension(NEVER, 450, &[AMD_shader_fragment_mask]);
const SUBPASS: &Availability = &ALWAYS.only(Stages::FRAGMENT).api(Api::Vulkan);
const LEGACY: &Availability = &ALWAYS.api(Api::Legacy);
const SHADOWS: &Availability = &since(NEVER, 110).api(Api::Legacy);
const LEGACY_LOD: &Availability =
    &extension(100, 110, &[EXT_shader_texture_lod, ARB_shader_texture_lod]).api(Api::Legacy);

const MASK_NEEDS: &[Need] =
    &[Need::Capability(Capability::FragmentMaskAMD), Need::Extension("SPV_AMD_shader_fragment_mask")];

const fn image(name: &'static str, access: Access, options: &[O], availability: &'static Availability) -> Builtin {
    let (mut all, mut rest) = (O::empty(), options);
    while let [option, others @ ..] = rest {
        (all, rest) = (all.union(*option), others);
    }
    let overloads = match access {
        _ if all.intersects(O::HALVES) => &Overloads::ALL,
        Atomic(A::Exchange) if !all.contains(O::SCOPED) => &Overloads::IMAGE_EXCHANGE,
        Atomic(_) => &Overloads::IMAGE_ATOMIC,
        _ => &Overloads::IMAGE,
    };
    let form = Form::Image(ImageForm { access, options: all, dim: None, pattern: None });
    with_form(name, form, Instruction::Image).at(availability).overloads(overloads)
}

/// A function from before overloading by sampler type, which has the dimension in its name.
const fn legacy(name: &'static str, dim: Dim, options: &[O], availability: &'static Availability) -> Builtin {
    let mut row = image(name, Sample, options, availability);
    if let Form::Image(form) = &mut row.form {
        form.dim = Some(dim);
    }
    row
}

/// QCOM's gathers, of which the first takes texels in a line.
const fn gather(name: &'static str, pattern: u8, options: &[O]) -> Builtin {
    const AVAILABILITY: &Availability = &extension(310, 140, &[QCOM_image_processing3]);
    const EXTENSION: Need = Need::Extension("SPV_QCOM_image_processing3");
    const NEEDS: [&[Need]; 2] = [&[Need::NewerCapability(4543), EXTENSION], &[Need::NewerCapability(4544), EXTENSION]];
    let mut row = image(name, Gather, options, AVAILABILITY).needs(NEEDS[(pattern > 0) as usize]);
    if let Form::Image(form) = &mut row.form {
        form.pattern = Some(pattern);
    }
    row
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    image("texture", Sample, &[], V130),
    image("textureOffset", Sample, &[O::OFFSET], V130),
    image("textureLod", Sample, &[O::LOD], V130),
    image("textureLodOffset", Sample, &[O::LOD, O::OFFSET], V130),
    image("textureGrad", Sample, &[O::GRAD], V130),
    image("textureGradOffset", Sample, &[O::GRAD, O::OFFSET], V130),
    image("textureProj", Sample, &[O::PROJ], V130),
    image("textureProjOffset", Sample, &[O::PROJ, O::OFFSET], V130),
    image("textureProjLod", Sample, &[O::PROJ, O::LOD], V130),
    image("textureProjLodOffset", Sample, &[O::PROJ, O::LOD, O::OFFSET], V130),
    image("textureProjGrad", Sample, &[O::PROJ, O::GRAD], V130),
    image("textureProjGradOffset", Sample, &[O::PROJ, O::GRAD, O::OFFSET], V130),
    image("texelFetch", Fetch, &[], V130),
    image("texelFetchOffset", Fetch, &[O::OFFSET], V130),
    image("textureGather", Gather, &[], GATHER),
    image("textureGatherOffset", Gather, &[O::OFFSET], GATHER),
    image("textureGatherOffsets", Gather, &[O::OFFSETS], GATHER),
    image("textureSize", Size, &[], V130),
    image("textureQueryLod", QueryLod, &[], &QUERY_LOD),
    image("textureQueryLOD", QueryLod, &[], &QUERY_LOD),
    image("textureQueryLevels", Levels, &[], LEVELS),
    image("textureSamples", Samples, &[], SAMPLES),

    image("sparseTextureARB", Sample, &[O::SPARSE], SPARSE),
    image("sparseTextureOffsetARB", Sample, &[O::SPARSE, O::OFFSET], SPARSE),
    image("sparseTextureLodARB", Sample, &[O::SPARSE, O::LOD], SPARSE),
    image("sparseTextureLodOffsetARB", Sample, &[O::SPARSE, O::LOD, O::OFFSET], SPARSE),
    image("sparseTextureGradARB", Sample, &[O::SPARSE, O::GRAD], SPARSE),
    image("sparseTextureGradOffsetARB", Sample, &[O::SPARSE, O::GRAD, O::OFFSET], SPARSE),
    image("sparseTexelFetchARB", Fetch, &[O::SPARSE], SPARSE),
    image("sparseTexelFetchOffsetARB", Fetch, &[O::SPARSE, O::OFFSET], SPARSE),
    image("sparseTextureGatherARB", Gather, &[O::SPARSE], SPARSE),
    image("sparseTextureGatherOffsetARB", Gather, &[O::SPARSE, O::OFFSET], SPARSE),
    image("sparseTextureGatherOffsetsARB", Gather, &[O::SPARSE, O::OFFSETS], SPARSE),
    image("textureClampARB", Sample, &[O::CLAMP], IMPLICIT_CLAMP),
    image("textureOffsetClampARB", Sample, &[O::OFFSET, O::CLAMP], IMPLICIT_CLAMP),
    image("textureGradClampARB", Sample, &[O::GRAD, O::CLAMP], CLAMP),
    image("textureGradOffsetClampARB", Sample, &[O::GRAD, O::OFFSET, O::CLAMP], CLAMP),
    image("textureGatherLodAMD", Gather, &[O::LOD], GATHER_LOD),
    image("textureGatherLodOffsetAMD", Gather, &[O::LOD, O::OFFSET], GATHER_LOD),
    image("textureGatherLodOffsetsAMD", Gather, &[O::LOD, O::OFFSETS], GATHER_LOD),
    image("sparseTextureClampARB", Sample, &[O::SPARSE, O::CLAMP], IMPLICIT_CLAMP),
    image("sparseTextureOffsetClampARB", Sample, &[O::SPARSE, O::OFFSET, O::CLAMP], IMPLICIT_CLAMP),
    image("sparseTextureGradClampARB", Sample, &[O::SPARSE, O::GRAD, O::CLAMP], CLAMP),
    image("sparseTextureGradOffsetClampARB", Sample, &[O::SPARSE, O::GRAD, O::OFFSET, O::CLAMP], CLAMP),
    image("sparseTextureGatherLodAMD", Gather, &[O::SPARSE, O::LOD], GATHER_LOD),
    image("sparseTextureGatherLodOffsetAMD", Gather, &[O::SPARSE, O::LOD, O::OFFSET], GATHER_LOD),
    image("sparseTextureGatherLodOffsetsAMD", Gather, &[O::SPARSE, O::LOD, O::OFFSETS], GATHER_LOD),
    row("sparseTexelsResidentARB", "b(i)", NONE, op(Op::ImageSparseTexelsResident)).at(&since(NEVER, 450)),
    image("fragmentMaskFetchAMD", FragmentMask, &[], FRAGMENT_MASK).needs(MASK_NEEDS),
    image("fragmentFetchAMD", Fragment, &[], FRAGMENT_MASK).needs(MASK_NEEDS),

    image("subpassLoad", Subpass, &[], SUBPASS),
    image("imageSize", Size, &[O::STORAGE], IMAGE_SIZE),
    image("imageSamples", Samples, &[O::STORAGE], SAMPLES),
    image("imageLoad", Load, &[O::STORAGE], IMAGES),
    image("imageStore", Store, &[O::STORAGE], IMAGES),
    image("sparseImageLoadARB", Load, &[O::STORAGE, O::SPARSE], SPARSE),
    image("imageLoadLodAMD", Load, &[O::STORAGE, O::LOD], IMAGE_LOD),
    image("imageStoreLodAMD", Store, &[O::STORAGE, O::LOD], IMAGE_LOD),
    image("sparseImageLoadLodAMD", Load, &[O::STORAGE, O::SPARSE, O::LOD], IMAGE_LOD),
    image("imageAtomicAdd", Atomic(A::Add), &[O::STORAGE], ATOMICS),
    image("imageAtomicAdd", Atomic(A::Add), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicAdd", Atomic(A::Add), &[O::STORAGE, O::HALVES_2], HALVES),
    image("imageAtomicAdd", Atomic(A::Add), &[O::STORAGE, O::HALVES_4], HALVES),
    image("imageAtomicMin", Atomic(A::Min), &[O::STORAGE], ATOMICS),
    image("imageAtomicMin", Atomic(A::Min), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicMin", Atomic(A::Min), &[O::STORAGE, O::HALVES_2], HALVES),
    image("imageAtomicMin", Atomic(A::Min), &[O::STORAGE, O::HALVES_4], HALVES),
    image("imageAtomicMax", Atomic(A::Max), &[O::STORAGE], ATOMICS),
    image("imageAtomicMax", Atomic(A::Max), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicMax", Atomic(A::Max), &[O::STORAGE, O::HALVES_2], HALVES),
    image("imageAtomicMax", Atomic(A::Max), &[O::STORAGE, O::HALVES_4], HALVES),
    image("imageAtomicAnd", Atomic(A::And), &[O::STORAGE], ATOMICS),
    image("imageAtomicAnd", Atomic(A::And), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicOr", Atomic(A::Or), &[O::STORAGE], ATOMICS),
    image("imageAtomicOr", Atomic(A::Or), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicXor", Atomic(A::Xor), &[O::STORAGE], ATOMICS),
    image("imageAtomicXor", Atomic(A::Xor), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicExchange", Atomic(A::Exchange), &[O::STORAGE], ATOMICS),
    image("imageAtomicExchange", Atomic(A::Exchange), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicExchange", Atomic(A::Exchange), &[O::STORAGE, O::HALVES_2], HALVES),
    image("imageAtomicExchange", Atomic(A::Exchange), &[O::STORAGE, O::HALVES_4], HALVES),
    image("imageAtomicCompSwap", Atomic(A::CompareSwap), &[O::STORAGE], ATOMICS),
    image("imageAtomicCompSwap", Atomic(A::CompareSwap), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicLoad", Atomic(A::Load), &[O::STORAGE, O::SCOPED], SCOPED),
    image("imageAtomicStore", Atomic(A::Store), &[O::STORAGE, O::SCOPED], SCOPED),

    legacy("texture1D", Dim::D1, &[], LEGACY),
    legacy("texture1DLod", Dim::D1, &[O::LOD], LEGACY),
    legacy("texture1DProj", Dim::D1, &[O::PROJ], LEGACY),
    legacy("texture1DProjLod", Dim::D1, &[O::PROJ, O::LOD], LEGACY),
    legacy("texture2D", Dim::D2, &[], LEGACY),
    legacy("texture2DLod", Dim::D2, &[O::LOD], LEGACY),
    legacy("texture2DLodEXT", Dim::D2, &[O::LOD], LEGACY_LOD),
    legacy("texture2DGradEXT", Dim::D2, &[O::GRAD], LEGACY_LOD),
    legacy("texture2DGradARB", Dim::D2, &[O::GRAD], LEGACY_LOD),
    legacy("texture2DProj", Dim::D2, &[O::PROJ], LEGACY),
    legacy("texture2DProjLod", Dim::D2, &[O::PROJ, O::LOD], LEGACY),
    legacy("texture2DProjLodEXT", Dim::D2, &[O::PROJ, O::LOD], LEGACY_LOD),
    legacy("texture2DProjGradEXT", Dim::D2, &[O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("texture2DProjGradARB", Dim::D2, &[O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("texture3D", Dim::D3, &[], LEGACY),
    legacy("texture3DLod", Dim::D3, &[O::LOD], LEGACY),
    legacy("texture3DProj", Dim::D3, &[O::PROJ], LEGACY),
    legacy("texture3DProjLod", Dim::D3, &[O::PROJ, O::LOD], LEGACY),
    legacy("textureCube", Dim::Cube, &[], LEGACY),
    legacy("textureCubeLod", Dim::Cube, &[O::LOD], LEGACY),
    legacy("textureCubeLodEXT", Dim::Cube, &[O::LOD], LEGACY_LOD),
    legacy("textureCubeGradEXT", Dim::Cube, &[O::GRAD], LEGACY_LOD),
    legacy("textureCubeGradARB", Dim::Cube, &[O::GRAD], LEGACY_LOD),
    legacy("texture2DRect", Dim::Rect, &[], LEGACY),
    legacy("texture2DRectProj", Dim::Rect, &[O::PROJ], LEGACY),
    legacy("texture1DGradARB", Dim::D1, &[O::GRAD], LEGACY_LOD),
    legacy("texture1DProjGradARB", Dim::D1, &[O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("texture3DGradARB", Dim::D3, &[O::GRAD], LEGACY_LOD),
    legacy("texture3DProjGradARB", Dim::D3, &[O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("texture2DRectGradARB", Dim::Rect, &[O::GRAD], LEGACY_LOD),
    legacy("texture2DRectProjGradARB", Dim::Rect, &[O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("shadow1D", Dim::D1, &[O::SHADOW], SHADOWS),
    legacy("shadow1DLod", Dim::D1, &[O::SHADOW, O::LOD], SHADOWS),
    legacy("shadow1DProj", Dim::D1, &[O::SHADOW, O::PROJ], SHADOWS),
    legacy("shadow1DProjLod", Dim::D1, &[O::SHADOW, O::PROJ, O::LOD], SHADOWS),
    legacy("shadow1DGradARB", Dim::D1, &[O::SHADOW, O::GRAD], LEGACY_LOD),
    legacy("shadow1DProjGradARB", Dim::D1, &[O::SHADOW, O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("shadow2D", Dim::D2, &[O::SHADOW], SHADOWS),
    legacy("shadow2DLod", Dim::D2, &[O::SHADOW, O::LOD], SHADOWS),
    legacy("shadow2DProj", Dim::D2, &[O::SHADOW, O::PROJ], SHADOWS),
    legacy("shadow2DProjLod", Dim::D2, &[O::SHADOW, O::PROJ, O::LOD], SHADOWS),
    legacy("shadow2DGradARB", Dim::D2, &[O::SHADOW, O::GRAD], LEGACY_LOD),
    legacy("shadow2DProjGradARB", Dim::D2, &[O::SHADOW, O::PROJ, O::GRAD], LEGACY_LOD),
    legacy("shadow2DRect", Dim::Rect, &[O::SHADOW], SHADOWS),
    legacy("shadow2DRectProj", Dim::Rect, &[O::SHADOW, O::PROJ], SHADOWS),
    gather("textureGather4x1QCOM", 0, &[]),
    gather("textureGather4x1OffsetQCOM", 0, &[O::OFFSET]),
    gather("textureGatherDQCOM", 1, &[]),
    gather("textureGatherDOffsetQCOM", 1, &[O::OFFSET]),
    gather("textureGatherH2QCOM", 2, &[]),
    gather("textureGatherH2OffsetQCOM", 2, &[O::OFFSET]),
    gather("textureGatherV2QCOM", 3, &[]),
    gather("textureGatherV2OffsetQCOM", 3, &[O::OFFSET]),
];
