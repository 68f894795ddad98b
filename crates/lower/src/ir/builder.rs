//! Writes instructions and blocks, working out the types of results.

use std::mem::take;
use std::ops::{Deref, DerefMut};

use triptych_spirv::{GlslStd450Op, Id, Op, Scalar, ScalarKind, StorageClass};

use super::{Block, Function, Instruction, Module, State};
use crate::error::{Error, Result};

/// Appends to the last block of a function.
pub struct Builder<'m> {
    module: &'m mut Module,
    pub function: Function,
    origin: Option<usize>,
}

impl Module {
    /// Hands every instruction of every block to `rewrite`, which keeps it or writes others in its place. It may
    /// start new blocks once there are no `Phi`s, and loop headers hold nothing but their merge and branch.
    pub fn rewrite(&mut self, rewrite: &mut dyn FnMut(&mut Builder<'_>, Instruction) -> Result<()>) -> Result<()> {
        self.rebuild(&mut |builder, blocks| {
            for block in blocks {
                builder.start(block.label);
                for instruction in block.instructions {
                    let origin = instruction.origin;
                    builder.origin = origin;
                    rewrite(builder, instruction).map_err(|error| Error { instruction: origin, ..error })?;
                }
            }
            Ok(())
        })
    }

    /// Takes the blocks out of each function, and has `rebuild` write them again.
    pub fn rebuild(&mut self, rebuild: &mut dyn FnMut(&mut Builder<'_>, Vec<Block>) -> Result<()>) -> Result<()> {
        for mut function in take(&mut self.functions) {
            let blocks = take(&mut function.blocks);
            let mut builder = Builder { module: self, function, origin: None };
            rebuild(&mut builder, blocks)?;
            builder.finish();
        }
        Ok(())
    }

    /// Starts a function without parameters or a result.
    pub fn add_function(&mut self, name: &str) -> Builder<'_> {
        let (result, id, label) = (self.intern(Op::TypeVoid, 0, &[]), self.fresh(0), self.fresh(0));
        self.names.insert(id, name.into());
        let blocks = vec![Block { label, instructions: Vec::new() }];
        let function = Function { id, result, parameters: Vec::new(), variables: Vec::new(), blocks };
        Builder { module: self, function, origin: None }
    }
}

/// Blocks.
impl Builder<'_> {
    pub fn finish(self) {
        self.module.functions.push(self.function);
    }

    pub fn start(&mut self, label: Id) {
        self.function.blocks.push(Block { label, instructions: Vec::new() });
    }

    pub fn keep(&mut self, instruction: Instruction) {
        self.set_type(instruction.id, instruction.ty);
        if let Some(block) = self.function.blocks.last_mut() {
            block.instructions.push(instruction);
        }
    }

    /// Writes the blocks as they are, but for what `prologue` writes at the start of the first.
    pub fn keep_after(&mut self, blocks: Vec<Block>, prologue: &mut dyn FnMut(&mut Self)) {
        for (index, block) in blocks.into_iter().enumerate() {
            self.start(block.label);
            if index == 0 {
                prologue(self);
            }
            block.instructions.into_iter().for_each(|instruction| self.keep(instruction));
        }
    }

    /// Has `write` write what runs only if the condition holds.
    pub fn when(&mut self, condition: Id, write: &mut dyn FnMut(&mut Self)) {
        let [then, merge] = [(); 2].map(|()| self.fresh(0));
        self.statement(Op::SelectionMerge, &[merge, 0]);
        self.statement(Op::BranchConditional, &[condition, then, merge]);
        self.start(then);
        write(self);
        self.statement(Op::Branch, &[merge]);
        self.start(merge);
    }

    /// The value that `write` gives for the case that the selector equals, or for the first if it equals none.
    pub fn choose(&mut self, selector: Id, cases: &[u32], write: &mut dyn FnMut(&mut Self, u32) -> Id) -> Id {
        if let [only] = cases {
            return write(self, *only);
        }
        let labels: Vec<Id> = cases.iter().map(|_| self.fresh(0)).collect();
        let (merge, mut result) = (self.fresh(0), 0);
        let mut targets: Vec<u32> = cases.iter().zip(&labels).flat_map(|(case, label)| [*case, *label]).collect();
        if let Some(first) = targets.first_mut() {
            *first = selector;
        }
        self.statement(Op::SelectionMerge, &[merge, 0]);
        self.statement(Op::Switch, &targets);
        for (case, label) in cases.iter().zip(labels) {
            self.start(label);
            let value = write(self, *case);
            if result == 0 {
                result = self.local(self.type_of(value));
            }
            self.store(result, value);
            self.statement(Op::Branch, &[merge]);
        }
        self.start(merge);
        self.load(result)
    }
}

