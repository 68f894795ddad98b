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
    pub layout: wgpu::BindGroupLayout,
    /// A fragment shader has the first if it covers its target, and the second if it is on a mesh.
    pipeline: Option<wgpu::RenderPipeline>,
    mesh: Option<Rc<dyn OnMesh>>,
    tables: Option<wgpu::TextureView>,
}

/// A shader's resources under one choice of inputs.
pub struct Bound {
    pub values: Values,
    constants: wgpu::Buffer,
    pub storage: Option<wgpu::Buffer>,
    /// One for each unit.
    textures: Vec<Shown>,
    pub mesh: Option<Box<dyn BoundMesh>>,
}

/// Meshes are drawn behind these, so that a page without one need not load their code.
pub type BuildOnMesh = fn(&Gpu, &Shader) -> Result<Rc<dyn OnMesh>>;

pub trait OnMesh {
    fn bind(self: Rc<Self>, gpu: &Gpu, fragment: &Shader, inputs: &Inputs) -> Result<Bound>;
}

pub trait BoundMesh {
    fn vertex(&self) -> (&Shader, &Bound);

    /// `groups` are those of the fragment shader and of the vertex shader.
    fn run(&self, gpu: &Gpu, groups: [wgpu::BindGroup; 2], into: &Shaded, area: Area);
}

enum Shown {
    /// Holding it keeps it among the device's shared textures.
    Uploaded(Rc<Uploaded>),
    /// A blank that says which pass, and at what size. Its surface changes with each frame.
    Pass(scene::Buffer),
}

impl Bound {
    /// Its own, and then those of its vertex shader.
    fn all_textures(&self) -> impl Iterator<Item = &Shown> {
        self.textures.iter().chain(self.mesh.iter().flat_map(|mesh| &mesh.vertex().1.textures))
    }

    pub fn refresh(&self, gpu: &Gpu, frames: &[Texels]) {
        for shown in self.all_textures() {
            if let Shown::Uploaded(texture) = shown {
                texture.refresh(gpu, frames);
            }
        }
    }

    /// A blank for each surface that [`Shader::run`] is to be given.
    pub fn buffers(&self) -> impl Iterator<Item = &scene::Buffer> {
        self.all_textures().filter_map(|shown| match shown {
            Shown::Pass(blank) => Some(blank),
            Shown::Uploaded(_) => None,
        })
    }
}

impl Gpu {
    /// Builds the programs that cover their targets, so that a picture that is then given them need not wait.
    /// `in_background` gives the pipeline that its argument would, without holding up the device.
    pub async fn build_ahead(
        &self,
        programs: Vec<Program>,
        in_background: impl AsyncFn(&dyn Fn() -> wgpu::RenderPipeline) -> Option<wgpu::RenderPipeline>,
    ) -> Result<()> {
        self.built_ahead.take();
        for program in programs.into_iter().filter(|program| program.vertex.is_none() && program.kernel.is_none()) {
            let prepare =
                || Shader::unbuilt(self, program, wgpu::ShaderStages::FRAGMENT).map(|it| (it.module(self), it));
            let (module, shader) = self.checked(prepare).await??;
            if let Some(pipeline) = in_background(&|| shader.covering(self, &module)).await {
                self.built_ahead.borrow_mut().push(Shader { pipeline: Some(pipeline), ..shader });
            }
        }
        Ok(())
    }
}

impl Shader {
    pub async fn new(gpu: &Gpu, program: Program) -> Result<Shader> {
        let built = gpu.built_ahead.borrow().iter().position(|shader| shader.program == program);
        if let Some(at) = built {
            return Ok(gpu.built_ahead.borrow_mut().swap_remove(at));
        }
        let build = || {
            let mut shader = Shader::unbuilt(gpu, program, wgpu::ShaderStages::FRAGMENT)?;
            if shader.program.vertex.is_some() {
                let build = gpu.build_on_mesh.get().ok_or_else(|| gpu.lacks("the code that draws meshes"))?;
                shader.mesh = Some(build(gpu, &shader)?);
            } else {
                shader.pipeline = Some(shader.covering(gpu, &shader.module(gpu)));
            }
            Ok(shader)
        };
        gpu.checked(build).await?
    }

    /// It has no pipeline, but can be given its resources.
    pub fn unbuilt(gpu: &Gpu, program: Program, stage: wgpu::ShaderStages) -> Result<Shader> {
        if let Some(what) = missing(gpu, &program) {
            return Err(gpu.lacks(what));
        }
        let layout = gpu.layout_for(stage, bindings(&program));
        let tables = (!program.tables.is_empty()).then(|| textures::upload_tables(gpu, &program.tables));
        Ok(Shader { program, layout, pipeline: None, mesh: None, tables })
    }

    fn covering(&self, gpu: &Gpu, module: &wgpu::ShaderModule) -> wgpu::RenderPipeline {
        gpu.pipeline((module, "main"), &self.layout, &SHADED_FORMATS)
    }

    pub fn module(&self, gpu: &Gpu) -> wgpu::ShaderModule {
        let Program { wgsl, wgsl_for_webgl, .. } = &self.program;
        gpu::module(&gpu.device, wgsl_for_webgl.as_ref().filter(|_| gpu.is_webgl()).unwrap_or(wgsl))
    }

    pub async fn bind(&self, gpu: &Gpu, inputs: &Inputs) -> Result<Bound> {
        let bind = || match &self.mesh {
            Some(mesh) => mesh.clone().bind(gpu, self, inputs),
            None => self.bind_values(gpu, Values::new(&self.program, inputs)?),
        };
        gpu.checked(bind).await?
    }

    pub fn bind_values(&self, gpu: &Gpu, values: Values) -> Result<Bound> {
        use wgpu::BufferUsages as Usages;
        let program = &self.program;
        let has_mipmaps = values.plan.textures().iter().any(|slot| slot.texture.filter == Filter::Mipmap);
        if program.needs.mipmaps_in_loops && has_mipmaps && loses_derivatives_in_loops(gpu) {
            return Err(gpu.lacks("mipmaps within loops on Direct3D"));
        }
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
        Ok(Bound { values, constants, storage, textures, mesh: None })
    }

    pub fn group(&self, gpu: &Gpu, bound: &Bound, surfaces: &[Rc<Surface>]) -> wgpu::BindGroup {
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
        if let Some((shader, bound)) = bound.mesh.as_ref().map(|mesh| mesh.vertex()) {
            shader.begin_frame(gpu, bound, frame, header);
        }
    }

    /// Shades some rows of the frame that was begun last.
    pub fn run(&self, gpu: &Gpu, bound: &Bound, surfaces: &[Rc<Surface>], into: &Shaded, rows: Range<u32>) {
        let area = Area { corner: [0, rows.start], size: [into.extent()[0], rows.end - rows.start] };
        let group = self.group(gpu, bound, surfaces);
        if let Some(mesh) = &bound.mesh {
            let (shader, bound) = mesh.vertex();
            let own = &surfaces[surfaces.len().saturating_sub(bound.buffers().count())..];
            mesh.run(gpu, [group, shader.group(gpu, bound, own)], into, area);
        } else if let Some(pipeline) = &self.pipeline {
            gpu.run(pipeline, &group, &into.views(), area);
        }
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
