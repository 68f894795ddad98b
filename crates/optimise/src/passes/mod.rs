//! The passes over one function. Each says whether it changed anything.

mod branches;
mod dead;
mod flatten;
mod fold;
mod hoist;
pub mod inline;
mod join;
pub mod localise;
mod promote;
pub mod prune;
pub mod returns;
mod share;
mod split;
mod unroll;

use triptych_ir::{Function, Result};
use triptych_spirv::Op;

use crate::context::Context;
use crate::shape::{Shape, ends_with};

type Pass = fn(&mut Context, &mut Function) -> Result<bool>;

/// Each can give the others more to do.
const REPEATED: [Pass; 9] =
    [split::run, promote::run, fold::run, share::run, branches::run, dead::run, flatten::run, join::run, unroll::run];
const MOST_ROUNDS: usize = 24;

pub fn simplify(context: &mut Context, function: &mut Function) -> Result<()> {
    let mut idle = 0;
    for pass in REPEATED.iter().cycle().take(MOST_ROUNDS * REPEATED.len()) {
        idle = if pass(context, function)? { 0 } else { idle + 1 };
        if idle == REPEATED.len() {
            break;
        }
    }
    if hoist::run(context, function)? {
        share::run(context, function)?;
    }
    Ok(())
}

/// A continue construct must lead back to its header. The passes cannot promise that if it holds a loop or a switch.
pub fn can_handle(function: &Function) -> Result<bool> {
    if !function.blocks.iter().any(|block| block.continue_target().is_some()) {
        return Ok(!function.blocks.is_empty());
    }
    let mut ordered = function.clone();
    prune::sort(&mut ordered)?;
    let shape = Shape::new(&ordered)?;
    let mut continuing = ordered.blocks.iter().zip(shape.is_in_continue).filter(|(_, is_in_continue)| *is_in_continue);
    Ok(!continuing.any(|(block, _)| block.continue_target().is_some() || ends_with(block, Op::Switch)))
}
