//! Functions and their blocks.

use triptych_spirv::{FunctionControl, Op};

use crate::{Id, Instruction, operands};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub id: Id,
    pub result_type: Id,
    pub control: FunctionControl,
    /// Its `TypeFunction`.
    pub signature: Id,
    pub parameters: Vec<Instruction>,
    /// The first is the entry. A function that is only declared has none.
    pub blocks: Vec<Block>,
    /// What stands between this function and the next, such as non-semantic instructions.
    pub following: Vec<Instruction>,
    pub(crate) start: Marker,
    pub(crate) end: Marker,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub label: Id,
    /// In a finished block, these end with the merge instruction, if there is one, and the terminator.
    pub instructions: Vec<Instruction>,
    pub(crate) start: Marker,
}

/// What is left of a `Function`, `Label` or `FunctionEnd` instruction once its operands have become fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marker {
    pub origin: Option<u32>,
    pub debug: Vec<Instruction>,
}

impl Marker {
    pub fn of(instruction: Instruction) -> Marker {
        Marker { origin: instruction.origin, debug: instruction.debug }
    }

    fn mark(&self, instruction: Instruction) -> Instruction {
        Instruction { origin: self.origin, debug: self.debug.clone(), ..instruction }
    }
}

impl Function {
    /// A function without parameters or blocks.
    pub fn new(id: Id, result_type: Id, signature: Id) -> Function {
        Function {
            id,
            result_type,
            control: FunctionControl::NONE,
            signature,
            parameters: Vec::new(),
            blocks: Vec::new(),
            following: Vec::new(),
            start: Marker::default(),
            end: Marker::default(),
        }
    }

    /// Its `Function` instruction.
    pub fn start(&self) -> Instruction {
        let operands = operands![self.control, self.signature];
        self.start.mark(Instruction::value(Op::Function, self.result_type, self.id, operands))
    }

    /// Its `FunctionEnd` instruction.
    pub fn end(&self) -> Instruction {
        self.end.mark(Instruction::statement(Op::FunctionEnd, Vec::new()))
    }

    /// The parameters, and the instructions of each block.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.parameters.iter().chain(self.blocks.iter().flat_map(|block| &block.instructions))
    }

    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.parameters.iter_mut().chain(self.blocks.iter_mut().flat_map(|block| &mut block.instructions))
    }

    /// Drops those of the [debug instructions](Instruction::debug) within it that `keep` refuses.
    pub fn retain_debug(&mut self, keep: impl Fn(&Instruction) -> bool) {
        let markers = self.blocks.iter_mut().map(|block| &mut block.start).chain([&mut self.start, &mut self.end]);
        markers.for_each(|marker| marker.debug.retain(&keep));
        self.instructions_mut().for_each(|instruction| instruction.debug.retain(&keep));
    }

    /// The local variables, which are declared in the entry block.
    pub fn variables(&self) -> impl Iterator<Item = &Instruction> {
        let entry = self.blocks.iter().take(1).flat_map(|block| &block.instructions);
        entry.filter(|instruction| instruction.op == Op::Variable)
    }
}

impl Block {
    pub fn new(label: Id) -> Block {
        Block { label, instructions: Vec::new(), start: Marker::default() }
    }

    /// Its `Label` instruction.
    pub fn start(&self) -> Instruction {
        self.start.mark(Instruction::definition(Op::Label, self.label, Vec::new()))
    }

    /// Only a block that is still being written has none.
    pub fn terminator(&self) -> Option<&Instruction> {
        self.instructions.last().filter(|last| last.op.is_terminator())
    }

    /// The `SelectionMerge` or `LoopMerge` that makes this block the header of a construct.
    pub fn merge(&self) -> Option<&Instruction> {
        let before_last = self.instructions.iter().rev().nth(1)?;
        matches!(before_last.op, Op::SelectionMerge | Op::LoopMerge).then_some(before_last)
    }

    /// The label at which the construct that this block heads ends.
    pub fn merge_target(&self) -> Option<Id> {
        self.merge()?.id(0).ok()
    }

    /// Only the header of a loop has one.
    pub fn continue_target(&self) -> Option<Id> {
        self.merge().filter(|merge| merge.op == Op::LoopMerge)?.id(1).ok()
    }

    /// All but the merge instruction and the terminator.
    pub fn body(&self) -> &[Instruction] {
        let ending = usize::from(self.terminator().is_some()) + usize::from(self.merge().is_some());
        &self.instructions[..self.instructions.len() - ending]
    }

    pub fn branch_targets(&self) -> impl Iterator<Item = Id> + '_ {
        self.terminator().into_iter().flat_map(Instruction::branch_targets)
    }
}
