//! The journal and the database as one store. Where both have a draft, the later one counts.

use super::database::Database;
use super::journal;
use super::reading::open_draft;
use std::collections::BTreeMap;
use triptych_scene::{Draft, OpenError, Scene};

/// Why a draft was not saved whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Blocked,
    Full,
    /// It was saved without its large images.
    NoRoomForImages,
}

impl Trouble {
    pub fn message(self) -> &'static str {
        match self {
            Trouble::Blocked => {
                "This browser blocks storage, so your edits are not saved as a draft. Use Save or Share to keep them."
            }
            Trouble::Full => {
                "The browser's storage is full, so your edits are not saved yet. Delete some drafts, or use Save or Share."
            }
            Trouble::NoRoomForImages => {
                "The browser's storage has no room for your images yet. Delete some drafts, or save a scene file from Share."
            }
        }
    }
}

pub fn stamp(scene: &Scene) -> Draft {
    Draft::new(scene, js_sys::Date::now() as u64)
}

pub fn latest(drafts: impl IntoIterator<Item = Draft>) -> Option<Draft> {
    drafts.into_iter().max_by_key(Draft::saved)
}

pub async fn read(id: &str) -> Option<Draft> {
    let noted = journal::read(id);
    let stored = async { Database::open().await?.draft(id).await.ok()? };
    latest(stored.await.into_iter().chain(noted))
}

/// Each draft with its id, the latest first. `more` are those that have yet to be stored.
pub async fn list(more: Vec<(String, Draft)>) -> Vec<(String, Draft)> {
    // Drafts move from the journal to the database, so this order misses none.
    let noted = journal::list();
    let stored = async { Database::open().await?.drafts().await.ok() };
    let mut drafts: Vec<(String, Draft)> = Vec::new();
    for (id, draft) in stored.await.into_iter().flatten().chain(noted).chain(more) {
        if !drafts.iter().any(|other| other.0 == id && other.1.saved() > draft.saved()) {
            drafts.retain(|other| other.0 != id);
            drafts.insert(drafts.partition_point(|other| other.1.saved() > draft.saved()), (id, draft));
        }
    }
    drafts
}

/// The draft's scene with its large images.
pub async fn open(draft: &Draft) -> Result<Scene, OpenError> {
    let mut scene = open_draft(draft).await?;
    let lacking = scene.images().filter(|image| image.file.is_none());
    let mut files: BTreeMap<_, _> = lacking.map(|image| (image.id.clone(), None)).collect();
    if !files.is_empty()
        && let Some(database) = Database::open().await
    {
        for (id, file) in &mut files {
            *file = database.image(id).await.ok().flatten();
        }
    }
    scene.for_each_image(&mut |image| {
        if let Some(file @ Some(_)) = files.get(&image.id) {
            image.file.clone_from(file);
        }
    });
    Ok(scene)
}

/// Returns whether all of the scene's large images are now stored.
pub async fn write_images(scene: &Scene) -> bool {
    for image in scene.images().filter(|image| image.is_large()) {
        let put = async { Database::open().await?.put_image(&image.id, image.file.as_ref()?).await.ok() };
        if put.await.is_none() {
            return false;
        }
    }
    true
}

/// `draft` is that of `scene`. The journal keeps whatever the database cannot take whole.
pub async fn write(id: &str, draft: &Draft, scene: &Scene) -> Result<(), Trouble> {
    let database = Database::open().await;
    let is_stored = match &database {
        Some(database) => database.put_draft(id, draft).await.is_ok(),
        None => false,
    };
    let is_noted =
        || journal::read(id).is_some_and(|noted| noted.saved() >= draft.saved()) || journal::write(id, draft);
    if !is_stored && !is_noted() {
        return Err(if database.is_some() || journal::exists() { Trouble::Full } else { Trouble::Blocked });
    }
    if !write_images(scene).await {
        return Err(Trouble::NoRoomForImages);
    }
    if is_stored {
        journal::remove_up_to(id, draft.saved());
    }
    Ok(())
}

/// Moves to the database what closed tabs and the first release left in the journal.
pub async fn empty_journal() {
    for (id, noted) in journal::list() {
        // One that does not open stays, for the release that wrote it.
        let Ok(scene) = open_draft(&noted).await else { continue };
        // A draft of format 1 holds its images itself, so they must be safe before anything takes its place.
        if write_images(&scene).await {
            write(&id, &Draft::new(&scene, noted.saved()), &scene).await.ok();
        }
    }
}

pub async fn delete(id: &str) {
    journal::remove_up_to(id, u64::MAX);
    if let Some(database) = Database::open().await {
        database.delete_draft(id).await.ok();
    }
}

/// Frees the room of the images that neither a draft nor the `shown` scene has.
pub async fn sweep(shown: &Scene) {
    let elsewhere = || journal::list().into_iter().map(|(_, draft)| draft).chain([stamp(shown)]).collect();
    if let Some(database) = Database::open().await {
        database.sweep_images(&elsewhere).await.ok();
    }
}
