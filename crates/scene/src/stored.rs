//! A scene as JSON: the text of a scene file or a draft, and the content of a link.

use crate::{File, MAX_SIZE, RELEASE, Scene, TextureSource};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// The most JSON that a link may unpack to.
pub const MAX_BYTES: usize = 16 << 20;

/// Why a link or a scene file does not open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    /// It is something else altogether.
    NotAScene,
    /// The link ends early, by this many characters if that is known.
    Truncated {
        missing: Option<u64>,
    },
    /// With what is wrong.
    Damaged(String),
    /// The link unpacks to more than [`MAX_BYTES`].
    Oversized,
    TooNew {
        format: u32,
    },
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAScene => write!(f, "This is not a Triptych link or scene file."),
            Self::Truncated { missing } => {
                write!(f, "This link is truncated")?;
                if let Some(missing) = missing {
                    write!(f, ": {missing} of its characters are missing")?;
                }
                write!(f, ". Ask the sender for the scene as a file.")
            }
            Self::Damaged(what) => write!(f, "This scene is damaged: {what}."),
            Self::Oversized => write!(f, "This link is too large: it unpacks to more than {} MiB.", MAX_BYTES >> 20),
            Self::TooNew { format } => write!(
                f,
                "This scene is from a newer release: it has format {format}, and Triptych {RELEASE} reads up to {FORMAT}."
            ),
        }
    }
}

impl std::error::Error for OpenError {}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    triptych: u32,
    scene: S,
}

impl Scene {
    /// The text of a scene file, stamped with this release.
    pub fn to_json(&self) -> String {
        let scene = Scene { release: RELEASE.into(), ..self.clone() };
        serde_json::to_string(&Stored { triptych: FORMAT, scene }).expect("a scene's maps have string keys")
    }

    /// Reads a scene file of any format up to [`FORMAT`]. The result has a main file, and sizes that are in range.
    pub fn from_json(json: &[u8]) -> Result<Scene, OpenError> {
        let damaged = |error: serde_json::Error| OpenError::Damaged(error.to_string());
        let header: Stored<serde::de::IgnoredAny> = serde_json::from_slice(json)
            .map_err(|error| if Self::is_json(json) { damaged(error) } else { OpenError::NotAScene })?;
        if header.triptych > FORMAT {
            return Err(OpenError::TooNew { format: header.triptych });
        }
        let mut scene = serde_json::from_slice::<Stored<Scene>>(json).map_err(damaged)?.scene;
        scene.check().map_err(OpenError::Damaged)?;
        Ok(scene)
    }

    /// Whether a file that the user opened is meant as a scene file. No shader or listing starts with a brace.
    pub fn is_json(bytes: &[u8]) -> bool {
        bytes.trim_ascii_start().starts_with(b"{")
    }

    fn check(&mut self) -> Result<(), String> {
        if self.program.files.is_empty() {
            self.program.files.push(File::default());
        }
        if self.view.size.is_some_and(|size| !size.iter().all(|side| (1..=MAX_SIZE).contains(side))) {
            return Err(format!("its picture is not 1 to {MAX_SIZE} pixels a side"));
        }
        for (name, texture) in &self.inputs.textures {
            if matches!(&texture.source, TextureSource::Image(image) if image.rgba().is_none()) {
                return Err(format!("the image of `{name}` cannot be read"));
            }
        }
        self.pinned.as_mut().map_or(Ok(()), |pinned| pinned.check())
    }
}
