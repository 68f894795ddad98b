//! The frame rate, and the time of each pass.

use crate::browser::{Task, now};
use crate::draw::{Surface, use_drawing};
use crate::model::use_bench;
use crate::widgets::{muted, section};
use gloo::timers::future::TimeoutFuture;
use triptych_backend::PassTime;
use yew::prelude::*;

/// Timing draws a frame once more, so it is done seldom.
const PERIOD_MS: u32 = 1000;

fn frames_shown(canvas: &NodeRef) -> f64 {
    let count = canvas.cast::<web_sys::Element>().and_then(|canvas| canvas.get_attribute("data-frames"));
    count.and_then(|count| count.parse::<u32>().ok()).unwrap_or(0).into()
}

/// Measures once, or for as long as the picture plays.
async fn measure(surface: &Surface, canvas: Option<NodeRef>, report: impl Fn(Vec<PassTime>), rate: impl Fn(f64)) {
    loop {
        // A newer frame can overtake the request, and the last times then stay.
        if let Some(times) = surface.pass_times().await {
            report(times);
        }
        let Some(canvas) = &canvas else { return };
        let (frames, began) = (frames_shown(canvas), now());
        TimeoutFuture::new(PERIOD_MS).await;
        rate((frames_shown(canvas) - frames) / (now() - began));
    }
}

#[component]
pub fn Times() -> Html {
    let bench = &use_bench();
    let drawing = use_drawing();
    let times = use_state_eq(Vec::<PassTime>::new);
    let rate = use_state_eq(|| None::<f64>);
    let is_on_cpu = drawing.drawn().is_some_and(|drawn| drawn.backend == "cpu");
    let is_playing = bench.is_animated() && !bench.scene().view.paused && !is_on_cpu;

    let frame = bench.frame.clone().filter(|_| drawing.settled && drawing.drawn().is_some() && !is_on_cpu);
    let (surface, canvas, set_times, set_rate) = (drawing.surface, bench.canvas.clone(), times.setter(), rate.setter());
    use_effect_with((frame, is_playing), move |(frame, is_playing)| {
        let canvas = is_playing.then_some(canvas);
        let work = async move {
            measure(&surface, canvas, |times| set_times.set(times), |rate| set_rate.set(Some(rate))).await;
        };
        let task = frame.is_some().then(|| Task::spawn(work));
        move || drop(task)
    });

    let rate = match *rate {
        Some(rate) if is_playing => format!("{rate:.0} frames a second"),
        None if is_playing => "measuring…".into(),
        _ => "not playing".into(),
    };
    let method = if times.iter().all(|time| time.is_from_timestamps) {
        "From the GPU's timestamps, which a browser may round."
    } else {
        "This GPU gives no timestamps here, so these include the wait for its report."
    };
    let content = html! {
        if is_on_cpu {
            {muted("The CPU draws this picture, so there are no times of the GPU.")}
        } else {
            <dl class="facts times">
                <dt>{"Frame rate"}</dt><dd>{rate}</dd>
                for time in &*times { <dt>{&time.pass}</dt><dd>{format!("{:.2} ms", time.milliseconds)}</dd> }
            </dl>
            if !times.is_empty() { {muted(method)} }
        }
    };
    section("Time", content)
}
