//! Functions, their blocks, and the instructions in those. All blocks share one buffer, and each is a range of it.

use std::ops::Range;

use smallvec::SmallVec;
use spirv::{FunctionControl, Op};

use super::section::{Mark, joined};
use super::{Builder, Definition, Home, Id};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockId(pub(super) u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FunctionIndex(pub(super) u32);

/// The operands of `OpLine`.
pub type Line = [u32; 3];

/// The line and the scope that are in force in a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub line: Option<Line>,
    pub scope: Id,
}

pub(super) struct Block {
    pub label: Id,
    /// Its instructions, without the label.
    pub code: Range<Mark>,
    pub successors: SmallVec<[BlockId; 2]>,
    pub merge: Option<BlockId>,
    pub continue_target: Option<BlockId>,
}

pub(super) struct Function {
    pub id: Id,
    pub ty: Id,
    pub control: u32,
    pub line: Option<Line>,
    pub parameters: Range<Id>,
    pub entry: BlockId,
    /// Each with its initialiser.
    pub locals: Vec<(Id, Option<Id>)>,
    /// Where its code goes on.
    pub last: BlockId,
    pub stated: Stated,
}

impl Builder {
    /// The ids of its parameters come just before its own.
    pub fn add_function(&mut self, result: Id, parameters: &[Id], control: FunctionControl) -> FunctionIndex {
        let ty = self.share(Op::TypeFunction, 0, &joined(&[result], parameters));
        let first = self.definitions.len() as Id;
        for &parameter in parameters {
            self.define(Op::FunctionParameter, parameter, Home::Nowhere);
        }
        let id = self.define(Op::Function, result, Home::Nowhere);
        let entry = self.add_block();
        let control = control.bits();
        self.functions.push(Function {
            id,
            ty,
            control,
            line: None,
            parameters: first..id,
            entry,
            locals: Vec::new(),
            last: entry,
            stated: Stated::default(),
        });
        FunctionIndex(self.functions.len() as u32 - 1)
    }

    pub fn set_function_line(&mut self, function: FunctionIndex, line: Option<Line>) {
        self.functions[function.0 as usize].line = line;
    }

    pub fn function_id(&self, function: FunctionIndex) -> Id {
        self.functions[function.0 as usize].id
    }

    /// What the function that is being written returns.
    pub fn result_type(&self) -> Id {
        self.type_of(self.function_id(self.function))
    }

    pub fn parameters(&self, function: FunctionIndex) -> Range<Id> {
        self.functions[function.0 as usize].parameters.clone()
    }

    /// Gives an id the current origin.
    pub fn attribute(&mut self, id: Id) {
        self.definitions[id as usize].origin = self.origin;
    }

    /// Goes on with a function where it was left.
    pub fn enter_function(&mut self, function: FunctionIndex) {
        (self.function, self.stated) = (function, self.functions[function.0 as usize].stated);
        let block = self.functions[function.0 as usize].last;
        let (start, earlier) = (self.code.mark(), self.blocks[block.0 as usize].code.clone());
        self.code.repeat(earlier);
        self.blocks[block.0 as usize].code.start = start;
        self.block = block;
    }

    /// Leaves a function whose last block has no terminator yet.
    pub fn suspend_function(&mut self) {
        self.close_block();
        let function = &mut self.functions[self.function.0 as usize];
        (function.last, function.stated) = (self.block, self.stated);
    }

    pub(super) fn local(&mut self, pointer: Id, initializer: Option<Id>) -> Id {
        let id = self.define(Op::Variable, pointer, Home::Nowhere);
        self.functions[self.function.0 as usize].locals.push((id, initializer));
        id
    }

    pub fn add_block(&mut self) -> BlockId {
        let block = BlockId(self.blocks.len() as u32);
        let label = self.define(Op::Label, 0, Home::Nowhere);
        self.blocks.push(Block {
            label,
            code: Range::default(),
            successors: SmallVec::new(),
            merge: None,
            continue_target: None,
        });
        block
    }

    pub fn label(&self, block: BlockId) -> Id {
        self.blocks[block.0 as usize].label
    }

    pub fn current_block(&self) -> BlockId {
        self.block
    }

    /// The block before must have ended.
    pub fn enter_block(&mut self, block: BlockId) {
        self.stated = Stated::default();
        self.block = block;
        self.blocks[block.0 as usize].code.start = self.code.mark();
    }

    fn close_block(&mut self) {
        self.blocks[self.block.0 as usize].code.end = self.code.mark();
    }

    pub fn set_line(&mut self, line: Line) {
        self.line = Some(line);
    }

    #[inline]
    pub fn write_line(&mut self) {
        if let Some(line) = self.line {
            self.state_line(line);
        }
    }

    #[cold]
    fn state_line(&mut self, line: Line) {
        let is_new = self.stated.line.replace(line) != Some(line);
        if self.debug.is_some() {
            self.state_scope_and_line(is_new.then_some(line));
        } else if is_new {
            self.code.push(Op::Line, &line, &[], self.origin);
        }
    }

    pub(super) fn write(&mut self, op: Op, head: &[u32], tail: &[u32]) {
        // Nothing may come before the `OpPhi` of a block.
        if op != Op::Phi {
            self.write_line();
        }
        self.code.push(op, head, tail, self.origin);
    }

