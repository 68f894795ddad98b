//! The instructions of extended sets.

use triptych_ir::{Id, Instruction, InstructionSet, Type};
use triptych_spirv::{GlslStd450Op as Glsl, Scalar};

use super::instruction::Outcome;
use super::{Decoded, Decoder, Fault, MAX_COMPONENTS};
use crate::code::{Action, Role};
use crate::trace::Rule;

const TRINARY_SET: &str = "SPV_AMD_shader_trinary_minmax";

impl Decoder<'_> {
    pub(super) fn extended(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let number = instruction.literal(1)?;
        match self.sets.get(&instruction.id(0)?) {
            Some(InstructionSet::Glsl) => {
                let op = Glsl::from_u32(number).ok_or(Fault::Unsupported)?;
                self.glsl(op, instruction.result_type()?, &instruction.ids_from(2)?)
            }
            Some(InstructionSet::DebugPrintf) => self.printf(instruction),
            Some(InstructionSet::Other(name)) if name == TRINARY_SET => {
                let operands = self.numbers(&instruction.ids_from(2)?)?;
                let value = self.out.trinary(number, &operands).ok_or(Fault::Malformed)?;
                Ok(Outcome::computed(value, operands))
            }
            _ => Err(Fault::Unsupported),
        }
    }

    fn printf(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let id = instruction.id(2)?;
        let string = self.module.preamble.sources.iter().find(|string| string.result == Some(id));
        let format = string.ok_or(Fault::Malformed)?.text(0)?;
        Ok(Outcome { value: None, operands: self.numbers(&instruction.ids_from(3)?)?, role: Role::Printf(format) })
    }

    fn glsl(&mut self, op: Glsl, ty: Id, arguments: &[Id]) -> Decoded<Outcome> {
        let operands = self.numbers(arguments)?;
        let value = match (op, &operands[..]) {
            (Glsl::ModfStruct | Glsl::FrexpStruct, &[value]) => {
                let Type::Struct(members) = self.module.ty(ty) else { return Err(Fault::Malformed) };
                let second = members.get(1).ok_or(Fault::Malformed)?;
                let parts = self.out.split(op, value, self.scalar(second));
                self.out.join(&parts)
            }
            (Glsl::Modf | Glsl::Frexp, &[value, _]) => {
                let [first, second] = self.out.split(op, value, self.scalar(self.pointee(arguments[1])?));
                self.store(arguments[1], second)?;
                first
            }
            (Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset, &[pointer, ..]) => {
                // The triangle covers every pixel, so the centroid is the centre.
                let place = operands.get(1).copied().unwrap_or_else(|| self.out.number(Scalar::F32, 0.0));
                let len = self.size(ty).min(MAX_COMPONENTS.into()) as u32;
                self.out.compute(Action::Interpolate { pointer: pointer.span, place }, self.scalar(ty), len)
            }
            _ => self.out.glsl_arithmetic(op, self.scalar(ty), &operands).ok_or(Fault::Malformed)?,
        };
        Ok(Outcome::computed(value, operands).with_rule(Rule::of_glsl(op, value.scalar)))
    }
}
