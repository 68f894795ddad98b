//! Makes images and samplers plain data: a [`crate::Descriptor`] that gives the size and names a texture unit, much as
//! in OpenGL. So they can be elements, members and parameters. Each image instruction becomes a switch over the units
//! that it may meet, which is nearly always one, with only the kinds of access that WebGPU and WebGL 2 have.

mod handle;
mod query;
mod sample;
mod texel;
mod units;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_spirv::reflect::Image;
use triptych_spirv::{Dim, Id, ImageFormat, Op, Scalar, StorageClass};

use super::{atomics, unsupported};
use crate::error::{Error, Result};
use crate::ir::{Builder, Instruction, Module};
use crate::{ImageUse, Program, Shape, binding};
use handle::{Handle, Operands};
use units::{Leaf, MAX_UNITS, Tracer, image_of};

/// Fragment n is sample n.
const FRAGMENT_MASK: u32 = 0x3210;

pub fn run(module: &mut Module, program: &mut Program) -> Result<()> {
    let opaque =
        module.find_globals(&|global| matches!(global.op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage));
    if opaque.is_empty() {
        return Ok(());
    }
    let uses = assign_units(module, program)?;
    let uvec4 = module.vector_type(Scalar::U32, 4);
    opaque.into_iter().for_each(|id| module.set_global(Instruction::new(Op::TypeStruct, 0, id, vec![uvec4])));
    let textures: Vec<Id> =
        (0..).zip(&program.units).map(|(index, unit)| declare_unit(module, index, unit.shape)).collect();
    let mut texel_pointers = FxHashMap::default();
    module.rewrite(&mut |builder, instruction| {
        let first = instruction.arg(0);
        if let Some(word) = texel_pointers.get(&first).filter(|_| atomics::is_atomic(&instruction)) {
            atomics::apply(builder, &instruction, *word)
                .into_iter()
                .for_each(|old| builder.define(instruction.id, old));
        } else if matches!(instruction.op, Op::SampledImage | Op::Image) {
            let descriptor = builder.extract(first, 0);
            builder.keep(Instruction { op: Op::CompositeConstruct, args: vec![descriptor], ..instruction });
        } else if let Some((image, units)) = uses.get(&first).filter(|_| uses_image(&instruction)) {
            let value = if builder.pointer(first).is_some() { builder.load(first) } else { first };
            let handle = Handle { image: *image, descriptor: builder.extract(value, 0), units, textures: &textures };
            rewrite_use(builder, &handle, &instruction, &mut texel_pointers)?;
        } else if uses_image(&instruction) {
            return Err(unsupported(&instruction));
        } else {
            builder.keep(instruction);
        }
        Ok(())
    })
}

fn uses_image(instruction: &Instruction) -> bool {
    instruction.op != Op::Image && ["Image", "Fragment"].iter().any(|start| instruction.name().starts_with(start))
}

/// Gives the type and the possible units of each value that an instruction uses as an image.
fn assign_units(module: &Module, program: &mut Program) -> Result<FxHashMap<Id, (Image, Vec<u32>)>> {
    let reflection = &program.reflection;
    let (leaves, tracer) = (units::leaves(module, reflection), Tracer::new(module));
    let is_written =
        module.instructions().any(|instruction| matches!(instruction.op, Op::ImageWrite | Op::ImageTexelPointer));
    let (mut candidates, mut used) = (FxHashMap::default(), FxHashSet::default());
    for instruction in module.instructions().filter(|instruction| uses_image(instruction)) {
        let value = instruction.arg(0);
        let ty = module.pointer(value).map_or(module.type_of(value), |pointer| pointer.1);
        let Some(image) = image_of(reflection, ty) else { continue };
        let found = tracer.candidates(value, image, &leaves);
        if found.is_empty() {
            return Err(Error::lacks("textures that are made from handles").at(instruction));
        }
        used.extend(found.iter().copied());
        candidates.insert(value, (image, found));
    }

    let used = (0..leaves.len()).filter(|index| used.contains(index));
    let is_in_storage = |image: Image| is_written && image.storage && image.dim != Dim::DimSubpassData;
    let (in_storage, bound): (Vec<usize>, Vec<usize>) = used.partition(|index| is_in_storage(leaves[*index].image));
    let (units, assigned) = units::allocate(&bound.iter().map(|index| &leaves[*index]).collect::<Vec<&Leaf>>());
    if bound.len() > MAX_UNITS {
        program.notes.push(format!(
            "WebGPU has {MAX_UNITS} textures for these {}, so some show another's picture.",
            bound.len()
        ));
    }
    let unit_of: FxHashMap<usize, u32> = bound.iter().copied().zip(assigned).collect();
    let describe = |index: &usize| {
        let leaf = &leaves[*index];
        ImageUse { image: leaf.id, unit: unit_of.get(index).copied(), texel: leaf.image.texel }
    };
    (program.images, program.units) = (bound.iter().chain(&in_storage).map(describe).collect(), units);
    let units_of = |found: &[usize]| {
        (0..MAX_UNITS as u32).filter(|unit| found.iter().any(|index| unit_of.get(index) == Some(unit))).collect()
    };
    Ok(candidates.into_iter().map(|(value, (image, found))| (value, (image, units_of(&found)))).collect())
}

