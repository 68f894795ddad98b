//! Ids that stand for others.

use rustc_hash::FxHashMap;
use triptych_ir::{Block, Function, Id, Instruction};

use crate::context::Context;

#[derive(Default)]
pub struct Substitution(FxHashMap<Id, Id>);

impl Substitution {
    pub fn insert(&mut self, old: Id, new: Id) {
        let new = self.resolve(new);
        if new != old {
            self.0.insert(old, new);
        }
    }

    pub fn resolve(&self, mut id: Id) -> Id {
        while let Some(new) = self.0.get(&id) {
            id = *new;
        }
        id
    }

    pub fn update(&self, instruction: &mut Instruction) {
        if !self.0.is_empty() {
            instruction.replace_ids(|id| self.resolve(id));
        }
    }

    /// Removes what was replaced, and changes its uses. Says whether there was any.
    pub fn apply(&self, function: &mut Function) -> bool {
        for block in function.blocks.iter_mut().filter(|_| !self.0.is_empty()) {
            block.instructions.retain(|instruction| instruction.result.is_none_or(|id| !self.0.contains_key(&id)));
            block.instructions.iter_mut().for_each(|instruction| self.update(instruction));
        }
        !self.0.is_empty()
    }
}

/// Copies blocks. Each id that they define gets a new one, unless `ids` already has one for it.
pub fn copy_blocks(context: &mut Context, blocks: &[Block], ids: &mut FxHashMap<Id, Id>) -> Vec<Block> {
    for block in blocks {
        for id in block.instructions.iter().filter_map(|instruction| instruction.result).chain([block.label]) {
            ids.entry(id).or_insert_with(|| context.copy_id(id));
        }
    }
    let new = |id: Id| ids.get(&id).copied().unwrap_or(id);
    let mut copies = blocks.to_vec();
    for block in &mut copies {
        block.label = new(block.label);
        for instruction in &mut block.instructions {
            instruction.result = instruction.result.map(new);
            instruction.replace_ids(new);
        }
    }
    copies
}
