//! Filtered reads: projection, offsets, gathers and shadows, in terms of plain sampling.

use triptych_spirv::{Dim, GlslStd450Op as Glsl, Id, ImageOperands, Op, Scalar};

use super::handle::{Handle, Operands, at_least_2d};
use crate::Descriptor;
use crate::ir::{Builder, Instruction};

/// The texels of a gather, in its order, from the one with the lowest coordinates.
const CORNERS: [[f32; 2]; 4] = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];

/// Where to sample.
#[derive(Clone, Copy)]
struct Place {
    /// Two or three normalised coordinates, or a direction.
    at: Id,
    layer: Option<Id>,
    /// What a shadow sampler compares with.
    reference: Option<Id>,
}

pub fn sample(builder: &mut Builder<'_>, handle: &Handle<'_>, instruction: &Instruction) -> Id {
    let has_reference = instruction.name().contains("Dref");
    let (place, operands) =
        (locate(builder, handle, instruction), Operands::new(instruction, 2 + usize::from(has_reference)));
    let Some(reference) = place.reference else {
        let texel = filtered(builder, handle, place, &operands);
        return handle.decode(builder, texel);
    };
    if handle.is_cube() {
        let texel = filtered(builder, handle, place, &operands);
        let depth = builder.extract(texel, 0);
        return builder.glsl(Glsl::Step, &[reference, depth]);
    }
    // Each of the four texels is compared, and the results are filtered.
    let (depths, weights) = footprint(builder, handle, place, &operands, 0);
    let lit = compare(builder, reference, depths);
    let (nearest, none) = (handle.field(builder, Op::BitwiseAnd, Descriptor::NEAREST_BIT), builder.uint(0));
    let (is_linear, half) = (builder.compare(Op::IEqual, nearest, none), builder.like(weights, 0.5));
    let rounded = builder.glsl(Glsl::Step, &[half, weights]);
    let weights = builder.select(is_linear, weights, rounded);
    let ([x, y], lit) =
        ([0, 1].map(|axis| builder.extract(weights, axis)), [0, 1, 2, 3].map(|n| builder.extract(lit, n)));
    let rows = [builder.glsl(Glsl::FMix, &[lit[3], lit[2], x]), builder.glsl(Glsl::FMix, &[lit[0], lit[1], x])];
    builder.glsl(Glsl::FMix, &[rows[0], rows[1], y])
}

pub fn gather(builder: &mut Builder<'_>, handle: &Handle<'_>, instruction: &Instruction) -> Id {
    let place = locate(builder, handle, instruction);
    let component = builder.constant_word(instruction.arg(2)).filter(|_| place.reference.is_none()).unwrap_or(0).min(3);
    let texels = if handle.is_cube() {
        let (at, vec4, component) =
            (with_layer(builder, place), builder.vector_type(Scalar::F32, 4), builder.uint(component));
        handle.read(builder, &mut |builder, texture| builder.value(Op::ImageGather, vec4, &[texture, at, component]))
    } else {
        footprint(builder, handle, place, &Operands::new(instruction, 3), component).0
    };
    match place.reference {
        Some(reference) => compare(builder, reference, texels),
        None => handle.decode(builder, texels),
    }
}

fn locate(builder: &mut Builder<'_>, handle: &Handle<'_>, instruction: &Instruction) -> Place {
    let (name, count) = (instruction.name(), handle.coordinates());
    let coordinates = builder.convert(instruction.arg(1), Scalar::F32);
    let mut reference = name.contains("Dref").then(|| builder.convert(instruction.arg(2), Scalar::F32));
    let mut at = builder.truncate(coordinates, count);
    if name.contains("Proj") {
        let divisor = builder.extract(coordinates, count);
        reference = reference.map(|reference| builder.op(Op::FDiv, &[reference, divisor]));
        let divisor = builder.join(&vec![divisor; count as usize]);
        at = builder.op(Op::FDiv, &[at, divisor]);
    }
    if handle.image.dim == Dim::DimRect {
        let size = handle.float_size(builder, 2);
        at = builder.op(Op::FDiv, &[at, size]);
    }
    let layer = handle.image.arrayed.then(|| {
        let (layer, zero, layers) =
            (builder.extract(coordinates, count), builder.float(0.0), builder.extract(handle.descriptor, 2));
        let (layer, layers) = (builder.glsl(Glsl::RoundEven, &[layer]), builder.convert(layers, Scalar::F32));
        let last = builder.op_with(Op::FSub, layers, 1.0);
        builder.glsl(Glsl::FClamp, &[layer, zero, last])
    });
    Place { at: at_least_2d(builder, at, 0.5), layer, reference }
}

fn with_layer(builder: &mut Builder<'_>, place: Place) -> Id {
    place.layer.map_or(place.at, |layer| builder.join(&[place.at, layer]))
}

