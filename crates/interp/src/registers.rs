//! The values of a tile: for each register, one scalar in each lane.
//!
//! Nearly all scalars have 32 bits, so the halves are kept apart, and the high ones only once a scalar needs them.

use std::array::from_fn;
use std::cell::Cell;

use triptych_ir::scalar::RowKernel;

use crate::code::{ACTIVE, LANES, Mask, Row, Step};

/// Half of each lane of a register.
pub type Words = [u32; LANES];

/// The lanes that run an operation.
pub struct Active {
    pub mask: Mask,
    /// All ones in each such lane. `None` where the other lanes have ended, and so may be written too.
    blend: Option<Words>,
}

impl Active {
    pub const ALL: Active = Active { mask: Mask::MAX, blend: None };

    pub fn new(mask: Mask, alive: Mask) -> Active {
        let is_active = |lane: usize| u32::from(mask) & 1 << lane != 0;
        Active { mask, blend: (mask != alive).then(|| from_fn(|lane| u32::from(is_active(lane)).wrapping_neg())) }
    }

    #[inline(always)]
    fn write(&self, target: &mut Words, words: Words) {
        *target = match &self.blend {
            None => words,
            Some(blend) => from_fn(|lane| target[lane] ^ (target[lane] ^ words[lane]) & blend[lane]),
        };
    }
}

/// The [`RowKernel`] that gives its second operand.
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn copy_row(result: &Cell<Words>, _: &Cell<Words>, from: &Cell<Words>, _: &Cell<Words>) {
    result.set(from.get());
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn select_row(result: &Cell<Words>, condition: &Cell<Words>, yes: &Cell<Words>, no: &Cell<Words>) {
    let [condition, yes, no] = [condition.get(), yes.get(), no.get()];
    result.set(from_fn(|lane| if condition[lane] != 0 { yes[lane] } else { no[lane] }));
}

fn cells(rows: &mut [Words]) -> &[Cell<Words>] {
    Cell::from_mut(rows).as_slice_of_cells()
}

#[derive(Clone)]
pub struct Registers {
    low: Vec<Words>,
    /// Empty while all are zero.
    high: Vec<Words>,
}

impl Registers {
    pub fn new(count: usize) -> Registers {
        Registers { low: vec![[0; LANES]; count], high: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.low.len()
    }

    pub fn get(&self, register: usize, lane: usize) -> u64 {
        let high = self.high.get(register).map_or(0, |words| words[lane]);
        u64::from(high) << 32 | u64::from(self.low[register][lane])
    }

    pub fn set(&mut self, register: usize, lane: usize, bits: u64) {
        self.low[register][lane] = bits as u32;
        if let Some(high) = self.high_half(register, bits) {
            high[lane] = (bits >> 32) as u32;
        }
    }

    pub fn row(&self, register: usize) -> Row {
        from_fn(|lane| self.get(register, lane))
    }

    pub fn set_row(&mut self, register: usize, row: Row) {
        self.low[register] = row.map(|bits| bits as u32);
        if let Some(high) = self.high_half(register, row.iter().fold(0, |all, bits| all | bits)) {
            *high = row.map(|bits| (bits >> 32) as u32);
        }
    }

    /// `None` if there is no need to write it.
    #[inline(always)]
    fn high_half(&mut self, register: usize, written: u64) -> Option<&mut Words> {
        if written >> 32 != 0 && self.high.is_empty() {
            self.high = vec![[0; LANES]; self.low.len()];
        }
        self.high.get_mut(register)
    }

    /// The lanes in which a boolean is true.
    pub fn true_lanes(&self, register: usize) -> Mask {
        (0..LANES).fold(0, |mask, lane| mask | Mask::from(self.low[register][lane] != 0) << lane)
    }

    #[inline(always)]
    pub fn fill(&mut self, register: usize, bits: u64, active: &Active) {
        active.write(&mut self.low[register], [bits as u32; LANES]);
        if let Some(high) = self.high_half(register, bits) {
            active.write(high, [(bits >> 32) as u32; LANES]);
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, register: usize, from: usize, active: &Active) {
        let low = self.low[from];
        active.write(&mut self.low[register], low);
        if let Some(&high) = self.high.get(from) {
            active.write(&mut self.high[register], high);
        }
    }

    #[inline(always)]
    pub fn compute(&mut self, register: usize, kernel: RowKernel<LANES>, [a, b, c]: [usize; 3], active: &Active) {
        let (result, low) = (Cell::default(), cells(&mut self.low));
        kernel(&result, &low[a], &low[b], &low[c]);
        active.write(&mut self.low[register], result.get());
        if let Some(high) = self.high.get_mut(register) {
            active.write(high, [0; LANES]);
        }
    }

    /// It is not inlined, so that its loop has the processor's registers to itself.
    #[inline(never)]
    pub fn run_chain(&mut self, steps: &[Step], active: &Active) {
        self.low[ACTIVE as usize] = active.blend.unwrap_or([u32::MAX; LANES]);
        if !self.high.is_empty() {
            return self.run_wide_chain(steps);
        }
        let low = cells(&mut self.low);
        for &Step { kernel, result, operands: [a, b, c], .. } in steps {
            kernel(&low[result as usize], &low[a as usize], &low[b as usize], &low[c as usize]);
        }
    }

    #[cold]
    fn run_wide_chain(&mut self, steps: &[Step]) {
        let (low, high) = (cells(&mut self.low), cells(&mut self.high));
        for step in steps {
            let (result, [a, b, c]) = (step.result as usize, step.operands.map(|operand| operand as usize));
            if step.moves {
                (step.kernel)(&high[result], &low[a], &high[b], &high[c]);
            } else {
                high[result].set([0; LANES]);
            }
            (step.kernel)(&low[result], &low[a], &low[b], &low[c]);
        }
    }

    #[inline(always)]
    pub fn select(&mut self, register: usize, [condition, yes, no]: [usize; 3], active: &Active) {
        let condition = self.low[condition];
        for half in [&mut self.low, &mut self.high].into_iter().filter(|half| !half.is_empty()) {
            let (yes, no) = (half[yes], half[no]);
            active.write(&mut half[register], from_fn(|lane| if condition[lane] != 0 { yes[lane] } else { no[lane] }));
        }
    }
}
