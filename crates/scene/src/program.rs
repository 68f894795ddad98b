//! What is compiled. It is derived from a scene, and never stored.

use crate::mesh::section;
use crate::{CHANNELS, File, Options, Pass, PassKind, Role, Scene, Shader, Shape, Stage};
use serde::{Deserialize, Serialize};

/// All that one shader's SPIR-V depends on, and no more, so that editing one pass leaves the others' programs equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    /// The shader, Common and the includes, each at its index in the scene. Other shaders leave gaps.
    pub files: Vec<Option<File>>,
    pub shader: Shader,
    pub kind: PassKind,
    pub options: Options,
    /// The shape of each of Shadertoy's channels, where its binding has only one. The compiler guesses the others.
    pub channels: [Option<Shape>; CHANNELS.len()],
    /// For a fragment shader on a mesh, the program of the vertex shader that it is linked to.
    pub vertex: Option<Box<Program>>,
}

impl Scene {
    /// The program of the shader that gives a pass's output.
    pub fn program(&self, pass: usize) -> Program {
        let Some(pass) = self.passes.get(pass) else { return Program::default() };
        let Some(vertex) = pass.vertex_shader() else { return self.program_of(pass, pass.shader()) };
        let of_stage = |shader, stage| self.program_of(pass, Shader { stage: Some(stage), ..shader });
        Program { vertex: Some(Box::new(of_stage(vertex, Stage::Vertex))), ..of_stage(pass.shader(), Stage::Fragment) }
    }

    /// The program of any of a pass's shaders, on its own.
    pub fn program_of(&self, pass: &Pass, shader: Shader) -> Program {
        let is_read = |index: u32, file: &File| index == shader.file || file.role != Role::Shader;
        let indexed = (0..).zip(&self.files);
        let mut files: Vec<_> = indexed.map(|(index, file)| is_read(index, file).then(|| file.clone())).collect();
        while files.last() == Some(&None) {
            files.pop();
        }
        let has_sections = pass.vertex_shader().is_some_and(|vertex| vertex.file == pass.shader().file);
        if let (Some(Some(file)), Some(stage), true) = (files.get_mut(shader.file as usize), shader.stage, has_sections)
        {
            file.text = section(&file.text, stage);
        }
        let channels = CHANNELS.map(|name| self.shape_of(&pass.textures.get(name)?.source));
        let stage = shader.stage.or((pass.kind == PassKind::Compute).then_some(Stage::Compute));
        let options = pass.options.clone();
        Program { files, shader: Shader { stage, ..shader }, kind: pass.kind, options, channels, vertex: None }
    }
}

impl Program {
    /// The program of a pasted shader.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Program {
        Program { files: vec![Some(File::new(Role::Shader, name, text))], ..Program::default() }
    }

    pub fn file(&self, index: u32) -> Option<&File> {
        self.files.get(index as usize)?.as_ref()
    }

    /// Each file with its index in the scene.
    pub fn indexed_files(&self) -> impl Iterator<Item = (u32, &File)> {
        (0..).zip(&self.files).filter_map(|(index, file)| Some((index, file.as_ref()?)))
    }

    /// The shader's own file.
    pub fn main(&self) -> &File {
        self.file(self.shader.file).unwrap_or(File::empty())
    }

    pub fn common(&self) -> Option<&File> {
        self.files.iter().flatten().find(|file| file.role == Role::Common)
    }

    /// The file that an `#include` in the file `from` reads: the one beside it, or else the one of that very name.
    pub fn included_from(&self, from: &str, path: &str) -> Option<&File> {
        self.included(&File::path_beside(from, path)).or_else(|| self.included(path))
    }

    /// The file that an `#include` of this name reads.
    pub fn included(&self, name: &str) -> Option<&File> {
        self.files.iter().flatten().find(|file| file.role != Role::Shader && file.name == name)
    }
}
