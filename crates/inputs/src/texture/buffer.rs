//! Textures that show what a pass has drawn.

use serde::{Deserialize, Serialize};
use triptych_ir::Image;
use triptych_ir::reflect::Origin;
use triptych_scene::{Buffer, Filter, Inputs, Shape, Wrap};
use triptych_spirv::{Dim, ScalarKind};

use super::{Level, LevelTexels, Source, Texture};

/// How a shader reads a buffer. Not every GPU filters 32-bit floats, so this is built into the lowered shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub filter: Filter,
    pub wrap: Wrap,
    /// Whether the texture's row 0 is the buffer's top.
    pub is_top_down: bool,
}

impl Reading {
    /// A place or a level of detail that is very near to a whole or a half is taken to be on it, as GPUs do. So a lookup at
    /// a texel's centre gives exactly that texel, which programs that keep their state in a buffer rely on.
    pub fn snap(place: f32) -> f32 {
        let nearest = (place * 2.0 + 0.5).floor() / 2.0;
        if (place - nearest).abs() <= 1.0 / 512.0 { nearest } else { place }
    }
}

/// The shape of buffer that an image can show, if any.
pub(crate) fn shape_for(image: Image) -> Option<Shape> {
    let is_plain = image.texel.kind == ScalarKind::Float && !image.arrayed && !image.multisampled;
    match image.dim {
        Dim::DimSubpassData if is_plain => Some(Shape::Flat),
        Dim::Dim2D | Dim::DimRect if is_plain && !image.storage => Some(Shape::Flat),
        Dim::DimCube if is_plain && !image.storage => Some(Shape::Cube),
        _ => None,
    }
}

impl Texture {
    /// `None` unless the choice is a pass and the image can show one. A pass that is absent, or of another shape, is zero.
    pub(super) fn of_pass(
        image: Image,
        choice: &triptych_scene::Texture,
        inputs: &Inputs,
        origin: Origin,
    ) -> Option<Texture> {
        let (pass, shape) = choice.source.pass().zip(shape_for(image))?;
        let buffer = inputs.buffer(pass).filter(|buffer| buffer.shape == shape && !buffer.size.contains(&0));
        let buffer = buffer.cloned().unwrap_or_else(|| Buffer::blank(pass, shape, [1, 1]));
        let [width, height] = buffer.size;
        let filter = match (choice.filter, image.dim) {
            (Filter::Mipmap, Dim::DimRect | Dim::DimSubpassData) => Filter::Linear,
            (filter, _) => filter,
        };
        Some(Texture {
            size: [width, height, 1],
            layers: 1,
            faces: shape.slices(height),
            samples: 1,
            level_count: if filter == Filter::Mipmap { width.max(height).ilog2() + 1 } else { 1 },
            filter,
            wrap: choice.wrap,
            is_placeholder: false,
            is_float: true,
            source: Source::Buffer(buffer),
            variant: 0,
            bottom_up: shape == Shape::Cube || (origin == Origin::LowerLeft) != choice.flipped,
        })
    }

    pub fn buffer(&self) -> Option<&Buffer> {
        match &self.source {
            Source::Buffer(buffer) => Some(buffer),
            _ => None,
        }
    }

    pub fn reading(&self) -> Option<Reading> {
        self.buffer().map(|_| Reading { filter: self.filter, wrap: self.wrap, is_top_down: !self.bottom_up })
    }

    /// The pixel of its buffer's sheet, from the top left, that is a texel of the largest level.
    pub fn pixel_of(&self, buffer: &Buffer, face: u32, [x, y]: [u32; 2]) -> [u32; 2] {
        let [left, bottom] = buffer.shape.corner(buffer.size, face);
        let row = if self.bottom_up { y } else { buffer.size[1] - 1 - y };
        [left + x, buffer.sheet()[1] - 1 - bottom - row]
    }

    pub(super) fn buffer_levels(&self, buffer: &Buffer) -> Vec<Level> {
        let mut size = buffer.size;
        let mut texels = self.texels_by(size, |face, at| buffer.pixel(self.pixel_of(buffer, face, at)));
        let mut levels = Vec::new();
        for _ in 1..self.level_count {
            let half = size.map(|side| (side / 2).max(1));
            let above = |face: u32, [x, y]: [u32; 2]| texels[((face * size[1] + y) * size[0] + x) as usize];
            let below = self.texels_by(half, |face, at| shrunk(size, half, at, |at| above(face, at)));
            levels.push(level(size, std::mem::replace(&mut texels, below)));
            size = half;
        }
        levels.push(level(size, texels));
        levels
    }

    fn texels_by(&self, [width, height]: [u32; 2], texel: impl Fn(u32, [u32; 2]) -> [f32; 4]) -> Vec<[f32; 4]> {
        let mut texels = Vec::with_capacity((self.faces * width * height) as usize);
        for face in 0..self.faces {
            for y in 0..height {
                texels.extend((0..width).map(|x| texel(face, [x, y])));
            }
        }
        texels
    }
}

fn level([width, height]: [u32; 2], texels: Vec<[f32; 4]>) -> Level {
    Level { size: [width, height, 1], texels: LevelTexels::Floats(texels) }
}

/// A texel of a smaller level is a linear lookup, at its centre, of the level above. So a side of odd length loses no row.
fn shrunk(above: [u32; 2], size: [u32; 2], at: [u32; 2], texel: impl Fn([u32; 2]) -> [f32; 4]) -> [f32; 4] {
    let [(left, across), (bottom, up)] = [0, 1].map(|axis| {
        let (numerator, denominator) = ((2 * at[axis] + 1) * above[axis] - size[axis], 2 * size[axis]);
        (numerator / denominator, (numerator % denominator) as f32 / denominator as f32)
    });
    let row = |y: u32| mix(|is_right| texel([left + u32::from(is_right), y]), across);
    mix(|is_upper| row(bottom + u32::from(is_upper)), up)
}

/// Linear filtering between two texels. It does not ask for the second when that has no weight.
pub fn mix(value: impl Fn(bool) -> [f32; 4], weight: f32) -> [f32; 4] {
    let first = value(false);
    if weight == 0.0 {
        return first;
    }
    let second = value(true);
    std::array::from_fn(|channel| first[channel] + (second[channel] - first[channel]) * weight)
}
