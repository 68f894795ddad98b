//! Variables, each declared at its first use, and what their qualifiers say.

use spirv::{BuiltIn, Capability, Decoration, StorageClass};
use triptych_glsl::builtins::variables::BuiltinVariable;
use triptych_glsl::builtins::{Need, Stages};
use triptych_glsl::extension::Extension;
use triptych_glsl::hir::{Features, FunctionId, StmtId, Variable, VariableId};
use triptych_glsl::rules::Rule;
use triptych_glsl::types::{Contents, Flags, Image, ImageClass, Layout, Precision, Qualifiers, Slot, Storage, Ty};

use super::Emitter;
use crate::Switches;
use crate::builder::Id;

/// What a decoration is put on.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub id: Id,
    pub member: Option<u32>,
}

impl From<Id> for Target {
    fn from(id: Id) -> Self {
        Target { id, member: None }
    }
}

#[rustfmt::skip]
const FLAGS: [(Flags, Decoration, &[Need]); 17] = [
    (Flags::FLAT, Decoration::Flat, &[]),
    (Flags::NO_PERSPECTIVE, Decoration::NoPerspective, &[]),
    (Flags::EXPLICIT_INTERPOLATION, Decoration::ExplicitInterpAMD, &[Need::Extension("SPV_AMD_shader_explicit_vertex_parameter")]),
    (Flags::PER_VERTEX, Decoration::PerVertexKHR, &[Need::Capability(Capability::FragmentBarycentricKHR)]),
    (Flags::CENTROID, Decoration::Centroid, &[]),
    (Flags::SAMPLE, Decoration::Sample, &[Need::Capability(Capability::SampleRateShading)]),
    (Flags::PATCH, Decoration::Patch, &[]),
    (Flags::PER_PRIMITIVE, Decoration::PerPrimitiveEXT, &[]),
    (Flags::PER_VIEW, Decoration::PerViewNV, &[]),
    (Flags::PER_TASK, Decoration::PerTaskNV, &[]),
    (Flags::PASSTHROUGH, Decoration::PassthroughNV,
        &[Need::Capability(Capability::GeometryShaderPassthroughNV), Need::Extension("SPV_NV_geometry_shader_passthrough")]),
    (Flags::INVARIANT, Decoration::Invariant, &[]),
    (Flags::COHERENT.union(Flags::VOLATILE), Decoration::Coherent, &[]),
    (Flags::VOLATILE, Decoration::Volatile, &[]),
    (Flags::RESTRICT, Decoration::Restrict, &[]),
    (Flags::READ_ONLY, Decoration::NonWritable, &[]),
    (Flags::WRITE_ONLY, Decoration::NonReadable, &[]),
];

fn slot_decoration(slot: Slot) -> Decoration {
    match slot {
        Slot::Component => Decoration::Component,
        Slot::Index => Decoration::Index,
        Slot::Set => Decoration::DescriptorSet,
        Slot::Binding => Decoration::Binding,
        Slot::Offset | Slot::XfbOffset => Decoration::Offset,
        Slot::XfbBuffer => Decoration::XfbBuffer,
        Slot::Stream => Decoration::Stream,
        Slot::Attachment => Decoration::InputAttachmentIndex,
        Slot::ConstantId => Decoration::SpecId,
        Slot::Bank => Decoration::BankNV,
        Slot::MemberOffset => Decoration::MemberOffsetNV,
        _ => Decoration::Location,
    }
}

