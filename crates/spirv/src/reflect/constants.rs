//! The values of constants, which give array lengths and initialisers.

use std::collections::HashMap;

use super::{Reflection, Type};
use crate::{Id, Instruction, Op, Scalar};

/// The most scalars that all of a module's constants may hold: each composite can double the one before.
const BUDGET: u64 = 1 << 22;

#[derive(Default)]
pub(super) struct Constants {
    values: HashMap<Id, Constant>,
    scalars: u64,
}

struct Constant {
    ty: Id,
    bits: Vec<u64>,
}

impl Constants {
    pub fn bits(&self, id: Id) -> Option<&[u64]> {
        self.values.get(&id).map(|constant| constant.bits.as_slice())
    }

    /// A copy of a constant of `count` scalars, while the budget lasts.
    pub fn copy(&mut self, id: Id, count: u64) -> Option<Vec<u64>> {
        let bits = self.bits(id).filter(|bits| bits.len() as u64 == count && self.scalars + count <= BUDGET)?.to_vec();
        self.scalars += count;
        Some(bits)
    }

    pub fn set(&mut self, id: Id, ty: Id, bits: Vec<u64>) {
        self.scalars += bits.len() as u64;
        self.values.insert(id, Constant { ty, bits });
    }

    /// The scalars of the constant that an instruction declares, if it is one and we can tell.
    pub fn evaluate(&self, instruction: Instruction<'_>, types: &Reflection) -> Option<Vec<u64>> {
        let (ty, arguments) = (instruction.result_type()?, instruction.arguments());
        let count = Some(types.scalar_count(ty)).filter(|count| count.saturating_add(self.scalars) <= BUDGET)? as usize;
        let bits = match instruction.op()? {
            Op::ConstantTrue | Op::SpecConstantTrue => vec![1],
            Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull | Op::Undef => vec![0; count],
            Op::Constant | Op::SpecConstant => vec![scalar_of(types, ty)?.from_words(arguments)],
            Op::ConstantComposite | Op::SpecConstantComposite => {
                let parts = arguments.iter().map(|id| self.bits(*id)).collect::<Option<Vec<_>>>()?;
                parts.into_iter().flatten().copied().take(count + 1).collect()
            }
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
                self.bits(instruction.argument(0))?.iter().copied().cycle().take(count).collect()
            }
            Op::SpecConstantOp => self.operation(Op::from_u32(*arguments.first()?)?, &arguments[1..], ty, types)?,
            _ => return None,
        };
        (bits.len() == count).then_some(bits)
    }

    fn operation(&self, op: Op, arguments: &[u32], ty: Id, types: &Reflection) -> Option<Vec<u64>> {
        let operand = |index: usize| self.values.get(arguments.get(index)?);
        let (first, count) = (operand(0)?, types.scalar_count(ty) as usize);
        match op {
            Op::CompositeExtract => {
                let start = position(types, first.ty, &arguments[1..])?;
                Some(first.bits.get(start..)?.get(..count)?.to_vec())
            }
            Op::CompositeInsert => {
                let whole = operand(1)?;
                let (start, mut bits) = (position(types, whole.ty, &arguments[2..])?, whole.bits.clone());
                bits.get_mut(start..)?.get_mut(..first.bits.len())?.copy_from_slice(&first.bits);
                Some(bits)
            }
            Op::VectorShuffle => {
                let both = [first.bits.as_slice(), &operand(1)?.bits].concat();
                Some(arguments[2..].iter().map(|&lane| both.get(lane as usize).copied().unwrap_or(0)).collect())
            }
            Op::Select => {
                let chosen = |lane| operand(if *first.bits.get(lane).or(first.bits.first())? != 0 { 1 } else { 2 });
                (0..count).map(|lane| chosen(lane)?.bits.get(lane).copied()).collect()
            }
            _ => {
                let (from, to, second) =
                    (scalar_of(types, first.ty)?, scalar_of(types, ty)?, operand(1).unwrap_or(first));
                first
                    .bits
                    .iter()
                    .zip(&second.bits)
                    .map(|(&a, &b)| Some(apply(op, from, to, a, b)? & to.mask()))
                    .collect()
            }
        }
    }
}

fn scalar_of(types: &Reflection, ty: Id) -> Option<Scalar> {
    match types.ty(ty) {
        Type::Scalar(scalar) | Type::Vector { scalar, .. } => Some(*scalar),
        _ => None,
    }
}

/// How many scalars come before the part of a composite that `indices` reach.
fn position(types: &Reflection, mut ty: Id, indices: &[u32]) -> Option<usize> {
    let mut before = 0u64;
    for &index in indices {
        let size = match types.ty(ty) {
            Type::Struct { members, .. } => {
                ty = members.get(index as usize)?.ty;
                before += members[..index as usize].iter().map(|member| types.scalar_count(member.ty)).sum::<u64>();
                continue;
            }
            Type::Array { element, .. } => {
                ty = *element;
                types.scalar_count(ty)
            }
            Type::Matrix { rows, .. } => {
                ty = 0;
                u64::from(*rows)
            }
            _ => 1,
        };
        before = before.checked_add(size.checked_mul(index.into())?).filter(|before| *before <= BUDGET)?;
    }
    Some(before as usize)
}

/// The operations that a shader's `SpecConstantOp` may name. Division by zero is undefined, and gives 0.
fn apply(op: Op, from: Scalar, to: Scalar, a: u64, b: u64) -> Option<u64> {
    let (x, y) = (from.to_i64(a), from.to_i64(b));
    let shift = b % u64::from(from.width);
    let remainder = x.checked_rem(y).unwrap_or(0);
    Some(match op {
        Op::SConvert => x as u64,
        Op::UConvert => a,
        Op::FConvert => to.from_f64(from.to_f64(a)),
        Op::QuantizeToF16 => {
            let half = Scalar { width: 16, ..from };
            to.from_f64(half.to_f64(half.from_f64(from.to_f64(a))))
        }
        Op::SNegate => a.wrapping_neg(),
        Op::Not => !a,
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b).unwrap_or(0),
        Op::SDiv => x.checked_div(y).unwrap_or(0) as u64,
        Op::UMod => a.checked_rem(b).unwrap_or(0),
        Op::SMod if remainder != 0 && (remainder < 0) != (y < 0) => (remainder + y) as u64,
        Op::SRem | Op::SMod => remainder as u64,
        Op::ShiftRightLogical => a >> shift,
        Op::ShiftRightArithmetic => (x >> shift) as u64,
        Op::ShiftLeftLogical => a << shift,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor => a ^ b,
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::LogicalNot => (a == 0).into(),
        Op::IEqual | Op::LogicalEqual => (a == b).into(),
        Op::INotEqual | Op::LogicalNotEqual => (a != b).into(),
        Op::ULessThan => (a < b).into(),
        Op::SLessThan => (x < y).into(),
        Op::UGreaterThan => (a > b).into(),
        Op::SGreaterThan => (x > y).into(),
        Op::ULessThanEqual => (a <= b).into(),
        Op::SLessThanEqual => (x <= y).into(),
        Op::UGreaterThanEqual => (a >= b).into(),
        Op::SGreaterThanEqual => (x >= y).into(),
        _ => return None,
    })
}
