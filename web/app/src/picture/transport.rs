//! Play, pause and scrub.

use crate::model::{Action, use_bench};
use crate::widgets::{Button, Icon, NumberField, input_of};
use gloo::timers::callback::Interval;
use triptych_scene::Moment;
use yew::prelude::*;

/// The slider grows by this many seconds whenever the time reaches its end.
const SPAN: f64 = 60.0;
const READOUT_MS: u32 = 100;

#[component]
pub fn Transport() -> Html {
    let bench = &use_bench();
    let paused = bench.scene().view.paused;
    let refresh = use_force_update();
    let running = !paused && bench.state.visible && bench.is_animated();
    use_effect_with(running, move |&running| {
        let timer = running.then(|| Interval::new(READOUT_MS, move || refresh.force_update()));
        move || drop(timer)
    });

    let Moment { time, frame, .. } = bench.state.clock.moment();
    let has_passes = bench.scene().passes.len() > 1;
    let end = (time / SPAN).ceil().max(1.0) * SPAN;
    let dispatch = bench.dispatch.clone();
    let scrub = Callback::from(move |time| {
        dispatch.dispatch(Action::SetPaused(true));
        dispatch.dispatch(Action::SetTime(time));
    });
    let (icon, label) = if paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
    html! {
        <div class="bar transport">
            {Button::icon(icon, label).on(bench.on(move |_| Action::SetPaused(!paused)))}
            {Button::icon(Icon::First, "Rewind").on(bench.on(|_| Action::SetTime(0.0)))}
            if has_passes || paused && bench.is_animated() {
                {Button::icon(Icon::Last, "Next frame").on(bench.on(|_| Action::NextFrame))}
            }
            <input type="range" class="grow" aria-label="Time" min="0" max={end.to_string()} step="0.01"
                value={time.to_string()} oninput={scrub.reform(|event: InputEvent| input_of(&event).value_as_number())} />
            <span class="row" onfocusin={bench.on(|_| Action::SetPaused(true))}>
                <NumberField label="Time in seconds" value={(time * 100.0).round() / 100.0} onchange={scrub} />
            </span>
            <span class="muted">{"s"}</span>
            if has_passes {
                <span class="row frame-number" onfocusin={bench.on(|_| Action::SetPaused(true))}>
                    <span class="muted">{"frame"}</span>
                    <NumberField label="Frame" value={f64::from(frame)} onchange={bench.on(|frame: f64| Action::SetFrame(frame as u32))} />
                </span>
            }
        </div>
    }
}
