//! Other programs' formats to a scene. It does no I/O, and so fetches nothing that they name.

mod comments;
pub mod shadertoy;
pub mod vs_code;

use serde::{Deserialize, Serialize};
use triptych_scene::Scene;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Imported {
    pub scene: Scene,
    /// For each thing that could not be carried over, a sentence without its full stop.
    pub warnings: Vec<String>,
}
