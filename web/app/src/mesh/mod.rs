//! All that the page shows and does only for a pass on a mesh. It loads on first use, through the functions here.

mod opening;
mod orbit;
mod settings;
mod vertices;

use crate::model::{Action, State, Workbench};
use crate::widgets::view_on_first_use;
use triptych_parts::on_first_use;
use triptych_scene::{Program, Scene};
use web_sys::{Element, File};
use yew::prelude::*;

view_on_first_use! {
    in meshes;

    /// The mesh, how it is drawn, and its attributes.
    pub fn settings() -> Html {
        html!(<settings::Settings />)
    }

    /// It shows nothing, and turns the camera as the picture is dragged.
    pub fn orbiting() -> Html {
        html!(<orbit::Orbiting />)
    }

    /// The primitive that the inspected pixel is of.
    pub fn covering() -> Html {
        html!(<vertices::Primitive />)
    }

    /// The inspector, while a vertex shader is listed.
    pub fn vertex_panel() -> Html {
        html!(<vertices::Panel />)
    }

    /// A notice on why the picture is empty.
    pub fn emptiness(bare: bool) -> Html {
        html!(<vertices::Emptiness {bare} />)
    }
}

on_first_use! {
    in meshes;

    /// Gives a mesh to the scene that `opening` opens, or else to the listed pass, whose program is `listed`.
    pub async fn open(files: Vec<File>, opening: Option<Action>, listed: Program) -> Result<Action, String> {
        opening::open(files, opening, listed).await
    }

    /// An embed's `vertex` and `mesh`.
    pub async fn apply_attributes<'a>(element: &'a Element, scene: &'a mut Scene) -> Result<(), String> {
        opening::apply_attributes(element, scene).await
    }

    async fn add_companion(bench: Workbench) -> () {
        opening::add_companion(&bench).await;
    }
}

pub fn put_on_mesh(bench: &Workbench) -> Callback<MouseEvent> {
    let bench = bench.clone();
    Callback::from(move |_| {
        let added = add_companion(bench.clone());
        wasm_bindgen_futures::spawn_local(async move { added.await.unwrap_or_default() });
    })
}

fn has_suffix(file: &File, suffixes: &[&str]) -> bool {
    let name = file.name().to_ascii_lowercase();
    suffixes.iter().any(|suffix| name.ends_with(suffix))
}

pub fn is_mesh(file: &File) -> bool {
    has_suffix(file, &[".obj", ".gltf", ".glb"])
}

/// Whether a file is one that comes with a mesh: its buffers or its materials.
pub fn is_beside_mesh(file: &File) -> bool {
    has_suffix(file, &[".bin", ".mtl"])
}

fn change(change: impl FnOnce(&mut State) + 'static) -> Action {
    Action::Change(Box::new(change))
}
