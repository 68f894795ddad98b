//! Calls of the functions of `tensorARM`.

use spirv::TensorOperands;

use super::cooperative_call::{Checked, ensure};
use crate::builtins::Cooperative;
use crate::check::Checker;
use crate::hir::ExprId;
use crate::tokens::Span;
use crate::types::{Flags, Ty};

impl Checker<'_> {
    pub(super) fn tensor_call(
        &mut self,
        rule: Cooperative,
        tensor: ExprId,
        rest: &mut [ExprId],
        span: Span,
    ) -> Checked<Ty> {
        let Ty::Tensor { element, rank } = self.program.ty(tensor) else {
            return Err(self.misfit(tensor, "a 'tensorARM'"));
        };
        if rule == Cooperative::TensorSize {
            let [dimension] = rest else { return Err("it takes a tensor and a dimension".into()) };
            ensure(self.known_number(dimension)? < rank, "the dimension must be less than the rank")?;
            return Ok(Ty::UINT);
        }
        let [coordinates, data, operands @ ..] = rest else {
            return Err("it takes a tensor, coordinates and data".into());
        };
        let (types, element, is_read) = (&self.program.types, Ty::scalar(element), rule == Cooperative::ReadTensor);
        let [coordinates_ty, data_ty] = [*coordinates, *data].map(|argument| self.program.ty(argument));
        let is_position = types.as_array(coordinates_ty).is_some_and(|array| array.element == Ty::UINT);
        ensure(
            is_position && types.length(coordinates_ty) == Some(rank),
            "it takes one 'uint' coordinate for each dimension",
        )?;
        let held = types.as_array(data_ty).map_or(data_ty, |array| array.element);
        ensure(
            held == element && !types.is_unsized(data_ty),
            "the data must be one of the tensor's elements, or an array of them",
        )?;
        let (barrier, fault) = match is_read {
            true => (Flags::WRITE_ONLY, "the tensor is 'writeonly'"),
            false => (Flags::READ_ONLY, "the tensor is 'readonly'"),
        };
        ensure(!self.program.memory_flags(tensor).intersects(barrier), fault)?;
        if is_read {
            self.check_writable(*data, "pass as 'out' or 'inout'", span.last());
        }
        self.check_tensor_operands(operands, element, is_read).map(|()| Ty::Void)
    }

    fn known_number(&mut self, argument: &mut ExprId) -> Checked<u32> {
        self.pass_as(argument, Ty::UINT)?;
        let number =
            self.program.constant_integer(*argument).ok_or("its dimension or operands must be known when compiling")?;
        Ok(number as u32)
    }

    fn check_tensor_operands(&mut self, operands: &mut [ExprId], element: Ty, is_read: bool) -> Checked<()> {
        let [mask, values @ ..] = operands else { return Ok(()) };
        let mask = TensorOperands::from_bits_retain(self.known_number(mask)?);
        let has_fallback = mask.contains(TensorOperands::OUT_OF_BOUNDS_VALUE_ARM);
        ensure(
            (TensorOperands::NONTEMPORAL_ARM | TensorOperands::OUT_OF_BOUNDS_VALUE_ARM).contains(mask),
            "there are no such operands",
        )?;
        ensure(is_read || !has_fallback, "only a read has an out-of-bounds value")?;
        ensure(
            values.len() == usize::from(has_fallback),
            "one value follows the operands if they ask for an out-of-bounds value",
        )?;
        let fits = |&value: &ExprId| self.program.is_constant(value) && self.program.ty(value) == element;
        ensure(values.iter().all(fits), "the out-of-bounds value must be a constant of the tensor's element type")
    }
}
