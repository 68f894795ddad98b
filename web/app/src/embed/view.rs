//! The chosen panes, and the way to the playground.

use super::controls::ControlStrip;
use super::events::use_events;
use super::includes::use_includes;
use super::session::Session;
use crate::browser::matches_media;
use crate::contexts::Contexts;
use crate::listing::ListingPane;
use crate::model::{Action, Shared, Workbench, use_bench, use_workbench};
use crate::picture::PicturePane;
use crate::source::SourcePane;
use crate::widgets::{Button, Icon, notice, set_on, spacer, tabs};
use gloo::events::EventListener;
use js_sys::Function;
use triptych_scene::link;
use web_sys::HtmlAnchorElement;
use yew::prelude::*;

pub const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Panes {
    source: bool,
    listing: bool,
    picture: bool,
}

impl Panes {
    pub const ALL: Panes = Panes { source: true, listing: true, picture: true };

    pub fn parse(text: &str) -> Result<Panes, String> {
        let mut panes = Panes::default();
        for word in text.replace(',', " ").split_whitespace() {
            match word {
                "source" => panes.source = true,
                "listing" => panes.listing = true,
                "picture" => panes.picture = true,
                _ => return Err(format!("In `panes`, `{word}` is not one of source, listing, picture.")),
            }
        }
        Ok(if panes == Panes::default() { Panes::ALL } else { panes })
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub session: Shared<Session>,
    pub panes: Panes,
    pub editable: bool,
    /// The names of the inputs that get a control.
    pub controls: Option<String>,
    /// The address that includes are fetched beside.
    pub origin: Option<String>,
    /// The address of the playground, if there is one to open.
    pub playground: Option<String>,
    /// Is given the name of each event.
    pub announce: Option<Function>,
}

#[component]
pub fn View(props: &Props) -> Html {
    let &Props { ref session, panes, editable, .. } = props;
    let bench = &use_workbench(|| session.written());
    session.attach(bench.clone(), use_force_update());
    use_effect_with(session.clone(), |session| {
        let session = session.clone();
        move || session.detach()
    });
    use_reduced_motion(bench);
    use_includes(bench, props.origin.clone());
    use_events(bench, props.announce.clone());

    // The styles show this switch only where there is no room for both.
    let prefers_listing = use_state(|| false);
    let choice = |name: &str, is_listing: bool| {
        (name.to_owned().into(), *prefers_listing == is_listing, set_on(&prefers_listing, is_listing))
    };
    let owner = session.clone();
    let reset = Button::worded(Icon::Reset, "Reset").hint("Take back your changes");
    let complaints = session.complaints.borrow().join(" ");
    html! {
        <Contexts {bench}>
            if !complaints.is_empty() {
                <div role="alert">{notice(Icon::Warning, html!(complaints), None)}</div>
            }
            <div class={classes!("panes", prefers_listing.then_some("prefers-listing"))}>
                if panes.source { <SourcePane {editable} bare=true /> }
                if panes.listing { <ListingPane bare=true /> }
                if panes.picture { <PicturePane bare=true /> }
            </div>
            if let Some(names) = props.controls.clone() { <ControlStrip {names} /> }
            <div class="bar foot">
                if panes == Panes::ALL { {tabs("Pane", vec![choice("Source", false), choice("Listing", true)])} }
                {status(bench, panes)}
                {spacer()}
                if session.is_edited(bench.scene()) { {reset.on(Callback::from(move |_| owner.reset()))} }
                if let Some(base) = props.playground.clone() { <PlaygroundLink {base} /> }
            </div>
        </Contexts>
    }
}

#[hook]
fn use_reduced_motion(bench: &Workbench) {
    let dispatch = bench.dispatch.clone();
    use_effect_with((), move |()| {
        let query = gloo::utils::window().match_media(REDUCED_MOTION).ok().flatten();
        let follow = move |_: &Event| {
            if matches_media(REDUCED_MOTION) {
                dispatch.dispatch(Action::SetPaused(true));
            }
        };
        let listener = query.map(|query| EventListener::new(&query, "change", follow));
        move || drop(listener)
    });
}

fn status(bench: &Workbench, panes: Panes) -> Html {
    let problems = bench.builds.iter().filter_map(|build| build.compiled.get()).flat_map(|compiled| &compiled.problems);
    let unseen_error = problems.filter(|_| !panes.source).find(|problem| problem.is_error);
    html! {
        if let Some(error) = unseen_error {
            <span class="clipped alarm" title={error.message.clone()}>{&error.message}</span>
        } else if let Some([x, y, z]) = bench.scene().view.invocation {
            <span class="clipped">{format!("Invocation {x}, {y}, {z}")}</span>
            {Button::icon(Icon::Close, "Stop inspecting").on(bench.on(|_| Action::Inspect(None)))}
        } else if let Some([x, y]) = bench.pixel() {
            <span class="clipped">{format!("Pixel {x}, {y}")}</span>
            {Button::icon(Icon::Close, "Stop inspecting").on(bench.on(|_| Action::Inspect(None)))}
        }
    }
}

#[derive(PartialEq, Properties)]
struct LinkProps {
    base: String,
}

/// The link is made when it is about to be used, and so has the time of that moment.
#[component]
fn PlaygroundLink(LinkProps { base }: &LinkProps) -> Html {
    let anchor = use_node_ref();
    let (node, bench, playground) = (anchor.clone(), use_bench(), base.clone());
    let aim = Callback::from(move |()| {
        node.cast::<HtmlAnchorElement>().inspect(|anchor| anchor.set_href(&playground_url(&playground, &bench)));
    });
    html! {
        <a class="button" ref={anchor} href={base.clone()} target="_blank" rel="noopener" aria-label="Open in playground"
            onpointerdown={aim.reform(drop)} onfocus={aim.reform(drop)} onclick={aim.reform(drop)}>
            <span>{"Open in playground"}</span>{Icon::Leave.view()}
        </a>
    }
}

fn playground_url(base: &str, bench: &Workbench) -> String {
    link::url_for_browsers(base, &bench.scene_to_share()).unwrap_or_else(|_| base.into())
}
