//! An image as an instruction sees it, and that instruction's optional operands.

use triptych_spirv::reflect::Image;
use triptych_spirv::{Dim, GlslStd450Op, Id, ImageOperands, Op, Scalar, ScalarKind};

use crate::Descriptor;
use crate::ir::{Builder, Instruction};

pub struct Handle<'a> {
    pub image: Image,
    /// A `uvec4`.
    pub descriptor: Id,
    /// The units that it may be. There are none if its texels are in storage.
    pub units: &'a [u32],
    /// The variable of each unit.
    pub textures: &'a [Id],
}

impl Handle<'_> {
    /// How many coordinates it has, apart from the layer.
    pub fn coordinates(&self) -> u32 {
        match self.image.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }

    pub fn is_cube(&self) -> bool {
        self.image.dim == Dim::DimCube
    }

    /// Some bits of the descriptor's last word.
    pub fn field(&self, builder: &mut Builder<'_>, op: Op, operand: u32) -> Id {
        let word = builder.extract(self.descriptor, 3);
        builder.op_with(op, word, operand.into())
    }

    pub fn place(&self, builder: &mut Builder<'_>) -> Id {
        self.field(builder, Op::ShiftRightLogical, Descriptor::PLACE_SHIFT)
    }

    pub fn levels(&self, builder: &mut Builder<'_>) -> Id {
        self.field(builder, Op::BitwiseAnd, Descriptor::LEVELS_MASK)
    }

    /// The first `count` of the width, height and depth, as unsigned integers.
    pub fn size(&self, builder: &mut Builder<'_>, count: u32, level: Option<Id>) -> Id {
        let size = builder.truncate(self.descriptor, count);
        let Some(level) = level else { return size };
        let level = builder.convert(level, Scalar::U32);
        let level = builder.join(&vec![level; count as usize]);
        let (size, one) = (builder.op(Op::ShiftRightLogical, &[size, level]), builder.like(size, 1.0));
        builder.glsl(GlslStd450Op::UMax, &[size, one])
    }

    pub fn float_size(&self, builder: &mut Builder<'_>, count: u32) -> Id {
        let size = self.size(builder, count, None);
        builder.convert(size, Scalar::F32)
    }

    /// The `vec4` that `read` gives for the right unit's sampled image.
    pub fn read(&self, builder: &mut Builder<'_>, read: &mut dyn FnMut(&mut Builder<'_>, Id) -> Id) -> Id {
        let unit = if self.units.len() > 1 { self.place(builder) } else { 0 };
        builder.choose(unit, self.units, &mut |builder, unit| {
            let texture = builder.load(self.textures[unit as usize]);
            read(builder, texture)
        })
    }

    /// Every texture holds floats, so an integer is read back from its byte.
    pub fn decode(&self, builder: &mut Builder<'_>, texel: Id) -> Id {
        if self.image.texel.kind == ScalarKind::Float {
            return texel;
        }
        let byte = builder.op_with(Op::FMul, texel, 255.0);
        builder.op_with(Op::FAdd, byte, 0.5)
    }
}

#[derive(Default)]
pub struct Operands {
    pub bias: Option<Id>,
    pub lod: Option<Id>,
    pub gradients: Option<[Id; 2]>,
    pub offset: Option<Id>,
    /// An array of four.
    pub offsets: Option<Id>,
    pub sample: Option<Id>,
}

impl Operands {
    /// `at` is the place of the mask.
    pub fn new(instruction: &Instruction, at: usize) -> Operands {
        let mask = ImageOperands::from_bits_retain(instruction.arg(at));
        let mut rest = instruction.args_from(at + 1).iter().copied();
        let mut take = |flags| mask.intersects(flags).then(|| rest.next()).flatten();
        Operands {
            bias: take(ImageOperands::BIAS),
            lod: take(ImageOperands::LOD),
            gradients: take(ImageOperands::GRAD).zip(take(ImageOperands::GRAD)).map(Into::into),
            offset: take(ImageOperands::CONST_OFFSET | ImageOperands::OFFSET),
            offsets: take(ImageOperands::CONST_OFFSETS),
            sample: take(ImageOperands::SAMPLE),
        }
    }
}

/// A 1D image is a 2D one with a single row, so a scalar becomes a vector with `y` as its second component.
pub fn at_least_2d(builder: &mut Builder<'_>, value: Id, y: f64) -> Id {
    if builder.numeric_of(value).1 > 1 {
        return value;
    }
    let y = builder.like(value, y);
    builder.join(&[value, y])
}
