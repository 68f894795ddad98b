//! Opening and saving files.

use crate::browser::download;
use crate::model::{Action, Workbench};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::futures::{read_as_bytes, read_as_text};
use triptych_protocol::is_binary;
use triptych_scene::{MAX_BYTES, Program, STAGES, Scene};
use wasm_bindgen::JsCast;
use web_sys::File;
use yew::prelude::*;

/// The scene of a scene file, a module, or any text.
fn scene_of(name: &str, bytes: Vec<u8>, text: String) -> Result<Scene, String> {
    if is_binary(&bytes) || name.ends_with(".spv") {
        return Ok(Scene { program: Program::from_module(name, bytes), ..Scene::default() });
    }
    if Scene::is_json(text.as_bytes()) {
        return Scene::from_json(text.as_bytes()).map_err(|error| error.to_string());
    }
    if text.contains('\0') {
        return Err("it is neither SPIR-V nor text".into());
    }
    let mut scene = Scene::new(name, text);
    let stage = name.split('.').skip(1).find(|part| STAGES.iter().any(|stage| stage.0 == *part));
    scene.program.options.stage = stage.map(String::from);
    Ok(scene)
}

pub async fn read(file: File) -> Result<Scene, String> {
    if file.size() > MAX_BYTES as f64 {
        return Err(format!("it is larger than {} MiB", MAX_BYTES >> 20));
    }
    let file = gloo::file::File::from(file);
    let (bytes, text) = (read_as_bytes(&file).await, read_as_text(&file).await);
    let (bytes, text) = bytes.and_then(|bytes| Ok((bytes, text?))).map_err(|error| error.to_string())?;
    scene_of(&file.name(), bytes, text)
}

/// The first source with an entry point is the shader, and the others are there to be included.
fn joined(mut scenes: Vec<Scene>) -> Result<Scene, String> {
    let is_source = |scene: &Scene| scene.program.module.is_none() && scene.program.files.len() == 1;
    if scenes.len() > 1 && !scenes.iter().all(is_source) {
        return Err("only source files can be opened together".into());
    }
    let has_entry =
        |scene: &Scene| ["main(", "main (", "mainImage"].iter().any(|name| scene.program.main().text.contains(name));
    let mut shader = scenes.remove(scenes.iter().position(has_entry).unwrap_or(0));
    for other in scenes {
        shader.program.files.extend(other.program.files);
    }
    Ok(shader)
}

async fn read_all(files: Vec<File>) -> Result<Scene, String> {
    let mut scenes = Vec::new();
    for file in files {
        let name = file.name();
        scenes.push(read(file).await.map_err(|reason| format!("{name} was not opened: {reason}"))?);
    }
    joined(scenes).map_err(|reason| format!("Nothing was opened: {reason}"))
}

/// Takes one file or more. `complain` hears why they did not open, or `None` when they have.
pub fn opener(bench: &Workbench, complain: Callback<Option<String>>) -> Callback<Vec<File>> {
    let open = bench.on(|scene| Action::Open(Box::new(scene)));
    Callback::from(move |files| {
        let (open, complain) = (open.clone(), complain.clone());
        wasm_bindgen_futures::spawn_local(async move {
            complain.emit(read_all(files).await.map(|scene| open.emit(scene)).err());
        });
    })
}

pub fn saver(bench: &Workbench) -> Callback<()> {
    let scene = bench.state.scene.clone();
    Callback::from(move |()| {
        let file = scene.program.files.get(scene.view.file as usize).unwrap_or(scene.program.main());
        download(&file.name, scene.program.module.as_deref().unwrap_or(file.text.as_bytes()));
    })
}

/// Takes the files that are dropped anywhere on the page. Returns whether any are being dragged over it.
#[hook]
pub fn use_dropping(open: Callback<Vec<File>>) -> bool {
    let dropping = use_state_eq(|| false);
    let setter = dropping.setter();
    use_effect_with((), move |()| {
        let on_drag = move |event: &Event| {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0)) else {
                return;
            };
            event.prevent_default();
            setter.set(event.type_() == "dragover");
            if let Some(files) = transfer.files().filter(|files| files.length() > 0 && event.type_() == "drop") {
                open.emit((0..).map_while(|index| files.get(index)).collect());
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listen = |name| EventListener::new_with_options(&gloo::utils::document(), name, options, on_drag.clone());
        let listeners = ["dragover", "dragleave", "drop"].map(listen);
        move || drop(listeners)
    });
    *dropping
}

#[cfg(test)]
mod tests {
    use super::scene_of;

    #[test]
    fn a_suffix_gives_the_stage() {
        let stage = |name| scene_of(name, Vec::new(), String::new()).unwrap().program.options.stage;
        assert_eq!(stage("sky.vert").as_deref(), Some("vert"));
        assert_eq!(stage("sky.comp.glsl").as_deref(), Some("comp"));
        assert_eq!(stage("sky.glsl"), None);
        assert_eq!(stage("mesh.glsl"), None);
    }
}
