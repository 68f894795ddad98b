//! Errors and warnings, underlined and listed.

use crate::code::Underline;
use crate::model::{Action, PassAction, Workbench};
use crate::widgets::{Button, Icon, count, notice};
use triptych_protocol::Problem;
use triptych_scene::PassKind;
use yew::prelude::*;

/// Beyond these, more reports only slow the typing that would mend the first.
const MOST_LISTED: usize = 100;
const MOST_UNDERLINED: usize = 500;

fn severity(problem: &Problem) -> &'static str {
    if problem.is_error { "error" } else { "warning" }
}

pub fn underlines(problems: &[Problem], file: u32) -> Vec<Underline> {
    let places = problems.iter().flat_map(|problem| problem.places.iter().map(move |place| (problem, place)));
    places
        .filter(|(_, place)| place.file == file)
        .take(MOST_UNDERLINED)
        .map(|(problem, place)| Underline {
            range: place.range,
            severity: severity(problem),
            message: problem.message.clone(),
        })
        .collect()
}

/// `show_defines` leads to their field, where there is one.
pub fn list(bench: &Workbench, show_defines: Option<Callback<MouseEvent>>) -> Html {
    if let Some(reason) = &bench.build.compiled.failure {
        return notice(Icon::Error, html!(format!("The compiler stopped on this source: {reason}")), None);
    }
    let problems = bench.build.compiled.get().map_or(&[][..], |compiled| &compiled.problems);
    html! {
        <>
            if let Some(validation) = bench.build.validation() {
                {notice(if validation.refused.is_some() { Icon::Error } else { Icon::Info }, html!({&validation.summary}), None)}
            }
            if !problems.is_empty() {
                <ul class="problems" aria-label="Problems">
                    {for problems.iter().take(MOST_LISTED).map(|problem| item(bench, problem, &show_defines))}
                    if problems.len() > MOST_LISTED {
                        <li class="notice muted">{format!("and {} more", problems.len() - MOST_LISTED)}</li>
                    }
                </ul>
            }
        </>
    }
}

/// Names the passes whose errors are not in the list, because the listed pass has none.
pub fn elsewhere(bench: &Workbench) -> Html {
    let broken = bench
        .builds
        .iter()
        .enumerate()
        .filter(|(index, build)| *index != bench.state.pass && build.is_broken() && !bench.build.is_broken());
    let link = |(index, _): (usize, _)| {
        let open = bench.on(move |_| Action::Pass(PassAction::Open(index)));
        html!(<>{" "}{Button::link(bench.scene().passes[index].name.clone()).on(open)}</>)
    };
    let links: Vec<Html> = broken.map(link).collect();
    html!(if !links.is_empty() {
        { notice(Icon::Error, html!(<>{"There are errors in"}{for links}</>), None) }
    })
}

/// Pasted text lands in the image pass, whatever it was written for.
pub fn misplaced(bench: &Workbench) -> Option<Html> {
    let kind = bench.build.compiled.get()?.resolved?.kind;
    let name = bench.scene().next_pass_name(kind).filter(|_| kind != bench.pass().kind)?;
    let message = match kind {
        PassKind::Sound => "This text makes sound, and the picture shows its samples as colours. ",
        _ => "This text draws a cube, and the picture shows one face of it. ",
    };
    let convert =
        Button::link(format!("Make it the pass {name}")).on(bench.on(move |_| Action::Pass(PassAction::Convert(kind))));
    Some(notice(Icon::Info, html!(<>{message}{convert}</>), None))
}

fn item(bench: &Workbench, problem: &Problem, show_defines: &Option<Callback<MouseEvent>>) -> Html {
    let place = problem.places.first().copied();
    let onclick =
        place.map(|place| bench.on(move |_| Action::Jump(place))).or(problem.define.and(show_defines.clone()));
    let name = place.map(|place| bench.name_place(place)).or(problem.define.map(|_| "Defines".into()));
    let repeats = problem.places.len().saturating_sub(1);
    let repeats = (repeats > 0).then(|| format!("The same is missing in {}.", count(repeats, "other place")));
    html! {
        <li class={severity(problem)}>
            <button type="button" {onclick}>
                {if problem.is_error { Icon::Error } else { Icon::Warning }.view()}
                <span class="unseen">{severity(problem)}</span>
                <span class="grow">
                    {&problem.message}
                    for note in problem.notes.iter().chain(&repeats) { <small>{note}</small> }
                </span>
                <span class="place">{name}</span>
            </button>
        </li>
    }
}
