//! Makes images and samplers plain data: a [`crate::Descriptor`] that gives the size and names a texture unit, much as
//! in OpenGL. So they can be elements, members and parameters. Each image instruction becomes a switch over the units
//! that it may meet, which is nearly always one, with only the kinds of access that WebGPU and WebGL 2 have.

mod format;
mod handle;
mod query;
mod sample;
mod sources;
mod texel;
mod units;

use rustc_hash::FxHashMap;
use triptych_ir::image::{Access, Action};
use triptych_ir::{Builder, Id, Instruction, operands};
use triptych_spirv::{Op, Scalar};

use super::Lowering;
use super::atomics::{self, Atomic};
use super::state::State;
use crate::error::Result;
use crate::lacks::unsupported;
use handle::Handle;
use units::Use;

pub use units::image_type;

/// Fragment n is sample n.
const FRAGMENT_MASK: u32 = 0x3210;

pub fn run(Lowering { module, program, state, inputs, .. }: &mut Lowering<'_>) -> Result<()> {
    let is_opaque = |global: &&Instruction| matches!(global.op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage);
    let opaque: Vec<Id> = module.globals().filter(is_opaque).filter_map(|global| global.result).collect();
    if opaque.is_empty() {
        return Ok(());
    }
    let uses = units::assign(module, program, inputs)?;
    let descriptor = module.vector_type(Scalar::U32, 4);
    for id in opaque {
        module.set_global(Instruction::definition(Op::TypeStruct, id, operands![descriptor]));
    }
    let textures = (0..).zip(&program.units).map(|(index, unit)| units::declare(module, index, unit.shape)).collect();
    let mut rewriter = Rewriter { uses, textures, state: *state, texel_pointers: FxHashMap::default() };
    module.rewrite(&mut |builder, instruction| rewriter.rewrite(builder, instruction))?;
    program.needs.cube_gathers = module.code().any(|instruction| instruction.op == Op::ImageGather);
    Ok(())
}

struct Rewriter {
    /// For each value that an instruction uses as an image.
    uses: FxHashMap<Id, Use>,
    /// The variable of each unit.
    textures: Vec<Id>,
    state: State,
    /// The word of storage that each `ImageTexelPointer` stands for.
    texel_pointers: FxHashMap<Id, Id>,
}

impl Rewriter {
    fn rewrite(&mut self, builder: &mut Builder<'_>, instruction: Instruction) -> Result<()> {
        if let Some(access) = Access::decode(&instruction)? {
            return self.rewrite_access(builder, &instruction, &access);
        }
        if matches!(instruction.op, Op::SampledImage | Op::Image) {
            let descriptor = builder.extract(instruction.id(0)?, 0);
            builder.keep(Instruction { op: Op::CompositeConstruct, operands: operands![descriptor], ..instruction });
        } else if atomics::is_atomic(&instruction)
            && let Some(&word) = self.texel_pointers.get(&instruction.id(0)?)
        {
            let old = Atomic::like(builder, &instruction)?.apply(builder, word);
            atomics::define_result(builder, &instruction, old)?;
        } else {
            builder.keep(instruction);
        }
        Ok(())
    }

    fn rewrite_access(&mut self, builder: &mut Builder<'_>, instruction: &Instruction, access: &Access) -> Result<()> {
        let Some(Use { image, units }) = self.uses.get(&access.image) else { return Err(unsupported(instruction)) };
        let value = if builder.pointer(access.image).is_some() { builder.load(access.image) } else { access.image };
        let descriptor = builder.extract(value, 0);
        let handle = &Handle { image: *image, descriptor, units, textures: &self.textures, state: self.state };
        let options = &access.options;
        let value = match (access.action, handle.is_in_storage()) {
            (Action::Sample { at, .. }, false) => sample::sample(builder, handle, at, access),
            (Action::Gather { at, component }, false) => sample::gather(builder, handle, at, component, access),
            (Action::Fetch { at }, _) => texel::read(builder, handle, at, options),
            (Action::FragmentMask { .. }, _) => builder.uint(FRAGMENT_MASK),
            (Action::QuerySize, _) => query::size(builder, handle, options.lod),
            (Action::QueryLod { at }, _) => query::lod(builder, handle, at),
            (Action::QueryLevels, _) => handle.levels(builder),
            (Action::QuerySamples, _) => builder.uint(texel::SAMPLES),
            (Action::Write { at, texel }, true) => {
                texel::write(builder, handle, at, texel, options);
                return Ok(());
            }
            (Action::TexelPointer { at }, true) => {
                let texel = texel::pointer(builder, handle, at, options);
                self.texel_pointers.insert(instruction.result_id()?, builder.access_at(texel, &[0]));
                return Ok(());
            }
            _ => return Err(unsupported(instruction)),
        };
        let (scalar, size) = builder.shape(instruction.result_type()?);
        let value = builder.truncate(value, size);
        let value = builder.convert(value, scalar);
        builder.define(instruction.result_id()?, value);
        Ok(())
    }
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
        assert_eq!(shapes, [Flat, Flat, Flat, Layered, Layered, Cube, LayeredCube, Volume]);
    }

    #[test]
    fn more_images_than_units_are_a_lack() {
        let shader = |count: u32| {
            let source =
                format!("uniform sampler2D many[{count}]; void main() {{ color = texture(many[int(uv.x)], uv); }}");
            Fixture::vulkan(&source)
        };
        assert_eq!(shader(16).lowered().units.len(), 16);
        let message = "WebGPU lacks bindings for more than 16 textures.";
        assert_eq!(shader(17).error(), (message.into(), Op::ImageSampleImplicitLod));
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
