//! The canvas, and what the pointer and the keys do on it.

use super::Magnifier;
use crate::browser::glue::{Subscription, watch_element};
use crate::draw::{Drawing, Drawn, Outcome, sentence, use_drawing};
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Icon, badge, empty, loading};
use triptych_protocol::Running;
use triptych_scene::Pointer;
use wasm_bindgen::closure::Closure;
use web_sys::Element;
use yew::prelude::*;

/// Beyond this, more device pixels cost much and show little.
const MOST_PIXELS_PER_POINT: f64 = 2.0;

/// How far a finger may slip in a tap, in CSS pixels.
const TAP_REACH: i32 = 10;

/// The canvas's `data-status`.
fn status(bench: &Workbench, drawing: &Drawing) -> &'static str {
    match &drawing.outcome {
        _ if !bench.is_compiled() => "pending",
        _ if bench.is_picture_stale() => "failed",
        Some(Outcome::Drawn(_)) if drawing.settled => "drawn",
        Some(Outcome::Failed(_)) if drawing.settled => "failed",
        _ => "pending",
    }
}

/// Where the pointer is, in the picture's pixels. The canvas keeps its shape within its box.
pub fn position(bench: &Workbench, event: &MouseEvent) -> Option<[f64; 2]> {
    let frame = bench.canvas.cast::<Element>()?.get_bounding_client_rect();
    let [width, height] = bench.sheet().map(f64::from);
    let scale = (frame.width() / width).min(frame.height() / height);
    // The middle of the CSS pixel that the event names.
    let x = f64::from(event.client_x()) + 0.5 - frame.left() - frame.width() / 2.0;
    let y = f64::from(event.client_y()) + 0.5 - frame.top() - frame.height() / 2.0;
    Some([x / scale + width / 2.0, y / scale + height / 2.0])
}

pub fn pixel_at(bench: &Workbench, [x, y]: [f64; 2]) -> Option<[u32; 2]> {
    let [width, height] = bench.sheet().map(f64::from);
    ((0.0..width).contains(&x) && (0.0..height).contains(&y)).then_some([x as u32, y as u32])
}

/// Whether the pointer goes to the shader. If not, it chooses the pixel to inspect.
fn is_interactive(bench: &Workbench) -> bool {
    bench.pixel().is_none() && bench.takes_clicks()
}

/// A finger may be about to scroll the page. So it inspects only by a tap, and then moves the pixel by dragging sideways.
fn touch_action(bench: &Workbench, event: &PointerEvent, start: [i32; 2]) -> Option<Action> {
    let [across, down] = [event.client_x() - start[0], event.client_y() - start[1]].map(i32::abs);
    let has_moved = across.max(down) > TAP_REACH;
    let is_meant = match event.type_().as_str() {
        "pointerup" => !has_moved,
        "pointermove" => has_moved && across > down && bench.pixel().is_some(),
        _ => false,
    };
    pixel_at(bench, position(bench, event)?).filter(|_| is_meant).map(|pixel| Action::Inspect(Some(pixel)))
}

fn pointer_action(bench: &Workbench, event: &PointerEvent, start: [i32; 2]) -> Option<Action> {
    if event.pointer_type() == "touch" && !is_interactive(bench) {
        return touch_action(bench, event, start);
    }
    let at = position(bench, event)?;
    let pixel = pixel_at(bench, at);
    let (kind, held) = (event.type_(), event.buttons() & 1 != 0);
    let went_down = kind == "pointerdown" && held && pixel.is_some();
    if went_down {
        bench.canvas.cast::<Element>()?.set_pointer_capture(event.pointer_id()).ok();
    }
    // The camera's own listeners tell a click from a drag.
    if bench.orbits() && !bench.takes_clicks() && !event.shift_key() {
        return None;
    }
    if !is_interactive(bench) || event.shift_key() {
        let dragged = held && bench.canvas.cast::<Element>()?.has_pointer_capture(event.pointer_id());
        return pixel
            .filter(|_| went_down || dragged && pixel != bench.pixel())
            .map(|pixel| Action::Inspect(Some(pixel)));
    }
    let (last, at) = (bench.scene().view.moment.pointer, Some(at));
    let pointer = match (went_down, last.down && held) {
        (true, _) => Pointer { hover: at, drag: at, click: at, down: true, pressed: true, ..last },
        (_, true) => Pointer { hover: at, drag: at, ..last },
        _ => Pointer { hover: pixel.and(at).or(last.hover), down: false, ..last },
    };
    (pointer != last).then_some(Action::SetPointer(pointer))
}

