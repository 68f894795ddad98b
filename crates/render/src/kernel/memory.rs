//! A kernel's buffers and images on the GPU.

use std::rc::Rc;

use triptych_inputs::kernel::{Dispatch, Interface, RegionKind, TEXEL_BYTES};
use wgpu::BufferUsages as Usages;

use crate::error::Result;
use crate::gpu::Gpu;
use crate::readback::Readback;

fn padded(size: u32) -> u64 {
    size.max(1).next_multiple_of(TEXEL_BYTES).into()
}

/// It is freed when it is dropped. A browser would hold it until it next collects garbage.
pub struct Held(pub wgpu::Buffer);

impl Held {
    pub fn new(gpu: &Gpu, size: u32) -> Held {
        Held(gpu.buffer(padded(size), Usages::STORAGE | Usages::COPY_SRC))
    }

    pub fn of(gpu: &Gpu, mut bytes: Vec<u8>) -> Held {
        let held = Held::new(gpu, bytes.len() as u32);
        bytes.resize(held.0.size() as usize, 0);
        gpu.queue.write_buffer(&held.0, 0, &bytes);
        held
    }

    pub async fn read(&self, gpu: &Gpu, size: u32) -> Result<Vec<u8>> {
        let (slots, _) = Readback::of_buffer(gpu, &self.0, || ()).await?.wait::<[u8; 16]>(gpu).await?;
        let mut bytes = slots.into_flattened();
        bytes.truncate(size as usize);
        Ok(bytes)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// The two bindings that a kernel works in. Each starts with a slot that belongs to no region.
pub struct Workspace {
    pub images: Held,
    pub buffers: Held,
    /// The start and the size of each region, in the one that holds it.
    pub places: Vec<[u32; 2]>,
    is_image: Vec<bool>,
    /// What regions were copied out to. Each is used again once no frame needs it.
    copies: Vec<Rc<Held>>,
}

impl Workspace {
    pub fn new(gpu: &Gpu, interface: &Interface, dispatch: &Dispatch) -> Result<Workspace> {
        let is_image =
            Vec::from_iter(interface.regions.iter().map(|region| matches!(region.kind, RegionKind::Image(..))));
        let mut ends = [TEXEL_BYTES; 2];
        let mut places = vec![[0; 2]; is_image.len()];
        for (region, _) in interface.stored() {
            let (end, size) = (&mut ends[usize::from(is_image[region])], dispatch.extents[region].size);
            places[region] = [*end, size];
            *end += padded(size) as u32;
        }
        let most = gpu.limits.max_storage_buffer_binding_size.min(gpu.limits.max_buffer_size);
        if ends.iter().any(|end| u64::from(*end) > most) {
            return Err(gpu.lacks(format!("room for buffers or images of more than {} MiB", most >> 20)));
        }
        let [buffers, images] = ends.map(|end| Held::new(gpu, end));
        Ok(Workspace { images, buffers, places, is_image, copies: Vec::new() })
    }

    fn place(&self, region: usize) -> (&wgpu::Buffer, u64, u64) {
        let [start, size] = self.places[region];
        (if self.is_image[region] { &self.images.0 } else { &self.buffers.0 }, start.into(), padded(size))
    }

    pub fn fill(&self, encoder: &mut wgpu::CommandEncoder, region: usize, from: &Held) {
        let (buffer, start, size) = self.place(region);
        encoder.copy_buffer_to_buffer(&from.0, 0, buffer, start, size);
    }

    pub fn copy_out(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, region: usize) -> Rc<Held> {
        let size = self.places[region][1];
        let is_free = |copy: &&Rc<Held>| Rc::strong_count(copy) == 1 && copy.0.size() == padded(size);
        let copy = self.copies.iter().find(is_free).cloned().unwrap_or_else(|| {
            let copy = Rc::new(Held::new(gpu, size));
            self.copies.push(copy.clone());
            copy
        });
        let (buffer, start, size) = self.place(region);
        encoder.copy_buffer_to_buffer(buffer, start, &copy.0, 0, size);
        copy
    }
}
