//! A Sound pass runs apart from the frames, as a buffer with a texel for each sample.

use std::ops::Range;

use triptych_scene::{Buffer, Number, PassKind};

use crate::Pass;

pub const SAMPLE_RATE: u32 = 44_100;
/// How long a tune lasts on Shadertoy.
pub const SECONDS: u32 = 180;
/// The compiler's wrapper counts samples along rows of this width, from the bottom.
pub const BLOCK_SIZE: [u32; 2] = [512, 512];

/// Samples that are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub first: u32,
    pub count: u32,
}

/// The blocks of `count` samples, the first of which is number `start`.
pub fn blocks(start: u32, count: u32) -> impl Iterator<Item = Block> {
    cut(start..start.saturating_add(count), BLOCK_SIZE[0] * BLOCK_SIZE[1])
}

/// The block that is heard at a time, and those that should be ready by then. They are short, so that an edit or a seek is
/// soon heard. Tunes are written to end at [`SECONDS`], and some grow very loud after that.
pub fn blocks_to_play(time: f64) -> Vec<Block> {
    const LENGTH: u32 = 1 << 16;
    const COUNT: usize = 3;
    let sample = (time * f64::from(SAMPLE_RATE)) as u32;
    cut(sample - sample % LENGTH..SECONDS * SAMPLE_RATE, LENGTH).take(COUNT).collect()
}

fn cut(samples: Range<u32>, length: u32) -> impl Iterator<Item = Block> {
    let end = samples.end;
    samples.step_by(length as usize).map(move |first| Block { first, count: length.min(end - first) })
}

/// A sample as it is heard. It is clipped, and a NaN is silent.
pub fn audible(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

impl Block {
    /// The pass whose buffer holds this block of a Sound pass.
    pub fn pass<P: Clone>(self, sound: &Pass<P>) -> Pass<P> {
        let mut inputs = sound.inputs.clone();
        inputs.values.insert("iSampleOffset".into(), vec![Number::from(f64::from(self.first))]);
        Pass::new(&sound.name, PassKind::Buffer, sound.program.clone(), inputs)
    }

    pub fn size(self) -> [u32; 2] {
        [BLOCK_SIZE[0], self.count.div_ceil(BLOCK_SIZE[0])]
    }

    /// Left and right.
    pub fn samples(self, buffer: &Buffer) -> Vec<[f32; 2]> {
        let texels = (0..self.count).map(|index| buffer.texel([index % BLOCK_SIZE[0], index / BLOCK_SIZE[0]]));
        texels.map(|[left, right, ..]| [left, right]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_cover_every_sample_once() {
        let all = Vec::from_iter(blocks(0, 262_145).map(|block| (block.first, block.count, block.size())));
        assert_eq!(all, [(0, 262_144, [512, 512]), (262_144, 1, [512, 1])]);
    }

    #[test]
    fn playing_looks_ahead_until_the_tune_ends() {
        let firsts = |time| Vec::from_iter(blocks_to_play(time).into_iter().map(|block| block.first >> 16));
        assert_eq!([-5.0, 1.5, 179.0, 182.0].map(firsts), [vec![0, 1, 2], vec![1, 2, 3], vec![120, 121], vec![]]);
    }

    #[test]
    fn samples_are_clipped_and_a_nan_is_silent() {
        assert_eq!([0.5, -7.0, f32::INFINITY, f32::NAN].map(audible), [0.5, -1.0, 1.0, 0.0]);
    }
}
