//! Reads and writes through pointers.

use super::Machine;
use crate::code::{Atomic, BUFFER, LANES, Mask, Span, lanes};
use crate::registers::Active;

impl Machine<'_> {
    fn is_register(&self, pointer: u64) -> bool {
        pointer < self.registers.count() as u64
    }

    pub fn load(&self, pointer: u64, lane: usize) -> u64 {
        if self.is_register(pointer) {
            self.registers.get(pointer as usize, lane)
        } else {
            self.memory.load(pointer, &self.shader.textures)
        }
    }

    pub(super) fn store(&mut self, pointer: u64, lane: usize, bits: u64) {
        if self.is_register(pointer) {
            self.registers.set(pointer as usize, lane, bits);
            return;
        }
        // A lane that runs only for its neighbours' derivatives leaves no mark.
        let is_helper = (self.shown & !self.discarded) >> lane & 1 == 0;
        if !is_helper && self.memory.store(pointer, bits).is_err() {
            self.starve(1 << lane);
        }
    }

    /// Zeroes the registers that a pointer leads to, if it leads to any.
    pub fn clear_pointee(&mut self, pointer: Span, len: usize) {
        for start in self.registers.row(pointer.at(0)).into_iter().filter(|start| *start < BUFFER) {
            for register in (start as usize..self.registers.count()).take(len) {
                self.registers.fill(register, 0, &Active::ALL);
            }
        }
    }

    pub(super) fn load_all(&mut self, pointer: Span, result: Span, active: &Active) {
        let pointers = self.registers.row(pointer.at(0));
        // Most often all lanes read the same uniform.
        if pointers[0] >= BUFFER && pointers == [pointers[0]; LANES] {
            for (at, register) in (0..).zip(result.range()) {
                self.registers.fill(register, self.load(pointers[0].wrapping_add(at), 0), active);
            }
        } else {
            self.by_lanes(result, active.mask, |machine, at, lane| {
                machine.load(pointers[lane].wrapping_add(at as u64), lane)
            });
        }
    }

    pub(super) fn store_all(&mut self, pointer: Span, value: Span, mask: Mask) {
        let pointers = self.registers.row(pointer.at(0));
        for (at, register) in (0..).zip(value.range()) {
            for lane in lanes(mask) {
                self.store(pointers[lane].wrapping_add(at), lane, self.registers.get(register, lane));
            }
        }
    }

    /// One lane after another, so that each sees what those before it left.
    pub(super) fn update_atomically(&mut self, atomic: &Atomic, result: Span, mask: Mask) {
        for lane in lanes(mask) {
            for (at, register) in result.range().enumerate() {
                let pointer = self.registers.get(atomic.pointer.at(0), lane).wrapping_add(at as u64);
                let old = self.load(pointer, lane) & atomic.types.to.mask();
                let [value, comparator] = atomic.operands.map(|operand| self.registers.get(operand.at(at), lane));
                let new = (atomic.update)(atomic.types, [old, value, comparator, 0]) & atomic.types.to.mask();
                self.store(pointer, lane, new);
                self.registers.set(register, lane, old);
            }
        }
    }
}
