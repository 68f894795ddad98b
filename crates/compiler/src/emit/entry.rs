//! The module as a whole: its entry point, what the stage needs, and its execution modes.

use smallvec::SmallVec;
use spirv::{AddressingModel, Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel, Op, SourceLanguage};
use triptych_glsl::builtins::Need::{self, Capability as Can, Extension};
use triptych_glsl::builtins::Stages;
use triptych_glsl::config::Stage;
use triptych_glsl::extension::Extension::{
    EXT_ray_cull_mask, EXT_ray_tracing_position_fetch, KHR_compute_shader_derivatives, NV_mesh_shader, NV_ray_tracing,
};
use triptych_glsl::hir::{Choice, Count, Features, LOCAL_SIZE_ID, TILE_RATE};
use triptych_glsl::tokens::Span;

use super::Emitter;
use crate::builder::{Assembled, Header, Id};
use crate::{DebugInfo, Switches};

// These are newer than the `spirv` crate.
const MICROMAP_MODE: u32 = 6031;
const MICROMAP_MODE_CAPABILITY: u16 = 6032;

const SHADER: &[Need] = &[Can(Capability::Shader)];
const TESSELLATION: &[Need] = &[Can(Capability::Tessellation)];
const RAYS: &[Need] = &[Can(Capability::RayTracingKHR), Extension("SPV_KHR_ray_tracing")];
const NV_RAYS: &[Need] = &[Can(Capability::RayTracingNV), Extension("SPV_NV_ray_tracing")];
const NV_MESH: &[Need] = &[Can(Capability::MeshShadingNV), Extension("SPV_NV_mesh_shader")];
const MESH: &[Need] = &[Can(Capability::MeshShadingEXT), Extension("SPV_EXT_mesh_shader")];

/// In the order of [`Stage`].
const STAGES: [(ExecutionModel, &[Need]); 14] = [
    (ExecutionModel::Vertex, SHADER),
    (ExecutionModel::TessellationControl, TESSELLATION),
    (ExecutionModel::TessellationEvaluation, TESSELLATION),
    (ExecutionModel::Geometry, &[Can(Capability::Geometry)]),
    (ExecutionModel::Fragment, SHADER),
    (ExecutionModel::GLCompute, SHADER),
    (ExecutionModel::RayGenerationKHR, RAYS),
    (ExecutionModel::IntersectionKHR, RAYS),
    (ExecutionModel::AnyHitKHR, RAYS),
    (ExecutionModel::ClosestHitKHR, RAYS),
    (ExecutionModel::MissKHR, RAYS),
    (ExecutionModel::CallableKHR, RAYS),
    (ExecutionModel::TaskEXT, MESH),
    (ExecutionModel::MeshEXT, MESH),
];

const FEATURES: [(Features, &[Need]); 5] = [
    (
        Features::BUFFER_REFERENCES,
        &[Can(Capability::PhysicalStorageBufferAddresses), Need::ExtensionBefore(5, "SPV_KHR_physical_storage_buffer")],
    ),
    (
        Features::VULKAN_MEMORY_MODEL,
        &[Can(Capability::VulkanMemoryModel), Need::ExtensionBefore(5, "SPV_KHR_vulkan_memory_model")],
    ),
    (Features::VARIABLE_POINTERS, &[Can(Capability::VariablePointers)]),
    (Features::PRIMITIVE_CULLING, &[Can(Capability::RayTraversalPrimitiveCullingKHR)]),
    (
        Features::OPACITY_MICROMAP,
        &[Can(Capability::RayTracingOpacityMicromapEXT), Extension("SPV_EXT_opacity_micromap")],
    ),
];

fn needs_of(mode: ExecutionMode) -> &'static [Need] {
    use {Capability as C, ExecutionMode::*};
    const INTERLOCK: Need = Extension("SPV_EXT_fragment_shader_interlock");
    const QUADS: Need = Extension("SPV_KHR_quad_control");

    match mode {
        Xfb => &[Can(C::TransformFeedback)],
        Shader64BitIndexingEXT => &[Can(C::Shader64BitIndexingEXT), Extension("SPV_EXT_shader_64bit_indexing")],
        QuadDerivativesKHR | RequireFullQuadsKHR => &[Can(C::QuadControlKHR), QUADS],
        SubgroupUniformControlFlowKHR => &[Extension("SPV_KHR_subgroup_uniform_control_flow")],
        MaximallyReconvergesKHR => &[Extension("SPV_KHR_maximal_reconvergence")],
        EarlyAndLateFragmentTestsAMD => &[Extension("SPV_AMD_shader_early_and_late_fragment_tests")],
        PostDepthCoverage => &[Can(C::SampleMaskPostDepthCoverage), Extension("SPV_KHR_post_depth_coverage")],
        PixelInterlockOrderedEXT | PixelInterlockUnorderedEXT => &[Can(C::FragmentShaderPixelInterlockEXT), INTERLOCK],
        SampleInterlockOrderedEXT | SampleInterlockUnorderedEXT => {
            &[Can(C::FragmentShaderSampleInterlockEXT), INTERLOCK]
        }
        ShadingRateInterlockOrderedEXT | ShadingRateInterlockUnorderedEXT => {
            &[Can(C::FragmentShaderShadingRateInterlockEXT), INTERLOCK]
        }
        NonCoherentColorAttachmentReadEXT => &[Can(C::TileImageColorReadAccessEXT), Need::TILE_IMAGE],
        NonCoherentDepthAttachmentReadEXT => &[Can(C::TileImageDepthReadAccessEXT), Need::TILE_IMAGE],
        NonCoherentStencilAttachmentReadEXT => &[Can(C::TileImageStencilReadAccessEXT), Need::TILE_IMAGE],
        NonCoherentTileAttachmentReadQCOM => Need::TILE_SHADING,
        DerivativeGroupQuadsKHR => &[Can(C::ComputeDerivativeGroupQuadsKHR)],
        DerivativeGroupLinearKHR => &[Can(C::ComputeDerivativeGroupLinearKHR)],
        _ => &[],
    }
}

