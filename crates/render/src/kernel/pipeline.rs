//! A kernel as the driver has built it.

use std::time::Duration;

use triptych_inputs::kernel::Interface;
use triptych_lower::kernel::{Job, binding};
use triptych_lower::{Program, Slot};
use wgpu::BufferBindingType::{Storage, Uniform};
use wgpu::{BufferUsages as Usages, ShaderStages};

use super::memory::Held;
use super::show::Show;
use crate::error::{Error, Result};
use crate::gpu::{Gpu, buffer_binding};
use crate::readback::Readback;
use crate::shader::Shader;

pub struct Pipeline {
    pub shader: Shader,
    pub interface: Interface,
    pub show: Show,
    pipeline: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
    job: wgpu::Buffer,
    status: Held,
}

/// What came of a submission.
pub struct Outcome {
    pub is_cut: bool,
    pub took: Duration,
}

impl Pipeline {
    pub async fn new(gpu: &Gpu, program: Program) -> Result<Pipeline> {
        let usage = program.kernel.clone().ok_or_else(|| Error::Inputs("The shader is no kernel".into()))?;
        let interface = Interface::new(&program.reflection, usage).map_err(Error::Inputs)?;
        if let Some(what) = missing(gpu, &interface) {
            return Err(gpu.lacks(what));
        }
        match gpu.checked(|| Pipeline::build(gpu, program, interface)).await {
            Err(Error::Refused { detail }) if detail.contains("uniform control flow") => {
                Err(gpu.lacks("barriers where invocations may have parted ways"))
            }
            built => built?,
        }
    }

    fn build(gpu: &Gpu, program: Program, interface: Interface) -> Result<Pipeline> {
        let shader = Shader::unbuilt(gpu, program, ShaderStages::COMPUTE)?;
        let written = buffer_binding(Storage { read_only: false });
        let bindings =
            [(binding::JOB, buffer_binding(Uniform)), (binding::BUFFERS, written), (binding::STATUS, written)];
        let layout = gpu.layout_for(ShaderStages::COMPUTE, bindings);
        let bind_group_layouts = &[Some(&shader.layout), Some(&layout)];
        let layouts = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let module = shader.module(gpu);
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&gpu.device.create_pipeline_layout(&layouts)),
            module: &module,
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        });
        let regions = &vec![[0; 2]; interface.regions.len()];
        let slots = Job { groups: [1; 3], first_group: 0, budget: 0, regions }.slots();
        let job = gpu.buffer(size_of_val(&slots[..]) as u64, Usages::UNIFORM);
        Ok(Pipeline { shader, interface, show: Show::new(gpu), pipeline, layout, job, status: Held::new(gpu, 4) })
    }

    /// Runs `count` groups, and waits for them. With `is_idle` they do nothing, but the driver must finish its build.
    pub async fn submit(
        &self,
        gpu: &Gpu,
        (inputs, buffers): (&wgpu::BindGroup, &Held),
        job: &Job<'_>,
        count: u32,
        is_idle: bool,
    ) -> Result<Outcome> {
        let dispatch = || {
            gpu.queue.write_buffer(&self.job, 0, bytemuck::cast_slice(&job.slots()));
            gpu.queue.write_buffer(&self.status.0, 0, bytemuck::bytes_of(&u32::from(is_idle)));
            let own = [(binding::JOB, &self.job), (binding::BUFFERS, &buffers.0), (binding::STATUS, &self.status.0)];
            let own = gpu.bind(&self.layout, own.map(|(at, buffer)| (at, buffer.as_entire_binding())));
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let timestamps = gpu.timer.shading(|| gpu.timer.next_pair());
            let timestamp_writes = crate::timer::compute_writes(&timestamps);
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, inputs, &[]);
            pass.set_bind_group(1, &own, &[]);
            pass.dispatch_workgroups(count, 1, 1);
            drop(pass);
            gpu.queue.submit([encoder.finish()]);
        };
        let (status, took) = Readback::of_buffer(gpu, &self.status.0, dispatch).await?.wait::<Slot>(gpu).await?;
        Ok(Outcome { is_cut: status.first().is_none_or(|slot| slot[0] != 0), took })
    }
}

fn missing(gpu: &Gpu, interface: &Interface) -> Option<String> {
    let limits = &gpu.limits;
    let largest = limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x);
    // The lowering adds two words, and each variable takes whole slots.
    let room = limits.max_compute_workgroup_storage_size.saturating_sub(32);
    if !gpu.abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
        Some("compute shaders".into())
    } else if interface.invocations_in_group() > largest {
        Some(format!("groups of more than {largest} invocations"))
    } else {
        (interface.shared_bytes() > room.into()).then(|| format!("room for more than {room} bytes of shared memory"))
    }
}
