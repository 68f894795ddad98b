//! Pointers. A variable's part that is at a fixed place in the registers is reached by a plain copy.

use triptych_ir::reflect::Type;
use triptych_ir::{Id, Instruction};
use triptych_spirv::{Op, Scalar, StorageClass};

use super::builder::ADDRESS;
use super::instruction::Outcome;
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Operand, Role, Span};
use crate::shape::{Descent, Shape};

impl Decoder<'_> {
    pub(super) fn memory(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        match instruction.op {
            Op::AccessChain | Op::InBoundsAccessChain => {
                self.access_chain(instruction, None, &instruction.ids_from(1)?)
            }
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain => {
                self.access_chain(instruction, Some(instruction.id(1)?), &instruction.ids_from(2)?)
            }
            Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => self.compare_pointers(instruction),
            Op::ArrayLength => self.array_length(instruction),
            Op::Load => {
                let pointer = instruction.id(0)?;
                let value = self.load(pointer)?;
                Ok(Outcome { role: Role::Load { pointer: self.value(pointer)?.span }, ..Outcome::moved(value) })
            }
            Op::Store => {
                let [pointer, value] = instruction.ids()?;
                // A table has its values from the start.
                if !self.tables.contains_key(&pointer) {
                    let value = self.value(value)?;
                    self.store(pointer, value)?;
                }
                Ok(Outcome::NONE)
            }
            Op::CopyMemory => {
                let [target, source] = instruction.ids()?;
                let value = self.load(source)?;
                self.store(target, value)?;
                Ok(Outcome::NONE)
            }
            _ => Err(Fault::Unsupported),
        }
    }

    pub(super) fn pointee(&self, pointer: Id) -> Decoded<Id> {
        match *self.reflection.ty(self.type_of(pointer)?) {
            Type::Pointer { storage: StorageClass::PhysicalStorageBuffer, .. } if self.kernel.is_none() => {
                Err(Fault::BufferReference)
            }
            Type::Pointer { pointee, .. } => Ok(pointee),
            Type::Other => Err(Fault::Unsupported),
            _ => Err(Fault::Malformed),
        }
    }

    /// How far apart the elements are of an array that a pointer points into.
    fn stride(&mut self, pointer: Id) -> Decoded<Operand> {
        let scalars = self.size(self.pointee(pointer)?);
        let size = self.in_region(pointer).map_or(scalars, |layout| layout.size);
        Ok(self.out.constant(ADDRESS, size))
    }

    fn compare_pointers(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let [first, second] = instruction.ids()?;
        let stride = self.stride(first)?;
        let pointers = self.values(&[first, second])?;
        let scalar = self.scalar(instruction.result_type()?);
        let value = match instruction.op {
            Op::PtrEqual => self.out.convert(Op::IEqual, scalar, &pointers),
            Op::PtrNotEqual => self.out.convert(Op::INotEqual, scalar, &pointers),
            _ => {
                let distance = self.out.op(Op::ISub, &pointers);
                self.out.convert(Op::SDiv, scalar, &[distance, stride])
            }
        };
        Ok(Outcome::computed(value, pointers))
    }

    /// `element` first moves the pointer along the array that it points into.
    fn access_chain(&mut self, instruction: &Instruction, element: Option<Id>, path: &[Id]) -> Decoded<Outcome> {
        let base = instruction.id(0)?;
        let mut shape = Shape::Typed(self.pointee(base)?);
        let mut pointer = self.value(base)?;
        // Constant indices add up to one offset. Each other index is an operation.
        let mut fixed = 0u64;
        let mut indices = Vec::new();
        if let Some(element) = element {
            let element = self.number(element)?;
            let factors = [self.out.convert(Op::SConvert, ADDRESS, &[element]), self.stride(base)?];
            let distance = self.out.op(Op::IMul, &factors);
            pointer = self.out.op(Op::IAdd, &[pointer, distance]);
            indices.push(element);
        }
        for &index in path {
            let literal = self.literal(index);
            let (descent, part) = shape.descend(self.reflection, literal).ok_or(Fault::Malformed)?;
            match (descent, literal) {
                (Descent::Member { offset }, _) => fixed = fixed.saturating_add(offset),
                (Descent::Element { stride, length }, Some(index)) if index < length.into() => {
                    fixed = fixed.saturating_add(stride.saturating_mul(index));
                }
                (Descent::Element { stride, length }, _) => {
                    let index = self.value(index)?;
                    let stride = stride.try_into().map_err(|_| Fault::TooLarge)?;
                    pointer = self.out.compute(Action::Index { base: pointer.span, index, stride, length }, ADDRESS, 1);
                    indices.push(index);
                }
            }
            shape = part;
        }
        if let Some(address) = self.addresses.get(&base).filter(|_| indices.is_empty()) {
            self.set_address(instruction.result_id()?, address.saturating_add(fixed))?;
            return Ok(Outcome::NONE);
        }
        if fixed != 0 {
            let fixed = self.out.constant(ADDRESS, fixed);
            pointer = self.out.op(Op::IAdd, &[pointer, fixed]);
        }
        Ok(Outcome::computed(pointer, indices))
    }

    fn array_length(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let block = self.pointee(instruction.id(0)?)?;
        let array = self.module.part_type(block, instruction.literal(1)?).ok_or(Fault::Malformed)?;
        let (_, length) = Shape::Typed(array).elements(self.reflection).ok_or(Fault::Malformed)?;
        Ok(Outcome::moved(self.out.constant(Scalar::U32, length.into())))
    }

    /// The registers that a pointer always points to.
    fn registers(&self, pointer: Id, len: u32) -> Option<Span> {
        let start = u32::try_from(*self.addresses.get(&pointer)?).ok()?;
        (start.checked_add(len)? <= self.out.code.register_count).then_some(Span { start, len })
    }

    pub(super) fn load(&mut self, pointer: Id) -> Decoded<Operand> {
        if let Some(layout) = self.in_region(pointer) {
            return self.region_load(pointer, &layout, false);
        }
        let ty = self.pointee(pointer)?;
        let address = self.value(pointer)?;
        let scalar = self.scalar(ty);
        let len = self.size(ty).try_into().map_err(|_| Fault::TooLarge)?;
        Ok(match self.registers(pointer, len) {
            Some(span) => Operand { span, scalar },
            None => self.out.load(address, scalar, len),
        })
    }

    pub(super) fn store(&mut self, pointer: Id, value: Operand) -> Decoded<()> {
        if let Some(layout) = self.in_region(pointer) {
            return self.region_store(pointer, &layout, value, false);
        }
        let ty = self.pointee(pointer)?;
        let address = self.value(pointer)?;
        if self.size(ty) != u64::from(value.len()) {
            return Err(Fault::Malformed);
        }
        match self.registers(pointer, value.len()) {
            Some(span) => self.out.copy(span, value.span),
            None => self.out.store(address, value),
        }
        Ok(())
    }
}
