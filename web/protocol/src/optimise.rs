//! What the optimiser leaves of a module.

use crate::{Module, Place, Words};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Optimise {
    pub words: Words,
    /// The text that gave each instruction.
    pub places: Vec<Option<Place>>,
}

#[derive(Serialize, Deserialize)]
pub struct Optimised {
    pub module: Rc<Module>,
    /// For each instruction, the index of the one that it came from.
    pub origins: Vec<Option<u32>>,
    /// The source that no instruction is left of.
    pub vanished: Vec<Place>,
}
