//! Textures. Most texels are four bytes: a float image reads each over 255, an integer image reads the bytes themselves,
//! and a shadow sampler compares with red. Only a float sampler that shows an HDR image or a pass has float texels.

mod buffer;
mod level;
mod paint;

pub(crate) use buffer::shape_for;
pub use buffer::{Reading, mix};
pub use level::{Level, LevelTexels};

use crate::SAMPLE_POSITIONS;
use crate::defaults::Words;
use crate::walk::Leaf;
use paint::{Spot, paint};
use triptych_ir::Image;
use triptych_ir::reflect::Origin;
use triptych_scene::{Buffer, Filter, Inputs, Shape, Texels, TextureSource, Wrap};
use triptych_spirv::{Dim, ScalarKind};

/// All that decides a texture. It is cheap to make and to compare; [`Texture::levels`] does the work.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// The width, height and depth of the largest level. A subpass input is read at the pixel, modulo this size.
    pub size: [u32; 3],
    /// 1 unless it is an array.
    pub layers: u32,
    /// 6 for a cube, in the order +x, -x, +y, -y, +z, -z; otherwise 1.
    pub faces: u32,
    /// 1 unless it is multisampled.
    pub samples: u32,
    pub level_count: u32,
    /// `Nearest` for an integer image. Only `Mipmap` lets sampling reach the smaller levels.
    pub filter: Filter,
    pub wrap: Wrap,
    /// Whether the user has chosen nothing for it to show, or an image that is not at hand.
    pub is_placeholder: bool,
    /// Whether its levels hold floats.
    pub is_float: bool,
    source: Source,
    variant: u32,
    /// Whether row 0 is the picture's bottom, so that it appears upright under a bottom-left origin.
    bottom_up: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Generated(TextureSource),
    Image(Texels),
    Buffer(Buffer),
}

pub(crate) fn placeholder(image: Image, name: &Words) -> TextureSource {
    match image.dim {
        _ if name.include("noise random rand dither") => TextureSource::Noise,
        Dim::DimCube => TextureSource::Sky,
        Dim::Dim3D if name.include("channel") => TextureSource::Noise,
        _ if name.include("normal normals normalmap bump") => TextureSource::Normal,
        _ if name.include("height heightmap displacement") => TextureSource::Clouds,
        _ => TextureSource::Pattern,
    }
}

fn generated_size(image: Image) -> [u32; 3] {
    let side = if image.multisampled || image.arrayed { 128 } else { Texture::SIDE };
    match image.dim {
        Dim::Dim1D | Dim::DimBuffer => [Texture::SIDE, 1, 1],
        Dim::Dim3D => [32; 3],
        Dim::DimCube => [side / 2, side / 2, 1],
        _ => [side, side, 1],
    }
}

/// The image's own size, as far as the sampler's shape allows.
fn own_size(image: Image, own: &Texels) -> [u32; 3] {
    let [width, height] = own.size.map(|side| side.clamp(1, Texels::MAX_SIDE));
    match image.dim {
        Dim::Dim1D | Dim::DimBuffer => [width, 1, 1],
        Dim::DimCube => {
            // A face is square. It takes the shorter side, unless that would leave little of a strip.
            let side = width.min(height).max(width.max(height).min(Texture::SIDE));
            [side, side, 1]
        }
        Dim::Dim3D if own.shape == Shape::Volume => [width, height, height],
        _ => [width, height, 1],
    }
}

impl Texture {
    /// The width and height of a plain generated texture.
    pub const SIDE: u32 = 256;

    pub(crate) fn new(
        image: Image,
        leaf: &Leaf<'_>,
        choice: Option<&triptych_scene::Texture>,
        inputs: &Inputs,
        origin: Origin,
    ) -> Texture {
        if let Some(texture) = choice.and_then(|choice| Texture::of_pass(image, choice, inputs, origin)) {
            return texture;
        }
        let triptych_scene::Texture { source, filter, wrap, flipped } = choice.cloned().unwrap_or_default();
        let own = inputs.texels_of(&source);
        let is_placeholder = own.is_none() && (source == TextureSource::Auto || source.texels_id().is_some());
        let size = match own {
            Some(own) => own_size(image, own),
            None if source == TextureSource::Nothing => [1; 3],
            None => generated_size(image),
        };
        let live = source.live();
        // The levels of a live texture are made again at every frame, so it has them only if they are asked for.
        let has_levels = !(image.multisampled || image.storage || matches!(image.dim, Dim::DimRect | Dim::DimBuffer))
            && (live.is_none() || filter == Filter::Mipmap);
        let is_data = live.is_some_and(|live| !live.is_picture()) || own.is_some_and(|own| own.shape == Shape::Volume);
        Texture {
            size,
            layers: if image.arrayed { 4 } else { 1 },
            faces: if image.dim == Dim::DimCube { 6 } else { 1 },
            samples: if image.multisampled { SAMPLE_POSITIONS.len() as u32 } else { 1 },
            level_count: if has_levels { size[0].max(size[1]).ilog2() + 1 } else { 1 },
            filter: if image.texel.kind == ScalarKind::Float { filter } else { Filter::Nearest },
            wrap,
            is_placeholder,
            is_float: own.is_some_and(|own| own.is_float) && image.texel.kind == ScalarKind::Float && !image.storage,
            source: match own {
                Some(own) => Source::Image(own.clone()),
                None if is_placeholder => Source::Generated(placeholder(image, leaf.words)),
                None => Source::Generated(source),
            },
            // Textures of different names differ in colour, so that a picture shows which went where.
            variant: if is_placeholder { leaf.name.bytes().map(u32::from).sum::<u32>() % 6 } else { 0 },
            bottom_up: !is_data && (origin == Origin::LowerLeft && image.dim != Dim::DimCube) != flipped,
        }
    }

