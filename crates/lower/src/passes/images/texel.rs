//! Reads and writes of single texels. Samples are layers, and an image that may be written lives in storage.

use triptych_inputs::SAMPLE_POSITIONS;
use triptych_spirv::{Dim, Id, ImageOperands, Op, Scalar};

use super::handle::{Handle, Operands, at_least_2d};
use super::units::shape;
use crate::Shape;
use crate::ir::{Builder, State};

pub const SAMPLES: u32 = SAMPLE_POSITIONS.len() as u32;

struct Texel {
    /// A `uvec3` of x, y and the depth or slice, and the same for the image's size.
    at: Id,
    size: Id,
    is_inside: Id,
}

fn locate(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, operands: &Operands) -> Texel {
    let (image, zero) = (handle.image, builder.uint(0));
    let count = handle.coordinates() - u32::from(handle.is_cube());
    let coordinates = builder.convert(coordinates, Scalar::U32);
    let mut at = builder.truncate(coordinates, count);
    if let Some(offset) = operands.offset.map(|offset| builder.convert(offset, Scalar::U32)) {
        at = builder.op(Op::IAdd, &[at, offset]);
    }
    let mut size = handle.size(builder, count.max(2), operands.lod);
    at = at_least_2d(builder, at, 0.0);
    if image.dim == Dim::DimSubpassData {
        let pixel = builder.get(State::Position);
        let pixel = builder.convert(pixel, Scalar::U32);
        at = builder.op(Op::IAdd, &[at, pixel]);
        at = builder.op(Op::UMod, &[at, size]);
    }
    if count < 3 {
        let mut slice = if image.arrayed || handle.is_cube() { builder.extract(coordinates, count) } else { zero };
        let per_layer = if handle.is_cube() {
            6
        } else if image.multisampled {
            SAMPLES
        } else {
            1
        };
        if let Some(sample) = operands.sample.filter(|_| image.multisampled) {
            let (first, sample) =
                (builder.op_with(Op::IMul, slice, SAMPLES.into()), builder.convert(sample, Scalar::U32));
            slice = builder.op(Op::IAdd, &[first, sample]);
        }
        let layers = builder.extract(handle.descriptor, 2);
        let slices = builder.op_with(Op::IMul, layers, per_layer.into());
        (at, size) = (builder.join(&[at, slice]), builder.join(&[size, slices]));
    }
    let (inside, bool) = (builder.compare(Op::ULessThan, at, size), builder.scalar_type(Scalar::BOOL));
    Texel { at, size, is_inside: builder.value(Op::All, bool, &[inside]) }
}

/// Outside the image it gives zero.
pub fn read(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, operands: &Operands) -> Id {
    let texel = locate(builder, handle, coordinates, operands);
    let value = if handle.units.is_empty() {
        let pointer = slot(builder, handle, &texel);
        let bits = builder.load(pointer);
        builder.bitcast(bits, Scalar { width: 32, ..handle.image.texel })
    } else {
        let at = builder.truncate(texel.at, if shape(handle.image) == Shape::Flat { 2 } else { 3 });
        let (at, vec4) = (builder.bitcast(at, Scalar::I32), builder.vector_type(Scalar::F32, 4));
        let level = operands.lod.map(|lod| builder.convert(lod, Scalar::I32)).unwrap_or_else(|| builder.int(0));
        let value = handle.read(builder, &mut |builder, texture| {
            let image_type = builder.global(builder.type_of(texture)).arg(0);
            let image = builder.value(Op::Image, image_type, &[texture]);
            builder.value(Op::ImageFetch, vec4, &[image, at, ImageOperands::LOD.bits(), level])
        });
        handle.decode(builder, value)
    };
    let zero = builder.like(value, 0.0);
    builder.select(texel.is_inside, value, zero)
}

pub fn write(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, value: Id, operands: &Operands) {
    let (pointer, (scalar, size)) = (pointer(builder, handle, coordinates, operands), builder.numeric_of(value));
    let scalar = Scalar { width: 32, ..scalar };
    let mut parts = vec![builder.convert(value, scalar)];
    parts.extend((size..4).map(|index| builder.constant(scalar, 1, scalar.from_f64((index == 3).into()) as u32)));
    let whole = builder.join(&parts);
    let bits = builder.bitcast(whole, Scalar::U32);
    builder.store(pointer, bits);
}

/// A pointer to the `uvec4` of a texel in storage.
pub fn pointer(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, operands: &Operands) -> Id {
    let texel = locate(builder, handle, coordinates, operands);
    slot(builder, handle, &texel)
}

/// Texel 0 belongs to no image, and takes all that falls outside one.
fn slot(builder: &mut Builder<'_>, handle: &Handle<'_>, texel: &Texel) -> Id {
    let mut index = builder.extract(texel.at, 2);
    for axis in [1, 0] {
        let (side, along) = (builder.extract(texel.size, axis), builder.extract(texel.at, axis));
        index = builder.op(Op::IMul, &[index, side]);
        index = builder.op(Op::IAdd, &[index, along]);
    }
    let (start, zero, texels) = (handle.place(builder), builder.uint(0), builder.state(State::Texels));
    let index = builder.op(Op::IAdd, &[start, index]);
    let index = builder.select(texel.is_inside, index, zero);
    builder.access(texels, &[zero, index])
}
