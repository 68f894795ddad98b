//! The sliders and colour pickers that `controls` asks for.

use crate::browser::worker::{Keyed, use_answers};
use crate::inputs::number_input;
use crate::model::{Build, use_bench};
use crate::widgets::{Icon, notice};
use triptych_protocol::{Control, ListInputs};
use triptych_scene::{Inputs, View};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The attribute's value. Without names, it asks for all that the shader uses and that nothing else feeds.
    pub names: String,
}

/// A name is one that sets the input. So that of an array, a struct or a block gives all its parts.
fn is_named(control: &Control, name: &str) -> bool {
    control.path == name || control.names.iter().any(|(each, _)| each == name)
}

#[component]
pub fn ControlStrip(Props { names }: &Props) -> Html {
    let bench = &use_bench();
    let question =
        |build: &Build| Some(ListInputs { run: build.run(&Inputs::default(), View::default(), bench.size())? });
    let passes = bench.scene().passes.iter().zip(&bench.builds);
    let questions =
        passes.map(|(pass, build)| Keyed { key: pass.name.clone(), question: question(build), delay_ms: 0 });
    let answers = use_answers(questions.collect());
    let known: Vec<&Control> = answers.iter().filter_map(|answer| answer.get()).flat_map(|all| &all.values).collect();

    let names: Vec<_> = names.split([' ', ',', '\t', '\n']).filter(|name| !name.is_empty()).collect();
    let named = names.iter().flat_map(|name| known.iter().filter(move |control| is_named(control, name)));
    let free = known.iter().filter(|control| names.is_empty() && control.used && control.follows.is_none());
    let mut shown: Vec<&Control> = Vec::new();
    for control in named.chain(free) {
        // Passes share their values.
        if shown.iter().all(|other| other.path != control.path) {
            shown.push(control);
        }
    }

    let is_complete = answers.iter().all(|answer| answer.value.is_some());
    let unknown = names.iter().filter(|name| is_complete && !known.iter().any(|control| is_named(control, name)));
    let complaints: Vec<_> =
        unknown.map(|name| format!("In `controls`, the shader has no input named `{name}`.")).collect();
    let inputs = bench.inputs();
    html! {
        <>
            if !shown.is_empty() {
                <div class="control-strip" role="group" aria-label="Controls">
                    {for shown.iter().map(|control| number_input(control, &inputs, &bench.dispatch))}
                </div>
            }
            if !complaints.is_empty() {
                <div role="alert">{notice(Icon::Warning, html!(complaints.join(" ")), None)}</div>
            }
        </>
    }
}
