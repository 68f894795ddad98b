//! What feeds the live textures: the keyboard, the user's own files and devices, and otherwise the worker's stand-ins.

mod device;
mod keyboard;
mod notices;

pub use device::Device;
pub use keyboard::Keyboard;
pub use notices::ChannelNotices;

use crate::browser::Task;
use crate::browser::worker::ask;
use crate::model::Shared;
use triptych_protocol::MakeStandIn;
use triptych_scene::{Keys, Live, Scene, Texels};
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct Channels {
    pub keyboard: Keyboard,
    /// At most one of each kind.
    devices: Vec<Shared<Device>>,
}

impl Channels {
    pub fn new(keys: Keys) -> Channels {
        Channels { keyboard: Keyboard::new(keys), devices: Vec::new() }
    }

    pub fn device(&self, live: Live) -> Option<&Device> {
        self.devices.iter().find(|device| device.live == live).map(|device| &**device)
    }

    pub fn plays_file(&self) -> bool {
        self.devices.iter().any(|device| device.file_name.is_some())
    }

    pub fn add_device(&mut self, device: Device) {
        self.close_devices(|live| live == device.live);
        self.devices.push(Shared::new(device));
    }

    pub fn close_devices(&mut self, is_unwanted: impl Fn(Live) -> bool) {
        self.devices.extract_if(.., |device| is_unwanted(device.live)).for_each(|device| device.close());
    }

    /// Moves on to the frame at `time`, and gives that frame of each of these textures.
    pub async fn advance(&self, sources: &[Live], time: f64) -> Vec<Texels> {
        let mut frames = Vec::new();
        for &live in sources.iter().filter(|live| **live != Live::Keyboard) {
            frames.extend(self.frame(live, time).await);
        }
        // The keys come last, so that no press is lost with a frame that is abandoned while it waits.
        if sources.contains(&Live::Keyboard) {
            frames.push(self.keyboard.advance().texels());
        }
        frames
    }

    async fn frame(&self, live: Live, time: f64) -> Option<Texels> {
        match self.device(live) {
            Some(device) => device.read(time).await,
            None => ask(MakeStandIn::Live(live, time)).await.ok(),
        }
    }
}

/// All that a scene's live textures depend on at its own moment.
#[derive(Clone, PartialEq)]
struct Still {
    sources: Vec<Live>,
    time: f64,
    keys: Keys,
    is_paused: bool,
    channels: Channels,
}

impl Still {
    async fn frames(&self) -> Vec<Texels> {
        let mut frames = Vec::new();
        for &live in &self.sources {
            frames.extend(match self.channels.device(live) {
                _ if live == Live::Keyboard => Some(self.keys.texels()),
                // The scene's moment is behind the clock, and a file must not go back to it.
                Some(device) if !self.is_paused => device.latest(),
                _ => self.channels.frame(live, self.time).await,
            });
        }
        frames
    }
}

/// Each live texture at the scene's own moment, which is what a paused picture and the inspector both read. `None` until
/// all are there.
#[hook]
pub fn use_live_texels(scene: Option<&Scene>, channels: &Channels) -> Option<Shared<Vec<Texels>>> {
    let still = scene.map(|scene| Still {
        sources: scene.live_sources(),
        time: scene.view.moment.time,
        keys: scene.view.keys.clone(),
        is_paused: scene.view.paused,
        channels: channels.clone(),
    });
    let still = still.filter(|still| !still.sources.is_empty());
    let latest = use_state(|| (None, Shared::default()));
    let is_ready = latest.0 == still;
    let setter = latest.setter();
    use_effect_with(still, move |still| {
        let still = still.clone();
        let work = async move {
            let frames = match &still {
                Some(still) => still.frames().await,
                None => Vec::new(),
            };
            setter.set((still, Shared::new(frames)));
        };
        let task = (!is_ready).then(|| Task::spawn(work));
        move || drop(task)
    });
    is_ready.then(|| latest.1.clone())
}

/// Plays the user's files only while the picture does.
#[hook]
pub fn use_playing(channels: &Channels, is_playing: bool) {
    use_effect_with((channels.clone(), is_playing), |(channels, is_playing)| {
        channels.devices.iter().for_each(|device| device.set_playing(*is_playing));
    });
}

/// The channels of a scene that is given no keys, files or devices.
#[hook]
pub fn use_stand_ins() -> Channels {
    (*use_memo((), |()| Channels::default())).clone()
}
