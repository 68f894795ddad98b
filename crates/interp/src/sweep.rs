//! Runs the tiles of a frame. Their order is that of reading: by strips from the top, and in each from the left.

use triptych_inputs::Frame;

use crate::Shader;
use crate::code::{Code, lanes};
use crate::fragment::{Tile, orient};
use crate::machine::Machine;
use crate::memory::Memory;
use crate::mesh::{Layers, Strip};

/// A pixel is always given this many steps, however many others have run out.
const LEAST_BUDGET: u64 = 1 << 11;

/// What the tiles that have run mean for the rest, memory aside.
#[derive(Clone, Copy)]
struct Place {
    /// How many tiles of the frame come before the next to run.
    next_tile: u64,
    /// It halves each time that a pixel runs out, so that an endless loop is not paid for in full at every pixel.
    budget: u64,
    /// The most steps that a pixel has taken and ended.
    longest: u64,
}

/// How far a frame has been painted, so that another painter of the same frame can go on from there.
pub struct Progress {
    place: Place,
    memory: Memory,
}

pub struct Sweep<'a> {
    pub machine: Machine<'a>,
    pub frame: Frame,
    pub samples: Vec<Option<u32>>,
    place: Place,
    /// On a mesh, the pieces of it in the latest strip.
    strip: Option<Strip>,
}

impl<'a> Sweep<'a> {
    pub fn new(shader: &'a Shader, code: &'a Code, frame: &Frame) -> Sweep<'a> {
        Sweep {
            machine: Machine::at_start(shader, code, frame),
            frame: *frame,
            samples: shader.samples(),
            strip: None,
            place: Place { next_tile: 0, budget: shader.step_budget, longest: 0 },
        }
    }

    pub fn pause(self) -> Progress {
        Progress { place: self.place, memory: self.machine.memory }
    }

    pub fn resume(&mut self, progress: Progress) {
        self.place = progress.place;
        self.machine.memory = progress.memory;
    }

    pub fn budget(&self) -> u64 {
        self.place.budget
    }

    /// How many tiles there are in a strip, and how many strips.
    fn grid(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.frame.size[axis].max(1).div_ceil(Tile::SIZE[axis]))
    }

    /// Turns a strip that is counted from the top into one that is counted as `gl_FragCoord.y` is, or back.
    fn oriented(&self, strip: u32) -> u32 {
        orient(self.machine.shader.reflection.entry_point.origin, self.grid()[1], strip)
    }

    fn number_of(&self, tile: Tile) -> u64 {
        let [column, strip] = [0, 1].map(|axis| tile.corner[axis] / Tile::SIZE[axis]);
        u64::from(self.oriented(strip)) * u64::from(self.grid()[0]) + u64::from(column)
    }

    /// Runs every tile before this one that has not run, if it could see what they write.
    pub fn advance_to(&mut self, tile: Tile) {
        let shader = self.machine.shader;
        let target = self.number_of(tile);
        if shader.pixels_communicate {
            if target < self.place.next_tile {
                *self = Sweep::new(shader, self.machine.code, &self.frame);
            }
            let columns = u64::from(self.grid()[0]);
            for number in self.place.next_tile..target {
                let column = (number % columns) as u32;
                let strip = self.oriented((number / columns) as u32);
                self.run_unseen(Tile { corner: [column * Tile::SIZE[0], strip * Tile::SIZE[1]], ..tile });
            }
        }
        self.place.next_tile = target;
    }

    /// The fragments of a tile, if the shader is on a mesh.
    pub fn layers(&mut self, tile: Tile) -> Option<Layers> {
        let mesh = self.machine.shader.mesh.as_ref()?;
        let known = self.strip.take().filter(|strip| strip.row == tile.corner[1]);
        let strip = self.strip.insert(known.unwrap_or_else(|| Strip::new(mesh.raster(&self.frame), tile.corner[1])));
        Some(Layers::new(mesh, strip, tile, tile.inside()))
    }

    fn run_unseen(&mut self, tile: Tile) {
        if let Some(mut layers) = self.layers(tile) {
            while let Some(mask) = layers.begin_next(&mut self.machine) {
                _ = self.machine.run(tile, mask, self.budget(), &mut ());
                self.settle();
                layers.end(&self.machine);
            }
            return;
        }
        for index in 0..self.samples.len() {
            _ = self.machine.run(Tile { sample: self.samples[index], ..tile }, tile.inside(), self.budget(), &mut ());
            self.settle();
        }
    }

    /// Follows each run of the machine. Gives whether a pixel ran out of steps.
    pub fn settle(&mut self) -> bool {
        let Machine { tile, starved, spent, .. } = self.machine;
        self.place.next_tile = self.number_of(tile) + 1;
        let Place { budget, longest, .. } = &mut self.place;
        *longest = lanes(!starved).map(|lane| spent[lane]).fold(*longest, u64::max);
        let ran_out = starved != 0 && starved & tile.inside() != 0;
        if ran_out {
            *budget = (*budget / 2).max(*longest * 2).max(LEAST_BUDGET).min(*budget);
        }
        ran_out
    }
}
