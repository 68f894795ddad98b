//! Lies over the canvas for as long as a kernel is listed. It shows the buffers, and keeps the inspector supplied.

use super::run::{inspect, is_fed, present_run, use_outline, use_search};
use super::table::Tables;
use crate::browser::worker::use_answer;
use crate::draw::{Outcome, use_drawing};
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::{Button, Icon, badge, set_on};
use triptych_protocol::{SeekInvocation, Sought, TraceInvocation};
use yew::prelude::*;

/// Gives the workbench the inspected invocation's trace and values.
#[hook]
fn use_invocation(bench: &Workbench) {
    let view = &bench.scene().view;
    let question =
        view.invocation.and_then(|invocation| Some(TraceInvocation { run: present_run(bench)?, invocation }));
    let trace = use_answer(question.clone());
    let snapshot = use_answer(question.map(|trace| SeekInvocation { trace, step: view.step }));
    let setter = bench.set_invocation.clone();
    use_effect_with((trace, snapshot), move |answers| setter.set(answers.clone()));
}

/// Has whatever draws give back the kernel's storage. That is not cheap, so it is asked for only while it is needed.
#[hook]
fn use_storage(bench: &Workbench, is_wanted: bool) {
    let dispatch = bench.dispatch.clone();
    use_effect_with((is_wanted, bench.state.wants_storage), move |&(is_wanted, is_asked)| {
        if is_wanted != is_asked {
            dispatch.dispatch(Action::Change(Box::new(move |state| state.wants_storage = is_wanted)));
        }
    });
}

#[component]
pub fn Overlay() -> Html {
    let bench = &use_bench();
    let drawing = use_drawing();
    let answer = use_outline(bench);
    let outline = answer.get().and_then(|outline| outline.as_ref().ok());
    let is_chosen = use_state(|| false);
    let is_shown = bench.state.pass == bench.scene().shown_pass();
    let has_picture = !is_shown || outline.is_none_or(|outline| outline.has_picture);
    let shows_tables = *is_chosen || !has_picture;
    use_storage(bench, shows_tables || is_fed(bench));
    use_invocation(bench);

    // A pixel stands for the invocation that last wrote it.
    let (search, remark) = use_search(bench);
    let view = &bench.scene().view;
    let pixel = bench.pixel().filter(|_| view.invocation.is_none() && outline.is_some());
    let (owner, image) = (bench.clone(), view.output.clone());
    use_effect_with((pixel, present_run(bench)), move |&(pixel, _)| match pixel {
        Some(pixel) if has_picture => search.emit(Sought::WriterOfPixel(pixel, image)),
        Some(_) => owner.send(inspect([0; 3], None, None)),
        None => {}
    });

    let members = outline.map(|outline| outline.members.clone()).unwrap_or_default();
    let has_failed = matches!(drawing.outcome, Some(Outcome::Failed(_))) || outline.is_none();
    let close = has_picture.then(|| set_on(&is_chosen, false));
    html! {
        if has_failed {
        } else if shows_tables {
            <Tables {members} {close} />
        } else {
            <div class="over row">
                {remark.filter(|_| pixel.is_some()).map(|remark| badge("", remark)).unwrap_or_default()}
                {Button::worded(Icon::List, "Buffers").hint("Show the kernel's buffers and images as numbers").on(set_on(&is_chosen, true))}
            </div>
        }
    }
}
