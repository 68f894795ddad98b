//! A texture or a buffer on its way back from the GPU.

use std::time::Duration;

use futures_channel::oneshot;
use futures_util::FutureExt;
use futures_util::future::Shared;
use web_time::Instant;

use crate::error::{Error, Result};
use crate::gpu::Gpu;

pub struct Readback {
    pub began: Instant,
    buffer: wgpu::Buffer,
    /// The bytes of a row, without and with its padding.
    row: usize,
    stride: usize,
    /// How long the GPU took. It is cancelled if the device is lost.
    arrival: Shared<oneshot::Receiver<Duration>>,
}

impl Readback {
    /// Does `draw`, and starts to read `texture`. It does not wait for the GPU.
    pub async fn after(gpu: &Gpu, texture: &wgpu::Texture, draw: impl FnOnce()) -> Result<Readback> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Readback::copied(gpu, [row, stride, texture.height()], draw, &|encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        })
        .await
    }

    /// The same for a buffer, which is one row.
    pub async fn of_buffer(gpu: &Gpu, source: &wgpu::Buffer, draw: impl FnOnce()) -> Result<Readback> {
        let size = source.size();
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
            encoder.copy_buffer_to_buffer(source, 0, buffer, 0, size)
        };
        Readback::copied(gpu, [size as u32, size as u32, 1], draw, &copy).await
    }

    async fn copied(
        gpu: &Gpu,
        [row, stride, rows]: [u32; 3],
        draw: impl FnOnce(),
        encode: &dyn Fn(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Readback> {
        let (sender, arrival) = oneshot::channel();
        let began = Instant::now();
        let copy = || {
            draw();
            let buffer = gpu.buffer(u64::from(stride) * u64::from(rows), wgpu::BufferUsages::MAP_READ);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encode(&mut encoder, &buffer);
            gpu.queue.submit([encoder.finish()]);
            buffer.map_async(wgpu::MapMode::Read, .., move |mapped| {
                if mapped.is_ok() {
                    sender.send(began.elapsed()).ok();
                }
            });
            buffer
        };
        let buffer = gpu.checked(copy).await?;
        Ok(Readback { began, buffer, row: row as usize, stride: stride as usize, arrival: arrival.shared() })
    }

    /// Whether [`Self::wait`] would end at once.
    pub fn has_arrived(&self, gpu: &Gpu) -> bool {
        gpu.poll();
        self.arrival.clone().now_or_never().is_some()
    }

    /// Gives the time from the submission to its report. In a browser, it ends without the readback's being touched.
    pub fn arrival(&self) -> impl Future<Output = Result<Duration>> + use<> {
        self.arrival.clone().map(|took| took.map_err(|_| Error::Lost))
    }

    /// The texels by rows, where `T` is one texel, and how long they took.
    ///
    /// On WebGL 2 the wait ends only if the caller keeps calling [`Gpu::poll`].
    pub async fn wait<T: bytemuck::Pod>(self, gpu: &Gpu) -> Result<(Vec<T>, Duration)> {
        if cfg!(not(target_arch = "wasm32")) && !self.has_arrived(gpu) {
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| Error::Lost)?;
        }
        let took = self.arrival().await?;
        let bytes = self.buffer.get_mapped_range(..).map_err(|_| Error::Lost)?;
        let rows = bytes.chunks(self.stride).map(|padded| &padded[..self.row]);
        let texels = rows.flat_map(|row| row.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned)).collect();
        drop(bytes);
        // A browser would hold the memory until it next collects garbage.
        self.buffer.destroy();
        Ok((texels, took))
    }
}
