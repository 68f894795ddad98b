//! What the entry point writes to its two targets.

use triptych_ir::{Builder, Id, Module, Reflection, reflect};
use triptych_spirv::{Decoration, Op, Scalar, ScalarKind, StorageClass};

use super::inputs::sample_bit;
use crate::passes::pointers::decorate;
use crate::passes::state::{State, named_variable};
use crate::{Output, status};

/// A scalar or vector that can be drawn.
pub struct Choice {
    pub output: Output,
    variable: Id,
    path: Vec<u32>,
    /// A scalar id is grey, where a scalar output is red.
    is_grey: bool,
}

impl Choice {
    /// `variable` holds the id's last value.
    pub fn of_id(module: &Module, id: Id, variable: Id) -> Option<Choice> {
        let (_, ty) = module.pointer(variable)?;
        let (scalar, components) = module.numeric(ty)?;
        let output = Output { name: format!("%{id}"), scalar: widened(scalar), components };
        Some(Choice { output, variable, path: Vec::new(), is_grey: components == 1 })
    }

    /// Those outputs that the shader mentions.
    pub fn of_outputs(module: &Module, reflection: &Reflection) -> Vec<Choice> {
        let is_offered = |output: &reflect::Output| output.is_drawn && module.global(output.variable).is_some();
        let choice = |reflect::Output { name, variable, path, scalar, components, .. }| Choice {
            output: Output { name, scalar: widened(scalar), components },
            variable,
            path,
            is_grey: false,
        };
        reflection.outputs().into_iter().filter(is_offered).map(choice).collect()
    }

    fn bits(&self, builder: &mut Builder<'_>) -> Id {
        let pointer = builder.access_at(self.variable, &self.path);
        let value = builder.load(pointer);
        let value = builder.convert(value, self.output.scalar);
        let value = if self.is_grey { builder.splat(value, 3) } else { value };
        let colour = builder.pad_to_colour(value);
        builder.bitcast(colour, Scalar::U32)
    }
}

fn widened(scalar: Scalar) -> Scalar {
    if scalar.kind == ScalarKind::Bool { Scalar::F32 } else { Scalar { width: 32, ..scalar } }
}

/// `gl_SampleMask` keeps every sample until the shader says otherwise.
pub fn open_sample_mask(builder: &mut Builder<'_>, mask: Id) {
    let word = builder.access_at(mask, &[0]);
    let (scalar, _) = builder.shape(builder.pointee(word));
    let all = builder.scalar_constant(scalar, u64::MAX);
    builder.store(word, all);
}

pub fn apply_sample_mask(builder: &mut Builder<'_>, state: State, mask: Id) {
    let word = builder.access_at(mask, &[0]);
    let word = builder.load(word);
    let word = builder.convert(word, Scalar::U32);
    let own = sample_bit(builder, state);
    let own = builder.op(Op::BitwiseAnd, &[word, own]);
    let is_masked = builder.compare_with(Op::IEqual, own, 0);
    let was_discarded = builder.load(state.discarded);
    let is_discarded = builder.op(Op::LogicalOr, &[was_discarded, is_masked]);
    builder.store(state.discarded, is_discarded);
}

/// `selector` is the index of the choice that is drawn.
pub fn write_targets(builder: &mut Builder<'_>, state: State, selector: Id, choices: &[Choice]) {
    let uvec4 = builder.vector_type(Scalar::U32, 4);
    let indices = Vec::from_iter(0..choices.len() as u32);
    let bits = if choices.is_empty() {
        builder.zero(uvec4)
    } else {
        builder.choose(uvec4, selector, &indices, &mut |builder, index| choices[index as usize].bits(builder))
    };
    let status = status_bits(builder, state);
    for (location, name, value) in [(0, "drawn", bits), (1, "status", status)] {
        let ty = builder.type_id(value);
        let target = named_variable(builder, name, StorageClass::Output, ty);
        decorate(builder, target, Decoration::Location, location);
        builder.store(target, value);
    }
}

pub fn status_bits(builder: &mut Builder<'_>, state: State) -> Id {
    let fuel = builder.load(state.fuel);
    let is_spent = builder.compare_with(Op::SLessThan, fuel, 0);
    let was_not_stopped = builder.compare_with(Op::SGreaterThan, fuel, State::STOPPED);
    let ran_out = builder.op(Op::LogicalAnd, &[is_spent, was_not_stopped]);
    let is_discarded = builder.load(state.discarded);
    let bits = [(is_discarded, status::DISCARDED), (ran_out, status::OUT_OF_BUDGET)].map(|(is_set, bit)| {
        let bit = builder.uint(bit);
        let zero = builder.uint(0);
        builder.select(is_set, bit, zero)
    });
    builder.op(Op::BitwiseOr, &bits)
}
