//! The offer to add a file that a shader includes and the scene lacks.

use super::FromComputer;
use super::includes::TYPING_PAUSE_MS;
use super::library::supply_from_kept;
use crate::browser::Task;
use crate::browser::worker::ask;
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::{count, view_on_first_use};
use gloo::timers::future::TimeoutFuture;
use triptych_protocol::ListIncludes;
use yew::prelude::*;

pub fn missing_includes(bench: &Workbench) -> Html {
    html!(if bench.build.is_broken() && super::includes::may_include(bench.scene()) {
        { offer() }
    })
}

view_on_first_use! {
    in more;

    fn offer() -> Html {
        html!(<Offer />)
    }
}

/// What is among the files that the user has already handed over is added without asking.
#[component]
fn Offer() -> Html {
    let bench = use_bench();
    let missing = use_state_eq(Vec::<String>::new);
    let setter = missing.setter();
    use_effect_with((bench.state.opened, bench.state.edits), move |_| {
        let task = Task::spawn(async move {
            TimeoutFuture::new(TYPING_PAUSE_MS).await;
            let found = supply_from_kept(bench.scene()).await;
            if !found.is_empty() {
                return bench.send(Action::AddFiles(found));
            }
            let includes = ask(ListIncludes::of(bench.scene())).await.unwrap_or_default();
            setter.set(includes.missing.into_iter().map(|missing| missing.beside).collect());
        });
        move || drop(task)
    });
    let others = missing.len().saturating_sub(1);
    html! {
        if let Some(first) = missing.first() {
            <div class="notice missing" role="group" aria-label="Missing files">
                <p>
                    <code>{first}</code>
                    {if others == 0 { " is missing.".into() } else { format!(" and {} are missing.", count(others, "other file")) }}
                </p>
                <FromComputer />
            </div>
        }
    }
}