/// 1 where the reference is at most the depth.
fn compare(builder: &mut Builder<'_>, reference: Id, depths: Id) -> Id {
    let references = builder.join(&[reference; 4]);
    builder.glsl(Glsl::Step, &[references, depths])
}

fn filtered(builder: &mut Builder<'_>, handle: &Handle<'_>, mut place: Place, operands: &Operands) -> Id {
    let (op, mut mask, levels) = match *operands {
        _ if handle.image.dim == Dim::DimRect => {
            (Op::ImageSampleExplicitLod, ImageOperands::LOD, vec![builder.float(0.0)])
        }
        Operands { lod: Some(lod), .. } => (Op::ImageSampleExplicitLod, ImageOperands::LOD, vec![lod]),
        Operands { gradients: Some(both), .. } => (
            Op::ImageSampleExplicitLod,
            ImageOperands::GRAD,
            both.map(|gradient| at_least_2d(builder, gradient, 0.0)).into(),
        ),
        Operands { bias: Some(bias), .. } => (Op::ImageSampleImplicitLod, ImageOperands::BIAS, vec![bias]),
        _ => (Op::ImageSampleImplicitLod, ImageOperands::NONE, Vec::new()),
    };
    let mut rest: Vec<Id> = levels.into_iter().map(|value| builder.convert(value, Scalar::F32)).collect();
    if let Some(offset) = operands.offset {
        if let Some(offset) = native_offset(builder, offset) {
            mask |= ImageOperands::CONST_OFFSET;
            rest.push(offset);
        } else {
            let (offset, size) =
                (float_offset(builder, offset), handle.float_size(builder, handle.coordinates().max(2)));
            let shift = builder.op(Op::FDiv, &[offset, size]);
            place.at = builder.op(Op::FAdd, &[place.at, shift]);
        }
    }
    let (at, vec4) = (with_layer(builder, place), builder.vector_type(Scalar::F32, 4));
    handle.read(builder, &mut |builder, texture| {
        builder.value(op, vec4, &[&[texture, at, mask.bits()], &rest[..]].concat())
    })
}

/// The offset as WGSL takes it: a constant from -8 to 7.
fn native_offset(builder: &mut Builder<'_>, offset: Id) -> Option<Id> {
    let (constant, size) = (builder.global(offset), builder.numeric_of(offset).1);
    let parts = if constant.op == Op::ConstantComposite { constant.args.clone() } else { vec![offset; size as usize] };
    let in_range =
        |part: Id| builder.constant_word(part).map(|word| word as i32).filter(|texels| (-8..8).contains(texels));
    let mut texels = parts.into_iter().map(in_range).collect::<Option<Vec<i32>>>()?;
    texels.resize(size.max(2) as usize, 0);
    let (ty, parts) =
        (builder.vector_type(Scalar::I32, size.max(2)), Vec::from_iter(texels.into_iter().map(|n| builder.int(n))));
    Some(builder.intern(Op::ConstantComposite, ty, &parts))
}

fn float_offset(builder: &mut Builder<'_>, offset: Id) -> Id {
    let offset = builder.convert(offset, Scalar::I32);
    let offset = builder.convert(offset, Scalar::F32);
    at_least_2d(builder, offset, 0.0)
}

/// One component of the four texels that linear filtering of the largest level would weigh, and their weights.
/// Sampling at the texels' centres gives them exactly, wraps them, and works in WebGL 2, which has no gather.
fn footprint(
    builder: &mut Builder<'_>,
    handle: &Handle<'_>,
    place: Place,
    operands: &Operands,
    component: u32,
) -> (Id, Id) {
    let size = handle.float_size(builder, 2);
    let texel = builder.op(Op::FMul, &[place.at, size]);
    let texel = builder.op_with(Op::FSub, texel, 0.5);
    let lowest = builder.glsl(Glsl::Floor, &[texel]);
    let largest_level = Operands { lod: Some(builder.float(0.0)), ..Operands::default() };
    let components = [0, 1, 2, 3].map(|index| {
        let own_offset = operands.offsets.map(|offsets| builder.extract(offsets, index));
        let corner =
            if own_offset.is_some() { [0.0; 2] } else { CORNERS[index as usize] }.map(|side| builder.float(side + 0.5));
        let corner = builder.join(&corner);
        let mut centre = builder.op(Op::FAdd, &[lowest, corner]);
        if let Some(offset) = own_offset.or(operands.offset) {
            let offset = float_offset(builder, offset);
            centre = builder.op(Op::FAdd, &[centre, offset]);
        }
        let at = builder.op(Op::FDiv, &[centre, size]);
        let texel = filtered(builder, handle, Place { at, ..place }, &largest_level);
        builder.extract(texel, component)
    });
    (builder.join(&components), builder.op(Op::FSub, &[texel, lowest]))
}
