//! One invocation's run. Its findings and variables are shown as a pixel's are.

use super::run::inspect;
use crate::draw::{sentence, use_drawing};
use crate::inspector::details;
use crate::model::use_bench;
use crate::widgets::{Button, Icon, NumberField, empty, muted};
use yew::prelude::*;

#[component]
pub fn InvocationPanel() -> Html {
    let bench = &use_bench();
    let drawing = &use_drawing();
    let Some(invocation) = bench.scene().view.invocation else {
        let start = Button::text("Inspect the first invocation").on(bench.on(|_| inspect([0; 3], None, None)));
        let message =
            "Choose a pixel or a cell to go to the invocation that last wrote it, and to step through its run.";
        return empty(Icon::Inspect, html!(<>{message}<span class="action">{start}</span></>));
    };
    let coordinate = |(axis, label): (usize, &'static str)| {
        let onchange = bench.on(move |value: f64| {
            let mut moved = invocation;
            moved[axis] = value as u32;
            inspect(moved, None, None)
        });
        html!(<NumberField {label} value={f64::from(invocation[axis])} {onchange} />)
    };
    let remark = match (bench.trace.get(), &bench.trace.failure) {
        (Some(Ok(trace)), _) => {
            trace.cut_short.as_deref().map(|reason| html!(<p class="remark">{sentence(reason)}</p>))
        }
        (Some(Err(reason)), _) | (_, Some(reason)) => Some(muted(sentence(reason))),
        _ => Some(muted("Running…")),
    };
    let is_busy = !(bench.trace.fresh && bench.snapshot.fresh);
    html! {
        <>
            <div class="section" aria-busy={is_busy.to_string()}>
                <div class="row triple">
                    <span class="muted">{"Invocation"}</span>
                    {for ["Invocation x", "Invocation y", "Invocation z"].into_iter().enumerate().map(coordinate)}
                </div>
                {remark.unwrap_or_default()}
            </div>
            {details(bench, drawing)}
        </>
    }
}
