//! Branches, loops and blocks.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::flow::Graph;
use triptych_ir::{Block, Function, Id, Instruction, Module, operands};
use triptych_spirv::Op;

use super::{Change, Source};

/// Makes a branch always go one way, and a loop run once or never.
pub fn fix_branch(Source { module, .. }: &Source) -> Vec<Change> {
    let mut changes = Vec::new();
    // The search goes backwards, and is to meet an outer construct before those in it.
    for block in module.functions.iter().flat_map(|function| function.blocks.iter().rev()) {
        let branch = |to| Change::Branch { from: block.label, to };
        if block.continue_target().is_some() {
            changes.push(Change::Unloop(block.label));
        } else if block.branch_targets().count() > 1 {
            changes.extend(block.branch_targets().map(branch));
        }
        changes.extend(block.merge_target().map(branch));
    }
    changes
}

pub fn join_blocks(Source { module, .. }: &Source) -> Vec<Change> {
    let mut changes = Vec::new();
    for function in &module.functions {
        let Ok(graph) = Graph::structured(function) else { continue };
        for (index, block) in function.blocks.iter().enumerate() {
            let has_phis = block.instructions.iter().any(|instruction| instruction.op == Op::Phi);
            if !has_phis && matches!(graph.predecessors(index), [only] if graph.successors(*only).len() == 1) {
                changes.push(Change::Join(block.label));
            }
        }
    }
    changes
}

/// The function that has a block, and the block's index in it.
fn find(module: &mut Module, label: Id) -> Option<(&mut Function, usize)> {
    module.functions.iter_mut().find_map(|function| {
        let index = function.blocks.iter().position(|block| block.label == label)?;
        Some((function, index))
    })
}

fn branch_to(label: Id) -> Instruction {
    Instruction::statement(Op::Branch, operands![label])
}

fn end_with(block: &mut Block, terminator: Instruction) {
    block.instructions.truncate(block.body().len());
    block.instructions.push(terminator);
}

pub fn branch(module: &mut Module, from: Id, to: Id) -> Option<()> {
    let (function, index) = find(module, from)?;
    end_with(&mut function.blocks[index], branch_to(to));
    prune(function)
}

pub fn unloop(module: &mut Module, header: Id) -> Option<()> {
    let (function, index) = find(module, header)?;
    let merge = function.blocks[index].merge_target()?;
    function.blocks[index].instructions.retain(|instruction| instruction.op != Op::LoopMerge);
    for block in &mut function.blocks[index..] {
        if block.branch_targets().any(|target| target == header) {
            end_with(block, branch_to(merge));
        }
        // The loop's own test has no merge instruction, which only a way out of a loop may lack.
        let is_test = block.merge_target().is_none() && block.branch_targets().any(|target| target == merge);
        let onward = block.branch_targets().find(|target| is_test && *target != merge);
        if let Some(onward) = onward {
            end_with(block, branch_to(onward));
        }
    }
    prune(function)
}

pub fn join(module: &mut Module, label: Id) -> Option<()> {
    let (function, index) = find(module, label)?;
    let joined = function.blocks.remove(index);
    let before = function.blocks.iter_mut().find(|block| block.branch_targets().any(|target| target == label))?;
    before.instructions.pop();
    before.instructions.extend(joined.instructions);
    let kept = before.label;
    for instruction in function.instructions_mut() {
        instruction.replace_ids(|id| if id == label { kept } else { id });
    }
    Some(())
}

/// Drops the blocks that nothing leads to. One that a header still names is left with nothing but its end.
fn prune(function: &mut Function) -> Option<()> {
    let graph = Graph::new(function).ok()?;
    let reached = Vec::from_iter(graph.order().iter().map(|index| &function.blocks[*index]));
    let mut stubs = FxHashMap::default();
    for header in &reached {
        stubs.extend(header.merge_target().map(|label| (label, Instruction::statement(Op::Unreachable, Vec::new()))));
        stubs.extend(header.continue_target().map(|label| (label, branch_to(header.label))));
    }
    let reached = FxHashSet::from_iter(reached.iter().map(|block| block.label));
    function.blocks.retain(|block| reached.contains(&block.label) || stubs.contains_key(&block.label));
    for block in function.blocks.iter_mut().filter(|block| !reached.contains(&block.label)) {
        block.instructions = Vec::from_iter(stubs.remove(&block.label));
    }

    let graph = Graph::new(function).ok()?;
    for index in 0..function.blocks.len() {
        let sources = Vec::from_iter(graph.predecessors(index).iter().map(|source| function.blocks[*source].label));
        for phi in function.blocks[index].instructions.iter_mut().filter(|instruction| instruction.op == Op::Phi) {
            let own = phi.result?;
            let from = |source: Id| phi.incoming().find(|pair| pair.1 == source && reached.contains(&source));
            let pairs = sources.iter().map(|source| from(*source).unwrap_or((own, *source)));
            phi.operands = pairs.flat_map(|(value, source)| operands![value, source]).collect();
        }
    }
    Some(())
}