fn declare_unit(module: &mut Module, index: u32, shape: Shape) -> Id {
    let (dim, layered) = match shape {
        Shape::Flat => (Dim::Dim2D, 0),
        Shape::Layered => (Dim::Dim2D, 1),
        Shape::Volume => (Dim::Dim3D, 0),
        Shape::Cube => (Dim::DimCube, 0),
        Shape::LayeredCube => (Dim::DimCube, 1),
    };
    let float = module.scalar_type(Scalar::F32);
    let image = module.intern(Op::TypeImage, 0, &[float, dim as u32, 0, layered, 0, 1, ImageFormat::Unknown as u32]);
    let sampled = module.intern(Op::TypeSampledImage, 0, &[image]);
    let variable = module.add_variable("unit", StorageClass::UniformConstant, sampled);
    module.bindings.insert(variable, binding::texture(index));
    variable
}

fn rewrite_use(
    builder: &mut Builder<'_>,
    handle: &Handle<'_>,
    instruction: &Instruction,
    texel_pointers: &mut FxHashMap<Id, Id>,
) -> Result<()> {
    let (coordinates, is_bound) = (instruction.arg(1), !handle.units.is_empty());
    let of_sample = Operands { sample: Some(instruction.arg(2)), ..Operands::default() };
    let value = match instruction.op {
        op if is_bound
            && (Op::ImageSampleImplicitLod as u32..=Op::ImageSampleProjDrefExplicitLod as u32)
                .contains(&(op as u32)) =>
        {
            sample::sample(builder, handle, instruction)
        }
        Op::ImageGather | Op::ImageDrefGather if is_bound => sample::gather(builder, handle, instruction),
        Op::ImageFetch | Op::ImageRead => texel::read(builder, handle, coordinates, &Operands::new(instruction, 2)),
        Op::FragmentFetchAMD => texel::read(builder, handle, coordinates, &of_sample),
        Op::FragmentMaskFetchAMD => builder.uint(FRAGMENT_MASK),
        Op::ImageQuerySize => query::size(builder, handle, None),
        Op::ImageQuerySizeLod => query::size(builder, handle, Some(instruction.arg(1))),
        Op::ImageQueryLod => query::lod(builder, handle, coordinates),
        Op::ImageQueryLevels => handle.levels(builder),
        Op::ImageQuerySamples => builder.uint(texel::SAMPLES),
        Op::ImageWrite if !is_bound => {
            texel::write(builder, handle, coordinates, instruction.arg(2), &Operands::new(instruction, 3));
            return Ok(());
        }
        Op::ImageTexelPointer if !is_bound => {
            let (texel, red) = (texel::pointer(builder, handle, coordinates, &of_sample), builder.uint(0));
            texel_pointers.insert(instruction.id, builder.access(texel, &[red]));
            return Ok(());
        }
        _ => return Err(unsupported(instruction)),
    };
    let (scalar, size) = builder.numeric(instruction.ty);
    let value = builder.truncate(value, size);
    let value = builder.convert(value, scalar);
    builder.define(instruction.id, value);
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::Shape;
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn only_a_choice_at_run_time_needs_a_switch() {
        let switches = |body: &str| {
            let source = format!(
                "struct Material {{ sampler2D base, glow; float gain; }}; uniform Material material; uniform sampler2D many[3];
                vec4 look(sampler2D image) {{ return texture(image, uv); }} void main() {{ color = {body}; }}"
            );
            let shader = Fixture::glsl(&source);
            (shader.lowered().units.len(), shader.after("images").count(Op::Switch))
        };
        assert_eq!(switches("texture(material.glow, uv) * material.gain + look(many[1])"), (2, 0));
        assert_eq!(switches("look(material.base) + look(many[2])"), (2, 1));
        assert_eq!(switches("texture(many[int(uv.x)], uv)"), (3, 1));
    }

    #[test]
    fn every_kind_of_image_has_one_of_five_shapes() {
        let source = "uniform sampler1DShadow a; uniform isampler2DRect b; uniform usamplerBuffer c; uniform sampler2DMSArray d;
            uniform sampler1DArray e; uniform isamplerCube f; uniform samplerCubeArrayShadow g; uniform sampler3D h;
            void main() { color = textureProj(a, uv.xyxy) + textureGatherOffset(b, uv, ivec2(uv), 2) + texelFetch(c, 1)
                + texelFetch(d, ivec3(1), 2) + textureGradOffset(e, uv, 0.1, 0.2, -3) + textureGather(f, uv.xyx)
                + texture(g, uv.xyxy, 0.5) + textureLodOffset(h, uv.xyx, 1.0, ivec3(1)) + textureQueryLod(h, uv.xyx).xyxy; }";
        let shapes: Vec<Shape> = Fixture::glsl(source).lowered().units.iter().map(|unit| unit.shape).collect();
        use Shape::*;
        assert_eq!(shapes, [Flat, Layered, Cube, LayeredCube, Volume, Flat, Flat, Layered]);
    }

    #[test]
    fn images_beyond_the_units_share_with_their_kin() {
        let source = "uniform sampler2D many[40]; uniform samplerCube sky; void main() { color = texture(many[int(uv.x)], uv) + texture(sky, uv.xyx); }";
        let program = Fixture::vulkan(source).lowered();
        assert_eq!((program.images.len(), program.units.len(), program.notes.len()), (41, 16, 1));
        assert_eq!(program.units[program.images[40].unit.unwrap() as usize].shape, Shape::Cube);
    }

    #[test]
    fn storage_images_take_a_unit_only_if_none_is_written() {
        let units = |body: &str| {
            let source = format!(
                "layout(r32i) uniform iimageCube cells; void main() {{ {body} color = imageLoad(cells, ivec3(1)); }}"
            );
            Fixture::vulkan(&source).lowered().units.len()
        };
        assert_eq!(
            ["", "imageStore(cells, ivec3(0), ivec4(1));", "imageAtomicMax(cells, ivec3(0), -1);"].map(units),
            [1, 0, 0]
        );
    }
}
