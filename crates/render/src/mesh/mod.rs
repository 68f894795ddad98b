//! Draws a pair of shaders on a mesh, into the targets that any fragment shader has.

mod pipelines;
mod vertices;

use std::cell::RefCell;
use std::rc::Rc;

use triptych_lower::pair::{ATTRIBUTE_GROUP, VERTEX_GROUP};
use triptych_lower::status;
use triptych_mesh::Setup;
use triptych_scene::{Depth, Inputs};

use crate::error::{Error, Result};
use crate::gpu::{Area, Gpu, INTEGER_TEXTURE};
use crate::resolve::Shaded;
use crate::shader::{Bound, BoundMesh, OnMesh, Shader};
use crate::slots::Values;
use crate::target::Target;
use pipelines::{BLENDED_FORMAT, DEPTH_FORMAT, Pipelines, State};
use vertices::Vertices;

impl Gpu {
    /// Comes before the first pass on a mesh. Nothing else leads to the code that draws one.
    pub fn enable_meshes(&self) {
        self.build_on_mesh.get_or_init(|| Pair::build);
    }
}

struct Pair {
    vertex: Shader,
    vertex_module: wgpu::ShaderModule,
    fragment_module: wgpu::ShaderModule,
    attribute_layout: wgpu::BindGroupLayout,
    /// The latest of each, which most changes of the inputs leave as they are.
    pipelines: RefCell<Option<Rc<Pipelines>>>,
    vertices: RefCell<Option<Rc<Vertices>>>,
    targets: RefCell<Option<Rc<Targets>>>,
}

/// What is drawn into beside the shader's own targets.
struct Targets {
    depth: Target,
    /// Integers cannot be blended. So blending goes into these, which are then copied.
    blended: Option<[Target; 2]>,
}

struct BoundPair {
    pair: Rc<Pair>,
    vertex: Bound,
    pipelines: Rc<Pipelines>,
    vertices: Rc<Vertices>,
}

