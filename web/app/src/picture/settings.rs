//! The picture's size, and how an output becomes a colour.

use crate::model::{Action, Workbench, use_bench};
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Dialog, Icon, NumberField, Select, checkbox, field, set_on};
use triptych_scene::MAX_SIZE;
use yew::prelude::*;

#[component]
pub fn Settings() -> Html {
    let bench = &use_bench();
    let open = use_state(|| false);
    let view = &bench.scene().view;
    let changed = view.size.is_some() || view.range.is_some() || view.output.is_some() || view.alpha;
    html! {
        <>
            {Button::icon(Icon::Frame, "Size, output and range").pressed(changed).on(set_on(&open, true))}
            if *open {
                {dialog(bench.clone(), set_on(&open, false))}
            }
        </>
    }
}

type Set = fn(Option<[f64; 2]>) -> Action;

/// Two numbers with a word between them. Typing either fixes both.
fn pair(bench: &Workbench, [first, between, second]: [&'static str; 3], values: [f64; 2], set: Set) -> Html {
    let number = |label, at: usize| {
        let onchange = bench.on(move |value| set(Some(if at == 0 { [value, values[1]] } else { [values[0], value] })));
        html!(<NumberField {label} value={values[at]} {onchange} />)
    };
    html!(<>{number(first, 0)}<span class="muted">{between}</span>{number(second, 1)}</>)
}

/// The box that leaves such a pair automatic.
fn switch(bench: &Workbench, label: &'static str, automatic: bool, values: [f64; 2], set: Set) -> Html {
    checkbox(label, automatic, bench.on(move |automatic: bool| set((!automatic).then_some(values))))
}

fn size(bench: &Workbench) -> Html {
    let set: Set = |size| Action::SetSize(size.map(|size| size.map(|side| (side as u32).clamp(1, MAX_SIZE))));
    let values = bench.size().map(f64::from);
    let switch = switch(bench, "Fit the pane", bench.scene().view.size.is_none(), values, set);
    html!(<div class="row pair">{pair(bench, ["Width", "×", "Height"], values, set)}{switch}</div>)
}

fn range_values(bench: &Workbench) -> [f64; 2] {
    let suited = [0.0, if bench.output().is_some_and(|output| output.is_integer) { 255.0 } else { 1.0 }];
    bench.scene().view.range.unwrap_or(suited)
}

pub fn range_fields(bench: &Workbench) -> Html {
    pair(bench, ["Value drawn as black", "to", "Value drawn as white"], range_values(bench), Action::SetRange)
}

fn range(bench: &Workbench) -> Html {
    let is_automatic = bench.scene().view.range.is_none();
    let switch = switch(bench, "Suit the type", is_automatic, range_values(bench), Action::SetRange);
    html!(<div class="row pair">{range_fields(bench)}{switch}</div>)
}

fn output(bench: &Workbench) -> Option<Html> {
    let outputs = bench.shown().lowered()?.outputs.iter();
    let options: Vec<_> = outputs.map(|output| (output.name.clone(), output.name.clone())).collect();
    let value = bench.output()?.name.clone();
    Some(field("Output", html!(<Select label="Output" {options} {value} onchange={bench.on(Action::SetOutput)} />)))
}

view_on_first_use! {
    in more;

    fn dialog(bench: Workbench, onclose: Callback<()>) -> Html {
        html! {
            <Dialog title="Picture" {onclose}>
                {field("Size", size(&bench))}
                {output(&bench).unwrap_or_default()}
                {field("Range", range(&bench))}
                {checkbox("Keep the shader's alpha", bench.scene().view.alpha, bench.on(Action::SetAlpha))}
            </Dialog>
        }
    }
}
