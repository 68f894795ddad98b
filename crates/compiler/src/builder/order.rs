//! The order of a function's blocks: depth first, with a construct's continue and merge blocks after all of its body.

use rustc_hash::FxHashSet;

use super::code::{Block, BlockId};

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// Whether control can arrive here.
    pub is_reached: bool,
    is_placed: bool,
    is_held_back: bool,
}

/// How a block is written.
#[derive(Clone, Copy)]
pub(super) enum Placed {
    Whole(BlockId),
    /// Structured control flow needs these two even if nothing reaches them.
    DeadMerge(BlockId),
    DeadContinue {
        block: BlockId,
        header: BlockId,
    },
}

impl Placed {
    pub fn block(self) -> BlockId {
        let (Placed::Whole(block) | Placed::DeadMerge(block) | Placed::DeadContinue { block, .. }) = self;
        block
    }
}

enum Step {
    Arrive(BlockId),
    /// The construct's body is done. Says what becomes of the block if nothing reached it.
    Release(BlockId, Placed),
}

pub(super) fn place_blocks(blocks: &[Block], entry: BlockId, visits: &mut [Visit], place: &mut dyn FnMut(Placed)) {
    let mut steps: smallvec::SmallVec<[Step; 16]> = smallvec::smallvec![Step::Arrive(entry)];
    while let Some(step) = steps.pop() {
        let (Step::Arrive(id) | Step::Release(id, _)) = step;
        let visit = &mut visits[id.0 as usize];
        match step {
            Step::Arrive(_) => visit.is_reached = true,
            Step::Release(_, dead) if !visit.is_reached => place(dead),
            Step::Release(..) => visit.is_held_back = false,
        }
        if visit.is_placed || visit.is_held_back {
            continue;
        }
        visit.is_placed = true;
        place(Placed::Whole(id));
        let block = &blocks[id.0 as usize];
        let merge = block.merge.map(|merge| (merge, Placed::DeadMerge(merge)));
        let repeat = block.continue_target.map(|block| (block, Placed::DeadContinue { block, header: id }));
        for (held, dead) in merge.into_iter().chain(repeat) {
            visits[held.0 as usize].is_held_back = true;
            steps.push(Step::Release(held, dead));
        }
        steps.extend(block.successors.iter().rev().map(|&successor| Step::Arrive(successor)));
    }
}

/// The dead blocks that are kept, and those that close the constructs which they head.
pub(super) fn emptied_blocks(blocks: &[Block], order: &[Placed]) -> FxHashSet<BlockId> {
    let dead = order.iter().filter(|placed| !matches!(placed, Placed::Whole(_)));
    let (mut pending, mut emptied) = (dead.map(|placed| placed.block()).collect::<Vec<_>>(), FxHashSet::default());
    while let Some(id) = pending.pop() {
        if emptied.insert(id) {
            let block = &blocks[id.0 as usize];
            pending.extend(block.merge.into_iter().chain(block.continue_target));
        }
    }
    emptied
}
