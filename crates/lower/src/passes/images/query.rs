//! Questions about an image, answered from its descriptor.

use triptych_spirv::{GlslStd450Op as Glsl, Id, Op, Scalar};

use super::handle::{Handle, at_least_2d};
use crate::ir::Builder;

pub fn size(builder: &mut Builder<'_>, handle: &Handle<'_>, level: Option<Id>) -> Id {
    let mut parts = vec![handle.size(builder, handle.coordinates() - u32::from(handle.is_cube()), level)];
    parts.extend(handle.image.arrayed.then(|| builder.extract(handle.descriptor, 2)));
    builder.join(&parts)
}

/// The level that sampling would use, and the level of detail before it is clamped.
pub fn lod(builder: &mut Builder<'_>, handle: &Handle<'_>, coordinates: Id) -> Id {
    let (coordinates, float) = (builder.convert(coordinates, Scalar::F32), builder.scalar_type(Scalar::F32));
    let at = builder.truncate(coordinates, handle.coordinates());
    let texel = if handle.is_cube() {
        // On the cube's surface, which is two units across.
        let lengths = builder.glsl(Glsl::FAbs, &[at]);
        let [x, y, z] = [0, 1, 2].map(|axis| builder.extract(lengths, axis));
        let major = builder.glsl(Glsl::FMax, &[x, y]);
        let (major, side) = (builder.glsl(Glsl::FMax, &[major, z]), handle.float_size(builder, 1));
        let half_side = builder.op_with(Op::FMul, side, 0.5);
        let scale = builder.op(Op::FDiv, &[half_side, major]);
        builder.op(Op::VectorTimesScalar, &[at, scale])
    } else {
        let size = handle.float_size(builder, handle.coordinates());
        let texel = builder.op(Op::FMul, &[at, size]);
        at_least_2d(builder, texel, 0.0)
    };
    let squares = [Op::DPdx, Op::DPdy].map(|op| {
        let slope = builder.op(op, &[texel]);
        builder.value(Op::Dot, float, &[slope, slope])
    });
    let longest = builder.glsl(Glsl::FMax, &squares);
    let logarithm = builder.glsl(Glsl::Log2, &[longest]);
    let (lod, levels) = (builder.op_with(Op::FMul, logarithm, 0.5), handle.levels(builder));
    let (levels, zero) = (builder.convert(levels, Scalar::F32), builder.float(0.0));
    let last = builder.op_with(Op::FSub, levels, 1.0);
    let level = builder.glsl(Glsl::FClamp, &[lod, zero, last]);
    builder.join(&[level, lod])
}
