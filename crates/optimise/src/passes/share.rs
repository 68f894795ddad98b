//! Uses the result of an earlier instruction in place of a later one that computes the same.

use rustc_hash::FxHashMap;
use triptych_ir::flow::{Dominators, Graph};
use triptych_ir::{Function, Id, Instruction, Operand, Result};
use triptych_spirv::Op;

use crate::context::Context;
use crate::effect::Freedom;
use crate::substitution::Substitution;

type Key = (Op, Option<Id>, Vec<Operand>);

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    context.note_pointers(function);
    let dominators = Dominators::new(&Graph::new(function)?);
    let mut computed: FxHashMap<Key, Vec<(Id, usize)>> = FxHashMap::default();
    let mut substitution = Substitution::default();
    for (index, block) in function.blocks.iter_mut().enumerate() {
        for instruction in &mut block.instructions {
            substitution.update(instruction);
            let Some(id) = instruction.result else { continue };
            let freedom = context.freedom(instruction);
            if freedom > Freedom::ShareInBlock {
                continue;
            }
            let earlier = computed.entry(key(instruction)).or_default();
            let can_stand_in = |&&(other, home): &&(Id, usize)| {
                let reaches = home == index || freedom <= Freedom::Share && dominators.dominates(home, index);
                reaches && context.decorations(other) == context.decorations(id)
            };
            // Only the latest few are tried, so that many branches that compute the same do not take quadratic time.
            match earlier.iter().rev().take(32).find(can_stand_in) {
                Some((other, _)) => substitution.insert(id, *other),
                None => earlier.push((id, index)),
            }
        }
    }
    Ok(substitution.apply(function))
}

fn key(instruction: &Instruction) -> Key {
    let mut operands = instruction.operands.clone();
    let commutes = matches!(
        instruction.op,
        Op::IAdd
            | Op::IMul
            | Op::FAdd
            | Op::FMul
            | Op::BitwiseAnd
            | Op::BitwiseOr
            | Op::BitwiseXor
            | Op::LogicalAnd
            | Op::LogicalOr
            | Op::IEqual
            | Op::INotEqual
    );
    if commutes {
        operands.sort_by_key(Operand::id);
    }
    (instruction.op, instruction.ty, operands)
}
