//! Sorts the instructions that compute or move values.

use triptych_ir::image::Access;
use triptych_ir::{Id, Instruction, Type};
use triptych_spirv::{Decoration, Op, OpClass, Scalar};

use super::builder::{ADDRESS, NOWHERE};
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Operand, Role};
use crate::trace::Rule;

/// What decoding an instruction gives besides its operations.
pub(super) struct Outcome {
    /// The value of its result, unless that is in place already.
    pub value: Option<Operand>,
    /// As in [`crate::code::Site`].
    pub operands: Vec<Operand>,
    pub role: Role,
}

impl Outcome {
    pub const NONE: Outcome = Outcome { value: None, operands: Vec::new(), role: Role::Plain };

    pub fn moved(value: Operand) -> Outcome {
        Outcome::computed(value, Vec::new())
    }

    pub fn computed(value: Operand, operands: Vec<Operand>) -> Outcome {
        Outcome { value: Some(value), operands, role: Role::Plain }
    }

    pub fn chosen(value: Operand, by: Operand) -> Outcome {
        Outcome { value: Some(value), operands: vec![by], role: Role::Choice }
    }

    /// `rule` tells the operands for which the result is undefined, if there are any.
    pub fn with_rule(self, rule: Option<Rule>) -> Outcome {
        Outcome { role: rule.map_or(Role::Plain, Role::Partial), ..self }
    }
}

impl Decoder<'_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let outcome = match Access::decode(instruction)? {
            Some(access) => self.image(instruction, &access)?,
            None if self.kernel.is_some()
                && let Some(outcome) = self.kernel_instruction(instruction)? =>
            {
                outcome
            }
            None => self.by_class(instruction)?,
        };
        if let Some(value) = outcome.value {
            let result = self.value(instruction.result_id()?)?;
            if result.len() != value.len() {
                return Err(Fault::Malformed);
            }
            self.out.deliver(result.span, value);
        }
        Ok(outcome)
    }

    fn by_class(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        match instruction.op.class() {
            _ if instruction.op == Op::Select => self.select(instruction),
            _ if instruction.op == Op::Transpose => self.arithmetic(instruction),
            OpClass::Arithmetic
            | OpClass::Bit
            | OpClass::Conversion
            | OpClass::Derivative
            | OpClass::RelationalAndLogical => self.arithmetic(instruction),
            OpClass::Atomic => self.atomic(instruction),
            OpClass::Composite => self.composite(instruction),
            OpClass::Group | OpClass::NonUniform => self.subgroup(instruction),
            OpClass::Memory => self.memory(instruction),
            _ => self.other(instruction),
        }
    }

    fn other(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        match instruction.op {
            Op::ExtInst => self.extended(instruction),
            Op::Undef | Op::PoisonKHR => self.fill_result(instruction, Action::Forget(0)),
            Op::ReadClockKHR => self.fill_result(instruction, Action::Zero),
            Op::IsHelperInvocationEXT => self.fill_result(instruction, Action::IsHelper),
            Op::DemoteToHelperInvocation => {
                self.out.emit(Action::Demote, NOWHERE);
                Ok(Outcome::NONE)
            }
            // A texture brings its own filter, so an image and a sampled image are the same handle.
            Op::Image | Op::SampledImage => Ok(Outcome::moved(self.value(instruction.id(0)?)?)),
            Op::ExpectKHR | Op::ArithmeticFenceEXT => Ok(Outcome::moved(self.value(instruction.id(0)?)?)),
            // Unlike a copy, this gives a value that counts as set.
            Op::FreezeKHR => {
                let value = self.value(instruction.id(0)?)?;
                Ok(Outcome::moved(self.out.op(Op::BitwiseOr, &[value.cast(ADDRESS); 2])))
            }
            // Every texel is resident.
            Op::ImageSparseTexelsResident => Ok(Outcome::moved(self.out.constant(Scalar::BOOL, 1))),
            Op::SelectionMerge | Op::LoopMerge | Op::AssumeTrueKHR => Ok(Outcome::NONE),
            // Every write is seen at once, and no two fragments overlap, so there is nothing to order or to wait for.
            Op::MemoryBarrier
            | Op::ControlBarrier
            | Op::BeginInvocationInterlockEXT
            | Op::EndInvocationInterlockEXT => Ok(Outcome::NONE),
            _ => Err(Fault::Unsupported),
        }
    }

    fn fill_result(&mut self, instruction: &Instruction, action: Action) -> Decoded<Outcome> {
        let result = self.value(instruction.result_id()?)?;
        self.out.emit(action, result.span);
        Ok(Outcome::NONE)
    }

    fn select(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let [condition, yes, no] = instruction.ids()?;
        let condition = self.value(condition)?;
        let yes = self.value(yes)?;
        let no = self.value(no)?;
        Ok(Outcome::chosen(self.out.select(condition, yes, no), condition))
    }

    fn arithmetic(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let ids: Vec<Id> = instruction.operand_ids().collect();
        let operands = self.numbers(&ids)?;
        let rows = match ids.last().map(|last| self.module.value_type(*last)) {
            Some(Type::Matrix { rows, .. }) => rows,
            _ => 1,
        };
        let scalar = self.scalar(instruction.result_type()?);
        let saturated = Decoration::SaturatedToLargestFloat8NormalConversionEXT;
        if let [from] = operands[..]
            && scalar.kind.is_encoded()
            && self.annotations.has(instruction.result_id()?, saturated)
        {
            return Ok(Outcome::computed(self.out.convert_saturating(from, scalar), operands));
        }
        let value = self.out.core_arithmetic(instruction.op, scalar, &operands, rows).ok_or(Fault::Unsupported)?;
        Ok(Outcome::computed(value, operands).with_rule(Rule::of_core(instruction.op, value.scalar)))
    }
}
