//! Says what stands in for Shadertoy's media, and offers the user's own files and devices in its place.

use super::Device;
use crate::model::{Action, use_bench};
use crate::widgets::{Button, Icon, click_on, file_input, notice};
use triptych_scene::{Live, TextureSource};
use web_sys::File;
use yew::prelude::*;

#[component]
pub fn ChannelNotices() -> Html {
    let bench = &use_bench();
    let sources = bench.scene().sources();
    let stock = sources.iter().filter(|source| matches!(source, TextureSource::Stock(_)));
    let labels = stock.map(|source| source.label()).collect::<Vec<_>>().join(", ");
    html! {
        <>
            for live in bench.scene().live_sources() {
                <LiveNotice key={format!("{} {live}", bench.state.opened)} {live} />
            }
            if !labels.is_empty() {
                {notice(Icon::Info, html!(format!("Generated textures take the place of Shadertoy's own: {labels}.")), None)}
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    live: Live,
}

#[component]
fn LiveNotice(&Props { live }: &Props) -> Html {
    let bench = &use_bench();
    let picker = use_node_ref();
    let failure = use_state(|| None::<String>);
    if live == Live::Keyboard {
        return notice(
            Icon::Keyboard,
            html!("Click the picture to give it the keys while it plays. Tab leaves it."),
            None,
        );
    }

    let (owner, setter) = (bench.clone(), failure.setter());
    let start = Callback::from(move |file: Option<File>| {
        let (owner, setter) = (owner.clone(), setter.clone());
        let name = file.as_ref().map_or(format!("The {live}"), File::name);
        // This is never cancelled, so that a device which opens too late is still closed.
        wasm_bindgen_futures::spawn_local(async move {
            let device = Device::open(live, file, owner.state.moment().time).await;
            let added = device.map(|device| owner.send(Action::AddDevice { device, opened: owner.state.opened }));
            setter.set(added.err().map(|why| format!("{name} did not start: {}.", why.trim_end_matches('.'))));
        });
    });

    let stand_in = format!("A generated stand-in takes the place of the {live}.");
    let (message, button) = match bench.state.channels.device(live) {
        Some(device) => {
            let name = device.file_name.clone().unwrap_or(format!("Your {live}"));
            let stop = Button::link(format!("Stop the {live}")).on(bench.on(move |_| Action::CloseDevice(live)));
            (format!("{name} is in use, and stays out of links and drafts."), stop)
        }
        None if live.plays_files() => (stand_in, Button::link(format!("Open a {live} file")).on(click_on(&picker))),
        None => (stand_in, Button::link(format!("Start the {live}")).on(start.reform(|_| None))),
    };
    let accept = if live.is_picture() { "video/*" } else { "audio/*" };
    let icon = if failure.is_some() { Icon::Warning } else { Icon::Info };
    let message = html! {
        <>
            if let Some(failure) = &*failure { {failure}{" "} }
            {message}{" "}{button}
            if live.plays_files() { {file_input(&picker, Some(accept), start.reform(Some))} }
        </>
    };
    notice(icon, message, None)
}
