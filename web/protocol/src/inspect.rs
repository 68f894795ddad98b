//! One pixel's run through the interpreter.

use crate::Words;
use serde::{Deserialize, Serialize};
use triptych_scene::{Inputs, View};

/// A module and all that it reads.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub words: Words,
    pub zeroed_globals: bool,
    #[serde(with = "crate::json")]
    pub inputs: Inputs,
    #[serde(with = "crate::json")]
    pub view: View,
    pub size: [u32; 2],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inspect {
    pub run: Run,
    pub pixel: [u32; 2],
}

#[derive(Default, Serialize, Deserialize)]
pub struct Trace {
    /// The instruction that ran at each step.
    pub steps: Vec<u32>,
    /// Empty if the pixel was discarded.
    pub outputs: Vec<(String, Vec<f64>)>,
    pub discarded: bool,
    /// Why the trace ends early.
    pub cut_short: Option<String>,
    /// In the order that they happened.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: u32,
    pub instruction: u32,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FindingKind {
    NotFinite,
    Undefined,
    Printed,
}

/// The state just after a step, or at the end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub inspect: Inspect,
    pub step: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// The instructions that have run, in the module's order.
    pub executed: Vec<Executed>,
    /// The innermost function first, and the globals last.
    pub scopes: Vec<Scope>,
}

#[derive(Serialize, Deserialize)]
pub struct Scope {
    pub name: String,
    pub variables: Vec<(String, Value)>,
}

#[derive(Serialize, Deserialize)]
pub struct Executed {
    pub instruction: u32,
    pub times: u32,
    /// From the latest time.
    pub value: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Value {
    /// Rounded, to stand beside a row.
    pub brief: String,
    pub exact: String,
    pub is_finite: bool,
}

impl Snapshot {
    pub fn of(&self, instruction: u32) -> Option<&Executed> {
        self.executed.binary_search_by_key(&instruction, |each| each.instruction).ok().map(|at| &self.executed[at])
    }
}