    pub(crate) fn is_image(&self) -> bool {
        matches!(self.source, Source::Image(_))
    }

    /// Whether its texels change from frame to frame.
    pub fn is_live(&self) -> bool {
        matches!(&self.source, Source::Image(own) if own.live().is_some())
    }

    /// The same texture showing its own among these frames of live textures. `None` if it has none there.
    pub fn refreshed(&self, frames: &[Texels]) -> Option<Texture> {
        let Source::Image(own) = &self.source else { return None };
        let frame = frames.iter().find(|frame| frame.id == own.id)?;
        Some(Texture { source: Source::Image(frame.clone()), ..self.clone() })
    }

    fn slice_count(&self) -> u32 {
        self.layers * self.faces * self.samples
    }

    /// The room that the largest level takes, in 8-bit texels.
    pub(crate) fn texel_count(&self) -> u64 {
        let weight = if self.is_float { Texels::FLOAT_WEIGHT } else { 1 };
        self.size.into_iter().chain([self.slice_count()]).map(u64::from).product::<u64>() * weight
    }

    /// The number of a layer, face and sample among all of them.
    pub fn slice(&self, layer: u32, face: u32, sample: u32) -> u32 {
        layer.saturating_mul(self.faces).saturating_add(face).saturating_mul(self.samples).saturating_add(sample)
    }

    /// The texels, from the largest level to the smallest.
    pub fn levels(&self) -> Vec<Level> {
        let mut levels = vec![match &self.source {
            Source::Generated(source) => self.painted(source),
            Source::Image(own) => self.copied(own),
            Source::Buffer(buffer) => return self.buffer_levels(buffer),
        }];
        for above in 0..self.level_count as usize - 1 {
            levels.push(levels[above].halved());
        }
        levels
    }

    fn level(&self, size: [u32; 3], texel: impl Fn(u32, [u32; 3]) -> [u8; 4]) -> Level {
        let mut texels = Vec::new();
        for slice in 0..self.slice_count() {
            for z in 0..size[2] {
                for y in 0..size[1] {
                    texels.extend((0..size[0]).map(|x| texel(slice, [x, y, z])));
                }
            }
        }
        Level { size, texels: LevelTexels::Bytes(texels) }
    }

    fn copied(&self, own: &Texels) -> Level {
        let floats = |texel: &[u8; 16]| std::array::from_fn(|at| f32::from_le_bytes(texel.as_chunks().0[at]));
        let rounded = |texel: &[u8; 16]| floats(texel).map(|channel| (channel * 255.0 + 0.5) as u8);
        let texels = match (own.is_float, self.is_float) {
            (false, _) => LevelTexels::Bytes(self.fitted(own, |texel| *texel)),
            (true, false) => LevelTexels::Bytes(self.fitted(own, rounded)),
            (true, true) => LevelTexels::Floats(self.fitted(own, floats)),
        };
        Level { size: self.size, texels }
    }

    /// Where the sizes differ, each texel is the image's at its centre.
    fn fitted<const BYTES: usize, T: Clone + Default>(&self, own: &Texels, read: impl Fn(&[u8; BYTES]) -> T) -> Vec<T> {
        let [width, height, _] = self.size.map(|side| side as usize);
        let [own_width, own_height] = own.size.map(|side| side as usize);
        let (own_texels, _) = own.rgba.as_chunks::<BYTES>();
        let pictures = self.slice_count() * self.size[2];
        let mut texels = Vec::with_capacity(pictures as usize * width * height);
        for picture in 0..pictures {
            let first_row = self.own_picture(own, picture) as usize * own_height;
            for y in 0..height {
                let y = if self.bottom_up { height - 1 - y } else { y };
                let start = (first_row + (2 * y + 1) * own_height / (2 * height)) * own_width;
                match own_texels.get(start..start + own_width) {
                    Some(row) if row.len() == width => texels.extend(row.iter().map(&read)),
                    Some(row @ [_, ..]) => {
                        texels.extend((0..width).map(|x| read(&row[(2 * x + 1) * own_width / (2 * width)])));
                    }
                    _ => texels.resize(texels.len() + width, T::default()),
                }
            }
        }
        texels
    }

    /// Which face or slice of the image goes into one of the texture's. A flat image goes into all.
    fn own_picture(&self, own: &Texels, picture: u32) -> u32 {
        const UPSIDE_DOWN_FACES: [u32; 6] = [0, 1, 3, 2, 4, 5];
        let picture = picture % own.shape.slices(own.size[1]).max(1);
        if own.shape == Shape::Cube && self.bottom_up { UPSIDE_DOWN_FACES[picture as usize] } else { picture }
    }

    fn painted(&self, source: &TextureSource) -> Level {
        self.level(self.size, |slice, texel| {
            let mut at: [f32; 3] = std::array::from_fn(|axis| (texel[axis] as f32 + 0.5) / self.size[axis] as f32);
            if self.bottom_up {
                at[1] = 1.0 - at[1];
            }
            if self.size[2] == 1 {
                at[2] = 0.0;
            }
            // A flat texture shows what a cube has in front.
            let face = if self.faces == 6 { slice % 6 } else { 5 };
            paint(source, &Spot { texel, at, direction: direction(face, at), variant: self.variant + slice })
        })
    }
}

/// The unit vector through a place on a cube's face.
fn direction(face: u32, at: [f32; 3]) -> [f32; 3] {
    let (s, t) = (at[0] * 2.0 - 1.0, at[1] * 2.0 - 1.0);
    let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    faces[face as usize].map(|coordinate| coordinate / (1.0 + s * s + t * t).sqrt())
}
