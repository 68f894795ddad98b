//! Identities. Those for floats hold for every value, so `x + 0` and `x * 0` stay: think of -0 and of NaN.

use triptych_ir::{Id, Instruction, Operand, operands};
use triptych_spirv::{Op, Scalar};

use super::{Folded, Folder};
use crate::effect::is_chain;

/// What each component of a constant is.
#[derive(Clone, Copy)]
enum Number {
    Zero,
    One,
    NegativeZero,
    AllBits,
}

/// Whether the operands can be swapped, what leaves the other operand as it is, and what is always the result.
fn identities(op: Op) -> Option<(bool, Number, Option<Number>)> {
    use Number::*;
    Some(match op {
        Op::IAdd | Op::BitwiseXor | Op::LogicalNotEqual => (true, Zero, None),
        Op::ISub | Op::FSub | Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
            (false, Zero, None)
        }
        Op::IMul | Op::LogicalAnd => (true, One, Some(Zero)),
        Op::LogicalOr => (true, Zero, Some(One)),
        Op::BitwiseAnd => (true, AllBits, Some(Zero)),
        Op::BitwiseOr => (true, Zero, Some(AllBits)),
        Op::FMul | Op::LogicalEqual => (true, One, None),
        Op::UDiv | Op::SDiv | Op::FDiv | Op::VectorTimesScalar | Op::MatrixTimesScalar => (false, One, None),
        Op::FAdd => (true, NegativeZero, None),
        _ => return None,
    })
}

impl Folder<'_> {
    fn is(&self, id: Id, number: Number) -> bool {
        let module = &self.context.module;
        let Some(components) = module.constant_components(id) else { return false };
        let scalar = module.type_of(id).and_then(|ty| module.numeric(ty)).map_or(Scalar::BOOL, |(scalar, _)| scalar);
        let wanted = match number {
            Number::Zero => 0,
            Number::One => scalar.from_f64(1.0),
            Number::NegativeZero => scalar.from_f64(-0.0),
            Number::AllBits => scalar.mask(),
        };
        components.iter().all(|bits| *bits == wanted)
    }

    pub fn fold_algebra(&mut self, instruction: &Instruction) -> Option<Folded> {
        let op = instruction.op;
        let first = instruction.operand_ids().next()?;
        let inner = self.definition(first);
        match op {
            Op::Select => self.fold_select(instruction),
            Op::FNegate | Op::SNegate | Op::Not | Op::LogicalNot | Op::Transpose | Op::Bitcast | Op::CopyLogical => {
                inner.filter(|inner| inner.op == op)?.operand_ids().next().map(Folded::Value)
            }
            Op::AccessChain | Op::InBoundsAccessChain if instruction.operands.len() == 1 => Some(Folded::Value(first)),
            Op::AccessChain => {
                let inner = inner
                    .filter(|inner| is_chain(inner.op) && inner.operands.len() + instruction.operands.len() < 256)?;
                Some(Folded::Instruction(op, [&inner.operands, instruction.operands_from(1)].concat()))
            }
            Op::VectorExtractDynamic => {
                let index = self.index_within(first, instruction.id(1).ok()?)?;
                Some(Folded::Instruction(Op::CompositeExtract, operands![first, index]))
            }
            Op::VectorInsertDynamic => {
                let [vector, component, index] = instruction.ids().ok()?;
                Some(Folded::Instruction(
                    Op::CompositeInsert,
                    operands![component, vector, self.index_within(vector, index)?],
                ))
            }
            _ => self.fold_identity(instruction).or_else(|| self.fold_chained(instruction)),
        }
    }

    fn index_within(&self, vector: Id, index: Id) -> Option<u32> {
        let module = &self.context.module;
        let size = module.part_count(module.type_of(vector)?)?;
        module.constant_index(index).filter(|index| *index < size)
    }

    fn fold_identity(&self, instruction: &Instruction) -> Option<Folded> {
        let op = instruction.op;
        let (commutes, neutral, absorbing) = identities(op)?;
        let [left, right] = instruction.ids().ok()?;
        let is_float =
            matches!(op, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::VectorTimesScalar | Op::MatrixTimesScalar);
        if is_float && !self.context.has_usual_floats {
            return None;
        }
        if left == right && matches!(op, Op::LogicalAnd | Op::LogicalOr | Op::BitwiseAnd | Op::BitwiseOr) {
            return Some(Folded::Value(left));
        }
        let mut orders = [(left, right), (right, left)].into_iter().take(1 + usize::from(commutes));
        orders.find_map(|(value, constant)| match self.is(constant, neutral) {
            true => Some(Folded::Value(value)),
            false => absorbing.filter(|absorbing| self.is(constant, *absorbing)).map(|_| Folded::Value(constant)),
        })
    }

    /// `(x + 1) + 2` is `x + 3`, for integers.
    fn fold_chained(&mut self, instruction: &Instruction) -> Option<Folded> {
        let op = Some(instruction.op).filter(|op| matches!(op, Op::IAdd | Op::IMul))?;
        let [left, second] = instruction.ids().ok()?;
        let [value, first] = self.definition(left).filter(|inner| inner.op == op)?.ids().ok()?;
        let both = Instruction { operands: operands![first, second], ..instruction.clone() };
        let module = &self.context.module;
        let components = crate::evaluate::evaluate(self.context, &both, &|id| module.constant_components(id))?;
        let Folded::Value(constant) = self.constant(instruction.ty?, &components)? else { return None };
        Some(Folded::Instruction(op, operands![value, constant]))
    }

    fn fold_select(&self, select: &Instruction) -> Option<Folded> {
        let [condition, yes, no] = select.ids().ok()?;
        let logical = |op: Op, other: Id| Some(Folded::Instruction(op, vec![Operand::Id(condition), other.into()]));
        let gives_bools = select.ty == self.context.module.type_of(condition);
        if yes == no || self.is(condition, Number::One) {
            Some(Folded::Value(yes))
        } else if self.is(condition, Number::Zero) {
            Some(Folded::Value(no))
        } else if gives_bools && (no == condition || self.is(no, Number::Zero)) {
            logical(Op::LogicalAnd, yes)
        } else if gives_bools && (yes == condition || self.is(yes, Number::One)) {
            logical(Op::LogicalOr, no)
        } else {
            None
        }
    }
}
