//! The encoders and the file. web/glue/recorder.ts describes the methods.

use crate::browser::{glue, message_of};
use js_sys::Float32Array;
use triptych_frame::sound::SAMPLE_RATE;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlCanvasElement};

#[wasm_bindgen]
extern "C" {
    type Encoders;
    #[wasm_bindgen(method, catch, js_name = addPicture)]
    async fn add_picture(this: &Encoders) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = addSound)]
    async fn add_sound(this: &Encoders, samples: Float32Array) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn finish(this: &Encoders) -> Result<Blob, JsValue>;
    #[wasm_bindgen(method)]
    fn cancel(this: &Encoders);
}

/// Dropping it before it has finished cancels the file.
pub struct Recorder(Encoders);

fn failure(error: JsValue) -> String {
    format!("{}.", message_of(&error).trim_end_matches('.'))
}

impl Recorder {
    /// `format` is the file's suffix.
    pub async fn open(
        format: &str,
        canvas: Option<&HtmlCanvasElement>,
        fps: u32,
        has_sound: bool,
    ) -> Result<Recorder, String> {
        let encoders = glue::open_recorder(format, canvas.cloned(), fps, has_sound.then_some(SAMPLE_RATE)).await;
        Ok(Recorder(encoders.map_err(failure)?.unchecked_into()))
    }

    pub async fn add_picture(&self) -> Result<(), String> {
        self.0.add_picture().await.map_err(failure)
    }

    pub async fn add_sound(&self, samples: &[[f32; 2]]) -> Result<(), String> {
        self.0.add_sound(samples.as_flattened().into()).await.map_err(failure)
    }

    pub async fn finish(self) -> Result<Blob, String> {
        self.0.finish().await.map_err(failure)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
