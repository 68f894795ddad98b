//! Shrinking a scene. The question works for a short while, and is asked again until it is done.

use serde::{Deserialize, Serialize};
use triptych_frame::Pass;
use triptych_scene::{Bytes, Geometry, Scene, Texels, View};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Fact {
    Message(String),
    Lists(String),
    Finding(String),
    Differs,
}

/// Tries some more candidates. A worker that does not know the job starts it again from the best scene.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reduce {
    pub job: u32,
    pub best: Scene,
    pub fact: Fact,
    pub texels: Vec<Texels>,
    pub geometries: Vec<Geometry>,
    /// Whether the GPU differed on the [`GpuTrial`] of the last answer.
    pub verdict: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct Reduced {
    pub best: Scene,
    /// Those of the scene that the job began with, and those of the best.
    pub lines: [u32; 2],
    pub trials: u32,
    /// What is undefined at the pixel, as it was in the original.
    pub faults: Vec<String>,
    pub gpu_trial: Option<GpuTrial>,
    pub is_done: bool,
}

/// A candidate for the page to draw, because the worker has no GPU.
#[derive(Serialize, Deserialize)]
pub struct GpuTrial {
    /// As the renderer takes them.
    pub passes: Vec<Pass<Bytes>>,
    pub view: View,
    pub has_state: bool,
    pub on_cpu: Vec<f64>,
}
