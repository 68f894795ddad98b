//! Dragging the picture turns the camera. A click that does not move inspects its pixel, as on any other picture.

use super::change;
use crate::model::{Action, Workbench, use_bench};
use crate::picture::{pixel_at, position};
use gloo::events::{EventListener, EventListenerOptions};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const RADIANS_A_PIXEL: f64 = 0.01;
/// One notch of a wheel.
const ZOOM_STEP: f64 = 0.12;
/// How far, in CSS pixels, a hand may move in a click.
const SLACK: i32 = 3;

#[derive(Clone, Copy)]
struct Drag {
    last: [i32; 2],
    has_moved: bool,
}

fn on_pointer(bench: &Workbench, drag: &Cell<Option<Drag>>, event: &MouseEvent) {
    let at = [event.client_x(), event.client_y()];
    match (event.type_().as_str(), drag.take()) {
        ("pointerdown", _) if event.button() == 0 && !event.shift_key() => {
            drag.set(Some(Drag { last: at, has_moved: false }))
        }
        ("pointermove", Some(before)) => {
            let [across, down] = [0, 1].map(|axis| at[axis] - before.last[axis]);
            if !before.has_moved && across.abs().max(down.abs()) <= SLACK {
                return drag.set(Some(before));
            }
            drag.set(Some(Drag { last: at, has_moved: true }));
            bench.send(change(move |state| {
                state.change_orbit(|orbit| {
                    orbit.yaw -= f64::from(across) * RADIANS_A_PIXEL;
                    orbit.pitch += f64::from(down) * RADIANS_A_PIXEL;
                });
            }));
        }
        ("pointerup", Some(Drag { has_moved: false, .. })) if !bench.takes_clicks() => {
            if let Some(pixel) = position(bench, event).and_then(|at| pixel_at(bench, at)) {
                bench.send(Action::Inspect(Some(pixel)));
            }
        }
        _ => {}
    }
}

/// The wheel scrolls the page around an embed, unless the picture has the focus.
fn on_wheel(bench: &Workbench, canvas: &Element, event: &WheelEvent) {
    let is_in_embed = canvas.closest(".embed").is_ok_and(|embed| embed.is_some());
    if event.delta_y() != 0.0 && (!is_in_embed || canvas.matches(":focus").unwrap_or(false)) {
        event.prevent_default();
        // A touchpad sends many small steps, which are counted in pixels.
        let notches = if event.delta_mode() == 0 { event.delta_y() / 100.0 } else { event.delta_y() };
        bench.send(change(move |state| state.change_orbit(|orbit| orbit.zoom += notches.clamp(-1.0, 1.0) * ZOOM_STEP)));
    }
}

fn listen(canvas: Element, latest: Rc<RefCell<Workbench>>) -> [EventListener; 5] {
    let drag = Rc::new(Cell::new(None));
    ["pointerdown", "pointermove", "pointerup", "pointercancel", "wheel"].map(|name| {
        let (latest, drag, target) = (latest.clone(), drag.clone(), canvas.clone());
        EventListener::new_with_options(&canvas, name, EventListenerOptions::enable_prevent_default(), move |event| {
            let bench = latest.borrow().clone();
            match name {
                "wheel" => on_wheel(&bench, &target, event.unchecked_ref()),
                _ => on_pointer(&bench, &drag, event.unchecked_ref()),
            }
        })
    })
}

#[component]
pub fn Orbiting() -> Html {
    let bench = use_bench();
    let latest = use_mut_ref(|| bench.clone());
    latest.replace(bench.clone());
    use_effect_with((), move |()| {
        let listeners = bench.canvas.cast().map(|canvas| listen(canvas, latest));
        move || drop(listeners)
    });
    Html::default()
}
