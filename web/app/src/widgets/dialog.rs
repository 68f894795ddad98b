use super::{Button, Icon};
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub wide: bool,
    pub onclose: Callback<()>,
    pub children: Html,
}

/// A modal dialog, open for as long as it is rendered.
#[component]
pub fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = gloo::utils::document().active_element();
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        // The browser gives the focus back only to the opener of a dialog that is closed, not of one that is removed.
        move || {
            wasm_bindgen_futures::spawn_local(async move {
                opener.map(|opener| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(opener).focus());
            });
        }
    });
    let (dialog, onclose) = (node.clone(), props.onclose.clone());
    let onpointerdown = move |event: PointerEvent| {
        // The backdrop counts as the dialog itself, which its content otherwise covers.
        if dialog.get().is_some_and(|dialog| event.composed_path().get(0) == wasm_bindgen::JsValue::from(dialog)) {
            onclose.emit(());
        }
    };
    html! {
        <dialog ref={node} class={classes!("dialog", props.wide.then_some("wide"))} aria-label={&props.title}
            onclose={props.onclose.reform(drop)} {onpointerdown}>
            <div class="head"><h2>{&props.title}</h2>{Button::icon(Icon::Close, "Close").on(props.onclose.reform(drop))}</div>
            <div class="dialog-body">{props.children.clone()}</div>
        </dialog>
    }
}
