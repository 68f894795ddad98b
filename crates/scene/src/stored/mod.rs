//! A scene as JSON: the text of a scene file or a draft, and the content of a link.

mod check;
mod error;
mod format_1;

pub use error::OpenError;

use crate::{Bytes, ImageId, RELEASE, Scene};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 2;

/// What is read first, because it says how to read the rest.
#[derive(Deserialize)]
struct Header {
    triptych: u32,
    /// Features that later releases add to this format, and that a reader must not pass over. There are none yet.
    #[serde(default)]
    needs: Vec<String>,
    #[serde(rename = "scene")]
    _scene: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    triptych: u32,
    scene: Scene,
    /// The file of each image, once, however many textures and pins show it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<ImageId, Bytes>,
}

impl Scene {
    /// The text of a scene file, stamped with this release.
    pub fn to_json(&self) -> String {
        let scene = Scene { release: RELEASE.into(), ..self.clone() };
        let images = self.images().filter_map(|image| Some((image.id.clone(), image.file.clone()?))).collect();
        serde_json::to_string(&Stored { triptych: FORMAT, scene, images }).expect("a scene's maps have string keys")
    }

    /// Reads a scene file of any format up to [`FORMAT`]. The result has passed [`Scene::check`].
    pub fn from_json(json: &[u8]) -> Result<Scene, OpenError> {
        if !Self::is_json(json) {
            return Err(OpenError::NotAScene);
        }
        let header: Header = serde_json::from_slice(json)?;
        if header.triptych > FORMAT {
            return Err(OpenError::TooNew { format: header.triptych });
        }
        if let Some(feature) = header.needs.into_iter().next() {
            return Err(OpenError::Needs(feature));
        }
        let mut scene = match header.triptych {
            FORMAT => {
                let Stored { mut scene, images, .. } = serde_json::from_slice(json)?;
                scene.attach(images);
                scene
            }
            _ => format_1::open(json)?,
        };
        scene.check()?;
        Ok(scene)
    }

    /// Whether a file that the user opened is meant as a scene file. No shader or listing starts with a brace.
    pub fn is_json(bytes: &[u8]) -> bool {
        bytes.trim_ascii_start().starts_with(b"{")
    }

    /// Whether a text is JSON but not a scene file, so that it is for `triptych-import` to read.
    pub fn is_foreign_json(text: &str) -> bool {
        let text = text.trim_start_matches('\u{FEFF}').trim_start();
        let is_list = text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']));
        let is_ours = text.split("\"triptych\"").skip(1).any(|rest| rest.trim_start().starts_with(':'));
        (is_list || text.starts_with('{')) && !is_ours
    }

    /// Ids are computed afresh, so that a stranger's scene cannot pass off one image as another.
    fn attach(&mut self, files: BTreeMap<ImageId, Bytes>) {
        let files: BTreeMap<_, _> = files.into_iter().map(|(key, file)| (key, (ImageId::of(&file), file))).collect();
        self.for_each_image(&mut |image| {
            if let Some((id, file)) = files.get(&image.id) {
                image.id = id.clone();
                image.file = Some(file.clone());
            }
        });
    }
}
