//! How the blocks of a function fit together.

mod constructs;
mod dominance;
mod switches;

use triptych_ir::flow::{Dominators, Graph};
use triptych_ir::{Block, Function, Result};
use triptych_spirv::{Capability, Op};

use crate::Report;
use crate::subject::Subject;

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    for (index, function) in subject.module.functions.iter().enumerate() {
        let outcome = check_function(subject, index, function, report);
        report.note(outcome);
    }
}

fn check_function(subject: &Subject<'_>, index: usize, function: &Function, report: &mut Report) -> Result<()> {
    let graph = Graph::new(function)?;
    let dominators = Dominators::new(&graph);
    dominance::check(subject, index, &graph, &dominators, report);
    for (index, block) in function.blocks.iter().enumerate() {
        check_ending(block)?;
        if let Some(terminator) = block.terminator().filter(|_| graph.successors(index).contains(&0)) {
            return Err(terminator.error("nothing can branch to a function's first block"));
        }
        if let Some(dominator) = dominators.immediate(index).filter(|dominator| *dominator > index) {
            let (label, dominator) = (block.label, function.blocks[dominator].label);
            return Err(block
                .start()
                .error(format!("block {label} must come after block {dominator}, which dominates it")));
        }
    }
    if subject.has(Capability::Shader) { constructs::check(function) } else { Ok(()) }
}

fn check_ending(block: &Block) -> Result<()> {
    if let Some(early) = block.body().iter().find(|each| matches!(each.op, Op::SelectionMerge | Op::LoopMerge)) {
        return Err(early.error(format!("this {} must come just before its block's branch", early.op.name())));
    }
    let Some((merge, terminator)) = block.merge().zip(block.terminator()) else { return Ok(()) };
    let fits = matches!(
        (merge.op, terminator.op),
        (_, Op::BranchConditional) | (Op::SelectionMerge, Op::Switch) | (Op::LoopMerge, Op::Branch)
    );
    ensure!(merge, fits, "a {} cannot come before a {}", merge.op.name(), terminator.op.name());
    ensure!(merge, block.merge_target() != Some(block.label), "a block cannot be its own merge block");
    ensure!(
        merge,
        block.merge_target() != block.continue_target(),
        "a loop's merge block cannot be its continue target"
    );
    Ok(())
}
