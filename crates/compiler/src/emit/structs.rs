//! Structs and blocks, with the names and decorations of their members.

use smallvec::SmallVec;
use spirv::{BuiltIn, Decoration};
use triptych_glsl::extension::Extension::EXT_fragment_shading_rate;
use triptych_glsl::hir::Features;
use triptych_glsl::types::{Contents, Flags, MatrixOrder, Member, Packing, Qualifiers, Slot, Storage, StructId, Ty};

use super::Emitter;
use super::types::{Role, Setting};
use super::variable::Target;
use crate::Switches;
use crate::builder::Id;

pub(super) type StructKey = (StructId, Option<Packing>, bool, Option<MatrixOrder>, Option<StructId>);

const INHERITED: Flags = (Flags::INTERPOLATION.union(Flags::CENTROID).union(Flags::SAMPLE).union(Flags::PATCH))
    .union(Flags::MESH.union(Flags::INVARIANT).union(Flags::MEMORY).union(Flags::NON_UNIFORM));

fn inherit(member: &Member, outer: &Qualifiers) -> Qualifiers {
    let mut qualifiers = member.qualifiers;
    qualifiers.flags |= outer.flags & INHERITED;
    qualifiers.layout.matrix = qualifiers.layout.matrix.or(outer.layout.matrix);
    qualifiers
}

