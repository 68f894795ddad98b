//! What is inside a `<triptych-shader>`. web/embed defines the element, and calls this when one nears the screen.

pub mod attributes;
mod check;
mod view;

use crate::browser::glue::fetch_file;
use crate::browser::{matches_media, message_of};
use crate::inputs::read_image;
use crate::model::Shared;
use crate::shell::read_file;
use triptych_scene::{Scene, TextureSource, link};
use view::{Panes, Props, View};
use wasm_bindgen::prelude::*;
use web_sys::{Element, File};

#[wasm_bindgen]
pub struct Embed {
    props: Props,
    mounted: Option<yew::AppHandle<View>>,
}

#[wasm_bindgen]
impl Embed {
    /// Reads the element's attributes, and fetches what they name. `text` is the source that it holds itself.
    pub async fn prepare(element: Element, text: String, playground: Option<String>) -> Result<Embed, JsError> {
        let prepare = async {
            let panes = element.get_attribute("panes").map_or(Ok(Panes::ALL), |panes| Panes::parse(&panes))?;
            let editable = element.get_attribute("editable").is_some_and(|value| value != "false");
            let mut scene = scene_of(&element, text).await?;
            let base = scene.inputs(scene.shown_pass());
            apply_attributes(&element, &mut scene).await?;
            let complaints = check::refuse_misfits(&mut scene, &base).await;
            Ok(Props { scene: Shared::new(scene), complaints, panes, editable, playground })
        };
        let props = prepare.await.map_err(|message: String| JsError::new(&message))?;
        Ok(Embed { props, mounted: None })
    }

    pub fn mount(&mut self, root: Element) {
        self.mounted = Some(yew::Renderer::with_root_and_props(root, self.props.clone()).render());
    }

    pub fn unmount(self) {
        if let Some(mounted) = self.mounted {
            mounted.destroy();
        }
    }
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
