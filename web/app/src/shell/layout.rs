//! The three panes: side by side with splitters, or on a phone one at a time below the picture.

use crate::browser::{set_style, use_setting};
use crate::listing::ListingPane;
use crate::model::use_bench;
use crate::picture::PicturePane;
use crate::source::SourcePane;
use crate::widgets::{Button, Icon, set_on};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// Each pane's name in the style sheet, and its button on a phone.
const PANES: [(&str, Icon, &str); 3] =
    [("source", Icon::Code, "Source"), ("listing", Icon::List, "SPIR-V"), ("picture", Icon::Settings, "Controls")];

/// Where the two splitters are, in percent of the width.
type Splits = [f64; 2];
const EVEN: Splits = [33.0, 71.0];
const NARROWEST: f64 = 12.0;
const KEY_STEP: f64 = 2.0;

fn moved([left, right]: Splits, splitter: usize, to: f64) -> Splits {
    if splitter == 0 {
        [to.min(right - NARROWEST).max(NARROWEST), right]
    } else {
        [left, to.max(left + NARROWEST).min(100.0 - NARROWEST)]
    }
}

fn splitter(index: usize, splits: &UseStateHandle<Splits>, workspace: &NodeRef) -> Html {
    let (now, setter) = (**splits, splits.setter());
    let move_to = Callback::from(move |to| setter.set(moved(now, index, to)));
    let handle = |event: &PointerEvent| event.target().map(JsCast::unchecked_into::<Element>);
    let onpointerdown = move |event: PointerEvent| {
        event.prevent_default();
        handle(&event).map(|handle| handle.set_pointer_capture(event.pointer_id()));
    };
    let (workspace, drag) = (workspace.clone(), move_to.clone());
    let onpointermove = move |event: PointerEvent| {
        let held = handle(&event).is_some_and(|handle| handle.has_pointer_capture(event.pointer_id()));
        if let Some(frame) = workspace.cast::<Element>().filter(|_| held).map(|node| node.get_bounding_client_rect()) {
            drag.emit(100.0 * (f64::from(event.client_x()) - frame.left()) / frame.width());
        }
    };
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => move_to.emit(now[index] - KEY_STEP),
        "ArrowRight" => move_to.emit(now[index] + KEY_STEP),
        _ => {}
    };
    html! {
        <div class="splitter" role="separator" aria-orientation="vertical" tabindex="0"
            aria-label={format!("Resize the {} pane", PANES[2 * index].0)} aria-valuenow={now[index].round().to_string()}
            {onpointerdown} {onpointermove} {onkeydown} ondblclick={set_on(splits, EVEN)} />
    }
}

#[component]
pub fn Workspace() -> Html {
    let bench = &use_bench();
    let node = use_node_ref();
    let splits = use_setting("triptych.splits", EVEN, |stored| {
        let stored = stored.dyn_into::<js_sys::Array>().ok()?;
        Some([stored.get(0).as_f64()?, stored.get(1).as_f64()?])
    });
    let shown = use_state(|| PANES[0].0);

    let workspace = node.clone();
    use_effect_with(*splits, move |&[left, right]| {
        for (pane, share) in PANES.iter().zip([left, right - left, 100.0 - right]) {
            set_style(&workspace, &format!("--{}", pane.0), &format!("{share}fr"));
        }
    });
    let setter = shown.setter();
    use_effect_with(bench.state.jump.clone(), move |_| setter.set(PANES[0].0));

    let setter = shown.setter();
    use_effect_with(bench.is_inspecting(), move |&inspecting| {
        inspecting.then(|| setter.set(PANES[2].0));
    });

    let switch = |(name, icon, label)| Button::worded(icon, label).pressed(*shown == name).on(set_on(&shown, name));
    html! {
        <>
            <div class="workspace" ref={&node} data-shown={*shown} data-opened={bench.state.opened.to_string()}>
                <SourcePane />
                {splitter(0, &splits, &node)}
                <ListingPane />
                {splitter(1, &splits, &node)}
                <PicturePane />
            </div>
            <nav class="switcher" aria-label="Panes">{for PANES.map(switch)}</nav>
        </>
    }
}
