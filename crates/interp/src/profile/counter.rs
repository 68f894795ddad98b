//! The observer that counts.

use std::ops::ControlFlow;

use super::LoopCount;
use super::loops::{Event, Loops};
use crate::code::{Code, LANES, Mask, Operation, Role, Row, lanes};
use crate::fragment::Tile;
use crate::machine::{Machine, Observer};
use crate::sweep::Sweep;

/// Sums over pixels.
pub struct Tally {
    /// How often each site ran.
    pub sites: Vec<u64>,
    /// For each function, the instructions that ran while it was under way.
    pub with_callees: Vec<u64>,
    pub loops: Vec<LoopCount>,
    pub budget_hit: bool,
}

impl Tally {
    pub fn new(code: &Code, loops: &Loops) -> Tally {
        Tally {
            sites: vec![0; code.sites.len()],
            with_callees: vec![0; code.functions.len()],
            loops: loops.merges.iter().map(|&instruction| LoopCount { instruction, ..LoopCount::default() }).collect(),
            budget_hit: false,
        }
    }

    pub fn add(&mut self, other: &Tally) {
        self.sites.iter_mut().zip(&other.sites).for_each(|(sum, count)| *sum += count);
        self.with_callees.iter_mut().zip(&other.with_callees).for_each(|(sum, count)| *sum += count);
        for (sum, count) in self.loops.iter_mut().zip(&other.loops) {
            sum.runs += count.runs;
            sum.iterations += count.iterations;
            sum.most = sum.most.max(count.most);
        }
        self.budget_hit |= other.budget_hit;
    }
}

/// Where the lanes are in one loop.
#[derive(Clone, Default)]
struct Round {
    /// The lanes that are on their way back to the header.
    returning: Mask,
    iterations: Row,
}

/// Instructions in a row of one function that the same lanes have run. They are added up when the stretch ends.
#[derive(Default)]
struct Stretch {
    function: u32,
    mask: Mask,
    lane_count: u64,
    length: u64,
}

pub struct Counter<'a> {
    code: &'a Code,
    loops: &'a Loops,
    tally: &'a mut Tally,
    /// The lanes whose pixels are in the picture. Others run only for the derivatives of these.
    counted: Mask,
    costs: Row,
    /// The functions that are under way, with the innermost last.
    stack: Vec<u32>,
    rounds: Vec<Round>,
    stretch: Stretch,
}

impl<'a> Counter<'a> {
    pub fn new(code: &'a Code, loops: &'a Loops, tally: &'a mut Tally) -> Counter<'a> {
        let rounds = vec![Round::default(); loops.merges.len()];
        Counter {
            code,
            loops,
            tally,
            counted: 0,
            costs: [0; LANES],
            stack: Vec::new(),
            rounds,
            stretch: Stretch::default(),
        }
    }

    /// Runs each sample of a tile, or on a mesh each fragment, and gives the count of each lane.
    pub fn count(&mut self, sweep: &mut Sweep<'_>, tile: Tile) -> Row {
        sweep.advance_to(tile);
        if let Some(mut layers) = sweep.layers(tile) {
            while let Some(mask) = layers.begin_next(&mut sweep.machine) {
                self.run(sweep, tile, mask);
                layers.end(&sweep.machine);
            }
        } else {
            for index in 0..sweep.samples.len() {
                self.run(sweep, Tile { sample: sweep.samples[index], ..tile }, tile.inside());
            }
        }
        std::mem::take(&mut self.costs)
    }

    fn run(&mut self, sweep: &mut Sweep<'_>, tile: Tile, shown: Mask) {
        self.counted = shown;
        self.rounds.iter_mut().for_each(|round| round.returning = 0);
        let budget = sweep.budget();
        _ = sweep.machine.run(tile, shown, budget, self);
        self.tally.budget_hit |= sweep.settle();
        self.start_stretch(0, 0);
    }

    fn start_stretch(&mut self, function: u32, mask: Mask) {
        let next = Stretch { function, mask, lane_count: mask.count_ones().into(), length: 0 };
        let ended = std::mem::replace(&mut self.stretch, next);
        lanes(ended.mask).for_each(|lane| self.costs[lane] += ended.length);
        for under_way in &self.stack {
            self.tally.with_callees[*under_way as usize] += ended.length * ended.lane_count;
        }
        // Nothing is recursive, so a function that is already under way has been returned to.
        match self.stack.iter().position(|under_way| *under_way == function) {
            Some(depth) => self.stack.truncate(depth + 1),
            None => self.stack.push(function),
        }
    }

    fn follow(&mut self, index: usize, event: Event, mask: Mask) {
        let (round, count) = (&mut self.rounds[index], &mut self.tally.loops[index]);
        match event {
            Event::Header => {
                for lane in lanes(mask & !round.returning) {
                    count.runs += 1;
                    round.iterations[lane] = 0;
                }
                round.returning &= !mask;
            }
            Event::Body => {
                for lane in lanes(mask) {
                    round.iterations[lane] += 1;
                    count.iterations += 1;
                    count.most = count.most.max(round.iterations[lane]);
                }
            }
            Event::Continue => round.returning |= mask,
            Event::Merge => round.returning &= !mask,
        }
    }
}

impl Observer for Counter<'_> {
    #[inline]
    fn after(&mut self, _: &Machine<'_>, operation: &Operation, mask: Mask) -> ControlFlow<()> {
        let Some(index) = operation.completes.map(|site| site as usize) else { return ControlFlow::Continue(()) };
        let (site, mask) = (&self.code.sites[index], mask & self.counted);
        if (site.function, mask) != (self.stretch.function, self.stretch.mask) {
            self.start_stretch(site.function, mask);
        }
        self.tally.sites[index] += self.stretch.lane_count;
        // A call has two sites, and is one instruction.
        self.stretch.length += u64::from(!matches!(site.role, Role::Returned));
        for &(number, event) in &self.loops.events[index] {
            self.follow(number, event, mask);
        }
        ControlFlow::Continue(())
    }
}
