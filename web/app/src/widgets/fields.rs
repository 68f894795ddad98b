//! Form controls. Each leaves alone what is being typed, until the value that it stands for changes.

use wasm_bindgen::JsCast;
use web_sys::{File, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// The control that an event came from, also inside a shadow root.
pub fn input_of(event: &Event) -> HtmlInputElement {
    event.composed_path().get(0).unchecked_into()
}

/// A hidden input, for a button to click.
pub fn file_input(node: &NodeRef, accept: Option<&'static str>, pick: Callback<File>) -> Html {
    let onchange = move |event: Event| {
        let input = input_of(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            pick.emit(file);
        }
        // Otherwise the same file could not be picked again.
        input.set_value("");
    };
    html!(<input type="file" hidden=true ref={node} {accept} {onchange} />)
}

/// As [`file_input`], for one file or more.
pub fn files_input(node: &NodeRef, accept: Option<&'static str>, pick: Callback<Vec<File>>) -> Html {
    let onchange = move |event: Event| {
        let input = input_of(&event);
        let files = input.files().map(|files| Vec::from_iter((0..).map_while(|index| files.get(index))));
        if let Some(files) = files.filter(|files| !files.is_empty()) {
            pick.emit(files);
        }
        input.set_value("");
    };
    html!(<input type="file" hidden=true multiple=true ref={node} {accept} {onchange} />)
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub quiet: bool,
    /// Each option's value and text.
    pub options: Vec<(String, String)>,
    pub value: String,
    pub onchange: Callback<String>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (select, value) = (node.clone(), props.value.clone());
    use_effect(move || {
        select.cast::<HtmlSelectElement>().inspect(|select| select.set_value(&value));
    });
    let onchange = props.onchange.reform(|event: Event| input_of(&event).value());
    html! {
        <select ref={node} class={props.quiet.then_some("quiet")} aria-label={&props.label} title={&props.label} {onchange}>
            for (value, text) in &props.options { <option value={value.clone()}>{text}</option> }
        </select>
    }
}

#[derive(PartialEq, Properties)]
pub struct TextProps {
    pub label: &'static str,
    #[prop_or_default]
    pub placeholder: &'static str,
    #[prop_or_default]
    pub multiline: bool,
    /// Whether a dialog starts in it.
    #[prop_or_default]
    pub autofocus: bool,
    /// Read once.
    pub initial: String,
    pub oninput: Callback<String>,
}

#[component]
pub fn TextField(props: &TextProps) -> Html {
    let text = use_state(|| props.initial.clone());
    let (setter, report) = (text.setter(), props.oninput.clone());
    let oninput = move |event: InputEvent| {
        let text = input_of(&event).value();
        setter.set(text.clone());
        report.emit(text);
    };
    // Typing then replaces a name that was only proposed.
    let onfocus =
        (props.autofocus && !props.multiline).then(|| Callback::from(|event: FocusEvent| input_of(&event).select()));
    html! {
        <@{if props.multiline { "textarea" } else { "input" }} type="text" rows="3" spellcheck="false"
            autofocus={props.autofocus} {onfocus} autocapitalize="off" aria-label={props.label}
            placeholder={props.placeholder} value={(*text).clone()} {oninput} />
    }
}
