//! The wasm that a first picture needs.

use wasm_bindgen::prelude::*;

fn main() {
    triptych_worker::report_panics();
}

/// `None` if the question is for another part.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    triptych_worker::answer_essential(request)
}

#[wasm_bindgen(js_name = partFor)]
pub fn part_for(request: &[u8]) -> String {
    triptych_worker::part_for(request).into()
}
