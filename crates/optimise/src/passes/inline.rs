//! Replaces each call by a copy of the function, which has been optimised already.

use rustc_hash::FxHashMap;
use triptych_ir::{Block, Function, Id, Instruction, Result, operands};
use triptych_spirv::{FunctionControl, Op};

use super::prune;
use super::returns::{has_one_exit, is_return};
use crate::context::{Context, declare, make_copy, statement};
use crate::shape::{Shape, ends_with, phis_mut, set_jump, size};
use crate::substitution::copy_blocks;

/// The instructions that inlining may add to one function. Calls that nest can grow it exponentially.
const MOST_GROWTH: usize = 50_000;

pub fn run(context: &mut Context, function: &mut Function, finished: &FxHashMap<Id, Function>) -> Result<()> {
    let shape = Shape::new(function)?;
    let mut inliner = Inliner { context, finished, verdicts: FxHashMap::default(), variables: Vec::new(), growth: 0 };
    let mut last_labels = FxHashMap::default();
    for (mut block, is_in_continue) in std::mem::take(&mut function.blocks).into_iter().zip(shape.is_in_continue) {
        // A loop's header must stay in one piece.
        if block.continue_target().is_none() {
            let label = block.label;
            for instruction in std::mem::take(&mut block.instructions) {
                match inliner.callee(&instruction, is_in_continue)? {
                    Some(callee) => inliner.expand(instruction, callee, &mut block, &mut function.blocks)?,
                    None => block.instructions.push(instruction),
                }
            }
            last_labels.insert(label, block.label);
        }
        function.blocks.push(block);
    }
    if inliner.growth == 0 {
        return Ok(());
    }

    declare(function, inliner.variables);
    for phi in function.blocks.iter_mut().flat_map(phis_mut) {
        phi.replace_ids(|id| last_labels.get(&id).copied().unwrap_or(id));
    }
    repeat_sampled_images(context, function);
    prune::run(function)
}

struct Inliner<'a, 'b> {
    context: &'a mut Context,
    finished: &'b FxHashMap<Id, Function>,
    /// Whether each callee can be inlined at all.
    verdicts: FxHashMap<Id, bool>,
    variables: Vec<Instruction>,
    growth: usize,
}

impl<'b> Inliner<'_, 'b> {
    /// The function to inline, if the instruction calls one.
    fn callee(&mut self, call: &Instruction, is_in_continue: bool) -> Result<Option<&'b Function>> {
        let Some(callee) = call.callee().and_then(|id| self.finished.get(&id)) else { return Ok(None) };
        if !self.verdicts.contains_key(&callee.id) {
            let is_wanted = !callee.control.contains(FunctionControl::DONT_INLINE);
            let has_marked_parameter = callee
                .parameters
                .iter()
                .filter_map(|it| it.result)
                .any(|id| !self.context.is_plain(id) && self.context.module.pointer(id).is_none());
            self.verdicts.insert(
                callee.id,
                is_wanted && !has_marked_parameter && super::can_handle(callee)? && has_one_exit(callee)?,
            );
        }
        // A continue construct must lead back to its header.
        let runs_through = || {
            callee.blocks.iter().all(|block| {
                block.continue_target().is_none()
                    && (is_return(block) || ends_with(block, Op::Branch) || ends_with(block, Op::BranchConditional))
            })
        };
        let fits = self.growth + size(&callee.blocks) <= MOST_GROWTH && self.context.has_room();
        Ok((self.verdicts[&callee.id] && fits && (!is_in_continue || runs_through())).then_some(callee))
    }

    /// Ends `block`, adds it and the callee's blocks to `blocks`, and leaves the block that follows in its place.
    fn expand(
        &mut self,
        mut call: Instruction,
        callee: &Function,
        block: &mut Block,
        blocks: &mut Vec<Block>,
    ) -> Result<()> {
        self.growth += size(&callee.blocks);
        let parameters = callee.parameters.iter().filter_map(|parameter| parameter.result);
        let mut ids: FxHashMap<Id, Id> = parameters.zip(call.operand_ids().skip(1)).collect();
        let mut copies = copy_blocks(self.context, &callee.blocks, &mut ids);
        let Some(first) = copies.first_mut() else { return Ok(()) };

        // An initialiser holds at each call.
        for mut variable in first.instructions.extract_if(.., |instruction| instruction.op == Op::Variable) {
            if let Some(value) = variable.operands.split_off(1).pop() {
                block.instructions.push(statement(Op::Store, vec![variable.result_id()?.into(), value], &call));
            }
            self.variables.push(variable);
        }
        block.instructions.push(statement(Op::Branch, operands![first.label], &call));
        let after = self.context.module.fresh_id();
        blocks.push(std::mem::replace(block, Block::new(after)));

        if let Some(exit) = copies.iter_mut().find(|copy| is_return(copy)) {
            if let Some(value) = exit.terminator().and_then(|terminator| terminator.operand_ids().next()) {
                make_copy(&mut call, value);
                block.instructions.push(call);
            }
            set_jump(exit, after);
        }
        blocks.extend(copies);
        Ok(())
    }
}

/// A sampled image must be put together in the block that uses it, and a call may have stood between the two.
fn repeat_sampled_images(context: &mut Context, function: &mut Function) {
    let mut made: FxHashMap<Id, (Id, Instruction)> = FxHashMap::default();
    for block in &mut function.blocks {
        for mut user in std::mem::take(&mut block.instructions) {
            user.replace_ids(|id| match made.get(&id).filter(|(home, _)| *home != block.label) {
                Some((_, original)) => {
                    let copy = context.copy_id(id);
                    block.instructions.push(Instruction { result: Some(copy), ..original.clone() });
                    copy
                }
                None => id,
            });
            if let Some(id) = user.result.filter(|_| user.op == Op::SampledImage) {
                made.insert(id, (block.label, user.clone()));
            }
            block.instructions.push(user);
        }
    }
}
