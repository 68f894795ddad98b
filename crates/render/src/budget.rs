//! How many loop iterations a pixel may make.
//!
//! No one number will do: a budget that a path tracer needs would let an endless loop at every pixel stall the GPU.
//! So a few pixels are tried first, on rising budgets, and the whole picture gets a budget that suits what they needed.

use crate::error::Result;
use crate::gpu::Gpu;

/// The size of the picture that is tried first.
pub const PROBE_SIZE: [u32; 2] = [8, 8];

const LEAST: u32 = 1 << 10;
const MOST: u32 = 1 << 20;
/// Mesa's software driver silently ends all loops after 65,535 iterations, so the budget has to run out before that.
const MOST_ON_LLVMPIPE: u32 = 65_000;
/// From each budget that is tried to the next, and from what the probe needed to what the picture gets.
const FACTOR: u32 = 16;
/// The iterations that may go, in all, to pixels that need far more than the probe did.
const ALLOWANCE: u32 = 1 << 29;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub iterations: u32,
    /// Whether more has been found not to help.
    pub is_final: bool,
}

pub fn most(gpu: &Gpu) -> u32 {
    if gpu.adapter.name.starts_with("llvmpipe") { MOST_ON_LLVMPIPE } else { MOST }
}

impl Budget {
    /// `probe` draws with a budget, and gives the number of samples that ran out of it.
    pub async fn measure(most: u32, probe: impl AsyncFn(u32) -> Result<u32>) -> Result<Budget> {
        let (mut tried, mut cut) = (LEAST, probe(LEAST).await?);
        let mut needed = tried;
        while cut > 0 && tried < most {
            tried = (tried * FACTOR).min(most);
            let still_cut = probe(tried).await?;
            if still_cut < cut {
                needed = tried;
            }
            cut = still_cut;
        }
        // Endless pixels spend all that they are given, so there is no margin for them.
        Ok(Budget { iterations: if cut > 0 { needed } else { (needed * FACTOR).min(most) }, is_final: cut > 0 })
    }

    /// For a picture in which `cut` samples ran out, although the probe has just given this budget.
    pub fn raised(self, most: u32, cut: u32) -> u32 {
        if self.is_final { self.iterations } else { (ALLOWANCE / cut.max(1)).clamp(self.iterations, most) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(needs: &[u32]) -> (u32, bool) {
        let probe = async |budget| Ok(needs.iter().filter(|need| **need > budget).count() as u32);
        let budget = pollster::block_on(Budget::measure(MOST, probe)).unwrap();
        (budget.iterations, budget.is_final)
    }

    #[test]
    fn loops_that_end_get_a_wide_margin() {
        assert_eq!(measure(&[3, 200]), (16_384, false));
        assert_eq!(measure(&[3, 5_000]), (262_144, false));
        assert_eq!(measure(&[900_000]), (MOST, false));
    }

    #[test]
    fn endless_loops_get_only_what_the_other_pixels_need() {
        assert_eq!(measure(&[u32::MAX]), (LEAST, true));
        assert_eq!(measure(&[u32::MAX, 5_000]), (16_384, true));
    }

    #[test]
    fn the_fewer_pixels_run_out_the_more_they_get() {
        let budget = Budget { iterations: 16_384, is_final: false };
        assert_eq!([1, 4096, 1 << 20].map(|cut| budget.raised(MOST, cut)), [MOST, 131_072, 16_384]);
    }
}
