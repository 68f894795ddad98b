//! Atomic instructions.

use triptych_ir::Instruction;
use triptych_ir::scalar::{Kernel, LaneKernel, Types, core, glsl};
use triptych_spirv::{GlslStd450Op as Glsl, Op};

use super::instruction::Outcome;
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Atomic};
use crate::kernel::code::KernelAction;

/// What gives the new value from the old one, the instruction's value and its comparator.
fn update(op: Op) -> Option<LaneKernel> {
    let kernel: Option<Kernel> = match op {
        Op::AtomicExchange => return Some(|_, [_, value, ..]| value),
        Op::AtomicCompareExchange => {
            return Some(|_, [old, value, comparator, _]| if old == comparator { value } else { old });
        }
        Op::AtomicIAdd | Op::AtomicIIncrement => core(Op::IAdd),
        Op::AtomicISub | Op::AtomicIDecrement => core(Op::ISub),
        Op::AtomicAnd => core(Op::BitwiseAnd),
        Op::AtomicOr => core(Op::BitwiseOr),
        Op::AtomicXor => core(Op::BitwiseXor),
        Op::AtomicFAddEXT => core(Op::FAdd),
        Op::AtomicSMin => glsl(Glsl::SMin),
        Op::AtomicUMin => glsl(Glsl::UMin),
        Op::AtomicFMinEXT => glsl(Glsl::FMin),
        Op::AtomicSMax => glsl(Glsl::SMax),
        Op::AtomicUMax => glsl(Glsl::UMax),
        Op::AtomicFMaxEXT => glsl(Glsl::FMax),
        _ => None,
    };
    Some(kernel?.lanes)
}

impl Decoder<'_> {
    /// Scopes and semantics are passed over, because every write is seen by all at once.
    pub(super) fn atomic(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let pointer = instruction.id(0)?;
        match instruction.op {
            Op::AtomicLoad => Ok(Outcome::moved(self.load(pointer)?)),
            Op::AtomicStore => {
                let value = self.number(instruction.id(3)?)?;
                self.store(pointer, value)?;
                Ok(Outcome { operands: vec![value], ..Outcome::NONE })
            }
            op => self.atomic_update(instruction, update(op).ok_or(Fault::Unsupported)?),
        }
    }

    fn atomic_update(&mut self, instruction: &Instruction, update: LaneKernel) -> Decoded<Outcome> {
        let pointer = instruction.id(0)?;
        let scalar = self.scalar(self.pointee(pointer)?);
        let first_value = if instruction.op == Op::AtomicCompareExchange { 4 } else { 3 };
        let operands = self.numbers(&instruction.ids_from(first_value)?)?;
        // An increment and a decrement have no value of their own.
        let one = self.out.constant(scalar, 1);
        let atomic = Atomic {
            pointer: self.value(pointer)?.span,
            update,
            types: Types { from: scalar, to: scalar },
            operands: [0, 1].map(|index| operands.get(index).unwrap_or(&one).span),
        };
        let result = self.number(instruction.result_id()?)?;
        let action = match self.in_region(pointer) {
            Some(_) => Action::Kernel(Box::new(KernelAction::Atomic(atomic))),
            None => Action::Atomic(atomic),
        };
        self.out.emit(action, result.span);
        Ok(Outcome { operands, ..Outcome::NONE })
    }
}
