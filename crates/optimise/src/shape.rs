//! How the blocks of a function nest, and small edits to their ends.
//!
//! Between passes, blocks are in the order that `prune` gives them. So a construct's blocks stand between its header
//! and its merge block, and a value's definition comes before all its uses but those in phis.

use triptych_ir::flow::Graph;
use triptych_ir::{Block, Function, Id, Instruction, Operand, Result, operands};
use triptych_spirv::Op;

pub struct Shape {
    pub graph: Graph,
    /// The header of the innermost construct around each block. A header is not inside its own.
    pub owners: Vec<Option<usize>>,
    pub is_in_continue: Vec<bool>,
    pub is_reachable: Vec<bool>,
}

impl Shape {
    pub fn new(function: &Function) -> Result<Shape> {
        let graph = Graph::new(function)?;
        let mut places: Vec<Option<(Option<usize>, bool)>> = vec![None; graph.block_count()];
        for (index, block) in function.blocks.iter().enumerate() {
            let (owner, is_in_continue) = *places[index].get_or_insert((None, false));
            let inner = if block.merge().is_some() { Some(index) } else { owner };
            // A header comes before any branch to its merge block or its continue target, so it has the first word.
            let merge = block.merge_target().map(|label| (label, (owner, is_in_continue)));
            let continuing = block.continue_target().map(|label| (label, (inner, true)));
            let targets = block.branch_targets().map(|label| (label, (inner, is_in_continue)));
            for (label, place) in merge.into_iter().chain(continuing).chain(targets) {
                if let Some(target) = graph.index_of(label) {
                    places[target].get_or_insert(place);
                }
            }
        }
        let mut is_reachable = vec![false; graph.block_count()];
        graph.order().iter().for_each(|block| is_reachable[*block] = true);
        let (owners, is_in_continue) = places.into_iter().map(Option::unwrap_or_default).unzip();
        Ok(Shape { graph, owners, is_in_continue, is_reachable })
    }

    pub fn merge_of(&self, header: &Block) -> Option<usize> {
        self.graph.index_of(header.merge_target()?)
    }

    pub fn continue_of(&self, header: &Block) -> Option<usize> {
        self.graph.index_of(header.continue_target()?)
    }

    /// Whether control only runs on into the block from the construct's own level, and never jumps to it.
    pub fn is_only_run_into(&self, function: &Function, block: usize, header: usize) -> bool {
        self.graph.predecessors(block).iter().all(|&from| {
            from == header
                || self.owners[from] == Some(header)
                    && function.blocks[from].merge().is_none()
                    && jump(&function.blocks[from]).is_some()
        })
    }
}

/// Where the block goes, if it ends with a plain branch.
pub fn jump(block: &Block) -> Option<Id> {
    block.terminator().filter(|terminator| terminator.op == Op::Branch)?.operand_ids().next()
}

pub fn ends_with(block: &Block, op: Op) -> bool {
    block.terminator().is_some_and(|terminator| terminator.op == op)
}

/// Replaces the terminator by a plain branch. A merge instruction stays.
pub fn set_jump(block: &mut Block, target: Id) {
    if let Some(terminator) = block.instructions.last_mut() {
        terminator.op = Op::Branch;
        terminator.operands = operands![target];
    }
}

pub fn remove_merge(block: &mut Block) {
    if block.merge().is_some() {
        block.instructions.remove(block.instructions.len() - 2);
    }
}

/// Adds instructions after all but the merge instruction and the terminator.
pub fn append(block: &mut Block, instructions: Vec<Instruction>) {
    let end = block.body().len();
    block.instructions.splice(end..end, instructions);
}

pub fn phis(block: &Block) -> impl Iterator<Item = &Instruction> {
    block.instructions.iter().take_while(|instruction| instruction.op == Op::Phi)
}

pub fn phis_mut(block: &mut Block) -> impl Iterator<Item = &mut Instruction> {
    block.instructions.iter_mut().take_while(|instruction| instruction.op == Op::Phi)
}

pub fn value_from(phi: &Instruction, label: Id) -> Option<Id> {
    phi.incoming().find(|(_, from)| *from == label).map(|(value, _)| value)
}

pub fn block_with(label: Id, op: Op, operands: Vec<Operand>) -> Block {
    let mut block = Block::new(label);
    block.instructions.push(Instruction::statement(op, operands));
    block
}

pub fn size(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.instructions.len() + 1).sum()
}
