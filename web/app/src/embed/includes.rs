//! Fetches what an embed's shader includes, from beside its `src` or its page.

use crate::browser::Task;
use crate::browser::glue::fetch_file;
use crate::model::{Action, Workbench};
use crate::project::{TYPING_PAUSE_MS, gather};
use gloo::file::futures::read_as_text;
use gloo::timers::future::TimeoutFuture;
use triptych_protocol::MissingInclude;
use triptych_scene::{File, Role, Scene};
use web_sys::{Element, Url};
use yew::prelude::*;

/// The address that the names of an element's files are relative to.
pub fn origin_of(element: &Element) -> String {
    let page = element.base_uri().ok().flatten().unwrap_or_default();
    let src = element.get_attribute("src").and_then(|src| Url::new_with_base(&src, &page).ok());
    src.map_or(page, |src| src.href())
}

async fn fetch(name: &str, origin: &str) -> Option<File> {
    let (url, home) = (Url::new_with_base(name, origin).ok()?, Url::new(origin).ok()?);
    if url.origin() != home.origin() {
        return None;
    }
    // Some hosts answer with a page for whatever they lack.
    let file = fetch_file(&url.href()).await.ok().filter(|file| !file.type_().starts_with("text/html"))?;
    Some(File::new(Role::Include, name, read_as_text(&file.into()).await.ok()?))
}

/// Looks where the compiler does: beside the including file, and then beside the shader.
async fn find(MissingInclude { beside, path }: &MissingInclude, origin: &str) -> Option<File> {
    match fetch(beside, origin).await {
        None if path != beside => fetch(path, origin).await,
        found => found,
    }
}

pub async fn fetch_missing(scene: &Scene, origin: &str) -> Vec<File> {
    gather(scene, async |missing| find(missing, origin).await).await
}

/// Fetches what the reader's or a script's edits include.
#[hook]
pub fn use_includes(bench: &Workbench, origin: Option<String>) {
    let is_wanted = bench.state.edits > 0 && bench.builds.iter().any(|build| build.is_broken());
    let owner = bench.clone();
    use_effect_with((bench.state.edits, origin.filter(|_| is_wanted)), move |(_, origin)| {
        let task = origin.clone().map(|origin| {
            Task::spawn(async move {
                TimeoutFuture::new(TYPING_PAUSE_MS).await;
                let files = fetch_missing(owner.scene(), &origin).await;
                if !files.is_empty() {
                    owner.send(Action::AddFiles(files));
                }
            })
        });
        move || drop(task)
    });
}
