//! The texels that a pixel read from passes, and the way to the pixels that wrote them.

use super::panel::numbers;
use crate::draw::Drawing;
use crate::model::{Action, PassAction, Workbench};
use crate::widgets::{Button, Icon, muted, section, swatch};
use triptych_frame::{is_from_last_frame, replayed_moment};
use triptych_protocol::{Lookup, Trace};
use yew::prelude::*;

const MOST_LISTED: usize = 24;

fn is_finite(lookup: &Lookup) -> bool {
    lookup.value.iter().all(|value| value.is_finite())
}

/// Each texel once. Those that are not finite come first, and then the one that the inspector has stepped to.
fn listed<'a>(bench: &Workbench, trace: &'a Trace) -> (Vec<&'a Lookup>, usize) {
    let step = bench.scene().view.step;
    let groups: [&dyn Fn(&&Lookup) -> bool; 3] = [&|it| !is_finite(it), &|it| Some(it.step) == step, &|_| true];
    let mut listed: Vec<&Lookup> = Vec::new();
    for lookup in groups.into_iter().flat_map(|belongs| trace.lookups.iter().filter(belongs)) {
        if listed.len() == MOST_LISTED {
            return (listed, trace.lookups.len());
        }
        if listed.iter().all(|other| (&other.pass, other.pixel) != (&lookup.pass, lookup.pixel)) {
            listed.push(lookup);
        }
    }
    (listed, 0)
}

fn row(bench: &Workbench, is_replayable: bool, lookup: &Lookup) -> Option<Html> {
    let scene = bench.scene();
    let (name, pixel, step) = (&lookup.pass, lookup.pixel, lookup.step);
    let now = scene.view.moment;
    let is_earlier = is_from_last_frame(bench.state.pass, scene.pass_named(name)?);
    let frame = lookup.frame;
    let when = match frame {
        None => ", which nothing has written yet".into(),
        Some(frame) if is_earlier => format!(", in frame {frame}"),
        Some(_) => String::new(),
    };
    let place = format!("{name} at {}, {}{when}", pixel[0], pixel[1]);
    let go = frame.map(|frame| {
        let (pass, moment) = (name.clone(), replayed_moment(frame, &now));
        let label = if is_earlier && !is_replayable { "Replay to" } else { "Go to" };
        Button::icon(Icon::Leave, format!("{label} {place}"))
            .on(bench.on(move |_| Action::Pass(PassAction::Inspect { pass: pass.clone(), pixel, moment })))
    });
    let values = lookup.value.map(f64::from);
    let line = bench.origin(lookup.instruction).map(|place| format!(": {}", bench.name_place(place)));
    let title = format!("Step to this lookup{}", line.unwrap_or_default());
    Some(html! {
        <li>
            <button type="button" class={(!is_finite(lookup)).then_some("alarm")} {title}
                onclick={bench.on(move |_| Action::Step(Some(step)))}>
                {swatch(&values)}
                <span class="grow">{place}<small>{numbers(&values)}</small></span>
            </button>
            {go}
        </li>
    })
}

pub fn lookups(bench: &Workbench, drawing: &Drawing, trace: &Trace) -> Option<Html> {
    let is_replayable = drawing.is_replayable();
    let (listed, total) = listed(bench, trace);
    let list = html! {
        <>
            <ul class="findings lookups" aria-label="Lookups">{for listed.iter().filter_map(|it| row(bench, is_replayable, it))}</ul>
            if total > 0 { {muted(format!("Of {total} lookups. Step to any other to list it."))} }
            if !is_replayable {
                {muted("Going to the last frame replays from frame 0, without the edits and strokes made since.")}
            }
        </>
    };
    (!listed.is_empty()).then(|| section("Read from passes", list))
}

/// Offered once there is a buffer to watch.
pub fn nan_hunt(bench: &Workbench) -> Option<Html> {
    bench.scene().passes.iter().find(|pass| pass.kind.output().is_some())?;
    let is_hunting = bench.state.hunts_nan;
    let button = Button::text("Run until a NaN appears").pressed(is_hunting).enabled(bench.frame.is_some());
    Some(html! {
        <div class="section row wrapping">
            {button.on(bench.on(move |_| if is_hunting { Action::SetPaused(true) } else { Action::HuntNan }))}
            if is_hunting { <span class="muted" role="status">{"No buffer has had one yet."}</span> }
        </div>
    })
}
