//! Passes that have a vertex shader, and so draw a mesh. Their kind still says where the fragments go.

mod draw;
mod fed;
mod sections;

pub use draw::{Attribute, Blend, Cull, Depth, Draw, Mesh, Orbit, Primitive, Solid};
pub use fed::{Convention, Geometry, Interpolation, OnMesh, VertexStage, Wire};
pub(crate) use sections::section;

use crate::edit::free_name;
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

    /// Gives a pass of one shader the other that it needs on a mesh. Returns that file's index.
    pub fn add_companion(&mut self, pass: usize, mut file: File) -> u32 {
        let (own, is_vertex) = (self.passes[pass].shader().file, file.is_vertex_shader());
        file.name = free_name(&file.name, |name| self.file_named(name).is_some());
        let added = self.add_file(file);
        let [vertex, fragment] = if is_vertex { [added, own] } else { [own, added] };
        self.passes[pass].set_pair(vertex, fragment);
        added
    }
}

impl File {
    /// By its name, or else by its content, as far as that can be told without compiling it.
    pub fn is_vertex_shader(&self) -> bool {
        if let Some(module) = &self.module {
            return has_vertex_entry_point(module);
        }
        let sets_position = || self.text.contains("gl_Position") && self.text.contains("main");
        Stage::of_file_name(&self.name).map_or_else(sets_position, |stage| stage == Stage::Vertex)
    }
}

fn has_vertex_entry_point(module: &[u8]) -> bool {
    const HEADER_WORDS: usize = 5;
    const OP_ENTRY_POINT: [u8; 2] = [15, 0];
    const VERTEX: [u8; 4] = [0; 4];
    let mut rest = module.as_chunks::<4>().0.get(HEADER_WORDS..).unwrap_or_default();
    while let [[op_low, op_high, count_low, count_high], operand, ..] = *rest {
        if [op_low, op_high] == OP_ENTRY_POINT {
            return operand == VERTEX;
        }
        rest = rest.get(usize::from(u16::from_le_bytes([count_low, count_high])).max(1)..).unwrap_or_default();
    }
    false
}
