//! A program's pipeline, and the resources that are bound to it.

use std::ops::Range;
use std::rc::Rc;

use triptych_inputs::Frame;
use triptych_lower::{Buffer, FrameHeader, Program, Shape, Slot, binding};
use triptych_scene::{self as scene, Filter, Inputs, Texels};

use crate::error::{Error, Result};
use crate::gpu::{self, Area, Gpu, INTEGER_TEXTURE, buffer_binding};
use crate::resolve::{SHADED_FORMATS, Shaded};
use crate::slots::Values;
use crate::surface::Surface;
use crate::textures::{self, Uploaded, dimension};

const SLOT_BYTES: u64 = size_of::<Slot>() as u64;

pub struct Shader {
    pub program: Program,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    tables: Option<wgpu::TextureView>,
}

/// A shader's resources under one choice of inputs.
pub struct Bound {
    values: Values,
    constants: wgpu::Buffer,
    storage: Option<wgpu::Buffer>,
    /// One for each unit.
    textures: Vec<Shown>,
}

enum Shown {
    /// Holding it keeps it among the device's shared textures.
    Uploaded(Rc<Uploaded>),
    /// A blank that says which pass, and at what size. Its surface changes with each frame.
    Pass(scene::Buffer),
}

impl Bound {
    pub fn refresh(&self, gpu: &Gpu, frames: &[Texels]) {
        for shown in &self.textures {
            if let Shown::Uploaded(texture) = shown {
                texture.refresh(gpu, frames);
            }
        }
    }

    /// A blank for each surface that [`Shader::run`] is to be given.
    pub fn buffers(&self) -> impl Iterator<Item = &scene::Buffer> {
        self.textures.iter().filter_map(|shown| match shown {
            Shown::Pass(blank) => Some(blank),
            Shown::Uploaded(_) => None,
        })
    }
}

impl Shader {
    pub async fn new(gpu: &Gpu, program: Program) -> Result<Shader> {
        if let Some(what) = missing(gpu, &program) {
            return Err(gpu.lacks(what));
        }
        let wgsl = program.wgsl_for_webgl.as_ref().filter(|_| gpu.is_webgl()).unwrap_or(&program.wgsl);
        let build = || {
            let layout = gpu.layout(bindings(&program));
            let pipeline = gpu.pipeline((&gpu::module(&gpu.device, wgsl), "main"), &layout, &SHADED_FORMATS);
            let tables = (!program.tables.is_empty()).then(|| textures::upload_tables(gpu, &program.tables));
            (layout, pipeline, tables)
        };
        let (layout, pipeline, tables) = gpu.checked(build).await?;
        Ok(Shader { program, layout, pipeline, tables })
    }

    pub async fn bind(&self, gpu: &Gpu, inputs: &Inputs) -> Result<Bound> {
        let values = Values::new(&self.program, inputs)?;
        let has_mipmaps = values.plan.textures().iter().any(|slot| slot.texture.filter == Filter::Mipmap);
        if self.program.needs.mipmaps_in_loops && has_mipmaps && loses_derivatives_in_loops(gpu) {
            return Err(gpu.lacks("mipmaps within loops on Direct3D"));
        }
        gpu.checked(|| self.bind_values(gpu, values)).await?
    }

    fn bind_values(&self, gpu: &Gpu, values: Values) -> Result<Bound> {
        use wgpu::BufferUsages as Usages;
        let program = &self.program;
        let usage = if fits_uniform(program) { Usages::UNIFORM } else { Usages::STORAGE };
        let constants = gpu.buffer(u64::from(program.constants.slots) * SLOT_BYTES, usage);
        let storage = program.storage.as_ref().map(|storage| u64::from(storage.slots) + values.texels.len() as u64);
        let storage = storage.map(|slots| gpu.buffer(slots * SLOT_BYTES, Usages::STORAGE));
        let textures = program.units.iter().map(|unit| {
            let texture = values.plan.texture(unit.image.variable, unit.image.offset as usize);
            let texture = texture.ok_or_else(|| Error::Inputs("An image is not among the shader's inputs".into()))?;
            if texture.reading() != unit.reading {
                return Err(Error::Inputs("The shader was lowered for other passes than its textures show".into()));
            }
            if let Some(blank) = texture.buffer() {
                return Ok(Shown::Pass(blank.clone()));
            }
            gpu.check_texture(texture.size, unit.shape)?;
            Ok(Shown::Uploaded(gpu.textures.get(gpu, texture, unit.shape)))
        });
        let textures = textures.collect::<Result<Vec<_>>>()?;
        Ok(Bound { values, constants, storage, textures })
    }

