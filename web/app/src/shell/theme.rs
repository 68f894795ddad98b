//! The theme follows the system. The button chooses the other one, until it is pressed again.

use crate::browser::matches_media;
use crate::widgets::{Button, Icon};
use web_sys::Storage;
use yew::prelude::*;

const KEY: &str = "triptych.theme";

/// Where storage is blocked, the choice lasts for the visit.
fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}

#[component]
pub fn ThemeButton() -> Html {
    let theme = use_state(|| storage().and_then(|storage| storage.get_item(KEY).ok()?).unwrap_or_default());
    use_effect_with((*theme).clone(), |theme| {
        gloo::utils::body().set_attribute("data-theme", theme).ok();
    });
    let toggle = Callback::from(move |_| {
        let other = if matches_media("(prefers-color-scheme: dark)") { "light" } else { "dark" };
        let next = if *theme == other { "" } else { other };
        storage().map(|storage| storage.set_item(KEY, next));
        theme.set(next.into());
    });
    Button::icon(Icon::Theme, "Switch between light and dark").on(toggle)
}
