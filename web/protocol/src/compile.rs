//! From the scene's program to a module.

use crate::{Listing, Place, Run, Words};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use triptych_scene::{Bytes, Parameter, Program, Resolved, VertexStage};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Compile {
    pub program: Program,
}

/// The names and texts of the source that a `.spv` file embeds, the main one first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Unpack {
    pub module: Bytes,
}

#[derive(Serialize, Deserialize)]
pub struct Compiled {
    pub form: Form,
    /// What each `auto` came to. `None` unless the program is GLSL.
    pub resolved: Option<Resolved>,
    /// The glslang command that gives the same module, if there is one.
    pub command: Option<String>,
    pub problems: Vec<Problem>,
    /// `None` unless there is one that may run.
    pub module: Option<Rc<Module>>,
    /// For a pair, the same of its vertex shader. Both have the problems of both.
    pub vertex: Option<Rc<Compiled>>,
    /// For a listing or a binary that could be read.
    pub validation: Option<Validation>,
}

#[derive(Serialize, Deserialize)]
pub struct Validation {
    /// Whether it is valid and what was not checked, in sentences.
    pub summary: String,
    /// By instruction, and in order.
    pub faults: Vec<(u32, String)>,
    /// The module, if it is not valid. It is listed, and is not run.
    pub refused: Option<Rc<Module>>,
}

/// What the program turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Glsl,
    Listing,
    Binary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub is_error: bool,
    pub message: String,
    pub notes: Vec<String>,
    /// Several, when they all lack one extension or version.
    pub places: Vec<Place>,
    /// The index of the define that is at fault.
    pub define: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Module {
    pub words: Words,
    pub listing: Listing,
    #[serde(with = "crate::packed")]
    pub instructions: Vec<Instruction>,
    /// Each constant whose value its row does not show, by instruction and in order.
    pub constants: Vec<(u32, String)>,
    /// The defaults that the source declares.
    pub parameters: Vec<Parameter>,
    /// The names of its specialisation constants.
    pub spec_constants: Vec<String>,
    /// Whether globals and outputs start at zero, as they do in the web's dialects.
    pub zeroed_globals: bool,
    pub is_kernel: bool,
    pub has_inputs: bool,
    pub reads_time: bool,
    pub reads_pointer: bool,
    /// Whether it follows a pointer that is not down, as `iMouse` does not.
    pub reads_hover: bool,
    /// The paths of the textures that it uses.
    pub textures: Vec<String>,
    pub running: Running,
    /// For a fragment shader on a mesh, what feeds it. What is said above of inputs is then true of the two together.
    pub vertex: Option<VertexStage>,
    pub reads_camera: bool,
}

/// Whether a module's stage can be run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Running {
    #[default]
    Alone,
    /// It is a vertex shader.
    InPair,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Instruction {
    /// The text that gave it.
    pub origin: Option<Place>,
    /// Its result, or 0.
    pub id: u32,
    pub in_function: bool,
    /// Whether its result is a scalar or vector that can be drawn as the picture.
    pub drawable: bool,
    pub role: Role,
}

/// What stepping needs to know of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    Call,
    /// If the source has no `return` there, its origin is the head of the function.
    Return,
    /// It heads a branch or a loop that ends at the label of this id. Its origin is the keyword.
    Merge(u32),
}

/// The controls of the Inputs panel, with their defaults at the run's size and moment.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListInputs {
    pub run: Run,
}
