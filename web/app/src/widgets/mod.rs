//! Small pieces that any pane can use. Those without state are plain functions, which make less wasm than components.

mod dialog;
mod fields;
pub mod first_use;
mod icon;
mod number;
mod tabs;

pub use dialog::Dialog;
pub use fields::{Select, TextField, file_input, files_input, input_of};
pub(crate) use first_use::view_on_first_use;
pub use icon::Icon;
pub use number::{NumberField, ScalarField};
pub use tabs::tabs;

use gloo::timers::future::TimeoutFuture;
use std::rc::Rc;
use yew::prelude::*;

pub struct Button {
    icon: Option<Icon>,
    label: AttrValue,
    class: &'static str,
    pressed: Option<bool>,
    disabled: bool,
    hint: Option<AttrValue>,
}

impl Button {
    /// An icon, whose label is its tooltip.
    pub fn icon(icon: Icon, label: impl Into<AttrValue>) -> Button {
        Button { icon: Some(icon), label: label.into(), class: "button", pressed: None, disabled: false, hint: None }
    }

    pub fn worded(icon: Icon, label: impl Into<AttrValue>) -> Button {
        Button { class: "button worded", ..Button::icon(icon, label) }
    }

    pub fn text(label: impl Into<AttrValue>) -> Button {
        Button { icon: None, class: "button outlined", ..Button::icon(Icon::Info, label) }
    }

    pub fn link(label: impl Into<AttrValue>) -> Button {
        Button { class: "link", ..Button::text(label) }
    }

    pub fn pressed(self, pressed: bool) -> Button {
        Button { pressed: Some(pressed), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Button {
        Button { disabled: !enabled, ..self }
    }

    pub fn hint(self, hint: impl Into<AttrValue>) -> Button {
        Button { hint: Some(hint.into()), ..self }
    }

    pub fn on(self, onclick: Callback<MouseEvent>) -> Html {
        let Button { icon, label, class, pressed, disabled, hint } = self;
        let unseen = (class == "button").then(|| label.clone());
        let pressed = pressed.map(|pressed| if pressed { "true" } else { "false" });
        html! {
            <button type="button" {class} {disabled} {onclick} aria-pressed={pressed}
                title={hint.or(unseen.clone())} aria-label={unseen.clone()}>
                {icon.map(Icon::view)}
                if unseen.is_none() { <span>{label}</span> }
            </button>
        }
    }
}

/// Sets a piece of a component's state on any event.
pub fn set_on<T: Clone + 'static, E>(state: &UseStateHandle<T>, value: T) -> Callback<E> {
    let setter = state.setter();
    Callback::from(move |_| setter.set(value.clone()))
}

/// Clicks a hidden element on any event.
pub fn click_on<E>(node: &NodeRef) -> Callback<E> {
    let node = node.clone();
    Callback::from(move |_| {
        node.cast::<web_sys::HtmlElement>().inspect(|element| element.click());
    })
}

pub fn spacer() -> Html {
    html!(<span class="grow" />)
}

/// A message, in which what stands between two backticks is code.
pub fn prose(message: &str) -> Html {
    let count = message.split('`').count();
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => html!(text),
        _ if index + 1 == count => html!(format!("`{text}")),
        _ => html!(<code>{text}</code>),
    };
    message.split('`').enumerate().map(piece).collect()
}

/// Treats the texts at the top of a message as [`prose`].
fn with_code(message: Html) -> Html {
    match message {
        Html::VText(text) => prose(&text.text),
        Html::VList(list) => list.iter().cloned().map(with_code).collect(),
        other => other,
    }
}

pub fn muted(text: impl Into<AttrValue>) -> Html {
    html!(<p class="muted">{prose(&text.into())}</p>)
}

pub fn badge(class: &'static str, text: impl Into<AttrValue>) -> Html {
    html!(<span class={classes!("badge", class)}>{text.into()}</span>)
}

pub fn section(title: impl Into<AttrValue>, content: Html) -> Html {
    html!(<div class="section"><h3>{title.into()}</h3>{content}</div>)
}

/// A labelled control in a dialog.
pub fn field(label: &'static str, control: Html) -> Html {
    html!(<div class="field"><span>{label}</span>{control}</div>)
}

pub fn checkbox(label: &'static str, checked: bool, set: Callback<bool>) -> Html {
    let onchange = set.reform(|event: Event| input_of(&event).checked());
    html!(<label class="row"><input type="checkbox" {checked} {onchange} />{label}</label>)
}

/// What a pane shows in place of its content.
pub fn empty(icon: Icon, message: Html) -> Html {
    html!(<div class="empty">{icon.view()}<p>{with_code(message)}</p></div>)
}

pub fn loading(what: &'static str) -> Html {
    html!(<div class="empty" role="status"><span class="spinner" />{what}</div>)
}

pub fn notice(icon: Icon, message: Html, action: Option<Html>) -> Html {
    let class = match icon {
        Icon::Error => "notice error",
        Icon::Warning => "notice warning",
        _ => "notice",
    };
    html!(<div {class}>{icon.view()}<p class="grow">{with_code(message)}</p>{action}</div>)
}

/// A colour, from components between 0 and 1.
pub fn swatch(colour: &[f64]) -> Html {
    html!(<svg class="swatch" aria-hidden="true"><rect width="14" height="14" fill={hex(colour)} /></svg>)
}

pub fn hex(colour: &[f64]) -> String {
    let byte = |at: usize| (colour.get(at).unwrap_or(&0.0) * 255.0).round() as u8;
    format!("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2))
}

/// "1 error", "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub label: AttrValue,
    /// Shows the label beside the icon.
    #[prop_or_default]
    pub worded: bool,
    pub text: Rc<String>,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let copied = use_state(|| None::<bool>);
    let (setter, text) = (copied.setter(), props.text.clone());
    let copy = Callback::from(move |_| {
        let (setter, text) = (setter.clone(), text.clone());
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(Some(crate::browser::copy(&text).await));
            TimeoutFuture::new(2000).await;
            setter.set(None);
        });
    });
    let (icon, label) = match *copied {
        None => (Icon::Copy, props.label.as_str()),
        Some(true) => (Icon::Check, "Copied"),
        Some(false) => (Icon::Error, "The browser refused. Select the text and copy it instead."),
    };
    let button = if props.worded { Button::worded } else { Button::icon };
    button(icon, label.to_owned()).on(copy)
}
