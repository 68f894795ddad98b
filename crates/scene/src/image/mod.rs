//! The user's own images. A scene holds their files as they came; `triptych-images` makes texels of those.

mod png;

use crate::{Bytes, Live, Shape};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::hash::{Hash, Hasher};

/// Stands for the bytes of a file: the first half of their SHA-256, in hexadecimal. Texels that come from no file have
/// the name of their source instead.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ImageId(pub String);

impl ImageId {
    pub fn of(file: &[u8]) -> ImageId {
        ImageId(Sha256::digest(file)[..16].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Image {
    pub name: String,
    #[serde(default)]
    pub id: ImageId,
    /// `None` if it was left out of the link that the scene came from. A scene file holds it apart, under its id.
    #[serde(skip)]
    pub file: Option<Bytes>,
}

impl Image {
    /// A file of more bytes would make most of a link.
    pub const MAX_SMALL_BYTES: usize = 32 << 10;

    pub fn new(name: impl Into<String>, file: Vec<u8>) -> Image {
        Image { name: name.into(), id: ImageId::of(&file), file: Some(file.into()) }
    }

    /// An image that has no file of its own gets a PNG. `None` unless `rgba` is one or more whole rows.
    pub fn from_rgba(name: impl Into<String>, width: u32, rgba: &[u8]) -> Option<Image> {
        Some(Image::new(name, png::encode(width, rgba)?))
    }

    pub fn is_large(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.len() > Self::MAX_SMALL_BYTES)
    }
}

/// A decoded image, a stand-in, or one frame of a live texture.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Texels {
    pub id: ImageId,
    /// That of one face or slice.
    pub size: [u32; 2],
    pub shape: Shape,
    /// RGBA with the top row first, not premultiplied. Faces and slices follow one another.
    pub rgba: Bytes,
    /// Whether a channel is a little-endian `f32`, and not a byte.
    pub is_float: bool,
    /// For a frame of a file that plays, the milliseconds after which that starts again. Otherwise 0.
    pub loop_ms: u32,
}

impl Texels {
    /// The largest width and height that GPUs take.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most texels in all of a scene's images, which is 256 MiB. It bounds what a small link can unpack to.
    pub const MAX_COUNT: u64 = 8192 * 8192;

    /// A float texel takes the room of this many.
    pub const FLOAT_WEIGHT: u64 = 4;

    /// A flat picture with 8 bits a channel.
    pub fn new(id: ImageId, size: [u32; 2], rgba: Vec<u8>) -> Texels {
        Texels { id, size, shape: Shape::Flat, rgba: rgba.into(), is_float: false, loop_ms: 0 }
    }

    /// The room that it takes, in 8-bit texels.
    pub fn count(&self) -> u64 {
        let [width, height] = self.size;
        let weight = if self.is_float { Self::FLOAT_WEIGHT } else { 1 };
        u64::from(width) * u64::from(height) * u64::from(self.shape.slices(height)) * weight
    }

    pub fn live(&self) -> Option<Live> {
        self.id.0.parse().ok()
    }

    /// How many texels a scene with these images has room for.
    pub fn room_beside(all: &[Texels]) -> u64 {
        Self::MAX_COUNT.saturating_sub(all.iter().map(Texels::count).sum())
    }
}

/// The id decides all the rest, unless the texture is live.
impl PartialEq for Texels {
    fn eq(&self, other: &Self) -> bool {
        let is_same_frame = || self.size == other.size && self.loop_ms == other.loop_ms && self.rgba == other.rgba;
        self.id == other.id && (self.live().is_none() || is_same_frame())
    }
}

impl Hash for Texels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
