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

    /// The next level. Each texel is the mean of eight; along a side that is one texel long, they repeat.
    pub fn halved(&self) -> Level {
        let texels = match &self.texels {
            LevelTexels::Bytes(texels) => LevelTexels::Bytes(halve(self.size, texels, mean_of_bytes)),
            LevelTexels::Floats(texels) => LevelTexels::Floats(halve(self.size, texels, mean_of_floats)),
        };
        Level { size: self.size.map(|side| (side / 2).max(1)), texels }
    }
}

fn halve<T>(size: [u32; 3], above: &[T], mean: impl Fn([&[T]; 4], [usize; 2]) -> T) -> Vec<T> {
    let [width, height, depth] = size.map(|side| side as usize);
    let pairs = |side: usize| (0..(side / 2).max(1)).map(move |at| [2 * at, (2 * at + 1).min(side - 1)]);
    let mut texels = Vec::with_capacity(above.len() / 4);
    for slice in above.chunks(width * height * depth) {
        for [near, far] in pairs(depth) {
            for [top, bottom] in pairs(height) {
                let row = |z: usize, y: usize| &slice[(z * height + y) * width..][..width];
                let rows = [row(near, top), row(near, bottom), row(far, top), row(far, bottom)];
                texels.extend(pairs(width).map(|columns| mean(rows, columns)));
            }
        }
    }
    texels
}

/// The four channels are added at once, 16 bits apart, because a photo has millions of texels.
fn mean_of_bytes(rows: [&[[u8; 4]]; 4], [left, right]: [usize; 2]) -> [u8; 4] {
    let widen = |[r, g, b, a]: [u8; 4]| u64::from_le_bytes([r, 0, g, 0, b, 0, a, 0]);
    let mut sums = widen([4; 4]);
    for row in rows {
        sums += widen(row[left]) + widen(row[right]);
    }
    let [r, _, g, _, b, _, a, _] = (sums >> 3).to_le_bytes();
    [r, g, b, a]
}

fn mean_of_floats(rows: [&[[f32; 4]]; 4], [left, right]: [usize; 2]) -> [f32; 4] {
    std::array::from_fn(|channel| rows.iter().map(|row| row[left][channel] / 8.0 + row[right][channel] / 8.0).sum())
}
