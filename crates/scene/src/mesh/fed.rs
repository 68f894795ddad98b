//! What a fragment shader on a mesh is fed. It is derived from a scene, and never stored.

use super::Draw;
use crate::{Bytes, ImageId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnMesh {
    pub vertex: VertexStage,
    pub draw: Draw,
    /// What the file of [`Draw::file`] holds. A sphere stands in for a file that is not at hand.
    pub geometry: Option<Geometry>,
}

/// A vertex shader, linked to the fragment shader that it feeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VertexStage {
    /// As a `.spv` file.
    pub module: Bytes,
    /// Whether its globals and outputs start at zero, as they do in the web's dialects.
    pub zeroed_globals: bool,
    pub convention: Convention,
    pub wires: Vec<Wire>,
    /// Whether it is a filter of RetroArch's, which covers the picture although it has a camera's matrix.
    pub is_filter: bool,
}

/// What clip coordinates mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Convention {
    /// y goes up, depth runs from -w to w, and a flat input is that of the last vertex.
    OpenGl,
    /// y goes down, depth runs from 0 to w, and a flat input is that of the first vertex.
    Vulkan,
}

/// One scalar that goes from the vertex shader to the fragment shader. Each end is the id of a variable, and a place among
/// that variable's scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wire {
    pub output: [u32; 2],
    pub input: [u32; 2],
    pub interpolation: Interpolation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    Perspective,
    /// `noperspective`.
    Linear,
    Flat,
}

/// A mesh's vertices and triangles, as `triptych-mesh` lays them out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Geometry {
    /// That of its file, or else its name.
    pub id: ImageId,
    pub vertices: Bytes,
    pub triangles: Bytes,
    /// The centre and the radius of a sphere that holds it.
    pub bounds: ([f32; 3], f32),
}

/// The id decides all the rest.
impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
