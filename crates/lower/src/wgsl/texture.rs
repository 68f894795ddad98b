//! Textures, as the passes leave them: of floats, each with its own sampler, and used where they are loaded.

use triptych_spirv::{Dim, Id, ImageOperands, Op};

use super::Writer;
use crate::ir::Instruction;

impl Writer<'_> {
    /// The dimension and whether there are layers, for an image type or a sampled image type.
    fn shape(&self, ty: Id) -> (Option<Dim>, bool) {
        let declaration = self.module.global(ty);
        let image = if declaration.op == Op::TypeImage { declaration } else { self.module.global(declaration.arg(0)) };
        (Dim::from_u32(image.arg(1)), image.arg(3) != 0)
    }

    /// Its sampler takes the next binding.
    pub(super) fn texture_variable(&mut self, id: Id, binding: u32) {
        let (dim, layered) = self.shape(self.module.pointee(id));
        let dim = match dim {
            Some(Dim::Dim3D) => "3d",
            Some(Dim::DimCube) => "cube",
            _ => "2d",
        };
        let (name, array) = (self.name(id), if layered { "_array" } else { "" });
        self.line(&format!("@group(0) @binding({binding}) var {name}: texture_{dim}{array}<f32>;"));
        self.line(&format!("@group(0) @binding({}) var {name}s: sampler;", binding + 1));
    }

    pub(super) fn texture_access(&mut self, access: &Instruction) -> String {
        let (texture, mut place) = (self.value(access.arg(0)), self.value(access.arg(1)));
        place = match self.shape(self.module.type_of(access.arg(0))) {
            (_, false) => place,
            (Some(Dim::DimCube), true) => format!("{place}.xyz, i32({place}.w)"),
            (_, true) => format!("{place}.xy, i32({place}.z)"),
        };
        if access.op == Op::ImageGather {
            return format!("textureGather({}, {texture}, {texture}s, {place})", self.value(access.arg(2)));
        }
        // The operands come in the order in which WGSL takes them.
        let operands: String = access.args_from(3).iter().map(|id| format!(", {}", self.value(*id))).collect();
        let mask = ImageOperands::from_bits_retain(access.arg(2));
        let variant = match access.op {
            Op::ImageFetch => return format!("textureLoad({texture}, {place}{operands})"),
            _ if mask.contains(ImageOperands::BIAS) => "Bias",
            _ if mask.contains(ImageOperands::LOD) => "Level",
            _ if mask.contains(ImageOperands::GRAD) => "Grad",
            _ => "",
        };
        format!("textureSample{variant}({texture}, {texture}s, {place}{operands})")
    }
}
