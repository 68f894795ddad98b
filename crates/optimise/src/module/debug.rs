//! Debug information. Names and lines are kept. What describes variables and scopes is not, as few of those survive.

use rustc_hash::FxHashSet;
use triptych_ir::{Block, Function, Id, Instruction, Module};
use triptych_spirv::Op;

pub fn drop_debug_information(module: &mut Module) {
    let describes = |import: &Instruction| import.text(0).is_ok_and(|name| name.contains("DebugInfo"));
    let sets: FxHashSet<Id> =
        module.preamble.imports.extract_if(.., |import| describes(import)).filter_map(|import| import.result).collect();
    if sets.is_empty() {
        return;
    }
    let is_kept = |instruction: &Instruction| {
        !matches!(instruction.op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR)
            || instruction.id(0).is_ok_and(|set| !sets.contains(&set))
    };
    module.retain_globals(is_kept);
    for function in &mut module.functions {
        function.following.retain(is_kept);
        function.retain_debug(is_kept);
        for block in &mut function.blocks {
            block.instructions.retain(is_kept);
        }
    }
}

/// A line holds for all the instructions after it. This gives each its own copy, so that it can move.
pub fn spread_lines(function: &mut Function) {
    for block in &mut function.blocks {
        let mut line = None;
        for instruction in &mut block.instructions {
            if let Some(last) = instruction.debug.pop() {
                line = Some(last).filter(|last| last.op == Op::Line);
            }
            instruction.debug = Vec::from_iter(line.clone());
        }
    }
}

/// Leaves a line only where it changes.
pub fn gather_lines(function: &mut Function) {
    function.blocks.iter_mut().for_each(gather_in_block);
}

fn gather_in_block(block: &mut Block) {
    let last_free = block.body().len();
    let mut line = None;
    for (index, instruction) in block.instructions.iter_mut().enumerate() {
        let own = instruction.debug.last().map(|own| own.operands.clone());
        // Nothing may come between a merge instruction and its branch.
        if own == line || index > last_free {
            instruction.debug.clear();
        } else if own.is_some() {
            line = own;
        }
    }
}
