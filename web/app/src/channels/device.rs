//! The user's own sound or video in a live texture. web/glue/devices.ts plays it.

use crate::browser::{glue, message_of};
use std::cell::{Cell, RefCell};
use triptych_scene::{Live, Texels};
use wasm_bindgen::prelude::*;
use web_sys::{File, ImageData};

#[wasm_bindgen]
extern "C" {
    type Player;
    #[wasm_bindgen(method, getter)]
    fn duration(this: &Player) -> f64;
    #[wasm_bindgen(method, js_name = setPlaying)]
    fn set_playing(this: &Player, is_playing: bool);
    #[wasm_bindgen(method, catch)]
    async fn read(this: &Player, time: f64) -> Result<ImageData, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Player);
}

pub struct Device {
    pub live: Live,
    /// `None` for a microphone or a camera.
    pub file_name: Option<String>,
    player: Player,
    is_open: Cell<bool>,
    /// The last frame, as the player gave it and as texels.
    latest: RefCell<Option<(ImageData, Texels)>>,
}

impl Device {
    /// Only a click may lead here.
    pub async fn open(live: Live, file: Option<File>, time: f64) -> Result<Device, String> {
        let file_name = file.as_ref().map(File::name);
        let player = glue::open_device(live.word(), file).await.map_err(|error| message_of(&error))?.unchecked_into();
        let device = Device { live, file_name, player, is_open: Cell::new(true), latest: RefCell::default() };
        device.read(time).await.ok_or("it gave no frame")?;
        Ok(device)
    }

    /// The frame at the scene's time. If the file has failed, the last one stays.
    pub async fn read(&self, time: f64) -> Option<Texels> {
        if let Ok(image) = self.player.read(time).await
            && self.latest.borrow().as_ref().is_none_or(|(known, _)| *known != image)
        {
            let loop_ms = (self.player.duration() * 1000.0).round() as u32;
            let texels = Texels { loop_ms, ..self.live.texels([image.width(), image.height()], image.data().0) };
            self.latest.replace(Some((image, texels)));
        }
        self.latest()
    }

    pub fn latest(&self) -> Option<Texels> {
        self.latest.borrow().as_ref().map(|(_, texels)| texels.clone())
    }

    pub fn set_playing(&self, is_playing: bool) {
        if self.is_open.get() {
            self.player.set_playing(is_playing);
        }
    }

    /// A camera must stop at once, however long an old state or job still holds this.
    pub fn close(&self) {
        if self.is_open.replace(false) {
            self.player.close();
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.close();
    }
}
