//! What all pixels of a frame share: the uniforms, the buffers, the constant tables and the texels that were written.

use rustc_hash::FxHashMap;
use triptych_inputs::Frame;

use crate::Shader;
use crate::code::{BUFFER, Code, TEXEL};
use crate::texture::Textures;

/// The most channels of texels that one frame may write.
const MAX_WRITTEN_CHANNELS: usize = 1 << 24;

/// A pointer to nowhere reads zero and writes nothing.
#[derive(Clone)]
pub struct Memory {
    buffer: Vec<u64>,
    /// By pointer. Any other channel is as its texture has it.
    channels: FxHashMap<u64, u64>,
}

/// No more texels can be written.
pub struct Full;

fn buffer_index(pointer: u64) -> Option<usize> {
    pointer.checked_sub(BUFFER)?.try_into().ok()
}

impl Memory {
    /// As the frame starts. An image's place holds its index among the plan's textures.
    pub fn new(shader: &Shader, code: &Code, frame: &Frame) -> Memory {
        let plan = &shader.plan;
        let mut memory = Memory { buffer: vec![0; code.buffer_size as usize], channels: FxHashMap::default() };
        for global in code.globals.iter().filter(|global| global.address >= BUFFER) {
            memory.fill(global.address, plan.values(global.id, frame).into_iter().take(global.len as usize));
            for (handle, slot) in (0..).zip(plan.textures()).filter(|(_, slot)| slot.variable == global.id) {
                memory.fill(global.address + slot.offset as u64, [handle]);
            }
        }
        for table in code.tables.values() {
            memory.fill(table.address, table.bits.iter().copied());
        }
        memory
    }

    fn fill(&mut self, address: u64, values: impl IntoIterator<Item = u64>) {
        let scalars = buffer_index(address).and_then(|start| self.buffer.get_mut(start..)).unwrap_or_default();
        for (scalar, bits) in scalars.iter_mut().zip(values) {
            *scalar = bits;
        }
    }

    pub fn load(&self, pointer: u64, textures: &Textures) -> u64 {
        if pointer >= TEXEL {
            return self.channels.get(&pointer).copied().unwrap_or_else(|| textures.channel(pointer));
        }
        buffer_index(pointer).and_then(|index| self.buffer.get(index).copied()).unwrap_or(0)
    }

    pub fn store(&mut self, pointer: u64, bits: u64) -> Result<(), Full> {
        if pointer < TEXEL {
            self.fill(pointer, [bits]);
        } else if self.channels.len() < MAX_WRITTEN_CHANNELS || self.channels.contains_key(&pointer) {
            self.channels.insert(pointer, bits);
        } else {
            return Err(Full);
        }
        Ok(())
    }
}
