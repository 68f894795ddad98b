//! A list of passes, drawn frame after frame.

mod kernels;
mod run;
mod sheet;

use std::collections::VecDeque;

use triptych_frame::{Buffers, Fault, Layout, Pass, Spot, Storages};
use triptych_inputs::spec_value;
use triptych_scene::{Buffer, Bytes, Inputs, Texels, View};

use crate::kernel::{Launch, is_kernel};
use crate::{Band, Error, Shader};
use run::{Partial, Task};

/// A pass's program, as it is listed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spirv {
    pub words: Vec<u32>,
    /// As [`Shader::zeroed_globals`].
    pub zeroed_globals: bool,
}

impl Spirv {
    /// Unlike [`Self::shader`], it takes a kernel too.
    fn any_shader(&self, inputs: &Inputs) -> Result<Shader, Error> {
        if is_kernel(&self.words) { Shader::of_kernel(&self.words, inputs) } else { self.shader(inputs) }
    }

    pub fn shader(&self, inputs: &Inputs) -> Result<Shader, Error> {
        let mut shader = Shader::new(&self.words, inputs)?;
        shader.zeroed_globals = self.zeroed_globals;
        Ok(shader)
    }
}

impl Shader {
    /// Specialisation constants are decoded with the module, and a mesh or a kernel settles more than those then.
    fn is_decoded_alike(&self, before: &Inputs, now: &Inputs) -> bool {
        if self.mesh.is_some() || self.interface.is_some() {
            return before.values == now.values;
        }
        self.reflection.spec_constants.iter().all(|constant| spec_value(before, constant) == spec_value(now, constant))
    }
}

pub struct Player {
    passes: Vec<Pass<Spirv>>,
    /// One for each pass.
    shaders: Vec<Shader>,
    buffers: Buffers<Buffer>,
    storages: Storages<Bytes>,
    /// The kernel of that frame that ran last, with the index of its pass.
    launch: Option<(usize, Launch)>,
    /// Those of the frame that was started last.
    layout: Layout,
    view: View,
    /// What is left to do of that frame, or why it cannot be drawn.
    tasks: Result<VecDeque<Task>, Error>,
    partial: Partial,
    picture: Band,
}

impl Default for Player {
    fn default() -> Player {
        Player {
            passes: Vec::new(),
            shaders: Vec::new(),
            buffers: Buffers::default(),
            storages: Storages::default(),
            launch: None,
            layout: Layout::new([1, 1]),
            view: View::default(),
            tasks: Ok(VecDeque::new()),
            partial: Partial::default(),
            picture: Band::default(),
        }
    }
}

impl Player {
    /// Decodes the programs that have changed, and ends any frame that is under way. Each pass keeps the buffer of its
    /// name. If this fails, the player is as it was.
    pub fn set_passes(&mut self, passes: Vec<Pass<Spirv>>) -> Result<(), Fault<Error>> {
        let mut decoded = Vec::new();
        for pass in &passes {
            let is_same = |(old, shader): (&Pass<Spirv>, &Shader)| {
                old.name == pass.name
                    && old.program == pass.program
                    && shader.is_decoded_alike(&old.inputs, &pass.inputs)
                    && old.inputs.mesh == pass.inputs.mesh
                    && old.inputs.kernel.subgroup_size == pass.inputs.kernel.subgroup_size
            };
            decoded.push(match self.passes.iter().zip(&self.shaders).position(is_same) {
                Some(index) => Decoded::Before(index),
                None => {
                    Decoded::Now(Box::new(pass.program.any_shader(&pass.inputs).map_err(|error| fault(pass, error))?))
                }
            });
        }
        let mut earlier = Vec::from_iter(self.shaders.drain(..).map(Some));
        self.passes.clear();
        for (pass, decoded) in passes.into_iter().zip(decoded) {
            let shader = match decoded {
                Decoded::Before(index) => earlier[index].take(),
                Decoded::Now(shader) => Some(*shader),
            };
            if let Some(shader) = shader {
                self.shaders.push(shader);
                self.passes.push(pass);
            }
        }
        self.buffers.arrange(&self.passes);
        self.storages.arrange(&self.passes);
        self.tasks = Ok(VecDeque::new());
        Ok(())
    }

    /// In place of [`Layout::CUBE_SIDE`].
    pub fn set_cube_side(&mut self, side: u32) {
        self.layout.cube_side = side;
    }

    /// Gives each live texture its next frame.
    pub fn refresh(&mut self, frames: &[Texels]) {
        self.passes.iter_mut().for_each(|pass| pass.inputs.refresh(frames));
    }

    /// Makes the frame that was drawn the last frame. It does nothing unless one has been drawn to its end since it was
    /// last called.
    pub fn advance(&mut self) {
        if self.buffers.is_whole() {
            self.storages.advance();
        }
        self.buffers.advance(|_| true);
    }

    /// Empties the buffers, and ends any frame that is under way.
    pub fn clear(&mut self) {
        self.buffers.clear();
        self.storages = Storages::default();
        self.tasks = Ok(VecDeque::new());
    }

    /// The rows of the shown pass's sheet that have been painted, and what all passes have cost.
    pub fn picture(&self) -> &Band {
        &self.picture
    }

    /// The latest output of a pass. `None` if it keeps none, or has not been drawn.
    pub fn buffer(&self, name: &str) -> Option<Buffer> {
        Some(self.buffers.latest(self.buffers.index_of(name)?)?.texels.clone())
    }

    /// The very texels that a pass read, for its [`Inputs::buffers`]. It is asked before the frame is advanced past.
    pub fn buffers_read_by(&self, name: &str) -> Vec<Buffer> {
        self.buffers.index_of(name).map(|reader| self.read_by(reader)).unwrap_or_default()
    }

    fn read_by(&self, reader: usize) -> Vec<Buffer> {
        let filled = |blank: &Buffer| {
            let writer = self.buffers.index_of(&blank.pass)?;
            let origin = self.shaders[writer].reflection.entry_point.origin;
            Some(sheet::fitted(&self.buffers.read(reader, writer)?.texels, blank.size, origin))
        };
        let blanks = self.buffers.blanks(&self.passes[reader].inputs, self.layout);
        blanks.into_iter().map(|blank| filled(&blank).unwrap_or(blank)).collect()
    }

    /// The first pixel, in reading order, of the first buffer that holds a NaN.
    pub fn first_nan(&self) -> Option<Spot> {
        (0..self.passes.len()).find_map(|pass| sheet::first_nan(&self.buffers.latest(pass)?.texels))
    }

    /// A pass's sheet scaled to a size, by rows from the top. Empty if the pass keeps none, or has not been drawn.
    pub fn thumbnail(&self, name: &str, size: [u32; 2]) -> Vec<[u8; 4]> {
        let range = self.view.range.unwrap_or([0.0, 1.0]);
        self.buffer(name).map(|buffer| sheet::colours(&buffer, size, range, self.view.alpha)).unwrap_or_default()
    }
}

enum Decoded {
    /// The index of the pass that had the same shader.
    Before(usize),
    Now(Box<Shader>),
}

fn fault(pass: &Pass<Spirv>, error: Error) -> Fault<Error> {
    Fault { pass: pass.name.clone(), error }
}
