//! A draft's picture. It is drawn when its row comes into sight, so nothing is stored for it.

use crate::browser::glue::{Subscription, watch_element};
use crate::channels::use_stand_ins;
use crate::draw::{Job, use_canvas};
use crate::model::{Frame, Shared, use_bench, use_builds};
use triptych_frame::has_state;
use triptych_scene::{Moment, Scene, View};
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

const SIZE: [u32; 2] = [96, 60];

/// State has to be replayed from frame 0, so such a scene is shown early.
const LATEST_REPLAYED_SECONDS: f64 = 0.25;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Shared<Scene>,
}

#[component]
pub fn Thumbnail(Props { scene }: &Props) -> Html {
    let dispatch = use_bench().dispatch.clone();
    let canvas = use_node_ref();
    let was_seen = use_state_eq(|| false);
    let setter = was_seen.setter();
    use_effect_with(canvas.clone(), move |canvas| {
        let report = Closure::new(move |_: f64, _: f64, is_visible: bool| {
            if is_visible {
                setter.set(true);
            }
        });
        let watch = canvas.cast().map(|canvas| Subscription::new(report, |report| watch_element(&canvas, report)));
        move || drop(watch)
    });

    let shown = was_seen.then_some(&**scene);
    let stand_ins = use_stand_ins();
    let builds = use_builds(shown, None, 0, &stand_ins);
    let time = if has_state(scene) { LATEST_REPLAYED_SECONDS } else { scene.view.moment.time };
    let view = View { moment: Moment::at(time), ..View::default() };
    let frame = shown.and_then(|scene| Frame::new(scene, &builds, &view, SIZE));
    use_canvas(&canvas, frame.map(Job::still), true, &dispatch);
    html!(<canvas ref={canvas} class="thumbnail" aria-hidden="true" />)
}