fn key_action(bench: &Workbench, event: &KeyboardEvent) -> Option<Action> {
    let (across, down) = match event.key().as_str() {
        " " => return Some(Action::SetPaused(!bench.scene().view.paused)),
        "Escape" => return Some(Action::Inspect(None)),
        "Enter" => (0, 0),
        "ArrowLeft" => (-1, 0),
        "ArrowRight" => (1, 0),
        "ArrowUp" => (0, -1),
        "ArrowDown" => (0, 1),
        _ => return None,
    };
    let (size, stride) = (bench.sheet(), if event.shift_key() { 10 } else { 1 });
    let moved = |at: u32, by: i32, side: u32| at.saturating_add_signed(by * stride).min(side - 1);
    let pixel = bench.pixel().map(|[x, y]| [moved(x, across, size[0]), moved(y, down, size[1])]);
    Some(Action::Inspect(pixel.or(Some(size.map(|side| side / 2)))))
}

#[hook]
fn use_fitting(bench: &Workbench, stage: &NodeRef) {
    let dispatch = bench.dispatch.clone();
    use_effect_with(stage.clone(), move |stage| {
        let report = Closure::new(move |width: f64, height: f64, visible: bool| {
            let density = gloo::utils::window().device_pixel_ratio().min(MOST_PIXELS_PER_POINT);
            let size = [width, height].map(|side| (side * density).round() as u32);
            dispatch.dispatch(Action::Fit((visible && !size.contains(&0)).then_some(size)));
        });
        let watch = stage.cast().map(|stage| Subscription::new(report, |report| watch_element(&stage, report)));
        move || drop(watch)
    });
}

#[component]
pub fn Stage() -> Html {
    let bench = &use_bench();
    let drawing = &use_drawing();
    let stage = use_node_ref();
    use_fitting(bench, &stage);
    let hovered = use_state_eq(|| None);
    let start = use_mut_ref(|| [0, 0]);

    let (owner, setter) = (bench.clone(), hovered.setter());
    let on_pointer = Callback::from(move |event: PointerEvent| {
        if event.type_() == "pointerdown" {
            start.replace([event.client_x(), event.client_y()]);
        }
        let start = *start.borrow();
        let over = event.type_() != "pointerleave";
        setter.set(position(&owner, &event).filter(|_| over).and_then(|at| pixel_at(&owner, at)));
        if let Some(action) = pointer_action(&owner, &event, start).filter(|_| over) {
            owner.send(action);
        }
    });
    let owner = bench.clone();
    let takes_keys = bench.reads_keys() && !bench.scene().view.paused;
    let onkeydown = move |event: KeyboardEvent| {
        if takes_keys {
            owner.state.channels.keyboard.press(&event);
        } else if let Some(action) = key_action(&owner, &event).filter(|_| !event.alt_key()) {
            event.prevent_default();
            owner.send(action);
        }
    };
    let keyboard = bench.state.channels.keyboard.clone();
    let onkeyup = move |event: KeyboardEvent| keyboard.release(&event);
    let keyboard = bench.state.channels.keyboard.clone();
    let onblur = move |_: FocusEvent| keyboard.release_all();
    let label = if takes_keys {
        "The shader's picture. It takes the keys, and Tab leaves it."
    } else {
        "The shader's picture. The arrow keys choose a pixel to inspect."
    };

    let stale = bench.is_picture_stale();
    let class = classes!(
        "stage",
        stale.then_some("stale"),
        bench.scene().view.alpha.then_some("alpha"),
        (is_interactive(bench) || bench.orbits()).then_some("interactive"),
    );
    let lens = hovered.filter(|_| bench.pixel().is_some() && drawing.drawn().is_some());
    html! {
        <div ref={stage} {class}>
            <canvas ref={&bench.canvas} tabindex="0" role="application" data-frames="0"
                aria-label={label}
                data-status={status(bench, drawing)} data-backend={drawing.drawn().map(|drawn| drawn.backend.clone())}
                onpointerdown={&on_pointer} onpointermove={&on_pointer} onpointerup={&on_pointer}
                onpointercancel={&on_pointer} onpointerleave={&on_pointer} {onkeydown} {onkeyup} {onblur} />
            if let Some(pixel) = bench.pixel() { {marker(pixel, bench.sheet())} }
            if let Some(pixel) = lens { {magnifier(pixel, pixel[0] > bench.sheet()[0] / 2)} }
            if bench.build.is_kernel() { {crate::kernel::overlay()} }
            if bench.orbits() { {crate::mesh::orbiting()} }
            {cover(bench, drawing)}
        </div>
    }
}

