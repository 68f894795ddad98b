//! The keys that work anywhere on the page, and the list of all shortcuts.

use crate::inspector::{Move, step_action};
use crate::model::{Action, Focus, Workbench, use_bench, use_caret};
use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const STEPS: [(&str, Move); 11] = [
    (",", Move::Back),
    (".", Move::Forward),
    ("[", Move::LineBack),
    ("]", Move::LineForward),
    ("o", Move::Over),
    ("u", Move::Out),
    ("b", Move::BreakpointBack),
    ("c", Move::BreakpointForward),
    ("{", Move::RunBack),
    ("}", Move::RunForward),
    ("n", Move::NotFinite),
];

/// What each key does, by where it works. Keys are separated by spaces, and `Mod` is Ctrl or ⌘.
const SHORTCUTS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Anywhere",
        &[
            ("Open a file", "Mod+O"),
            ("Save the file", "Mod+S"),
            ("Play or pause", "Mod+."),
            ("This list, outside the editor", "?"),
        ],
    ),
    (
        "Source",
        &[
            ("Leave the editor", "Esc Tab"),
            ("Search and replace", "Mod+F"),
            ("Toggle a comment", "Mod+/"),
            ("Complete", "Ctrl+Space"),
            ("Take a suggestion", "Tab"),
            ("Change a number", "Alt+Drag"),
            ("Explain what is at the caret", "Mod+I"),
            ("Go to the definition", "F12 Mod+Click"),
            ("Next problem", "F8"),
            ("Select the next occurrence", "Mod+D"),
        ],
    ),
    (
        "Listing",
        &[
            ("Search", "Mod+F"),
            ("Explain what is at the caret", "Mod+I"),
            ("Go to an id's definition", "Enter Click"),
            ("Fold or unfold all", "Ctrl+Alt+[ Ctrl+Alt+]"),
        ],
    ),
    (
        "Picture",
        &[
            ("Inspect a pixel", "Enter Shift+Click"),
            ("Move it; by ten with Shift", "← ↑ ↓ →"),
            ("Stop inspecting", "Esc"),
            ("Play or pause", "Space"),
        ],
    ),
    (
        "Stepping, outside the editor",
        &[
            ("Back or forward an instruction", ", ."),
            ("Back or forward a source line", "[ ]"),
            ("Over calls; out of the function", "O U"),
            ("Back or on to a marked line", "B C"),
            ("The chosen row's previous or next run", "{ }"),
            ("Where the NaN was made", "N"),
        ],
    ),
];

#[derive(Clone, PartialEq, Properties)]
pub struct Commands {
    pub open: Callback<()>,
    pub save: Callback<()>,
    pub shortcuts: Callback<()>,
}

fn is_typing(event: &KeyboardEvent) -> bool {
    let fields = "input:not([type=range], [type=checkbox]), textarea, select, dialog, .glsl";
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(fields).ok()?).is_some()
}

/// `None` if the key is not ours.
fn press(event: &KeyboardEvent, bench: &Workbench, caret: Option<Focus>, commands: &Commands) -> Option<()> {
    let command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    match event.key().as_str() {
        "o" if command => commands.open.emit(()),
        "s" if command => commands.save.emit(()),
        "." if command => bench.send(Action::SetPaused(!bench.scene().view.paused)),
        _ if command || event.default_prevented() || is_typing(event) => return None,
        "?" => commands.shortcuts.emit(()),
        key => bench.send(step_action(bench, caret, STEPS.iter().find(|step| step.0 == key)?.1)?),
    }
    event.prevent_default();
    Some(())
}

/// Listens for the keys, and shows nothing.
#[component]
pub fn Keys(commands: &Commands) -> Html {
    let bench = use_bench();
    let caret = use_caret();
    let commands = commands.clone();
    use_effect(move || {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
            event.dyn_ref().and_then(|event| press(event, &bench, caret, &commands));
        });
        move || drop(listener)
    });
    html!()
}

pub fn list() -> Html {
    let on_apple = gloo::utils::window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS"));
    let key = |key: &str| html!(<>{" "}<kbd>{key.replace("Mod", if on_apple { "⌘" } else { "Ctrl" })}</kbd></>);
    html! {
        <div class="shortcuts" tabindex="0" role="group" aria-label="Shortcuts">
            for (place, shortcuts) in SHORTCUTS {
                <section>
                    <h3>{place}</h3>
                    <dl>for (effect, keys) in shortcuts { <dt>{*effect}</dt><dd>{for keys.split(' ').map(key)}</dd> }</dl>
                </section>
            }
        </div>
    }
}
