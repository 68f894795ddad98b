//! Moves what is the same in every round of a loop to the block before it.

use rustc_hash::FxHashSet;
use triptych_ir::flow::Graph;
use triptych_ir::{Function, Id, Instruction, Result};

use crate::context::Context;
use crate::effect::Freedom;
use crate::shape::append;

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    context.note_pointers(function);
    let graph = Graph::new(function)?;
    let mut has_changed = false;
    // Inner loops come first, so that what leaves one can go on to leave the next.
    for header in (0..function.blocks.len()).rev() {
        let block = &function.blocks[header];
        let Some(merge) = block.continue_target().and(block.merge_target()).and_then(|label| graph.index_of(label))
        else {
            continue;
        };
        let [before] = Vec::from_iter(graph.predecessors(header).iter().copied().filter(|from| *from < header))[..]
        else {
            continue;
        };

        let blocks = &mut function.blocks[header..merge.max(header)];
        let mut varying: FxHashSet<Id> =
            blocks.iter().flat_map(|block| &block.instructions).filter_map(|it| it.result).collect();
        let mut is_steady = |instruction: &mut Instruction| {
            let is_steady = instruction.operand_ids().all(|id| !varying.contains(&id))
                && context.freedom(instruction) == Freedom::Move;
            is_steady && instruction.result.is_some_and(|id| varying.remove(&id))
        };
        let mut moved = Vec::new();
        for block in blocks {
            moved.extend(block.instructions.extract_if(.., &mut is_steady));
        }
        has_changed |= !moved.is_empty();
        append(&mut function.blocks[before], moved);
    }
    Ok(has_changed)
}
