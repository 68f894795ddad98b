//! The choice of a fact: one of those that hold now, or any other.

use crate::draw::{Drawing, use_drawing};
use crate::inspector::gpu_differs;
use crate::model::{Workbench, use_bench};
use crate::widgets::{Button, Select, TextField, muted};
use triptych_protocol::Fact;
use yew::prelude::*;

/// Of messages, and of findings.
const MOST_OFFERED: usize = 4;

type MakeFact = fn(String) -> Fact;

const KINDS: [(&str, MakeFact); 4] = [
    ("The listing contains", Fact::Lists),
    ("A message contains", Fact::Message),
    ("A finding at the pixel contains", Fact::Finding),
    ("The GPU and the CPU differ at the pixel", |_| Fact::Differs),
];

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for text in texts {
        if kept.len() < MOST_OFFERED && kept.iter().all(|other| other != text) {
            kept.push(text.into());
        }
    }
    kept
}

/// Each with its words.
fn present_facts(bench: &Workbench, drawing: &Drawing) -> Vec<(String, Fact)> {
    let problems = bench.builds.iter().filter_map(|build| build.compiled.get()).flat_map(|compiled| &compiled.problems);
    let messages = distinct(problems.map(|problem| problem.message.as_str())).into_iter();
    // The numbers after a colon are those of the present code.
    let findings = bench.trace().into_iter().flat_map(|trace| &trace.findings);
    let findings = distinct(findings.filter_map(|finding| finding.message.split(": ").next())).into_iter();
    let mut facts = Vec::from_iter(messages.map(|text| (format!("The message: {text}"), Fact::Message(text))));
    facts.extend(findings.map(|text| (format!("The finding: {text}"), Fact::Finding(text))));
    facts.extend(gpu_differs(bench, drawing).then(|| (KINDS[3].0.into(), Fact::Differs)));
    facts
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Callback<Fact>,
}

#[component]
pub fn Facts(Props { start }: &Props) -> Html {
    let bench = &use_bench();
    let present = present_facts(bench, &use_drawing());
    let kind = use_state(|| KINDS[0].0.to_string());
    let text = use_state(String::new);

    let make = KINDS.iter().find(|row| row.0 == *kind).map_or(KINDS[0].1, |row| row.1);
    let chosen = make(text.trim().into());
    let takes_text = chosen != Fact::Differs;
    let lacks_pixel = bench.pixel().is_none() && chosen == Fact::Differs;
    let is_ready = !lacks_pixel && (!takes_text || !text.trim().is_empty());
    let begin = start.clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        begin.emit(chosen.clone());
    };
    let options = Vec::from_iter(KINDS.map(|(name, _)| (name.to_string(), name.to_string())));
    let (set_kind, set_text) = (kind.setter(), text.setter());
    html! {
        <>
            <p>{"Takes away all the code that a fact does not need. What should stay true?"}</p>
            for (words, fact) in present { {Button::text(words).on(start.reform(move |_| fact.clone()))} }
            <form class="row" {onsubmit}>
                <Select label="Fact" {options} value={(*kind).clone()} onchange={move |kind| set_kind.set(kind)} />
                if takes_text { <TextField label="Text" initial={(*text).clone()} oninput={move |text| set_text.set(text)} /> }
                <button type="submit" class="button outlined" disabled={!is_ready}>{"Reduce"}</button>
            </form>
            if bench.pixel().is_none() { {muted("For a wrong picture, first inspect a pixel that shows it.")} }
        </>
    }
}
