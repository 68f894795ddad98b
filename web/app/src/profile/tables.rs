//! Functions and loops.

use crate::model::{Action, Workbench};
use crate::widgets::Button;
use triptych_protocol::Profile;
use yew::prelude::*;

pub fn percent(share: f64) -> String {
    if share < 0.001 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) }
}

/// `12,345`.
pub fn thousands(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", thousands(number / 1000), number % 1000) }
}

/// A name that leads to its place in the source, if it has one.
fn link(bench: &Workbench, instruction: u32, name: String) -> Html {
    match bench.shown().origin(instruction) {
        Some(place) => Button::link(name).on(bench.on(move |_| Action::Jump(place))),
        None => name.into(),
    }
}

fn table(headings: [&'static str; 4], rows: Vec<(Html, [String; 3])>) -> Html {
    html! {
        if !rows.is_empty() {
            <div class="section">
                <table class="table counts">
                    <thead><tr>for heading in headings { <th scope="col">{heading}</th> }</tr></thead>
                    <tbody>
                        for (name, numbers) in rows { <tr><td>{name}</td>for number in numbers { <td>{number}</td> }</tr> }
                    </tbody>
                </table>
            </div>
        }
    }
}

fn for_each_pixel(profile: &Profile, count: u64) -> String {
    format!("{:.1}", count as f64 / profile.pixels.max(1) as f64)
}

pub fn function_table(bench: &Workbench, profile: &Profile) -> Html {
    let rows = profile.functions.iter().map(|function| {
        let [whole, own] = [function.with_callees, function.own].map(|count| percent(profile.share(count)));
        (
            link(bench, function.instruction, function.name.clone()),
            [whole, own, for_each_pixel(profile, function.calls)],
        )
    });
    table(["Function", "With callees", "Own", "Calls a pixel"], rows.collect())
}

pub fn loop_table(bench: &Workbench, profile: &Profile) -> Html {
    let rows = profile.loops.iter().map(|each| {
        let place = bench.shown().origin(each.instruction).map(|place| bench.name_place(place));
        let name = link(bench, each.instruction, place.unwrap_or(format!("instruction {}", each.instruction)));
        (name, [format!("{:.1}", each.mean()), thousands(each.most), for_each_pixel(profile, each.runs)])
    });
    table(["Loop", "Mean count", "Most", "Runs a pixel"], rows.collect())
}
