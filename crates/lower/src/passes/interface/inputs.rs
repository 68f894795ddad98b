//! The place and the sample that are being shaded, and the built-ins that follow from them.

use triptych_inputs::{BuiltInScalar, SAMPLE_POSITIONS};
use triptych_ir::reflect::Variable;
use triptych_ir::{Builder, Id, operands};
use triptych_spirv::{BuiltIn, Decoration, GlslStd450Op, Op, Scalar, StorageClass};

use super::Header;
use crate::passes::pointers::decorate;
use crate::passes::state::{State, named_variable};

fn scalars(variable: &Variable) -> Vec<BuiltInScalar> {
    variable.decorations.built_in.map(BuiltInScalar::all_of).unwrap_or_default()
}

/// Any other input arrives among the constants.
pub fn is_computed(variable: &Variable) -> bool {
    scalars(variable).into_iter().any(|scalar| scalar.varying().is_none())
}

/// Where a sample lies within its pixel.
pub fn sample_position(builder: &mut Builder<'_>, sample: Id) -> Id {
    let sample = builder.convert(sample, Scalar::U32);
    let sample = builder.op_with(Op::BitwiseAnd, sample, 3);
    let float = builder.scalar_type(Scalar::F32);
    let vec4 = builder.vector_type(Scalar::F32, 4);
    let coordinates = [0, 1].map(|axis| {
        let places = SAMPLE_POSITIONS.map(|place| builder.float(place[axis]));
        let places = builder.composite_constant(vec4, &places);
        builder.value(Op::VectorExtractDynamic, float, operands![places, sample])
    });
    builder.join(&coordinates)
}

/// Sets the position in the picture, and the sample, from the position in the target, which it gives.
pub fn set_position(builder: &mut Builder<'_>, state: State, header: &Header, per_sample: bool) -> Id {
    let vec4 = builder.vector_type(Scalar::F32, 4);
    let input = named_variable(builder, "target_position", StorageClass::Input, vec4);
    decorate(builder, input, Decoration::BuiltIn, BuiltIn::FragCoord);
    let whole = builder.load(input);
    let in_target = builder.truncate(whole, 2);
    let mut pixel = builder.glsl(GlslStd450Op::Floor, &[in_target]);
    let mut within = builder.like(pixel, 0.5);
    if per_sample {
        let tile = builder.glsl(GlslStd450Op::Step, &[header.tile, pixel]);
        let corner = builder.op(Op::FMul, &[tile, header.tile]);
        pixel = builder.op(Op::FSub, &[pixel, corner]);
        let sample = sample_of_tile(builder, tile);
        builder.store(state.sample, sample);
        within = sample_position(builder, sample);
    }
    let pixel = builder.op(Op::FMul, &[pixel, header.stride]);
    let position = builder.op(Op::FAdd, &[pixel, within]);
    builder.store(state.position, position);
    whole
}

/// The tiles lie in two rows of two.
fn sample_of_tile(builder: &mut Builder<'_>, tile: Id) -> Id {
    let tile = builder.convert(tile, Scalar::U32);
    let [column, row] = [0, 1].map(|axis| builder.extract(tile, axis));
    let first_in_row = builder.op_with(Op::IMul, row, 2);
    builder.op(Op::IAdd, &[first_in_row, column])
}

pub fn set_built_in(builder: &mut Builder<'_>, state: State, variable: &Variable, pixel_center_integer: bool) {
    let part_count = builder.part_count(variable.ty);
    for (index, scalar) in (0..part_count.unwrap_or(1)).zip(scalars(variable)) {
        let Some(value) = compute(builder, state, scalar, pixel_center_integer) else { continue };
        let target = if part_count.is_some() { builder.access_at(variable.id, &[index]) } else { variable.id };
        let (wanted, _) = builder.shape(builder.pointee(target));
        let value = builder.convert(value, wanted);
        builder.store(target, value);
    }
}

fn compute(builder: &mut Builder<'_>, state: State, scalar: BuiltInScalar, pixel_center_integer: bool) -> Option<Id> {
    Some(match scalar {
        BuiltInScalar::Position(axis) => {
            let position = builder.load(state.position);
            let along = builder.extract(position, axis as u32);
            if pixel_center_integer { builder.op_with(Op::FSub, along, 0.5) } else { along }
        }
        BuiltInScalar::Number(number) => builder.float(number),
        BuiltInScalar::Sample => builder.load(state.sample),
        BuiltInScalar::SamplePosition(axis) => {
            let sample = builder.load(state.sample);
            let position = sample_position(builder, sample);
            builder.extract(position, axis as u32)
        }
        BuiltInScalar::SampleBit => sample_bit(builder, state),
        // A built-in with the first is not computed, and `support` has refused the second.
        BuiltInScalar::Varying(_) | BuiltInScalar::ByPixelOfQuad(_) => return None,
    })
}

/// A `uint` with the bit of the sample that is being shaded.
pub fn sample_bit(builder: &mut Builder<'_>, state: State) -> Id {
    let one = builder.uint(1);
    let sample = builder.load(state.sample);
    builder.op(Op::ShiftLeftLogical, &[one, sample])
}