/// One execution mode that a stage may have.
#[derive(Clone, Copy)]
enum Mode {
    Chosen(Choice),
    ChosenOr(Choice, ExecutionMode),
    /// With the count that holds if the source gives none.
    Counted(ExecutionMode, Count, u32),
    LocalSize,
}

fn modes_of(stage: Stage) -> &'static [Mode] {
    use {Choice::*, Mode::*};
    const VERTICES: Mode = Counted(ExecutionMode::OutputVertices, Count::Vertices, u32::MAX);
    match stage {
        Stage::Fragment => &[
            Chosen(PixelCenter),
            Chosen(Origin),
            Chosen(EarlyTests),
            Chosen(EarlyAndLateTests),
            Chosen(PostDepthCoverage),
            Chosen(NonCoherentColor),
            Chosen(NonCoherentDepth),
            Chosen(NonCoherentStencil),
            Chosen(NonCoherentTile),
            Chosen(DepthReplacing),
            Chosen(StencilReplacing),
            Chosen(Depth),
            Chosen(Stencil),
            Chosen(Interlock),
        ],
        Stage::TessControl => &[VERTICES],
        Stage::TessEvaluation => &[
            Chosen(InputPrimitive),
            ChosenOr(Spacing, ExecutionMode::SpacingEqual),
            ChosenOr(VertexOrder, ExecutionMode::VertexOrderCcw),
            Chosen(PointMode),
        ],
        Stage::Geometry => &[
            Chosen(InputPrimitive),
            Counted(ExecutionMode::Invocations, Count::Invocations, 1),
            Chosen(OutputPrimitive),
            VERTICES,
        ],
        Stage::Compute | Stage::Task => &[LocalSize, Chosen(DerivativeGroup)],
        Stage::Mesh => &[
            LocalSize,
            Chosen(DerivativeGroup),
            VERTICES,
            Counted(ExecutionMode::OutputPrimitivesEXT, Count::Primitives, u32::MAX),
            Chosen(OutputPrimitive),
        ],
        _ => &[],
    }
}

