//! The built-in variables. A name has one row for each way that stages or versions declare it.

use spirv::{BuiltIn, BuiltIn::*, Capability as Cap};

use super::Need::{Capability, Extension, ExtensionBefore, Renamed};
use super::index::{NameIndex, name_index};
use super::{ALWAYS, Api, Availability, NEVER, Need, Stages, extension, since};
use crate::config::Stage::{self, *};
use crate::extension::Extension::*;
use crate::types::{Flags, Precision, Scalar::*, Storage, Ty};

#[derive(Clone, Copy, Debug)]
pub struct BuiltinVariable {
    pub name: &'static str,
    pub ty: Ty,
    /// The size if it is an array: 0 where the shader decides.
    pub array: Option<u32>,
    pub storage: Storage,
    pub flags: Flags,
    /// Its precision in ESSL, and also in desktop GLSL if `always_precise`.
    pub precision: Precision,
    pub always_precise: bool,
    /// Old inputs and outputs have none, and take a location.
    pub decoration: Option<BuiltIn>,
    /// The location of an input or output of the fixed functions, which lies above those of a shader's own.
    pub location: Option<u32>,
    pub availability: Availability,
    pub needs: &'static [Need],
    /// The blocks that it is a member of, if it is one.
    pub member_of: Members,
}

bitflags::bitflags! {
    /// The groups of members that the built-in blocks are made of.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Members: u8 {
        const VERTEX = 1 << 0;
        const PRIMITIVE = 1 << 1;
        const EXT_PRIMITIVE = 1 << 2;
        const NV_PRIMITIVE = 1 << 3;
        const NV_VERTEX = 1 << 4;
        /// What `gl_in` has only if the extension of the member is asked for.
        const VIEWS_IN = 1 << 5;
        /// The same for `gl_out`.
        const VIEWS_OUT = 1 << 6;
        const VIEWS = Self::VIEWS_IN.bits() | Self::VIEWS_OUT.bits();
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinBlock {
    pub name: &'static str,
    /// With an instance name it is an array.
    pub instance: Option<&'static str>,
    pub storage: Storage,
    pub members: Members,
    pub stages: Stages,
}

const fn block(name: &'static str, instance: &'static str, storage: Storage, stages: Stages) -> BuiltinBlock {
    BuiltinBlock {
        name,
        instance: if instance.is_empty() { None } else { Some(instance) },
        storage,
        members: Members::VERTEX,
        stages,
    }
}

impl BuiltinBlock {
    const fn and(self, members: Members) -> Self {
        Self { members: self.members.union(members), ..self }
    }
}

const fn primitives(name: &'static str, instance: &'static str) -> BuiltinBlock {
    BuiltinBlock { members: Members::PRIMITIVE, ..block(name, instance, Storage::Out, Stages::MESH) }
}

pub const BLOCKS: [BuiltinBlock; 7] = [
    block("gl_PerVertex", "", Storage::Out, Stages::of(&[Vertex, TessEvaluation, Geometry])),
    block("gl_PerVertex", "gl_in", Storage::In, Stages::TESSELLATION.and(&[Geometry])).and(Members::VIEWS_IN),
    block("gl_PerVertex", "gl_out", Storage::Out, Stages::of(&[TessControl])).and(Members::VIEWS_OUT),
    block("gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", Storage::Out, Stages::MESH),
    block("gl_MeshPerVertexNV", "gl_MeshVerticesNV", Storage::Out, Stages::MESH).and(Members::NV_VERTEX),
    primitives("gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT").and(Members::EXT_PRIMITIVE),
    primitives("gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV").and(Members::NV_PRIMITIVE),
];

/// The versions in which the members of `gl_PerVertex` are in that block, and not variables of their own.
pub const IN_BLOCKS: Availability = since(310, 150);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinVariableId(u16);

impl BuiltinVariableId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len() as u16).map(Self)
    }

    pub fn named(name: &str) -> impl Iterator<Item = Self> + Clone + use<> {
        INDEX.find(name, |row| Some(ROWS.get(row)?.name)).map(|row| Self(row as u16))
    }

    pub fn row(self) -> &'static BuiltinVariable {
        &ROWS[usize::from(self.0)]
    }
}

const fn input(name: &'static str, ty: Ty, decoration: BuiltIn, availability: Availability) -> BuiltinVariable {
    BuiltinVariable {
        name,
        ty,
        array: None,
        storage: Storage::In,
        flags: Flags::empty(),
        precision: Precision::High,
        always_precise: false,
        decoration: Some(decoration),
        location: None,
        availability,
        needs: &[],
        member_of: Members::empty(),
    }
}

const fn output(name: &'static str, ty: Ty, decoration: BuiltIn, availability: Availability) -> BuiltinVariable {
    BuiltinVariable { storage: Storage::Out, ..input(name, ty, decoration, availability) }
}

const fn located(name: &'static str, storage: Storage, availability: Availability) -> BuiltinVariable {
    BuiltinVariable {
        storage,
        decoration: None,
        precision: Precision::Medium,
        ..input(name, VEC4, Position, availability)
    }
}

impl BuiltinVariable {
    const fn array(self, size: u32) -> Self {
        Self { array: Some(size), ..self }
    }

