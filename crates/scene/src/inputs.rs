//! What the user has chosen for a shader's inputs. Whatever is absent takes its default.

use crate::sparse::sparse;
use crate::{Buffer, Bytes, Image, ImageId, Kernel, Live, Number, OnMesh, Stock, Storage, Texels};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

sparse! {
    /// All that one pass is fed. It is derived from a scene, and never stored.
    ///
    /// It is keyed by name and not by id or offset, so that choices survive edits to the source.
    pub struct Inputs {
        /// The finite components of a scalar, vector or matrix (by columns), under its path: `lights[1].color`.
        pub values: BTreeMap<String, Vec<Number>>,
        pub textures: BTreeMap<String, Texture>,
        /// Not a choice: the defaults that the source declares and its SPIR-V does not hold. A compile gives them.
        pub parameters: Vec<Parameter>,
        /// Not a choice: the texels of each image, stand-in and live texture, which whoever runs the scene supplies.
        pub texels: Vec<Texels>,
        /// Not a choice: what each pass that a texture shows has drawn.
        pub buffers: Vec<Buffer>,
        /// For a pass on a mesh, what gives its stage inputs. Whoever has compiled the pass supplies it.
        pub mesh: Option<Box<OnMesh>>,
        pub kernel: Kernel,
        /// Not a choice: the bytes of each of the kernel's files.
        pub files: Vec<(ImageId, Bytes)>,
        /// Not a choice: what the kernel starts from, where that is what a kernel has left.
        pub storage: Vec<Storage>,
    }
}

impl Inputs {
    /// The image of each texture that has one.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.textures.values().filter_map(|texture| texture.source.image())
    }

    pub fn texels_of(&self, source: &TextureSource) -> Option<&Texels> {
        let id = source.texels_id()?;
        self.texels.iter().find(|texels| texels.id == id)
    }

    pub fn buffer(&self, pass: &str) -> Option<&Buffer> {
        self.buffers.iter().find(|buffer| buffer.pass == pass)
    }

    /// Puts a later frame of each live texture in place of the one that it has.
    pub fn refresh(&mut self, frames: &[Texels]) {
        self.texels.retain(|old| frames.iter().all(|frame| frame.id != old.id));
        self.texels.extend_from_slice(frames);
    }
}

/// A `#pragma parameter` or an `#iUniform`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parameter {
    pub name: String,
    pub label: String,
    /// One number for all components, or one for each.
    pub default: Vec<f64>,
    pub is_colour: bool,
    pub range: Option<[f64; 2]>,
    pub step: Option<f64>,
}

sparse! {
    #[derive(Eq, Hash)]
    pub struct Texture {
        pub source: TextureSource,
        pub filter: Filter,
        pub wrap: Wrap,
        /// Whether a picture is upside down. Otherwise it is upright, wherever the shader has its origin.
        pub flipped: bool,
    }
}

impl Texture {
    /// A source with the sampling that suits it. A pass has Shadertoy's, which needs no mipmaps in each frame.
    pub fn of(source: TextureSource) -> Texture {
        match source {
            TextureSource::Pass(_) => Texture { source, filter: Filter::Linear, wrap: Wrap::Clamp, flipped: false },
            _ => Texture { source, ..Texture::default() },
        }
    }
}

/// What a texture shows. Each source but a pass fits every kind of sampler: 2D, cube, volume, array and so on.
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
    /// An empty channel of Shadertoy's, which reads as opaque black.
    Nothing,
    /// The output of the pass of this name: this frame's if that runs earlier, and otherwise the last frame's.
    Pass(String),
    /// A stand-in for one of Shadertoy's textures.
    Stock(Stock),
    Live(Live),
}

impl TextureSource {
    /// The plain generated sources, under the name that menus, flags and attributes use.
    pub const GENERATED: [(&str, TextureSource); 10] = [
        ("auto", Self::Auto),
        ("pattern", Self::Pattern),
        ("noise", Self::Noise),
        ("clouds", Self::Clouds),
        ("checker", Self::Checker),
        ("sky", Self::Sky),
        ("white", Self::White),
        ("black", Self::Black),
        ("normal", Self::Normal),
        ("nothing", Self::Nothing),
    ];

    /// Shadertoy's channels: the live ones, and then the stand-ins for its textures.
    pub fn media() -> impl Iterator<Item = TextureSource> {
        Live::ALL.iter().copied().map(Self::Live).chain(Stock::ALL.iter().copied().map(Self::Stock))
    }

    pub fn from_name(name: &str) -> Option<TextureSource> {
        Self::GENERATED.into_iter().map(|row| row.1).chain(Self::media()).find(|source| source.name() == name)
    }

    /// The id of its entry in [`Inputs::texels`], if it needs one.
    pub fn texels_id(&self) -> Option<ImageId> {
        match self {
            Self::Image(image) => Some(image.id.clone()),
            Self::Stock(_) | Self::Live(_) => Some(ImageId(self.name().into())),
            _ => None,
        }
    }

    pub fn live(&self) -> Option<Live> {
        match self {
            Self::Live(live) => Some(*live),
            _ => None,
        }
    }

    /// What a menu calls it.
    pub fn label(&self) -> String {
        match self {
            Self::Stock(stock) => stock.label(),
            _ => self.name().into(),
        }
    }

    pub fn image(&self) -> Option<&Image> {
        match self {
            Self::Image(image) => Some(image),
            _ => None,
        }
    }

    pub fn pass(&self) -> Option<&str> {
        match self {
            Self::Pass(name) => Some(name),
            _ => None,
        }
    }

    /// The name that [`Self::from_name`] takes, or that of the image or the pass.
    pub fn name(&self) -> &str {
        match self {
            Self::Image(image) => &image.name,
            Self::Pass(name) => name,
            Self::Stock(stock) => stock.name(),
            Self::Live(live) => live.word(),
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
