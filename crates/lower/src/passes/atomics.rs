//! Not a pass, but shared by two: storage is unsigned words, so atomic instructions become unsigned too.

use triptych_ir::{Builder, Id, Instruction, Operand, operands};
use triptych_spirv::{Op, OpClass, Scalar, Scope};

use crate::error::Result;

pub fn is_atomic(instruction: &Instruction) -> bool {
    instruction.op.class() == OpClass::Atomic
}

/// An atomic instruction on an unsigned word, with its values as `uint`s.
pub struct Atomic {
    op: Op,
    values: Vec<Id>,
}

impl Atomic {
    pub const LOAD: Atomic = Atomic { op: Op::AtomicLoad, values: Vec::new() };

    pub fn store(value: Id) -> Atomic {
        Atomic::with(Op::AtomicStore, value)
    }

    pub fn with(op: Op, value: Id) -> Atomic {
        Atomic { op, values: vec![value] }
    }

    /// What does to a word the same as the instruction does.
    pub fn like(builder: &mut Builder<'_>, instruction: &Instruction) -> Result<Atomic> {
        let (op, values) = match instruction.op {
            Op::AtomicIIncrement => (Op::AtomicIAdd, vec![builder.uint(1)]),
            Op::AtomicIDecrement => (Op::AtomicISub, vec![builder.uint(1)]),
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
                (Op::AtomicCompareExchange, instruction.ids_from(4)?)
            }
            op => (op, instruction.ids_from(3)?),
        };
        let values = values.into_iter().map(|value| builder.bitcast(value, Scalar::U32)).collect();
        Ok(Atomic { op, values })
    }

    /// Gives the word's old value, unless this is a store. WebGPU has only relaxed atomics, across the device.
    pub fn apply(&self, builder: &mut Builder<'_>, word: Id) -> Option<Id> {
        let scope = builder.uint(Scope::Device as u32);
        let relaxed = builder.uint(0);
        let mut operands = operands![word, scope, relaxed];
        if self.op == Op::AtomicCompareExchange {
            operands.push(relaxed.into());
        }
        operands.extend(self.values.iter().copied().map(Operand::Id));
        if self.op == Op::AtomicStore {
            builder.statement(self.op, operands);
            return None;
        }
        let uint = builder.scalar_type(Scalar::U32);
        Some(builder.value(self.op, uint, operands))
    }
}

/// Gives the instruction's result, if it has one, the bits of the old word.
pub fn define_result(builder: &mut Builder<'_>, instruction: &Instruction, old: Option<Id>) -> Result<()> {
    if let Some(old) = old {
        let (scalar, _) = builder.shape(instruction.result_type()?);
        let value = builder.bitcast(old, scalar);
        builder.define(instruction.result_id()?, value);
    }
    Ok(())
}
