//! The theme follows the system. The button chooses the other one, until it is pressed again.

use crate::browser::{matches_media, use_setting};
use crate::widgets::{Button, Icon};
use yew::prelude::*;

#[component]
pub fn ThemeButton() -> Html {
    let theme = use_setting("triptych.theme", String::new(), |stored| stored.as_string());
    use_effect_with((*theme).clone(), |theme| {
        gloo::utils::body().set_attribute("data-theme", theme).ok();
    });
    let toggle = Callback::from(move |_| {
        let other = if matches_media("(prefers-color-scheme: dark)") { "light" } else { "dark" };
        let next = if *theme == other { "" } else { other };
        theme.set(next.into());
    });
    Button::icon(Icon::Theme, "Switch between light and dark").on(toggle)
}
