//! Filtering, by the formulas of the Vulkan specification, of the texels that the GPU is given too.

mod blame;

use std::array::from_fn;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use triptych_inputs::{Level, LevelTexels, Plan, Reading, Texture, mix};
use triptych_ir::Image;
use triptych_scene::{Filter, Wrap};
use triptych_spirv::{Dim, ScalarKind};

use crate::code::TEXEL;

/// The fields of a texel pointer, from the lowest: the channel and the texel, the level, the handle, and whether the
/// channel is read as a float.
const LEVEL_SHIFT: u32 = 32;
const HANDLE_SHIFT: u32 = 37;
const FLOAT: u64 = 1 << 62;

/// For each face of a cube, the axis and the sign of the direction that give its s, its t and its distance.
const FACES: [[(usize, f32); 3]; 6] = [
    [(2, -1.0), (1, -1.0), (0, 1.0)],
    [(2, 1.0), (1, -1.0), (0, -1.0)],
    [(0, 1.0), (2, 1.0), (1, 1.0)],
    [(0, 1.0), (2, -1.0), (1, -1.0)],
    [(0, 1.0), (1, -1.0), (2, 1.0)],
    [(0, -1.0), (1, -1.0), (2, -1.0)],
];

/// A texture, and its texels once something has read them.
type Entry = (Texture, OnceLock<Vec<Level>>);

/// The plan's textures, by handle. Equal ones share their texels.
#[derive(Default)]
pub struct Textures(Vec<Arc<Entry>>);

impl Textures {
    pub fn new(plan: &Plan, earlier: &Textures) -> Textures {
        let mut distinct: HashMap<_, _> = earlier.0.iter().map(|entry| (&entry.0, Arc::clone(entry))).collect();
        let textures = plan.textures().iter().map(|slot| &slot.texture);
        let share = |texture| {
            Arc::clone(distinct.entry(texture).or_insert_with(|| Arc::new((Texture::clone(texture), OnceLock::new()))))
        };
        Textures(textures.map(share).collect())
    }

    fn get(&self, handle: u64) -> Option<(&Texture, &[Level])> {
        let (texture, levels) = &**self.0.get(usize::try_from(handle).ok()?)?;
        Some((texture, levels.get_or_init(|| texture.levels())))
    }

    pub fn bind(&self, handle: u64, image: Image) -> Option<Bound<'_>> {
        self.get(handle).map(|(texture, levels)| Bound { handle, image, texture, levels })
    }

    /// What a texel pointer points to, before any write.
    pub fn channel(&self, pointer: u64) -> u64 {
        let levels = self.get((pointer & (FLOAT - 1)) >> HANDLE_SHIFT).map_or(&[][..], |(_, levels)| levels);
        let index = pointer as u32 as usize;
        let bits = match levels.get((pointer >> LEVEL_SHIFT & 31) as usize).map(|level| &level.texels) {
            Some(LevelTexels::Floats(texels)) => texels.as_flattened().get(index).map(|channel| channel.to_bits()),
            Some(LevelTexels::Bytes(texels)) if pointer & FLOAT != 0 => {
                texels.as_flattened().get(index).map(|byte| (f32::from(*byte) / 255.0).to_bits())
            }
            Some(LevelTexels::Bytes(texels)) => texels.as_flattened().get(index).map(|byte| u32::from(*byte)),
            None => None,
        };
        bits.unwrap_or(0).into()
    }
}

/// A texture, seen through a type of image.
pub struct Bound<'a> {
    pub texture: &'a Texture,
    handle: u64,
    image: Image,
    levels: &'a [Level],
}

/// The operands of a sample or a gather.
pub struct Lookup {
    /// With the layer after the axes.
    pub coordinate: [f32; 4],
    pub reference: Option<f32>,
    /// The level, or with gradients its bias.
    pub lod: f32,
    pub min_lod: f32,
    pub gradients: Option<[[f32; 3]; 2]>,
    pub offset: [i32; 3],
}

/// A place in one layer and face, from 0 to 1.
struct Place {
    at: [f32; 3],
    layer: u32,
    face: usize,
}

fn face_of(direction: [f32; 3]) -> usize {
    let [x, y, z] = direction.map(f32::abs);
    let axis = if z >= x && z >= y { 2 } else { usize::from(y >= x) };
    axis * 2 + usize::from(direction[axis] < 0.0)
}

