//! Splits an instruction into its operands, by the grammar.

use crate::grammar::{self, Kind, Slot};
use crate::{Error, Instruction, Module, Op, string_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<'a> {
    /// Never a pair: its halves come one by one. Words that the grammar does not expect are `LiteralInteger`s.
    pub kind: Kind,
    /// The place of its first word among the instruction's words.
    pub offset: usize,
    /// One word, or more for a string or a wide number.
    pub words: &'a [u32],
    /// Which of the instruction's slots it fills. An enumerant's parameters have the slot of that enumerant.
    pub slot: usize,
}

impl<'a> Module<'a> {
    /// Calls `visit` for each operand in order, the result type and result included. It fails only on a module that
    /// was not checked by [`Module::parse`].
    pub fn visit_operands(
        &self,
        instruction: Instruction<'a>,
        mut visit: impl FnMut(Operand<'a>),
    ) -> Result<(), Error> {
        let mut cursor = Cursor { module: self, instruction, offset: 1, slot: 0, visit: &mut visit };
        for slot in instruction.grammar.map_or(&[][..], |row| row.slots) {
            let offset = cursor.offset;
            match *slot {
                // Most operands are single ids.
                Slot::One(kind) if kind.is_id() && offset < instruction.words.len() => {
                    (cursor.visit)(Operand {
                        kind,
                        offset,
                        words: &instruction.words[offset..][..1],
                        slot: cursor.slot,
                    });
                    cursor.offset += 1;
                }
                slot => cursor.fill(slot)?,
            }
            cursor.slot += 1;
        }
        cursor.fill(Slot::Many(Kind::LiteralInteger))
    }

    pub fn operands(&self, instruction: Instruction<'a>) -> Vec<Operand<'a>> {
        let mut operands = Vec::with_capacity(instruction.words.len());
        // An instruction that lacks an operand still has those before it.
        let _ = self.visit_operands(instruction, |operand| operands.push(operand));
        operands
    }
}

struct Cursor<'a, 'b> {
    module: &'b Module<'a>,
    instruction: Instruction<'a>,
    offset: usize,
    slot: usize,
    visit: &'b mut dyn FnMut(Operand<'a>),
}

impl<'a> Cursor<'a, '_> {
    fn rest(&self) -> &'a [u32] {
        &self.instruction.words[self.offset..]
    }

    fn fill(&mut self, slot: Slot) -> Result<(), Error> {
        match slot {
            Slot::Optional(_) if self.rest().is_empty() => Ok(()),
            Slot::One(kind) | Slot::Optional(kind) => self.take(kind),
            Slot::Many(kind) => {
                while !self.rest().is_empty() {
                    self.take(kind)?;
                }
                Ok(())
            }
        }
    }

    fn take(&mut self, kind: Kind) -> Result<(), Error> {
        if let Some(halves) = kind.halves() {
            return halves.into_iter().try_for_each(|half| self.take(half));
        }
        let rest = self.rest();
        let length = match kind {
            Kind::LiteralString => string_length(rest).ok_or_else(|| self.fault("has a string that does not end"))?,
            Kind::LiteralContextDependentNumber if self.instruction.is(Op::Switch) => {
                let selector = self.module.type_of(self.instruction.argument(0));
                if selector.is_some_and(|ty| ty.is(Op::TypeInt) && ty.argument(0) > 32) { 2 } else { 1 }
            }
            Kind::LiteralContextDependentNumber => rest.len().max(1),
            _ => 1,
        };
        let words = rest.get(..length).ok_or_else(|| self.fault("lacks an operand"))?;
        (self.visit)(Operand { kind, offset: self.offset, words, slot: self.slot });
        self.offset += length;
        if kind.is_id() { Ok(()) } else { self.parameters(kind, words[0]) }
    }

    /// Takes the operands that an enumerant, or the opcode inside a `SpecConstantOp`, brings with it.
    fn parameters(&mut self, kind: Kind, value: u32) -> Result<(), Error> {
        let of = |value| kind.enumerant(value).map_or(&[][..], |row| row.slots);
        match kind {
            Kind::LiteralSpecConstantOpInteger => {
                let inner = grammar::instruction(value).filter(|row| row.has_result_type() && row.has_result());
                let inner = inner.filter(|row| row.value != Op::SpecConstantOp as u32);
                let inner = inner.ok_or_else(|| self.fault("names no operation"))?;
                inner.slots[2..].iter().try_for_each(|slot| self.fill(*slot))
            }
            Kind::LiteralExtInstInteger => self.extended_operands(value),
            _ if kind.is_mask() => grammar::bits(value).flat_map(of).try_for_each(|slot| self.fill(*slot)),
            _ => of(value).iter().try_for_each(|slot| self.fill(*slot)),
        }
    }

    /// Takes the operands of an extended instruction, unless they are all ids, as the core grammar has them.
    fn extended_operands(&mut self, number: u32) -> Result<(), Error> {
        let import = self.instruction.argument(0);
        let is_non_semantic =
            || self.module.definition(import).is_some_and(|i| i.string(0).starts_with("NonSemantic."));
        let slots = match self.module.extended_set(import) {
            Some(set) if set.has_literals => set.instruction(number).map_or(&[][..], |row| row.slots),
            Some(_) => return Ok(()),
            None if is_non_semantic() => return Ok(()),
            None => &[],
        };
        slots.iter().try_for_each(|slot| self.fill(*slot))?;
        self.fill(Slot::Many(Kind::LiteralInteger))
    }

    #[cold]
    fn fault(&self, what: &str) -> Error {
        Error::new(self.instruction.offset, format!("this {} {what}", self.instruction.name()))
    }
}
