//! The texels of one mip level.

/// One mip level of every layer, face and sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub size: [u32; 3],
    pub texels: LevelTexels,
}

/// Nested from the outside in by layer, face, sample, z, y and x.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelTexels {
    Bytes(Vec<[u8; 4]>),
    Floats(Vec<[f32; 4]>),
}

impl Level {
    /// An 8-bit texel. `slice` is from [`crate::Texture::slice`]. `None` outside the texture, and for floats.
    pub fn texel(&self, slice: u32, at: [u32; 3]) -> Option<[u8; 4]> {
        match &self.texels {
            LevelTexels::Bytes(texels) => texels.get(self.index(slice, at)?).copied(),
            LevelTexels::Floats(_) => None,
        }
    }

    /// A texel as a shader reads it. Bytes are divided by `full`, which is 255 for a float sampler and otherwise 1.
    pub fn value(&self, slice: u32, at: [u32; 3], full: f32) -> Option<[f32; 4]> {
        let index = self.index(slice, at)?;
        match &self.texels {
            LevelTexels::Bytes(texels) => Some(texels.get(index)?.map(|byte| f32::from(byte) / full)),
            LevelTexels::Floats(texels) => texels.get(index).copied(),
        }
    }

    fn index(&self, slice: u32, [x, y, z]: [u32; 3]) -> Option<usize> {
        let [width, height, depth] = self.size.map(u64::from);
        let (x, y, z) = (u64::from(x), u64::from(y), u64::from(z));
        let is_inside = x < width && y < height && z < depth;
        usize::try_from(is_inside.then(|| ((u64::from(slice) * depth + z) * height + y) * width + x)?).ok()
    }

    /// The next level. Each texel is a linear lookup of this one at its centre, as in a GPU's own mipmaps.
    pub fn halved(&self) -> Level {
        let texels = match &self.texels {
            LevelTexels::Bytes(texels) => LevelTexels::Bytes(halve(self.size, texels, blend_bytes)),
            LevelTexels::Floats(texels) => LevelTexels::Floats(halve(self.size, texels, blend_floats)),
        };
        Level { size: self.size.map(|side| (side / 2).max(1)), texels }
    }
}

/// The two texels along a side that a texel of the next level lies between.
#[derive(Clone, Copy)]
struct Pair {
    places: [usize; 2],
    /// That of the second. It is a half unless the side is odd.
    weight: f32,
}

fn pairs(side: usize) -> impl Iterator<Item = Pair> {
    let half = (side / 2).max(1);
    (0..half).map(move |at| match side {
        1 => Pair { places: [0, 0], weight: 0.5 },
        _ => {
            let numerator = (2 * at + 1) * side - half;
            let first = numerator / (2 * half);
            Pair { places: [first, first + 1], weight: (numerator % (2 * half)) as f32 / (2 * half) as f32 }
        }
    })
}

/// `blend` gets the corners of a box, with x changing fastest, and the weight along each axis.
fn halve<T: Copy>(size: [u32; 3], above: &[T], blend: impl Fn([T; 8], [f32; 3]) -> T) -> Vec<T> {
    let [width, height, depth] = size.map(|side| side as usize);
    let columns = Vec::from_iter(pairs(width));
    let mut texels = Vec::with_capacity(above.len() / 4);
    for slice in above.chunks(width * height * depth) {
        for z in pairs(depth) {
            for y in pairs(height) {
                let row =
                    |(far, low): (usize, usize)| &slice[(z.places[far] * height + y.places[low]) * width..][..width];
                let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(row);
                for &Pair { places: [left, right], weight } in &columns {
                    let corners = [a[left], a[right], b[left], b[right], c[left], c[right], d[left], d[right]];
                    texels.push(blend(corners, [weight, y.weight, z.weight]));
                }
            }
        }
    }
    texels
}

/// A half is rounded to the even byte. Rounding it up would make each level brighter than the last.
fn blend_bytes(corners: [[u8; 4]; 8], weights: [f32; 3]) -> [u8; 4] {
    if weights != [0.5; 3] {
        let blended = blend_floats(corners.map(|texel| texel.map(f32::from)), weights);
        return blended.map(|channel| channel.round_ties_even() as u8);
    }
    // The four channels are added at once, 16 bits apart, because a photo has millions of texels.
    let widen = |[r, g, b, a]: [u8; 4]| u64::from_le_bytes([r, 0, g, 0, b, 0, a, 0]);
    let sums: u64 = corners.into_iter().map(widen).sum();
    let is_odd = (sums >> 3) & widen([1; 4]);
    let [r, _, g, _, b, _, a, _] = ((sums + widen([3; 4]) + is_odd) >> 3).to_le_bytes();
    [r, g, b, a]
}

fn blend_floats([a, b, c, d, e, f, g, h]: [[f32; 4]; 8], [x, y, z]: [f32; 3]) -> [f32; 4] {
    let mix = |first: [f32; 4], second: [f32; 4], weight: f32| -> [f32; 4] {
        std::array::from_fn(|channel| first[channel] * (1.0 - weight) + second[channel] * weight)
    };
    mix(mix(mix(a, b, x), mix(c, d, x), y), mix(mix(e, f, x), mix(g, h, x), y), z)
}
