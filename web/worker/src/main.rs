//! What main.ts calls. Only loading is asynchronous, so that a panic in an answer reaches the caller.

use js_sys::Uint8Array;
use triptych_worker::Answerer;
use wasm_bindgen::prelude::*;

fn main() {
    triptych_worker::report_panics();
}

/// `None` if the question is for a part that loads on first use.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    triptych_worker::answer_essential(request)
}

#[wasm_bindgen]
pub struct Part(Answerer);

#[wasm_bindgen]
impl Part {
    /// Loads the part that answers this question.
    pub async fn load(request: Vec<u8>) -> Result<Part, JsError> {
        Ok(Part(triptych_worker::load_part_for(&request).await?))
    }

    pub fn answer(self, request: &[u8]) -> Result<Vec<u8>, JsError> {
        self.0(request)
    }
}

/// For scripts/site/rehearse.ts. A shader with errors has none.
#[wasm_bindgen(js_name = firstRequests)]
pub fn first_requests(source: String) -> Vec<Uint8Array> {
    triptych_worker::first_requests(source).into_iter().flatten().map(|request| request[..].into()).collect()
}
