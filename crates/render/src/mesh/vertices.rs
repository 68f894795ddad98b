//! A mesh on the GPU: its indices, and the table of attributes that [`triptych_lower::pair`] describes.

use triptych_lower::{Slot, TABLE_WIDTH, widen};
use triptych_mesh::{Binding, Setup, Step, Topology};

use crate::error::Result;
use crate::gpu::Gpu;
use crate::textures::upload_tables;

/// A point is drawn as two triangles.
const CORNERS_OF_POINT: u32 = 6;

pub struct Vertices {
    pub setup: Setup,
    pub attributes: wgpu::BindGroup,
    /// With their number. Points need none.
    indices: Option<(wgpu::Buffer, u32)>,
}

/// How many values an attribute has.
fn length(setup: &Setup, binding: &Binding) -> u32 {
    match setup.step(binding) {
        Step::Vertex => setup.vertex_count,
        Step::Instance => setup.instances,
        Step::Never => 1,
    }
}

impl Vertices {
    pub fn check(gpu: &Gpu, setup: &Setup) -> Result<()> {
        let slots: u64 = setup.bindings.iter().map(|binding| 1 + u64::from(length(setup, binding))).sum();
        if slots >= u64::from(TABLE_WIDTH) * u64::from(gpu.limits.max_texture_dimension_2d) {
            return Err(gpu.lacks("room for the attributes of this mesh"));
        }
        Ok(())
    }

    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, setup: &Setup) -> Vertices {
        let table = upload_tables(gpu, &table(setup));
        let attributes = gpu.bind(layout, [(0, wgpu::BindingResource::TextureView(&table))]);
        let indices = (setup.topology() != Topology::Points).then(|| indices(gpu, setup));
        let indices = indices.filter(|indices| !indices.is_empty()).map(|indices| {
            let buffer = gpu.buffer(size_of_val(&indices[..]) as u64, wgpu::BufferUsages::INDEX);
            gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&indices));
            (buffer, indices.len() as u32)
        });
        Vertices { setup: setup.clone(), attributes, indices }
    }

    pub fn draw_primitives(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((buffer, count)) = &self.indices {
            pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..*count, 0, 0..self.setup.instances);
        } else if self.setup.topology() == Topology::Points {
            pass.draw(0..self.setup.vertex_count * CORNERS_OF_POINT, 0..self.setup.instances);
        }
    }

    pub fn draw_each_vertex(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.draw(0..self.setup.vertex_count, 0..self.setup.instances);
    }
}

fn table(setup: &Setup) -> Vec<Slot> {
    let mut slots = vec![Slot::default(); 1 + setup.bindings.len()];
    slots[0][0] = u32::from(setup.topology() == Topology::Points);
    for (index, binding) in setup.bindings.iter().enumerate() {
        let step = setup.step(binding);
        slots[1 + index] = [slots.len() as u32, u32::from(step == Step::Vertex), u32::from(step == Step::Instance), 0];
        let value = |at| setup.attribute(binding, at, at).map(|bits| widen(binding.port.scalar, bits));
        slots.extend((0..length(setup, binding)).map(value));
    }
    slots
}

/// Each primitive is turned so that the device takes its flat inputs from the vertex that the shader's dialect does.
fn indices(gpu: &Gpu, setup: &Setup) -> Vec<u32> {
    let corners = setup.topology().corners();
    let devices = if gpu.is_webgl() { corners - 1 } else { 0 };
    let turn = (setup.provoking_corner() + corners - devices) % corners;
    let mut indices = setup.indices();
    indices.chunks_exact_mut(corners).for_each(|primitive| primitive.rotate_left(turn));
    indices
}
