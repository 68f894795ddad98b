//! What is compiled. It is derived from a scene, and never stored.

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
}

impl Scene {
    /// The program of the shader that gives a pass's output.
    pub fn program(&self, pass: usize) -> Program {
        self.passes.get(pass).map(|pass| self.program_of(pass, pass.shader())).unwrap_or_default()
    }

    /// The program of any of a pass's shaders.
    pub fn program_of(&self, pass: &Pass, shader: Shader) -> Program {
        let is_read = |index: u32, file: &File| index == shader.file || file.role != Role::Shader;
        let indexed = (0..).zip(&self.files);
        let mut files: Vec<_> = indexed.map(|(index, file)| is_read(index, file).then(|| file.clone())).collect();
        while files.last() == Some(&None) {
            files.pop();
        }
        let channels = CHANNELS.map(|name| self.shape_of(&pass.textures.get(name)?.source));
        let stage = shader.stage.or((pass.kind == PassKind::Compute).then_some(Stage::Compute));
        Program { files, shader: Shader { stage, ..shader }, kind: pass.kind, options: pass.options.clone(), channels }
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

    /// The file that an `#include` of this name reads.
    pub fn included(&self, name: &str) -> Option<&File> {
        self.files.iter().flatten().find(|file| file.role != Role::Shader && file.name == name)
    }
}
