//! The rewrites, in the order in which they run.

mod atomics;
mod block_local;
mod calls;
mod copies;
mod discard;
mod images;
mod interface;
mod loop_budget;
mod loop_shape;
mod memory;
mod phis;
mod prune;
mod show;
mod spec_constants;
mod support;

use triptych_scene::Inputs;
use triptych_spirv::Id;

use crate::Program;
use crate::error::Result;
use crate::ir::Module;

pub use support::unsupported;

pub struct Lowering<'a> {
    pub module: Module,
    /// Filled in as the passes go.
    pub program: Program,
    pub inputs: &'a Inputs,
    /// The id that is to be drawn, and once there is one, the output that holds it.
    pub shown: Option<Id>,
    pub shown_output: Option<Id>,
}

pub type Pass = fn(&mut Lowering<'_>) -> Result<()>;

pub const ALL: &[(&str, Pass)] = &[
    ("prune", |it| prune::run(&mut it.module, it.shown)),
    ("support", |it| support::run(&it.module, &it.program.reflection)),
    ("calls", |it| calls::run(&it.module)),
    ("copies", |it| copies::run(&mut it.module)),
    ("phis", |it| phis::run(&mut it.module)),
    ("show", |it| {
        it.shown.map_or(Ok(()), |id| show::run(&mut it.module, id).map(|output| it.shown_output = Some(output)))
    }),
    ("spec_constants", |it| spec_constants::run(&mut it.module, &it.program.reflection, it.inputs)),
    ("loop_shape", |it| loop_shape::run(&mut it.module)),
    // The next two add branches, which would let a value be used where it was never made.
    ("block_local", |it| block_local::run(&mut it.module)),
    ("loop_budget", |it| loop_budget::run(&mut it.module)),
    ("discard", |it| discard::run(&mut it.module)),
    ("images", |it| images::run(&mut it.module, &mut it.program)),
    ("interface", |it| interface::run(&mut it.module, &mut it.program, it.shown.zip(it.shown_output))),
    ("memory", |it| memory::run(&mut it.module, &mut it.program)),
    ("block_local again", |it| block_local::run(&mut it.module)),
];
