//! Removes the blocks that cannot be reached, mends the phis, and sorts the blocks. Whoever changes a branch runs it.

use rustc_hash::FxHashMap;
use triptych_ir::flow::Graph;
use triptych_ir::{Block, Function, Id, Instruction, Operand, Result, operands};
use triptych_spirv::Op;

use crate::shape::{phis_mut, value_from};

pub fn run(function: &mut Function) -> Result<()> {
    let graph = Graph::new(function)?;
    let mut is_reachable = vec![false; graph.block_count()];
    // A header names its merge block and its continue target, so those stay, with nothing in them.
    let mut stubs = FxHashMap::default();
    for &index in graph.order() {
        is_reachable[index] = true;
        let block = &function.blocks[index];
        if let Some(label) = block.merge_target() {
            stubs.entry(label).or_insert_with(|| Instruction::statement(Op::Unreachable, Vec::new()));
        }
        if let Some(label) = block.continue_target() {
            stubs.insert(label, Instruction::statement(Op::Branch, operands![block.label]));
        }
    }
    for (block, _) in function.blocks.iter_mut().zip(is_reachable).filter(|(_, is_reachable)| !is_reachable) {
        block.instructions = Vec::from_iter(stubs.remove(&block.label));
    }
    sort(function)?;
    mend_phis(function)
}

/// Into structured order, without the blocks that no branch and no header leads to.
pub fn sort(function: &mut Function) -> Result<()> {
    let graph = Graph::structured(function)?;
    let mut blocks: Vec<Option<Block>> = function.blocks.drain(..).map(Some).collect();
    function.blocks = graph.order().iter().filter_map(|index| blocks[*index].take()).collect();
    Ok(())
}

/// Gives each phi one value for each block that leads to it.
pub fn mend_phis(function: &mut Function) -> Result<()> {
    if function.blocks.iter().all(|block| block.instructions.first().is_none_or(|first| first.op != Op::Phi)) {
        return Ok(());
    }
    let graph = Graph::new(function)?;
    let labels = Vec::from_iter(function.blocks.iter().map(|block| block.label));
    let is_stub = |index: usize| index != 0 && graph.predecessors(index).is_empty();
    for (index, block) in function.blocks.iter_mut().enumerate() {
        for phi in phis_mut(block) {
            let own = phi.result_id()?;
            // Nothing comes from a stub, so the phi itself will do as its value.
            let value = |from: usize| value_from(phi, labels[from]).filter(|_| !is_stub(from)).unwrap_or(own);
            let pairs = graph.predecessors(index).iter().flat_map(|&from| -> [Id; 2] { [value(from), labels[from]] });
            phi.operands = pairs.map(Operand::Id).collect();
        }
    }
    Ok(())
}
