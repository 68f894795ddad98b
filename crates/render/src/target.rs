//! Textures that are drawn into, and reading them back.

use std::cell::OnceCell;

use crate::error::{Error, Result};
use crate::gpu::Gpu;

pub struct Target {
    pub view: wgpu::TextureView,
    /// Kept, because some targets are read at every frame.
    readback: OnceCell<wgpu::Buffer>,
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
            usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Target { view: texture.create_view(&Default::default()), readback: OnceCell::new() }
    }

    /// Does `draw`, waits for the GPU, and gives the texels by rows. `T` is one texel.
    ///
    /// On WebGL 2 the wait ends only if the caller keeps polling the device.
    pub async fn read<T: bytemuck::Pod>(&self, gpu: &Gpu, draw: impl FnOnce()) -> Result<Vec<T>> {
        let texture = self.view.texture();
        let row = texture.width() * size_of::<T>() as u32;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (sender, mapped) = futures_channel::oneshot::channel();
        let copy = || {
            draw();
            let size = u64::from(stride) * u64::from(texture.height());
            let buffer = self.readback.get_or_init(|| gpu.buffer(size, wgpu::BufferUsages::MAP_READ));
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
            gpu.queue.submit([encoder.finish()]);
            buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
            buffer
        };
        let buffer = gpu.checked(copy).await?;
        #[cfg(not(target_arch = "wasm32"))]
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| Error::Lost)?;
        mapped.await.ok().and_then(|result| result.ok()).ok_or(Error::Lost)?;

        let bytes = buffer.get_mapped_range(..).map_err(|_| Error::Lost)?;
        let rows = bytes.chunks(stride as usize).map(|padded| &padded[..row as usize]);
        let texels = rows.flat_map(|row| row.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned)).collect();
        drop(bytes);
        buffer.unmap();
        Ok(texels)
    }
}

/// A browser would hold the memory until it next collects garbage, and resizing makes new targets at every frame.
impl Drop for Target {
    fn drop(&mut self) {
        self.view.texture().destroy();
    }
}
