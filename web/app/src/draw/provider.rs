//! The picture pane's drawing, as a context.

use super::{Drawing, Job, Playing, Probe, use_canvas};
use crate::contexts::use_provided;
use crate::model::{Panel, Workbench, use_bench};
use yew::html::ChildrenProps;
use yew::prelude::*;

#[hook]
pub fn use_drawing() -> Drawing {
    use_provided()
}

/// `None` until every pass is lowered.
fn job_of(bench: &Workbench) -> Option<Job> {
    let state = &bench.state;
    let mut frame = bench.frame.clone()?;
    frame.course.stops_at_nan = state.hunts_nan;
    let is_playing = (bench.is_animated() || state.hunts_nan) && !state.scene.view.paused;
    let playing = is_playing.then(|| Playing { clock: state.clock.clone(), channels: state.channels.clone() });
    let is_kernel = bench.build.is_kernel();
    // A profile needs what the pass has read, as the inspector does.
    let is_profiled = state.panel == Panel::Profile && !is_playing && bench.set_reading.is_some();
    let pixel = bench.pixel().or(is_profiled.then_some([0, 0])).filter(|_| !is_kernel);
    let is_probed =
        pixel.is_some() || state.scene.view.vertex.is_some() || is_kernel && state.wants_storage && !is_playing;
    let probe =
        is_probed.then(|| Probe { pixel, pass: bench.pass().name.clone(), set_reading: bench.set_reading.clone() });
    Some(Job { frame, playing, probe })
}

#[component]
pub fn DrawingProvider(ChildrenProps { children }: &ChildrenProps) -> Html {
    let bench = use_bench();
    let present = job_of(&bench);
    let is_present = present.is_some();

    // An animation goes on while the edit that will replace it is lowered.
    let last = use_mut_ref(|| None::<Job>);
    let may_go_on = bench.has_modules() && !bench.scene().view.paused;
    let animation = last.take().filter(|last| last.playing.is_some() && may_go_on);
    let job = present.or(animation);
    last.replace(job.clone());

    let mut drawing = use_canvas(&bench.canvas, job, bench.state.visible, &bench.dispatch);
    drawing.settled &= is_present;
    html!(<ContextProvider<Drawing> context={drawing}>{children.clone()}</ContextProvider<Drawing>>)
}
