//! The order in which a function's blocks are laid out: each construct before its merge block, and a loop's body
//! before its continue target. Compilers mostly write them so, but SPIR-V does not ask them to.

use std::collections::HashMap;

use triptych_spirv::{Id, Instruction, Module, Op};

/// The blocks that control can reach, or that a construct names, in reverse postorder. Each starts with its label.
pub fn structured<'a, 'b>(module: &Module<'a>, blocks: &[&'b [Instruction<'a>]]) -> Vec<&'b [Instruction<'a>]> {
    let mut unvisited: HashMap<Id, &[Instruction<'_>]> =
        blocks.iter().skip(1).filter_map(|block| Some((block[0].result()?, *block))).collect();
    let mut open: Vec<_> = blocks.first().map(|entry| (*entry, successors(module, entry))).into_iter().collect();
    let mut order = Vec::new();
    while let Some((block, rest)) = open.last_mut() {
        match rest.pop() {
            Some(label) => open.extend(unvisited.remove(&label).map(|next| (next, successors(module, next)))),
            None => {
                order.push(*block);
                open.pop();
            }
        }
    }
    order.reverse();
    order
}

/// The branch's targets, then the continue target, then the merge block. Ids that are no labels do no harm.
fn successors(module: &Module<'_>, block: &[Instruction<'_>]) -> Vec<Id> {
    let ids = |instruction: &Instruction<'_>| {
        let operands = module.operands(*instruction).into_iter();
        operands.filter(|operand| operand.kind.is_id()).map(|operand| operand.words[0]).collect::<Vec<_>>()
    };
    let branches =
        block.iter().filter(|each| matches!(each.op(), Some(Op::Branch | Op::BranchConditional | Op::Switch)));
    let merges = block.iter().filter(|each| each.is(Op::SelectionMerge) || each.is(Op::LoopMerge));
    branches.flat_map(ids).chain(merges.flat_map(|merge| ids(merge).into_iter().rev())).collect()
}
