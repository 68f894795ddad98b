//! Rewrites a fragment shader's SPIR-V to what WebGPU can run, and writes that as WGSL. It knows no GLSL and no GPU.
//!
//! Each pass leaves valid SPIR-V and keeps the original ids, so an error can name its instruction and any id can be
//! drawn. docs/picture.md says what is emulated, and how.

mod error;
mod ir;
mod passes;
mod program;
#[cfg(test)]
mod testing;
mod wgsl;

use triptych_scene::Inputs;
use triptych_spirv::{ExecutionModel, Id, Op, Reflection};

pub use error::{Error, ErrorKind};
pub use program::{
    Buffer, Cell, Descriptor, FrameHeader, ImageId, ImageUse, Output, Program, Region, Shape, Unit, binding, status,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// An id whose last value becomes the only output.
    pub show: Option<Id>,
}

/// Specialisation constants that decide the length of an array keep their defaults.
pub fn lower(words: &[u32], options: &Options) -> Result<Program, Error> {
    lower_specialized(words, options, &Inputs::default())
}

/// As [`lower`], with those constants taken from `inputs`. All other values can change without lowering again.
pub fn lower_specialized(words: &[u32], options: &Options, inputs: &Inputs) -> Result<Program, Error> {
    let mut lowering = start(words, options, inputs)?;
    passes::ALL.iter().try_for_each(|(_, pass)| pass(&mut lowering))?;
    let has = |op| lowering.module.instructions().any(|instruction| instruction.op == op);
    let (has_loops, gathers) = (has(Op::LoopMerge), has(Op::ImageGather));
    let wgsl = wgsl::write(&lowering.module)?;
    Ok(Program { wgsl, has_loops, gathers, ..lowering.program })
}

fn start<'a>(words: &[u32], options: &Options, inputs: &'a Inputs) -> Result<passes::Lowering<'a>, Error> {
    let source = triptych_spirv::Module::parse(words).map_err(Error::invalid)?;
    let specialized = Reflection::specialized(&source, &|constant| triptych_inputs::spec_value(inputs, constant));
    let reflection = specialized.map_err(Error::invalid)?;
    if reflection.entry_point.model != ExecutionModel::Fragment {
        let message = "Only fragment shaders have a picture.".into();
        return Err(Error { kind: ErrorKind::NotFragment, instruction: None, message });
    }
    let module = ir::Module::read(&source, reflection.entry_point.function)?;
    let (wgsl, outputs, notes, has_loops, gathers, constants, storage, images, units) = Default::default();
    let program = Program { wgsl, outputs, notes, has_loops, gathers, reflection, constants, storage, images, units };
    Ok(passes::Lowering { module, program, inputs, shown: options.show, shown_output: None })
}
