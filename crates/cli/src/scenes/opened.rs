//! A scene whose passes are ready to run.

use std::path::PathBuf;
use triptych_frame::{Layout, Pass, face_inputs};
use triptych_interp::{Error, Frame, Shader, Spirv};
use triptych_pipeline::{Location, describe_location};
use triptych_scene::{Buffer, Moment, Scene};

/// The size of a scene that states none.
pub const DEFAULT_SIZE: [u32; 2] = [512, 512];

pub struct Opened {
    pub scene: Scene,
    /// Those that the shown pass needs, in their order.
    pub passes: Vec<Compiled>,
    /// The index of the shown pass among them.
    pub shown: usize,
    /// The scene's own, or a default.
    pub size: [u32; 2],
    /// Every file that it was read from.
    pub files: Vec<PathBuf>,
}

pub struct Compiled {
    pub pass: Pass<Spirv>,
    pub source_map: Vec<Option<Location>>,
    /// That of the vertex shader, if there is one.
    pub vertex_source_map: Vec<Option<Location>>,
}

impl Opened {
    pub fn shown(&self) -> &Compiled {
        &self.passes[self.shown]
    }

    /// The size of what the shown pass draws.
    pub fn sheet(&self) -> [u32; 2] {
        Layout::new(self.size).sheet(self.shown().pass.kind)
    }

    /// For a pass on a mesh, at the scene's own moment. What other passes give is not at hand, so one that reads any has none.
    pub fn why_nothing_lands(&self) -> Option<String> {
        let pass = &self.shown().pass;
        pass.inputs.mesh.as_ref().filter(|_| self.passes.len() == 1)?;
        let frame = Frame { size: self.size, moment: self.scene.view.moment };
        pass.program.shader(&pass.inputs).ok()?.why_nothing_lands(&frame)
    }

    /// Makes the vertex shader's module that of the shown pass, for a report on it.
    pub fn turn_to_vertex_shader(&mut self) {
        let Compiled { pass, source_map, vertex_source_map, .. } = &mut self.passes[self.shown];
        if let Some(words) =
            pass.inputs.mesh.take().and_then(|it| triptych_spirv::words_from_bytes(&it.vertex.module).ok())
        {
            pass.program.words = words;
            *source_map = std::mem::take(vertex_source_map);
        }
    }

    /// The place in the source that gave an instruction of a pass.
    pub fn place(&self, pass: &str, instruction: u32) -> Option<String> {
        let compiled = self.passes.iter().find(|compiled| compiled.pass.name == pass)?;
        describe_location(&self.scene.files, (*compiled.source_map.get(instruction as usize)?)?)
    }

    /// The message, after the instruction's place, or else after the pass's name if there are several.
    pub fn locate(&self, pass: &str, instruction: Option<u32>, message: &str) -> String {
        let name = || (self.passes.len() > 1 && !pass.is_empty()).then(|| pass.into());
        let place = instruction.and_then(|instruction| self.place(pass, instruction)).or_else(name);
        place.map_or(message.into(), |place| format!("{place}: {message}"))
    }
}

/// One pixel of a pass, ready for the interpreter.
pub struct Pixel {
    pub shader: Shader,
    pub frame: Frame,
    /// On its own face.
    pub at: [u32; 2],
}

impl Pixel {
    /// `on_sheet` is a pixel of all that the pass draws, and `buffers` are those that it read.
    pub fn new(
        pass: &Pass<Spirv>,
        buffers: Vec<Buffer>,
        layout: Layout,
        moment: Moment,
        on_sheet: [u32; 2],
    ) -> Result<Pixel, Error> {
        let (face, at) = layout.locate(pass.kind, on_sheet);
        let mut inputs = face_inputs(pass.kind, &pass.inputs, face);
        inputs.buffers = buffers;
        let frame = Frame { size: layout.face(pass.kind), moment: layout.moment(pass.kind, moment) };
        Ok(Pixel { shader: pass.program.shader(&inputs)?, frame, at })
    }
}
