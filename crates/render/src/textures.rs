//! Textures on the GPU. Pictures that show the same one share it, and so do the versions of a shader being edited.
//! A live texture is never shared, because each picture has its own time.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use half::f16;
use triptych_inputs::{LevelTexels, Texture};
use triptych_lower::{Shape, Slot, TABLE_WIDTH};
use triptych_scene::{Filter, Texels, Wrap};
use wgpu::util::DeviceExt;

use crate::error::Result;
use crate::gpu::Gpu;

#[derive(Default)]
pub struct Textures(RefCell<Vec<Weak<Uploaded>>>);

pub struct Uploaded {
    pub view: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    texture: Texture,
    shape: Shape,
}

impl Textures {
    pub fn get(&self, gpu: &Gpu, texture: &Texture, shape: Shape) -> Rc<Uploaded> {
        let mut known = self.0.borrow_mut();
        known.retain(|each| each.strong_count() > 0);
        let same = known.iter().filter_map(Weak::upgrade).find(|each| each.shape == shape && each.texture == *texture);
        same.unwrap_or_else(|| {
            let (view, sampler) = (upload(gpu, texture, shape), sampler(gpu, texture));
            let uploaded = Rc::new(Uploaded { view, sampler, texture: texture.clone(), shape });
            if !texture.is_live() {
                known.push(Rc::downgrade(&uploaded));
            }
            uploaded
        })
    }
}

impl Gpu {
    pub(crate) fn check_texture(&self, [width, height, _]: [u32; 3], shape: Shape) -> Result<()> {
        let is_volume = shape == Shape::Volume;
        let most = if is_volume { self.limits.max_texture_dimension_3d } else { self.limits.max_texture_dimension_2d };
        if width.max(height) > most {
            return Err(self.lacks(format!("textures of {width}×{height}: its limit is {most} texels a side")));
        }
        Ok(())
    }
}

impl Uploaded {
    /// Takes its own from among these frames of live textures.
    pub fn refresh(&self, gpu: &Gpu, frames: &[Texels]) {
        if let Some(texture) = self.texture.refreshed(frames) {
            write(gpu, self.view.texture(), &texture);
        }
    }
}

pub fn dimension(shape: Shape) -> wgpu::TextureViewDimension {
    match shape {
        Shape::Flat => wgpu::TextureViewDimension::D2,
        Shape::Layered => wgpu::TextureViewDimension::D2Array,
        Shape::Volume => wgpu::TextureViewDimension::D3,
        Shape::Cube => wgpu::TextureViewDimension::Cube,
        Shape::LayeredCube => wgpu::TextureViewDimension::CubeArray,
    }
}

fn upload(gpu: &Gpu, texture: &Texture, shape: Shape) -> wgpu::TextureView {
    let ([width, height, depth], dimension) = (texture.size, dimension(shape));
    let depth_or_array_layers = depth * texture.layers * texture.faces * texture.samples;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: texture.level_count,
        sample_count: 1,
        dimension: dimension.compatible_texture_dimension(),
        format: format(gpu, texture),
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: Some(dimension),
    };
    let uploaded = gpu.device.create_texture(&descriptor);
    write(gpu, &uploaded, texture);
    uploaded.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}

/// The texture of [`triptych_lower::Program::tables`].
pub fn upload_tables(gpu: &Gpu, slots: &[Slot]) -> wgpu::TextureView {
    let width = TABLE_WIDTH.min(slots.len() as u32);
    let height = (slots.len() as u32).div_ceil(TABLE_WIDTH);
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let mut texels = slots.to_vec();
    texels.resize((width * height) as usize, Slot::default());
    let bytes = bytemuck::cast_slice(&texels);
    let uploaded = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytes);
    uploaded.create_view(&Default::default())
}

/// Every GPU filters halves, and they hold each Radiance value from 2⁻¹⁶ to 65,280 exactly.
fn format(gpu: &Gpu, texture: &Texture) -> wgpu::TextureFormat {
    if !texture.is_float {
        wgpu::TextureFormat::Rgba8Unorm
    } else if gpu.device.features().contains(wgpu::Features::FLOAT32_FILTERABLE) {
        wgpu::TextureFormat::Rgba32Float
    } else {
        wgpu::TextureFormat::Rgba16Float
    }
}

fn write(gpu: &Gpu, target: &wgpu::Texture, texture: &Texture) {
    let texel_bytes = target.format().block_copy_size(None).unwrap_or_default();
    for (mip_level, level) in (0..).zip(texture.levels()) {
        let halves: Vec<u16>;
        let bytes = match &level.texels {
            LevelTexels::Bytes(texels) => texels.as_flattened(),
            LevelTexels::Floats(texels) if target.format() == wgpu::TextureFormat::Rgba32Float => {
                bytemuck::cast_slice(texels)
            }
            LevelTexels::Floats(texels) => {
                let to_half = |value: &f32| f16::from_f32(value.min(f16::MAX.to_f32())).to_bits();
                halves = texels.as_flattened().iter().map(to_half).collect();
                bytemuck::cast_slice(&halves)
            }
        };
        let size = target.size().mip_level_size(mip_level, target.dimension());
        let bytes_per_row = Some(size.width * texel_bytes);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: Some(size.height) };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..target.as_image_copy() },
            bytes,
            layout,
            size,
        );
    }
}

fn sampler(gpu: &Gpu, texture: &Texture) -> wgpu::Sampler {
    let wrap = match texture.wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    };
    let filter = if texture.filter == Filter::Nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
    let (mipmap_filter, lod_max_clamp) = match texture.filter {
        Filter::Mipmap => (wgpu::MipmapFilterMode::Linear, 32.0),
        _ => (wgpu::MipmapFilterMode::Nearest, 0.0),
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wrap,
        address_mode_v: wrap,
        address_mode_w: wrap,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        lod_max_clamp,
        ..Default::default()
    })
}
