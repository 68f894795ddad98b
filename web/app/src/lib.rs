//! The playground: three linked panes over one scene. It knows no GLSL, SPIR-V or GPU, and asks the worker and the
//! renderer for all of that.

mod browser;
mod channels;
mod clip;
mod code;
mod contexts;
mod drafts;
mod draw;
mod embed;
mod inputs;
mod inspector;
mod kernel;
mod listing;
mod mesh;
mod model;
mod picture;
mod profile;
mod project;
mod reduce;
mod share;
mod shell;
mod sound;
mod source;
mod undo;
mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

/// Runs the playground in `root`, in place of its content.
#[wasm_bindgen]
pub async fn playground(root: web_sys::Element) {
    let kept = drafts::Kept::start(shell::first_scene).await;
    yew::Renderer::<shell::Playground>::with_root_and_props(root, shell::Props { kept }).render();
}
