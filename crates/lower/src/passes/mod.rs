//! The rewrites, in the order in which they run.

mod array_lengths;
mod atomics;
mod block_local;
mod calls;
mod copies;
mod derivatives;
mod discard;
mod images;
pub mod interface;
pub mod kernel;
mod layout;
mod loop_budget;
mod loop_shape;
mod memory;
mod phis;
mod pointers;
mod prune;
mod replicated;
mod room;
mod show;
mod simplify;
mod spec_constants;
mod state;
mod support;
mod tables;

use triptych_inputs::spec_value;
use triptych_ir::{Id, Module, Reflection};
use triptych_scene::Inputs;
use triptych_spirv::ExecutionModel;

use crate::Program;
use crate::error::{Error, ErrorKind, Result};
use crate::wgsl::Wrapper;
use state::State;

pub type Pass = fn(&mut Lowering<'_>) -> Result<()>;

pub const ALL: &[(&str, Pass)] = &[
    ("simplify", simplify::run),
    ("prune", prune::run),
    ("support", support::run),
    ("calls", calls::run),
    ("array_lengths", array_lengths::run),
    ("replicated", replicated::run),
    ("copies", copies::run),
    ("phis", phis::run),
    ("show", show::run),
    ("spec_constants", spec_constants::run),
    // From here on a pass may add blocks.
    ("loop_shape", loop_shape::run),
    ("tables", tables::run),
    // The next three change branches, which would let a value be used where it was never made.
    ("block_local", block_local::run),
    ("derivatives", derivatives::run),
    ("loop_budget", loop_budget::run),
    ("discard", discard::run),
    ("images", images::run),
    ("interface", interface::run),
    ("memory", memory::run),
    ("block_local again", block_local::run),
    ("room", room::run),
];

pub struct Lowering<'a> {
    pub module: Module,
    /// The function that runs for each pixel.
    pub entry: Id,
    /// Filled in as the passes go.
    pub program: Program,
    /// What writes the entry point in WGSL.
    pub wrapper: Wrapper,
    inputs: &'a Inputs,
    state: State,
    /// The id that is drawn in place of the outputs.
    shown: Option<Id>,
    /// The variable that holds its last value, once there is one.
    shown_variable: Option<Id>,
}

impl<'a> Lowering<'a> {
    pub fn new(words: &[u32], shown: Option<Id>, inputs: &'a Inputs) -> Result<Lowering<'a>> {
        let module = Module::read(words)?;
        let reflection = Reflection::specialized(&module, &|constant| spec_value(inputs, constant))?;
        if reflection.entry_point.model != ExecutionModel::Fragment {
            return Err(Error::new(ErrorKind::NotFragment, "Only fragment shaders have a picture."));
        }
        Lowering::of_any_stage(module, reflection, shown, inputs)
    }

    pub fn of_any_stage(
        mut module: Module,
        reflection: Reflection,
        shown: Option<Id>,
        inputs: &'a Inputs,
    ) -> Result<Lowering<'a>> {
        if let Some(id) = shown.filter(|id| id.number() >= module.bound()) {
            return Err(show::cannot_be_drawn(id));
        }
        Ok(Lowering {
            state: State::declare(&mut module),
            module,
            entry: reflection.entry_point.function,
            program: Program::empty(reflection),
            wrapper: Wrapper::COVER,
            inputs,
            shown,
            shown_variable: None,
        })
    }
}