fn marker(pixel: [u32; 2], [width, height]: [u32; 2]) -> Html {
    let [x, y] = pixel.map(|at| f64::from(at) + 0.5);
    let reach = (f64::from(width) / 80.0).max(f64::from(height) / 50.0).max(0.5);
    let square = format!("M{} {}h{side}v{side}h-{side}z", x - reach, y - reach, side = 2.0 * reach);
    html! {
        <svg class="marker" viewBox={format!("0 0 {width} {height}")} aria-hidden="true">
            <path class="halo" d={square.clone()} /><path d={square} />
        </svg>
    }
}

fn unrun(bench: &Workbench) -> Html {
    let is_vertex = bench.shown().module.as_ref().is_some_and(|module| module.running == Running::InPair);
    let add = Button::text("Add a fragment shader").on(crate::mesh::put_on_mesh(bench));
    let message = html! {
        if is_vertex {
            {"A vertex shader is drawn with a fragment shader. Open the two files together, or start from a plain one."}
            <span class="action">{add}</span>
        } else {
            {"This stage is listed, but not run. Only vertex, fragment and compute shaders run."}
        }
    };
    empty(Icon::Picture, message)
}

/// What lies over the canvas.
fn cover(bench: &Workbench, drawing: &Drawing) -> Html {
    let broken = bench.is_picture_stale();
    match &drawing.outcome {
        _ if broken && !bench.has_modules() => {
            empty(Icon::Picture, html!("The picture appears once the source has no errors."))
        }
        _ if bench.is_unrun() => unrun(bench),
        None => loading("Preparing the picture"),
        Some(Outcome::Failed(refusal)) => {
            empty(Icon::Picture, html!(<>{sentence(&refusal.message)}{super::notices::refused_line(bench, drawing)}</>))
        }
        Some(_) if broken => badge("warning", "Stale"),
        Some(Outcome::Drawn(Drawn { replayed: Some(frame), .. })) => badge("", format!("Replaying: frame {frame}")),
        Some(Outcome::Drawn(Drawn { progress: Some(percent), .. })) => {
            badge("", format!("Drawing on the CPU: {percent}%"))
        }
        Some(_) if status(bench, drawing) == "pending" => badge("late", "Building the picture"),
        Some(_) => Html::default(),
    }
}

view_on_first_use! {
    in more;

    fn magnifier(pixel: [u32; 2], left: bool) -> Html {
        html!(<Magnifier {pixel} {left} />)
    }
}
