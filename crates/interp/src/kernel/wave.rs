//! Tiles that run in lockstep, so that a subgroup can be wider than one.

use super::code::KernelAction;
use super::group::{Geometry, Group};
use super::trace::Watch;
use crate::code::{Action, Block, Exit, LANES, Mask, Operation, Span};
use crate::machine::{Machine, Schedule, Strand};
use crate::registers::{Active, Registers};

/// One bit for each lane.
pub type WaveMask = u128;

pub fn lanes_of(mut mask: WaveMask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The lowest `count` lanes.
pub fn first_lanes(count: u32) -> WaveMask {
    WaveMask::MAX.checked_shr(WaveMask::BITS.saturating_sub(count)).unwrap_or(0)
}

pub fn tile_mask(mask: WaveMask, tile: usize) -> Mask {
    (mask >> (tile * LANES)) as Mask
}

/// A machine for each tile.
pub struct Lanes<'a>(pub Vec<Machine<'a>>);

impl Lanes<'_> {
    pub fn get(&self, span: Span, component: usize, lane: usize) -> u64 {
        self.0[lane / LANES].registers.get(span.at(component), lane % LANES)
    }

    pub fn set(&mut self, span: Span, component: usize, lane: usize, bits: u64) {
        self.0[lane / LANES].registers.set(span.at(component), lane % LANES, bits);
    }

    /// The lanes in which a condition holds, running or not.
    pub fn holds(&self, condition: Span) -> WaveMask {
        self.0.iter().rev().fold(0, |mask, machine| mask << LANES | WaveMask::from(machine.holds(condition)))
    }
}

pub struct Wave {
    /// The local index of its first invocation.
    pub first: u32,
    /// The lanes that have an invocation.
    pub mask: WaveMask,
    /// Its registers, while it waits at a barrier.
    pub parked: Vec<Registers>,
    schedule: Schedule<WaveMask>,
}

#[derive(Clone, Copy)]
pub enum Halt {
    Ended,
    /// With the operation, and the lanes that have come to it.
    Barrier(usize, WaveMask),
    Stopped,
}

impl Wave {
    pub fn new(first: u32, geometry: Geometry) -> Wave {
        let mask = first_lanes(geometry.wave_size().min(geometry.invocations() - first));
        Wave { first, mask, parked: Vec::new(), schedule: Schedule::default() }
    }
}

