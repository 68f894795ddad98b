//! The wasm behind the npm package. `triptych-package.d.ts` gives the shapes, and `compiler.ts` makes an API of them.

use js_sys::{Array, Uint32Array};
use triptych_pipeline::{Location, Severity};
use triptych_scene::{File, Options, Program};
use wasm_bindgen::prelude::*;

/// `files` holds names and texts in turn.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "plain values cross to wasm with the least glue")]
pub fn compile(
    files: Vec<String>,
    stage: Option<String>,
    dialect: Option<String>,
    target: Option<String>,
    relaxed: bool,
    entry_point: Option<String>,
    defines: Vec<String>,
    with_source_map: bool,
) -> Result<Array, JsError> {
    let options = Options { stage, dialect, target, relaxed, entry_point, defines };
    triptych_pipeline::compiler_options(&options).map_err(|message| JsError::new(&message))?;
    let mut texts = files.into_iter();
    let files = std::iter::from_fn(|| Some(File { name: texts.next()?, text: texts.next()? })).collect();
    let (built, _) = triptych_pipeline::build_glsl(&Program { files, module: None, options }, with_source_map);

    let problems = built.problems.into_iter().map(|problem| {
        let notes: Array = problem.notes.into_iter().map(|note| JsValue::from(note.0)).collect();
        let is_error = problem.severity == Severity::Error;
        Array::of4(&is_error.into(), &problem.message.into(), &flatten(&[problem.location]), &notes)
    });
    let parts: [JsValue; 6] = [
        built.words.as_deref().map(Uint32Array::from).into(),
        flatten(&built.source_map).into(),
        problems.collect::<Array>().into(),
        built.resolved.stage.into(),
        built.resolved.dialect.into(),
        built.resolved.target.into(),
    ];
    Ok(parts.iter().collect())
}

#[wasm_bindgen]
pub fn listing(words: &[u32]) -> Result<String, JsError> {
    Ok(triptych_spirv::listing::text(words)?)
}

/// A file and two byte offsets for each location, where a file that does not exist stands for none.
fn flatten(locations: &[Option<Location>]) -> Uint32Array {
    let numbers =
        locations.iter().flat_map(|location| location.map_or([u32::MAX; 3], |at| [at.file, at.start, at.end]));
    numbers.collect::<Vec<_>>().as_slice().into()
}
