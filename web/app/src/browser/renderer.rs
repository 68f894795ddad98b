//! The renderer, which is another wasm file: web/renderer/types.ts is its interface.

use super::glue;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    pub type Renderer;
    #[wasm_bindgen(method, getter)]
    pub fn backend(this: &Renderer) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn adapter(this: &Renderer) -> String;
    #[wasm_bindgen(method)]
    pub fn picture(this: &Renderer, canvas: &HtmlCanvasElement) -> Picture;

    pub type Picture;
    #[wasm_bindgen(method, js_name = setProgram)]
    pub fn set_program(this: &Picture, program: js_sys::Uint8Array);
    #[wasm_bindgen(method, js_name = setInputs)]
    pub fn set_inputs(this: &Picture, inputs: js_sys::Uint8Array);
    #[wasm_bindgen(method, js_name = draw)]
    async fn draw_raw(this: &Picture, width: u32, height: u32, view: js_sys::Uint8Array) -> JsValue;
    #[wasm_bindgen(method, catch, js_name = readPixel)]
    async fn read_pixel_raw(this: &Picture, x: u32, y: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn dispose(this: &Picture);
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Frame {
    /// Why it was not drawn.
    pub message: Option<String>,
    pub single_colour: Option<[u8; 4]>,
    pub all_discarded: bool,
    pub budget_hit: bool,
}

/// The page's one renderer, or why there is none.
pub async fn open() -> Result<Renderer, String> {
    match glue::open_renderer().await {
        Ok(renderer) if renderer.is_null() => Err("This browser offers neither WebGPU nor WebGL 2.".into()),
        Ok(renderer) => Ok(renderer.unchecked_into()),
        Err(error) => Err(format!("The renderer did not load: {}.", super::message_of(&error))),
    }
}

impl Picture {
    pub async fn draw(&self, [width, height]: [u32; 2], view: js_sys::Uint8Array) -> Frame {
        let json = js_sys::JSON::stringify(&self.draw_raw(width, height, view).await).map(String::from);
        serde_json::from_slice(json.unwrap_or_default().as_bytes())
            .unwrap_or_else(|error| Frame { message: Some(error.to_string()), ..Frame::default() })
    }

    /// Empty if the pixel was discarded.
    pub async fn read_pixel(&self, [x, y]: [u32; 2]) -> Option<Vec<f64>> {
        let value = self.read_pixel_raw(x, y).await.ok()?;
        Some(if value.is_null() { Vec::new() } else { js_sys::Float64Array::new(&value).to_vec() })
    }
}
