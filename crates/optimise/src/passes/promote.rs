//! Turns local variables into values, with a phi wherever two stores can meet, after Cytron and others.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::flow::{Dominators, Graph};
use triptych_ir::{Function, Id, Instruction, Operand, Result, operands};
use triptych_spirv::Op;

use crate::context::{Context, make_copy};
use crate::locals::Locals;

struct Variable {
    ty: Id,
    origin: Option<u32>,
    /// What it holds at the place that the walk has reached. `None` until it is written.
    value: Option<Id>,
    stores: Vec<usize>,
    /// Whether any block reads what another wrote.
    crosses_blocks: bool,
}

struct Promotion<'a> {
    context: &'a mut Context,
    variables: Vec<Variable>,
    /// The index of the variable that each pointer leads into, and the way to its part.
    pointers: FxHashMap<Id, (usize, Vec<u32>)>,
    /// The new phis of each block, each with the index of its variable.
    phis: Vec<Vec<(usize, Instruction)>>,
    /// The values that stores have replaced, so that the walk can go back up.
    replaced: Vec<(usize, Option<Id>)>,
}

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    let mut locals = Locals::new(context, function);
    locals.exclude(|path| path.literals(context, usize::MAX).is_none());
    if locals.paths.is_empty() {
        return Ok(false);
    }
    let mut variables = Vec::new();
    let mut indices = FxHashMap::default();
    for declaration in function.variables().filter(|it| it.result.is_some_and(|id| locals.paths.contains_key(&id))) {
        let id = declaration.result_id()?;
        let (_, ty) = context.module.pointer(id).ok_or_else(|| declaration.malformed())?;
        indices.insert(id, variables.len());
        let value = declaration.operand_ids().next();
        variables.push(Variable { ty, origin: declaration.origin, value, stores: Vec::new(), crosses_blocks: false });
    }
    let pointers = locals
        .paths
        .iter()
        .filter_map(|(id, path)| Some((*id, (*indices.get(&path.variable)?, path.literals(context, usize::MAX)?))));
    let pointers = pointers.collect();

    let graph = Graph::new(function)?;
    let dominators = Dominators::new(&graph);
    let mut promotion =
        Promotion { context, variables, pointers, phis: vec![Vec::new(); graph.block_count()], replaced: Vec::new() };
    promotion.find_accesses(function);
    promotion.place_phis(&graph, &dominators);
    promotion.rename(function, &graph, &dominators)?;
    for (block, phis) in function.blocks.iter_mut().zip(promotion.phis) {
        block.instructions.splice(0..0, phis.into_iter().map(|(_, phi)| phi));
    }
    super::prune::mend_phis(function)?;
    Ok(true)
}

/// For each block, those where its dominance ends.
fn frontiers(graph: &Graph, dominators: &Dominators) -> Vec<Vec<usize>> {
    let mut frontiers = vec![Vec::new(); graph.block_count()];
    for &block in graph.order() {
        for &from in graph.predecessors(block).iter().filter(|from| dominators.is_reachable(**from)) {
            let ancestors = std::iter::successors(Some(from), |ancestor| dominators.immediate(*ancestor));
            for ancestor in ancestors.take_while(|ancestor| Some(*ancestor) != dominators.immediate(block)) {
                if frontiers[ancestor].last() == Some(&block) {
                    break;
                }
                frontiers[ancestor].push(block);
            }
        }
    }
    frontiers
}

impl Promotion<'_> {
    fn accessed(&self, instruction: &Instruction) -> Option<&(usize, Vec<u32>)> {
        self.pointers.get(&instruction.operand_ids().next().filter(|_| matches!(instruction.op, Op::Load | Op::Store))?)
    }

    fn find_accesses(&mut self, function: &Function) {
        for (index, block) in function.blocks.iter().enumerate() {
            for access in &block.instructions {
                let Some((variable, is_whole)) =
                    self.accessed(access).map(|(variable, way)| (*variable, way.is_empty()))
                else {
                    continue;
                };
                let variable = &mut self.variables[variable];
                let is_written_here = variable.stores.last() == Some(&index);
                variable.crosses_blocks |= !is_written_here && (access.op == Op::Load || !is_whole);
                if access.op == Op::Store && !is_written_here {
                    variable.stores.push(index);
                }
            }
        }
    }

    fn place_phis(&mut self, graph: &Graph, dominators: &Dominators) {
        let frontiers = frontiers(graph, dominators);
        for (index, variable) in self.variables.iter_mut().enumerate().filter(|(_, variable)| variable.crosses_blocks) {
            let mut placed = FxHashSet::default();
            while let Some(block) = variable.stores.pop() {
                for &meeting in frontiers[block].iter().filter(|meeting| placed.insert(**meeting)) {
                    let id = self.context.module.fresh_value(variable.ty);
                    let phi = Instruction::value(Op::Phi, variable.ty, id, Vec::new()).with_origin(variable.origin);
                    self.phis[meeting].push((index, phi));
                    variable.stores.push(meeting);
                }
            }
        }
    }

    fn read(&mut self, variable: usize) -> Id {
        let Variable { value, ty, .. } = self.variables[variable];
        value.unwrap_or_else(|| self.context.unset(ty))
    }

    fn write(&mut self, variable: usize, value: Id) {
        self.replaced.push((variable, self.variables[variable].value.replace(value)));
    }

    /// Walks the tree of dominators, so that each block starts with the values that its dominator ended with.
    fn rename(&mut self, function: &mut Function, graph: &Graph, dominators: &Dominators) -> Result<()> {
        let mut open = vec![(0, 0)];
        while let Some((index, depth)) = open.pop() {
            for (variable, value) in self.replaced.drain(depth..).rev() {
                self.variables[variable].value = value;
            }
            for phi in 0..self.phis[index].len() {
                let (variable, phi) = &self.phis[index][phi];
                self.write(*variable, phi.result_id()?);
            }
            let block = &mut function.blocks[index];
            for instruction in std::mem::take(&mut block.instructions) {
                block.instructions.extend(self.rewrite(instruction)?);
            }
            for &next in graph.successors(index) {
                for phi in 0..self.phis[next].len() {
                    let value = self.read(self.phis[next][phi].0);
                    self.phis[next][phi].1.operands.extend(operands![value, block.label]);
                }
            }
            open.extend(dominators.children(index).iter().map(|child| (*child, self.replaced.len())));
        }
        Ok(())
    }

    /// What takes the instruction's place, if anything does.
    fn rewrite(&mut self, mut instruction: Instruction) -> Result<Option<Instruction>> {
        let Some((variable, way)) = self.accessed(&instruction).cloned() else {
            let is_pointer = instruction.result.is_some_and(|id| self.pointers.contains_key(&id));
            return Ok((!is_pointer).then_some(instruction));
        };
        let way = Vec::from_iter(way.into_iter().map(Operand::Literal));
        match (instruction.op, way.is_empty()) {
            (Op::Load, true) => make_copy(&mut instruction, self.read(variable)),
            (Op::Load, false) => {
                instruction.op = Op::CompositeExtract;
                instruction.operands = [operands![self.read(variable)], way].concat();
            }
            (_, true) => {
                self.write(variable, instruction.id(1)?);
                return Ok(None);
            }
            (_, false) => {
                let operands = [operands![instruction.id(1)?, self.read(variable)], way].concat();
                let (value, insert) =
                    self.context.value(Op::CompositeInsert, self.variables[variable].ty, operands, &instruction);
                self.write(variable, value);
                instruction = insert;
            }
        }
        Ok(Some(instruction))
    }
}
