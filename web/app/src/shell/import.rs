//! Programs in other tools' formats, which the worker turns into scenes.

use crate::browser::worker::ask;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::file::futures::read_as_bytes;
use triptych_protocol::{Import, Imported};
use triptych_scene::Scene;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, File};
use yew::prelude::*;

async fn import(question: Import, warnings: &mut Vec<String>) -> Result<Scene, String> {
    let Imported { scene, warnings: more } = ask(question).await??;
    warnings.extend(more);
    Scene::from_json(scene.as_bytes()).map_err(|error| error.to_string())
}

pub async fn shadertoy(json: String, warnings: &mut Vec<String>) -> Result<Scene, String> {
    import(Import::Shadertoy { json }, warnings).await
}

/// The lines that may bind a channel, as the Shader Toy extension of VS Code writes them.
pub fn channel_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.trim_start().starts_with("#iChannel"))
}

/// Whether it is a file that such a line may name, other than a shader.
pub fn is_media(file: &File) -> bool {
    let kind = file.type_();
    ["image/", "audio/", "video/"].iter().any(|start| kind.starts_with(start)) || file.name().ends_with(".hdr")
}

/// Obeys the `#iChannel` lines of a scene that was made of source files. `media` were opened with those.
pub async fn bind_channels(scene: &Scene, media: Vec<File>, warnings: &mut Vec<String>) -> Result<Scene, String> {
    let mut images = Vec::new();
    for file in
        media.into_iter().filter(|file| !file.type_().starts_with("audio/") && !file.type_().starts_with("video/"))
    {
        let name = file.name();
        let bytes = read_as_bytes(&file.into()).await.map_err(|error| format!("{name}: {error}"))?;
        images.push((name, bytes.into()));
    }
    import(Import::VsCode { scene: scene.to_json(), images }, warnings).await
}

/// Opens pasted text as a file if it is a whole program with more to it than its source. A field keeps its own pastes.
#[hook]
pub fn use_pasting(open: Callback<Vec<File>>) {
    use_effect_with((), move |()| {
        let on_paste = move |event: &Event| {
            let transfer = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            let text = transfer.and_then(|transfer| transfer.get_data("text/plain").ok()).unwrap_or_default();
            let field =
                event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest("input, textarea").ok()?);
            if let Some(name) = name_of_pasted(&text).filter(|_| field.is_none()) {
                event.prevent_default();
                event.stop_propagation();
                let file = gloo::file::File::new(name, text.as_str());
                open.emit(vec![AsRef::<File>::as_ref(&file).clone()]);
            }
        };
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listener = EventListener::new_with_options(&gloo::utils::document(), "paste", options, on_paste);
        move || drop(listener)
    });
}

/// `None` for text that belongs in the editor. A block of GLSL starts with a brace as JSON does, but has no quotes next.
fn name_of_pasted(text: &str) -> Option<&'static str> {
    let starts_with_key = text.trim_start_matches(['\u{FEFF}', '[', '{', ' ', '\t', '\r', '\n']).starts_with('"');
    if starts_with_key && Scene::is_foreign_json(text) {
        Some("The pasted text")
    } else {
        (channel_lines(text).next().is_some() && super::files::has_entry(text)).then_some("shader.glsl")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_program_is_opened_when_pasted() {
        for text in ["[ {\n \"ver\": 1", "{\"Shader\": {}}", "#iChannel0 \"self\"\nvoid main() {}"] {
            assert!(name_of_pasted(text).is_some(), "{text}");
        }
        for text in ["{ x += 1.0; }", "{}", "[]", "\"a.glsl\"", "#iChannel0 \"self\"", "void main() {}"] {
            assert!(name_of_pasted(text).is_none(), "{text}");
        }
    }
}
