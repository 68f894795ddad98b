//! Replaces an instruction by a constant, by a value that is already there, or by a simpler instruction.

mod aggregates;
mod algebra;
mod vectors;

use rustc_hash::FxHashMap;
use triptych_ir::{Function, Id, Instruction, Operand, Result, Type};
use triptych_spirv::Op;

pub use aggregates::constant_part;

use crate::context::Context;
use crate::evaluate::evaluate;
use crate::substitution::Substitution;

/// How many instructions are looked through to find where a part of a value came from.
const LONGEST_TRAIL: usize = 64;

pub enum Folded {
    Value(Id),
    Instruction(Op, Vec<Operand>),
}

struct Folder<'a> {
    context: &'a mut Context,
    function: &'a Function,
    /// Those that have been passed, so that all their operands are up to date.
    positions: &'a FxHashMap<Id, (usize, usize)>,
}

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    let mut positions = FxHashMap::default();
    let mut substitution = Substitution::default();
    let mut has_changed = false;
    for index in 0..function.blocks.len() {
        for at in 0..function.blocks[index].instructions.len() {
            substitution.update(&mut function.blocks[index].instructions[at]);
            let instruction = &function.blocks[index].instructions[at];
            let Some(id) = instruction.result else { continue };
            let may_fold = context.is_plain(id);
            match may_fold.then(|| Folder { context, function, positions: &positions }.fold(instruction)).flatten() {
                Some(Folded::Value(value)) if context.module.type_of(value) == instruction.ty => {
                    substitution.insert(id, value)
                }
                Some(Folded::Instruction(op, operands)) if op != instruction.op || operands != instruction.operands => {
                    let instruction = &mut function.blocks[index].instructions[at];
                    instruction.op = op;
                    instruction.operands = operands;
                    has_changed = true;
                }
                _ => {}
            }
            positions.insert(id, (index, at));
        }
    }
    Ok(substitution.apply(function) || has_changed)
}

impl<'a> Folder<'a> {
    /// Of a value that the function computes, and that has no decoration to keep.
    fn definition(&self, id: Id) -> Option<&'a Instruction> {
        let &(block, at) = self.positions.get(&id).filter(|_| self.context.is_plain(id))?;
        Some(&self.function.blocks[block].instructions[at])
    }

    fn fold(&mut self, instruction: &Instruction) -> Option<Folded> {
        let ty = instruction.ty.filter(|ty| self.context.has_constants_of(*ty))?;
        let is_vector = matches!(self.context.module.ty(ty), Type::Vector { .. });
        match instruction.op {
            Op::CopyObject => instruction.operand_ids().next().map(Folded::Value),
            Op::Phi => {
                let mut values =
                    instruction.incoming().map(|(value, _)| value).filter(|value| Some(*value) != instruction.result);
                let first = values.next()?;
                values.all(|value| value == first).then_some(Folded::Value(first))
            }
            Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle if is_vector => {
                self.fold_vector(instruction)
            }
            Op::CompositeConstruct => self.fold_construct(instruction),
            Op::CompositeInsert => self.fold_insert(instruction),
            Op::CompositeExtract => self.fold_extract(instruction),
            Op::Load | Op::Variable => None,
            _ => {
                let module = &self.context.module;
                match evaluate(self.context, instruction, &|id| module.constant_components(id)) {
                    Some(components) => self.constant(ty, &components),
                    None => self.fold_algebra(instruction),
                }
            }
        }
    }

    fn constant(&mut self, ty: Id, components: &[u64]) -> Option<Folded> {
        let module = &mut self.context.module;
        let (scalar, _) = module.numeric(ty)?;
        Some(Folded::Value(
            match Vec::from_iter(components.iter().map(|bits| module.scalar_constant(scalar, *bits)))[..] {
                [only] => only,
                ref parts => module.composite_constant(ty, parts),
            },
        ))
    }
}
