//! Control flow. Of the lanes that wait in a function, those at its earliest block run next. A construct's blocks come
//! before its merge block, so lanes that have parted meet again there.

use std::ops::{BitOrAssign, ControlFlow};

use super::{Machine, Observer};
use crate::code::{Action, Block, Exit, Mask, Span, lanes};
use crate::registers::Active;

/// Lanes that wait at the same place.
#[derive(Clone, Copy)]
pub struct Strand<M> {
    pub block: u32,
    pub mask: M,
    /// The operation to go on with after a call.
    pub resume: Option<usize>,
}

/// The waiting strands of every function that is running, with the next to run last.
#[derive(Default)]
pub struct Schedule<M> {
    strands: Vec<Strand<M>>,
    /// For each call, where the callee's strands start.
    bases: Vec<usize>,
}

impl<M: Copy + Default + PartialEq + BitOrAssign> Schedule<M> {
    pub fn add(&mut self, block: u32, mask: M) {
        if mask == M::default() {
            return;
        }
        let base = self.bases.last().copied().unwrap_or(0);
        let mut at = self.strands.len();
        while at > base && self.strands[at - 1].block < block {
            at -= 1;
        }
        match self.strands[base..at].last_mut() {
            Some(waiting) if waiting.block == block => waiting.mask |= mask,
            _ => self.strands.insert(at, Strand { block, mask, resume: None }),
        }
    }

    /// As [`Self::add`], but gives the strand back if it is sure to be the next.
    #[inline(always)]
    fn go_on(&mut self, block: u32, mask: M) -> Option<Strand<M>> {
        if self.strands.last().is_none_or(|waiting| waiting.block > block) {
            return Some(Strand { block, mask, resume: None });
        }
        self.add(block, mask);
        None
    }

    /// Puts back the strand that was running, so that it is the next.
    pub fn hold(&mut self, strand: Strand<M>) {
        self.strands.push(strand);
    }

    pub fn call(&mut self, caller: Strand<M>, entry: u32) {
        self.strands.push(caller);
        self.bases.push(self.strands.len());
        self.add(entry, caller.mask);
    }

    pub fn next(&mut self) -> Option<Strand<M>> {
        if self.bases.last() == Some(&self.strands.len()) {
            self.bases.pop();
        }
        self.strands.pop()
    }
}

/// The steps that some lanes have taken together, and that are not yet in [`Machine::spent`].
struct Bill {
    mask: Mask,
    cost: u64,
}

impl Machine<'_> {
    pub(super) fn run_entry_point(&mut self, budget: u64, observer: &mut impl Observer) -> ControlFlow<()> {
        let code = self.code;
        let mut schedule = Schedule::default();
        let mut next = schedule.go_on(code.functions[0].entry, self.alive);
        // No lane has spent more than all blocks together cost.
        let mut total = 0;
        let mut bill = Bill { mask: self.alive, cost: 0 };
        'strands: while let Some(strand) = next.take().or_else(|| schedule.next()) {
            let block = &code.blocks[strand.block as usize];
            if strand.resume.is_none() {
                total += block.cost;
                if bill.mask != strand.mask {
                    self.charge(&mut bill);
                    bill.mask = strand.mask;
                }
                bill.cost += block.cost;
                if total > budget {
                    self.charge(&mut bill);
                    self.stop_overspent(strand.mask, budget);
                }
            }
            let active = Active::new(strand.mask & self.alive, self.alive);
            if active.mask == 0 {
                continue;
            }
            let first = strand.resume.unwrap_or(block.operations.start);
            for (index, operation) in (first..).zip(&code.operations[first..block.operations.end]) {
                if let Action::Call(function) = operation.action {
                    let caller = Strand { mask: active.mask, resume: Some(index + 1), ..strand };
                    schedule.call(caller, code.functions[function as usize].entry);
                    continue 'strands;
                }
                self.operate(operation, &active);
                observer.after(self, operation, active.mask)?;
            }
            next = self.leave(block, active.mask, &mut schedule);
        }
        self.charge(&mut bill);
        ControlFlow::Continue(())
    }

    fn charge(&mut self, bill: &mut Bill) {
        for (lane, spent) in self.spent.iter_mut().enumerate() {
            *spent += bill.cost & u64::from(bill.mask >> lane & 1).wrapping_neg();
        }
        bill.cost = 0;
    }

    fn stop_overspent(&mut self, mask: Mask, budget: u64) {
        for lane in lanes(mask) {
            if self.spent[lane] > budget {
                self.starve(1 << lane);
            }
        }
    }

    /// The lanes in which a condition holds, running or not.
    pub fn holds(&self, condition: Span) -> Mask {
        self.registers.true_lanes(condition.at(0))
    }

    /// Gives the next strand, unless the schedule has it.
    #[inline(always)]
    fn leave(&mut self, block: &Block, mask: Mask, schedule: &mut Schedule<Mask>) -> Option<Strand<Mask>> {
        match &block.exit {
            Exit::Jump(target) => return schedule.go_on(*target, mask),
            Exit::Branch { condition, targets: [yes, no] } => {
                let taken = self.holds(*condition) & mask;
                if taken == 0 {
                    return schedule.go_on(*no, mask);
                }
                if taken != mask {
                    schedule.add(*no, mask & !taken);
                }
                return schedule.go_on(*yes, taken);
            }
            Exit::Switch { selector, default, cases } => {
                for lane in lanes(mask) {
                    let case = cases.binary_search_by_key(&self.registers.get(selector.at(0), lane), |case| case.0);
                    schedule.add(case.map_or(*default, |case| cases[case].1), 1 << lane);
                }
            }
            Exit::Return => {}
            Exit::Discard => {
                self.discarded |= mask;
                self.alive &= !mask;
            }
        }
        None
    }
}
