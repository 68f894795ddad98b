//! The form in which a file or a pass gets its name.

use crate::model::{Action, Workbench};
use crate::widgets::{TextField, field, muted, spacer};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub onclose: Callback<()>,
}

impl DialogProps {
    /// What takes an action and then closes the dialog.
    pub fn finish(&self, bench: &Workbench) -> Callback<Action> {
        let (dispatch, close) = (bench.dispatch.clone(), self.onclose.clone());
        Callback::from(move |action| {
            dispatch.dispatch(action);
            close.emit(());
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub initial: String,
    #[prop_or_default]
    pub placeholder: &'static str,
    /// The names of all the others.
    pub taken: Vec<String>,
    pub advice: &'static str,
    pub verb: &'static str,
    pub onsubmit: Callback<String>,
    /// Further buttons.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn NameForm(props: &Props) -> Html {
    let typed = use_state(|| props.initial.clone());
    let name = typed.trim().to_owned();
    let is_taken = props.taken.contains(&name);
    let disabled = is_taken || name.is_empty();
    // Keys can come faster than the page is rendered, so Enter does not go by the name of the last render.
    let latest = use_mut_ref(|| name.clone());
    let (submitted, taken, report) = (latest.clone(), props.taken.clone(), props.onsubmit.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let name = submitted.borrow().trim().to_owned();
        if !name.is_empty() && !taken.contains(&name) {
            report.emit(name);
        }
    };
    let setter = typed.setter();
    let oninput = move |text: String| {
        latest.replace(text.clone());
        setter.set(text);
    };
    let input = html! {
        <TextField label="Name" autofocus=true placeholder={props.placeholder} initial={props.initial.clone()} {oninput} />
    };
    html! {
        <form class="field" {onsubmit}>
            {field("Name", input)}
            {muted(if is_taken { "Another has this name." } else { props.advice })}
            <div class="row wrapping">
                {props.children.clone()}
                {spacer()}
                <button class="button primary" {disabled}>{props.verb}</button>
            </div>
        </form>
    }
}
