//! Saving the picture, as PNG or as a clip.

use crate::browser::glue::download_canvas;
use crate::draw::use_drawing;
use crate::model::use_bench;
use crate::widgets::{Button, Icon, set_on, view_on_first_use};
use yew::prelude::*;

/// The canvas keeps its last picture while the next is prepared, and after an error. So a click waits for the picture
/// of the present scene, and is forgotten if there turns out to be none.
#[component]
pub fn SaveButton() -> Html {
    let bench = use_bench();
    let drawing = use_drawing();
    let is_wanted = use_state_eq(|| false);
    let has_picture = drawing.drawn().is_some() && !bench.is_picture_stale();
    let is_present = bench.is_compiled() && drawing.settled;

    let (name, setter) = (format!("{}.png", bench.stem()), is_wanted.setter());
    use_effect_with((*is_wanted, has_picture, is_present), move |&(is_wanted, ..)| {
        if is_wanted && has_picture && is_present {
            bench.canvas.cast().inspect(|canvas| download_canvas(&name, canvas));
        }
        if is_wanted && (is_present || !has_picture) {
            setter.set(false);
        }
    });
    Button::icon(Icon::Download, "Save as PNG").enabled(has_picture).on(set_on(&is_wanted, true))
}

#[component]
pub fn ClipButton() -> Html {
    let is_open = use_state_eq(|| false);
    html! {
        <>
            {Button::icon(Icon::Clip, "Save a clip").on(set_on(&is_open, true))}
            if *is_open { {clip_dialog(set_on(&is_open, false))} }
        </>
    }
}

view_on_first_use! {
    in passes;

    fn clip_dialog(onclose: Callback<()>) -> Html {
        html!(<crate::clip::ClipDialog {onclose} />)
    }
}