/// Instructions and memory.
impl Builder<'_> {
    pub fn statement(&mut self, op: Op, args: &[u32]) {
        self.keep(Instruction { op, ty: 0, id: 0, args: args.to_vec(), origin: self.origin });
    }

    pub fn value(&mut self, op: Op, ty: Id, args: &[u32]) -> Id {
        let id = self.fresh(ty);
        self.keep(Instruction { op, ty, id, args: args.to_vec(), origin: self.origin });
        id
    }

    /// Gives an id of the original module its value, so that its uses can stay as they are.
    pub fn define(&mut self, id: Id, value: Id) {
        let ty = self.type_of(value);
        self.keep(Instruction { op: Op::CopyObject, ty, id, args: vec![value], origin: self.origin });
    }

    pub fn local(&mut self, ty: Id) -> Id {
        let pointer = self.pointer_type(StorageClass::Function, ty);
        let id = self.fresh(pointer);
        self.function.variables.push(Instruction::new(Op::Variable, pointer, id, vec![StorageClass::Function as u32]));
        id
    }

    pub fn load(&mut self, pointer: Id) -> Id {
        self.value(Op::Load, self.pointee(pointer), &[pointer])
    }

    pub fn store(&mut self, pointer: Id, value: Id) {
        self.statement(Op::Store, &[pointer, value]);
    }

    pub fn get(&mut self, state: State) -> Id {
        let variable = self.state(state);
        self.load(variable)
    }

    pub fn set(&mut self, state: State, value: Id) {
        let variable = self.state(state);
        self.store(variable, value);
    }

    /// A pointer to a part of what `base` points to.
    pub fn access(&mut self, base: Id, indices: &[Id]) -> Id {
        let (class, whole) = self.pointer(base).unwrap_or((StorageClass::Function, 0));
        let part = indices.iter().fold(whole, |ty, index| self.part_type(ty, self.constant_word(*index).unwrap_or(0)));
        let pointer = self.pointer_type(class, part);
        self.value(Op::AccessChain, pointer, &[&[base], indices].concat())
    }
}

/// Arithmetic.
impl Builder<'_> {
    /// An instruction whose result has the type of its first operand.
    pub fn op(&mut self, op: Op, args: &[Id]) -> Id {
        self.value(op, self.type_of(args[0]), args)
    }

    pub fn glsl(&mut self, op: GlslStd450Op, args: &[Id]) -> Id {
        self.value(Op::ExtInst, self.type_of(args[0]), &[&[self.module.glsl, op as u32], args].concat())
    }

    /// A constant of the same scalar or vector type as `value`.
    pub fn like(&mut self, value: Id, number: f64) -> Id {
        let (scalar, size) = self.numeric_of(value);
        self.constant(scalar, size, scalar.from_f64(number) as u32)
    }

    /// A binary instruction whose second operand is a constant.
    pub fn op_with(&mut self, op: Op, value: Id, number: f64) -> Id {
        let constant = self.like(value, number);
        self.op(op, &[value, constant])
    }

    pub fn compare(&mut self, op: Op, left: Id, right: Id) -> Id {
        let size = self.numeric_of(left).1;
        let ty = self.vector_type(Scalar::BOOL, size);
        self.value(op, ty, &[left, right])
    }

    pub fn select(&mut self, condition: Id, yes: Id, no: Id) -> Id {
        self.value(Op::Select, self.type_of(yes), &[condition, yes, no])
    }

    /// The same bits as another type of the same width.
    pub fn bitcast(&mut self, value: Id, to: Scalar) -> Id {
        let (from, size) = self.numeric_of(value);
        let ty = self.vector_type(to, size);
        if from == to { value } else { self.value(Op::Bitcast, ty, &[value]) }
    }

    /// The same number as another type, as a GLSL constructor gives it.
    pub fn convert(&mut self, value: Id, to: Scalar) -> Id {
        let (from, size) = self.numeric_of(value);
        let ty = self.vector_type(to, size);
        let op = match (from.kind, to.kind) {
            _ if from == to => return value,
            (ScalarKind::Bool, _) => {
                let [one, zero] = [1.0, 0.0].map(|number| self.constant(to, size, to.from_f64(number) as u32));
                return self.select(value, one, zero);
            }
            (kind, ScalarKind::Bool) => {
                let zero = self.like(value, 0.0);
                return self.compare(
                    if kind == ScalarKind::Float { Op::FUnordNotEqual } else { Op::INotEqual },
                    value,
                    zero,
                );
            }
            (ScalarKind::Float, ScalarKind::Float) => Op::FConvert,
            (ScalarKind::Float, ScalarKind::Int) => Op::ConvertFToS,
            (ScalarKind::Float, _) => Op::ConvertFToU,
            (ScalarKind::Int, ScalarKind::Float) => Op::ConvertSToF,
            (_, ScalarKind::Float) => Op::ConvertUToF,
            _ if from.width == to.width => Op::Bitcast,
            (kind, _) => {
                let resized = self.vector_type(Scalar { kind, ..to }, size);
                let resized =
                    self.value(if kind == ScalarKind::Int { Op::SConvert } else { Op::UConvert }, resized, &[value]);
                return self.bitcast(resized, to);
            }
        };
        self.value(op, ty, &[value])
    }

    /// A part of a composite. A scalar is its own only part.
    pub fn extract(&mut self, value: Id, index: u32) -> Id {
        let part = self.part_type(self.type_of(value), index);
        if part == 0 { value } else { self.value(Op::CompositeExtract, part, &[value, index]) }
    }

    /// The first components of a vector.
    pub fn truncate(&mut self, value: Id, size: u32) -> Id {
        let (scalar, whole) = self.numeric_of(value);
        let ty = self.vector_type(scalar, size);
        match size {
            _ if size >= whole => value,
            1 => self.extract(value, 0),
            _ => self.value(Op::VectorShuffle, ty, &[&[value, value], &[0, 1, 2][..size as usize]].concat()),
        }
    }

    /// The vector of these scalars and vectors.
    pub fn join(&mut self, parts: &[Id]) -> Id {
        let (scalar, size) = (self.numeric_of(parts[0]).0, parts.iter().map(|part| self.numeric_of(*part).1).sum());
        let ty = self.vector_type(scalar, size);
        if let [only] = parts { *only } else { self.value(Op::CompositeConstruct, ty, parts) }
    }
}

impl Deref for Builder<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}
