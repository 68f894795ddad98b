//! The control of a scalar, a vector or a matrix.

use crate::model::{Action, Dispatch};
use crate::widgets::{Button, Icon, NumberField, hex, input_of};
use triptych_protocol::{Control, ScalarKind};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub control: Control,
    /// What the user has set.
    pub value: Option<Vec<f64>>,
    pub dispatch: Dispatch,
}

/// The number that a float's shortest digits stand for: 0.1, and not 0.10000000149.
fn shortest(number: f64) -> f64 {
    let single = number as f32;
    if f64::from(single) == number {
        crate::browser::parse_number(&single.to_string()).unwrap_or(number)
    } else {
        number
    }
}

/// A value outlives a change of its type. As when it is drawn, one number does what it does in a constructor,
/// and the default fills any other lack.
fn components(control: &Control, value: Option<&[f64]>) -> Vec<f64> {
    let component = |(at, default): (usize, &f64)| match value {
        Some([only]) if control.columns == 1 || at % control.rows == at / control.rows => *only,
        Some([_]) => 0.0,
        _ => value.and_then(|value| value.get(at)).copied().unwrap_or(shortest(*default)),
    };
    control.default.iter().enumerate().map(component).collect()
}

fn component_name(control: &Control, at: usize) -> String {
    match (control.columns, control.rows) {
        (1, 1) => control.path.clone(),
        (1, _) => format!("{}.{}", control.path, ["x", "y", "z", "w"].get(at).unwrap_or(&"")),
        (_, rows) => format!("{}[{}][{}]", control.path, at / rows, at % rows),
    }
}

fn from_hex(colour: &str) -> impl Iterator<Item = f64> {
    let [_, channels @ ..] = u32::from_str_radix(colour.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    channels.into_iter().map(|byte| (f64::from(byte) / 0.255).round() / 1000.0)
}

fn component(control: &Control, at: usize, value: f64, set: Callback<f64>) -> Html {
    let label = component_name(control, at);
    if control.kind == ScalarKind::Bool {
        let onchange = set.reform(|event: Event| f64::from(u8::from(input_of(&event).checked())));
        return html!(<input type="checkbox" aria-label={label} checked={value != 0.0} {onchange} />);
    }
    let ([low, high], step) = if control.is_colour { ([0.0, 1.0], 0.001) } else { (control.range, control.step) };
    html! {
        <>
            <NumberField label={label.clone()} {value} onchange={&set} />
            if control.columns == 1 {
                <input type="range" aria-label={label} min={low.to_string()} max={high.to_string()}
                    step={step.to_string()} value={value.to_string()}
                    oninput={set.reform(|event: InputEvent| input_of(&event).value_as_number())} />
            }
        </>
    }
}

#[component]
pub fn NumberInput(Props { control, value, dispatch }: &Props) -> Html {
    let numbers = components(control, value.as_deref());
    let (path, dispatch) = (control.path.clone(), dispatch.clone());
    let set = Callback::from(move |value| dispatch.dispatch(Action::SetValue(path.clone(), value)));
    let name = control.label.as_ref().unwrap_or(&control.path);
    let row = |controls, button| super::row(name, &control.type_name, control.used, controls, button);

    if let (Some(source), None) = (&control.follows, value) {
        let fix = Button::link("Set").hint(format!("Set {name}")).on(set.reform(move |_| Some(numbers.clone())));
        return row(html!(<><span class="muted">{format!("Follows the {source}.")}</span>{fix}</>), None);
    }

    let cell = |at: usize| {
        let all = numbers.clone();
        let set = set.reform(move |number| {
            Some(all.iter().enumerate().map(|(index, old)| if index == at { number } else { *old }).collect())
        });
        component(control, at, numbers[at], set)
    };
    let height = if control.columns == 1 { 1 } else { control.rows };
    let indices: Vec<_> = (0..numbers.len()).collect();
    let alpha = numbers.get(3).copied();
    let pick = set.reform(move |event: InputEvent| Some(from_hex(&input_of(&event).value()).chain(alpha).collect()));
    let controls = html! {
        <>
            <div class="components">
                for column in indices.chunks(height) { <div class="column">{for column.iter().copied().map(cell)}</div> }
            </div>
            if control.is_colour {
                <input type="color" aria-label={format!("{} as a colour", control.path)} value={hex(&numbers)} oninput={pick} />
            }
        </>
    };
    row(controls, value.as_ref().map(|_| Button::icon(Icon::Reset, format!("Reset {name}")).on(set.reform(|_| None))))
}
