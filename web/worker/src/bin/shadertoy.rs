//! The wasm that is fetched for the first import or stand-in.

use wasm_bindgen::prelude::*;

fn main() {
    triptych_worker::report_panics();
}

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Result<Vec<u8>, JsError> {
    triptych_worker::answer_shadertoy(request)
}
