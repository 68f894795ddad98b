//! Times the shaders' own passes with the GPU's timestamps.

use std::cell::{Cell, RefCell};

use futures_channel::oneshot;

use crate::error::{Error, Result};
use crate::gpu::Gpu;

/// Two for each submission. A frame that takes more is slow enough for the clock.
const MOST_TIMESTAMPS: u32 = 512;

#[derive(Default)]
pub struct Timer {
    /// Only while a pass is being timed.
    queries: RefCell<Option<wgpu::QuerySet>>,
    used: Cell<u32>,
    /// Whether what is submitted now is the shader's work, and not that of reading its results.
    is_shading: Cell<bool>,
}

impl Timer {
    /// What `work` submits counts, if a pass is being timed.
    pub fn shading<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_shading.set(true);
        let result = work();
        self.is_shading.set(false);
        result
    }

    /// The queries for the next render or compute pass, with the index of the first of its two.
    pub fn next_pair(&self) -> Option<(wgpu::QuerySet, u32)> {
        let queries = self.queries.borrow().clone().filter(|_| self.is_shading.get())?;
        let first = self.used.replace(self.used.get() + 2);
        (first < MOST_TIMESTAMPS).then_some((queries, first))
    }

    /// It does nothing on a GPU without timestamps.
    pub fn start(&self, gpu: &Gpu) {
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: MOST_TIMESTAMPS };
        let has_timestamps = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        self.queries.replace(has_timestamps.then(|| gpu.device.create_query_set(&descriptor)));
        self.used.set(0);
    }

    /// The milliseconds of all that was timed. `None` if there are no timestamps, or too few for it.
    pub async fn stop(&self, gpu: &Gpu) -> Result<Option<f64>> {
        let (queries, used) = (self.queries.take(), self.used.get());
        let Some(queries) = queries.filter(|_| (1..=MOST_TIMESTAMPS).contains(&used)) else { return Ok(None) };
        let size = u64::from(used * wgpu::QUERY_SIZE);
        let (sender, arrival) = oneshot::channel();
        let copy = || {
            let resolved = gpu.buffer(size, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
            let readable = gpu.buffer(size, wgpu::BufferUsages::MAP_READ);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.resolve_query_set(&queries, 0..used, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
            gpu.queue.submit([encoder.finish()]);
            readable.map_async(wgpu::MapMode::Read, .., move |mapped| _ = sender.send(mapped));
            readable
        };
        let readable = gpu.checked(copy).await?;
        if cfg!(not(target_arch = "wasm32")) {
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| Error::Lost)?;
        }
        arrival.await.ok().and_then(std::result::Result::ok).ok_or(Error::Lost)?;
        let bytes = readable.get_mapped_range(..).map_err(|_| Error::Lost)?;
        let pairs = bytes.chunks_exact(size_of::<[u64; 2]>()).map(bytemuck::pod_read_unaligned::<[u64; 2]>);
        // A GPU may reset its counter, and WebGPU asks that such a pair be left out.
        let ticks: u64 = pairs.map(|[start, end]| end.saturating_sub(start)).sum();
        Ok(Some(ticks as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6))
    }
}

/// For the descriptor of a render pass.
pub fn writes(pair: &Option<(wgpu::QuerySet, u32)>) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
    pair.as_ref().map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
        query_set,
        beginning_of_pass_write_index: Some(*first),
        end_of_pass_write_index: Some(first + 1),
    })
}

pub fn compute_writes(pair: &Option<(wgpu::QuerySet, u32)>) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
    pair.as_ref().map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
        query_set,
        beginning_of_pass_write_index: Some(*first),
        end_of_pass_write_index: Some(first + 1),
    })
}
