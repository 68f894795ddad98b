//! One step of a frame: its shaders, and what they read.

use crate::sparse::sparse;
use crate::words::words;
use crate::{Draw, Kernel, Options, Resolved, Shape, Stage, Texture, TextureSource};
use std::collections::BTreeMap;

/// The most passes in a scene. It bounds the memory that a stranger's link can take; Shadertoy has seven.
pub const MAX_PASSES: usize = 16;

/// The names of Shadertoy's textures.
pub const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

sparse! {
    pub struct Pass {
        /// No other pass of the scene has it. Textures and the view refer to the pass by it.
        pub name: String,
        pub kind: PassKind,
        /// One for each stage, in the pipeline's order. There is one, or a vertex and a fragment shader.
        pub shaders: Vec<Shader>,
        pub options: Options,
        /// What each sampler or image shows, by its path in the shader. One that is absent shows a placeholder.
        pub textures: BTreeMap<String, Texture>,
        pub kernel: Kernel,
        /// It applies if there is a vertex shader.
        pub draw: Draw,
    }
}

sparse! {
    #[derive(Copy, Eq, Hash)]
    pub struct Shader {
        /// The index of a file whose role is [`crate::Role::Shader`].
        pub file: u32,
        /// `None` is `auto`.
        pub stage: Option<Stage>,
    }
}

words! {
    /// They are listed in the order in which new passes join a frame.
    #[derive(Default)]
    pub enum PassKind as "kind of pass" {
        /// A compute shader. Its output is the image that it writes, at the picture's size.
        Compute = "compute",
        /// Draws into floats of the picture's size, which keep alpha and last until the next frame.
        Buffer = "buffer",
        /// As a buffer, but it draws the six faces of a cube.
        Cube = "cube",
        /// Gives samples of sound, apart from the frames.
        Sound = "sound",
        /// Draws the picture.
        #[default]
        Image = "image",
    }
}

impl PassKind {
    /// `None` if no texture can show what such a pass gives.
    pub fn output(self) -> Option<Shape> {
        match self {
            PassKind::Compute | PassKind::Buffer => Some(Shape::Flat),
            PassKind::Cube => Some(Shape::Cube),
            PassKind::Sound | PassKind::Image => None,
        }
    }
}

impl Pass {
    pub fn new(name: impl Into<String>, kind: PassKind, file: u32) -> Pass {
        Pass { name: name.into(), kind, shaders: vec![Shader { file, stage: None }], ..Pass::default() }
    }

    /// The shader that gives the pass's output, which is that of its last stage.
    pub fn shader(&self) -> Shader {
        self.shaders.last().copied().unwrap_or_default()
    }

    /// Sets the stage of [`Pass::shader`].
    pub fn set_stage(&mut self, stage: Option<Stage>) {
        if let Some(shader) = self.shaders.last_mut() {
            shader.stage = stage;
        }
    }

    pub fn has_file(&self, file: u32) -> bool {
        self.shaders.iter().any(|shader| shader.file == file)
    }

    /// Each texture that shows a pass, by its path, with the name of that pass.
    pub fn reads(&self) -> impl Iterator<Item = (&str, &str)> {
        self.textures.iter().filter_map(|(path, texture)| Some((path.as_str(), texture.source.pass()?)))
    }

    /// Gives a texture another source, and leaves its other settings as they are.
    pub fn bind(&mut self, path: impl Into<String>, source: TextureSource) {
        self.textures.entry(path.into()).or_default().source = source;
    }

    /// Fixes each `auto` at what it came to for [`Pass::shader`], so that a later release cannot infer otherwise.
    pub fn fix(&mut self, resolved: Resolved) {
        self.options.dialect.get_or_insert(resolved.dialect);
        self.options.target.get_or_insert(resolved.target);
        self.set_stage(self.shader().stage.or(Some(resolved.stage)));
    }
}
