//! The chosen panes, and the way to the playground.

use crate::browser::matches_media;
use crate::contexts::Contexts;
use crate::listing::ListingPane;
use crate::model::{Action, Shared, Workbench, use_workbench};
use crate::picture::PicturePane;
use crate::source::SourcePane;
use crate::widgets::{Button, Icon, notice, spacer};
use gloo::events::EventListener;
use triptych_scene::{Scene, link};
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
    pub scene: Shared<Scene>,
    /// What was wrong with the attributes, short of keeping the shader from being shown.
    pub complaints: Vec<String>,
    pub panes: Panes,
    pub editable: bool,
    /// The address of the playground, if there is one to open.
    pub playground: Option<String>,
}

#[component]
pub fn View(&Props { ref scene, ref complaints, panes, editable, ref playground }: &Props) -> Html {
    let bench = &use_workbench(|| (**scene).clone());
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

    // The link is made when it is about to be used, and so has the time of that moment.
    let anchor = use_node_ref();
    let (node, owner, base) = (anchor.clone(), bench.clone(), playground.clone().unwrap_or_default());
    let aim = Callback::from(move |()| {
        node.cast::<HtmlAnchorElement>().inspect(|anchor| anchor.set_href(&playground_url(&base, &owner)));
    });
    let problems = bench.builds.iter().filter_map(|build| build.compiled.get()).flat_map(|compiled| &compiled.problems);
    let unseen_error = problems.filter(|_| !panes.source).find(|problem| problem.is_error);
    html! {
        <Contexts {bench}>
            if !complaints.is_empty() {
                <div role="alert">{notice(Icon::Warning, html!(complaints.join(" ")), None)}</div>
            }
            <div class="panes">
                if panes.source { <SourcePane {editable} bare=true /> }
                if panes.listing { <ListingPane bare=true /> }
                if panes.picture { <PicturePane bare=true /> }
            </div>
            <div class="bar foot">
                if let Some(error) = unseen_error {
                    <span class="clipped alarm" title={error.message.clone()}>{&error.message}</span>
                } else if let Some([x, y]) = bench.pixel() {
                    <span>{format!("Pixel {x}, {y}")}</span>
                    {Button::icon(Icon::Close, "Stop inspecting").on(bench.on(|_| Action::Inspect(None)))}
                }
                {spacer()}
                if playground.is_some() {
                    <a class="button" ref={anchor} href={playground.clone()} target="_blank" rel="noopener"
                        onpointerdown={aim.reform(drop)} onfocus={aim.reform(drop)} onclick={aim.reform(drop)}>
                        {"Open in playground"}{Icon::Leave.view()}
                    </a>
                }
            </div>
        </Contexts>
    }
}

fn playground_url(base: &str, bench: &Workbench) -> String {
    link::url_for_browsers(base, &bench.scene_to_share()).unwrap_or_else(|_| base.into())
}
