//! What the interpreter finds wrong with the whole dispatch, each with the way to its accesses.

use super::run::{present_run, use_search};
use crate::browser::Task;
use crate::browser::worker::ask;
use crate::draw::sentence;
use crate::model::{Shared, Workbench, use_bench};
use crate::widgets::{Button, Icon, notice};
use triptych_protocol::{Access, CheckKernel, Hazard, KernelCheck, Run, Sought};
use yew::prelude::*;

const MOST_LISTED: usize = 20;

/// The check of a dispatch, as far as it has come.
#[hook]
fn use_check(run: Option<Run>) -> Option<Shared<KernelCheck>> {
    let run = Shared::from(use_memo(run, Clone::clone));
    let latest = use_state(|| None::<(Shared<Option<Run>>, Shared<KernelCheck>)>);
    let setter = latest.setter();
    use_effect_with(run.clone(), move |run| {
        let asked = run.clone();
        let task = Task::spawn(async move {
            let Some(run) = &*asked else { return };
            // The picture says why a dispatch cannot run.
            while let Ok(Ok(check)) = ask(CheckKernel(run.clone())).await {
                let is_done = check.progress.is_none();
                setter.set(Some((asked.clone(), Shared::new(check))));
                if is_done {
                    break;
                }
            }
        });
        move || drop(task)
    });
    latest.as_ref().filter(|(asked, _)| *asked == run).map(|(_, check)| check.clone())
}

fn hazard(bench: &Workbench, Hazard { message, accesses, times, .. }: &Hazard, search: &Callback<Sought>) -> Html {
    let link = |access: &Access| {
        let what = match (accesses.len(), access.is_write) {
            (1, _) => "Go there",
            (_, true) => "Go to the write",
            (_, false) => "Go to the read",
        };
        let place = bench.origin(access.instruction).map(|place| format!(", {}", bench.name_place(place)));
        let sought = Sought::Access(access.clone());
        html!(<>{" "}{Button::link(format!("{what}{}", place.unwrap_or_default())).on(search.reform(move |_| sought.clone()))}</>)
    };
    let repeats = (*times > 1).then(|| format!(" It happens {times} times."));
    notice(Icon::Warning, html!(<>{sentence(message)}{repeats}{for accesses.iter().map(link)}</>), None)
}

#[component]
pub fn Hazards() -> Html {
    let bench = &use_bench();
    let check = use_check(present_run(bench));
    let (search, _) = use_search(bench);
    let hazards = check.as_ref().map_or(&[][..], |check| &check.hazards);
    let progress = check.as_ref().and_then(|check| check.progress);
    let is_done = check.is_some() && progress.is_none();
    html! {
        <div class="hazards" data-checked={is_done.to_string()}>
            for each in hazards.iter().take(MOST_LISTED) { {hazard(bench, each, &search)} }
            if let Some(percent) = progress {
                <div aria-live="off">{notice(Icon::Info, html!(format!("Checking for races: {percent}%")), None)}</div>
            }
        </div>
    }
}
