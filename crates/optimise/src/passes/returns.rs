//! Gives a function one return, at its end, so that it can be inlined.
//!
//! The body goes inside a switch that has only a default, and a return becomes a break. A break leaves only the
//! innermost loop or switch, so after each of those that holds a return, a flag says whether to break again.

use rustc_hash::FxHashMap;
use triptych_ir::flow::{Dominators, Graph};
use triptych_ir::{Block, Function, Id, Instruction, Result, Type, operands};
use triptych_spirv::{Op, Scalar, SelectionControl};

use super::prune;
use crate::context::{Context, declare, statement};
use crate::shape::{Shape, append, block_with, ends_with, phis, set_jump};

pub fn is_return(block: &Block) -> bool {
    ends_with(block, Op::Return) || ends_with(block, Op::ReturnValue)
}

/// Whether control can leave it only by running off its end, or by ending the invocation.
pub fn has_one_exit(function: &Function) -> Result<bool> {
    let shape = Shape::new(function)?;
    Ok(function.blocks.iter().zip(shape.owners).all(|(block, owner)| !is_return(block) || owner.is_none()))
}

pub fn run(context: &mut Context, function: &mut Function) -> Result<()> {
    let is_void = context.module.ty(function.result_type) == Type::Void;
    if has_one_exit(function)? || !is_void && !context.is_data(function.result_type, true) {
        return Ok(());
    }
    let mut changed = function.clone();
    if Rewrite::new(context, &changed, is_void)?.run(context, &mut changed)? && is_in_ssa_form(&changed)? {
        *function = changed;
    }
    Ok(())
}

struct Rewrite {
    shape: Shape,
    exit: Id,
    flag: Id,
    result: Option<Id>,
    variables: Vec<Instruction>,
    /// The label of the block that tests the flag, by the header of the construct that it ends.
    tests: FxHashMap<usize, Id>,
}

impl Rewrite {
    fn new(context: &mut Context, function: &Function, is_void: bool) -> Result<Rewrite> {
        let origin = function.start().origin;
        let bool_type = context.module.scalar_type(Scalar::BOOL);
        let (flag, mut declaration) = context.variable(bool_type, origin);
        declaration.operands.push(context.module.scalar_constant(Scalar::BOOL, 0).into());
        let (result, variable) = (!is_void).then(|| context.variable(function.result_type, origin)).unzip();
        let variables = [declaration].into_iter().chain(variable).collect();
        Ok(Rewrite {
            shape: Shape::new(function)?,
            exit: context.module.fresh_id(),
            flag,
            result,
            variables,
            tests: FxHashMap::default(),
        })
    }

    /// Where a break from the block goes.
    fn way_out(&mut self, context: &mut Context, function: &Function, block: usize) -> Id {
        let mut owners = std::iter::successors(self.shape.owners[block], |header| self.shape.owners[*header]);
        let can_break = |header: &Block| header.continue_target().is_some() || ends_with(header, Op::Switch);
        match owners.find(|header| can_break(&function.blocks[*header])) {
            Some(header) => *self.tests.entry(header).or_insert_with(|| context.module.fresh_id()),
            None => self.exit,
        }
    }

    /// Fails if a phi is in the way.
    fn run(mut self, context: &mut Context, function: &mut Function) -> Result<bool> {
        let mut added = Vec::new();
        // A construct's blocks come after its header, so its test is asked for before the header is reached.
        for index in (0..function.blocks.len()).rev() {
            if is_return(&function.blocks[index]) {
                let target = self.way_out(context, function, index);
                self.replace_return(context, &mut function.blocks[index], target)?;
            }
            let Some((test, merge)) = self.tests.get(&index).copied().zip(self.shape.merge_of(&function.blocks[index]))
            else {
                continue;
            };
            if phis(&function.blocks[merge]).next().is_some() {
                return Ok(false);
            }
            let onward = function.blocks[merge].label;
            // The tests of the constructs inside this one have their own way on.
            for instruction in
                function.blocks[index..merge.max(index)].iter_mut().flat_map(|block| &mut block.instructions)
            {
                instruction.replace_ids(|id| if id == onward { test } else { id });
            }
            let target = self.way_out(context, function, index);
            added.extend(self.test_flag(context, test, target, onward));
        }
        function.blocks.extend(added);
        self.wrap(context, function);
        prune::run(function)?;
        Ok(true)
    }

    fn replace_return(&self, context: &mut Context, block: &mut Block, target: Id) -> Result<()> {
        let Some(exit) = block.terminator() else { return Ok(()) };
        let mut stores =
            vec![statement(Op::Store, operands![self.flag, context.module.scalar_constant(Scalar::BOOL, 1)], exit)];
        if let Some(result) = self.result {
            stores.push(statement(Op::Store, operands![result, exit.id(0)?], exit));
        }
        append(block, stores);
        set_jump(block, target);
        Ok(())
    }

    fn test_flag(&self, context: &mut Context, label: Id, target: Id, onward: Id) -> [Block; 2] {
        let bool_type = context.module.scalar_type(Scalar::BOOL);
        let (has_returned, merge) = (context.module.fresh_value(bool_type), context.module.fresh_id());
        let mut test = Block::new(label);
        test.instructions = vec![
            Instruction::value(Op::Load, bool_type, has_returned, operands![self.flag]),
            Instruction::statement(Op::SelectionMerge, operands![merge, SelectionControl::NONE]),
            Instruction::statement(Op::BranchConditional, operands![has_returned, target, merge]),
        ];
        [test, block_with(merge, Op::Branch, operands![onward])]
    }

    fn wrap(self, context: &mut Context, function: &mut Function) {
        let Some(body) = function.blocks.first_mut() else { return };
        let mut entry = Block::new(context.module.fresh_id());
        entry.instructions.extend(body.instructions.extract_if(.., |instruction| instruction.op == Op::Variable));
        entry
            .instructions
            .push(Instruction::statement(Op::SelectionMerge, operands![self.exit, SelectionControl::NONE]));
        entry.instructions.push(Instruction::statement(Op::Switch, operands![context.module.uint(0), body.label]));

        let mut exit = block_with(self.exit, Op::Return, Vec::new());
        if let Some(result) = self.result {
            let value = context.module.fresh_value(function.result_type);
            let load = Instruction::value(Op::Load, function.result_type, value, operands![result]);
            exit.instructions = vec![load, Instruction::statement(Op::ReturnValue, operands![value])];
        }
        function.blocks.insert(0, entry);
        function.blocks.push(exit);
        declare(function, self.variables);
    }
}

/// A new way out of a loop may pass by a value that is computed in it and used after it.
fn is_in_ssa_form(function: &Function) -> Result<bool> {
    let graph = Graph::new(function)?;
    let dominators = Dominators::new(&graph);
    let mut homes = FxHashMap::default();
    for (index, block) in function.blocks.iter().enumerate() {
        homes.extend(block.instructions.iter().filter_map(|instruction| Some((instruction.result?, index))));
    }
    let reaches = |id: Id, block: usize| {
        !dominators.is_reachable(block) || homes.get(&id).is_none_or(|home| dominators.dominates(*home, block))
    };
    Ok(function.blocks.iter().enumerate().all(|(index, block)| {
        block.instructions.iter().all(|user| match user.op {
            Op::Phi => {
                user.incoming().all(|(value, from)| graph.index_of(from).is_some_and(|from| reaches(value, from)))
            }
            _ => user.operand_ids().all(|id| reaches(id, index)),
        })
    }))
}
