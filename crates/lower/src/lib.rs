//! Rewrites a fragment shader's SPIR-V to what WebGPU can run, and writes that as WGSL. It knows no GLSL and no GPU.
//!
//! Each pass leaves valid SPIR-V and keeps the original ids, so an error can name its instruction and any id can be
//! drawn. docs/picture.md says what is emulated, and how.

mod counted_loops;
mod error;
pub mod kernel;
mod lacks;
pub mod pair;
mod passes;
mod program;
#[cfg(test)]
mod testing;
mod wgsl;

use triptych_ir::Id;
use triptych_scene::Inputs;

pub use error::{Error, ErrorKind};
pub use program::{
    Buffer, Cell, Descriptor, FrameHeader, ImageId, ImageUse, Needs, Output, Program, Region, Shape, Slot, TABLE_WIDTH,
    Unit, binding, status, widen,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The number of an id whose last value becomes the only output.
    pub show: Option<u32>,
}

/// Specialisation constants that decide the length of an array keep their defaults.
pub fn lower(words: &[u32], options: &Options) -> Result<Program, Error> {
    lower_specialized(words, options, &Inputs::default())
}

/// As [`lower`], with those constants taken from `inputs`, and so is the filter, wrap and flip of each texture that shows
/// a pass. All other values can change without lowering again.
pub fn lower_specialized(words: &[u32], options: &Options, inputs: &Inputs) -> Result<Program, Error> {
    let mut lowering = passes::Lowering::new(words, options.show.and_then(Id::new), inputs)?;
    for (_, pass) in passes::ALL {
        pass(&mut lowering)?;
    }
    lowering.program.wgsl = wgsl::write(&lowering.module, lowering.entry, &lowering.program.units, lowering.wrapper)?;
    Ok(lowering.program)
}
