//! The app's own panics. Yew cannot render after one, so the panic's hook writes the bug report, and web/glue shows it.

use super::{Forms, circumstances, markup};
use crate::browser::glue::{record_panic, report_crash};
use crate::draw::Drawing;
use crate::model::Workbench;
use std::cell::Cell;
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static LAST_SHOWN: Cell<Option<(Workbench, Drawing)>> = const { Cell::new(None) };
}

/// Notes what a report is to be about.
pub fn remember(bench: &Workbench, drawing: &Drawing) {
    LAST_SHOWN.set(Some((bench.clone(), drawing.clone())));
}

#[wasm_bindgen(start)]
fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        let message = panic.to_string();
        record_panic("app", &message);
        // The message goes first, in case the fault also keeps the whole report from being written.
        report_crash(&message);
        if let Some((bench, drawing)) = LAST_SHOWN.take() {
            match Forms::new(&bench, &drawing, Vec::new()).linked {
                Some(linked) => report_crash(&linked.report),
                None => report_crash(&markup::bug_report(bench.scene(), None, &circumstances(&bench, &drawing))),
            }
        }
    }));
}
