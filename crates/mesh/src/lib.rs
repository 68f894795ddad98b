//! What a pair of shaders is given beyond what a fragment shader is: a mesh, its attributes, a camera and lights, and the
//! wires between the two. It knows no GLSL and no GPU. The renderer and the interpreter both take a [`Setup`], and so they
//! agree.

mod attributes;
mod camera;
mod geometry;
mod link;
mod pair;
mod ports;
mod primitives;
mod setup;
mod solids;
mod transforms;
mod uniforms;

pub use attributes::{Binding, Step, attribute_ports};
pub use geometry::{Part, Vertex, assemble};
pub use link::{Mismatch, link};
pub use pair::Pair;
pub use ports::{Port, ports};
pub use primitives::Topology;
pub use setup::{Setup, reads_point_coordinate, reflect_vertex};

/// The most vertices of a mesh.
pub const MAX_VERTICES: u32 = 1 << 22;
/// The most triangles of a mesh.
pub const MAX_TRIANGLES: u32 = 1 << 23;
pub const MAX_INSTANCES: u32 = 1 << 20;
/// The most vertices, and the most triangles, in all instances together.
pub const MAX_DRAWN: u32 = 1 << 24;

/// The widest point, in pixels. The narrowest is one pixel.
pub const MAX_POINT_SIZE: f32 = 1024.0;
