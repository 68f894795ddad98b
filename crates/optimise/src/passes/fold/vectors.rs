//! Follows each component of a vector back to where it came from, and builds the vector from there in one step.

use triptych_ir::{Id, Instruction, Operand, Type, operands};
use triptych_spirv::Op;

use super::{Folded, Folder, LONGEST_TRAIL, constant_part};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Component {
    Scalar(Id),
    Of(Id, u32),
}

impl Folder<'_> {
    fn size(&self, value: Id) -> Option<u32> {
        let module = &self.context.module;
        Some(module.numeric(module.type_of(value)?)?.1)
    }

    /// Where one component of the instruction's result is taken from.
    fn step(&self, instruction: &Instruction, mut index: u32) -> Option<Component> {
        let parts = match instruction.op {
            Op::CompositeInsert => {
                let [scalar, vector] = instruction.ids().ok()?;
                return Some(if instruction.literal(2).ok()? == index {
                    Component::Scalar(scalar)
                } else {
                    Component::Of(vector, index)
                });
            }
            Op::VectorShuffle => {
                index = instruction.literal(2 + index as usize).ok()?;
                instruction.operand_ids()
            }
            Op::CompositeConstruct => instruction.operand_ids(),
            _ => return None,
        };
        for part in parts {
            match self.size(part)? {
                1 if index == 0 => return Some(Component::Scalar(part)),
                size if index < size => return Some(Component::Of(part, index)),
                size => index -= size,
            }
        }
        None
    }

    pub fn trace(&mut self, mut component: Component) -> Component {
        for _ in 0..LONGEST_TRAIL {
            let Component::Of(vector, index) = component else { break };
            let constant = constant_part(self.context, vector, index).map(Component::Scalar);
            let Some(earlier) = constant.or_else(|| self.step(self.definition(vector)?, index)) else { break };
            component = earlier;
        }
        component
    }

    /// A scalar that was extracted from a vector counts as that component.
    fn as_part(&self, component: Component) -> Option<(Id, u32)> {
        match component {
            Component::Of(vector, index) => Some((vector, index)),
            Component::Scalar(scalar) => {
                match self.definition(scalar).filter(|it| it.op == Op::CompositeExtract)?.operands[..] {
                    [Operand::Id(vector), Operand::Literal(index)]
                        if matches!(self.context.module.value_type(vector), Type::Vector { .. }) =>
                    {
                        Some((vector, index))
                    }
                    _ => None,
                }
            }
        }
    }

    pub fn fold_vector(&mut self, instruction: &Instruction) -> Option<Folded> {
        let size = self.size(instruction.result?)?;
        let steps = (0..size).map(|index| self.step(instruction, index)).collect::<Option<Vec<_>>>()?;
        let components = Vec::from_iter(steps.into_iter().map(|component| self.trace(component)));
        if let Some(parts) = components.iter().map(|component| self.as_part(*component)).collect::<Option<Vec<_>>>()
            && let Some(folded) = self.shuffle(&parts)
        {
            return Some(folded);
        }

        // Each piece is a scalar, or a whole vector in its own order.
        let mut pieces = Vec::new();
        let mut rest = components.as_slice();
        while let Some(first) = rest.first() {
            let whole = self.as_part(*first).map(|(vector, _)| vector).filter(|vector| {
                let size = self.size(*vector).unwrap_or(u32::MAX);
                (0..size).all(|index| {
                    rest.get(index as usize).and_then(|each| self.as_part(*each)) == Some((*vector, index))
                })
            });
            let piece = match (whole, *first) {
                (Some(piece), _) | (None, Component::Scalar(piece)) => piece,
                _ => return None,
            };
            rest = rest.get(self.size(piece)? as usize..)?;
            pieces.push(piece);
        }
        let module = &mut self.context.module;
        Some(match pieces.iter().all(|piece| module.is_constant(*piece)) && pieces.len() == size as usize {
            true => Folded::Value(module.composite_constant(instruction.ty?, &pieces)),
            false => Folded::Instruction(Op::CompositeConstruct, pieces.into_iter().map(Operand::Id).collect()),
        })
    }

    /// `None` if the parts are from more than two vectors.
    fn shuffle(&self, parts: &[(Id, u32)]) -> Option<Folded> {
        let first = parts.first()?.0;
        let second = parts.iter().map(|part| part.0).find(|vector| *vector != first).unwrap_or(first);
        let size = self.size(first)?;
        if parts.iter().copied().eq((0..size).map(|index| (first, index))) {
            return Some(Folded::Value(first));
        }
        let mut operands = operands![first, second];
        for &(vector, index) in parts {
            let start = if vector == first { 0 } else { (vector == second).then_some(size)? };
            operands.push(Operand::Literal(start + index));
        }
        Some(Folded::Instruction(Op::VectorShuffle, operands))
    }
}
