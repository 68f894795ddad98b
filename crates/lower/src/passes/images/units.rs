//! Gives each image that the shader uses a texture binding, or a place in storage.

use rustc_hash::FxHashMap;
use triptych_inputs::Plan;
use triptych_ir::image::{Access, Action};
use triptych_ir::{Id, Image, Module, operands};
use triptych_scene::Inputs;
use triptych_spirv::{Decoration, Dim, ImageFormat, Op, Scalar, StorageClass};

use super::sources::{Sources, image_of};
use crate::error::{Error, Result};
use crate::passes::pointers::decorate;
use crate::passes::state::named_variable;
use crate::passes::tables;
use crate::{ImageId, ImageUse, Program, Shape, Unit, binding};

/// What every WebGPU and WebGL 2 device gives a fragment shader.
const MAX_TEXTURES: usize = 16;

/// What a value that is used as an image may be.
pub struct Use {
    pub image: Image,
    /// There are none if its texels are in storage.
    pub units: Vec<u32>,
}

pub fn shape(image: Image) -> Shape {
    match image.dim {
        Dim::Dim3D => Shape::Volume,
        Dim::DimCube if image.storage => Shape::Layered,
        Dim::DimCube if image.arrayed => Shape::LayeredCube,
        Dim::DimCube => Shape::Cube,
        _ if image.arrayed || image.multisampled => Shape::Layered,
        _ => Shape::Flat,
    }
}

/// Fills in the program's images and units.
pub fn assign(module: &Module, program: &mut Program, inputs: &Inputs) -> Result<FxHashMap<Id, Use>> {
    let mut accesses = Vec::new();
    for instruction in module.code() {
        accesses.extend(Access::decode(instruction)?.map(|access| (instruction, access)));
    }
    let writes = |access: &Access| matches!(access.action, Action::Write { .. } | Action::TexelPointer { .. });
    // The images of a kernel have their own sizes and data, and so are all in storage.
    let is_any_written = program.kernel.is_some() || accesses.iter().any(|(_, access)| writes(access));
    // Large tables are a texture too.
    let most_units = MAX_TEXTURES - usize::from(!tables::large(module).is_empty());

    // Inputs that are too large are refused when they are bound.
    let shows_passes = inputs.textures.values().any(|texture| texture.source.pass().is_some());
    let plan = shows_passes.then(|| Plan::new(&program.reflection, inputs).ok()).flatten();
    let reading = |id: ImageId| plan.as_ref()?.texture(id.variable, id.offset as usize)?.reading();

    let sources = Sources::new(module, &program.reflection)?;
    let mut unit_of_leaf: FxHashMap<usize, Option<u32>> = FxHashMap::default();
    let mut uses = FxHashMap::default();
    for (instruction, Access { image: value, .. }) in accesses {
        let ty = module.pointer(value).map(|(_, pointee)| pointee).or(module.type_of(value));
        let Some(image) = ty.and_then(|ty| image_of(&program.reflection, ty)) else {
            return Err(instruction.malformed().into());
        };
        let candidates = sources.candidates(value, image);
        if candidates.is_empty() {
            return Err(Error::lacks("textures that are made from handles").at(instruction));
        }
        let is_in_storage = is_any_written && image.storage && image.dim != Dim::DimSubpassData;
        let mut units = Vec::new();
        for index in candidates {
            let unit = unit_of_leaf.entry(index).or_insert_with(|| {
                let id = sources.leaves[index].id;
                let unit = (!is_in_storage).then_some(program.units.len() as u32);
                program.units.extend(unit.map(|_| Unit { image: id, shape: shape(image), reading: reading(id) }));
                program.images.push(ImageUse { image: id, unit, texel: image.texel });
                unit
            });
            units.extend(*unit);
        }
        if program.units.len() + program.units.iter().filter(|unit| unit.has_buffer_levels()).count() > most_units {
            return Err(Error::lacks(format_args!("bindings for more than {most_units} textures")).at(instruction));
        }
        uses.insert(value, Use { image, units });
    }
    Ok(uses)
}

pub fn image_type(module: &mut Module, shape: Shape, texel: Scalar) -> Id {
    let (dim, layered) = match shape {
        Shape::Flat => (Dim::Dim2D, false),
        Shape::Layered => (Dim::Dim2D, true),
        Shape::Volume => (Dim::Dim3D, false),
        Shape::Cube => (Dim::DimCube, false),
        Shape::LayeredCube => (Dim::DimCube, true),
    };
    let texel = module.scalar_type(texel);
    let (depth, multisampled, sampled) = (0, 0, 1);
    let operands = operands![texel, dim, depth, u32::from(layered), multisampled, sampled, ImageFormat::Unknown];
    module.declare_type(Op::TypeImage, operands)
}

/// Gives the unit's variable.
pub fn declare(module: &mut Module, unit: u32, shape: Shape) -> Id {
    let image = image_type(module, shape, Scalar::F32);
    let sampled = module.declare_type(Op::TypeSampledImage, operands![image]);
    let variable = named_variable(module, "unit", StorageClass::UniformConstant, sampled);
    decorate(module, variable, Decoration::Binding, binding::texture(unit));
    variable
}