    pub fn terminate(&mut self, opcode: u32, operands: &[u32], successors: &[BlockId]) {
        // A branch that no statement asks for has no line.
        if successors.is_empty() {
            self.write_line();
        }
        self.code.push_opcode(opcode, operands, &[], self.origin);
        self.close_block();
        let block = &mut self.blocks[self.block.0 as usize];
        successors.iter().for_each(|&successor| block.successors.push(successor));
    }

    pub fn branch(&mut self, target: BlockId) {
        self.terminate(Op::Branch as u32, &[self.label(target)], &[target]);
    }

    pub fn branch_if(&mut self, condition: Id, then: BlockId, otherwise: BlockId) {
        let operands = [condition, self.label(then), self.label(otherwise)];
        self.terminate(Op::BranchConditional as u32, &operands, &[then, otherwise]);
    }

    /// Changes where the conditional branch that ends a block goes when its condition is false.
    pub fn redirect_otherwise(&mut self, block: BlockId, target: BlockId) {
        let label = self.label(target);
        let block = &mut self.blocks[block.0 as usize];
        block.successors[1] = target;
        self.code.words[block.code.end.word as usize - 1] = label;
    }

    pub fn selection_merge(&mut self, merge: BlockId, control: u32) {
        self.write(Op::SelectionMerge, &[self.label(merge), control], &[]);
        self.blocks[self.block.0 as usize].merge = Some(merge);
    }

    pub fn loop_merge(&mut self, merge: BlockId, continue_target: BlockId, control: &[u32]) {
        self.write(Op::LoopMerge, &[self.label(merge), self.label(continue_target)], control);
        let block = &mut self.blocks[self.block.0 as usize];
        (block.merge, block.continue_target) = (Some(merge), Some(continue_target));
    }

    /// An instruction with a result, whose operands are all ids.
    pub fn op(&mut self, op: Op, ty: Id, ids: &[Id]) -> Id {
        self.op_with(op, ty, ids, ids.len())
    }

    /// An instruction with a result, whose first `ids` operands are values.
    pub fn op_with(&mut self, op: Op, ty: Id, operands: &[u32], ids: usize) -> Id {
        if self.specializing {
            self.note_narrow_use(op, ty, &operands[..ids]);
            return self.declare(Op::SpecConstantOp, ty, &joined(&[op as u32], operands));
        }
        self.op_now(op, ty, operands, ids)
    }

    /// An instruction that no specialisation constant can hold.
    pub fn runtime_op(&mut self, op: Op, ty: Id, ids: &[Id]) -> Id {
        self.op_now(op, ty, ids, ids.len())
    }

    #[inline]
    fn op_now(&mut self, op: Op, ty: Id, operands: &[u32], ids: usize) -> Id {
        let id = self.fresh_id();
        self.op_as(id, op, ty, operands, ids);
        id
    }

    /// As [`Self::op_with`], with an id that was taken earlier.
    pub fn op_as(&mut self, id: Id, op: Op, ty: Id, operands: &[u32], ids: usize) {
        if self.narrow.is_present {
            self.note_narrow_use(op, ty, &operands[..ids]);
        }
        self.definitions[id as usize] = Definition { op, ty, home: Home::Block(self.block), origin: self.origin };
        self.write(op, &[ty, id], operands);
    }

    /// An instruction without a result, whose first `ids` operands are values.
    pub fn effect(&mut self, op: Op, operands: &[u32], ids: usize) {
        if self.narrow.is_present {
            self.note_narrow_use(op, 0, &operands[..ids]);
        }
        self.write(op, operands, &[]);
    }

    pub fn extended(&mut self, set: Id, number: u32, ty: Id, arguments: &[Id]) -> Id {
        let operands = joined(&[set, number], arguments);
        if self.narrow.is_present {
            self.note_narrow_use(Op::ExtInst, ty, arguments);
        }
        self.op_with(Op::ExtInst, ty, &operands, 0)
    }

    /// An instruction that the source spells out. It has no result if `ty` is zero, and `values` are among its operands.
    pub fn spelt_op(&mut self, opcode: u32, ty: Id, operands: &[u32], values: &[Id]) -> Id {
        if self.narrow.is_present {
            self.note_narrow_use(Op::Nop, ty, values);
        }
        let id = if ty == 0 { 0 } else { self.define(Op::Nop, ty, Home::Block(self.block)) };
        self.write_line();
        self.code.push_opcode(opcode, &[ty, id][..if ty == 0 { 0 } else { 2 }], operands, self.origin);
        id
    }

    pub fn load(&mut self, pointer: Id) -> Id {
        self.runtime_op(Op::Load, self.pointee(pointer), &[pointer])
    }

    pub fn store(&mut self, pointer: Id, value: Id) {
        self.effect(Op::Store, &[pointer, value], 2);
    }

    pub fn extract(&mut self, composite: Id, indices: &[u32]) -> Id {
        let ty = indices.iter().fold(self.type_of(composite), |ty, &index| self.part_type(ty, index));
        self.op_with(Op::CompositeExtract, ty, &joined(&[composite], indices), 1)
    }

    pub fn construct(&mut self, ty: Id, parts: &[Id]) -> Id {
        if self.specializing {
            return self.composite_constant(ty, parts, parts.iter().any(|&part| self.is_specializable(part)));
        }
        match self.replicated(ty, parts) {
            Some(part) => self.op(Op::CompositeConstructReplicateEXT, ty, &[part]),
            None => self.op(Op::CompositeConstruct, ty, parts),
        }
    }
}
