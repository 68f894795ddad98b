//! A Sound pass runs apart from the frames, as a buffer with a texel for each sample.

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

pub fn blocks(sample_count: u32) -> impl Iterator<Item = Block> {
    let most = BLOCK_SIZE[0] * BLOCK_SIZE[1];
    (0..sample_count).step_by(most as usize).map(move |first| Block { first, count: most.min(sample_count - first) })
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
        let all = Vec::from_iter(blocks(262_145).map(|block| (block.first, block.count, block.size())));
        assert_eq!(all, [(0, 262_144, [512, 512]), (262_144, 1, [512, 1])]);
    }
}
