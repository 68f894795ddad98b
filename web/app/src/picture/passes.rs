//! Which pass the picture shows, and how its values become colours.

use super::settings::range_fields;
use crate::model::{Action, PassAction, use_bench};
use crate::widgets::{Select, spacer};
use yew::prelude::*;

#[component]
pub fn PassBar() -> Html {
    let bench = &use_bench();
    let scene = bench.scene();
    let options: Vec<_> =
        scene.passes.iter().enumerate().map(|(index, pass)| (index.to_string(), pass.name.clone())).collect();
    let onchange = bench.on(|index: String| Action::Pass(PassAction::Show(index.parse().unwrap_or(usize::MAX))));
    html! {
        <div class="bar shown">
            <span class="muted">{"Show"}</span>
            <Select label="Pass in the picture" {options} value={scene.shown_pass().to_string()} {onchange} />
            {spacer()}
            if scene.view.pass.is_some() {
                <span class="muted">{"from"}</span>{range_fields(bench)}
            }
        </div>
    }
}
