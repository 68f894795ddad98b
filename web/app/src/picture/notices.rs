//! What the user should know about the picture that they see.

use crate::channels::ChannelNotices;
use crate::draw::{Drawing, Drawn, sentence, use_drawing};
use crate::model::{Action, Panel, Workbench, use_bench};
use crate::undo;
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Icon, hex, notice};
use triptych_backend::ENDLESS_LOOP;
use triptych_scene::{CHANNELS, TextureSource};
use yew::prelude::*;

/// A link to the source of what the GPU lacks.
pub fn refused_line(bench: &Workbench, drawing: &Drawing) -> Option<Html> {
    let place = drawing.refused_place(bench)?;
    let link = Button::link(format!("See {}", bench.name_place(place))).on(bench.on(move |_| Action::Jump(place)));
    Some(html!(<>{" "}{link}</>))
}

fn single_colour(bench: &Workbench, drawn: &Drawn, bare: bool) -> Option<Html> {
    let is_on_mesh = bench.scene().passes[bench.scene().shown_pass()].is_on_mesh();
    let is_empty = drawn.all_discarded || drawn.single_colour.is_some_and(|[r, g, b, _]| [r, g, b] == [0; 3]);
    let finding = match drawn.single_colour {
        _ if bench.shown().is_kernel() => return None,
        _ if bench.shown().lowered().is_some_and(|lowered| lowered.outputs.is_empty()) => return None,
        _ if is_on_mesh && is_empty => return Some(crate::mesh::emptiness(bare)),
        _ if drawn.all_discarded => "Every pixel is discarded. ".to_owned(),
        colour => format!("The picture is a single colour, {}. ", hex(&colour?.map(|byte| f64::from(byte) / 255.0))),
    };
    let has_inputs = bench.shown().module.as_ref().is_some_and(|module| module.has_inputs);
    let inputs = Button::link("Check the inputs").on(bench.on(|_| Action::ShowPanel(Panel::Inputs)));
    Some(notice(Icon::Info, html!(<>{finding}{(has_inputs && !bare).then_some(inputs)}</>), None))
}

fn placeholders(bench: &Workbench) -> Option<Html> {
    let channels = bench
        .module()?
        .textures
        .iter()
        .filter(|name| CHANNELS.contains(&name.as_str()))
        .filter(|name| bench.pass().textures.get(*name).is_none_or(|texture| texture.source == Default::default()));
    let names = channels.map(String::as_str).collect::<Vec<_>>().join(", ");
    let message = format!(
        "A placeholder stands in for {names}. To choose another texture, click its thumbnail below the source."
    );
    (!names.is_empty()).then(|| notice(Icon::Info, html!(message), None))
}

/// The images that the scene names and does not show.
fn missing_images(bench: &Workbench, bare: bool) -> impl Iterator<Item = Html> {
    let advice = if bare { "" } else { " Open it under Inputs, or ask the sender for the scene file." };
    let is_mesh =
        move |name| bench.scene().passes.iter().any(|pass| pass.draw.file().is_some_and(|it| it.name == name));
    let left_out = bench.scene().left_out().into_iter().map(move |name| {
        let (kind, stand_in) = if is_mesh(name) { ("mesh", "sphere") } else { ("image", "placeholder") };
        format!("The {kind} {name} was too large to be kept with this scene, so a {stand_in} stands in.{advice}")
    });
    let failures = bench.build.images.iter().flat_map(|images| &images.failures);
    let messages = left_out.chain(failures.map(|failure| format!("{failure} A placeholder stands in.")));
    let unread =
        bench.builds.iter().filter_map(|build| Some((&build.draw.file()?.name, build.geometry.get()?.as_ref().err()?)));
    let messages = messages.chain(unread.map(|(name, why)| format!("{name} {why}. A sphere stands in.")));
    messages.map(|message| notice(Icon::Warning, html!(message), None))
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Leaves out what refers to the panels.
    pub bare: bool,
}

#[component]
pub fn Notices(&Props { bare }: &Props) -> Html {
    let bench = &use_bench();
    let drawing = use_drawing();
    let mut notices = Vec::from_iter(undo::offer(bench, |loss| !loss.is_of_source()));
    notices.extend(missing_images(bench, bare));
    if let Some(id) = bench.scene().view.drawn_id {
        let stop = Button::icon(Icon::Close, "Draw the output again").on(bench.on(|_| Action::DrawId(None)));
        notices.push(notice(
            Icon::Picture,
            html!(format!("Showing the value of id {id} in place of the output.")),
            Some(stop),
        ));
    }
    if let Some(drawn) = drawing.drawn().filter(|_| !bench.is_picture_stale()) {
        if let Some(refusal) = &drawn.refusal {
            let pace = if drawn.is_too_slow_to_play { ", which is too slow to play it" } else { "" };
            let message = format!("{} So it is drawn on the CPU{pace}.", sentence(&refusal.message));
            notices.push(notice(Icon::Warning, html!(<>{message}{refused_line(bench, &drawing)}</>), None));
        }
        if drawn.budget_hit {
            notices.push(notice(Icon::Warning, html!(ENDLESS_LOOP), None));
        }
        notices.extend(single_colour(bench, drawn, bare));
        notices.extend(placeholders(bench).filter(|_| !bare));
    }
    let has_media =
        bench.scene().sources().iter().any(|source| matches!(source, TextureSource::Stock(_) | TextureSource::Live(_)));
    html!(<div class="notices" role="status" tabindex={(notices.len() > 1 || has_media).then_some("0")}>if has_media && !bare { {channel_notices()} }if bench.build.is_kernel() { {crate::kernel::hazards()} }{for notices}</div>)
}

view_on_first_use! {
    in passes;

    fn channel_notices() -> Html {
        html!(<ChannelNotices />)
    }
}
