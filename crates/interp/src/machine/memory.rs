//! Reads and writes through pointers. A pointer to nowhere reads zero and writes nothing.

use triptych_inputs::Frame;

use super::{Active, Machine};
use crate::Shader;
use crate::code::{BUFFER, LANES, Mask, Span, TEXEL, lanes};

/// The most scalars of buffers and images that one pixel may write.
const MAX_WRITTEN: usize = 1 << 17;

/// An image's place holds its index among the plan's textures.
pub(super) fn initial_buffer(shader: &Shader, frame: &Frame) -> Vec<u64> {
    let mut buffer = vec![0; shader.code.buffer_size as usize];
    for global in shader.code.globals.iter().filter(|global| global.address >= BUFFER) {
        let scalars = &mut buffer[(global.address - BUFFER) as usize..][..global.len as usize];
        for (scalar, bits) in scalars.iter_mut().zip(shader.plan.values(global.id, frame)) {
            *scalar = bits;
        }
        for (handle, slot) in (0..).zip(shader.plan.textures()).filter(|(_, slot)| slot.variable == global.id) {
            if let Some(scalar) = scalars.get_mut(slot.offset) {
                *scalar = handle;
            }
        }
    }
    buffer
}

impl Machine<'_> {
    pub fn load(&self, pointer: u64, lane: usize) -> u64 {
        if pointer < BUFFER {
            return self.registers.get(pointer as usize).map_or(0, |row| row[lane]);
        }
        match self.written[lane].get(&pointer) {
            Some(bits) => *bits,
            None if pointer >= TEXEL => self.shader.textures.channel(pointer),
            None => usize::try_from(pointer - BUFFER).ok().and_then(|at| self.buffer.get(at).copied()).unwrap_or(0),
        }
    }

    pub(super) fn store(&mut self, pointer: u64, lane: usize, bits: u64) {
        if pointer < BUFFER {
            if let Some(row) = self.registers.get_mut(pointer as usize) {
                row[lane] = bits;
            }
        } else if self.written[lane].len() < MAX_WRITTEN {
            self.written[lane].insert(pointer, bits);
        } else {
            self.starve(1 << lane);
        }
    }

    /// Zeroes the registers that a pointer leads to, if it leads to any.
    pub fn clear_pointee(&mut self, pointer: Span, len: usize) {
        for start in self.registers[pointer.at(0)].into_iter().filter(|start| *start < BUFFER) {
            self.registers.iter_mut().skip(start as usize).take(len).for_each(|row| row.fill(0));
        }
    }

    pub(super) fn load_all(&mut self, pointer: Span, result: Span, active: &Active) {
        let pointers = self.registers[pointer.at(0)];
        // Most often all lanes read the same uniform.
        if pointers[0] >= BUFFER && pointers == [pointers[0]; LANES] && self.written.iter().all(|each| each.is_empty())
        {
            for (at, register) in (0..).zip(result.range()) {
                self.write(register, &[self.load(pointers[0].wrapping_add(at), 0); LANES], active);
            }
        } else {
            self.by_lanes(result, active.mask, |machine, at, lane| {
                machine.load(pointers[lane].wrapping_add(at as u64), lane)
            });
        }
    }

    pub(super) fn store_all(&mut self, pointer: Span, value: Span, mask: Mask) {
        let pointers = self.registers[pointer.at(0)];
        for (at, register) in (0..).zip(value.range()) {
            for lane in lanes(mask) {
                self.store(pointers[lane].wrapping_add(at), lane, self.registers[register][lane]);
            }
        }
    }
}
