//! Counts the instructions that a frame runs: at each pixel, in each function, and round each loop.
//!
//! The counter is an observer, so painting pays nothing for it. Tiles run in an order that covers the picture coarsely
//! at first, so the counts of the first few already stand for all.

mod counter;
mod heat;
mod loops;

use std::collections::BTreeMap;
use std::num::NonZero;

use triptych_inputs::Frame;
use triptych_ir::Module;
use triptych_scene::Inputs;

use crate::code::{Function, Role};
use crate::fragment::{Tile, orient};
use crate::sweep::{Progress, Sweep};
use crate::{Error, Shader, Spirv};
use counter::{Counter, Tally};
use heat::Heat;
use loops::Loops;

pub use heat::heat_colour;

/// What a user is told beside any counts.
pub const COUNTS_ARE_NOT_TIME: &str = "Counts are not time. They are of the listing, before a driver optimises it, and a \
    texture lookup counts as one, like an addition.";

/// The counts of the pixels that have run.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Profile {
    pub pixels: u64,
    /// Over all those pixels.
    pub total: u64,
    /// The least and the most of one pixel.
    pub range: [u32; 2],
    /// How often each instruction ran, by its index in the module.
    pub instructions: Vec<u64>,
    /// The costliest first, callees included.
    pub functions: Vec<FunctionCount>,
    /// In the module's order.
    pub loops: Vec<LoopCount>,
    /// Whether a pixel was stopped before its end.
    pub budget_hit: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FunctionCount {
    pub name: String,
    /// The index of its `Function` instruction.
    pub instruction: u32,
    pub calls: u64,
    pub own: u64,
    pub with_callees: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LoopCount {
    /// The index of its `LoopMerge` instruction.
    pub instruction: u32,
    /// How often a pixel came to it.
    pub runs: u64,
    /// How often its body began, in all runs and in the longest.
    pub iterations: u64,
    pub most: u64,
}

impl LoopCount {
    pub fn mean(&self) -> f64 {
        self.iterations as f64 / self.runs.max(1) as f64
    }
}

impl Profile {
    /// From 0 to 1.
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.total.max(1) as f64
    }

    pub fn mean(&self) -> f64 {
        self.total as f64 / self.pixels.max(1) as f64
    }

    /// The count of each line. An instruction without a line, such as a label, counts with the next that has one.
    pub fn by_line<Line: Ord + Copy>(&self, line_of: impl Fn(u32) -> Option<Line>) -> BTreeMap<Line, u64> {
        let mut lines = BTreeMap::new();
        let mut carried = 0;
        let mut last = None;
        for (instruction, count) in (0..).zip(&self.instructions).filter(|(_, count)| **count > 0) {
            carried += count;
            if let Some(line) = line_of(instruction) {
                *lines.entry(line).or_default() += std::mem::take(&mut carried);
                last = Some(line);
            }
        }
        if let Some(line) = last {
            *lines.entry(line).or_default() += carried;
        }
        lines
    }
}

/// Counts one frame, all at once or a little at a time.
pub struct Profiler {
    shader: Shader,
    frame: Frame,
    loops: Loops,
    tally: Tally,
    heat: Heat,
    /// The corners of the tiles that have yet to run, with the next last.
    waiting: Vec<[u32; 2]>,
    progress: Option<Progress>,
}

impl Profiler {
    pub fn new(program: &Spirv, inputs: &Inputs, frame: Frame) -> Result<Profiler, Error> {
        let shader = program.shader(inputs)?;
        let loops = Loops::find(&Module::read(&program.words)?, &shader.code);
        let heat = Heat::new(frame.size);
        let mut waiting = heat.tiles();
        if shader.pixels_communicate {
            let origin = shader.reflection.entry_point.origin;
            waiting.sort_by_key(|[x, y]| (orient(origin, frame.size[1], *y), *x));
        }
        waiting.reverse();
        Ok(Profiler { tally: Tally::new(&shader.code, &loops), shader, frame, loops, heat, waiting, progress: None })
    }

