//! Pointers into a kernel's regions. They count bytes, so that blocks can overlap and references can be cast.

use std::sync::Arc;

use triptych_inputs::kernel::{Form, Layout};
use triptych_ir::reflect::{Type, Variable};
use triptych_ir::{Id, Instruction};
use triptych_spirv::{Decoration, Op, OpClass, Scalar, StorageClass};

use crate::code::{Action, ImageAccess, Operand};
use crate::decode::builder::{ADDRESS, NOWHERE};
use crate::decode::instruction::Outcome;
use crate::decode::{Decoded, Decoder, Fault, MAX_COMPONENTS};
use crate::kernel::code::{Cells, KernelAction, REGION_STRIDE, address};
use crate::shape::Shape;

/// The most scalars that one load or store may move.
const MAX_CELLS: u64 = 1 << 19;

impl Decoder<'_> {
    /// Gives a variable its address, and says whether it is one of the regions.
    pub(in crate::decode) fn region_variable(&mut self, variable: &Variable) -> Decoded<bool> {
        let Some(kernel) = &mut self.kernel else { return Ok(false) };
        let Some(&region) = kernel.interface.starts.get(&variable.id) else { return Ok(false) };
        kernel.pointees.insert(variable.id, kernel.layouts.of(variable.ty));
        self.set_address(variable.id, address(region, 0))?;
        Ok(true)
    }

    /// What a pointer points to, if that is in a region.
    pub(in crate::decode) fn in_region(&mut self, pointer: Id) -> Option<Arc<Layout>> {
        use StorageClass::{AtomicCounter, Image, PhysicalStorageBuffer, StorageBuffer, Workgroup};
        let kernel = self.kernel.as_mut()?;
        let (storage, pointee) = self.module.pointer(pointer)?;
        let is_in_region = matches!(storage, AtomicCounter | Image | PhysicalStorageBuffer | StorageBuffer | Workgroup);
        kernel.pointees.get(&pointer).cloned().or_else(|| is_in_region.then(|| kernel.layouts.of(pointee)))
    }

    pub(super) fn region_instruction(&mut self, instruction: &Instruction) -> Decoded<Option<Outcome>> {
        let first = instruction.operand_ids().next();
        let Some((pointer, layout)) = first.and_then(|first| Some((first, self.in_region(first)?))) else {
            return Ok(None);
        };
        if instruction.op.class() == OpClass::Atomic {
            self.release(instruction.id(2)?);
        }
        let outcome = match instruction.op {
            Op::AccessChain | Op::InBoundsAccessChain => self.region_chain(instruction, layout, None)?,
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain => {
                self.region_chain(instruction, layout, Some(instruction.id(1)?))?
            }
            Op::ArrayLength => {
                let Form::Struct(members) = &layout.form else { return Err(Fault::Malformed) };
                let (_, offset, array) = members.get(instruction.literal(1)? as usize).ok_or(Fault::Malformed)?;
                let (_, stride) = array.runtime_array().ok_or(Fault::Malformed)?;
                let base = self.value(pointer)?.span;
                self.define_for_kernel(KernelAction::Length { base, offset: *offset, stride }, instruction)?;
                Outcome::NONE
            }
            Op::Load | Op::AtomicLoad => {
                Outcome::moved(self.region_load(pointer, &layout, instruction.op == Op::AtomicLoad)?)
            }
            Op::Store | Op::AtomicStore => {
                let is_atomic = instruction.op == Op::AtomicStore;
                let value = self.value(instruction.id(if is_atomic { 3 } else { 1 })?)?;
                self.region_store(pointer, &layout, value, is_atomic)?;
                // What is stored here is an output, so it must have been set.
                Outcome { operands: Vec::from_iter((value.len() <= MAX_COMPONENTS).then_some(value)), ..Outcome::NONE }
            }
            Op::CopyObject => {
                self.remember(instruction.result_id()?, layout);
                return Ok(None);
            }
            _ => return Ok(None),
        };
        Ok(Some(outcome))
    }

    fn remember(&mut self, pointer: Id, layout: Arc<Layout>) {
        if let Some(kernel) = &mut self.kernel {
            kernel.pointees.insert(pointer, layout);
        }
    }

    /// `element` first moves the pointer along the array that it points into.
    fn region_chain(&mut self, chain: &Instruction, mut layout: Arc<Layout>, element: Option<Id>) -> Decoded<Outcome> {
        let base = chain.id(0)?;
        let mut pointer = self.value(base)?;
        let mut shape = Shape::Typed(self.pointee(base)?);
        let mut indices = Vec::new();
        if let Some(element) = element {
            let stride = self.annotations.literal(self.type_of(base)?, Decoration::ArrayStride);
            let element = self.number(element)?;
            let stride = self.out.constant(ADDRESS, stride.map_or(layout.size, u64::from));
            let factors = [self.out.convert(Op::SConvert, ADDRESS, &[element]), stride];
            let distance = self.out.op(Op::IMul, &factors);
            pointer = self.out.op(Op::IAdd, &[pointer, distance]);
            indices.push(element);
        }
        // Constant indices add up to one offset. Each other index is an operation.
        let mut offset = 0_u64;
        for index in chain.ids_from(if element.is_some() { 2 } else { 1 })? {
            let literal = self.literal(index);
            let blocks = self.blocks_in(shape);
            shape = shape.descend(self.reflection, literal).ok_or(Fault::Malformed)?.1;
            layout = match layout.form {
                Form::Struct(ref members) => {
                    let (_, start, member) = literal.and_then(|at| members.get(at as usize)).ok_or(Fault::Malformed)?;
                    offset = offset.wrapping_add(*start);
                    member.clone()
                }
                Form::Row { ref element, stride, length, .. } => {
                    let (stride, length) = blocks.map_or((stride, length), |(stride, count)| (stride, Some(count)));
                    if let Some(at) = literal.filter(|at| *at < length.unwrap_or(0).into()) {
                        offset = offset.wrapping_add(at.wrapping_mul(stride));
                    } else {
                        let index = self.number(index)?;
                        let step = KernelAction::Element { base: pointer.span, offset, index, stride, length };
                        pointer = self.out.compute(Action::Kernel(Box::new(step)), ADDRESS, 1);
                        offset = 0;
                        indices.push(index);
                    }
                    element.clone()
                }
                Form::Number(_) | Form::Reference(_) => return Err(Fault::Malformed),
            };
        }
        if offset != 0 {
            let offset = self.out.constant(ADDRESS, offset);
            pointer = self.out.op(Op::IAdd, &[pointer, offset]);
        }
        self.remember(chain.result_id()?, layout);
        Ok(Outcome::computed(pointer, indices))
    }

    /// The stride and the length of an array of blocks, each of which is a region.
    fn blocks_in(&self, shape: Shape) -> Option<(u64, u32)> {
        let Shape::Typed(ty) = shape else { return None };
        let (element, length) = shape.elements(self.reflection)?;
        let is_of_blocks =
            matches!(self.reflection.ty(self.reflection.innermost(ty)), Type::Struct { block: true, .. });
        let inner = self.blocks_in(element).map(|(stride, length)| stride.saturating_mul(length.into()));
        is_of_blocks.then_some((inner.unwrap_or(REGION_STRIDE), length))
    }

    pub(in crate::decode) fn region_load(&mut self, pointer: Id, layout: &Layout, is_atomic: bool) -> Decoded<Operand> {
        let scalar: Scalar = self.scalar(self.pointee(pointer)?);
        let load = KernelAction::Load { pointer: self.value(pointer)?.span, cells: cells(layout)?, is_atomic };
        Ok(self.out.compute(Action::Kernel(Box::new(load)), scalar, layout.cells as u32))
    }

    pub(in crate::decode) fn region_store(
        &mut self,
        pointer: Id,
        layout: &Layout,
        value: Operand,
        is_atomic: bool,
    ) -> Decoded<()> {
        if layout.cells != u64::from(value.len()) {
            return Err(Fault::Malformed);
        }
        let pointer = self.value(pointer)?.span;
        self.emit_for_kernel(
            KernelAction::Store { pointer, cells: cells(layout)?, value: value.span, is_atomic },
            NOWHERE,
        );
        Ok(())
    }

    /// A kernel's storage images are regions.
    pub(in crate::decode) fn image_action(&self, access: ImageAccess) -> Action {
        match self.kernel {
            Some(_) if access.image.storage => Action::Kernel(Box::new(KernelAction::Image(access))),
            _ => Action::Image(Box::new(access)),
        }
    }
}

fn cells(layout: &Layout) -> Decoded<Cells> {
    if layout.cells > MAX_CELLS || layout.size > u32::MAX.into() {
        return Err(Fault::TooLarge);
    }
    let mut cells = Vec::new();
    layout.visit(0, &mut |offset, scalar| cells.push((offset as u32, scalar.width / 8)));
    Ok(cells)
}
