//! What an embed tells the page. web/embed/types.ts describes each event.

use crate::code::to_json;
use crate::model::{Shared, Workbench};
use js_sys::Function;
use serde::Serialize;
use triptych_protocol::Problem;
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(Serialize)]
struct ShaderProblem {
    severity: &'static str,
    message: String,
    file: Option<String>,
    line: Option<u32>,
}

pub fn problems_as_json(bench: &Workbench) -> String {
    let describe = |problem: &Problem| {
        let place = problem.places.first();
        ShaderProblem {
            severity: if problem.is_error { "error" } else { "warning" },
            message: problem.message.clone(),
            file: place.and_then(|place| bench.scene().files.get(place.file as usize)).map(|file| file.name.clone()),
            line: place.map(|place| place.range.start.line + 1),
        }
    };
    let problems = bench.builds.iter().filter_map(|build| build.compiled.get()).flat_map(|compiled| &compiled.problems);
    to_json(&problems.map(describe).collect::<Vec<_>>())
}

#[hook]
pub fn use_events(bench: &Workbench, announce: Option<Function>) {
    let last = use_mut_ref(|| None::<Workbench>);
    use_effect_with(bench.clone(), move |bench| {
        let events = match last.replace(Some(bench.clone())) {
            None => vec![("ready", true)],
            Some(last) => changes(&last, bench),
        };
        for (name, _) in events.into_iter().filter(|&(_, has_happened)| has_happened) {
            announce.as_ref().map(|announce| announce.call1(&JsValue::NULL, &name.into()));
        }
    });
}

fn changes(last: &Workbench, bench: &Workbench) -> Vec<(&'static str, bool)> {
    let (old, new) = (last.scene(), bench.scene());
    let answers = |bench: &Workbench| -> Vec<Option<Shared<_>>> {
        bench.builds.iter().map(|build| build.compiled.value.clone().filter(|_| build.compiled.fresh)).collect()
    };
    vec![
        ("edit", old.files.iter().zip(&new.files).any(|(old, new)| old != new)),
        ("input", old.values != new.values),
        ("inspect", old.view.pixel != new.view.pixel),
        ("compile", answers(last) != answers(bench) && answers(bench).iter().all(Option::is_some)),
    ]
}