    /// Counts one tile, and more until the time is up. Gives whether the frame is done.
    pub fn step(&mut self, is_time_up: impl Fn() -> bool) -> bool {
        let mut sweep = Sweep::new(&self.shader, &self.shader.code, &self.frame);
        if let Some(progress) = self.progress.take() {
            sweep.resume(progress);
        }
        let mut counter = Counter::new(&self.shader.code, &self.loops, &mut self.tally);
        while let Some(corner) = self.waiting.pop() {
            let tile = Tile { picture: self.frame.size, corner, sample: None };
            self.heat.record(tile, counter.count(&mut sweep, tile));
            if is_time_up() {
                break;
            }
        }
        self.progress = Some(sweep.pause());
        self.waiting.is_empty()
    }

    /// Counts the rest of the frame on all cores, unless its pixels must run in order.
    pub fn finish(&mut self) {
        if self.shader.pixels_communicate {
            self.step(|| false);
            return;
        }
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let Profiler { shader, frame, loops, waiting, .. } = &*self;
        let count_share = |core: usize| {
            let mut tally = Tally::new(&shader.code, loops);
            let mut sweep = Sweep::new(shader, &shader.code, frame);
            let mut counter = Counter::new(&shader.code, loops, &mut tally);
            let corners = waiting.iter().rev().skip(core).step_by(cores);
            let tiles = corners.map(|&corner| Tile { picture: frame.size, corner, sample: None });
            let costs = Vec::from_iter(tiles.map(|tile| (tile, counter.count(&mut sweep, tile))));
            (tally, costs)
        };
        let shares = std::thread::scope(|scope| {
            let threads = Vec::from_iter((0..cores).map(|core| scope.spawn(move || count_share(core))));
            let joined = threads.into_iter().map(|thread| thread.join());
            Vec::from_iter(joined.map(|share| share.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
        });
        self.waiting.clear();
        for (tally, costs) in shares {
            self.tally.add(&tally);
            costs.into_iter().for_each(|(tile, costs)| self.heat.record(tile, costs));
        }
    }

    /// The count of each pixel of the picture scaled to a size, by rows from the top. A pixel that has not run has the
    /// count of one nearby.
    pub fn costs(&self, [width, height]: [u32; 2]) -> Vec<u32> {
        let origin = self.shader.reflection.entry_point.origin;
        let [across, down] = self.frame.size;
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x * across / width, y * down / height]));
        pixels.map(|[x, row]| self.heat.at([x, orient(origin, down, row)])).collect()
    }

    pub fn profile(&self) -> Profile {
        let (code, tally) = (&self.shader.code, &self.tally);
        let function = |(function, with_callees): (&Function, &u64)| {
            let label = code.operations[code.blocks[function.entry as usize].operations.start].completes;
            FunctionCount {
                name: function.name.split('(').next().filter(|name| !name.is_empty()).unwrap_or("function").into(),
                instruction: function.bounds[0],
                calls: label.map_or(0, |site| tally.sites[site as usize]),
                own: 0,
                with_callees: *with_callees,
            }
        };
        let mut functions = Vec::from_iter(code.functions.iter().zip(&tally.with_callees).map(function));
        let mut instructions = vec![0; code.sites.iter().map(|site| site.instruction as usize + 1).max().unwrap_or(0)];
        for (site, count) in
            code.sites.iter().zip(&tally.sites).filter(|(site, _)| !matches!(site.role, Role::Returned))
        {
            instructions[site.instruction as usize] += count;
            functions[site.function as usize].own += count;
        }
        functions.retain(|function| function.calls > 0);
        functions.sort_by_key(|function| std::cmp::Reverse(function.with_callees));
        Profile {
            pixels: self.heat.pixels,
            total: instructions.iter().sum(),
            range: self.heat.range.unwrap_or_default(),
            instructions,
            functions,
            loops: tally.loops.iter().filter(|count| count.runs > 0).cloned().collect(),
            budget_hit: tally.budget_hit,
        }
    }
}
