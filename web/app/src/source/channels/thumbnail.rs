//! A small picture of what a channel shows.

use crate::browser::{Task, now};
use crate::channels::use_stand_ins;
use crate::draw::{Job, canvas, use_canvas, use_drawing};
use crate::model::{Frame, use_bench, use_builds};
use gloo::timers::future::TimeoutFuture;
use triptych_protocol::THUMBNAIL_SIZE as SIZE;
use triptych_scene::{CHANNELS, Scene, Texture};
use yew::prelude::*;

/// In seconds. Each refresh holds up the picture while it reads back from the GPU.
const LEAST_PAUSE: f64 = 0.25;
/// So where reading back is slow, the pause is this many times as long as that took.
const PAUSE_FACTOR: f64 = 30.0;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub path: String,
    pub texture: Texture,
}

#[component]
pub fn Thumbnail(props: &Props) -> Html {
    match props.texture.source.pass() {
        Some(name) => html!(<OfPass name={name.to_owned()} />),
        None => html!(<OfTexture ..props.clone() /> ),
    }
}

/// It is a scene of its own, so that it shows any source just as a shader reads it.
#[component]
fn OfTexture(Props { path, texture }: &Props) -> Html {
    let dispatch = use_bench().dispatch.clone();
    let canvas = use_node_ref();
    // A placeholder's colours depend on its name.
    let channel = CHANNELS.into_iter().find(|channel| channel == path).unwrap_or(CHANNELS[0]);
    let mut scene = Scene::new("thumbnail.frag", include_str!("thumbnail.frag"));
    scene.passes[0].options.defines.push(format!("CHANNEL={channel}"));
    scene.passes[0].textures.insert(channel.into(), texture.clone());
    let stand_ins = use_stand_ins();
    let builds = use_builds(Some(&scene), None, 0, &stand_ins);
    use_canvas(&canvas, Frame::new(&scene, &builds, &scene.view, SIZE).map(Job::still), true, &dispatch);
    html!(<canvas ref={canvas} aria-hidden="true" />)
}

#[derive(PartialEq, Properties)]
struct PassProps {
    name: String,
}

#[component]
fn OfPass(PassProps { name }: &PassProps) -> Html {
    let bench = use_bench();
    let drawing = use_drawing();
    let node = use_node_ref();
    let is_playing = !bench.scene().view.paused && bench.state.visible;
    // While paused, it follows each frame that has settled.
    let still = (!is_playing).then(|| drawing.settled.then(|| bench.frame.clone()));
    let (target, surface) = (node.clone(), drawing.surface.clone());
    use_effect_with((name.clone(), still), move |(name, _)| {
        let name = name.clone();
        let task = Task::spawn(async move {
            loop {
                let began = now();
                if let Some((rgba, target)) = surface.thumbnail(&name).await.zip(target.cast()) {
                    canvas::put(&target, &rgba, SIZE[0], 0);
                }
                if !is_playing {
                    return;
                }
                TimeoutFuture::new((LEAST_PAUSE.max(PAUSE_FACTOR * (now() - began)) * 1000.0) as u32).await;
            }
        });
        move || drop(task)
    });
    html!(<canvas ref={node} width={SIZE[0].to_string()} height={SIZE[1].to_string()} aria-hidden="true" />)
}
