//! Not a pass, but shared by two: storage is unsigned words, so atomic instructions become unsigned too.

use triptych_spirv::{Id, Op, Scalar, Scope};

use crate::ir::{Builder, Instruction};

pub fn is_atomic(instruction: &Instruction) -> bool {
    (Op::AtomicLoad as u32..=Op::AtomicXor as u32).contains(&(instruction.op as u32))
}

/// The operands that follow the pointer. WebGPU has only relaxed atomics, across the device.
pub fn ordering(builder: &mut Builder<'_>) -> [Id; 2] {
    [builder.uint(Scope::Device as u32), builder.uint(0)]
}

/// Does to an unsigned word what the instruction does, and gives the result in the instruction's own type.
pub fn apply(builder: &mut Builder<'_>, atomic: &Instruction, word: Id) -> Option<Id> {
    let (mut args, uint) = ([&[word][..], &ordering(builder)].concat(), builder.scalar_type(Scalar::U32));
    let (op, operands) = match atomic.op {
        Op::AtomicIIncrement => (Op::AtomicIAdd, vec![builder.uint(1)]),
        Op::AtomicIDecrement => (Op::AtomicISub, vec![builder.uint(1)]),
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
            args.push(args[2]);
            (Op::AtomicCompareExchange, atomic.args_from(4).to_vec())
        }
        op => (op, atomic.args_from(3).to_vec()),
    };
    args.extend(operands.into_iter().map(|operand| builder.bitcast(operand, Scalar::U32)));
    if op == Op::AtomicStore {
        builder.statement(op, &args);
        return None;
    }
    let (old, scalar) = (builder.value(op, uint, &args), builder.numeric(atomic.ty).0);
    Some(builder.bitcast(old, scalar))
}