impl Group<'_> {
    pub(super) fn run_wave(&mut self, wave: &mut Wave, budget: u64, mut watch: Option<&mut Watch<'_>>) -> Halt {
        let code = &self.shader.code;
        self.first_local = wave.first;
        if wave.parked.is_empty() {
            self.start_wave(wave, watch.as_deref_mut());
        } else {
            self.unpark(wave);
        }
        let mut tiles = Vec::new();
        'strands: while let Some(strand) = wave.schedule.next() {
            let block = &code.blocks[strand.block as usize];
            let masks = (0..self.lanes.0.len()).map(|tile| (tile, tile_mask(strand.mask, tile)));
            tiles.clear();
            tiles.extend(
                masks
                    .filter(|(_, mask)| *mask != 0)
                    .map(|(tile, mask)| (tile, Active::new(mask, tile_mask(wave.mask, tile)))),
            );
            if strand.resume.is_none() {
                self.spent += block.cost * tiles.len() as u64;
                if self.spent > budget {
                    return Halt::Stopped;
                }
            }

            let first = strand.resume.unwrap_or(block.operations.start);
            for (index, operation) in (first..).zip(&code.operations[first..block.operations.end]) {
                let after = Strand { resume: Some(index + 1), ..strand };
                if let Action::Call(function) = operation.action {
                    wave.schedule.call(after, code.functions[function as usize].entry);
                    continue 'strands;
                }
                self.operation = index;
                self.operate(operation, strand.mask, &tiles);
                if watch.as_mut().is_some_and(|watch| watch.after(self, wave, operation, strand.mask).is_break()) {
                    return Halt::Stopped;
                }
                if matches!(&operation.action, Action::Kernel(action) if matches!(**action, KernelAction::Barrier)) {
                    wave.schedule.hold(after);
                    return Halt::Barrier(index, strand.mask);
                }
            }
            self.leave(block, strand.mask, &mut wave.schedule);
        }
        Halt::Ended
    }

    fn start_wave(&mut self, wave: &mut Wave, mut watch: Option<&mut Watch<'_>>) {
        let code = &self.shader.code;
        self.built_ins.fill(&mut self.lanes, self.geometry, self.index, wave);
        for operation in &code.operations[code.reset.clone()] {
            self.lanes.0.iter_mut().for_each(|machine| machine.operate(operation, &Active::ALL));
            if let Some(watch) = &mut watch {
                _ = watch.after(self, wave, operation, wave.mask);
            }
        }
        wave.schedule.add(code.functions[0].entry, wave.mask);
    }

    #[inline(always)]
    fn operate(&mut self, operation: &Operation, mask: WaveMask, tiles: &[(usize, Active)]) {
        match operation.action {
            Action::Kernel(ref action) => return self.act(action, operation.result, mask),
            Action::Index { base, index, stride, length } if self.checker.is_some() => {
                self.check_index(base, index, stride, length, mask);
            }
            _ => {}
        }
        for (tile, active) in tiles {
            self.lanes.0[*tile].operate(operation, active);
        }
    }

    fn act(&mut self, action: &KernelAction, result: Span, mask: WaveMask) {
        self.clock += 1;
        match action {
            &KernelAction::Element { base, offset, index, stride, length } => {
                for lane in lanes_of(mask) {
                    let array = self.lanes.get(base, 0, lane).wrapping_add(offset);
                    let element = self.element(array, index, stride, length, lane);
                    self.lanes.set(result, 0, lane, element);
                }
            }
            &KernelAction::Length { base, offset, stride } => {
                for lane in lanes_of(mask) {
                    let length = self.regions.length(self.lanes.get(base, 0, lane).wrapping_add(offset), stride);
                    self.lanes.set(result, 0, lane, length);
                }
            }
            KernelAction::Load { pointer, cells, is_atomic } => self.load(*pointer, cells, result, *is_atomic, mask),
            KernelAction::Store { pointer, cells, value, is_atomic } => {
                self.store(*pointer, cells, *value, *is_atomic, mask)
            }
            KernelAction::Atomic(atomic) => self.update_atomically(atomic, result, mask),
            KernelAction::Image(access) => lanes_of(mask).for_each(|lane| self.access_image(access, result, lane)),
            KernelAction::Barrier => {}
            KernelAction::SubgroupBarrier => self.pass_subgroup_barrier(mask),
            KernelAction::Release => self.checker.iter_mut().for_each(|checker| checker.release()),
            KernelAction::Subgroup(exchange) => {
                self.subgroups(mask).for_each(|subgroup| exchange.run(&mut self.lanes, subgroup, result));
            }
            KernelAction::MatrixLoad(access) => {
                self.subgroups(mask).for_each(|it| self.load_matrix(access, result, it))
            }
            KernelAction::MatrixStore(access, value) => {
                self.subgroups(mask).for_each(|it| self.store_matrix(access, *value, it))
            }
            KernelAction::MatrixProduct(product) => {
                self.subgroups(mask).for_each(|it| self.multiply(product, result, it))
            }
        }
    }

    fn leave(&self, block: &Block, mask: WaveMask, schedule: &mut Schedule<WaveMask>) {
        match &block.exit {
            Exit::Jump(target) => schedule.add(*target, mask),
            Exit::Branch { condition, targets: [yes, no] } => {
                let taken = self.lanes.holds(*condition);
                schedule.add(*no, mask & !taken);
                schedule.add(*yes, mask & taken);
            }
            Exit::Switch { selector, default, cases } => {
                for lane in lanes_of(mask) {
                    let case = cases.binary_search_by_key(&self.lanes.get(*selector, 0, lane), |case| case.0);
                    schedule.add(case.map_or(*default, |case| cases[case].1), 1 << lane);
                }
            }
            Exit::Return | Exit::Discard => {}
        }
    }
}
