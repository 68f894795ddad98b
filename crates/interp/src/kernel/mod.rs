//! Compute shaders. Groups run one after another. A group is waves of tiles, and each wave runs in lockstep from one
//! barrier to the next. A [`checker`] can look on, and then tells of what any other order could have changed.

mod built_in;
mod checker;
pub(crate) mod code;
mod group;
mod hazard;
mod image;
mod launch;
mod matrices;
mod memory;
mod subgroup;
mod trace;
mod wave;

use triptych_inputs::kernel::{Dispatch, Interface, Usage};
use triptych_inputs::{Frame, Plan, spec_value};
use triptych_ir::{Module, Reflection};
use triptych_scene::{Inputs, Storage};
use triptych_spirv::{ExecutionModel, Op};

pub use hazard::{Access, Hazard};
pub(crate) use launch::Launch;

use crate::decode::{KernelContext, decode_kernel, flatten_matrices};
use crate::{Error, Shader, Snapshot, Trace};

/// Whether a module is a compute shader. As in reflection, a fragment entry point comes before any other.
pub fn is_kernel(words: &[u32]) -> bool {
    let Ok(module) = triptych_spirv::Module::split(words) else { return false };
    let declarations = module.instructions().take_while(|instruction| !instruction.is(Op::Function));
    let entry_points = declarations.filter(|instruction| instruction.is(Op::EntryPoint));
    let models = Vec::from_iter(entry_points.filter_map(|entry| entry.arguments().first().copied()));
    models.first() == Some(&(ExecutionModel::GLCompute as u32)) && !models.contains(&(ExecutionModel::Fragment as u32))
}

impl Shader {
    pub(crate) fn of_kernel(words: &[u32], inputs: &Inputs) -> Result<Shader, Error> {
        let reflect = |module: &Module| Reflection::with_constants(module, &|constant| spec_value(inputs, constant));
        let mut module = Module::read(words)?;
        let (mut reflection, mut constants) = reflect(&module)?;
        if reflection.entry_point.model != ExecutionModel::GLCompute {
            return Err(Error::of_module("only a compute shader has invocations to run, and this is another stage"));
        }
        let usage = Usage::new(&module, &reflection, &constants);
        let interface = Interface::new(&reflection, usage).map_err(Error::of_module)?;
        let matrices =
            flatten_matrices(&mut module, &constants, interface.subgroup_size(inputs).map_err(Error::of_module)?)?;
        if !matrices.is_empty() {
            (reflection, constants) = reflect(&Module::read(&module.to_words()?)?)?;
        }
        let plan = Plan::new(&reflection, inputs).map_err(Error::of_module)?;
        let context = KernelContext::new(&reflection, &interface, matrices);
        let code = decode_kernel(&module, &reflection, &constants, context)?;
        Ok(Shader { interface: Some(interface), ..Shader::decoded(&module, reflection, constants, plan, code) })
    }
}

/// One dispatch of a compute shader, which is checked as it runs.
pub struct Kernel {
    shader: Shader,
    launch: Launch,
}

impl Kernel {
    /// It starts from [`Inputs::storage`], and from the user's data for whatever that lacks.
    pub fn new(words: &[u32], inputs: &Inputs, frame: &Frame) -> Result<Kernel, Error> {
        let shader = Shader::of_kernel(words, inputs)?;
        let mut launch = Launch::new(&shader, inputs, frame)?;
        launch.check();
        Ok(Kernel { shader, launch })
    }

    /// In place of [`crate::STEP_BUDGET`], which is for a whole group here.
    pub fn set_step_budget(&mut self, steps: u64) {
        self.shader.step_budget = steps;
    }

    pub fn interface(&self) -> &Interface {
        &self.launch.interface
    }

    pub fn dispatch(&self) -> &Dispatch {
        &self.launch.dispatch
    }

    /// Runs one more group, and others until `is_enough`, which is given the steps so far. Gives whether all have run.
    pub fn run(&mut self, is_enough: impl Fn(u64) -> bool) -> bool {
        self.launch.run(&self.shader, &is_enough)
    }

    pub fn groups_run(&self) -> u32 {
        self.launch.next_group
    }

    /// Whether a group did not end within its budget. No later one has run then.
    pub fn is_cut(&self) -> bool {
        self.launch.is_cut
    }

    pub fn hazards(&self) -> &[Hazard] {
        self.launch.hazards()
    }

    /// The bytes of a region as the dispatch began.
    pub fn before(&self, region: usize) -> &[u8] {
        self.launch.before.get(region).map_or(&[], |bytes| bytes)
    }

    /// What it has left so far.
    pub fn storage(&self) -> Vec<Storage> {
        self.launch.storage()
    }

    /// The last write so far to a byte of a region.
    pub fn last_write(&self, region: usize, offset: u64) -> Option<Access> {
        self.launch.last_write(&self.shader, region, offset)
    }

    /// The run of an invocation, with the hazards that it has within its group, and the state at its end.
    pub fn trace(&mut self, invocation: [u32; 3]) -> Result<(Trace, Snapshot), Error> {
        self.launch.record(&self.shader, invocation, None).map(|record| (record.trace, record.snapshot))
    }

    pub fn snapshot(&mut self, invocation: [u32; 3], step: u32) -> Result<Snapshot, Error> {
        Ok(self.launch.record(&self.shader, invocation, Some(step))?.snapshot)
    }

    /// The step of its invocation's trace at which an access is made.
    pub fn step_of(&mut self, access: &Access) -> Option<u32> {
        self.launch.record(&self.shader, access.invocation, None).ok()?.step_of(access)
    }
}
