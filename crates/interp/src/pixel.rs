//! Runs one pixel as it runs in the picture.

use std::ops::ControlFlow;
use std::sync::PoisonError;

use triptych_inputs::Frame;

use crate::Shader;
use crate::code::Mask;
use crate::fragment::{Tile, orient};
use crate::machine::{Machine, Observer};
use crate::memory::Memory;
use crate::sweep::Sweep;

/// What the pixels before a tile have left, which is kept because stepping runs the same tile again and again.
pub struct Prelude {
    frame: Frame,
    tile: Tile,
    memory: Memory,
}

pub struct Pixel<'a> {
    pub machine: Machine<'a>,
    pub lane: usize,
    tile: Tile,
    shown: Mask,
}

impl<'a> Pixel<'a> {
    /// The first lane of a machine whose inputs have been filled, as those of a vertex are.
    pub fn alone(machine: Machine<'a>) -> Pixel<'a> {
        Pixel { lane: 0, tile: machine.tile, shown: 1, machine }
    }

    /// Whether it is of a mesh that has no fragment there.
    pub fn is_uncovered(&self) -> bool {
        self.machine.shader.mesh.is_some() && self.machine.coverage.is_none()
    }

    /// Makes it the fragment of a mesh that won it.
    fn on_mesh(mut self, frame: &Frame) -> Pixel<'a> {
        if let Some(mesh) = &self.machine.shader.mesh {
            self.shown = 1 << self.lane;
            mesh.choose_fragment(&mut self.machine, frame, self.tile, self.lane);
        }
        self
    }

    pub fn run(&mut self, sample: Option<u32>, budget: u64, observer: &mut impl Observer) -> ControlFlow<()> {
        self.machine.run(Tile { sample, ..self.tile }, self.shown, budget, observer)
    }

    pub fn is_starved(&self) -> bool {
        self.machine.starved >> self.lane & 1 != 0
    }

    pub fn is_discarded(&self) -> bool {
        self.machine.discarded >> self.lane & 1 != 0
    }

    /// Whether each of its samples ends within the step budget.
    pub fn finishes(mut self) -> bool {
        let shader = self.machine.shader;
        self.is_uncovered()
            || shader.samples().into_iter().all(|sample| {
                _ = self.run(sample, shader.step_budget, &mut ());
                !self.is_starved()
            })
    }
}

impl Shader {
    /// Whether a pixel, counted from the top left, ends within the step budget when it is the first of its frame.
    /// Nothing is recorded, so this is much quicker than a trace.
    pub fn finishes(&self, frame: &Frame, pixel: [u32; 2]) -> bool {
        self.mesh.as_ref().is_none_or(|mesh| !mesh.raster(frame).is_cut)
            && self.lone_pixel(frame, pixel).on_mesh(frame).finishes()
    }

    /// A pixel, counted from the top left, that is ready to run. One outside the picture is moved into it.
    pub(crate) fn pixel(&self, frame: &Frame, pixel: [u32; 2]) -> Pixel<'_> {
        let mut pixel = self.lone_pixel(frame, pixel);
        if self.pixels_communicate {
            pixel.machine.memory = self.memory_before(frame, pixel.tile);
            pixel.shown = pixel.tile.inside();
        }
        pixel.on_mesh(frame)
    }

    fn lone_pixel(&self, frame: &Frame, pixel: [u32; 2]) -> Pixel<'_> {
        let picture = frame.size.map(|side| side.max(1));
        let [x, row] = [0, 1].map(|axis| pixel[axis].min(picture[axis] - 1));
        let (tile, lane) = Tile::around(picture, [x, orient(self.reflection.entry_point.origin, picture[1], row)]);
        Pixel { machine: Machine::at_start(self, &self.code, frame), lane, tile, shown: 1 << lane }
    }

    fn memory_before(&self, frame: &Frame, tile: Tile) -> Memory {
        let mut latest = self.prelude.lock().unwrap_or_else(PoisonError::into_inner);
        let prelude = latest.take().filter(|prelude| prelude.frame == *frame && prelude.tile == tile);
        let prelude = prelude.unwrap_or_else(|| {
            let mut sweep = Sweep::new(self, &self.code, frame);
            sweep.advance_to(tile);
            Prelude { frame: *frame, tile, memory: sweep.machine.memory }
        });
        latest.insert(prelude).memory.clone()
    }
}
