//! The device, and what all its pictures share.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};
use crate::resolve::Resolver;
use crate::shader::{BuildOnMesh, Shader};
use crate::surface::Steps;
use crate::textures::Textures;
use crate::timer::{self, Timer};

/// One triangle that covers the target.
const COVER: &str = "@vertex fn main(@builtin(vertex_index) n: u32) -> @builtin(position) vec4f {
    return vec4f(f32(n & 1u) * 4.0 - 1.0, f32(n & 2u) * 2.0 - 1.0, 0.0, 1.0);
}";

/// A rectangle of a target.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Area {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn whole(size: [u32; 2]) -> Area {
        Area { corner: [0; 2], size }
    }
}

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::AdapterInfo,
    pub(crate) abilities: wgpu::DownlevelFlags,
    pub(crate) limits: wgpu::Limits,
    pub(crate) timer: Timer,
    pub(crate) textures: Textures,
    /// It is set by [`Gpu::enable_meshes`].
    pub(crate) build_on_mesh: OnceCell<BuildOnMesh>,
    /// What the latest [`Gpu::build_ahead`] has built, until a picture takes it.
    pub(crate) built_ahead: RefCell<Vec<Shader>>,
    resolver: OnceCell<Resolver>,
    surface_steps: OnceCell<Steps>,
    cover: wgpu::ShaderModule,
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    /// The machine's own GPU, or its software driver.
    #[cfg(not(target_arch = "wasm32"))]
    pub async fn headless() -> Result<Gpu> {
        let flags = wgpu::InstanceFlags::empty();
        let descriptor = wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        Gpu::open(&wgpu::Instance::new(descriptor.with_env()), None).await
    }

    /// WebGL 2 has a device only for a surface.
    pub async fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Gpu> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| Error::NoAdapter)?;
        let limits = match adapter.get_info().backend {
            wgpu::Backend::BrowserWebGpu => browser_limits(adapter.limits()),
            _ => adapter.limits(),
        };
        let required_features =
            adapter.features() & (wgpu::Features::FLOAT32_FILTERABLE | wgpu::Features::TIMESTAMP_QUERY);
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits: limits.clone(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|_| Error::NoAdapter)?;

        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        Ok(Gpu {
            cover: module(&device, COVER),
            timer: Timer::default(),
            abilities: adapter.get_downlevel_capabilities().flags,
            adapter: adapter.get_info(),
            textures: Textures::default(),
            build_on_mesh: OnceCell::new(),
            built_ahead: RefCell::default(),
            resolver: OnceCell::new(),
            surface_steps: OnceCell::new(),
            device,
            queue,
            limits,
            is_lost,
        })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Takes in what the GPU has finished, without waiting. WebGPU does so by itself.
    pub fn poll(&self) {
        self.device.poll(wgpu::PollType::Poll).ok();
    }

    pub(crate) fn is_webgl(&self) -> bool {
        self.adapter.backend == wgpu::Backend::Gl
    }

    pub(crate) fn lacks(&self, what: impl Into<String>) -> Error {
        Error::Lacks { interface: if self.is_webgl() { "WebGL 2" } else { "This GPU" }, what: what.into() }
    }

    pub(crate) fn resolver(&self) -> &Resolver {
        self.resolver.get_or_init(|| Resolver::new(self))
    }

    pub(crate) fn surface_steps(&self) -> &Steps {
        self.surface_steps.get_or_init(|| Steps::new(self))
    }

    /// Does `work`, and gives the first error that the device found in it.
    pub async fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let [outer, middle, inner] = [Validation, Internal, OutOfMemory].map(|kind| self.device.push_error_scope(kind));
        let value = work();
        for error in [inner.pop(), middle.pop(), outer.pop()] {
            if let Some(error) = error.await {
                return Err(if self.is_lost() { Error::Lost } else { error.into() });
            }
        }
        if self.is_lost() { Err(Error::Lost) } else { Ok(value) }
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &Vec::from_iter(resources.into_iter().map(entry));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    pub(crate) fn layout(&self, bindings: impl IntoIterator<Item = (u32, wgpu::BindingType)>) -> wgpu::BindGroupLayout {
        self.layout_for(wgpu::ShaderStages::FRAGMENT, bindings)
    }

    pub(crate) fn layout_for(
        &self,
        visibility: wgpu::ShaderStages,
        bindings: impl IntoIterator<Item = (u32, wgpu::BindingType)>,
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries = &Vec::from_iter(bindings.into_iter().map(entry));
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    /// A uniform buffer, and then so many flat textures of unsigned integers.
    pub(crate) fn layout_of_integer_textures(&self, count: usize) -> wgpu::BindGroupLayout {
        let textures = std::iter::repeat_n(INTEGER_TEXTURE, count);
        self.layout((0..).zip([buffer_binding(wgpu::BufferBindingType::Uniform)].into_iter().chain(textures)))
    }

    /// A pipeline that runs a fragment entry point at every pixel of its targets.
    pub(crate) fn pipeline(
        &self,
        (module, entry_point): (&wgpu::ShaderModule, &str),
        bindings: &wgpu::BindGroupLayout,
        formats: &[wgpu::TextureFormat],
    ) -> wgpu::RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(bindings)], ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &self.cover,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &Vec::from_iter(formats.iter().map(|format| Some((*format).into()))),
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Submits one run of a [`Self::pipeline`] over an area of its targets. A run from their corner clears them first.
    pub(crate) fn run(
        &self,
        pipeline: &wgpu::RenderPipeline,
        group: &wgpu::BindGroup,
        targets: &[&wgpu::TextureView],
        area: Area,
    ) {
        let load = if area.corner == [0; 2] { wgpu::LoadOp::default() } else { wgpu::LoadOp::Load };
        let attach = |&view| {
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        };
        let color_attachments = &Vec::from_iter(targets.iter().map(attach));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let timestamps = self.timer.next_pair();
        let timestamp_writes = timer::writes(&timestamps);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            timestamp_writes,
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.set_scissor_rect(area.corner[0], area.corner[1], area.size[0], area.size[1]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}

/// Those of every device, but for the sizes of textures, groups and buffers.
fn browser_limits(own: wgpu::Limits) -> wgpu::Limits {
    wgpu::Limits {
        max_compute_invocations_per_workgroup: own.max_compute_invocations_per_workgroup,
        max_compute_workgroup_size_x: own.max_compute_workgroup_size_x,
        max_compute_workgroup_storage_size: own.max_compute_workgroup_storage_size,
        ..wgpu::Limits::default().using_resolution(own)
    }
}

pub(crate) fn module(device: &wgpu::Device, wgsl: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// A module whose text uses these constants without declaring them.
pub(crate) fn module_with(device: &wgpu::Device, constants: &[(&str, u32)], wgsl: &str) -> wgpu::ShaderModule {
    let declarations = String::from_iter(constants.iter().map(|(name, value)| format!("const {name} = {value}u;\n")));
    module(device, &(declarations + wgsl))
}

pub(crate) const INTEGER_TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Uint,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

pub(crate) fn buffer_binding(ty: wgpu::BufferBindingType) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}
