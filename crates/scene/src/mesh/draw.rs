//! What the user has chosen for a pass on a mesh.

use crate::Image;
use crate::sparse::sparse;
use crate::words::words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

sparse! {
    /// Each `None` is whatever suits the shaders.
    #[derive(Eq)]
    pub struct Draw {
        pub mesh: Option<Mesh>,
        /// `None` is one.
        pub instances: Option<u32>,
        pub primitive: Option<Primitive>,
        /// What feeds each input of the vertex shader, by its name. One that is absent is fed as its name suggests.
        pub attributes: BTreeMap<String, Attribute>,
        pub depth: Depth,
        pub cull: Cull,
        pub blend: Blend,
        /// Whether only the edges of triangles are drawn.
        pub wireframe: bool,
    }
}

impl Draw {
    /// The user's own mesh.
    pub fn file(&self) -> Option<&Image> {
        match &self.mesh {
            Some(Mesh::File(file)) => Some(file),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mesh {
    Solid(Solid),
    /// An OBJ or glTF file. It is stored as an image's file is.
    File(Image),
    /// So many vertices, which have nothing but their index.
    Vertices(u32),
}

words! {
    pub enum Solid as "mesh" {
        Quad = "quad",
        Cube = "cube",
        Sphere = "sphere",
        Torus = "torus",
        Plane = "plane",
    }
}

words! {
    /// A strip is of a count of vertices. Any other mesh has its own triangles, and their edges are its lines.
    pub enum Primitive as "primitive" {
        Triangles = "triangles",
        TriangleStrip = "triangle-strip",
        Lines = "lines",
        LineStrip = "line-strip",
        Points = "points",
    }
}

words! {
    pub enum Attribute as "attribute" {
        Position = "position",
        Normal = "normal",
        Uv = "uv",
        Tangent = "tangent",
        Bitangent = "bitangent",
        Colour = "colour",
        /// The number of the vertex.
        Index = "index",
        /// The place of the instance on a grid: an offset, or for a matrix the whole transform.
        Instance = "instance",
        /// The value that the user has set, at every vertex.
        Constant = "constant",
    }
}

words! {
    /// Which fragments are drawn, by their depth beside that of what is there.
    #[derive(Default)]
    pub enum Depth as "depth test" {
        #[default]
        Less = "less",
        LessOrEqual = "less-or-equal",
        /// The depth then starts at 0, and not at 1.
        Greater = "greater",
        Off = "off",
    }
}

words! {
    /// The faces that are not drawn. A face is a front if its vertices go anticlockwise in the picture.
    #[derive(Default)]
    pub enum Cull as "culling" {
        #[default]
        None = "none",
        Back = "back",
        Front = "front",
    }
}

words! {
    #[derive(Default)]
    pub enum Blend as "blending" {
        #[default]
        Off = "off",
        Alpha = "alpha",
        Premultiplied = "premultiplied",
        Add = "add",
    }
}

sparse! {
    /// How far the camera has been moved from where it starts.
    #[derive(Copy)]
    pub struct Orbit {
        /// In radians, around the mesh and over it.
        pub yaw: f64,
        pub pitch: f64,
        /// How many times the distance has been doubled.
        pub zoom: f64,
    }
}

impl Orbit {
    /// The camera starts a little to the right and above, where it sees three faces of a cube.
    pub const START: Orbit = Orbit { yaw: 0.5, pitch: 0.4, zoom: 0.0 };

    /// Short of the poles, where the camera would turn over, and between the near and the far plane.
    pub fn limited(self) -> Orbit {
        let pitch = self.pitch.clamp(-1.55 - Self::START.pitch, 1.55 - Self::START.pitch);
        Orbit { yaw: self.yaw, pitch, zoom: self.zoom.clamp(-4.0, 4.0) }
    }
}