impl<'a> Emitter<'a> {
    /// The shading rate, which ends the block of a mesh's primitives, is left out unless its extension was asked for.
    fn visible_members(&self, id: StructId) -> &'a [Member] {
        let members = &self.program.types.structs[id].members[..];
        let last = members.last().and_then(|last| last.qualifiers.built_in?.row().decoration);
        let is_hidden = last == Some(BuiltIn::PrimitiveShadingRateKHR)
            && !self.program.extensions.contains(EXT_fragment_shading_rate);
        &members[..members.len() - usize::from(is_hidden)]
    }

    pub(super) fn struct_type(&mut self, id: StructId, setting: Setting<'_>) -> Id {
        let declared = &self.program.types.structs[id];
        // A block that names its packing has its own copy of a struct that the packing bears on, even if it is the default.
        let is_copy = setting.states_packing
            && declared.contents.intersects(Contents::ARRAY | Contents::STRUCT | Contents::MATRIX);
        let key = (id, setting.packing, is_copy, setting.qualifiers.layout.matrix, setting.referent);
        // An invariant struct has decorations that its other uses must not get.
        let is_shared = !setting.qualifiers.has(Flags::INVARIANT);
        if let Some(&known) = self.structs.get(&key).filter(|_| is_shared) {
            return known;
        }
        let (mut members, mut announced) = (SmallVec::<[Id; 16]>::new(), Vec::new());
        let mut shown = Vec::new();
        for member in self.visible_members(id) {
            if matches!(self.program.types.base(member.ty), Ty::Reference(block) if !self.references.contains_key(&block))
            {
                announced.push(member);
            }
            let qualifiers = &inherit(member, setting.qualifiers);
            let stored = self.type_in(member.ty, Setting { qualifiers, role: Role::Member, ..setting });
            members.push(stored);
            if self.module.is_describing() {
                shown.push(self.shown_type(member.ty, stored, setting));
            }
        }
        let ty = self.at(declared.span, |this| {
            let ty = this.module.struct_type(&members);
            this.module.name(ty, declared.name.map_or("", |name| this.input.names.text(name)));
            if this.module.is_describing() {
                this.describe_struct(id, ty, &shown);
            }
            ty
        });
        if is_shared {
            self.structs.insert(key, ty);
        }
        self.decorate_members(id, ty, setting);
        if let Some(block) = &declared.block {
            self.decorate_block(ty, block);
        }
        // This completes the pointers. It also declares an array of them a second time.
        for member in announced {
            let qualifiers = &inherit(member, setting.qualifiers);
            self.type_in(member.ty, Setting { qualifiers, role: Role::SettledMember, ..setting });
        }
        ty
    }

    pub(super) fn uses_storage_buffer_class(&self) -> bool {
        self.module.version >= 3 || self.has(Features::STORAGE_BUFFER_CLASS)
    }

    fn decorate_block(&mut self, ty: Id, block: &Qualifiers) {
        let is_old_buffer = block.storage == Storage::Buffer && !self.uses_storage_buffer_class();
        self.module.decorate(ty, if is_old_buffer { Decoration::BufferBlock } else { Decoration::Block });
        match block.layout.packing.filter(|_| block.storage.is_resource()) {
            Some(Packing::Shared) => self.module.decorate(ty, Decoration::GLSLShared),
            Some(Packing::Packed) => self.module.decorate(ty, Decoration::GLSLPacked),
            _ => {}
        }
    }

    fn decorate_members(&mut self, id: StructId, ty: Id, setting: Setting<'_>) {
        let types = &self.program.types;
        let (declared, outer) = (&types.structs[id], setting.qualifiers);
        let mut places =
            setting.packing.map(|packing| types.member_offsets(Ty::Struct(id), packing, outer.layout.matrix));
        let hlsl_packing = setting.packing.filter(|_| self.is_on(Switches::HLSL_OFFSETS));
        let hlsl_offsets = hlsl_packing.map(|packing| types.hlsl_offsets(Ty::Struct(id), packing, outer.layout.matrix));
        for (index, member) in (0..).zip(self.visible_members(id)) {
            self.at(member.span, |this| this.module.name_member(ty, index, this.input.names.text(member.name)));
            let (qualifiers, target) = (inherit(member, outer), Target { id: ty, member: Some(index) });
            let (layout, base) = (&qualifiers.layout, types.base(member.ty));
            let row = member.qualifiers.built_in.map(|id| id.row());
            if let Some(rate) = row.filter(|row| row.decoration == Some(BuiltIn::PrimitiveShadingRateKHR)) {
                self.satisfy(rate.needs);
            }
            if qualifiers.precision.is_relaxed() {
                self.mark(target, Decoration::RelaxedPrecision);
            }
            let meaningful = match declared.block.map(|block| block.storage) {
                Some(Storage::In | Storage::Out) => !Flags::MEMORY,
                Some(Storage::Buffer) => Flags::MEMORY | Flags::INVARIANT,
                _ => Flags::INVARIANT,
            };
            self.decorate_flags(target, qualifiers.flags & meaningful);
            self.decorate_as_spelt(target, &member.qualifiers);
            if member.qualifiers.has(Flags::NON_UNIFORM) {
                self.require_non_uniform();
                self.mark(target, Decoration::NonUniform);
            }
            self.decorate_slots(target, layout, &[Slot::Location, Slot::Component, Slot::XfbOffset]);
            if let Some(built_in) = member.qualifiers.built_in {
                self.decorate_built_in(target, built_in.row());
            }
            match layout.matrix.filter(|_| base.is_matrix()) {
                Some(MatrixOrder::RowMajor) => self.mark(target, Decoration::RowMajor),
                Some(MatrixOrder::ColumnMajor) => self.mark(target, Decoration::ColMajor),
                None => {}
            }
            let Some(((offset, _), packing)) = places.as_mut().and_then(Iterator::next).zip(setting.packing) else {
                continue;
            };
            let offset = hlsl_offsets.as_ref().map_or(offset, |offsets| offsets[index as usize]);
            self.module.annotate(ty, target.member, Decoration::Offset as u32, Some(offset));
            self.note_layout(ty, index, offset);
            if base.is_matrix() {
                let stride = types.extent(base, packing, layout.matrix).stride;
                self.module.annotate(ty, target.member, Decoration::MatrixStride as u32, Some(stride));
                self.note_layout(ty, index, stride);
            }
        }
    }

    /// Records an offset or a stride on the way into a type, for the alignment of accesses through references.
    pub(super) fn note_layout(&mut self, ty: Id, member: u32, bytes: u32) {
        if self.has(Features::BUFFER_REFERENCES) {
            *self.layout_bits.entry((ty, member)).or_default() |= bytes;
        }
    }
}
