//! What the listed pass reads, as thumbnails that open a picker.

mod picker;
mod thumbnail;

use crate::model::{Workbench, use_bench};
use crate::widgets::{set_on, view_on_first_use};
use picker::Picker;
use thumbnail::Thumbnail;
use triptych_scene::{CHANNELS, Dialect, TextureSource};
use yew::prelude::*;

/// Beyond these, textures are found under Inputs.
const MOST_SHOWN: usize = 8;

/// Among passes, Shadertoy's four channels are always there, so that one can be bound before it is used. A lone shader
/// shows only the channels that it uses, and its other textures stay under Inputs.
fn paths(bench: &Workbench) -> Vec<String> {
    let resolved = bench.build.compiled.get().and_then(|compiled| compiled.resolved);
    let is_shadertoy = resolved.is_some_and(|resolved| resolved.dialect == Dialect::Shadertoy);
    let has_passes = bench.scene().passes.len() > 1;
    if is_shadertoy && has_passes {
        return CHANNELS.map(String::from).into();
    }
    let used = bench.module().into_iter().flat_map(|module| &module.textures);
    // An image that a kernel writes has no placeholder to show.
    let used = used.filter(|path| !bench.build.is_kernel() || bench.pass().textures.contains_key(*path));
    used.filter(|path| has_passes || CHANNELS.contains(&path.as_str())).take(MOST_SHOWN).cloned().collect()
}

pub fn strip(bench: &Workbench) -> Html {
    if paths(bench).is_empty() { Html::default() } else { channels() }
}

view_on_first_use! {
    in passes;

    fn channels() -> Html {
        html!(<Channels />)
    }
}

#[component]
fn Channels() -> Html {
    let bench = &use_bench();
    let picked = use_state(|| None::<String>);
    let paths = paths(bench);
    let channel = |path: &String| {
        let texture = bench.pass().textures.get(path).cloned().unwrap_or_default();
        let is_used = bench.module().is_some_and(|module| module.textures.contains(path));
        let is_empty = texture.source == TextureSource::Auto && !is_used;
        let name = match &texture.source {
            TextureSource::Auto if is_used => "placeholder",
            TextureSource::Auto => "empty",
            source => source.name(),
        };
        let label = format!("{path}: {name}");
        html! {
            <button type="button" key={path.clone()} class="channel" title={label.clone()} aria-label={label}
                onclick={set_on(&picked, Some(path.clone()))}>
                <span class="thumbnail">if !is_empty { <Thumbnail path={path.clone()} texture={texture.clone()} /> }</span>
                <b class="clipped">{path.strip_prefix("iChannel").unwrap_or(path)}</b>
                <span class="clipped muted">{name}</span>
            </button>
        }
    };
    html! {
        <>
            <div class="channels" role="group" aria-label="Channels">{for paths.iter().map(channel)}</div>
            if let Some(path) = &*picked {
                <Picker path={path.clone()} onclose={set_on(&picked, None)} />
            }
        </>
    }
}
