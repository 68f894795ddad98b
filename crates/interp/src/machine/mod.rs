//! Runs [`Code`] for a tile of pixels in lockstep.

mod flow;
mod image;
mod memory;
mod operate;

use std::ops::ControlFlow;

pub use flow::{Schedule, Strand};
use triptych_inputs::Frame;

use crate::Shader;
use crate::code::{Code, LANES, Mask, Operation, Row, lanes};
use crate::fragment::Tile;
use crate::memory::Memory;
use crate::mesh::Coverage;
use crate::registers::{Active, Registers};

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
    /// The shader's listed code, or the optimised one.
    pub code: &'a Code,
    pub registers: Registers,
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

impl<'a> Machine<'a> {
    pub fn new(shader: &'a Shader, code: &'a Code, memory: Memory) -> Machine<'a> {
        let mut machine = Machine {
            shader,
            code,
            registers: Registers::new(code.register_count as usize),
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
        for &(register, bits) in &code.constants {
            machine.registers.fill(register as usize, bits, &Active::ALL);
        }
        for operation in &code.operations[code.hoisted.clone()] {
            machine.operate(operation, &Active::ALL);
        }
        machine
    }

    /// With the memory that a frame starts from.
    pub fn at_start(shader: &'a Shader, code: &'a Code, frame: &Frame) -> Machine<'a> {
        Machine::new(shader, code, Memory::new(shader, code, frame))
    }

    /// Runs the entry point for some pixels of a tile, each for at most `budget` steps. The rest of their quads run
    /// too, if the shader needs them.
    pub fn run(&mut self, tile: Tile, shown: Mask, budget: u64, observer: &mut impl Observer) -> ControlFlow<()> {
        let code = self.code;
        let quads = lanes(shown).fold(0, |mask, lane| mask | 0xf << (lane & !3));
        let mask = if code.needs_quads { quads } else { shown };
        self.shown = shown;
        self.tile = tile;
        self.alive = mask;
        self.discarded = 0;
        self.starved = 0;
        self.spent = [0; LANES];
        self.shader.stage_inputs.fill(&mut self.registers, &tile);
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
        for (lane, coverage) in self.registers.row(register as usize).iter().enumerate() {
            self.discarded |= Mask::from(coverage >> sample & 1 == 0) << lane;
        }
    }

    fn starve(&mut self, mask: Mask) {
        self.starved |= mask;
        self.alive &= !mask;
    }
}
