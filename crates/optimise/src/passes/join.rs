//! Joins a block to the only one that leads to it, where that leads nowhere else.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Block, Function, Id, Result};
use triptych_spirv::Op;

use crate::context::{Context, make_copy};
use crate::shape::{Shape, ends_with, jump, phis_mut};
use crate::substitution::Substitution;

pub fn run(_: &mut Context, function: &mut Function) -> Result<bool> {
    let shape = Shape::new(function)?;
    let merges: FxHashSet<Id> = function.blocks.iter().filter_map(Block::merge_target).collect();
    let loops: FxHashMap<Id, usize> = function
        .blocks
        .iter()
        .zip(0..)
        .filter_map(|(block, header)| Some((block.continue_target()?, header)))
        .collect();

    let mut labels = Substitution::default();
    for index in 0..function.blocks.len() {
        while let Some(next) = jump(&function.blocks[index]).and_then(|label| shape.graph.index_of(label)) {
            let (block, other) = (&function.blocks[index], &function.blocks[next]);
            let fits = match loops.get(&other.label) {
                // The block becomes the continue target.
                Some(header) => {
                    shape.owners[index] == Some(*header) && block.merge().is_none() && !merges.contains(&block.label)
                }
                None if block.merge().is_some() => {
                    other.merge().is_none() && (ends_with(other, Op::Branch) || ends_with(other, Op::BranchConditional))
                }
                None => true,
            };
            if !fits || next <= index || shape.graph.predecessors(next).len() > 1 || merges.contains(&other.label) {
                break;
            }
            labels.insert(other.label, block.label);
            absorb(function, index, next);
        }
    }
    function.blocks.retain(|block| !block.instructions.is_empty());
    Ok(labels.apply(function))
}

fn absorb(function: &mut Function, index: usize, next: usize) {
    for phi in phis_mut(&mut function.blocks[next]) {
        if let Ok(value) = phi.id(0) {
            make_copy(phi, value);
        }
    }
    let mut instructions = std::mem::take(&mut function.blocks[next].instructions);
    let block = &mut function.blocks[index];
    if let Some(merge) = block.merge() {
        instructions.insert(instructions.len().saturating_sub(1), merge.clone());
    }
    block.instructions.truncate(block.body().len());
    block.instructions.extend(instructions);
}
