//! Which one texel a filtered lookup mostly came from.

use std::array::from_fn;

use triptych_inputs::Level;
use triptych_scene::Filter;

use super::{Bound, Lookup, Place};

/// A texel that a lookup weighs.
struct Share {
    level: usize,
    face: usize,
    at: [u32; 3],
    weight: f32,
    /// 2 for a NaN, 1 for an infinity, and otherwise 0.
    oddness: u8,
}

/// An odd value spoils the result whatever its weight.
fn most_telling(shares: impl Iterator<Item = Share>) -> Option<Share> {
    let weighed = shares.filter(|share| share.weight > 0.0);
    weighed.max_by(|one, other| one.oddness.cmp(&other.oddness).then(one.weight.total_cmp(&other.weight)))
}

impl Bound<'_> {
    /// The face and the texel of the largest level that a sample is put down to.
    pub fn source_of_sample(&self, lookup: &Lookup) -> Option<(u32, [u32; 2])> {
        let (lod, place) = (self.level_used(lookup, None), self.place(lookup));
        let levels = [(lod as usize, 1.0 - lod.fract()), (lod as usize + 1, lod.fract())];
        let used = levels.into_iter().filter(|(_, weight)| *weight > 0.0);
        let share = most_telling(used.flat_map(|(level, weight)| self.shares(level, &place, lookup.offset, weight)))?;
        self.source_of_texel(share.level, share.face, share.at)
    }

    /// The same for one texel of any level, which was made from the level above it.
    pub fn source_of_texel(&self, level: usize, face: usize, at: [u32; 3]) -> Option<(u32, [u32; 2])> {
        let Level { size, .. } = self.levels.get(level)?;
        if level == 0 {
            return Some((face as u32, [at[0], at[1]]));
        }
        let centre = Place { at: from_fn(|axis| (at[axis] as f32 + 0.5) / size[axis] as f32), layer: 0, face };
        let share = most_telling(self.shares(level - 1, &centre, [0; 3], 1.0).into_iter())?;
        self.source_of_texel(share.level, share.face, share.at)
    }

    fn shares(&self, index: usize, place: &Place, offset: [i32; 3], weight: f32) -> [Share; 4] {
        let level = &self.levels[index];
        let (lowest, mut fraction) = self.footprint(level, place, offset);
        if self.texture.filter == Filter::Nearest {
            fraction = fraction.map(f32::round);
        }
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|step: [i64; 2]| {
            let along = |axis: usize| if step[axis] == 1 { fraction[axis] } else { 1.0 - fraction[axis] };
            let beside = [lowest[0] + step[0], lowest[1] + step[1], 0];
            let (face, at) = self.wrapped(level, place, beside);
            let channels = self.texel(level, place, beside);
            let oddness = channels.map(|channel| u8::from(channel.is_nan()) + u8::from(!channel.is_finite()));
            let oddness = oddness.into_iter().max().unwrap_or(0);
            Share { level: index, face, at, weight: weight * along(0) * along(1), oddness }
        })
    }
}
