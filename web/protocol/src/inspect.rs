//! One pixel's run through the interpreter.

use crate::Words;
use serde::{Deserialize, Serialize};
use triptych_scene::{Inputs, View};

/// A module and all that it reads.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub words: Words,
    pub zeroed_globals: bool,
    pub inputs: Inputs,
    pub view: View,
    pub size: [u32; 2],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inspect {
    pub run: Run,
    pub pixel: [u32; 2],
}

/// The state just after a step, or at the end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub inspect: Inspect,
    pub step: Option<u32>,
}
