//! The renderer, which is another wasm file: web/renderer/types.ts is its interface.

use super::{glue, message_of};
use js_sys::{Promise, Uint8Array};
use serde::de::DeserializeOwned;
use triptych_backend::{Findings, PassTime, Refusal};
use triptych_frame::{Course, Pass, Reached};
use triptych_protocol::{PassReading, decode, encode};
use triptych_scene::{Buffer, Bytes, Texels, View};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    pub type Renderer;
    #[wasm_bindgen(method, getter)]
    pub fn backend(this: &Renderer) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn adapter(this: &Renderer) -> String;
    #[wasm_bindgen(method)]
    pub fn picture(this: &Renderer, show: JsValue) -> Picture;

    pub type Picture;
    #[wasm_bindgen(method, js_name = setPasses)]
    fn set_encoded_passes(this: &Picture, passes: &[u8]);
    #[wasm_bindgen(method, js_name = buildAhead)]
    fn start_build_ahead(this: &Picture, passes: &[u8]) -> Option<Promise>;
    #[wasm_bindgen(method, js_name = build)]
    fn start_build(this: &Picture) -> Promise;
    #[wasm_bindgen(method, js_name = draw)]
    fn start_draw(this: &Picture, width: u32, height: u32, frame: &[u8]) -> Promise;
    #[wasm_bindgen(method, js_name = finish)]
    fn start_finish(this: &Picture) -> Promise;
    #[wasm_bindgen(method, js_name = readPixel)]
    fn start_read_pixel(this: &Picture, x: u32, y: u32) -> Promise;
    #[wasm_bindgen(method, js_name = buffer)]
    fn start_buffer(this: &Picture, pass: &str) -> Promise;
    #[wasm_bindgen(method, js_name = buffersReadBy)]
    fn start_buffers_read_by(this: &Picture, pass: &str) -> Promise;
    #[wasm_bindgen(method, js_name = thumbnail)]
    fn start_thumbnail(this: &Picture, pass: &str, width: u32, height: u32) -> Promise;
    #[wasm_bindgen(method, js_name = passTimes)]
    fn start_pass_times(this: &Picture) -> Promise;
    #[wasm_bindgen(method)]
    pub fn free(this: &Picture);
}

/// The page's one renderer, or why there is none.
pub async fn open() -> Result<Renderer, Refusal> {
    match glue::open_renderer().await {
        Ok(renderer) if renderer.is_null() => Err(Refusal::of_gpu("This browser offers neither WebGPU nor WebGL 2.")),
        Ok(renderer) => Ok(renderer.unchecked_into()),
        Err(error) => Err(Refusal::of_gpu(format!("The renderer did not load: {}.", message_of(&error)))),
    }
}

async fn answer<T: DeserializeOwned>(promise: Promise) -> Result<T, Refusal> {
    let bytes = JsFuture::from(promise).await.map_err(|error| Refusal::of_gpu(message_of(&error)))?;
    decode(&Uint8Array::new(&bytes).to_vec()).map_err(|error| Refusal::of_gpu(error.to_string()))?
}

impl Picture {
    pub fn set_passes(&self, passes: &[Pass<Bytes>]) {
        self.set_encoded_passes(&encode(&passes).unwrap_or_default());
    }

    /// `None` if the browser cannot build in the background.
    pub fn build_ahead(&self, passes: &[Pass<Bytes>]) -> Option<Promise> {
        self.start_build_ahead(&encode(&passes).ok()?)
    }

    pub async fn build(&self) -> Result<(), Refusal> {
        answer(self.start_build()).await
    }

    /// Gives the findings of a recent frame.
    pub async fn draw(
        &self,
        [width, height]: [u32; 2],
        view: &View,
        live: &[Texels],
        course: Course,
    ) -> Result<(Findings, Reached), Refusal> {
        answer(self.start_draw(width, height, &encode(&(view, live, course)).unwrap_or_default())).await
    }

    pub async fn buffer(&self, pass: &str) -> Result<Option<Buffer>, Refusal> {
        Ok(answer::<Vec<Buffer>>(self.start_buffer(pass)).await?.pop())
    }

    pub async fn buffers_read_by(&self, pass: &str) -> Result<PassReading, Refusal> {
        answer(self.start_buffers_read_by(pass)).await
    }

    pub async fn thumbnail(&self, pass: &str, [width, height]: [u32; 2]) -> Result<Vec<u8>, Refusal> {
        answer(self.start_thumbnail(pass, width, height)).await
    }

    pub async fn pass_times(&self) -> Result<Vec<PassTime>, Refusal> {
        answer(self.start_pass_times()).await
    }

    /// Gives the findings of the last frame.
    pub async fn finish(&self) -> Result<(Findings, Reached), Refusal> {
        answer(self.start_finish()).await
    }

    /// `None` if the pixel was discarded.
    pub async fn read_pixel(&self, [x, y]: [u32; 2]) -> Result<Option<Vec<f64>>, Refusal> {
        answer(self.start_read_pixel(x, y)).await
    }
}
