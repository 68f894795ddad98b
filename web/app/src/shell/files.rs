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

/// `complain` hears why a file did not open, or `None` when one has.
pub fn opener(bench: &Workbench, complain: Callback<Option<String>>) -> Callback<File> {
    let open = bench.on(|scene| Action::Open(Box::new(scene)));
    Callback::from(move |file: File| {
        let (open, complain) = (open.clone(), complain.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let name = file.name();
            let failure = read(file).await.map(|scene| open.emit(scene)).err();
            complain.emit(failure.map(|reason| format!("{name} was not opened: {reason}")));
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

/// Takes a file that is dropped anywhere on the page. Returns whether one is being dragged over it.
#[hook]
pub fn use_dropping(open: Callback<File>) -> bool {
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
            if let Some(file) = transfer.files().and_then(|files| files.get(0)).filter(|_| event.type_() == "drop") {
                open.emit(file);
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
