//! Parts of structs, arrays and matrices.

use triptych_ir::{Id, Instruction, Operand, Type};
use triptych_spirv::Op;

use super::vectors::Component;
use super::{Folded, Folder, LONGEST_TRAIL};
use crate::context::Context;

/// The most parts of a constant that is made by changing another.
const MOST_PARTS: u32 = 16;

/// `None` unless the value is a constant that has this part.
pub fn constant_part(context: &mut Context, value: Id, index: u32) -> Option<Id> {
    let constant = context.module.global(value)?;
    let ty = constant.ty.filter(|ty| context.module.part_count(*ty).is_some_and(|count| index < count))?;
    match constant.op {
        Op::ConstantComposite | Op::SpecConstantComposite => constant.id(index as usize).ok(),
        Op::ConstantNull => context.module.part_type(ty, index).map(|part| context.unset(part)),
        _ => None,
    }
}

fn extract(composite: Id, way: &[u32]) -> Folded {
    match way {
        [] => Folded::Value(composite),
        _ => Folded::Instruction(
            Op::CompositeExtract,
            [composite.into()].into_iter().chain(way.iter().copied().map(Operand::Literal)).collect(),
        ),
    }
}

impl Folder<'_> {
    /// Whether a `CompositeConstruct` of the value's type has one operand for each part.
    fn is_aggregate(&self, value: Id) -> bool {
        matches!(self.context.module.value_type(value), Type::Struct(_) | Type::Array { .. } | Type::Matrix { .. })
    }

    pub fn fold_extract(&mut self, instruction: &Instruction) -> Option<Folded> {
        let (mut composite, mut way) = (instruction.id(0).ok()?, instruction.literals_from(1).ok()?);
        for _ in 0..LONGEST_TRAIL {
            let Some(&index) = way.first() else { break };
            if matches!(self.context.module.value_type(composite), Type::Vector { .. }) {
                match self.trace(Component::Of(composite, index)) {
                    Component::Scalar(scalar) => return Some(Folded::Value(scalar)),
                    Component::Of(vector, index) => (composite, way) = (vector, vec![index]),
                }
                break;
            }
            match self.step_back(composite, &way) {
                Some(earlier) => (composite, way) = earlier,
                None => break,
            }
        }
        Some(extract(composite, &way))
    }

    /// An earlier value that has the same part, and the way to it there.
    fn step_back(&mut self, composite: Id, way: &[u32]) -> Option<(Id, Vec<u32>)> {
        let (&index, rest) = way.split_first().filter(|_| self.is_aggregate(composite))?;
        if let Some(part) = constant_part(self.context, composite, index) {
            return Some((part, rest.to_vec()));
        }
        let maker = self.definition(composite)?;
        match maker.op {
            Op::CompositeConstruct => Some((maker.id(index as usize).ok()?, rest.to_vec())),
            Op::CompositeExtract => Some((maker.id(0).ok()?, [&maker.literals_from(1).ok()?, way].concat()))
                .filter(|(_, way)| way.len() < 256),
            Op::CompositeInsert => {
                let ([part, before], place) = (maker.ids().ok()?, maker.literals_from(2).ok()?);
                match way.strip_prefix(place.as_slice()) {
                    Some(rest) => Some((part, rest.to_vec())),
                    None => (!place.starts_with(way)).then(|| (before, way.to_vec())),
                }
            }
            _ => None,
        }
    }

    pub fn fold_construct(&mut self, instruction: &Instruction) -> Option<Folded> {
        let (ty, parts) = (instruction.ty?, instruction.ids_from(0).ok()?);
        if !self.is_aggregate(instruction.result?) || self.context.module.part_count(ty) != Some(parts.len() as u32) {
            return None;
        }
        if parts.iter().all(|part| self.context.module.is_constant(*part)) {
            return Some(Folded::Value(self.context.module.composite_constant(ty, &parts)));
        }
        // All the parts of one value, in their order, are that value.
        let source = |(index, part): (u32, &Id)| {
            let (last, rest) =
                self.definition(*part).filter(|it| it.op == Op::CompositeExtract)?.operands.split_last()?;
            (*last == Operand::Literal(index)).then_some(rest)
        };
        let mut sources = (0..).zip(&parts).map(source);
        let first = sources.next()??;
        let (whole, way) = (first.first()?.id()?, Vec::from_iter(first.iter().filter_map(Operand::literal)));
        let module = &self.context.module;
        let reached = way.iter().try_fold(module.type_of(whole)?, |ty, index| module.part_type(ty, *index));
        (reached == Some(ty) && sources.all(|source| source == Some(first))).then(|| extract(whole, &way))
    }

    /// Once every part is known, the aggregate is constructed from them.
    pub fn fold_insert(&mut self, instruction: &Instruction) -> Option<Folded> {
        let [Operand::Id(new), Operand::Id(before), Operand::Literal(place)] = instruction.operands[..] else {
            return None;
        };
        let count = self.context.module.part_count(instruction.ty?).filter(|count| *count <= MOST_PARTS)?;
        let mut parts = Vec::new();
        for index in 0..count {
            let mut known = if index == place { (new, Vec::new()) } else { (before, vec![index]) };
            for _ in 0..LONGEST_TRAIL {
                let Some(earlier) = self.step_back(known.0, &known.1) else { break };
                known = earlier;
            }
            parts.push(known.1.is_empty().then_some(Operand::Id(known.0))?);
        }
        Some(Folded::Instruction(Op::CompositeConstruct, parts))
    }
}
