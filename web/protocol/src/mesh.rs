//! Passes on a mesh. The worker fetches their code when the first is asked about.

use crate::{Run, VertexTable};
use serde::{Deserialize, Serialize};
use triptych_scene::{Attribute, Bytes, Mesh, Primitive, Program};

/// An OBJ or glTF file. An error is what follows the file's name in a sentence.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadMesh(pub Bytes);

/// Makes one file of a mesh and the buffers that came with it, and sees that it can be read.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PackMesh {
    pub file: Bytes,
    /// By name.
    pub beside: Vec<(String, Bytes)>,
}

/// The shader that a lone vertex or fragment shader needs in order to be drawn on a mesh.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WriteCompanion(pub Program);

/// What each choice that is left open comes to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DescribeMesh(pub Run);

#[derive(Serialize, Deserialize)]
pub struct MeshSetup {
    pub mesh: Mesh,
    pub primitive: Primitive,
    /// Each input that the vertex shader reads, and what its name or its location suggests.
    pub attributes: Vec<(String, Attribute)>,
}

/// The page of the table of vertices that holds the run's inspected one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListVertices(pub Run);

#[derive(Serialize, Deserialize)]
pub struct VertexPage {
    pub table: VertexTable,
    pub vertex_count: u32,
    pub instances: u32,
}

impl VertexPage {
    pub const ROWS: u32 = 8;
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WhyNothingLands(pub Run);
