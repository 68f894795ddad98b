//! Runs [`Code`] for a tile of pixels in lockstep.

mod flow;
mod image;
mod memory;
mod operate;

use std::ops::ControlFlow;

pub use flow::{Schedule, Strand};

use crate::Shader;
use crate::code::{LANES, Mask, Operation, Row, lanes};
use crate::fragment::Tile;
use crate::memory::Memory;
use crate::mesh::Coverage;

/// What looks on as a tile runs.
pub trait Observer {
    /// Follows each operation, with the lanes that it was for. A break ends the run.
    fn after(&mut self, machine: &Machine<'_>, operation: &Operation, mask: Mask) -> ControlFlow<()>;
}

impl Observer for () {
    fn after(&mut self, _: &Machine<'_>, _: &Operation, _: Mask) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

pub struct Machine<'a> {
    pub shader: &'a Shader,
    pub registers: Vec<Row>,
    pub tile: Tile,
    /// The lanes that have discarded their pixel, of which those that were only demoted run on.
    pub discarded: Mask,
    /// The lanes that were stopped for want of steps or of memory.
    pub starved: Mask,
    /// The lanes in which the latest image access fell outside the image.
    pub outside: Mask,
    /// What each lane has taken from the step budget.
    pub spent: Row,
    pub memory: Memory,
    /// On a mesh, what the fragments of the tile are of.
    pub coverage: Option<Coverage>,
    /// The lanes that run for their own pixel's sake.
    shown: Mask,
    /// The lanes that have not ended.
    alive: Mask,
}

/// The lanes that run an operation.
pub struct Active {
    mask: Mask,
    /// All ones in each such lane. `None` where the other lanes have ended, and so may be written too.
    blend: Option<Row>,
}

impl Active {
    pub const ALL: Active = Active { mask: Mask::MAX, blend: None };

    pub fn new(mask: Mask, alive: Mask) -> Active {
        Active {
            mask,
            blend: (mask != alive).then(|| std::array::from_fn(|lane| u64::from(mask >> lane & 1).wrapping_neg())),
        }
    }
}

impl<'a> Machine<'a> {
    pub fn new(shader: &'a Shader, memory: Memory) -> Machine<'a> {
        let mut machine = Machine {
            shader,
            registers: vec![[0; LANES]; shader.code.register_count as usize],
            tile: Tile { picture: [1; 2], corner: [0; 2], sample: None },
            discarded: 0,
            starved: 0,
            outside: 0,
            spent: [0; LANES],
            memory,
            coverage: None,
            shown: 0,
            alive: 0,
        };
        for &(register, bits) in &shader.code.constants {
            machine.registers[register as usize] = [bits; LANES];
        }
        machine
    }

    /// Runs the entry point for some pixels of a tile, each for at most `budget` steps. The rest of their quads run
    /// too, if the shader needs them.
    pub fn run(&mut self, tile: Tile, shown: Mask, budget: u64, observer: &mut impl Observer) -> ControlFlow<()> {
        let Shader { code, stage_inputs, .. } = self.shader;
        let quads = lanes(shown).fold(0, |mask, lane| mask | 0xf << (lane & !3));
        let mask = if code.needs_quads { quads } else { shown };
        self.shown = shown;
        self.tile = tile;
        self.alive = mask;
        self.discarded = 0;
        self.starved = 0;
        self.spent = [0; LANES];
        stage_inputs.fill(&mut self.registers, &tile);
        if let Some(coverage) = &self.coverage {
            coverage.fill(&mut self.registers, &tile);
        }
        for operation in &code.operations[code.reset.clone()] {
            self.operate(operation, &Active::ALL);
            observer.after(self, operation, mask)?;
        }
        self.run_entry_point(budget, observer)?;
        if let Some(register) = code.sample_mask {
            self.discard_uncovered(register);
        }
        ControlFlow::Continue(())
    }

    /// Drops the lanes whose sample is not in the mask that they wrote. A pixel that is shaded once has one sample.
    fn discard_uncovered(&mut self, register: u32) {
        let sample = self.tile.sample.unwrap_or(0);
        for (lane, coverage) in self.registers[register as usize].iter().enumerate() {
            self.discarded |= Mask::from(coverage >> sample & 1 == 0) << lane;
        }
    }

    fn starve(&mut self, mask: Mask) {
        self.starved |= mask;
        self.alive &= !mask;
    }
}
