//! Reads and writes of single texels. Samples are layers, and an image that may be written lives in storage.

use triptych_inputs::SAMPLE_POSITIONS;
use triptych_ir::image::Options;
use triptych_ir::{Builder, Id, operands};
use triptych_spirv::{Dim, ImageOperands, Op, Scalar};

use super::format;
use super::handle::{Handle, at_least_2d};
use super::units::shape;
use crate::Shape;

pub const SAMPLES: u32 = SAMPLE_POSITIONS.len() as u32;
const FACES: u32 = 6;

struct Texel {
    /// A `uvec3` of x, y and the depth or slice.
    at: Id,
    /// The same for the image's size.
    size: Id,
    is_inside: Id,
}

fn locate(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, options: &Options) -> Texel {
    let sides = handle.sides();
    let coordinates = builder.convert(coordinates, Scalar::U32);
    let mut at = builder.truncate(coordinates, sides);
    if let Some(offset) = options.offset {
        let offset = builder.convert(offset, Scalar::U32);
        at = builder.op(Op::IAdd, &[at, offset]);
    }
    at = at_least_2d(builder, at, 0.0);
    let mut size = handle.size(builder, sides.max(2), options.lod);
    if handle.image.dim == Dim::DimSubpassData {
        let pixel = builder.load(handle.state.position);
        let pixel = builder.convert(pixel, Scalar::U32);
        at = builder.op(Op::IAdd, &[at, pixel]);
        at = builder.op(Op::UMod, &[at, size]);
    }
    if sides < 3 {
        let slice = slice(builder, handle, coordinates, options);
        let slices = slice_count(builder, handle);
        at = builder.join(&[at, slice]);
        size = builder.join(&[size, slices]);
    }
    let inside = builder.compare(Op::ULessThan, at, size);
    let bool = builder.scalar_type(Scalar::BOOL);
    Texel { at, size, is_inside: builder.value(Op::All, bool, operands![inside]) }
}

/// Which layer, face or sample.
fn slice(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, options: &Options) -> Id {
    let has_layer = handle.image.arrayed || handle.is_cube();
    let layer = if has_layer { builder.extract(coordinates, handle.sides()) } else { builder.uint(0) };
    let Some(sample) = options.sample.filter(|_| handle.image.multisampled) else { return layer };
    let first = builder.op_with(Op::IMul, layer, SAMPLES);
    let sample = builder.convert(sample, Scalar::U32);
    builder.op(Op::IAdd, &[first, sample])
}

fn slice_count(builder: &mut Builder<'_>, handle: &Handle<'_>) -> Id {
    let layers = handle.layers(builder);
    if handle.is_cube() {
        builder.op_with(Op::IMul, layers, FACES)
    } else if handle.image.multisampled {
        builder.op_with(Op::IMul, layers, SAMPLES)
    } else {
        layers
    }
}

/// Outside the image it gives zero. The format is applied here too, so that it holds for the texels that an image
/// starts with.
pub fn read(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, options: &Options) -> Id {
    let texel = locate(builder, handle, coordinates, options);
    let mut value = if handle.is_in_storage() {
        let pointer = slot(builder, handle, &texel);
        let bits = builder.load(pointer);
        builder.bitcast(bits, handle.texel())
    } else {
        fetch(builder, handle, &texel, options.lod)
    };
    if handle.image.storage {
        value = format::stored(builder, handle.image.format, value);
    }
    let zero = builder.like(value, 0);
    builder.select(texel.is_inside, value, zero)
}

fn fetch(builder: &mut Builder<'_>, handle: &Handle<'_>, texel: &Texel, level: Option<Id>) -> Id {
    let at = builder.truncate(texel.at, if shape(handle.image) == Shape::Flat { 2 } else { 3 });
    let at = builder.bitcast(at, Scalar::I32);
    let level = match level {
        Some(level) => builder.convert(level, Scalar::I32),
        None => builder.int(0),
    };
    let image_type = super::image_type(builder, shape(handle.image), Scalar::F32);
    let value = handle.read(builder, &mut |builder, texture, vec4| {
        let image = builder.value(Op::Image, image_type, operands![texture]);
        builder.value(Op::ImageFetch, vec4, operands![image, at, ImageOperands::LOD, level])
    });
    handle.decode(builder, value)
}

pub fn write(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, value: Id, options: &Options) {
    let pointer = pointer(builder, handle, coordinates, options);
    let (scalar, _) = builder.shape_of(value);
    let widened = builder.convert(value, Scalar { width: 32, ..scalar });
    let whole = builder.pad_to_colour(widened);
    let stored = format::stored(builder, handle.image.format, whole);
    let bits = builder.bitcast(stored, Scalar::U32);
    builder.store(pointer, bits);
}

/// A pointer to the `uvec4` of a texel in storage.
pub fn pointer(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id, options: &Options) -> Id {
    let texel = locate(builder, handle, coordinates, options);
    slot(builder, handle, &texel)
}

/// Texel 0 belongs to no image, and takes all that falls outside one.
fn slot(builder: &mut Builder<'_>, handle: &Handle<'_>, texel: &Texel) -> Id {
    let mut index = builder.extract(texel.at, 2);
    for axis in [1, 0] {
        let side = builder.extract(texel.size, axis);
        let along = builder.extract(texel.at, axis);
        index = builder.op(Op::IMul, &[index, side]);
        index = builder.op(Op::IAdd, &[index, along]);
    }
    let start = handle.place(builder);
    let index = builder.op(Op::IAdd, &[start, index]);
    let zero = builder.uint(0);
    let index = builder.select(texel.is_inside, index, zero);
    builder.access(handle.state.texels, &[zero, index])
}
