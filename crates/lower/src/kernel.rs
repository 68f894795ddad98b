//! Lowers a compute shader. Its uniforms, its textures and the texels of its storage images are bound as a fragment
//! shader's are. Its buffers keep their own layout, one after another in one binding.
//!
//! The entry point is `main`. Its groups and their invocations are in one dimension, so WebGPU's limits on the others do
//! not apply. A workgroup's index in the dispatch is its id plus [`Job::first_group`].

use triptych_inputs::kernel::{Interface, Usage};
use triptych_inputs::spec_value;
use triptych_ir::{Module, Reflection};
use triptych_scene::Inputs;
use triptych_spirv::{ExecutionModel, Scalar};

use crate::error::{Error, ErrorKind, Result};
use crate::passes::{self, Lowering};
use crate::wgsl::{self, Wrapper};
use crate::{Output, Program, Slot};

/// The bindings of group 1.
pub mod binding {
    /// The slots of a [`super::Job`].
    pub const JOB: u32 = 100;
    /// The words of all buffers. The first belongs to none, and takes what is written out of bounds.
    pub const BUFFERS: u32 = 101;
    /// One word, which is set when a loop has been cut short. Groups that start after that do nothing.
    pub const STATUS: u32 = 102;
}

/// What one submission runs.
pub struct Job<'a> {
    pub groups: [u32; 3],
    pub first_group: u32,
    /// How many loop iterations each invocation may make, below 2³⁰.
    pub budget: u32,
    /// Where each region starts among the buffers, and its size, in bytes.
    pub regions: &'a [[u32; 2]],
}

impl Job<'_> {
    pub(crate) const GROUPS_SLOT: u32 = 0;
    pub(crate) const BUDGET_SLOT: u32 = 1;
    pub(crate) const FIRST_REGION_SLOT: u32 = 2;

    pub fn slots(&self) -> Vec<Slot> {
        let [x, y, z] = self.groups;
        let regions = self.regions.iter().map(|&[start, size]| [start, size, 0, 0]);
        [[x, y, z, self.first_group], [self.budget, 0, 0, 0]].into_iter().chain(regions).collect()
    }
}

/// Every specialisation constant is taken from `inputs`, and so is how each texture reads a pass.
pub fn lower(words: &[u32], inputs: &Inputs) -> Result<Program> {
    let module = Module::read(words)?;
    let (reflection, constants) = Reflection::with_constants(&module, &|constant| spec_value(inputs, constant))?;
    if reflection.entry_point.model != ExecutionModel::GLCompute {
        return Err(Error::invalid("it is no compute shader"));
    }
    let usage = Usage::new(&module, &reflection, &constants);
    let interface = Interface::new(&reflection, usage.clone()).map_err(|why| Error::new(ErrorKind::Invalid, why))?;
    let mut lowering = Lowering::of_any_stage(module, reflection, None, inputs)?;
    lowering.program.kernel = Some(usage);
    passes::kernel::run(&mut lowering, &interface)?;

    let Lowering { module, entry, mut program, .. } = lowering;
    program.storage.get_or_insert_default();
    let outputs = interface.pictures().map(|(_, image)| Output {
        name: image.name.clone(),
        scalar: image.texel_scalar().unwrap_or(Scalar::F32),
        components: 4,
    });
    program.outputs = outputs.collect();
    program.wgsl = wgsl::write(&module, entry, &program.units, Wrapper::KERNEL)?;
    Ok(program)
}
