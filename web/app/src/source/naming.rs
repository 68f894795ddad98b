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
    let onsubmit = props.onsubmit.reform(move |event: SubmitEvent| {
        event.prevent_default();
        name.clone()
    });
    let setter = typed.setter();
    let input = html! {
        <TextField label="Name" autofocus=true placeholder={props.placeholder} initial={props.initial.clone()}
            oninput={move |name| setter.set(name)} />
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
