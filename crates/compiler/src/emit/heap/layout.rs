//! The types that a heap is read as. Only the driver knows the size of a descriptor, so offsets and strides are
//! computed by specialisation constants.

use spirv::{Decoration, Op};
use triptych_glsl::hir::{OperandForm, Variable};
use triptych_glsl::types::{ArraySize, Contents, Flags, MatrixOrder, Member, Packing, Qualifiers, Slot, StructId, Ty};

use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::Values;
use crate::emit::types::{Role, Setting};
use crate::emit::variable::Target;

/// A struct that holds descriptors.
#[derive(Clone, Copy)]
pub(super) struct LaidOut {
    source: StructId,
    ty: Id,
    last_offset: Id,
    size: Option<Id>,
    alignment: Option<Id>,
}

fn setting(qualifiers: &Qualifiers, role: Role) -> Setting<'_> {
    Setting { qualifiers, packing: Some(Packing::Scalar), states_packing: true, role, referent: None }
}

impl Emitter<'_> {
    pub(super) fn heap_view(&mut self, variable: &Variable) -> Id {
        let Variable { ty, qualifiers, .. } = variable;
        let view = match ty {
            Ty::Struct(_) if !self.program.types.contains(*ty, Contents::DESCRIPTOR) => {
                self.declared_type(*ty, qualifiers)
            }
            _ => self.heap_type(*ty, qualifiers),
        };
        if !qualifiers.has(Flags::READ_ONLY | Flags::WRITE_ONLY) || self.program.types.is_block(*ty) {
            return view;
        }
        // Only a member can say how its images are accessed.
        let zero = self.module.uint(0);
        let (block, name) =
            (self.module.struct_type(&[view]), variable.name.map_or("", |name| self.input.names.text(name)));
        let member = Target { id: block, member: Some(0) };
        self.module.name(block, &[name, "_heap"].concat());
        self.module.name_member(block, 0, name);
        self.module.decorate(block, Decoration::Block);
        self.decorate_flags(member, qualifiers.flags & Flags::MEMORY);
        self.decorate_by_id(member, Decoration::OffsetIdEXT, zero);
        block
    }

    fn decorate_by_id(&mut self, target: Target, decoration: Decoration, id: Id) {
        self.module.annotate_fully(target.id, target.member, (OperandForm::Id, decoration as u32), &[id]);
    }

    /// Whether it is plain data, whose layout is known.
    fn is_data(&self, ty: Ty) -> bool {
        !self.program.types.contains(ty, Contents::DESCRIPTOR) && !self.program.types.is_block(ty)
    }

    fn heap_type(&mut self, ty: Ty, qualifiers: &Qualifiers) -> Id {
        let block = self.program.types.as_struct(ty).and_then(|found| found.block.as_ref());
        match (ty, block.filter(|block| !block.has(Flags::HEAP_BLOCK))) {
            (_, Some(block)) => {
                let class = self.buffer_class(block.storage);
                self.module.share(Op::TypeBufferEXT, 0, &[class as u32])
            }
            _ if self.is_data(ty) => self.type_in(ty, setting(qualifiers, Role::Member)),
            (Ty::Array(_), _) => self.heap_array(ty, qualifiers, false).0,
            (Ty::Struct(id), _) => self.heap_struct(id).ty,
            _ => self.declared_type(ty, qualifiers),
        }
    }

    /// Also gives the size of an array that is an element itself.
    fn heap_array(&mut self, ty: Ty, qualifiers: &Qualifiers, is_element: bool) -> (Id, Id) {
        let Some(array) = self.program.types.as_array(ty) else {
            return (self.heap_type(ty, qualifiers), self.heap_size(ty, qualifiers));
        };
        let (element, stride) = self.heap_array(array.element, qualifiers, true);
        let length = self.heap_length(array.size);
        let size = length.filter(|_| is_element).map_or(0, |length| self.compute(Op::IMul, stride, length));
        let id = match length {
            Some(length) => self.module.declare(Op::TypeArray, 0, &[element, length]),
            None => self.module.declare(Op::TypeRuntimeArray, 0, &[element]),
        };
        self.decorate_by_id(id.into(), Decoration::ArrayStrideIdEXT, stride);
        (id, size)
    }

    fn heap_length(&mut self, size: ArraySize) -> Option<Id> {
        match size {
            ArraySize::Specialized(size, _) => Some(self.size(size)),
            size => self.program.types.known_size(size).map(|size| self.module.uint(size)),
        }
    }

    fn heap_struct(&mut self, source: StructId) -> &mut LaidOut {
        let index = self.heaps.structs.iter().position(|known| known.source == source).unwrap_or_else(|| {
            let laid_out = self.lay_out(source);
            self.heaps.structs.push(laid_out);
            self.heaps.structs.len() - 1
        });
        &mut self.heaps.structs[index]
    }

    fn lay_out(&mut self, source: StructId) -> LaidOut {
        let (types, declared) = (&self.program.types, &self.program.types.structs[source]);
        let members: Values =
            declared.members.iter().map(|member| self.heap_type(member.ty, &member.qualifiers)).collect();
        let (mut offsets, mut previous) = (Values::new(), None);
        for member in &declared.members {
            let offset = match (member.qualifiers.layout.get(Slot::Offset), previous) {
                (None, Some((offset, before))) => {
                    let (end, alignment) =
                        (self.end_of(offset, before), self.heap_alignment(member.ty, &member.qualifiers));
                    self.round_up(end, alignment)
                }
                (stated, _) => self.module.uint(stated.unwrap_or(0)),
            };
            offsets.push(offset);
            previous = Some((offset, member));
        }
        let ty = self.module.struct_type(&members);
        self.module.name(ty, declared.name.map_or("", |name| self.input.names.text(name)));
        for ((index, member), &offset) in (0..).zip(&declared.members).zip(&offsets) {
            let (target, base, order) =
                (Target { id: ty, member: Some(index) }, types.base(member.ty), member.qualifiers.layout.matrix);
            self.decorate_by_id(target, Decoration::OffsetIdEXT, offset);
            self.decorate_flags(target, member.qualifiers.flags & Flags::MEMORY);
            if base.is_matrix() {
                self.mark(
                    target,
                    if order == Some(MatrixOrder::RowMajor) { Decoration::RowMajor } else { Decoration::ColMajor },
                );
                let stride = types.extent(base, Packing::Scalar, order).stride;
                self.module.annotate(ty, target.member, Decoration::MatrixStride as u32, Some(stride));
            } else if base.is_reference() {
                self.type_in(base, setting(&member.qualifiers, Role::SettledMember));
            }
            if types.is_unsized(member.ty) {
                self.module.decorate(ty, Decoration::Block);
            }
        }
        LaidOut { source, ty, last_offset: previous.map_or(0, |last| last.0), size: None, alignment: None }
    }

    fn end_of(&mut self, offset: Id, member: &Member) -> Id {
        let size = self.heap_size(member.ty, &member.qualifiers);
        self.compute(Op::IAdd, offset, size)
    }

    /// The struct that a type is, unless it is the block of a buffer.
    fn plain_struct(&self, ty: Ty) -> Option<StructId> {
        if let Ty::Struct(id) = ty { Some(id).filter(|_| !self.program.types.is_block(ty)) } else { None }
    }

    fn heap_size(&mut self, ty: Ty, qualifiers: &Qualifiers) -> Id {
        let types = &self.program.types;
        if self.is_data(ty) {
            return self.module.uint(types.extent(ty, Packing::Scalar, qualifiers.layout.matrix).size);
        }
        if let Some(array) = types.as_array(ty) {
            let stride = self.heap_size(array.element, qualifiers);
            return self.heap_length(array.size).map_or(stride, |length| self.compute(Op::IMul, stride, length));
        }
        let (Some(id), Some(last)) = (self.plain_struct(ty), types.members(ty).last()) else {
            return match qualifiers.layout.get(Slot::DescriptorSize) {
                Some(size) => self.module.uint(size),
                None => {
                    let (descriptor, uint) = (self.heap_type(ty, qualifiers), self.ty(Ty::UINT));
                    self.module.share(Op::ConstantSizeOfEXT, uint, &[descriptor])
                }
            };
        };
        let LaidOut { last_offset, size, .. } = *self.heap_struct(id);
        let size = size.unwrap_or_else(|| {
            let (end, alignment) = (self.end_of(last_offset, last), self.heap_alignment(ty, qualifiers));
            self.round_up(end, alignment)
        });
        *self.heap_struct(id).size.insert(size)
    }

    fn heap_alignment(&mut self, ty: Ty, qualifiers: &Qualifiers) -> Id {
        let (types, base) = (&self.program.types, self.program.types.base(ty));
        if self.is_data(ty) {
            return self.module.uint(types.extent(ty, Packing::Scalar, None).alignment);
        }
        let Some(id) = self.plain_struct(base) else { return self.heap_size(base, qualifiers) };
        if let Some(known) = self.heap_struct(id).alignment {
            return known;
        }
        let mut largest = None;
        for member in types.members(base) {
            let own = self.heap_alignment(member.ty, &member.qualifiers);
            largest = Some(largest.map_or(own, |largest| self.larger(largest, own)));
        }
        *self.heap_struct(id).alignment.insert(largest.unwrap_or_default())
    }

    fn compute(&mut self, op: Op, left: Id, right: Id) -> Id {
        let ty = self.ty(if op == Op::UGreaterThan { Ty::BOOL } else { Ty::UINT });
        self.module.declare(Op::SpecConstantOp, ty, &[op as u32, left, right])
    }

    fn larger(&mut self, a: Id, b: Id) -> Id {
        let is_first = self.compute(Op::UGreaterThan, a, b);
        self.module.declare(Op::SpecConstantOp, self.module.type_of(a), &[Op::Select as u32, is_first, a, b])
    }

    fn round_up(&mut self, value: Id, alignment: Id) -> Id {
        let excess = self.compute(Op::UMod, value, alignment);
        let lack = self.compute(Op::ISub, alignment, excess);
        let padding = self.compute(Op::UMod, lack, alignment);
        self.compute(Op::IAdd, value, padding)
    }
}
