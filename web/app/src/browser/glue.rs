//! The functions of web/glue.

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, HtmlCanvasElement, ImageData};

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub fn beside(name: &str) -> String;
    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline(has_picture: bool, announce: JsValue);
    #[wasm_bindgen(catch, js_name = fetchFile)]
    pub async fn fetch_file(url: &str) -> Result<web_sys::File, JsValue>;

    pub fn ask(request: Uint8Array, rank: u8) -> Promise;
    pub fn withdraw(ticket: &Promise);
    #[wasm_bindgen(js_name = onWorkerRestart)]
    pub fn on_worker_restart(listener: &Closure<dyn Fn(String)>) -> Function;

    #[wasm_bindgen(catch, js_name = loadEditor)]
    pub async fn load_editor() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = createCodeView)]
    pub fn create_code_view(
        editor: &JsValue,
        parent: &Element,
        language: &str,
        label: &str,
        editable: bool,
        guide: JsValue,
    ) -> JsValue;

    #[wasm_bindgen(catch, js_name = openRenderer)]
    pub async fn open_renderer() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = watchElement)]
    pub fn watch_element(element: &Element, report: &Closure<dyn Fn(f64, f64, bool)>) -> Function;
    #[wasm_bindgen(catch, js_name = decodeImage)]
    pub async fn decode_image(file: &Blob, largest: u32) -> Result<ImageData, JsValue>;
    pub fn download(name: &str, blob: &Blob);
    #[wasm_bindgen(js_name = downloadCanvas)]
    pub fn download_canvas(name: &str, canvas: &HtmlCanvasElement);
}

/// Keeps a listener alive, and unhooks it when dropped.
pub struct Subscription<F: ?Sized> {
    _listener: Closure<F>,
    stop: Function,
}

impl<F: ?Sized> Subscription<F> {
    pub fn new(listener: Closure<F>, subscribe: impl FnOnce(&Closure<F>) -> Function) -> Self {
        Subscription { stop: subscribe(&listener), _listener: listener }
    }
}

impl<F: ?Sized> Drop for Subscription<F> {
    fn drop(&mut self) {
        self.stop.call0(&JsValue::NULL).ok();
    }
}
