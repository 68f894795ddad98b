//! Choosing what a channel shows, and how it is sampled.

use super::thumbnail::Thumbnail;
use crate::inputs::{ImageOpener, TextureChoice, offered_sources};
use crate::model::use_bench;
use crate::widgets::{Button, Dialog, field, muted};
use triptych_scene::{Scene, TextureSource};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub path: String,
    pub onclose: Callback<()>,
}

/// Says which frame's output a pass reads from another.
fn timing(scene: &Scene, reader: usize, source: &TextureSource) -> Option<Html> {
    let name = source.pass()?;
    let frame = if scene.pass_named(name)? < reader { "this frame" } else { "the last frame" };
    Some(muted(format!("{} reads what {name} drew in {frame}.", scene.passes[reader].name)))
}

#[component]
pub fn Picker(Props { path, onclose }: &Props) -> Html {
    let bench = &use_bench();
    let texture = bench.pass().textures.get(path).cloned().unwrap_or_default();
    let choice = TextureChoice { path: path.clone(), texture: texture.clone(), dispatch: bench.dispatch.clone() };
    let offer = |source: TextureSource| {
        let name = if source == TextureSource::Auto { "placeholder".into() } else { source.name().to_owned() };
        let button = Button::text(name).hint(source.label()).pressed(source == texture.source);
        button.on(choice.set_source().reform(move |_| source.clone()))
    };
    let groups = offered_sources(bench.scene()).into_iter().filter(|(_, sources)| !sources.is_empty());
    let groups = groups.map(|(title, sources)| {
        field(title, html!(<div class="row wrapping">{for sources.into_iter().map(offer)}</div>))
    });
    html! {
        <Dialog title={path.clone()} {onclose}>
            <div class="picked">
                <span class="thumbnail"><Thumbnail path={path.clone()} texture={texture.clone()} /></span>
                <div class="field">
                    <div class="row wrapping">{choice.sampling()}</div>
                    {timing(bench.scene(), bench.state.pass, &texture.source).unwrap_or_default()}
                </div>
            </div>
            {for groups}
            <div class="row wrapping"><ImageOpener worded=true path={path.clone()} onopen={choice.set_source()} /></div>
        </Dialog>
    }
}