fn on_face(face: usize, direction: [f32; 3]) -> [f32; 3] {
    FACES[face].map(|(axis, sign)| direction[axis] * sign)
}

fn cube_place(direction: [f32; 3], layer: u32) -> Place {
    let face = face_of(direction);
    let [s, t, distance] = on_face(face, direction);
    Place { at: [0.5 * s / distance + 0.5, 0.5 * t / distance + 0.5, 0.5], layer, face }
}

/// The face and the texel that the direction through a texel's centre meets. That texel may lie beyond its own face.
fn cube_texel(level: &Level, place: &Place, at: [i64; 3]) -> (usize, [u32; 3]) {
    let side = level.size[0] as f32;
    let [s, t, _] = at.map(|at| (at as f32 + 0.5) / side * 2.0 - 1.0);
    let mut direction = [0.0; 3];
    for ((axis, sign), along) in FACES[place.face].into_iter().zip([s, t, 1.0]) {
        direction[axis] = along * sign;
    }
    let met = cube_place(direction, place.layer);
    (met.face, from_fn(|axis| wrap(Wrap::Clamp, (met.at[axis] * side) as i64, level.size[axis])))
}

fn wrap(mode: Wrap, texel: i64, side: u32) -> u32 {
    let side = i64::from(side);
    (match mode {
        Wrap::Repeat => texel.rem_euclid(side),
        Wrap::Clamp => texel.clamp(0, side - 1),
        Wrap::Mirror => texel.rem_euclid(2 * side).min((-1 - texel).rem_euclid(2 * side)),
    }) as u32
}

/// 1 if the reference is at most the depth.
fn compare(reference: Option<f32>, texel: [f32; 4]) -> [f32; 4] {
    reference.map_or(texel, |reference| [(reference <= texel[0]).into(); 4])
}

