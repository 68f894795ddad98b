//! Instructions, blocks and functions that a pass can edit.

use triptych_spirv::grammar::{self, Slot};
use triptych_spirv::{Id, Op, OperandKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    /// The result's type, or 0.
    pub ty: Id,
    /// The result, or 0.
    pub id: Id,
    pub args: Vec<u32>,
    /// The index of the instruction in the original module that this one stands for.
    pub origin: Option<usize>,
}

impl Instruction {
    pub const fn new(op: Op, ty: Id, id: Id, args: Vec<u32>) -> Instruction {
        Instruction { op, ty, id, args, origin: None }
    }

    /// 0, which is no id, where there is no such argument. So a malformed module gives errors and never a panic.
    pub fn arg(&self, index: usize) -> u32 {
        self.args.get(index).copied().unwrap_or(0)
    }

    pub fn args_from(&self, index: usize) -> &[u32] {
        self.args.get(index..).unwrap_or_default()
    }

    pub fn name(&self) -> &'static str {
        grammar::instruction(self.op as u32).map_or("Unknown", |row| row.name)
    }

    /// The places in `args` that hold ids.
    pub fn id_places(&self) -> Vec<usize> {
        let (opcode, mut place) = if self.op == Op::SpecConstantOp { (self.arg(0), 1) } else { (self.op as u32, 0) };
        let mut places = Vec::new();
        for slot in grammar::instruction(opcode).map_or(&[][..], |row| row.slots) {
            let end = if let Slot::Many(_) = slot { self.args.len() } else { self.args.len().min(place + 1) };
            match slot.kind() {
                OperandKind::IdResult | OperandKind::IdResultType => continue,
                OperandKind::ImageOperands => places.extend(place + 1..self.args.len()),
                OperandKind::PairLiteralIntegerIdRef => places.extend((place + 1..end).step_by(2)),
                kind if kind.is_id() || kind == OperandKind::PairIdRefIdRef => places.extend(place..end),
                _ => {}
            }
            place = end;
        }
        places
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + '_ {
        self.id_places().into_iter().map(|place| self.args[place])
    }

    pub fn replace_ids(&mut self, replace: &mut dyn FnMut(Id) -> Id) {
        for place in self.id_places() {
            self.args[place] = replace(self.args[place]);
        }
    }

    /// Whether it makes a pointer into what its first argument points to, given that its result is a pointer.
    pub fn derives_pointer(&self) -> bool {
        matches!(self.op, Op::AccessChain | Op::CopyObject)
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub label: Id,
    /// Ends with the merge instruction, if there is one, and the terminator.
    pub instructions: Vec<Instruction>,
}

impl Block {
    pub fn terminator(&self) -> Option<&Instruction> {
        self.instructions.last()
    }

    pub fn merge(&self) -> Option<&Instruction> {
        self.instructions.iter().rev().nth(1).filter(|merge| matches!(merge.op, Op::SelectionMerge | Op::LoopMerge))
    }

    /// All but the merge instruction and the terminator.
    pub fn body(&self) -> &[Instruction] {
        &self.instructions[..self.instructions.len().saturating_sub(1 + usize::from(self.merge().is_some()))]
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub id: Id,
    pub result: Id,
    pub parameters: Vec<Instruction>,
    /// Kept apart from the first block, so that a pass can add to the start of either.
    pub variables: Vec<Instruction>,
    pub blocks: Vec<Block>,
}

impl Function {
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        let body = self.blocks.iter().flat_map(|block| &block.instructions);
        self.parameters.iter().chain(&self.variables).chain(body)
    }
}
