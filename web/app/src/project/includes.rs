//! Which files a scene's shaders include.

use crate::browser::worker::{Keyed, ask, use_answers};
use crate::model::use_bench;
use crate::widgets::view_on_first_use;
use futures::future::join_all;
use triptych_parts::on_first_use;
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

pub fn has_includes(scene: &Scene) -> bool {
    scene.files.iter().any(|file| file.role == Role::Include)
}

fn unused(scene: &Scene, includes: &Includes) -> Vec<u32> {
    let files =
        (0..).zip(&scene.files).filter(|(index, file)| file.role == Role::Include && !includes.read.contains(index));
    files.map(|(index, _)| index).collect()
}

/// The indices of the files that no shader reads.
pub async fn unused_files(scene: &Scene) -> Vec<u32> {
    if has_includes(scene) { ask_for_unused(scene).await.unwrap_or_default() } else { Vec::new() }
}

on_first_use! {
    in more;

    async fn ask_for_unused<'a>(scene: &'a Scene) -> Vec<u32> {
        ask(ListIncludes::of(scene)).await.map(|includes| unused(scene, &includes)).unwrap_or_default()
    }
}

view_on_first_use! {
    in more;

    /// Shows nothing, and reports the [`unused_files`] at each pause in the typing.
    pub fn watch_unused_files(report: UseStateSetter<Vec<u32>>) -> Html {
        html!(<Watch {report} />)
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    report: UseStateSetter<Vec<u32>>,
}

#[component]
fn Watch(Props { report }: &Props) -> Html {
    let bench = use_bench();
    let scene = bench.scene();
    // Indices are those of one list of files.
    let key = format!("{} {}", bench.state.opened, scene.files.len());
    let question = Some(ListIncludes::of(scene));
    let answer = use_answers(vec![Keyed { key, question, delay_ms: TYPING_PAUSE_MS }]).remove(0);
    let report = report.clone();
    use_effect_with(answer.get().map(|includes| unused(scene, includes)).unwrap_or_default(), move |unused| {
        report.set(unused.clone());
    });
    Html::default()
}