impl Emitter<'_> {
    /// A pointer, or the value itself for a constant and for a parameter that is passed by value.
    #[inline]
    pub(super) fn variable(&mut self, variable: VariableId) -> Id {
        match self.variables[variable.into_raw().into_u32() as usize] {
            0 => self.declare_variable(variable, &self.program.variables[variable]),
            known => known,
        }
    }

    /// A variable without a precision of its own takes that of its first use.
    #[inline]
    pub(super) fn variable_at(&mut self, variable: VariableId, precision: Precision) -> Id {
        let is_new = self.variables[variable.into_raw().into_u32() as usize] == 0;
        let is_relaxed =
            is_new && precision.is_relaxed() && self.declared_synonym(&self.program.variables[variable]).is_none();
        let id = self.variable(variable);
        self.module.relax(id, is_relaxed)
    }

    pub(super) fn bind(&mut self, variable: VariableId, id: Id) {
        self.variables[variable.into_raw().into_u32() as usize] = id;
    }

    pub(super) fn declare_unused_globals(&mut self) {
        for &global in &self.program.globals {
            if !self.is_dropped(self.program.variables[global].ty) {
                self.variable(global);
            }
        }
    }

    /// Whether `--auto-sampled-textures` takes away what has this type.
    pub(super) fn is_dropped(&self, ty: Ty) -> bool {
        self.is_on(Switches::AUTO_SAMPLED_TEXTURES) && matches!(self.program.types.base(ty), Ty::Sampler { .. })
    }

    /// A texture whose first use is beside a `samplerShadow` is declared as a depth image.
    pub(super) fn declare_as_depth(&mut self, texture: VariableId) {
        let texture = self.program.merged_variable(texture);
        let variable = &self.program.variables[texture];
        if let (0, Ty::Image(image)) = (self.variables[texture.into_raw().into_u32() as usize], variable.ty) {
            self.declare_variable(texture, &Variable { ty: Ty::Image(Image { shadow: true, ..image }), ..*variable });
        }
    }

    fn declare_variable(&mut self, variable_id: VariableId, variable: &Variable) -> Id {
        let id = match variable.merged_into.or_else(|| self.declared_synonym(variable)) {
            Some(earlier) => self.variable(earlier),
            None if variable.qualifiers.is_in_heap() => self.heap_of(variable),
            None => self.at_unit(variable.unit, variable.span, |this| {
                let id = match variable.storage() {
                    Storage::Const => this.named_constant(variable),
                    _ => this.allocate(variable, this.is_misplaced(variable_id)),
                };
                if this.module.is_describing() {
                    this.describe_variable(id, variable);
                }
                this.decorate_variable(id, variable);
                id
            }),
        };
        self.bind(variable_id, id);
        id
    }

    /// Ray tracing has several names for some built-ins, which share a variable.
    fn declared_synonym(&self, variable: &Variable) -> Option<VariableId> {
        let built_in = |variable: &Variable| {
            let row = variable.qualifiers.built_in?.row();
            Some((row.decoration?, row.name.ends_with("NV")))
        };
        let wanted = built_in(variable).filter(|_| Stages::RAY_TRACING.contains(self.input.config.stage))?;
        let declared = self.program.variables.iter().zip(&self.variables).filter(|(_, id)| **id != 0);
        declared.map(|(other, _)| other).find(|other| built_in(other.1) == Some(wanted)).map(|other| other.0)
    }

    /// Whether [`Rule::PreciseGlobalsAreLocal`] applies. It would give invalid code if two functions name the global.
    fn is_misplaced(&self, id: VariableId) -> bool {
        let (program, variable) = (self.program, &self.program.variables[id]);
        let names_it = |body: StmtId| {
            let mut found = false;
            program.visit_exprs(body, false, &mut |expr| found |= program.root(expr) == Some(id));
            found
        };
        let is_initialised = || program.initializers.iter().any(|initializer| names_it(initializer.1));
        let uses_it = |&&function: &&FunctionId| {
            program.functions[function].body.is_some_and(names_it)
                || Some(function) == program.entry_point && is_initialised()
        };
        variable.qualifiers.has(Flags::UNPLACED)
            && self.follows(Rule::PreciseGlobalsAreLocal)
            && program.definitions.iter().filter(uses_it).count() < 2
    }

    fn allocate(&mut self, variable: &Variable, is_misplaced: bool) -> Id {
        let (qualifiers, types) = (&variable.qualifiers, &self.program.types);
        let class = if is_misplaced { StorageClass::Function } else { self.storage_class(variable.ty, qualifiers) };
        let ty = match qualifiers.built_in.and_then(|id| super::load::stored_type(id.row())) {
            Some(stored) => [stored, variable.ty].map(|ty| self.ty(ty))[0],
            None => self.declared_type(variable.ty, qualifiers),
        };
        if types.contains(variable.ty, Contents::SMALL) {
            self.require_narrow_storage(variable.ty, qualifiers.storage, class, ty);
        }
        let initializer = match variable.value {
            _ if qualifiers.has(Flags::ZEROED) => Some(self.module.share(spirv::Op::ConstantNull, ty, &[])),
            Some(value) if qualifiers.storage == Storage::Uniform => Some(self.value(value)),
            _ => None,
        };
        let id = self.module.variable(class, ty, initializer);
        if qualifiers.has(Flags::HIT_OBJECT_RECORD) {
            let is_nv = qualifiers.has(Flags::NV_SPELLING);
            let decoration = if is_nv {
                Decoration::HitObjectShaderRecordBufferNV
            } else {
                Decoration::HitObjectShaderRecordBufferEXT
            };
            self.module.decorate(self.module.innermost(ty), decoration);
        }
        let name = match qualifiers.built_in.map(|id| id.row().name) {
            // These are only other spellings.
            Some("gl_HitTEXT") => "gl_RayTmaxEXT",
            Some("gl_HitTNV") => "gl_RayTmaxNV",
            _ => variable.name.map_or("", |name| self.input.names.text(name)),
        };
        self.module.name(id, name);
        let is_listed = match class {
            StorageClass::Input | StorageClass::Output => true,
            _ => class != StorageClass::Function && self.module.version >= 4,
        };
        if is_listed && types.as_struct(types.base(variable.ty)).is_none_or(|found| !found.members.is_empty()) {
            self.interface.push(id);
        }
        if class == StorageClass::TaskPayloadWorkgroupEXT {
            self.task_payload = Some(id);
        }
        id
    }

    pub(super) fn storage_class(&mut self, ty: Ty, qualifiers: &Qualifiers) -> StorageClass {
        let types = &self.program.types;
        match (qualifiers.storage, types.base(ty)) {
            (Storage::Spirv, _)
                if let Some(class) =
                    self.program.spirv_qualifiers(qualifiers).and_then(|spelt| spelt.storage_class) =>
            {
                class
            }
            (_, Ty::RayQuery | Ty::HitObject(_)) => StorageClass::Private,
            (Storage::In, _) => StorageClass::Input,
            (Storage::Out, _) => StorageClass::Output,
            (Storage::TileImage, _) | (_, Ty::Image(Image { class: ImageClass::Attachment, .. })) => {
                StorageClass::TileImageEXT
            }
            _ if qualifiers.has(Flags::TILE_ATTACHMENT) => {
                self.satisfy(Need::TILE_SHADING);
                StorageClass::TileAttachmentQCOM
            }
            (_, Ty::AtomicCounter) => StorageClass::AtomicCounter,
            _ if types.contains(ty, Contents::OPAQUE) && !types.is_block(ty) => StorageClass::UniformConstant,
            _ if qualifiers.has(Flags::SHADER_RECORD) => StorageClass::ShaderRecordBufferKHR,
            _ if qualifiers.has(Flags::PUSH_CONSTANT) => StorageClass::PushConstant,
            (Storage::Buffer, _) if self.uses_storage_buffer_class() => {
                self.module.extend_before(3, "SPV_KHR_storage_buffer_storage_class");
                StorageClass::StorageBuffer
            }
            (Storage::Uniform | Storage::Buffer, _) if types.is_block(ty) => StorageClass::Uniform,
            (Storage::Uniform | Storage::Buffer, _) => StorageClass::UniformConstant,
            (Storage::Shared, _) => {
                if types.is_block(ty) {
                    self.module.require(Capability::WorkgroupMemoryExplicitLayoutKHR);
                    self.module.extend("SPV_KHR_workgroup_memory_explicit_layout");
                }
                StorageClass::Workgroup
            }
            (Storage::Global, _) => StorageClass::Private,
            (Storage::Payload, _) => StorageClass::RayPayloadKHR,
            (Storage::IncomingPayload, _) => StorageClass::IncomingRayPayloadKHR,
            (Storage::HitAttribute, _) => StorageClass::HitAttributeKHR,
            (Storage::CallableData, _) => StorageClass::CallableDataKHR,
            (Storage::IncomingCallableData, _) => StorageClass::IncomingCallableDataKHR,
            (Storage::HitObjectAttributeNv, _) => StorageClass::HitObjectAttributeNV,
            (Storage::HitObjectAttributeExt, _) => StorageClass::HitObjectAttributeEXT,
            (Storage::TaskPayload, _) => StorageClass::TaskPayloadWorkgroupEXT,
            _ => StorageClass::Function,
        }
    }

    #[cold]
    pub(super) fn require_narrow_storage(&mut self, ty: Ty, storage: Storage, class: StorageClass, id: Id) {
        use {Capability::*, StorageClass as Class};
        let types = &self.program.types;
        let is_buffer = storage == Storage::Buffer;
        let (bits16, bits8) = match class {
            Class::Input | Class::Output => (Some(StorageInputOutput16), None),
            Class::PushConstant => (Some(StoragePushConstant16), Some(StoragePushConstant8)),
            Class::Uniform if is_buffer => (Some(StorageBuffer16BitAccess), Some(UniformAndStorageBuffer8BitAccess)),
            Class::Uniform => (Some(UniformAndStorageBuffer16BitAccess), Some(UniformAndStorageBuffer8BitAccess)),
            Class::StorageBuffer => (Some(StorageBuffer16BitAccess), Some(StorageBuffer8BitAccess)),
            Class::Workgroup if types.is_block(ty) => {
                (Some(WorkgroupMemoryExplicitLayout16BitAccessKHR), Some(WorkgroupMemoryExplicitLayout8BitAccessKHR))
            }
            _ => (None, None),
        };
        let widths = [
            (Contents::BITS16, bits16, 3, "SPV_KHR_16bit_storage"),
            (Contents::INT8, bits8, 5, "SPV_KHR_8bit_storage"),
        ];
        for (contents, capability, core, extension) in widths {
            match capability {
                _ if !types.contains(ty, contents) => {}
                None if bits16.is_some() => self.module.require(Int8),
                None => self.module.require_arithmetic(id),
                Some(capability) => {
                    self.module.require(capability);
                    self.module.extend_before(if class == Class::Workgroup { 0 } else { core }, extension);
                }
            }
        }
    }

    fn decorate_variable(&mut self, id: Id, variable: &Variable) {
        let (qualifiers, types) = (&variable.qualifiers, &self.program.types);
        let (target, layout, base) = (Target::from(id), &qualifiers.layout, types.base(variable.ty));
        self.module.relax(id, qualifiers.precision.is_relaxed());
        self.decorate_as_spelt(target, qualifiers);
        let is_local = matches!(variable.storage(), Storage::Local | Storage::ReadOnly);
        if base.is_reference() || is_local && types.contains(base, Contents::REFERENCE) {
            self.decorate_aliasing(id, qualifiers, true);
        }
        if is_local || variable.storage() == Storage::Global && !qualifiers.has(Flags::UNPLACED) {
            return self.decorate_flags(target, qualifiers.flags & Flags::MEMORY);
        }
        let row = qualifiers.built_in.map(|built_in| built_in.row());
        let mut flags = qualifiers.flags;
        if types.is_block(base) {
            flags -= Flags::PATCH | Flags::MESH;
        }
        self.decorate_flags(target, flags);
        if self.is_shared_block(variable) && self.has_several_shared_blocks() {
            self.module.decorate(id, Decoration::Aliased);
        }
        if let Some(row) = row {
            self.decorate_built_in(target, row);
            self.satisfy(row.needs);
            self.decorate_redeclared(id, qualifiers);
            if self.is_volatile_built_in(qualifiers) && !self.has(Features::VULKAN_MEMORY_MODEL) {
                self.module.decorate(id, Decoration::Volatile);
            }
        }
        use Slot::*;
        self.decorate_slots(target, layout, &[Component, Index, Set, Binding, Attachment, ConstantId]);
        if layout.has_any(&[Bank, MemberOffset]) {
            self.module.require(Capability::PushConstantBanksNV);
            self.module.extend("SPV_NV_push_constant_bank");
            self.decorate_slots(target, layout, &[Bank, MemberOffset]);
            self.decorate_slots(self.module.pointee(id).into(), layout, &[Bank]);
        }
        // Only NVIDIA's first instructions name the data by its location.
        let is_named_by_id =
            variable.storage().is_ray_data() && self.program.extensions.contains(Extension::EXT_ray_tracing);
        if !is_named_by_id || !Stages::RAY_TRACING.contains(self.input.config.stage) {
            self.decorate_slots(target, layout, &[Location]);
        }
        if base == Ty::AtomicCounter {
            self.decorate_slots(target, layout, &[Offset]);
        }
        if layout.has(Stream) && self.has(Features::MULTIPLE_STREAMS) {
            self.module.require(Capability::GeometryStreams);
            self.decorate_slots(target, layout, &[Stream]);
        }
        if self.has(Features::TRANSFORM_FEEDBACK) {
            self.decorate_slots(target, layout, &[XfbBuffer, XfbOffset]);
            let strides = &self.program.modes.xfb_strides;
            if let Some(&Some(stride)) = layout.get(XfbBuffer).and_then(|buffer| strides.get(buffer as usize)) {
                self.module.decorate_with(id, Decoration::XfbStride, stride);
            }
        }
        self.default_binding(id, variable);
    }

    /// What NVIDIA's extensions let a redeclaration say of a built-in.
    fn decorate_redeclared(&mut self, id: Id, qualifiers: &Qualifiers) {
        if qualifiers.has(Flags::VIEWPORT_RELATIVE) {
            self.satisfy(Need::VIEWPORT_MASK);
            self.module.decorate(id, Decoration::ViewportRelativeNV);
        }
        if let Some(offset) = qualifiers.layout.get(Slot::SecondaryViewOffset) {
            self.satisfy(Need::STEREO);
            self.module.decorate_with(id, Decoration::SecondaryViewportRelativeNV, offset);
        }
        if qualifiers.has(Flags::OVERRIDE_COVERAGE) {
            self.module.require(Capability::SampleMaskOverrideCoverageNV);
            self.module.extend("SPV_NV_sample_mask_override_coverage");
            self.module.decorate(id, Decoration::OverrideCoverageNV);
        }
    }

    fn is_shared_block(&self, variable: &Variable) -> bool {
        variable.storage() == Storage::Shared && self.program.types.is_block(variable.ty)
    }

    /// All `shared` blocks lie over the same memory.
    fn has_several_shared_blocks(&self) -> bool {
        let globals = self.program.globals.iter().map(|&global| &self.program.variables[global]);
        globals.filter(|global| global.merged_into.is_none() && self.is_shared_block(global)).nth(1).is_some()
    }

    fn is_volatile_built_in(&self, qualifiers: &Qualifiers) -> bool {
        qualifiers.built_in.is_some_and(|id| {
            // From SPIR-V 1.6 on, `discard` demotes, which changes it.
            let is_helper = id.row().decoration == Some(BuiltIn::HelperInvocation);
            qualifiers.has(Flags::VOLATILE) || is_helper && self.module.version >= 6
        })
    }

    /// Vulkan's memory model says at each load that a built-in is volatile.
    pub(super) fn volatility(&self, variable: VariableId) -> Flags {
        let qualifiers = &self.program.variables[variable].qualifiers;
        let is_said = self.has(Features::VULKAN_MEMORY_MODEL) && self.is_volatile_built_in(qualifiers);
        if is_said { Flags::VOLATILE } else { Flags::empty() }
    }

    /// A resource always has a set and a binding.
    fn default_binding(&mut self, id: Id, variable: &Variable) {
        let (qualifiers, base) = (&variable.qualifiers, self.program.types.base(variable.ty));
        let is_bound = match base {
            Ty::Image(_) | Ty::Sampler { .. } | Ty::Tensor { .. } | Ty::AccelerationStructure | Ty::Parametric(_) => {
                true
            }
            _ => self.program.types.is_block(base) && !qualifiers.has(Flags::PUSH_CONSTANT | Flags::SHADER_RECORD),
        };
        for slot in [Slot::Set, Slot::Binding] {
            if is_bound && qualifiers.storage.is_resource() && !qualifiers.layout.has(slot) {
                self.module.decorate_with(id, slot_decoration(slot), 0);
            }
        }
    }

    /// A reference says whether it may alias, and so does a pointer to one.
    pub(super) fn decorate_aliasing(&mut self, id: Id, qualifiers: &Qualifiers, is_pointer: bool) {
        let decoration = match (qualifiers.has(Flags::RESTRICT), is_pointer) {
            (true, true) => Decoration::RestrictPointer,
            (false, true) => Decoration::AliasedPointer,
            (true, false) => Decoration::Restrict,
            (false, false) => Decoration::Aliased,
        };
        self.module.decorate(id, decoration);
    }

    pub(super) fn mark(&mut self, target: Target, decoration: Decoration) {
        self.module.annotate(target.id, target.member, decoration as u32, None);
    }

    pub(super) fn decorate_flags(&mut self, target: Target, mut flags: Flags) {
        // Vulkan's memory model says these at each access.
        if self.has(Features::VULKAN_MEMORY_MODEL) {
            flags -= Flags::COHERENT | Flags::VOLATILE;
        }
        if flags.intersects(Flags::MESH) {
            self.satisfy(self.mesh_needs());
        }
        if flags.contains(Flags::PER_VERTEX) {
            let is_nv = flags.contains(Flags::NV_SPELLING);
            self.module.extend(if is_nv {
                "SPV_NV_fragment_shader_barycentric"
            } else {
                "SPV_KHR_fragment_shader_barycentric"
            });
        }
        for &(flag, decoration, needs) in FLAGS.iter().take_while(|_| !flags.is_empty()) {
            if flags.intersects(flag) {
                self.mark(target, decoration);
                self.satisfy(needs);
            }
        }
    }

    pub(super) fn decorate_slots(&mut self, target: Target, layout: &Layout, slots: &[Slot]) {
        for &slot in slots {
            if let Some(value) = layout.get(slot) {
                self.module.annotate(target.id, target.member, slot_decoration(slot) as u32, Some(value));
            }
        }
    }

    pub(super) fn decorate_built_in(&mut self, target: Target, row: &BuiltinVariable) {
        // SPIR-V 1.6 gives the size by an execution mode.
        let is_retired = |built_in: &BuiltIn| *built_in == BuiltIn::WorkgroupSize && self.module.version >= 6;
        if let Some(built_in) = row.decoration.filter(|built_in| !is_retired(built_in)) {
            self.module.annotate(target.id, target.member, Decoration::BuiltIn as u32, Some(built_in as u32));
        }
    }

    pub(super) fn require_non_uniform(&mut self) {
        self.module.require(Capability::ShaderNonUniform);
        self.module.extend_before(5, "SPV_EXT_descriptor_indexing");
    }

    pub(super) fn mark_non_uniform(&mut self, id: Id, is_non_uniform: bool) -> Id {
        if is_non_uniform {
            self.require_non_uniform();
            // With heaps every access may be non-uniform.
            if self.program.extensions.contains(Extension::EXT_descriptor_heap) {
                self.satisfy(super::heap::HEAPS);
            } else {
                self.module.decorate(id, Decoration::NonUniform);
            }
        }
        id
    }
}
