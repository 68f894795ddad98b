//! Making composites and taking them apart. What is at a fixed place is reached by a plain copy.

use triptych_ir::{Id, Instruction};
use triptych_spirv::Op;

use super::builder::ADDRESS;
use super::instruction::Outcome;
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Operand, Role};
use crate::shape::{Descent, Shape};

impl Decoder<'_> {
    pub(super) fn composite(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        if instruction.op == Op::CompositeExtract {
            return self.extract(instruction);
        }
        let result = self.value(instruction.result_id()?)?;
        let ids: Vec<Id> = instruction.operand_ids().collect();
        Ok(match (instruction.op, &self.values(&ids)?[..]) {
            (Op::CopyObject | Op::CopyLogical, &[value]) => Outcome::moved(value),
            (Op::CompositeConstruct, parts) => Outcome::moved(self.out.join(parts)),
            (Op::CompositeConstructReplicateEXT, &[part]) => {
                Outcome::moved(self.out.join(&vec![part; (result.len() / part.len()) as usize]))
            }
            (Op::VectorShuffle, &[first, second]) => {
                let pick = |index: u32| match index.checked_sub(first.len()) {
                    Some(rest) => second.component(rest),
                    None => first.component(index),
                };
                let picked: Vec<Operand> = instruction.literals_from(2)?.into_iter().map(pick).collect();
                Outcome::moved(self.out.join(&picked))
            }
            (Op::CompositeInsert, &[part, whole]) => {
                let offset = self.offset(ids[1], &instruction.literals_from(2)?)?;
                self.out.copy(result.span, whole.span);
                self.out.copy(result.part(offset, part.len()).span, part.span);
                Outcome::NONE
            }
            (Op::VectorExtractDynamic, &[vector, index]) => {
                let pointer = self.component_pointer(vector, index);
                Outcome::chosen(self.out.load(pointer, vector.scalar, 1), index)
            }
            (Op::VectorInsertDynamic, &[vector, component, index]) => {
                self.out.copy(result.span, vector.span);
                let pointer = self.component_pointer(result, index);
                self.out.store(pointer, component);
                Outcome { value: None, operands: vec![index], role: Role::Choice }
            }
            _ => return Err(Fault::Unsupported),
        })
    }

    fn extract(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let whole = instruction.id(0)?;
        let offset = self.offset(whole, &instruction.literals_from(1)?)?;
        let len = self.size(instruction.result_type()?).try_into().map_err(|_| Fault::TooLarge)?;
        let part = self.value(whole)?.part(offset, len);
        Ok(if self.share_registers(instruction.result_id()?, part.span)? {
            Outcome::NONE
        } else {
            Outcome::moved(part)
        })
    }

    /// How many scalars come before the part that literal indices reach.
    fn offset(&self, composite: Id, indices: &[u32]) -> Decoded<u32> {
        let mut shape = Shape::Typed(self.type_of(composite)?);
        let mut total = 0u64;
        for &index in indices {
            let (descent, part) = shape.descend(self.reflection, Some(index.into())).ok_or(Fault::Malformed)?;
            let skipped = match descent {
                Descent::Member { offset } => offset,
                Descent::Element { stride, length } => stride.saturating_mul(index.min(length - 1).into()),
            };
            total = total.saturating_add(skipped);
            shape = part;
        }
        total.try_into().map_err(|_| Fault::TooLarge)
    }

    fn component_pointer(&mut self, vector: Operand, index: Operand) -> Operand {
        self.out.code.indexed.push(vector.span);
        let base = self.out.constant(ADDRESS, vector.span.start.into()).span;
        self.out.compute(Action::Index { base, index, stride: 1, length: vector.len() }, ADDRESS, 1)
    }
}
