//! Settles the branches whose conditions are known, and removes the constructs that are left with one way through.

use triptych_ir::{Block, Function, Id, Instruction, Result};
use triptych_spirv::Op;

use super::prune;
use crate::context::Context;
use crate::shape::{Shape, jump, remove_merge, set_jump};

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    let shape = Shape::new(function)?;
    let mut has_changed = false;
    for index in (0..function.blocks.len()).filter(|index| shape.is_reachable[*index]) {
        let block = &function.blocks[index];
        let taken = block.terminator().and_then(|terminator| known_target(context, terminator));
        has_changed |= match (block.merge().map(|merge| merge.op), taken) {
            (Some(Op::SelectionMerge), Some(taken)) => settle_selection(function, &shape, index, taken),
            (Some(Op::LoopMerge), _) if unwrap_loop(context, function, &shape, index) => true,
            (_, Some(taken)) => settle_exit(function, &shape, index, taken),
            (_, None) => false,
        };
    }
    if has_changed {
        prune::run(function)?;
    }
    Ok(has_changed)
}

/// Where a conditional branch or a switch must go.
fn known_target(context: &Context, terminator: &Instruction) -> Option<Id> {
    let (first, mut others) = (terminator.branch_targets().next()?, terminator.branch_targets());
    let condition = || context.module.constant_bits(terminator.operand_ids().next()?);
    match terminator.op {
        Op::Branch => None,
        _ if others.all(|target| target == first) => Some(first),
        Op::BranchConditional => terminator.branch_targets().nth(usize::from(condition()? == 0)),
        _ => {
            let (selector, (scalar, _)) =
                (condition()?, context.module.numeric(context.module.type_of(terminator.id(0).ok()?)?)?);
            Some(
                terminator
                    .cases()
                    .find(|(value, _)| value & scalar.mask() == selector)
                    .map_or(first, |(_, label)| label),
            )
        }
    }
}

fn settle_selection(function: &mut Function, shape: &Shape, header: usize, taken: Id) -> bool {
    let is_plain =
        shape.merge_of(&function.blocks[header]).is_some_and(|merge| shape.is_only_run_into(function, merge, header));
    let block = &mut function.blocks[header];
    if is_plain {
        remove_merge(block);
        set_jump(block, taken);
        return true;
    }
    // A switch with breaks inside stays, with only the case that is taken.
    let Some(switch) = block.instructions.last_mut().filter(|it| it.op == Op::Switch && it.operands.len() > 2) else {
        return false;
    };
    switch.operands.splice(1.., [taken.into()]);
    true
}

/// A branch with no merge instruction of its own, or that of a loop's header.
fn settle_exit(function: &mut Function, shape: &Shape, index: usize, taken: Id) -> bool {
    let is_back_edge = |label: Id| shape.graph.index_of(label).is_some_and(|target| target <= index);
    let block = &mut function.blocks[index];
    // A loop must keep its back edge.
    if block.branch_targets().any(is_back_edge) && !is_back_edge(taken) {
        return false;
    }
    set_jump(block, taken);
    true
}

/// Removes a loop that never goes round, unless a break or a continue needs it.
fn unwrap_loop(context: &Context, function: &mut Function, shape: &Shape, header: usize) -> bool {
    let block = &function.blocks[header];
    let Some((merge, continuing)) = shape.merge_of(block).zip(shape.continue_of(block)) else { return false };
    let Some(&last) = shape.graph.predecessors(header).iter().find(|from| **from >= header) else { return false };
    let merge_label = function.blocks[merge].label;
    let leaves = |block: &Block| block.terminator().and_then(|it| known_target(context, it)) == Some(merge_label);

    let can_go = if shape.is_reachable[continuing] {
        let is_straight =
            last == header || jump(block).is_some() && shape.is_only_run_into(function, continuing, header);
        leaves(&function.blocks[last]) && is_straight && shape.graph.predecessors(merge) == [last]
    } else {
        jump(block).is_some() && shape.is_only_run_into(function, merge, header)
    };
    if can_go {
        remove_merge(&mut function.blocks[header]);
        set_jump(&mut function.blocks[last], merge_label);
    }
    can_go
}
