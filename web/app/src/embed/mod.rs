//! What is inside a `<triptych-shader>`. web/embed defines the element, and calls this when one nears the screen.

pub mod attributes;
mod check;
mod view;

use crate::browser::glue::fetch_file;
use crate::browser::{matches_media, message_of};
use crate::inputs::read_image;
use crate::model::Shared;
use crate::shell::read_file;
use triptych_parts::on_first_use;
use triptych_scene::{Scene, TextureSource, link};
use view::{Panes, Props, View};
use wasm_bindgen::prelude::*;
use web_sys::{Element, File};

/// Mounts the view in an element, and gives what unmounts it.
type Mount = Box<dyn Fn(Element) -> Unmount>;
type Unmount = Box<dyn FnOnce()>;

#[wasm_bindgen]
pub struct Embed {
    mount: Mount,
    unmount: Option<Unmount>,
}

#[wasm_bindgen]
impl Embed {
    /// Reads the element's attributes, and fetches what they name. `text` is the source that it holds itself.
    pub async fn prepare(element: Element, text: String, playground: Option<String>) -> Result<Embed, JsError> {
        let mount = prepare(element, text, playground).await?.map_err(|message| JsError::new(&message))?;
        Ok(Embed { mount, unmount: None })
    }

    pub fn mount(&mut self, root: Element) {
        self.unmount = Some((self.mount)(root));
    }

    pub fn unmount(self) {
        if let Some(unmount) = self.unmount {
            unmount();
        }
    }
}

on_first_use! {
    in embed;

    async fn prepare(element: Element, text: String, playground: Option<String>) -> Result<Mount, String> {
        props_of(&element, text, playground).await.map(mounter)
    }
}

fn mounter(props: Props) -> Mount {
    Box::new(move |root| {
        let mounted = yew::Renderer::<View>::with_root_and_props(root, props.clone()).render();
        Box::new(move || mounted.destroy())
    })
}

async fn props_of(element: &Element, text: String, playground: Option<String>) -> Result<Props, String> {
    let panes = element.get_attribute("panes").map_or(Ok(Panes::ALL), |panes| Panes::parse(&panes))?;
    let editable = element.get_attribute("editable").is_some_and(|value| value != "false");
    let mut scene = scene_of(element, text).await?;
    let base = scene.inputs(scene.shown_pass());
    apply_attributes(element, &mut scene).await?;
    let complaints = check::refuse_misfits(&mut scene, &base).await;
    Ok(Props { scene: Shared::new(scene), complaints, panes, editable, playground })
}

async fn scene_of(element: &Element, text: String) -> Result<Scene, String> {
    Ok(match (element.get_attribute("src"), element.get_attribute("link")) {
        (Some(url), _) => read_file(fetch(&url).await?, &mut Vec::new())
            .await
            .map_err(|why| format!("{url} was not opened: {why}"))?,
        (_, Some(link)) => link::open(&link).map_err(|error| error.to_string())?,
        _ if text.is_empty() => return Err("It has no source, and no `src` or `link`.".into()),
        _ => Scene::new("shader.glsl", text),
    })
}

async fn apply_attributes(element: &Element, scene: &mut Scene) -> Result<(), String> {
    for name in attributes::NAMES {
        let Some(value) = element.get_attribute(name) else { continue };
        for (path, url) in attributes::apply(scene, name, &value).map_err(|why| format!("In `{name}`, {why}."))? {
            let image = read_image(&fetch(&url).await?).await?;
            let pass = scene.shown_pass();
            scene.passes[pass].bind(path, TextureSource::Image(image));
        }
    }
    scene.view.paused |= matches_media(view::REDUCED_MOTION);
    Ok(())
}

async fn fetch(url: &str) -> Result<File, String> {
    fetch_file(url).await.map_err(|error| format!("{url} could not be fetched: {}.", message_of(&error)))
}
