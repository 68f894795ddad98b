//! Which files a scene's shaders include.

use crate::browser::worker::{Keyed, ask, use_answers};
use crate::model::Workbench;
use futures::future::join_all;
use triptych_protocol::{Includes, ListIncludes, MissingInclude};
use triptych_scene::{File, Role, Scene};
use yew::prelude::*;

/// A server that answers every path could otherwise be asked without end.
const MOST_FILES: usize = 1000;

/// So that a path is not looked for while it is half typed.
pub const TYPING_PAUSE_MS: u32 = 500;

/// The files that a scene lacks, and those that they include in turn. The compiler reports any that are not found.
pub async fn gather(scene: &Scene, find: impl AsyncFn(&MissingInclude) -> Option<File>) -> Vec<File> {
    let (mut scene, own) = (scene.clone(), scene.files.len());
    let mut tried = Vec::new();
    while tried.len() < MOST_FILES && may_include(&scene) {
        let Ok(includes) = ask(ListIncludes::of(&scene)).await else { break };
        let wanted: Vec<_> = includes.missing.into_iter().filter(|missing| !tried.contains(missing)).collect();
        if wanted.is_empty() {
            break;
        }
        for file in join_all(wanted.iter().map(|missing| find(missing))).await.into_iter().flatten() {
            if scene.file_named(&file.name).is_none() {
                scene.add_file(file);
            }
        }
        tried.extend(wanted);
    }
    scene.files.split_off(own)
}

pub fn may_include(scene: &Scene) -> bool {
    scene.files.iter().any(|file| file.text.contains("include"))
}

fn question(scene: &Scene) -> Option<ListIncludes> {
    scene.files.iter().any(|file| file.role == Role::Include).then(|| ListIncludes::of(scene))
}

fn unused(scene: &Scene, includes: &Includes) -> Vec<u32> {
    let files =
        (0..).zip(&scene.files).filter(|(index, file)| file.role == Role::Include && !includes.read.contains(index));
    files.map(|(index, _)| index).collect()
}

/// The indices of the files that no shader reads.
pub async fn unused_files(scene: &Scene) -> Vec<u32> {
    let Some(question) = question(scene) else { return Vec::new() };
    ask(question).await.map(|includes| unused(scene, &includes)).unwrap_or_default()
}

/// As [`unused_files`], for the scene as it was at the last pause in the typing.
#[hook]
pub fn use_unused_files(bench: &Workbench) -> Vec<u32> {
    let scene = bench.scene();
    // Indices are those of one list of files.
    let key = format!("{} {}", bench.state.opened, scene.files.len());
    let answer = use_answers(vec![Keyed { key, question: question(scene), delay_ms: TYPING_PAUSE_MS }]).remove(0);
    answer.get().map(|includes| unused(scene, includes)).unwrap_or_default()
}