/// What a cell holds if that fits, or else a new one, which it then holds.
fn reuse<T>(cell: &RefCell<Option<Rc<T>>>, fits: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Rc<T> {
    let fitting = cell.take().filter(|known| fits(known)).unwrap_or_else(|| Rc::new(make()));
    cell.borrow_mut().insert(fitting).clone()
}

impl Pair {
    fn build(gpu: &Gpu, fragment: &Shader) -> Result<Rc<dyn OnMesh>> {
        let program = fragment.program.vertex.as_deref().ok_or_else(not_a_pair)?;
        let vertex = Shader::unbuilt(gpu, program.clone(), wgpu::ShaderStages::VERTEX)?;
        Ok(Rc::new(Pair {
            vertex_module: vertex.module(gpu),
            fragment_module: fragment.module(gpu),
            attribute_layout: gpu.layout_for(wgpu::ShaderStages::VERTEX, [(0, INTEGER_TEXTURE)]),
            vertex,
            pipelines: RefCell::default(),
            vertices: RefCell::default(),
            targets: RefCell::default(),
        }))
    }
}

fn not_a_pair() -> Error {
    Error::Inputs("The shader and its inputs are not both for a mesh".into())
}

impl OnMesh for Pair {
    fn bind(self: Rc<Self>, gpu: &Gpu, fragment: &Shader, inputs: &Inputs) -> Result<Bound> {
        let on_mesh = inputs.mesh.as_deref().ok_or_else(not_a_pair)?;
        let setup = Setup::new(&self.vertex.program.reflection, &fragment.program.reflection, on_mesh, inputs);
        let setup =
            setup.map_err(|why| Error::Inputs(triptych_backend::sentence(&why).trim_end_matches('.').into()))?;
        let bind = |shader: &Shader| {
            let plan = setup.plan(&shader.program.reflection, inputs).map_err(|it| Error::Inputs(it.to_string()))?;
            shader.bind_values(gpu, Values::of_plan(&shader.program, inputs, plan)?)
        };
        let (mut bound, vertex) = (bind(fragment)?, bind(&self.vertex)?);
        Vertices::check(gpu, &setup)?;
        let state = State::new(&setup, &on_mesh.draw, &fragment.program);
        let pipelines =
            reuse(&self.pipelines, |known| known.state == state, || Pipelines::new(gpu, &self, fragment, state));
        let is_same = |known: &Vertices| known.setup.has_vertices_of(&setup);
        let vertices = reuse(&self.vertices, is_same, || Vertices::new(gpu, &self.attribute_layout, &setup));
        bound.mesh = Some(Box::new(BoundPair { pair: self, vertex, pipelines, vertices }));
        Ok(bound)
    }
}

impl BoundMesh for BoundPair {
    fn vertex(&self) -> (&Shader, &Bound) {
        (&self.pair.vertex, &self.vertex)
    }

    fn run(&self, gpu: &Gpu, groups: [wgpu::BindGroup; 2], into: &Shaded, area: Area) {
        let targets = self.targets(gpu, into.extent());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = self.begin(gpu, &mut encoder, &targets, into, area.corner == [0; 2]);
        let [width, height] = into.source.size;
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(area.corner[0], area.corner[1], area.size[0], area.size[1]);
        let mut draw = |pipeline, draw: fn(&Vertices, &mut wgpu::RenderPass<'_>)| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &groups[0], &[]);
            pass.set_bind_group(VERTEX_GROUP, &groups[1], &[]);
            pass.set_bind_group(ATTRIBUTE_GROUP, &self.vertices.attributes, &[]);
            draw(&self.vertices, &mut pass);
        };
        draw(&self.pipelines.main, Vertices::draw_primitives);
        if let Some(check) = &self.pipelines.check {
            draw(check, Vertices::draw_each_vertex);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        if let Some((blended, (layout, copy))) = targets.blended.as_ref().zip(self.pipelines.copy.as_ref()) {
            let views = blended.iter().map(|target| wgpu::BindingResource::TextureView(&target.view));
            gpu.run(copy, &gpu.bind(layout, (0..).zip(views)), &into.views(), area);
        }
    }
}

impl BoundPair {
    fn targets(&self, gpu: &Gpu, size: [u32; 2]) -> Rc<Targets> {
        let is_blended = self.pipelines.copy.is_some();
        let fits = |known: &Targets| known.depth.size() == size && known.blended.is_some() == is_blended;
        reuse(&self.pair.targets, fits, || Targets {
            depth: Target::new(gpu, size, DEPTH_FORMAT),
            blended: is_blended.then(|| [(); 2].map(|()| Target::new(gpu, size, BLENDED_FORMAT))),
        })
    }

    /// The first band of a frame clears the targets. A pixel that nothing covers counts as discarded.
    fn begin<'a>(
        &self,
        gpu: &Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        targets: &Targets,
        into: &Shaded,
        is_first: bool,
    ) -> wgpu::RenderPass<'a> {
        fn start_at<T>(is_first: bool, value: T) -> wgpu::Operations<T> {
            let load = if is_first { wgpu::LoadOp::Clear(value) } else { wgpu::LoadOp::Load };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let (views, status) = match &targets.blended {
            Some(blended) => (blended.each_ref().map(|target| &target.view), 0),
            None => (into.views(), status::DISCARDED),
        };
        let attach = |view, red: u32| {
            let ops = start_at(is_first, wgpu::Color { r: red.into(), ..wgpu::Color::TRANSPARENT });
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        };
        let farthest = if self.pipelines.state.depth == Depth::Greater { 0.0 } else { 1.0 };
        let timestamps = gpu.timer.next_pair();
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            timestamp_writes: crate::timer::writes(&timestamps),
            color_attachments: &[attach(views[0], 0), attach(views[1], status)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &targets.depth.view,
                depth_ops: Some(start_at(is_first, farthest)),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
