//! Passes that have a vertex shader, and so draw a mesh. Their kind still says where the fragments go.

mod draw;
mod fed;
mod sections;

pub use draw::{Attribute, Blend, Cull, Depth, Draw, Mesh, Orbit, Primitive, Solid};
pub use fed::{Convention, Geometry, Interpolation, OnMesh, VertexStage, Wire};
pub(crate) use sections::section;

use crate::{File, Pass, Scene, Shader, Stage};

impl Pass {
    pub fn vertex_shader(&self) -> Option<Shader> {
        self.shaders.first().copied().filter(|_| self.shaders.len() > 1)
    }

    pub fn is_on_mesh(&self) -> bool {
        self.vertex_shader().is_some()
    }

    /// Makes two files the pass's shaders. They are one file if that has `#pragma stage` sections.
    pub fn set_pair(&mut self, vertex: u32, fragment: u32) {
        let shader = |file, stage| Shader { file, stage: Some(stage) };
        self.shaders = vec![shader(vertex, Stage::Vertex), shader(fragment, Stage::Fragment)];
    }
}

impl Scene {
    pub fn of_pair(vertex: File, fragment: File) -> Scene {
        let mut scene = Scene::of_shader(vertex);
        let fragment = scene.add_file(fragment);
        scene.passes[0].set_pair(0, fragment);
        scene
    }
}