    fn group(&self, gpu: &Gpu, bound: &Bound, surfaces: &[Rc<Surface>]) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        let mut resources = vec![(binding::CONSTANTS, bound.constants.as_entire_binding())];
        resources.extend(bound.storage.as_ref().map(|storage| (binding::STORAGE, storage.as_entire_binding())));
        resources.extend(self.tables.as_ref().map(|view| (binding::TABLES, TextureView(view))));
        let mut surfaces = surfaces.iter();
        for (index, (shown, unit)) in (0..).zip(bound.textures.iter().zip(&self.program.units)) {
            let at = binding::texture(index);
            if let Shown::Uploaded(texture) = shown {
                resources.extend([(at, TextureView(&texture.view)), (at + 1, Sampler(&texture.sampler))]);
            } else if let Some(surface) = surfaces.next() {
                resources.push((at, TextureView(&surface.sheet.view)));
                resources.extend(unit.has_buffer_levels().then(|| (at + 1, TextureView(surface.levels(gpu)))));
            }
        }
        gpu.bind(&self.layout, resources)
    }

    /// Every frame starts from the inputs, whatever the last one wrote to storage.
    pub fn begin_frame(&self, gpu: &Gpu, bound: &Bound, frame: &Frame, header: FrameHeader) {
        let (program, values) = (&self.program, &bound.values);
        let mut constants = values.fill(program, &program.constants, frame);
        constants.iter_mut().zip(header.slots()).for_each(|(slot, content)| *slot = content);
        gpu.queue.write_buffer(&bound.constants, 0, bytemuck::cast_slice(&constants));
        if let Some((layout, buffer)) = program.storage.as_ref().zip(bound.storage.as_ref()) {
            let mut slots = values.fill(program, layout, frame);
            slots.extend(&values.texels);
            gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(&slots));
        }
    }

    /// Shades some rows of the frame that was begun last.
    pub fn run(&self, gpu: &Gpu, bound: &Bound, surfaces: &[Rc<Surface>], into: &Shaded, rows: Range<u32>) {
        let area = Area { corner: [0, rows.start], size: [into.extent()[0], rows.end - rows.start] };
        gpu.run(&self.pipeline, &self.group(gpu, bound, surfaces), &into.views(), area);
    }
}

fn fits_uniform(program: &Program) -> bool {
    program.constants.slots <= Buffer::UNIFORM_SLOTS
}

/// ANGLE does so on Direct3D in any loop with a `break`, and naga writes each loop with one.
fn loses_derivatives_in_loops(gpu: &Gpu) -> bool {
    gpu.is_webgl() && gpu.adapter.name.contains("Direct3D")
}

/// What the program needs and the device lacks. Lowering has seen to it that every WebGPU device has enough.
fn missing(gpu: &Gpu, program: &Program) -> Option<&'static str> {
    use wgpu::DownlevelFlags as Flags;
    let has_storage = gpu.abilities.contains(Flags::FRAGMENT_WRITABLE_STORAGE);
    let has_cube_arrays = gpu.abilities.contains(Flags::CUBE_ARRAY_TEXTURES);
    let constants_fit = match fits_uniform(program) {
        true => u64::from(program.constants.slots) * SLOT_BYTES <= gpu.limits.max_uniform_buffer_binding_size,
        false => has_storage,
    };
    let needs = [
        (program.storage.is_some() && !has_storage, "writes to storage buffers, images and atomic counters"),
        (!constants_fit, "room for uniforms of this size"),
        (program.units.iter().any(|unit| unit.shape == Shape::LayeredCube) && !has_cube_arrays, "arrays of cube maps"),
        (program.needs.cube_gathers && gpu.is_webgl(), "gathers from cube maps"),
        (program.needs.derivatives_in_loops && loses_derivatives_in_loops(gpu), "derivatives within loops on Direct3D"),
    ];
    needs.into_iter().find_map(|(is_missing, what)| is_missing.then_some(what))
}

fn bindings(program: &Program) -> Vec<(u32, wgpu::BindingType)> {
    use wgpu::BufferBindingType::{Storage, Uniform};
    let constants = if fits_uniform(program) { Uniform } else { Storage { read_only: true } };
    let mut bindings = vec![(binding::CONSTANTS, buffer_binding(constants))];
    bindings.extend(program.storage.as_ref().map(|_| (binding::STORAGE, buffer_binding(Storage { read_only: false }))));
    if !program.tables.is_empty() {
        bindings.push((binding::TABLES, INTEGER_TEXTURE));
    }
    for (index, unit) in (0..).zip(&program.units) {
        if unit.reading.is_some() {
            bindings.push((binding::texture(index), INTEGER_TEXTURE));
            bindings.extend(unit.has_buffer_levels().then_some((binding::texture(index) + 1, INTEGER_TEXTURE)));
            continue;
        }
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture =
            wgpu::BindingType::Texture { sample_type, view_dimension: dimension(unit.shape), multisampled: false };
        bindings.push((binding::texture(index), texture));
        bindings.push((binding::texture(index) + 1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)));
    }
    bindings
}
