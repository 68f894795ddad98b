//! Removes what has no effect: instructions, stores that nothing reads, and whole constructs.
//!
//! All is dead until it is found to be needed. An instruction needs its operands and the construct around it. A
//! construct needs its branches, and the breaks and continues that lead to its ends.

use rustc_hash::FxHashMap;
use triptych_ir::{Function, Id, Result};
use triptych_spirv::Op;

use super::prune;
use crate::context::Context;
use crate::effect::Freedom;
use crate::locals::Locals;
use crate::shape::{Shape, remove_merge, set_jump};

/// A block's index, and an instruction's within it.
type Position = (usize, usize);

enum Need {
    Instruction(Position),
    /// By the index of its header.
    Construct(usize),
}

struct Marks<'a> {
    function: &'a Function,
    shape: Shape,
    /// The definition of each value, and the stores to each local variable.
    sources: FxHashMap<Id, Vec<Position>>,
    /// The blocks whose innermost construct each header heads.
    members: Vec<Vec<usize>>,
    instructions: Vec<Vec<bool>>,
    constructs: Vec<bool>,
    open: Vec<Need>,
}

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    context.note_pointers(function);
    let mut marks = Marks::new(context, function)?;
    marks.spread();
    let Marks { instructions, constructs, .. } = marks;

    let (mut has_changed, mut has_cut) = (false, false);
    for ((block, marks), is_needed) in function.blocks.iter_mut().zip(instructions).zip(constructs) {
        let (before, body) = (block.instructions.len(), block.body().len());
        let mut marks = marks.into_iter().take(body);
        block.instructions.retain(|_| marks.next().unwrap_or(true));
        if let Some(merge) = block.merge_target().filter(|_| !is_needed) {
            remove_merge(block);
            set_jump(block, merge);
            has_cut = true;
        }
        has_changed |= block.instructions.len() < before;
    }
    if has_cut {
        prune::run(function)?;
    }
    Ok(has_changed)
}

impl<'a> Marks<'a> {
    fn new(context: &Context, function: &'a Function) -> Result<Marks<'a>> {
        let count = function.blocks.len();
        let mut marks = Marks {
            function,
            shape: Shape::new(function)?,
            sources: FxHashMap::default(),
            members: vec![Vec::new(); count],
            instructions: function.blocks.iter().map(|block| vec![false; block.instructions.len()]).collect(),
            constructs: vec![false; count],
            open: Vec::new(),
        };
        let locals = Locals::new(context, function);
        for (index, block) in function.blocks.iter().enumerate() {
            for (at, instruction) in block.body().iter().enumerate() {
                let pointer = instruction.operand_ids().next().filter(|_| instruction.op == Op::Store);
                let local = pointer.and_then(|pointer| locals.paths.get(&pointer)).map(|path| path.variable);
                if let Some(id) = local.or(instruction.result) {
                    marks.sources.entry(id).or_default().push((index, at));
                }
                if local.is_none() && context.freedom(instruction) == Freedom::None {
                    marks.open.push(Need::Instruction((index, at)));
                }
            }
            match marks.shape.owners[index] {
                Some(owner) => marks.members[owner].push(index),
                None if block.merge().is_none() => marks.need_branch(index),
                None => {}
            }
            let leaves = block.branch_targets().next().is_none() && marks.shape.is_reachable[index];
            if leaves {
                marks.need_branch(index);
            }
            // To skip a construct that never ends would lead into a block that holds nothing.
            let never_ends = marks.shape.merge_of(block).is_some_and(|merge| !marks.shape.is_reachable[merge]);
            if never_ends || context.keeps_loops && block.continue_target().is_some() {
                marks.open.push(Need::Construct(index));
            }
        }
        Ok(marks)
    }

    fn need_branch(&mut self, block: usize) {
        let last = self.instructions[block].len().saturating_sub(1);
        let is_header = self.function.blocks[block].merge().is_some();
        self.open.push(if is_header { Need::Construct(block) } else { Need::Instruction((block, last)) });
    }

    fn spread(&mut self) {
        while let Some(need) = self.open.pop() {
            match need {
                Need::Instruction(position) => self.mark_instruction(position),
                Need::Construct(header) => self.mark_construct(header),
            }
        }
    }

    fn mark_instruction(&mut self, (index, at): Position) {
        if self.instructions[index].get_mut(at).is_none_or(|mark| std::mem::replace(mark, true)) {
            return;
        }
        let block = &self.function.blocks[index];
        let instruction = &block.instructions[at];
        for id in instruction.operand_ids() {
            self.open.extend(self.sources.remove(&id).into_iter().flatten().map(Need::Instruction));
        }
        let owner = if block.continue_target().is_some() { Some(index) } else { self.shape.owners[index] };
        self.open.extend(owner.map(Need::Construct));
        if instruction.op == Op::Phi {
            self.need_ways_to(index);
        }
    }

    fn need_ways_to(&mut self, block: usize) {
        for from in self.shape.graph.predecessors(block).to_vec() {
            self.need_branch(from);
        }
    }

    fn mark_construct(&mut self, header: usize) {
        if std::mem::replace(&mut self.constructs[header], true) {
            return;
        }
        let block = &self.function.blocks[header];
        self.open.push(Need::Instruction((header, block.instructions.len() - 1)));
        self.open.extend(self.shape.owners[header].map(Need::Construct));
        for member in std::mem::take(&mut self.members[header]) {
            if self.function.blocks[member].merge().is_none() {
                self.need_branch(member);
            }
        }
        for end in [self.shape.merge_of(block), self.shape.continue_of(block)].into_iter().flatten() {
            self.need_ways_to(end);
        }
    }
}
