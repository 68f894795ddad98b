//! The lookups of a trace that read a pass, each with the pixel that wrote its texel.

use crate::code::{ImageAccess, Span};
use crate::machine::Machine;

/// The most lookups that a trace keeps, and the most beyond those that gave a NaN or an infinity.
const MAX_LOOKUPS: usize = 4096;
const MAX_FURTHER_ODD: usize = 64;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lookup {
    pub step: u32,
    pub instruction: u32,
    /// The texture's name in the shader.
    pub path: String,
    pub pass: String,
    /// The frame in which that pass drew what was read. `None` if it had drawn nothing yet.
    pub frame: Option<u32>,
    /// On that pass's sheet, from the top left. Of the texels that were filtered, it is one with a NaN or an infinity if
    /// there is one, and otherwise the heaviest.
    pub pixel: [u32; 2],
    /// What the lookup gave.
    pub value: [f32; 4],
}

impl Lookup {
    /// `None` unless the operation reads a texel of a pass.
    fn of(machine: &Machine<'_>, access: &ImageAccess, lane: usize, value: [f32; 4]) -> Option<Lookup> {
        let slot = machine.shader.plan.textures().get(machine.registers.get(access.handle.at(0), lane) as usize)?;
        let buffer = slot.texture.buffer()?;
        let (face, texel) = machine.source_of(access, lane)?;
        let pixel = slot.texture.pixel_of(buffer, face, texel);
        let (path, pass) = (slot.path.clone(), buffer.pass.clone());
        Some(Lookup { step: 0, instruction: 0, path, pass, frame: buffer.frame, pixel, value })
    }
}

#[derive(Default)]
pub struct Lookups {
    pub all: Vec<Lookup>,
    /// That of the instruction under way, which has no step yet.
    pending: Option<Lookup>,
}

impl Lookups {
    /// Follows an image operation that has put its value in `result`.
    pub fn watch(&mut self, machine: &Machine<'_>, access: &ImageAccess, result: Span, lane: usize) {
        let channel = |register| access.scalar.to_f64(machine.registers.get(register, lane)) as f32;
        let value = std::array::from_fn(|at| result.range().nth(at).map_or(0.0, channel));
        let is_odd = value.iter().any(|channel: &f32| !channel.is_finite());
        if self.all.len() >= if is_odd { MAX_LOOKUPS + MAX_FURTHER_ODD } else { MAX_LOOKUPS } {
            return;
        }
        self.pending = Lookup::of(machine, access, lane, value);
    }

    /// Follows each step.
    pub fn settle(&mut self, step: u32, instruction: u32) {
        self.all.extend(self.pending.take().map(|lookup| Lookup { step, instruction, ..lookup }));
    }
}
