//! The functions of web/glue.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, HtmlCanvasElement, ImageData};

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub fn beside(name: &str) -> String;
    #[wasm_bindgen(js_name = recordPanic)]
    pub fn record_panic(part: &str, message: &str);
    #[wasm_bindgen(js_name = recordedPanics)]
    pub fn recorded_panics() -> Vec<String>;
    #[wasm_bindgen(js_name = reportCrash)]
    pub fn report_crash(report: &str);
    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline(has_picture: bool, announce: JsValue);
    #[wasm_bindgen(catch, js_name = fetchFile)]
    pub async fn fetch_file(url: &str) -> Result<web_sys::File, JsValue>;

    #[wasm_bindgen(js_name = droppedFiles)]
    pub fn dropped_files(transfer: &web_sys::DataTransfer) -> js_sys::Promise;
    #[wasm_bindgen(js_name = folderPath)]
    pub fn folder_path(file: &web_sys::File) -> String;
    #[wasm_bindgen(js_name = renameFile)]
    pub fn rename_file(file: &web_sys::File, name: &str) -> web_sys::File;
    #[wasm_bindgen(catch)]
    pub async fn unpack(files: js_sys::Array) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn zip(paths: Vec<String>, contents: js_sys::Array) -> Result<JsValue, JsValue>;

    /// `WorkerPort` of web/glue/worker.ts.
    pub type WorkerPort;
    #[wasm_bindgen(js_name = openWorker)]
    pub fn open_worker(on_answer: JsValue, on_death: JsValue) -> WorkerPort;
    #[wasm_bindgen(method)]
    pub fn post(this: &WorkerPort, request: Uint8Array);
    #[wasm_bindgen(method)]
    pub fn close(this: &WorkerPort);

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

    #[wasm_bindgen(catch, js_name = openDevice)]
    pub async fn open_device(kind: &str, file: Option<web_sys::File>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_name = openSpeaker)]
    pub async fn open_speaker(sample_rate: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = openRecorder)]
    pub async fn open_recorder(
        format: &str,
        canvas: Option<HtmlCanvasElement>,
        fps: u32,
        sample_rate: Option<u32>,
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = watchElement)]
    pub fn watch_element(element: &Element, report: &Closure<dyn Fn(f64, f64, bool)>) -> Function;
    #[wasm_bindgen(catch, js_name = decodeInBrowser)]
    pub async fn decode_in_browser(file: &Blob) -> Result<ImageData, JsValue>;
    #[wasm_bindgen(js_name = askForLastingStorage)]
    pub fn ask_for_lasting_storage();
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
