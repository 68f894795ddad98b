//! The pinned picture beside the present one, and their difference.

use crate::draw::{Job, canvas, use_canvas};
use crate::model::{Action, Build, Frame, Tab, use_bench};
use crate::shell::read_file;
use crate::widgets::{Button, Icon, click_on, count, empty, file_input, muted, spacer};
use triptych_scene::View;
use web_sys::{File, HtmlCanvasElement};
use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Difference {
    pixels: usize,
    /// In any channel, out of 255.
    largest: u8,
}

/// Also gives the difference as a picture, scaled so that the largest is at full intensity.
fn subtract(before: &[u8], after: &[u8]) -> (Difference, Vec<u8>) {
    let mut rgba: Vec<u8> = before.iter().zip(after).map(|(before, after)| before.abs_diff(*after)).collect();
    let largest = rgba.iter().copied().max().unwrap_or(0);
    let mut pixels = 0;
    for pixel in rgba.as_chunks_mut::<4>().0 {
        pixels += usize::from(*pixel != [0; 4]);
        let [red, green, blue, _] =
            pixel.map(|part| (u32::from(part.max(pixel[3])) * 255 / u32::from(largest.max(1))) as u8);
        *pixel = [red, green, blue, 255];
    }
    (Difference { pixels, largest }, rgba)
}

fn show_difference([before, after, target]: [HtmlCanvasElement; 3]) -> Option<Difference> {
    let (difference, rgba) = subtract(&canvas::read(&before)?, &canvas::read(&after)?);
    canvas::resize(&target, [after.width(), after.height()]);
    canvas::put(&target, &rgba, after.width(), 0)?;
    Some(difference)
}

#[component]
pub fn ComparePanel() -> Html {
    let bench = &use_bench();
    let pin = Button::text("Pin the present state").enabled(bench.mapped_module().is_some());
    html! {
        if bench.scene().pinned.is_some() {
            <Pictures />
        } else {
            {empty(Icon::Pin, html!(<>
                {"Pin the shader as it is, then edit it or change the target, and see what changed in the listing and in the picture."}
                <span class="action">{pin.on(bench.on(|_| Action::Pin(None)))}{" "}<PinFile /></span>
            </>))}
        }
    }
}

/// Pins another file, such as a module that `spirv-opt` made, and keeps the scene that is open.
#[component]
fn PinFile() -> Html {
    let bench = use_bench();
    let picker = use_node_ref();
    let failure = use_state(|| None::<String>);
    let (pin, setter) = (bench.on(|scene| Action::Pin(Some(Box::new(scene)))), failure.setter());
    let pick = Callback::from(move |file: File| {
        let (pin, setter) = (pin.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let name = file.name();
            let pinned = read_file(file, &mut Vec::new()).await.map(|scene| pin.emit(scene));
            setter.set(pinned.err().map(|reason| format!("{name} was not pinned: {reason}.")));
        });
    });
    html! {
        <>
            {Button::text("Pin a file…").hint("Compare with another shader or module").on(click_on(&picker))}
            {file_input(&picker, None, pick)}
            if let Some(failure) = &*failure { <span role="alert">{failure}</span> }
        </>
    }
}

#[component]
fn Pictures() -> Html {
    let bench = &use_bench();
    let nodes = (*use_memo((), |()| <[NodeRef; 3]>::default())).clone();
    let scene = bench.scene();
    let pinned = scene.pinned.as_deref().unwrap_or(scene);
    // Both are drawn at one moment and size, so that only the shader and its inputs differ.
    let view = View { drawn_id: None, ..scene.view.clone() };
    let jobs = [(&bench.pinned_builds, pinned), (&bench.builds, scene)]
        .map(|(builds, of)| Frame::new(of, builds, &view, bench.size()).map(Job::still));
    let before = use_canvas(&nodes[0], jobs[0].clone(), true, &bench.dispatch);
    let after = use_canvas(&nodes[1], jobs[1].clone(), true, &bench.dispatch);

    let difference = use_state_eq(|| None);
    let settled = before.settled && after.settled;
    let ready = settled && before.drawn().is_some() && after.drawn().is_some();
    let (canvases, setter) = (nodes.clone(), difference.setter());
    use_effect_with((ready, jobs), move |_| {
        let [before, after, target] = canvases.map(|node| node.cast().filter(|_| ready));
        setter.set(
            before
                .zip(after)
                .zip(target)
                .and_then(|((before, after), target)| show_difference([before, after, target])),
        );
    });

    let [width, height] = bench.sheet();
    let verdict = match *difference {
        _ if bench.is_picture_stale() => "The present source has errors, so there is nothing to compare.".into(),
        None if settled && !ready || bench.pinned_builds.iter().any(Build::is_broken) => {
            "One of the two has no picture.".into()
        }
        None => "Comparing…".into(),
        Some(Difference { pixels: 0, .. }) => "The pictures are identical.".into(),
        Some(Difference { pixels, largest }) => {
            let share = 100.0 * pixels as f64 / f64::from(width * height);
            format!("The pictures differ in {} ({share:.1}%), by at most {largest} of 255.", count(pixels, "pixel"))
        }
    };
    let figure = |(node, name): (&NodeRef, &'static str)| html!(<figure><canvas ref={node} /><figcaption>{name}</figcaption></figure>);
    html! {
        <div class="section">
            <div class="comparison">{for nodes.iter().zip(["Pinned", "Now", "Difference"]).map(figure)}</div>
            <p role="status">{verdict}</p>
            {muted(format!("Both are drawn at {:.2} s. The largest difference is drawn at full intensity.", view.moment.time))}
            <div class="row">
                {Button::link("Listing diff").on(bench.on(|_| Action::ShowTab(Tab::Diff)))}
                {spacer()}
                {Button::text("Pin again").on(bench.on(|_| Action::Pin(None)))}
                <PinFile />
                {Button::text("Unpin").on(bench.on(|_| Action::Unpin))}
            </div>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_difference_is_drawn_at_full_intensity() {
        let (difference, rgba) = subtract(&[9, 9, 9, 255, 10, 20, 30, 255], &[9, 9, 9, 255, 14, 18, 30, 255]);
        assert_eq!(difference, Difference { pixels: 1, largest: 4 });
        assert_eq!(rgba, [0, 0, 0, 255, 255, 127, 0, 255]);
    }
}
