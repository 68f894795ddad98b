//! Renaming, moving and removing the listed pass.

use super::naming::{DialogProps, NameForm};
use crate::model::{Action, PassAction, use_bench};
use crate::widgets::{Button, Dialog, field, muted};
use yew::prelude::*;

#[component]
pub fn PassDialog(props: &DialogProps) -> Html {
    let bench = &use_bench();
    let finish = props.finish(bench).reform(Action::Pass);
    let (index, initial) = (bench.state.pass, bench.pass().name.clone());
    let names: Vec<_> = bench.scene().passes.iter().map(|pass| pass.name.clone()).collect();
    let taken: Vec<_> = names.iter().filter(|name| **name != initial).cloned().collect();
    let move_to = |label, place: Option<usize>| {
        let onclick = bench.on(move |_| Action::Pass(PassAction::MoveTo(place.unwrap_or(index))));
        Button::text(label).enabled(place.is_some_and(|place| place < names.len())).on(onclick)
    };
    let order = html! {
        <>
            {muted(format!("Each frame runs {}.", names.join(", then ")))}
            <div class="row">{move_to("Run it earlier", index.checked_sub(1))}{move_to("Run it later", Some(index + 1))}</div>
        </>
    };
    html! {
        <Dialog title="Pass" onclose={&props.onclose}>
            <NameForm {initial} {taken} advice="The channels that show it keep showing it." verb="Rename"
                onsubmit={finish.reform(PassAction::Rename)}>
                {Button::text("Remove the pass and its text").enabled(names.len() > 1).on(finish.reform(|_| PassAction::Remove))}
            </NameForm>
            {field("Order", order)}
        </Dialog>
    }
}