impl Emitter<'_> {
    pub(super) fn stage(mut self) -> Assembled {
        let (options, program) = (self.input.options, self.program);
        let (model, needs) = match (self.input.config.stage, program.extensions.contains(NV_mesh_shader)) {
            (Stage::Task, true) => (ExecutionModel::TaskNV, NV_MESH),
            (Stage::Mesh, true) => (ExecutionModel::MeshNV, NV_MESH),
            (stage, _) => STAGES[stage as usize],
        };
        let name =
            options.source_entry_point.as_ref().map_or("main", |name| options.entry_point.as_ref().unwrap_or(name));
        self.enter_unit(program.units.first().map(|unit| unit.0).unwrap_or_default());
        let processes = self.describe_source(name);
        self.glsl_set = self.module.instruction_set("GLSL.std.450");
        let has_nv_rays =
            Stages::RAY_TRACING.contains(self.input.config.stage) && program.extensions.contains(NV_ray_tracing);
        self.satisfy(if has_nv_rays { NV_RAYS } else { needs });
        for (feature, needs) in FEATURES {
            if self.has(feature) {
                self.satisfy(needs);
            }
        }
        if Stages::HIT.and(&[Stage::Intersection, Stage::Miss]).contains(self.input.config.stage) {
            self.require_ray_extensions();
        }
        let entry_point = self.declare_entry_point(name);
        self.execution_modes(entry_point);
        if self.is_on(Switches::NO_LINK) {
            self.module.require(Capability::Linkage);
        }
        self.declare_intrinsics(entry_point);
        self.define_functions(name);
        self.declare_unused_globals();
        if let Some(switch) = program.micromap_switch {
            self.satisfy(&[Need::NewerCapability(MICROMAP_MODE_CAPABILITY), Extension("SPV_KHR_opacity_micromap")]);
            let operands = [entry_point, MICROMAP_MODE, self.variable(switch)];
            self.module.execution_modes.push(Op::ExecutionModeId, &operands, &[], Span::default());
        }

        self.interface.sort_unstable();
        self.list_heaps();
        let (references, vulkan) = (self.has(Features::BUFFER_REFERENCES), self.has(Features::VULKAN_MEMORY_MODEL));
        self.module.assemble(&Header {
            addressing: if references { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical },
            memory: if vulkan { MemoryModel::Vulkan } else { MemoryModel::GLSL450 },
            model,
            entry_point,
            name,
            interface: &self.interface,
            is_stripped: options.debug_info == DebugInfo::Stripped,
            processes: &processes,
        })
    }

    pub(super) fn mesh_needs(&self) -> &'static [Need] {
        if self.program.extensions.contains(NV_mesh_shader) { NV_MESH } else { MESH }
    }

    /// Asking for these is enough in the stages that a ray runs.
    fn require_ray_extensions(&mut self) {
        if self.program.extensions.contains(EXT_ray_cull_mask) {
            self.module.require(Capability::RayCullMaskKHR);
            self.module.extend("SPV_KHR_ray_cull_mask");
        }
        if self.program.extensions.contains(EXT_ray_tracing_position_fetch) {
            self.module.require(Capability::RayTracingPositionFetchKHR);
            self.module.extend("SPV_KHR_ray_tracing_position_fetch");
        }
    }

    pub(super) fn source_language(&self) -> [u32; 2] {
        let (is_es, number) = self.program.version.map_or((false, 0), |version| (version.is_es(), version.number));
        [if is_es { SourceLanguage::ESSL } else { SourceLanguage::GLSL } as u32, number.into()]
    }

    fn execution_mode(&mut self, entry_point: Id, mode: ExecutionMode, operands: &[u32]) {
        self.satisfy(needs_of(mode));
        if matches!(mode, ExecutionMode::DerivativeGroupQuadsKHR | ExecutionMode::DerivativeGroupLinearKHR) {
            let is_khr = self.program.extensions.contains(KHR_compute_shader_derivatives);
            self.module.extend(if is_khr {
                "SPV_KHR_compute_shader_derivatives"
            } else {
                "SPV_NV_compute_shader_derivatives"
            });
        }
        let op = if mode == ExecutionMode::LocalSizeId { Op::ExecutionModeId } else { Op::ExecutionMode };
        self.module.execution_modes.push(op, &[entry_point, mode as u32], operands, Span::default());
    }

    fn execution_modes(&mut self, entry_point: Id) {
        use Choice::*;
        let (modes, config) = (&self.program.modes, self.input.config);
        if self.has(Features::TRANSFORM_FEEDBACK) {
            self.execution_mode(entry_point, ExecutionMode::Xfb, &[]);
        }
        if self.has(Features::WIDE_INDICES) {
            self.execution_mode(entry_point, ExecutionMode::Shader64BitIndexingEXT, &[]);
        }
        let common = [SubgroupUniformControlFlow, MaximalReconvergence, QuadDerivatives, FullQuads].map(Mode::Chosen);
        let origin =
            if config.dialect.is_vulkan() { ExecutionMode::OriginUpperLeft } else { ExecutionMode::OriginLowerLeft };
        for &mode in common.iter().chain(modes_of(config.stage)) {
            let (mode, operand) = match mode {
                Mode::Chosen(Origin) => (modes.choice(Origin).or(Some(origin)), None),
                Mode::Chosen(choice) => (modes.choice(choice), None),
                Mode::ChosenOr(choice, default) => (modes.choice(choice).or(Some(default)), None),
                Mode::Counted(mode, count, default) => (Some(mode), modes.count(count).or(Some(default))),
                Mode::LocalSize => {
                    self.local_size(entry_point);
                    continue;
                }
            };
            if let Some(mode) = mode {
                self.execution_mode(entry_point, mode, operand.as_slice());
            }
        }
    }

    fn local_size(&mut self, entry_point: Id) {
        let by_id = self.program.modes.has_local_size_ids() || Stages::MESH_AND_TASK.contains(self.input.config.stage);
        let rate = TILE_RATE.map(|count| self.program.modes.count(count));
        if rate != [None; 3] {
            self.execution_mode(entry_point, ExecutionMode::TileShadingRateQCOM, &rate.map(|rate| rate.unwrap_or(1)));
        } else if by_id && self.module.version >= 6 {
            let sizes = self.local_size_constants();
            self.execution_mode(entry_point, ExecutionMode::LocalSizeId, &sizes);
        } else {
            self.execution_mode(entry_point, ExecutionMode::LocalSize, &self.program.modes.local_size());
        }
    }

    /// Each call makes new specialisation constants, as glslang does.
    pub(super) fn local_size_constants(&mut self) -> SmallVec<[Id; 3]> {
        let modes = &self.program.modes;
        let constant = |(size, id): (u32, Count)| {
            let ty = self.module.int_type(32, false);
            let constant = self.module.scalar_constant(ty, size.into(), modes.count(id).is_some());
            if let Some(id) = modes.count(id) {
                self.module.decorate_with(constant, Decoration::SpecId, id);
            }
            constant
        };
        modes.local_size().into_iter().zip(LOCAL_SIZE_ID).map(constant).collect()
    }
}
