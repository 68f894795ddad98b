//! Textures, as the passes leave them: each with its own sampler, if it has one, and used where it is loaded.

use triptych_ir::image::{Access, Action, Options};
use triptych_ir::{Id, Image, Instruction, Type};
use triptych_spirv::Dim;

use super::Writer;
use super::types::numeric_type;
use crate::error::{Error, Result};
use crate::lacks::unsupported;

impl Writer<'_> {
    fn image(&self, ty: Id) -> Result<Image> {
        match self.module.ty(ty) {
            Type::Image(image) | Type::SampledImage(image) => Ok(image),
            _ => Err(Error::invalid(format_args!("id {ty} is not an image type"))),
        }
    }

    /// Its sampler takes the next binding.
    pub(super) fn texture_variable(&mut self, id: Id, binding: u32) -> Result<()> {
        let name = self.name(id);
        if self.buffer_variable(&name, binding) {
            return Ok(());
        }
        let (_, ty) = self.pointer(id)?;
        let image = self.image(ty)?;
        let dim = match image.dim {
            Dim::Dim3D => "3d",
            Dim::DimCube => "cube",
            _ => "2d",
        };
        let array = if image.arrayed { "_array" } else { "" };
        let texel = numeric_type(image.texel.kind, 1);
        self.line(&format!("@group(0) @binding({binding}) var {name}: texture_{dim}{array}<{texel}>;"));
        if let Type::SampledImage(_) = self.module.ty(ty) {
            self.line(&format!("@group(0) @binding({}) var {name}_sampler: sampler;", binding + 1));
        }
        Ok(())
    }

    pub(super) fn texture_access(&mut self, instruction: &Instruction) -> Result<String> {
        let access = Access::decode(instruction)?.ok_or_else(|| unsupported(instruction))?;
        if let Some(text) = self.buffer_access(instruction, &access) {
            return text;
        }
        let Access { action, image, options, .. } = access;
        let texture = self.value(image);
        let image = self.image(self.type_of(image)?)?;
        let (variant, mut rest) = match options {
            Options { bias: Some(bias), .. } => ("Bias", vec![bias]),
            Options { lod: Some(lod), .. } => ("Level", vec![lod]),
            Options { gradients: Some(gradients), .. } => ("Grad", gradients.into()),
            _ => ("", Vec::new()),
        };
        rest.extend(options.offset);
        let rest: String = rest.into_iter().map(|id| format!(", {}", self.value(id))).collect();
        Ok(match action {
            Action::Fetch { at } => format!("textureLoad({texture}, {}{rest})", self.coordinates(image, at)),
            Action::Sample { at, .. } => {
                format!("textureSample{variant}({texture}, {texture}_sampler, {}{rest})", self.coordinates(image, at))
            }
            Action::Gather { at, component: Some(component) } => {
                let component = self.value(component);
                format!("textureGather({component}, {texture}, {texture}_sampler, {})", self.coordinates(image, at))
            }
            _ => return Err(unsupported(instruction)),
        })
    }

    /// WGSL takes the layer as an argument of its own.
    fn coordinates(&mut self, image: Image, at: Id) -> String {
        let at = self.value(at);
        match (image.arrayed, image.dim) {
            (false, _) => at,
            (true, Dim::DimCube) => format!("{at}.xyz, i32({at}.w)"),
            (true, _) => format!("{at}.xy, i32({at}.z)"),
        }
    }
}
