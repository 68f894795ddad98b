//! The right pane: the picture, its clock, and the panels below it.

mod compare;
mod credit;
mod magnifier;
mod notices;
mod passes;
mod save;
mod settings;
mod stage;
mod transport;

pub use magnifier::Magnifier;
pub use stage::{pixel_at, position};

use crate::draw::use_drawing;
use crate::inputs::InputsPanel;
use crate::inspector::InspectorPanel;
use crate::model::{Action, Panel, use_bench};
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Icon, badge, spacer, tabs};
use yew::prelude::*;

const PANELS: [(Panel, &str); 4] = [
    (Panel::Inputs, "Inputs"),
    (Panel::Inspector, "Inspector"),
    (Panel::Compare, "Compare"),
    (Panel::Profile, "Profile"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Leaves the picture, its clock and its notices alone.
    #[prop_or_default]
    pub bare: bool,
}

#[component]
pub fn PicturePane(&Props { bare }: &Props) -> Html {
    let bench = &use_bench();
    let is_unrun = bench.is_unrun();
    // What is not run can still be compared, by its listing.
    let panel = if is_unrun { Panel::Compare } else { bench.state.panel };
    let strip = PANELS.map(|(each, name)| (name.into(), each == panel, bench.on(move |_| Action::ShowPanel(each))));
    html! {
        <section class={classes!("pane", "picture-pane", bare.then_some("bare"))} aria-label="Picture">
            if !bare { <Header /> }
            <stage::Stage />
            if !is_unrun && (!bare || bench.is_animated()) { <transport::Transport /> }
            if bench.has_sound() { {sound_bar()} }
            if bench.scene().passes.len() > 1 && (!bare || bench.scene().view.pass.is_some()) { {pass_bar()} }
            {credit::credit(&bench.scene().credit)}
            <notices::Notices {bare} />
            if !bare {
                <div class="bar">{tabs("Panels", strip.into_iter().filter(|(_, is_open, _)| *is_open || !is_unrun).collect())}</div>
                <div class="fill scroll" tabindex="0" role="tabpanel" aria-label={PANELS[panel as usize].1}>
                    {match panel {
                        Panel::Inputs => html!(<InputsPanel />),
                        Panel::Inspector if bench.build.is_kernel() => crate::kernel::inspector(),
                        Panel::Inspector => inspector_panel(),
                        Panel::Compare => compare_panel(),
                        Panel::Profile => profile_panel(),
                    }}
                </div>
            }
        </section>
    }
}

#[component]
fn Header() -> Html {
    let bench = &use_bench();
    let drawing = use_drawing();
    let drawn = drawing.drawn();
    let backend = drawn.map(|drawn| match drawn.backend.as_str() {
        "webgpu" => badge("", "WebGPU"),
        "webgl2" => badge("", "WebGL 2"),
        _ => badge("warning", "CPU"),
    });
    let canvas = bench.canvas.clone();
    let enlarge = Callback::from(move |_| {
        canvas.get().and_then(|canvas| canvas.parent_element()).map(|stage| stage.request_fullscreen());
    });
    let inspecting = bench.is_inspecting();
    let middle = bench.sheet().map(|side| side / 2);
    let inspect = bench.on(move |_| Action::Inspect((!inspecting).then_some(middle)));
    html! {
        <div class="bar head">
            <h2 class="title">{"Picture"}</h2>
            <span class="row" title={drawn.map(|drawn| drawn.adapter.clone())}>{backend}</span>
            {spacer()}
            if !bench.is_unrun() {
                {Button::worded(Icon::Inspect, "Inspect").hint("See the value of each instruction at one pixel")
                    .pressed(inspecting).enabled(bench.has_modules()).on(inspect)}
                <settings::Settings />
            }
            if gloo::utils::document().fullscreen_enabled() {
                {Button::icon(Icon::Enlarge, "Full screen").on(enlarge)}
            }
            if bench.is_animated() { <save::ClipButton /> }
            <save::SaveButton />
        </div>
    }
}

view_on_first_use! {
    in more;

    fn inspector_panel() -> Html {
        html!(<InspectorPanel />)
    }

    fn compare_panel() -> Html {
        html!(<compare::ComparePanel />)
    }
}

view_on_first_use! {
    in passes;

    fn sound_bar() -> Html {
        html!(<crate::sound::SoundBar />)
    }

    fn pass_bar() -> Html {
        html!(<passes::PassBar />)
    }
}

view_on_first_use! {
    in tools;
    fn profile_panel() -> Html { html!(<crate::profile::ProfilePanel />) }
}
