//! Drafts in `localStorage`, one to a key, so that tabs never write to the same one.

use triptych_scene::{Draft, Scene};
use web_sys::Storage;

const PREFIX: &str = "triptych.draft.";

/// Why a draft was not saved whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Blocked,
    Full,
    /// It was saved without its images.
    NoRoomForImages,
}

impl Trouble {
    pub fn message(self) -> &'static str {
        match self {
            Trouble::Blocked => {
                "This browser blocks storage, so your edits are not saved as a draft. Use Save or Share to keep them."
            }
            Trouble::Full => {
                "The browser's storage is full, so your edits are not saved. Delete some drafts, or use Save or Share."
            }
            Trouble::NoRoomForImages => {
                "The draft is saved without your images, for which the browser's storage has no room."
            }
        }
    }
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

pub fn stamp(scene: &Scene) -> Draft {
    Draft::new(scene, js_sys::Date::now() as u64)
}

pub fn read(id: &str) -> Option<Draft> {
    storage()?.get_item(&format!("{PREFIX}{id}")).ok()?.map(Draft)
}

/// `draft` is that of `scene`.
pub fn write(id: &str, draft: &Draft, scene: &Scene) -> Result<(), Trouble> {
    let storage = storage().ok_or(Trouble::Blocked)?;
    let fits = |draft: &Draft| storage.set_item(&format!("{PREFIX}{id}"), &draft.0).is_ok();
    if fits(draft) {
        return Ok(());
    }
    let mut lighter = scene.clone();
    let had_images = !lighter.drop_images_above(0).is_empty();
    // It has the earlier time, so that the whole one in the tab's history wins a reload.
    let saved = had_images && fits(&Draft::new(&lighter, draft.saved() - 1));
    Err(if saved { Trouble::NoRoomForImages } else { Trouble::Full })
}

pub fn delete(id: &str) {
    storage().map(|storage| storage.remove_item(&format!("{PREFIX}{id}")));
}

/// Each draft with its id, the latest first.
pub fn list() -> Vec<(String, Draft)> {
    let Some(storage) = storage() else { return Vec::new() };
    let mut drafts: Vec<(String, Draft)> = Vec::new();
    for key in (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?) {
        if let Some((id, draft)) = key.strip_prefix(PREFIX).and_then(|id| Some((id, read(id)?))) {
            drafts.insert(drafts.partition_point(|other| other.1.saved() > draft.saved()), (id.into(), draft));
        }
    }
    drafts
}
