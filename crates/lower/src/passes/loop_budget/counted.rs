//! Finds the innermost loops that count from one constant to another in a few steps.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_spirv::{Id, Op};

use crate::ir::{Block, Function, Instruction, Module};

const MAX_TRIPS: f64 = 33.0;

/// The most iterations of each such loop, by its merge block.
pub fn find(module: &Module) -> FxHashMap<Id, u32> {
    let looping = functions_that_loop(module);
    let mut found = FxHashMap::default();
    for function in &module.functions {
        let changes = count_changes(function);
        for (at, pair) in function.blocks.windows(2).enumerate() {
            let Some(merge) = pair[1].merge().filter(|merge| merge.op == Op::LoopMerge) else { continue };
            let after_header = &function.blocks[at + 2..];
            let is_plain = |block: &Block| !block.instructions.iter().any(|each| loops(each, &looping));
            let length = after_header.iter().position(|block| block.label == merge.arg(0) || !is_plain(block));
            if let Some(length) = length.filter(|length| after_header[*length].label == merge.arg(0)) {
                let trips = trips(module, &pair[0], &pair[1], &after_header[..length], &changes);
                found.extend(trips.map(|trips| (merge.arg(0), trips)));
            }
        }
    }
    found
}

fn loops(instruction: &Instruction, looping: &FxHashSet<Id>) -> bool {
    instruction.op == Op::LoopMerge || instruction.op == Op::FunctionCall && looping.contains(&instruction.arg(0))
}

fn functions_that_loop(module: &Module) -> FxHashSet<Id> {
    let mut looping = FxHashSet::default();
    loop {
        let before = looping.len();
        for function in &module.functions {
            if function.instructions().any(|instruction| loops(instruction, &looping)) {
                looping.insert(function.id);
            }
        }
        if looping.len() == before {
            return looping;
        }
    }
}

/// For each local variable, how many instructions do more with it than load it.
fn count_changes(function: &Function) -> FxHashMap<Id, u32> {
    let mut changes: FxHashMap<Id, u32> = function.variables.iter().map(|variable| (variable.id, 0)).collect();
    for id in function.instructions().filter(|instruction| instruction.op != Op::Load).flat_map(Instruction::ids) {
        changes.entry(id).and_modify(|count| *count += 1);
    }
    changes
}

/// Matches what compilers make of `for (i = first; i < limit; i += step)`, with no other change to `i`.
fn trips(
    module: &Module,
    before: &Block,
    header: &Block,
    inside: &[Block],
    changes: &FxHashMap<Id, u32>,
) -> Option<u32> {
    let is_step_to = |block: &Block, next: &Block| {
        block.terminator().is_some_and(|branch| branch.op == Op::Branch && branch.arg(0) == next.label)
    };
    let (merge, [start, test, .., next]) = (header.merge()?, inside) else { return None };
    let ([load, compare, branch], [reload, add, store, _]) = (&test.instructions[..], &next.instructions[..]) else {
        return None;
    };
    let counter = load.arg(0);
    let set = before.instructions.iter().find(|each| each.op == Op::Store && each.arg(0) == counter)?;
    let is_shaped =
        [(before, header), (header, start), (start, test), (next, header)].iter().all(|(a, b)| is_step_to(a, b))
            && (branch.op, branch.arg(0), branch.arg(2)) == (Op::BranchConditional, compare.id, merge.arg(0))
            && (load.op, compare.arg(0), next.label) == (Op::Load, load.id, merge.arg(1))
            && (reload.op, reload.arg(0), add.arg(0)) == (Op::Load, counter, reload.id)
            && (store.op, store.arg(0), store.arg(1)) == (Op::Store, counter, add.id)
            && changes.get(&counter) == Some(&2);

    // Among small numbers, no integer wraps and no float absorbs its step.
    let number = |id: Id| {
        let value = module.numeric_of(id).0.to_f64(module.constant_word(id)?.into());
        Some(value).filter(|value| is_shaped && module.numeric_of(id).0.width == 32 && value.abs() < 1024.0)
    };
    let (first, limit, step) = (number(set.arg(1))?, number(compare.arg(1))?, number(add.arg(1))?);
    let is_below = match compare.op {
        Op::SLessThan | Op::SLessThanEqual | Op::FOrdLessThan | Op::FOrdLessThanEqual => true,
        Op::ULessThan | Op::ULessThanEqual => limit >= 0.0,
        _ => false,
    };
    let trips = ((limit - first) / step).max(0.0) + 1.0;
    let rises = matches!(add.op, Op::IAdd | Op::FAdd) && step >= 0.01;
    (is_below && rises && trips <= MAX_TRIPS).then_some(trips as u32)
}
