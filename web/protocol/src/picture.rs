//! From a module to something to draw.

use crate::{Inspect, Words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use triptych_frame::{Course, Pass, Reached};
use triptych_scene::{Buffer, Number, Storage, Texels, Texture, VertexStage, View};

/// The size of the small picture of a channel.
pub const THUMBNAIL_SIZE: [u32; 2] = [96, 60];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lower {
    pub words: Words,
    pub is_kernel: bool,
    /// An id to draw in place of the output.
    pub show: Option<u32>,
    /// The values of specialisation constants, which can decide the lengths of arrays.
    pub specialisation: BTreeMap<String, Vec<Number>>,
    /// The textures that show passes, which the shader itself filters and wraps.
    pub textures: BTreeMap<String, Texture>,
    pub vertex: Option<VertexStage>,
}

#[derive(Serialize, Deserialize)]
pub struct Lowered {
    /// What the renderer takes.
    #[serde(with = "serde_bytes")]
    pub program: Vec<u8>,
    pub wgsl: Rc<String>,
    pub vertex_wgsl: Option<Rc<String>>,
    pub outputs: Vec<Output>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub is_integer: bool,
}

/// Whether the interpreter runs a pixel to its end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Finishes(pub Inspect);

/// A module as the interpreter takes it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub words: Words,
    pub zeroed_globals: bool,
}

/// Works on the next frame on the way to the view's moment, on the CPU, for as long as that holds up no other question.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    /// Whose buffers these are.
    pub canvas: u32,
    pub passes: Vec<Pass<Code>>,
    /// This frame of each live texture.
    pub live: Vec<Texels>,
    pub view: View,
    pub size: [u32; 2],
    /// The share of the picture that this worker paints, if several do. The answers then count from its first row.
    pub rows: Option<Range<u32>>,
    pub course: Course,
    /// The pass whose [`PassReading`] is wanted.
    pub reading: Option<String>,
    pub wants_output: bool,
    /// How much of this frame's picture earlier answers have given.
    pub known_bytes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Painted {
    /// Where in the picture these whole rows begin.
    pub first_byte: usize,
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
    /// `None` until the frame is finished.
    pub frame: Option<PaintedFrame>,
}

/// What a pass read from passes, and for a kernel what it started from and what it left.
pub type PassReading = (Vec<Buffer>, Option<[Vec<Storage>; 2]>);

#[derive(Serialize, Deserialize)]
pub struct PaintedFrame {
    pub reached: Reached,
    pub budget_hit: bool,
    pub reading: Option<PassReading>,
    /// What the shown pass wrote, if that was wanted.
    pub output: Option<Buffer>,
    /// Of each pass that can be read, by its name.
    pub thumbnails: Vec<(String, Vec<u8>)>,
}
