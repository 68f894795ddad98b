use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A strip of tabs, each with its name, whether it is selected, and what selects it. Arrow keys move along it.
pub fn tabs(label: &'static str, tabs: Vec<(Html, bool, Callback<MouseEvent>)>) -> Html {
    let tab = |(name, selected, onclick): (Html, bool, _)| {
        let (selected, tabindex) = if selected { ("true", "0") } else { ("false", "-1") };
        html!(<button type="button" role="tab" aria-selected={selected} {tabindex} {onclick}>{name}</button>)
    };
    html! {
        <div class="tabs" role="tablist" aria-label={label} onkeydown={|event| { step(&event); }}>
            {for tabs.into_iter().map(tab)}
        </div>
    }
}

fn step(event: &KeyboardEvent) -> Option<()> {
    let tab: HtmlElement = event.composed_path().get(0).dyn_into().ok()?;
    let next = match event.key().as_str() {
        "ArrowLeft" => tab.previous_element_sibling(),
        "ArrowRight" => tab.next_element_sibling(),
        _ => None,
    };
    let next: HtmlElement = next?.dyn_into().ok()?;
    next.click();
    next.focus().ok()
}
