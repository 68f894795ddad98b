//! From an element's attributes to its view.

use super::session::Session;
use super::view::{self, Panes, Props, View};
use super::{Embedded, attributes, check, includes};
use crate::browser::glue::fetch_file;
use crate::browser::{matches_media, message_of};
use crate::inputs::read_image;
use crate::model::Shared;
use crate::shell::read_file;
use js_sys::Function;
use triptych_scene::{Scene, TextureSource, link};
use web_sys::{Element, File};
use yew::AppHandle;

struct Opened {
    props: Props,
    mounted: Option<AppHandle<View>>,
}

impl Embedded for Opened {
    fn mount(&mut self, root: Element, announce: Function) {
        let props = Props { announce: Some(announce), ..self.props.clone() };
        self.mounted = Some(yew::Renderer::with_root_and_props(root, props).render());
    }

    fn get(&self, name: &str) -> Option<String> {
        self.props.session.get(name)
    }

    fn set(&self, name: &str, value: Option<&str>) {
        Session::set(&self.props.session, name, value);
    }

    fn reset(&self) {
        self.props.session.reset();
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        if let Some(mounted) = self.mounted.take() {
            mounted.destroy();
        }
    }
}

pub async fn open(
    element: &Element,
    text: String,
    source: Option<String>,
    playground: Option<String>,
) -> Result<Box<dyn Embedded>, String> {
    let panes = element.get_attribute("panes").map_or(Ok(Panes::ALL), |panes| Panes::parse(&panes))?;
    let editable = element.get_attribute("editable").is_some_and(|value| value != "false");
    let controls = element.get_attribute("controls").filter(|names| names != "false");
    // A link holds all of its files, and a stranger's must not make the page fetch anything.
    let is_linked = element.has_attribute("link") && !element.has_attribute("src");
    let origin = (!is_linked).then(|| includes::origin_of(element));

    let mut base = scene_of(element, source.clone().unwrap_or(text)).await?;
    if let Some(source) = source {
        attributes::set_source(&mut base, source);
    }
    base.follow_sections();
    if ["vertex", "mesh"].into_iter().any(|name| element.has_attribute(name)) {
        crate::mesh::apply_attributes(element, &mut base).await.map_err(|why| why.to_string())??;
    }
    let mut scene = base.clone();
    apply_attributes(element, &mut scene).await?;
    if let Some(origin) = &origin {
        let fetched = includes::fetch_missing(&scene, origin).await;
        scene.files.extend(fetched);
    }
    let complaints = check::refuse_misfits(&mut scene, &base.inputs(base.shown_pass())).await;
    let session = Shared::new(Session::new(base, scene, complaints));
    let props = Props { session, panes, editable, controls, origin, playground, announce: None };
    Ok(Box::new(Opened { props, mounted: None }))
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
        for (path, url) in attributes::apply(scene, name, &value).map_err(|why| attributes::complaint(name, &why))? {
            let image = read_image(&fetch(&url).await?).await?;
            let pass = scene.shown_pass();
            scene.passes[pass].bind(path, TextureSource::Image(image));
        }
    }
    scene.view.paused |= matches_media(view::REDUCED_MOTION);
    Ok(())
}

pub async fn fetch(url: &str) -> Result<File, String> {
    fetch_file(url).await.map_err(|error| format!("{url} could not be fetched: {}.", message_of(&error)))
}