    const fn with(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    /// Flat where that means something: as a fragment's input.
    const fn flat(self) -> Self {
        self.with(Flags::FLAT)
    }

    const fn es(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    const fn always(self, precision: Precision) -> Self {
        Self { precision, always_precise: true, ..self }
    }

    const fn highp(self) -> Self {
        self.always(Precision::High)
    }

    const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }

    const fn within(self, member_of: Members) -> Self {
        Self { member_of, ..self }
    }

    const fn per_vertex(self) -> Self {
        Self { member_of: Members::VERTEX, ..self }
    }

    const fn per_primitive(self) -> Self {
        Self { member_of: Members::PRIMITIVE, flags: Flags::PER_PRIMITIVE, ..self }
    }
}

const BOOL: Ty = Ty::BOOL;
const INT: Ty = Ty::INT;
const UINT: Ty = Ty::UINT;
const FLOAT: Ty = Ty::FLOAT;
const VEC2: Ty = Ty::vector(F32, 2);
const VEC3: Ty = Ty::vector(F32, 3);
const VEC4: Ty = Ty::vector(F32, 4);
const UVEC3: Ty = Ty::vector(U32, 3);

const fn stages(stages: &[Stage]) -> Availability {
    ALWAYS.only(Stages::of(stages))
}

const fn fragment(availability: Availability) -> Availability {
    availability.only(Stages::FRAGMENT)
}

const PIPELINE: Stages = Stages::TESSELLATION.and(&[Vertex, Geometry, Mesh]);
const BEFORE_GEOMETRY: Stages = Stages::TESSELLATION.and(&[Vertex]);
const BEFORE_RASTER: Stages = Stages::of(&[Vertex, TessEvaluation, Geometry]);
const VERTEX_AND_FRAGMENT: Stages = Stages::of(&[Vertex, Fragment]);
const FRAGMENT: Availability = fragment(ALWAYS);
const OLD_OUTPUT: Availability = FRAGMENT.in_core_until(300, 420);
const GROUPS: Availability = since(310, 430).or(310, 420, &[ARB_compute_shader]).only(Stages::WORK_GROUP);
const SAMPLES: Availability = fragment(since(320, 400).or(300, 130, &[OES_sample_variables, ARB_sample_shading]));
const GEOMETRY_EXTENSIONS: &[crate::extension::Extension] = &[EXT_geometry_shader, OES_geometry_shader];
const LAYERS: Availability =
    extension(NEVER, 410, &[ARB_shader_viewport_layer_array, NV_viewport_array2]).only(BEFORE_GEOMETRY);
const DRAW: Availability = since(NEVER, 460).only(Stages::VERTEX);
const DRAW_ARB: Availability = extension(NEVER, 440, &[ARB_shader_draw_parameters]).only(Stages::VERTEX);
const WEB_DISTANCES: Availability = extension(300, NEVER, &[ANGLE_clip_cull_distance]).until(310, NEVER);
const RATE: Availability = extension(310, 450, &[EXT_fragment_shading_rate]);
const DENSITY: Availability = fragment(extension(310, 450, &[EXT_fragment_invocation_density]));
const BARYCENTRIC: Availability = fragment(extension(320, 450, &[EXT_fragment_shader_barycentric]));
const EXPLICIT: Availability = fragment(extension(NEVER, 450, &[AMD_shader_explicit_vertex_parameter]));
const SUBGROUP: Availability = extension(310, 140, &[KHR_shader_subgroup_basic]);
const MASKS: Availability = extension(310, 140, &[KHR_shader_subgroup_ballot]);
const BALLOT: Availability =
    extension(NEVER, 450, &[ARB_shader_ballot]).overlooked(Stages::NONE, Stages::TESSELLATION.and(&[Stage::Geometry]));
const MESH: Availability = stages(&[Mesh]);
const RAYS: Availability = extension(NEVER, 460, &[EXT_ray_tracing]).only(Stages::RAY_TRACING);
const IN_FLIGHT: Availability = RAYS.only(Stages::HIT.and(&[Intersection, Miss]));
const AT_OBJECT: Availability = RAYS.only(Stages::HIT.and(&[Intersection]));

const EITHER_AT_OBJECT: Availability = AT_OBJECT.or(NEVER, 460, &[EXT_ray_tracing, NV_ray_tracing]);
const NV_RAYS: Availability = RAYS.or(NEVER, 460, &[NV_ray_tracing]);
const NV_IN_FLIGHT: Availability = NV_RAYS.only(IN_FLIGHT.stages);
const NV_AT_OBJECT: Availability = NV_RAYS.only(AT_OBJECT.stages);
const SPHERES: Availability = extension(NEVER, 460, &[NV_linear_swept_spheres]).only(Stages::HIT);
const ANY_MICROMAPS: Availability = since(NEVER, 460);
const MICROMAPS: Availability = extension(NEVER, 460, &[NV_displacement_micromap]).only(Stages::HIT);
const PROCESSORS: Availability = extension(310, 140, &[NV_shader_sm_builtins]);
const CORES: Availability = extension(310, 140, &[ARM_shader_core_builtins]);
const NV_BARYCENTRIC: Availability = fragment(extension(320, 450, &[NV_fragment_shader_barycentric]));
const NV_RATE: Availability = fragment(extension(320, 450, &[NV_shading_rate_image]));

const VIEWPORTS: Availability = extension(NEVER, 430, &[NV_viewport_array2]).only(BEFORE_RASTER);
const STEREO: Availability = extension(NEVER, 450, &[NV_stereo_view_rendering]).only(BEFORE_RASTER);
const PER_VIEW: Availability = extension(NEVER, 450, &[NVX_multiview_per_view_attributes]).only(BEFORE_RASTER);
const ARRAYED: Stages = Stages::TESSELLATION.and(&[Geometry]);
const CONTROL: Stages = Stages::of(&[TessControl]);
const NV_MESH: Availability = extension(320, 450, &[NV_mesh_shader]).only(Stages::MESH);
const TILES: Availability = extension(310, 460, &[QCOM_tile_shading]).only(Stages::of(&[Fragment, Compute]));
const VIEW_OF_PRIMITIVE: Flags = Flags::PER_VIEW.union(Flags::PER_PRIMITIVE);

const PER_VIEW_NEEDS: &[Need] =
    &[Capability(Cap::PerViewAttributesNV), Extension("SPV_NVX_multiview_per_view_attributes")];
const TILE_NEEDS: &[Need] = &[Extension("SPV_QCOM_tile_shading")];
const MICROMAP_NEEDS: &[Need] =
    &[Capability(Cap::RayTracingDisplacementMicromapNV), Extension("SPV_NV_displacement_micromap")];
const PROCESSOR_NEEDS: &[Need] = &[Capability(Cap::ShaderSMBuiltinsNV), Extension("SPV_NV_shader_sm_builtins")];
const CORE_NEEDS: &[Need] = &[Capability(Cap::CoreBuiltinsARM), Extension("SPV_ARM_core_builtins")];
const NV_BARYCENTRIC_NEEDS: &[Need] =
    &[Capability(Cap::FragmentBarycentricKHR), Extension("SPV_NV_fragment_shader_barycentric")];
const NV_RATE_NEEDS: &[Need] = &[Capability(Cap::FragmentDensityEXT), Extension("SPV_NV_shading_rate")];
const LAYER_EXTENSION: Need = ExtensionBefore(5, "SPV_EXT_shader_viewport_index_layer");
const DRAW_NEEDS: &[Need] = &[Capability(Cap::DrawParameters), ExtensionBefore(3, "SPV_KHR_shader_draw_parameters")];
const VIEW_NEEDS: &[Need] = &[Capability(Cap::MultiView), ExtensionBefore(3, "SPV_KHR_multiview")];
const RATE_NEEDS: &[Need] = &[Capability(Cap::FragmentShadingRateKHR), Extension("SPV_KHR_fragment_shading_rate")];
const DENSITY_NEEDS: &[Need] = &[Capability(Cap::FragmentDensityEXT), Extension("SPV_EXT_fragment_invocation_density")];
const BARYCENTRIC_NEEDS: &[Need] =
    &[Capability(Cap::FragmentBarycentricKHR), Extension("SPV_KHR_fragment_shader_barycentric")];
const EXPLICIT_NEEDS: &[Need] = &[Extension("SPV_AMD_shader_explicit_vertex_parameter")];
const SUBGROUP_NEEDS: &[Need] = &[Capability(Cap::GroupNonUniform)];
const MASK_NEEDS: &[Need] = &[Capability(Cap::GroupNonUniform), Capability(Cap::GroupNonUniformBallot)];
const BALLOT_NEEDS: &[Need] = &[Capability(Cap::SubgroupBallotKHR), Extension("SPV_KHR_shader_ballot")];

static INDEX: NameIndex<512> = name_index!(ROWS);

#[rustfmt::skip]
static ROWS: &[BuiltinVariable] = &[
    output("gl_Position", VEC4, Position, ALWAYS.only(PIPELINE)).per_vertex(),
    output("gl_PointSize", FLOAT, PointSize, stages(&[Vertex, Mesh])).per_vertex(),
    output("gl_PointSize", FLOAT, PointSize, since(NEVER, 150).or(310, 150, &[EXT_geometry_point_size, OES_geometry_point_size]).only(Stages::GEOMETRY))
        .per_vertex().needs(&[Capability(Cap::GeometryPointSize)]),
    output("gl_PointSize", FLOAT, PointSize, since(NEVER, 150).or(310, 150, &[EXT_tessellation_point_size, OES_tessellation_point_size]).only(Stages::TESSELLATION))
        .per_vertex().needs(&[Capability(Cap::TessellationPointSize)]),
    output("gl_ClipDistance", FLOAT, ClipDistance, since(NEVER, 130).only(PIPELINE)).array(0).per_vertex().needs(&[Capability(Cap::ClipDistance)]),
    output("gl_ClipDistance", FLOAT, ClipDistance, NV_MESH.or(320, NEVER, &[NV_mesh_shader])).array(0).within(Members::NV_VERTEX).needs(&[Capability(Cap::ClipDistance)]),
    input("gl_ClipDistance", FLOAT, ClipDistance, fragment(since(NEVER, 130))).array(0).needs(&[Capability(Cap::ClipDistance)]),
    output("gl_ClipDistance", FLOAT, ClipDistance, WEB_DISTANCES.only(Stages::VERTEX)).array(0).needs(&[Capability(Cap::ClipDistance)]),
    input("gl_ClipDistance", FLOAT, ClipDistance, fragment(WEB_DISTANCES)).array(0).needs(&[Capability(Cap::ClipDistance)]),
    output("gl_CullDistance", FLOAT, CullDistance, since(NEVER, 450).only(PIPELINE)).array(0).per_vertex().needs(&[Capability(Cap::CullDistance)]),
    output("gl_CullDistance", FLOAT, CullDistance, NV_MESH.or(320, NEVER, &[NV_mesh_shader])).array(0).within(Members::NV_VERTEX).needs(&[Capability(Cap::CullDistance)]),
    input("gl_CullDistance", FLOAT, CullDistance, fragment(since(NEVER, 450))).array(0).needs(&[Capability(Cap::CullDistance)]),
    output("gl_CullDistance", FLOAT, CullDistance, WEB_DISTANCES.only(Stages::VERTEX)).array(0).needs(&[Capability(Cap::CullDistance)]),
    input("gl_CullDistance", FLOAT, CullDistance, fragment(WEB_DISTANCES)).array(0).needs(&[Capability(Cap::CullDistance)]),

    output("gl_PrimitiveID", INT, PrimitiveId, MESH).per_primitive(),
    output("gl_PrimitiveID", INT, PrimitiveId, stages(&[Geometry])),
    input("gl_PrimitiveID", INT, PrimitiveId, ALWAYS.only(Stages::TESSELLATION)),
    input("gl_PrimitiveID", INT, PrimitiveId, EITHER_AT_OBJECT),
    input("gl_PrimitiveID", INT, PrimitiveId, fragment(since(320, 150).or(310, 150, GEOMETRY_EXTENSIONS))).flat().needs(&[Capability(Cap::Geometry)]),
    output("gl_Layer", INT, Layer, MESH).per_primitive(),
    output("gl_Layer", INT, Layer, stages(&[Geometry])),
    output("gl_Layer", INT, Layer, LAYERS).needs(&[LAYER_EXTENSION, Renamed(5, Cap::ShaderViewportIndexLayerEXT, Cap::ShaderLayer)]),
    input("gl_Layer", INT, Layer, fragment(since(320, 430).or(310, 430, GEOMETRY_EXTENSIONS))).flat().needs(&[Capability(Cap::Geometry)]),
    output("gl_ViewportIndex", INT, ViewportIndex, MESH).per_primitive(),
    output("gl_ViewportIndex", INT, ViewportIndex, since(NEVER, 410).or(NEVER, 150, &[ARB_viewport_array]).only(Stages::GEOMETRY))
        .needs(&[Capability(Cap::MultiViewport)]),
    output("gl_ViewportIndex", INT, ViewportIndex, LAYERS).needs(&[LAYER_EXTENSION, Renamed(5, Cap::ShaderViewportIndexLayerEXT, Cap::ShaderViewportIndex)]),
    input("gl_ViewportIndex", INT, ViewportIndex, fragment(since(NEVER, 430))).flat().needs(&[Capability(Cap::MultiViewport)]),
    output("gl_CullPrimitiveEXT", BOOL, CullPrimitiveEXT, MESH).per_primitive().within(Members::EXT_PRIMITIVE),
    output("gl_PrimitiveShadingRateEXT", INT, PrimitiveShadingRateKHR, RATE.only(Stages::MESH)).per_primitive().within(Members::EXT_PRIMITIVE).needs(RATE_NEEDS),
    output("gl_PrimitiveShadingRateEXT", INT, PrimitiveShadingRateKHR, RATE.only(Stages::of(&[Vertex, Geometry]))).highp().needs(RATE_NEEDS),
    output("gl_PrimitivePointIndicesEXT", UINT, PrimitivePointIndicesEXT, MESH).array(0),
    output("gl_PrimitiveLineIndicesEXT", Ty::vector(U32, 2), PrimitiveLineIndicesEXT, MESH).array(0),
    output("gl_PrimitiveTriangleIndicesEXT", UVEC3, PrimitiveTriangleIndicesEXT, MESH).array(0),

    input("gl_VertexID", INT, VertexId, since(300, 130).only(Stages::VERTEX).api(Api::OpenGl)),
    input("gl_InstanceID", INT, InstanceId, since(300, 140).only(Stages::VERTEX).api(Api::OpenGl)),
    input("gl_InstanceID", INT, InstanceId, EITHER_AT_OBJECT),
    input("gl_VertexIndex", INT, VertexIndex, stages(&[Vertex]).api(Api::Vulkan)),
    input("gl_InstanceIndex", INT, InstanceIndex, stages(&[Vertex]).api(Api::Vulkan)),
    input("gl_BaseVertex", INT, BaseVertex, DRAW).needs(DRAW_NEEDS),
    input("gl_BaseInstance", INT, BaseInstance, DRAW).needs(DRAW_NEEDS),
    input("gl_DrawID", INT, DrawIndex, DRAW.only(Stages::MESH_AND_TASK.and(&[Vertex]))).needs(DRAW_NEEDS),
    input("gl_DrawID", INT, DrawIndex, extension(100, NEVER, &[ANGLE_multi_draw]).until(310, NEVER).only(Stages::VERTEX)).needs(DRAW_NEEDS),
    input("gl_BaseVertexARB", INT, BaseVertex, DRAW_ARB).needs(DRAW_NEEDS),
    input("gl_BaseInstanceARB", INT, BaseInstance, DRAW_ARB).needs(DRAW_NEEDS),
    input("gl_DrawIDARB", INT, DrawIndex, DRAW_ARB.only(Stages::MESH_AND_TASK.and(&[Vertex]))).needs(DRAW_NEEDS),
    input("gl_DeviceIndex", INT, DeviceIndex, extension(310, 140, &[EXT_device_group])).highp().flat()
        .needs(&[Capability(Cap::DeviceGroup), ExtensionBefore(3, "SPV_KHR_device_group")]),
    input("gl_ViewIndex", INT, ViewIndex, extension(310, 140, &[EXT_multiview]).only(PIPELINE.and(&[Fragment]))).highp().flat().needs(VIEW_NEEDS),
    input("gl_ViewID_OVR", UINT, ViewIndex, extension(300, 300, &[OVR_multiview, OVR_multiview2]).only(Stages::of(&[Vertex, Fragment])))
        .highp().flat().needs(VIEW_NEEDS),

    input("gl_PrimitiveIDIn", INT, PrimitiveId, stages(&[Geometry])),
    input("gl_InvocationID", INT, InvocationId, stages(&[TessControl])),
    input("gl_InvocationID", INT, InvocationId, since(310, 400).or(310, 150, &[ARB_gpu_shader5]).only(Stages::GEOMETRY)),
    input("gl_PatchVerticesIn", INT, PatchVertices, ALWAYS.only(Stages::TESSELLATION)),
    input("gl_TessCoord", VEC3, TessCoord, stages(&[TessEvaluation])),
    output("gl_TessLevelOuter", FLOAT, TessLevelOuter, stages(&[TessControl])).array(4).with(Flags::PATCH),
    input("gl_TessLevelOuter", FLOAT, TessLevelOuter, stages(&[TessEvaluation])).array(4).with(Flags::PATCH),
    output("gl_TessLevelInner", FLOAT, TessLevelInner, stages(&[TessControl])).array(2).with(Flags::PATCH),
    input("gl_TessLevelInner", FLOAT, TessLevelInner, stages(&[TessEvaluation])).array(2).with(Flags::PATCH),
    bounding_box("gl_BoundingBox", since(320, NEVER)),
    bounding_box("gl_BoundingBoxEXT", extension(310, NEVER, &[EXT_primitive_bounding_box])),
    bounding_box("gl_BoundingBoxOES", extension(310, NEVER, &[OES_primitive_bounding_box])),

    input("gl_FragCoord", VEC4, FragCoord, FRAGMENT),
    input("gl_FrontFacing", BOOL, FrontFacing, FRAGMENT),
    input("gl_PointCoord", VEC2, PointCoord, FRAGMENT).es(Precision::Medium),
    input("gl_HelperInvocation", BOOL, HelperInvocation, fragment(since(310, 450))),
    input("gl_SampleID", INT, SampleId, SAMPLES).es(Precision::Low).flat().needs(&[Capability(Cap::SampleRateShading)]),
    input("gl_SamplePosition", VEC2, SamplePosition, SAMPLES).es(Precision::Medium).needs(&[Capability(Cap::SampleRateShading)]),
    input("gl_SampleMaskIn", INT, SampleMask, fragment(since(320, 400).or(300, 150, &[OES_sample_variables, ARB_gpu_shader5]))).array(0).flat(),
    output("gl_SampleMask", INT, SampleMask, SAMPLES).array(0),
    output("gl_FragDepth", FLOAT, FragDepth, fragment(since(300, 110))),
    output("gl_FragDepthEXT", FLOAT, FragDepth, fragment(extension(100, NEVER, &[EXT_frag_depth]))),
    output("gl_FragStencilRefARB", INT, FragStencilRefEXT, fragment(extension(NEVER, 140, &[ARB_shader_stencil_export])))
        .needs(&[Capability(Cap::StencilExportEXT), Extension("SPV_EXT_shader_stencil_export")]),
    located("gl_FragColor", Storage::Out, OLD_OUTPUT),
    located("gl_FragData", Storage::Out, OLD_OUTPUT).array(32),
    located("gl_SecondaryFragColorEXT", Storage::Out, fragment(extension(100, NEVER, &[EXT_blend_func_extended]))),
    located("gl_SecondaryFragDataEXT", Storage::Out, fragment(extension(100, NEVER, &[EXT_blend_func_extended]))).array(1),
    input("gl_ShadingRateEXT", INT, ShadingRateKHR, fragment(RATE)).flat().needs(RATE_NEEDS),
    input("gl_FragSizeEXT", Ty::vector(I32, 2), FragSizeEXT, DENSITY).es(Precision::None).flat().needs(DENSITY_NEEDS),
    input("gl_FragInvocationCountEXT", INT, FragInvocationCountEXT, DENSITY).es(Precision::None).flat().needs(DENSITY_NEEDS),
    input("gl_BaryCoordEXT", VEC3, BaryCoordKHR, BARYCENTRIC).es(Precision::None).needs(BARYCENTRIC_NEEDS),
    input("gl_BaryCoordNoPerspEXT", VEC3, BaryCoordNoPerspKHR, BARYCENTRIC).es(Precision::None).needs(BARYCENTRIC_NEEDS),
    input("gl_BaryCoordNoPerspAMD", VEC2, BaryCoordNoPerspAMD, EXPLICIT).needs(EXPLICIT_NEEDS),
    input("gl_BaryCoordNoPerspCentroidAMD", VEC2, BaryCoordNoPerspCentroidAMD, EXPLICIT).needs(EXPLICIT_NEEDS),
    input("gl_BaryCoordNoPerspSampleAMD", VEC2, BaryCoordNoPerspSampleAMD, EXPLICIT).needs(EXPLICIT_NEEDS),
    input("gl_BaryCoordSmoothAMD", VEC2, BaryCoordSmoothAMD, EXPLICIT).needs(EXPLICIT_NEEDS),
    input("gl_BaryCoordSmoothCentroidAMD", VEC2, BaryCoordSmoothCentroidAMD, EXPLICIT).needs(EXPLICIT_NEEDS),
    input("gl_BaryCoordSmoothSampleAMD", VEC2, BaryCoordSmoothSampleAMD, EXPLICIT).needs(EXPLICIT_NEEDS),
    input("gl_BaryCoordPullModelAMD", VEC3, BaryCoordPullModelAMD, EXPLICIT).needs(EXPLICIT_NEEDS),

    fixed("gl_Vertex", VEC4, 32, Storage::In, Stages::VERTEX),
    fixed("gl_Normal", VEC3, 34, Storage::In, Stages::VERTEX),
    fixed("gl_Color", VEC4, 35, Storage::In, VERTEX_AND_FRAGMENT),
    fixed("gl_SecondaryColor", VEC4, 36, Storage::In, VERTEX_AND_FRAGMENT),
    fixed("gl_FogCoord", FLOAT, 37, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord0", VEC4, 40, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord1", VEC4, 41, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord2", VEC4, 42, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord3", VEC4, 43, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord4", VEC4, 44, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord5", VEC4, 45, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord6", VEC4, 46, Storage::In, Stages::VERTEX),
    fixed("gl_MultiTexCoord7", VEC4, 47, Storage::In, Stages::VERTEX),
    fixed("gl_ClipVertex", VEC4, 32, Storage::Out, BEFORE_RASTER),
    fixed("gl_BackColor", VEC4, 33, Storage::Out, BEFORE_RASTER),
    fixed("gl_BackSecondaryColor", VEC4, 34, Storage::Out, BEFORE_RASTER),
    fixed("gl_FrontColor", VEC4, 35, Storage::Out, BEFORE_RASTER),
    fixed("gl_FrontSecondaryColor", VEC4, 36, Storage::Out, BEFORE_RASTER),
    fixed("gl_FogFragCoord", FLOAT, 37, Storage::Out, BEFORE_RASTER),
    fixed("gl_FogFragCoord", FLOAT, 37, Storage::In, Stages::FRAGMENT),
    fixed("gl_TexCoord", VEC4, 40, Storage::Out, BEFORE_RASTER).array(0),
    fixed("gl_TexCoord", VEC4, 40, Storage::In, Stages::FRAGMENT).array(0),

    input("gl_NumWorkGroups", UVEC3, NumWorkgroups, GROUPS).highp(),
    input("gl_WorkGroupID", UVEC3, WorkgroupId, GROUPS).highp(),
    input("gl_LocalInvocationID", UVEC3, LocalInvocationId, GROUPS).highp(),
    input("gl_GlobalInvocationID", UVEC3, GlobalInvocationId, GROUPS).highp(),
    input("gl_LocalInvocationIndex", UINT, LocalInvocationIndex, GROUPS).highp(),
    BuiltinVariable { storage: Storage::Const, ..input("gl_WorkGroupSize", UVEC3, WorkgroupSize, GROUPS).highp() },

    input("gl_NumSubgroups", UINT, NumSubgroups, SUBGROUP.only(Stages::WORK_GROUP)).highp().needs(SUBGROUP_NEEDS),
    input("gl_SubgroupID", UINT, SubgroupId, SUBGROUP.only(Stages::WORK_GROUP)).highp().needs(SUBGROUP_NEEDS),
    subgroup("gl_SubgroupSize", UINT, SubgroupSize, SUBGROUP).always(Precision::Medium).needs(SUBGROUP_NEEDS),
    subgroup("gl_SubgroupInvocationID", UINT, SubgroupLocalInvocationId, SUBGROUP).always(Precision::Medium).needs(SUBGROUP_NEEDS),
    subgroup("gl_SubgroupEqMask", Ty::vector(U32, 4), SubgroupEqMask, MASKS).highp().needs(MASK_NEEDS),
    subgroup("gl_SubgroupGeMask", Ty::vector(U32, 4), SubgroupGeMask, MASKS).highp().needs(MASK_NEEDS),
    subgroup("gl_SubgroupGtMask", Ty::vector(U32, 4), SubgroupGtMask, MASKS).highp().needs(MASK_NEEDS),
    subgroup("gl_SubgroupLeMask", Ty::vector(U32, 4), SubgroupLeMask, MASKS).highp().needs(MASK_NEEDS),
    subgroup("gl_SubgroupLtMask", Ty::vector(U32, 4), SubgroupLtMask, MASKS).highp().needs(MASK_NEEDS),
    subgroup("gl_SubGroupEqMaskARB", Ty::scalar(U64), SubgroupEqMask, BALLOT).needs(BALLOT_NEEDS),
    subgroup("gl_SubGroupGeMaskARB", Ty::scalar(U64), SubgroupGeMask, BALLOT).needs(BALLOT_NEEDS),
    subgroup("gl_SubGroupGtMaskARB", Ty::scalar(U64), SubgroupGtMask, BALLOT).needs(BALLOT_NEEDS),
    subgroup("gl_SubGroupLeMaskARB", Ty::scalar(U64), SubgroupLeMask, BALLOT).needs(BALLOT_NEEDS),
    subgroup("gl_SubGroupLtMaskARB", Ty::scalar(U64), SubgroupLtMask, BALLOT).needs(BALLOT_NEEDS),
    subgroup("gl_SubGroupSizeARB", UINT, SubgroupSize, BALLOT).needs(BALLOT_NEEDS),
    subgroup("gl_SubGroupInvocationARB", UINT, SubgroupLocalInvocationId, BALLOT).needs(BALLOT_NEEDS),
    input("gl_SIMDGroupSizeAMD", INT, SubgroupSize, extension(NEVER, 440, &[AMD_gcn_shader])).needs(BALLOT_NEEDS),

    input("gl_LaunchIDEXT", UVEC3, LaunchIdKHR, RAYS),
    input("gl_LaunchSizeEXT", UVEC3, LaunchSizeKHR, RAYS),
    input("gl_WorldRayOriginEXT", VEC3, WorldRayOriginKHR, IN_FLIGHT),
    input("gl_WorldRayDirectionEXT", VEC3, WorldRayDirectionKHR, IN_FLIGHT),
    input("gl_RayTminEXT", FLOAT, RayTminKHR, IN_FLIGHT),
    input("gl_RayTmaxEXT", FLOAT, RayTmaxKHR, IN_FLIGHT.only(Stages::HIT.and(&[Miss]))),
    input("gl_RayTmaxEXT", FLOAT, RayTmaxKHR, IN_FLIGHT.only(Stages::of(&[Intersection]))).with(Flags::VOLATILE),
    input("gl_IncomingRayFlagsEXT", UINT, IncomingRayFlagsKHR, IN_FLIGHT),
    input("gl_CullMaskEXT", UINT, CullMaskKHR, IN_FLIGHT.or(NEVER, 460, &[EXT_ray_cull_mask]))
        .needs(&[Capability(Cap::RayCullMaskKHR), Extension("SPV_KHR_ray_cull_mask")]),
    input("gl_InstanceCustomIndexEXT", INT, InstanceCustomIndexKHR, AT_OBJECT),
    input("gl_GeometryIndexEXT", INT, RayGeometryIndexKHR, AT_OBJECT),
    input("gl_ObjectRayOriginEXT", VEC3, ObjectRayOriginKHR, AT_OBJECT),
    input("gl_ObjectRayDirectionEXT", VEC3, ObjectRayDirectionKHR, AT_OBJECT),
    input("gl_ObjectToWorldEXT", Ty::matrix(F32, 4, 3), ObjectToWorldKHR, AT_OBJECT),
    input("gl_WorldToObjectEXT", Ty::matrix(F32, 4, 3), WorldToObjectKHR, AT_OBJECT),
    input("gl_ObjectToWorld3x4EXT", Ty::matrix(F32, 3, 4), ObjectToWorldKHR, AT_OBJECT),
    input("gl_WorldToObject3x4EXT", Ty::matrix(F32, 3, 4), WorldToObjectKHR, AT_OBJECT),
    input("gl_HitTEXT", FLOAT, RayTmaxKHR, RAYS.only(Stages::HIT)),
    input("gl_HitKindEXT", UINT, HitKindKHR, RAYS.only(Stages::HIT)),
    input("gl_HitTriangleVertexPositionsEXT", VEC3, HitTriangleVertexPositionsKHR, extension(NEVER, 460, &[EXT_ray_tracing_position_fetch]).only(Stages::HIT))
        .array(3).needs(&[Capability(Cap::RayTracingPositionFetchKHR), Extension("SPV_KHR_ray_tracing_position_fetch")]),

    input("gl_LaunchIDNV", UVEC3, LaunchIdKHR, NV_RAYS),
    input("gl_LaunchSizeNV", UVEC3, LaunchSizeKHR, NV_RAYS),
    input("gl_WorldRayOriginNV", VEC3, WorldRayOriginKHR, NV_IN_FLIGHT),
    input("gl_WorldRayDirectionNV", VEC3, WorldRayDirectionKHR, NV_IN_FLIGHT),
    input("gl_ObjectRayOriginNV", VEC3, ObjectRayOriginKHR, NV_IN_FLIGHT),
    input("gl_ObjectRayDirectionNV", VEC3, ObjectRayDirectionKHR, NV_IN_FLIGHT),
    input("gl_RayTminNV", FLOAT, RayTminKHR, NV_IN_FLIGHT),
    input("gl_RayTmaxNV", FLOAT, RayTmaxKHR, NV_IN_FLIGHT),
    input("gl_IncomingRayFlagsNV", UINT, IncomingRayFlagsKHR, NV_IN_FLIGHT),
    input("gl_InstanceCustomIndexNV", INT, InstanceCustomIndexKHR, NV_AT_OBJECT),
    input("gl_ObjectToWorldNV", Ty::matrix(F32, 4, 3), ObjectToWorldKHR, NV_AT_OBJECT),
    input("gl_WorldToObjectNV", Ty::matrix(F32, 4, 3), WorldToObjectKHR, NV_AT_OBJECT),
    input("gl_HitTNV", FLOAT, RayTmaxKHR, NV_RAYS.only(Stages::HIT)),
    input("gl_HitKindNV", UINT, HitKindKHR, NV_RAYS.only(Stages::HIT)),
    input("gl_CurrentRayTimeNV", FLOAT, CurrentRayTimeNV, IN_FLIGHT.or(NEVER, 460, &[NV_ray_tracing_motion_blur])).needs(Need::MOTION_BLUR),
    input("gl_ClusterIDNV", INT, ClusterIDNV, extension(NEVER, 460, &[NV_cluster_acceleration_structure]).only(Stages::HIT)).needs(Need::CLUSTERS),
    input("gl_HitIsSphereNV", BOOL, HitIsSphereNV, SPHERES).needs(Need::SPHERES),
    input("gl_HitSpherePositionNV", VEC3, HitSpherePositionNV, SPHERES).needs(Need::SPHERES),
    input("gl_HitSphereRadiusNV", FLOAT, HitSphereRadiusNV, SPHERES).needs(Need::SPHERES),
    input("gl_HitIsLSSNV", BOOL, HitIsLSSNV, SPHERES).needs(Need::SWEPT_SPHERES),
    input("gl_HitLSSPositionsNV", VEC3, HitLSSPositionsNV, SPHERES).array(2).needs(Need::SWEPT_SPHERES),
    input("gl_HitLSSRadiiNV", FLOAT, HitLSSRadiiNV, SPHERES).array(2).needs(Need::SWEPT_SPHERES),
    input("gl_HitMicroTriangleVertexPositionsNV", VEC3, HitMicroTriangleVertexPositionsNV, MICROMAPS).array(3).needs(MICROMAP_NEEDS),
    input("gl_HitMicroTriangleVertexBarycentricsNV", VEC2, HitMicroTriangleVertexBarycentricsNV, MICROMAPS).array(3).needs(MICROMAP_NEEDS),
    input("gl_HitKindFrontFacingMicroTriangleNV", UINT, HitKindFrontFacingMicroTriangleNV, ANY_MICROMAPS).needs(MICROMAP_NEEDS),
    input("gl_HitKindBackFacingMicroTriangleNV", UINT, HitKindBackFacingMicroTriangleNV, ANY_MICROMAPS).needs(MICROMAP_NEEDS),

    input("gl_WarpsPerSMNV", UINT, WarpsPerSMNV, PROCESSORS).highp().flat().needs(PROCESSOR_NEEDS),
    input("gl_SMCountNV", UINT, SMCountNV, PROCESSORS).highp().flat().needs(PROCESSOR_NEEDS),
    subgroup("gl_WarpIDNV", UINT, WarpIDNV, PROCESSORS).highp().needs(PROCESSOR_NEEDS),
    subgroup("gl_SMIDNV", UINT, SMIDNV, PROCESSORS).highp().needs(PROCESSOR_NEEDS),
    input("gl_CoreIDARM", UINT, CoreIDARM, CORES).highp().flat().needs(CORE_NEEDS),
    input("gl_CoreCountARM", UINT, CoreCountARM, CORES).highp().flat().needs(CORE_NEEDS),
    input("gl_CoreMaxIDARM", UINT, CoreMaxIDARM, CORES).highp().flat().needs(CORE_NEEDS),
    input("gl_WarpIDARM", UINT, WarpIDARM, CORES).highp().flat().needs(CORE_NEEDS),
    input("gl_WarpMaxIDARM", UINT, WarpMaxIDARM, CORES).highp().flat().needs(CORE_NEEDS),
    input("gl_BaryCoordNV", VEC3, BaryCoordKHR, NV_BARYCENTRIC).es(Precision::None).needs(NV_BARYCENTRIC_NEEDS),
    input("gl_BaryCoordNoPerspNV", VEC3, BaryCoordNoPerspKHR, NV_BARYCENTRIC).es(Precision::None).needs(NV_BARYCENTRIC_NEEDS),
    input("gl_FragmentSizeNV", Ty::vector(I32, 2), FragSizeEXT, NV_RATE).es(Precision::None).flat().needs(NV_RATE_NEEDS),
    input("gl_InvocationsPerPixelNV", INT, FragInvocationCountEXT, NV_RATE).es(Precision::None).flat().needs(NV_RATE_NEEDS),
    input("gl_FragFullyCoveredNV", BOOL, FullyCoveredEXT, fragment(extension(NEVER, 430, &[NV_conservative_raster_underestimation])))
        .needs(&[Capability(Cap::FragmentFullyCoveredEXT), Extension("SPV_EXT_fragment_fully_covered")]),
    output("gl_ViewportMask", INT, ViewportMaskNV, VIEWPORTS).array(0).needs(Need::VIEWPORT_MASK),
    output("gl_ViewportMask", INT, ViewportMaskNV, VIEWPORTS.only(CONTROL)).array(0).within(Members::VIEWS_OUT).needs(Need::VIEWPORT_MASK),
    output("gl_ViewportMask", INT, ViewportMaskNV, NV_MESH).array(0).per_primitive().within(Members::NV_PRIMITIVE).needs(Need::VIEWPORT_MASK),
    output("gl_SecondaryPositionNV", VEC4, SecondaryPositionNV, STEREO).needs(Need::STEREO),
    output("gl_SecondaryPositionNV", VEC4, SecondaryPositionNV, STEREO.only(ARRAYED)).within(Members::VIEWS).needs(Need::STEREO),
    output("gl_SecondaryViewportMaskNV", INT, SecondaryViewportMaskNV, STEREO).array(0).needs(Need::STEREO),
    output("gl_SecondaryViewportMaskNV", INT, SecondaryViewportMaskNV, STEREO.only(CONTROL)).array(0).within(Members::VIEWS_OUT).needs(Need::STEREO),
    output("gl_PositionPerViewNV", VEC4, PositionPerViewNV, PER_VIEW).array(0).needs(PER_VIEW_NEEDS),
    output("gl_PositionPerViewNV", VEC4, PositionPerViewNV, PER_VIEW.only(ARRAYED)).array(0).within(Members::VIEWS).needs(PER_VIEW_NEEDS),
    output("gl_PositionPerViewNV", VEC4, PositionPerViewNV, NV_MESH).with(Flags::PER_VIEW).within(Members::NV_VERTEX).needs(PER_VIEW_NEEDS),
    output("gl_ClipDistancePerViewNV", FLOAT, ClipDistancePerViewNV, NV_MESH).array(0).with(Flags::PER_VIEW).within(Members::NV_VERTEX),
    output("gl_CullDistancePerViewNV", FLOAT, CullDistancePerViewNV, NV_MESH).array(0).with(Flags::PER_VIEW).within(Members::NV_VERTEX),
    output("gl_LayerPerViewNV", INT, LayerPerViewNV, NV_MESH).with(VIEW_OF_PRIMITIVE).within(Members::NV_PRIMITIVE),
    output("gl_ViewportMaskPerViewNV", INT, ViewportMaskPerViewNV, PER_VIEW).array(0).needs(PER_VIEW_NEEDS),
    output("gl_ViewportMaskPerViewNV", INT, ViewportMaskPerViewNV, PER_VIEW.only(CONTROL)).array(0).within(Members::VIEWS_OUT).needs(PER_VIEW_NEEDS),
    output("gl_ViewportMaskPerViewNV", INT, ViewportMaskPerViewNV, NV_MESH).array(0).with(VIEW_OF_PRIMITIVE).within(Members::NV_PRIMITIVE)
        .needs(PER_VIEW_NEEDS),
    output("gl_PrimitiveCountNV", UINT, PrimitiveCountNV, NV_MESH),
    output("gl_PrimitiveIndicesNV", UINT, PrimitiveIndicesNV, NV_MESH).array(0),
    output("gl_TaskCountNV", UINT, TaskCountNV, NV_MESH.only(Stages::of(&[Task]))),
    input("gl_MeshViewCountNV", UINT, MeshViewCountNV, NV_MESH.only(Stages::MESH_AND_TASK)),
    input("gl_MeshViewIndicesNV", UINT, MeshViewIndicesNV, NV_MESH.only(Stages::MESH_AND_TASK)).array(4),
    input("gl_TileOffsetQCOM", Ty::vector(U32, 2), TileOffsetQCOM, TILES).highp().flat().needs(TILE_NEEDS),
    input("gl_TileDimensionQCOM", UVEC3, TileDimensionQCOM, TILES).highp().flat().needs(TILE_NEEDS),
    input("gl_TileApronSizeQCOM", Ty::vector(U32, 2), TileApronSizeQCOM, TILES).highp().flat().needs(TILE_NEEDS),
];

/// An input or output of the fixed functions. An output has the location of the input that it feeds.
const fn fixed(name: &'static str, ty: Ty, location: u32, storage: Storage, stages: Stages) -> BuiltinVariable {
    let availability = since(NEVER, 110).only(stages).api(Api::FixedFunction);
    BuiltinVariable { ty, location: Some(location), ..located(name, storage, availability) }
}

/// It has no SPIR-V decoration.
const fn bounding_box(name: &'static str, availability: Availability) -> BuiltinVariable {
    located(name, Storage::Out, availability.only(Stages::of(&[TessControl])))
        .es(Precision::High)
        .array(2)
        .with(Flags::PATCH)
}

/// Volatile where that means something: in the ray tracing stages that can move to another subgroup.
const fn subgroup(name: &'static str, ty: Ty, decoration: BuiltIn, availability: Availability) -> BuiltinVariable {
    input(name, ty, decoration, availability).with(Flags::FLAT.union(Flags::VOLATILE))
}
