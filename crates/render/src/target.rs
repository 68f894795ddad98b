//! Textures that are drawn into.

use crate::error::Result;
use crate::gpu::{Area, Gpu};
use crate::readback::Readback;

pub struct Target {
    pub view: wgpu::TextureView,
}

impl Target {
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> Target {
        use wgpu::TextureUsages as Usages;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC | Usages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Target { view: texture.create_view(&Default::default()) }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    /// Copies the texels at its own corner to an area of another target.
    pub fn copy_to(&self, gpu: &Gpu, other: &Target, Area { corner: [x, y], size: [width, height] }: Area) {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let destination = wgpu::TexelCopyTextureInfo { origin, ..other.view.texture().as_image_copy() };
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(self.view.texture().as_image_copy(), destination, size);
        gpu.queue.submit([encoder.finish()]);
    }

    /// Does `draw`, waits for the GPU, and gives the texels by rows. `T` is one texel.
    pub async fn read<T: bytemuck::Pod>(&self, gpu: &Gpu, draw: impl FnOnce()) -> Result<Vec<T>> {
        let (texels, _) = Readback::after(gpu, self.view.texture(), draw).await?.wait(gpu).await?;
        Ok(texels)
    }
}

/// A browser would hold the memory until it next collects garbage, and resizing makes new targets at every frame.
impl Drop for Target {
    fn drop(&mut self) {
        self.view.texture().destroy();
    }
}
