//! Pointers, and the parts of composites. What is at a fixed place is reached by a plain copy.

use triptych_spirv::reflect::Type;
use triptych_spirv::{GlslStd450Op as Glsl, Id, Op, Scalar, StorageClass};

use super::builder::ADDRESS;
use super::instruction::{Outcome, Request};
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Operand, Role, Span};
use crate::shape::Shape;

/// How an index moves into a composite.
enum Descent {
    Member { offset: u64 },
    Element { stride: u64, length: u32 },
}

impl Decoder<'_> {
    pub(super) fn pointee(&self, pointer: Id) -> Decoded<Id> {
        match *self.reflection.ty(self.type_of(pointer)?) {
            Type::Pointer { storage: StorageClass::PhysicalStorageBuffer, .. } => Err(Fault::BufferReference),
            Type::Other => Err(Fault::Unsupported),
            Type::Pointer { pointee, .. } => Ok(pointee),
            _ => Err(Fault::Malformed),
        }
    }

    fn descend(&self, shape: &mut Shape, index: Option<u64>) -> Decoded<Descent> {
        if let Some((element, length)) = shape.elements(self.reflection) {
            *shape = element;
            return Ok(Descent::Element { stride: element.len(self.reflection), length });
        }
        let index = index.and_then(|index| usize::try_from(index).ok()).ok_or(Fault::Malformed)?;
        let member = shape.parts(self.reflection).nth(index).ok_or(Fault::Malformed)?;
        *shape = member.shape;
        Ok(Descent::Member { offset: member.offset })
    }

    /// How many scalars come before the part that literal indices reach.
    fn offset(&mut self, composite: Id, indices: &[u32]) -> Decoded<u32> {
        let (mut shape, mut total) = (Shape::Typed(self.type_of(composite)?), 0u64);
        for &index in indices {
            total = total.saturating_add(match self.descend(&mut shape, Some(index.into()))? {
                Descent::Member { offset } => offset,
                Descent::Element { stride, length } => {
                    stride.saturating_mul(index.min(length.saturating_sub(1)).into())
                }
            });
        }
        total.try_into().map_err(|_| Fault::TooLarge)
    }

    fn component_pointer(&mut self, vector: Operand, index: Operand) -> Operand {
        let base = self.out.constant(ADDRESS, vector.span.start.into()).span;
        self.out.compute(Action::Index { base, index, stride: 1, length: vector.len() }, ADDRESS, 1)
    }

    pub(super) fn part(&mut self, request: Request<'_>) -> Decoded<Outcome> {
        let (first, result) = (self.value(request.argument(0))?, self.value(request.id)?);
        Ok(match request.op {
            Op::CompositeExtract => {
                Outcome::moved(first.part(self.offset(request.argument(0), request.from(1))?, result.len()))
            }
            Op::CompositeInsert => {
                let (whole, offset) =
                    (self.value(request.argument(1))?, self.offset(request.argument(1), request.from(2))?);
                self.out.copy(result.span, whole.span);
                self.out.copy(result.part(offset, first.len()).span, first.span);
                Outcome::NONE
            }
            Op::VectorExtractDynamic => {
                let index = self.value(request.argument(1))?;
                let pointer = self.component_pointer(first, index);
                Outcome::chosen(self.out.load(pointer, first.scalar, 1), index)
            }
            _ => {
                let (component, index) = (self.value(request.argument(1))?, self.value(request.argument(2))?);
                self.out.copy(result.span, first.span);
                let pointer = self.component_pointer(result, index);
                self.out.store(pointer, component);
                Outcome { value: None, operands: vec![index], role: Role::Choice }
            }
        })
    }

    pub(super) fn access_chain(&mut self, request: Request<'_>) -> Decoded<Outcome> {
        let base = request.argument(0);
        let (mut shape, mut pointer) = (Shape::Typed(self.pointee(base)?), self.value(base)?);
        let (mut fixed, mut indices) = (0u64, Vec::new());
        for &index in request.from(1) {
            let literal = self.literal(index);
            match (self.descend(&mut shape, literal)?, literal) {
                (Descent::Member { offset }, _) => fixed = fixed.saturating_add(offset),
                (Descent::Element { stride, length }, Some(index)) if index < length.into() => {
                    fixed = fixed.saturating_add(stride.saturating_mul(index));
                }
                (Descent::Element { stride, length }, _) => {
                    let (index, stride) = (self.value(index)?, stride.try_into().map_err(|_| Fault::TooLarge)?);
                    pointer = self.out.compute(Action::Index { base: pointer.span, index, stride, length }, ADDRESS, 1);
                    indices.push(index);
                }
            }
        }
        if let (Some(address), true) = (self.addresses.get(&base), indices.is_empty()) {
            self.set_address(request.id, address.saturating_add(fixed))?;
            return Ok(Outcome::NONE);
        }
        if fixed != 0 {
            let fixed = self.out.constant(ADDRESS, fixed);
            pointer = self.out.op(Op::IAdd, &[pointer, fixed]);
        }
        Ok(Outcome::computed(pointer, indices))
    }

    /// The registers that a pointer always points to.
    fn registers(&self, pointer: Id, len: u32) -> Option<Span> {
        let start = u32::try_from(*self.addresses.get(&pointer)?).ok()?;
        (start.checked_add(len)? <= self.out.code.register_count).then_some(Span { start, len })
    }

    fn load(&mut self, pointer: Id) -> Decoded<Operand> {
        let (ty, address) = (self.pointee(pointer)?, self.value(pointer)?);
        let (scalar, len) = (self.scalar(ty), self.size(ty).try_into().map_err(|_| Fault::TooLarge)?);
        Ok(self
            .registers(pointer, len)
            .map_or_else(|| self.out.load(address, scalar, len), |span| Operand { span, scalar }))
    }

    fn store(&mut self, pointer: Id, value: Operand) -> Decoded<()> {
        let (ty, address) = (self.pointee(pointer)?, self.value(pointer)?);
        if self.size(ty) != u64::from(value.len()) {
            return Err(Fault::Malformed);
        }
        match self.registers(pointer, value.len()) {
            Some(span) => self.out.copy(span, value.span),
            None => self.out.store(address, value),
        }
        Ok(())
    }

    pub(super) fn access(&mut self, request: Request<'_>) -> Decoded<Outcome> {
        let pointer = request.argument(0);
        let value = match (request.op, self.reflection.ty(self.pointee(pointer)?)) {
            (Op::Load, _) => {
                let role = Role::Load { pointer: self.value(pointer)?.span };
                return Ok(Outcome { role, ..Outcome::moved(self.load(pointer)?) });
            }
            (Op::ArrayLength, Type::Struct { members, .. }) => {
                let array = members.get(request.argument(1) as usize).ok_or(Fault::Malformed)?;
                let (_, length) = Shape::Typed(array.ty).elements(self.reflection).ok_or(Fault::Malformed)?;
                return Ok(Outcome::moved(self.out.constant(Scalar::U32, length.into())));
            }
            (Op::Store, _) => self.value(request.argument(1))?,
            (Op::CopyMemory, _) => self.load(request.argument(1))?,
            _ => return Err(Fault::Malformed),
        };
        self.store(pointer, value).map(|()| Outcome::NONE)
    }

    /// No pixel sees another's writes, so a load and a store make an atomic operation.
    pub(super) fn atomic(&mut self, request: Request<'_>) -> Decoded<Outcome> {
        let pointer = request.argument(0);
        let loaded = self.load(pointer)?.component(0);
        let old = self.out.join(&[loaded]);
        let operands = self.numbers(request.from(if request.op == Op::AtomicCompareExchange { 4 } else { 3 }))?;
        let pair = [old, operands.first().copied().unwrap_or_else(|| self.out.constant(old.scalar, 1))];
        let new = match request.op {
            Op::AtomicLoad => return Ok(Outcome::moved(old)),
            Op::AtomicStore | Op::AtomicExchange => pair[1],
            Op::AtomicCompareExchange => {
                let matches = self.out.test(Op::IEqual, old, *operands.get(1).ok_or(Fault::Malformed)?);
                self.out.select(matches, pair[1], old)
            }
            Op::AtomicIAdd | Op::AtomicIIncrement => self.out.op(Op::IAdd, &pair),
            Op::AtomicISub | Op::AtomicIDecrement => self.out.op(Op::ISub, &pair),
            Op::AtomicAnd => self.out.op(Op::BitwiseAnd, &pair),
            Op::AtomicOr => self.out.op(Op::BitwiseOr, &pair),
            Op::AtomicXor => self.out.op(Op::BitwiseXor, &pair),
            Op::AtomicFAddEXT => self.out.op(Op::FAdd, &pair),
            Op::AtomicSMin => self.out.glsl(Glsl::SMin, &pair),
            Op::AtomicUMin => self.out.glsl(Glsl::UMin, &pair),
            Op::AtomicFMinEXT => self.out.glsl(Glsl::FMin, &pair),
            Op::AtomicSMax => self.out.glsl(Glsl::SMax, &pair),
            Op::AtomicUMax => self.out.glsl(Glsl::UMax, &pair),
            Op::AtomicFMaxEXT => self.out.glsl(Glsl::FMax, &pair),
            _ => return Err(Fault::Unsupported),
        };
        self.store(pointer, new)?;
        Ok(Outcome { value: (request.id != 0).then_some(old), operands, role: Role::Plain })
    }
}