impl Bound<'_> {
    fn is_cube(&self) -> bool {
        self.image.dim == Dim::DimCube
    }

    /// How many axes one layer or face has.
    pub fn sides(&self) -> usize {
        self.image.axes() as usize - usize::from(self.is_cube())
    }

    /// A level's sides, and then the number of layers.
    pub fn size(&self, level: u32) -> [u32; 4] {
        let side = |axis: usize| self.texture.size[axis].checked_shr(level).unwrap_or(0).max(1);
        from_fn(|axis| if axis < self.sides() { side(axis) } else { self.texture.layers })
    }

    /// A pointer to a texel's red, or `None` outside the image. A cube has six layers.
    pub fn texel_pointer(&self, level: u32, layer: u32, sample: u32, at: [u32; 3]) -> Option<u64> {
        let Texture { layers, faces, samples, .. } = *self.texture;
        let size = self.levels.get(level as usize)?.size;
        let nested = [(layer, layers * faces), (sample, samples), (at[2], size[2]), (at[1], size[1]), (at[0], size[0])];
        let texel = nested.into_iter().try_fold(0, |index, (at, count)| (at < count).then(|| index * count + at))?;
        let float = if self.image.texel.kind == ScalarKind::Float { FLOAT } else { 0 };
        Some(TEXEL | float | self.handle << HANDLE_SHIFT | u64::from(level) << LEVEL_SHIFT | u64::from(texel * 4))
    }

    fn place(&self, lookup: &Lookup) -> Place {
        let axes = self.image.axes() as usize;
        let [x, y, z, _] = lookup.coordinate;
        let layer = (lookup.coordinate[axes].round_ties_even() as u32).min(self.texture.layers - 1);
        let at = match self.image.dim {
            Dim::DimCube => return cube_place([x, y, z], layer),
            Dim::DimRect => [x / self.texture.size[0] as f32, y / self.texture.size[1] as f32, 0.5],
            _ => from_fn(|axis| if axis < axes { lookup.coordinate[axis] } else { 0.5 }),
        };
        Place { at, layer, face: 0 }
    }

    /// Before it is clamped to the levels that there are.
    pub fn level_of_detail(&self, lookup: &Lookup) -> f32 {
        let Some(gradients) = lookup.gradients else { return lookup.lod };
        let [x, y] = gradients.map(|mut gradient| {
            if self.is_cube() {
                let direction = from_fn(|axis| lookup.coordinate[axis]);
                let [at, change] = [direction, gradient].map(|each| on_face(face_of(direction), each));
                gradient = from_fn(|axis| 0.5 * (change[axis] * at[2] - at[axis] * change[2]) / (at[2] * at[2]));
            }
            (0..self.sides()).map(|axis| gradient[axis] * self.texture.size[axis] as f32).map(|d| d * d).sum::<f32>()
        });
        0.5 * libm::log2f(x.max(y)) + lookup.lod
    }

    /// The face and the texel at any coordinates: those outside wrap, or lead onto the next face of a cube.
    fn wrapped(&self, level: &Level, place: &Place, at: [i64; 3]) -> (usize, [u32; 3]) {
        if self.is_cube() {
            cube_texel(level, place, at)
        } else {
            (place.face, from_fn(|axis| wrap(self.texture.wrap, at[axis], level.size[axis])))
        }
    }

    fn texel(&self, level: &Level, place: &Place, at: [i64; 3]) -> [f32; 4] {
        let (face, inside) = self.wrapped(level, place, at);
        let full = if self.image.texel.kind == ScalarKind::Float { 255.0 } else { 1.0 };
        level.value(self.texture.slice(place.layer, face as u32, 0), inside, full).unwrap_or_default()
    }

    /// A buffer is filtered as the lowered shader does it.
    fn snapped(&self, value: f32) -> f32 {
        if self.texture.buffer().is_some() { Reading::snap(value) } else { value }
    }

    /// The level, with the weight of the next as its fraction.
    fn level_used(&self, lookup: &Lookup, reference: Option<f32>) -> f32 {
        let last = if self.texture.filter == Filter::Mipmap && reference.is_none() { self.levels.len() - 1 } else { 0 };
        self.snapped(self.level_of_detail(lookup).max(lookup.min_lod).max(0.0).min(last as f32))
    }

    /// The lowest of the texels around a place, and how far beyond its centre the place lies.
    fn footprint(&self, level: &Level, place: &Place, offset: [i32; 3]) -> ([i64; 3], [f32; 3]) {
        let at: [f32; 3] = from_fn(|axis| self.snapped(place.at[axis] * level.size[axis] as f32 - 0.5));
        let fraction = at.map(|at| if at.is_finite() { at - at.floor() } else { 0.0 });
        (from_fn(|axis| i64::from(at[axis].floor() as i32) + i64::from(offset[axis])), fraction)
    }

    fn filter(&self, level: &Level, place: &Place, lookup: &Lookup, reference: Option<f32>) -> [f32; 4] {
        let (lowest, fraction) = self.footprint(level, place, lookup.offset);
        let texel = |step: [bool; 3]| {
            compare(reference, self.texel(level, place, from_fn(|axis| lowest[axis] + i64::from(step[axis]))))
        };
        if self.texture.filter == Filter::Nearest {
            return texel(fraction.map(|fraction| fraction >= 0.5));
        }
        let along_x = |y, z| mix(|x| texel([x, y, z]), fraction[0]);
        mix(|z| mix(|y| along_x(y, z), fraction[1]), fraction[2])
    }

    /// A shadow sampler works as it does in the picture: a cube compares the filtered depth, and any other filters
    /// the comparisons with its largest level.
    pub fn sample(&self, lookup: &Lookup) -> [f32; 4] {
        let (before, after) = if self.is_cube() { (None, lookup.reference) } else { (lookup.reference, None) };
        let lod = self.level_used(lookup, before);
        let place = self.place(lookup);
        let level = |smaller| self.filter(&self.levels[lod as usize + usize::from(smaller)], &place, lookup, before);
        compare(after, mix(level, lod.fract()))
    }

    /// `offsets` moves each of the four texels on its own.
    pub fn gather(&self, lookup: &Lookup, channel: usize, offsets: Option<[u32; 8]>) -> [f32; 4] {
        let (level, place) = (&self.levels[0], self.place(lookup));
        let ([x, y, z], _) = self.footprint(level, &place, lookup.offset);
        let steps = offsets.unwrap_or([0, 1, 1, 1, 1, 0, 0, 0]).map(|step| i64::from(step.cast_signed()));
        from_fn(|at| {
            compare(lookup.reference, self.texel(level, &place, [x + steps[at * 2], y + steps[at * 2 + 1], z]))[channel]
        })
    }
}
