//! Web Audio. web/glue/speaker.ts describes the methods.

use crate::browser::{glue, message_of};
use triptych_frame::sound::SAMPLE_RATE;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Output;
    #[wasm_bindgen(method, getter)]
    pub fn now(this: &Output) -> Option<f64>;
    #[wasm_bindgen(method)]
    pub fn play(this: &Output, samples: &[f32], start: f64);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Output);
    #[wasm_bindgen(method)]
    fn close(this: &Output);
}

/// Dropping it gives the device back.
pub struct Speaker(pub Output);

impl Speaker {
    /// Only a click may lead here.
    pub async fn open() -> Result<Speaker, String> {
        let output = glue::open_speaker(SAMPLE_RATE).await;
        output.map(|output| Speaker(output.unchecked_into())).map_err(|error| format!("{}.", message_of(&error)))
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.0.close();
    }
}
