//! Interface blocks, and the offsets and locations of their members.

use super::layout_id::ENHANCED;
use super::qualifier::Site;
use crate::builtins::{ALWAYS, Availability, Stages, extension, since};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::hir::{StmtKind, Variable};
use crate::rules::Offence;
use crate::syntax::{self as ast, Declarator, Ident};
use crate::tokens::Span;
use crate::types::layout::round_up;
use crate::types::{Contents, Flags, Member, Packing, Precision, Qualifiers, Slot, Storage, StructId, Ty};

const IO_BLOCKS: Availability =
    since(320, 150).or(310, 0, &[EXT_shader_io_blocks, OES_shader_io_blocks, ARB_separate_shader_objects]);

const BLOCK_LOCATIONS: Availability = since(310, 440).or(310, 0, &[ARB_enhanced_layouts]);

impl Checker<'_> {
    pub(super) fn block(
        &mut self,
        list: ast::List<ast::Qualifier>,
        name: Ident,
        members: ast::List<ast::Variables>,
        instance: Option<Declarator>,
    ) {
        let span = name.span();
        if self.error_if(!self.scopes.is_global(), span, "a block cannot be declared inside a function") {
            return;
        }
        let mut written = self.qualifiers(list, Site::Global);
        self.on_line_of(name.token, |this| this.forbid_stage_layouts_but_redeclaring(&mut written));
        let mut qualifiers = written.qualifiers;
        self.override_backing(name.name, &mut qualifiers);
        let mut members = self.members(members);
        self.check_block_qualifiers(&qualifiers, span);
        qualifiers.precision = Precision::None;
        if self.text(name.name).starts_with("gl_") {
            return self.redeclare_block(name, qualifiers, members, instance);
        }
        self.check_not_reserved(name);
        if qualifiers.has(Flags::PUSH_CONSTANT | Flags::SHADER_RECORD | Flags::PER_TASK) {
            qualifiers.layout.packing.get_or_insert(Packing::Std430);
        }
        self.check_layout_storage(&qualifiers, span);
        self.lay_out_block(&mut qualifiers, &mut members, written.span, span);

        let reference =
            qualifiers.has(Flags::BUFFER_REFERENCE).then(|| self.reference_type(name, qualifiers)).flatten();
        let id = reference.unwrap_or_else(|| self.program.types.add_struct(Some(name.name), Vec::new(), span));
        self.program.types.set_members(id, members);
        self.program.types.structs[id].block = Some(qualifiers);
        if !self.require_tractable(Ty::Struct(id), span) {
            self.program.types.structs[id].members.iter_mut().for_each(|member| member.ty = Ty::Error);
        }
        if qualifiers.has(Flags::BUFFER_TYPE) {
            self.error_if(instance.is_some(), span, "a 'buffer_type' has no instance");
            self.declare(name, Symbol::Type(Ty::Struct(id)));
            return;
        }
        self.error_if(qualifiers.has(Flags::HEAP_BLOCK) && instance.is_none(), span, "a heap needs an instance name");
        if !qualifiers.has(Flags::BUFFER_REFERENCE) {
            self.declare_block_name(name, qualifiers.storage);
        } else if instance.is_none() {
            return;
        }
        let ty = self.declared_type(Ty::Struct(id), instance.map(|instance| instance.sizes).unwrap_or_default());
        self.on_line_of(name.token, |this| this.declare_instance(id, ty, qualifiers, instance, span));
    }

    /// Completes the layouts of a block and its members. `written` is where its qualifiers are.
    pub(super) fn lay_out_block(
        &mut self,
        qualifiers: &mut Qualifiers,
        members: &mut [Member],
        written: Span,
        span: Span,
    ) {
        let packing = qualifiers.layout.packing;
        qualifiers.flags.set(Flags::STATES_PACKING, packing.is_some());
        if qualifiers.has(Flags::HEAP_BLOCK) {
            qualifiers.layout.packing = Some(Packing::Scalar);
        } else if let Some(defaults) = self.defaults.layout(qualifiers.storage) {
            qualifiers.layout.inherit(defaults);
        }
        if let (Some(_), Some(first)) = (qualifiers.layout.format.take(), members.first()) {
            self.error(written, "a format is for images").on_line_of(first.span.start);
        }
        let count = members.len();
        for (index, member) in members.iter_mut().enumerate() {
            self.check_not_reserved(Ident { name: member.name, token: member.span.start });
            self.block_member(member, qualifiers, index + 1 == count);
        }
        self.place_locations(qualifiers, members, span);
        self.place_captures(qualifiers, members, span);
        match packing {
            _ if qualifiers.has(Flags::HEAP_BLOCK) => {}
            Some(packing) => self.place_offsets(packing, members),
            None => self.warn_of_ignored_placement(qualifiers, members),
        }
    }

    fn check_block_qualifiers(&mut self, qualifiers: &Qualifiers, span: Span) {
        const TAKE_BLOCKS: Stages = Stages::TESSELLATION.and(&[Stage::Geometry, Stage::Fragment]);
        const GIVE_BLOCKS: Stages = Stages::TESSELLATION.and(&[Stage::Geometry, Stage::Vertex, Stage::Mesh]);
        let (availability, feature) = match qualifiers.storage {
            Storage::Uniform => (since(300, 140).or(300, 0, &[ARB_uniform_buffer_object]), "a uniform block"),
            Storage::Buffer => (since(310, 430).or(310, 0, &[ARB_shader_storage_buffer_object]), "a buffer block"),
            Storage::In if qualifiers.has(Flags::PER_TASK) => (ALWAYS.only(Stages::MESH), "'taskNV in'"),
            Storage::Out if qualifiers.has(Flags::PER_TASK) => {
                (ALWAYS.only(Stages::of(&[Stage::Task])), "'taskNV out'")
            }
            Storage::Out if self.has(&[NV_mesh_shader], span) => (ALWAYS.only(Stages::MESH), "a block of outputs"),
            Storage::In => (IO_BLOCKS.only(TAKE_BLOCKS), "a block of inputs"),
            Storage::Out => (IO_BLOCKS.only(GIVE_BLOCKS), "a block of outputs"),
            Storage::Shared => (extension(0, 0, &[EXT_shared_memory_block]), "a 'shared' block"),
            Storage::Global | Storage::Const => {
                self.error(span, "a block must be 'uniform', 'buffer', 'in' or 'out'");
                return;
            }
            _ => (ALWAYS, ""),
        };
        self.require(&availability, feature, span);
        if qualifiers.storage.is_varying() && qualifiers.layout.has(Slot::Location) {
            self.require(&BLOCK_LOCATIONS, "a block's location", span);
        }
        let faults = [
            (
                qualifiers.storage == Storage::Shared && self.config.target.spirv < 4,
                "a 'shared' block needs SPIR-V 1.4",
            ),
            (qualifiers.storage == Storage::TaskPayload, "a task payload cannot be a block"),
            (
                qualifiers.has(Flags::INTERPOLATION | Flags::CENTROID | Flags::SAMPLE),
                "interpolation qualifiers go on a block's members, not on the block",
            ),
            (
                qualifiers.has(Flags::INVARIANT) && !self.modes.features.contains(crate::hir::Features::INVARIANT_ALL),
                "'invariant' goes on a block's members, not on the block",
            ),
        ];
        self.error_if_any(&faults, span);
        if qualifiers.precision != Precision::None {
            self.offence(Offence::MeaninglessBlockQualifier, span, "a block has no precision");
        }
    }

    /// Checks a member, and gives it what it inherits from its block.
    pub(super) fn block_member(&mut self, member: &mut Member, block: &Qualifiers, is_last: bool) {
        let Member { ty, span, qualifiers: own, .. } = *member;
        let (storage, contents) = (block.storage, self.program.types.contents(ty));
        let is_heap = block.has(Flags::HEAP_BLOCK);
        let differs = |slot| own.layout.has(slot) && own.layout.get(slot) != block.layout.get(slot);
        let faults = [
            (
                own.storage != Storage::Local && own.storage != storage,
                "a member cannot have other storage than its block",
            ),
            (
                !storage.is_varying() && own.has(Flags::INTERPOLATION | Flags::AUXILIARY),
                "only inputs and outputs are interpolated",
            ),
            (
                contents.intersects(Contents::DESCRIPTOR) && !is_heap,
                "a block cannot hold an opaque type, such as a sampler",
            ),
            (own.layout.has(Slot::DescriptorSize) && !is_heap, "'descriptor_size' is for the members of a heap"),
            (
                contents.intersects(Contents::COOPERATIVE),
                "a block cannot hold a cooperative matrix, vector, layout or view",
            ),
            (contents.intersects(Contents::SUB_BYTE), "a block cannot hold a float of fewer than 8 bits"),
            (
                storage.is_varying() && contents.intersects(Contents::ENCODED),
                "an input or output cannot hold a 'bfloat16_t' or an 8-bit float",
            ),
            (own.has(Flags::PATCH), "'patch' goes on the block, not on its members"),
            (own.has(Flags::NON_UNIFORM), "a member cannot be 'nonuniformEXT'"),
            (own.layout.packing.is_some(), "a member cannot have a packing of its own"),
            (own.has(Flags::PUSH_CONSTANT), "'push_constant' goes on the block, not on its members"),
            (
                own.layout.has(Slot::Location) && !storage.is_varying(),
                "only members of input and output blocks have locations",
            ),
            (differs(Slot::Stream), "a member cannot have another 'stream' than its block"),
            (differs(Slot::XfbBuffer), "a member cannot have another 'xfb_buffer' than its block"),
        ];
        let qualifiers = &mut member.qualifiers;
        qualifiers.storage = storage;
        qualifiers.flags |= block.flags & (Flags::MESH | Flags::HEAP_BLOCK);
        if !self.error_if_any(&faults, span) {
            if own.layout.has(Slot::Location) {
                self.require(&BLOCK_LOCATIONS, "a member's location", span);
            }
            if own.layout.has(Slot::Offset) && !self.config.dialect.is_for_spirv() {
                self.require(&ENHANCED, "a member's offset", span);
            }
            self.check_invariant(qualifiers, span);
            let has_memory = (own.flags | block.flags).intersects(Flags::MEMORY);
            if has_memory && storage.is_varying() {
                self.offence(Offence::MeaninglessBlockQualifier, span, "memory qualifiers are for images and buffers");
            }
            self.check_layout_storage(qualifiers, span);
            self.check_layout_type(ty, qualifiers, span);
        }

        qualifiers.layout.inherit(&block.layout);
        qualifiers.flags |= block.flags & Flags::MEMORY;
        self.size_views(Some(ty), qualifiers, span);
        let may_be_runtime = is_last
            && (storage == Storage::Buffer
                || is_heap
                || storage == Storage::Uniform && self.has(&[EXT_uniform_buffer_unsized_array], span));
        self.require_sizes(ty, may_be_runtime || !self.version.is_es(), span);
        if let Some(slot) = self.program.types.open_slot(ty) {
            slot.runtime = is_last && (storage == Storage::Buffer || is_heap);
        }
    }

    /// If any member has a location of its own, all get one, and the block has none.
    fn place_locations(&mut self, block: &mut Qualifiers, members: &mut [Member], span: Span) {
        let located = members.iter().filter(|member| member.qualifiers.layout.has(Slot::Location)).count();
        if located == 0 || !block.storage.is_varying() {
            return;
        }
        let first = block.layout.get(Slot::Location);
        if self.error_if(
            first.is_none() && located < members.len(),
            span,
            "without a location on the block, all of its members need one, or none",
        ) {
            return;
        }
        let mut next = first.unwrap_or(0);
        block.layout.clear(Slot::Location);
        for member in members {
            let location = member.qualifiers.layout.get(Slot::Location).unwrap_or(next);
            member.qualifiers.layout.set(Slot::Location, location);
            next = location.saturating_add(
                self.program.types.locations(self.program.types.in_one_view(member.ty, &member.qualifiers), false),
            );
            self.claim_locations(member.ty, &member.qualifiers, true, member.span);
        }
    }

    /// An `xfb_offset` on the block captures all its members, from there on.
    pub(super) fn place_captures(&mut self, block: &mut Qualifiers, members: &mut [Member], span: Span) {
        let mut next = block.layout.get(Slot::XfbOffset);
        block.layout.clear(Slot::XfbOffset);
        self.claim_capture(Ty::Void, block, span);
        for member in members {
            if let Some(next) = &mut next {
                let extent = self.program.types.capture_extent(member.ty);
                let offset = member.qualifiers.layout.get(Slot::XfbOffset).unwrap_or(round_up(*next, extent.alignment));
                member.qualifiers.layout.set(Slot::XfbOffset, offset);
                *next = offset.saturating_add(extent.size);
            }
            self.claim_capture(member.ty, &member.qualifiers, member.span);
        }
    }

    /// Where a block takes its packing from a default, glslang ignores `align` and rounds each `offset` up.
    fn warn_of_ignored_placement(&mut self, block: &Qualifiers, members: &[Member]) {
        let Some(packing) = block.layout.packing else { return };
        for member @ Member { qualifiers: Qualifiers { layout, .. }, .. } in
            members.iter().filter(|member| member.qualifiers.layout.has_any(&[Slot::Offset, Slot::Align]))
        {
            let alignment = self.program.types.member_extent(member, packing, None).alignment;
            let message = match layout.get(Slot::Offset) {
                Some(offset) if offset % alignment != 0 => {
                    format!("this offset is rounded up to a multiple of {alignment}")
                }
                _ if layout.has(Slot::Align) => "'align' is ignored unless the block names its packing".into(),
                _ => continue,
            };
            self.diagnostics.warning(member.span, message).beyond_glslang();
        }
    }

    fn place_offsets(&mut self, packing: Packing, members: &mut [Member]) {
        let mut next = 0;
        for Member { ty, qualifiers, span, .. } in members {
            let layout = &mut qualifiers.layout;
            let extent = self.program.types.extent(*ty, packing, layout.matrix);
            if let Some(offset) = layout.get(Slot::Offset) {
                if offset % extent.alignment != 0 {
                    self.error(*span, format!("the offset of this member must be a multiple of {}", extent.alignment));
                }
                // Vulkan lets members be declared in any order.
                if offset < next && !self.config.dialect.is_vulkan() {
                    let message = "this offset lies within the members before it";
                    if self.config.dialect.is_for_spirv() {
                        self.offence(Offence::OverlappingOffset, *span, message);
                    } else {
                        self.error(*span, message);
                    }
                }
                next = offset;
            }
            let offset = round_up(next, extent.alignment.max(layout.get(Slot::Align).unwrap_or(1)));
            layout.set(Slot::Offset, offset);
            next = offset.saturating_add(extent.size);
        }
    }

    /// The block that a reference type stands for, which has no members until it is defined.
    pub(super) fn reference_type(&mut self, name: Ident, qualifiers: Qualifiers) -> Option<StructId> {
        if let Some(Symbol::Type(Ty::Reference(id))) = self.scopes.in_current(name.name).map(|entry| entry.symbol)
            && self.program.types.structs[id].members.is_empty()
        {
            return Some(id);
        }
        let id = self.program.types.add_struct(Some(name.name), Vec::new(), name.span());
        self.program.types.structs[id].block = Some(qualifiers);
        self.declare(name, Symbol::Type(Ty::Reference(id))).then_some(id)
    }

    /// One name can be that of a block in each interface.
    fn declare_block_name(&mut self, name: Ident, storage: Storage) {
        let is_new = self.claims.block_names.insert((name.name, storage));
        let is_another_block = match self.scopes.in_current(name.name).map(|entry| entry.symbol) {
            Some(Symbol::Variable(instance)) => {
                let instance = &self.program.variables[instance];
                self.program.types.is_block(instance.ty) && instance.storage() != storage
            }
            symbol => matches!(symbol, Some(Symbol::Block)),
        };
        if !is_new || !is_another_block {
            self.declare(name, Symbol::Block);
        }
    }

    fn declare_instance(
        &mut self,
        id: StructId,
        ty: Ty,
        qualifiers: Qualifiers,
        instance: Option<Declarator>,
        block_span: Span,
    ) {
        let span = instance.map_or(block_span, |instance| instance.name.span());
        let is_arrayed = qualifiers.is_arrayed_io(self.config.stage);
        self.require_sizes(ty, is_arrayed || !self.version.is_es(), span);
        let dimensions = self.program.types.dimensions(ty).count();
        let has_member_locations =
            self.program.types.structs[id].members.iter().any(|member| member.qualifiers.layout.has(Slot::Location));
        let faults = [
            (dimensions > 1 && self.version.is_es(), "in ESSL a block cannot be an array of arrays"),
            (
                dimensions > usize::from(is_arrayed) && has_member_locations,
                "the members of an array of blocks cannot have locations",
            ),
            (
                qualifiers.storage.is_varying()
                    && self.program.types.contains(ty, Contents::BOOL | Contents::REFERENCE),
                "an input or output cannot hold a 'bool' or a buffer reference",
            ),
            (dimensions > 0 && qualifiers.has(Flags::PUSH_CONSTANT), "push constants cannot be an array"),
        ];
        self.error_if_any(&faults, block_span);
        if qualifiers.storage.is_varying() {
            let flags = qualifiers.flags - Flags::INTERPOLATION;
            self.check_varying_qualifiers(&Qualifiers { flags, ..qualifiers }, block_span);
            self.require_io_array(ty, &qualifiers, block_span);
        }
        self.check_layout_type(ty, &qualifiers, block_span);
        self.check_heap(ty, &qualifiers, block_span);
        self.require_numbering(ty, &qualifiers, block_span);
        self.claim_locations(ty, &qualifiers, false, block_span);

        let mut variable = Variable::new(instance.map(|instance| instance.name.name), ty, qualifiers, span, self.unit);
        if let Some(instance) = instance.filter(|instance| instance.initializer.is_some()) {
            self.initial_value(&instance, &mut variable.ty, &mut variable.qualifiers);
            self.error_if(qualifiers.storage == Storage::Uniform, span, "a uniform block cannot have an initialiser");
        }
        let variable = self.program.variables.alloc(variable);
        self.program.globals.push(variable);
        if self.config.keeps_scopes {
            let declaration = self.add_statement(StmtKind::Declare(variable), block_span);
            self.program.initializers.push((self.unit, declaration));
        }
        self.track_arrayed_io(variable);
        if let Some(instance) = instance {
            self.check_not_reserved(instance.name);
            self.declare(instance.name, Symbol::Variable(variable));
            return;
        }
        for index in 0..self.program.types.structs[id].members.len() {
            let Member { name, span, .. } = self.program.types.structs[id].members[index];
            self.declare(Ident { name, token: span.start }, Symbol::Member(variable, index as u32));
        }
    }
}
