//! What the user has chosen for a shader's inputs. Whatever is absent takes its default.

use crate::Bytes;
use crate::sparse::sparse;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

sparse! {
    /// Keyed by name and not by id or offset, so that choices survive edits to the source.
    pub struct Inputs {
        /// The finite components of a scalar, vector or matrix (by columns), under its path: `lights[1].color`.
        pub values: BTreeMap<String, Vec<f64>>,
        pub textures: BTreeMap<String, Texture>,
        /// Not a choice: the defaults that the source declares and its SPIR-V does not hold. Each compile replaces them.
        pub parameters: Vec<Parameter>,
    }
}

/// A `#pragma parameter`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parameter {
    pub name: String,
    pub label: String,
    pub default: f64,
    pub range: Option<[f64; 2]>,
    pub step: Option<f64>,
}

sparse! {
    #[derive(Eq, Hash)]
    pub struct Texture {
        pub source: TextureSource,
        pub filter: Filter,
        pub wrap: Wrap,
    }
}

/// What a texture shows. Each source fits every kind of sampler: 2D, cube, volume, array and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextureSource {
    /// A placeholder that suits the sampler's type and name.
    #[default]
    Auto,
    Pattern,
    Noise,
    /// Smooth noise in several octaves.
    Clouds,
    Checker,
    /// A sky and a ground, as an environment map.
    Sky,
    White,
    Black,
    /// The flat normal map: 0.5, 0.5, 1.
    Normal,
    Image(Image),
}

impl TextureSource {
    /// Every source that needs no file, under the name that menus, flags and attributes use.
    pub const GENERATED: [(&str, TextureSource); 9] = [
        ("auto", Self::Auto),
        ("pattern", Self::Pattern),
        ("noise", Self::Noise),
        ("clouds", Self::Clouds),
        ("checker", Self::Checker),
        ("sky", Self::Sky),
        ("white", Self::White),
        ("black", Self::Black),
        ("normal", Self::Normal),
    ];

    pub fn from_name(name: &str) -> Option<TextureSource> {
        Self::GENERATED.into_iter().find(|row| row.0 == name).map(|row| row.1)
    }

    /// The name in [`Self::GENERATED`], or the image's.
    pub fn name(&self) -> &str {
        match self {
            Self::Image(image) => &image.name,
            _ => Self::GENERATED.into_iter().find(|row| row.1 == *self).map_or("", |row| row.0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// The nearest texel of the largest level.
    Nearest,
    /// Linear within the largest level.
    Linear,
    /// Linear within and between levels.
    #[default]
    Mipmap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

/// The user's own image, already decoded, so that every browser and the command see the same texels.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Image {
    pub name: String,
    pub width: u32,
    pub height: u32,
    /// RGBA bytes, each less the same channel of the pixel before, deflated.
    data: Bytes,
}

impl Image {
    /// The largest width and height: what every WebGL 2 device takes.
    pub const MAX_SIZE: u32 = 2048;

    /// From 8-bit RGBA with the top row first. `None` if the size is out of range or does not match the bytes.
    pub fn new(name: impl Into<String>, width: u32, height: u32, mut rgba: Vec<u8>) -> Option<Image> {
        if Some(rgba.len()) != Self::byte_count(width, height) {
            return None;
        }
        for at in (4..rgba.len()).rev() {
            rgba[at] = rgba[at].wrapping_sub(rgba[at - 4]);
        }
        Some(Image { name: name.into(), width, height, data: miniz_oxide::deflate::compress_to_vec(&rgba, 6).into() })
    }

    /// What [`Self::new`] was given; `None` if the stored data is damaged.
    pub fn rgba(&self) -> Option<Vec<u8>> {
        let count = Self::byte_count(self.width, self.height)?;
        let mut rgba = miniz_oxide::inflate::decompress_to_vec_with_limit(&self.data, count).ok()?;
        for at in 4..rgba.len() {
            rgba[at] = rgba[at].wrapping_add(rgba[at - 4]);
        }
        (rgba.len() == count).then_some(rgba)
    }

    /// The bytes that the image takes in a scene.
    pub fn stored_size(&self) -> usize {
        self.data.len()
    }

    fn byte_count(width: u32, height: u32) -> Option<usize> {
        [width, height].iter().all(|n| (1..=Self::MAX_SIZE).contains(n)).then(|| (width * height * 4) as usize)
    }
}

/// Reads `V[,V…]`, where each is a finite number, `true` or `false`. `read` reads one number.
pub fn parse_numbers(text: &str, read: fn(&str) -> Option<f64>) -> Result<Vec<f64>, String> {
    let number = |word| match word {
        "true" => Ok(1.0),
        "false" => Ok(0.0),
        _ => read(word).filter(|n| n.is_finite()).ok_or(format!("`{word}` is not a finite number")),
    };
    text.split(',').map(str::trim).map(number).collect()
}
