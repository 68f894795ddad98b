//! Draws a storage image into a surface, from which it is shown and read as any buffer is.

use triptych_inputs::kernel::{Extent, Region, TEXEL_BYTES};
use triptych_spirv::ScalarKind;
use wgpu::BufferBindingType::{Storage, Uniform};

use super::memory::Held;
use crate::gpu::{self, Area, Gpu, buffer_binding};
use crate::surface::Surface;

const SIGNED: u32 = 1;
const UNSIGNED: u32 = 2;

pub struct Show {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    job: wgpu::Buffer,
}

impl Show {
    pub fn new(gpu: &Gpu) -> Show {
        let layout = gpu.layout([(0, buffer_binding(Uniform)), (1, buffer_binding(Storage { read_only: true }))]);
        let module =
            gpu::module_with(&gpu.device, &[("SIGNED", SIGNED), ("UNSIGNED", UNSIGNED)], include_str!("show.wgsl"));
        let pipeline = gpu.pipeline((&module, "main"), &layout, &[wgpu::TextureFormat::Rgba32Uint]);
        Show { layout, pipeline, job: gpu.buffer(32, wgpu::BufferUsages::UNIFORM) }
    }

    /// The image comes with its start among `images`. Without one, the surface is zero.
    pub fn draw(&self, gpu: &Gpu, images: &Held, image: Option<(&Region, Extent, u32)>, into: &Surface) {
        let kind = match image.and_then(|(region, ..)| region.texel_scalar()).map(|scalar| scalar.kind) {
            Some(ScalarKind::Int) => SIGNED,
            Some(ScalarKind::Uint) => UNSIGNED,
            _ => 0,
        };
        let ([width, height, _], start) = image.map_or(([0; 3], 0), |(_, extent, start)| (extent.sides, start));
        let job = [into.size, [width, height], [start / TEXEL_BYTES, kind], [0; 2]];
        gpu.queue.write_buffer(&self.job, 0, bytemuck::cast_slice(&job));
        let group = gpu.bind(&self.layout, [(0, self.job.as_entire_binding()), (1, images.0.as_entire_binding())]);
        gpu.run(&self.pipeline, &group, &[&into.sheet.view], Area::whole(into.size));
        into.note_change();
    }
}
