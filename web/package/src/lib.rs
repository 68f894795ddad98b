//! The wasm behind the npm package. `triptych-package.d.ts` gives the shapes, and `compiler.ts` makes an API of them.

use js_sys::{Array, Uint32Array};
use triptych_pipeline::{Location, Severity};
use triptych_scene::{COMMON, File, Options, Role, Scene, UnknownWord, parse_choice};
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
    let mut texts = files.into_iter();
    let mut files = std::iter::from_fn(|| texts.next().zip(texts.next()));
    let (name, text) = files.next().unwrap_or_default();
    let mut scene = Scene::new(name, text);
    for (name, text) in files {
        scene.add_file(File::new(if name == COMMON { Role::Common } else { Role::Include }, name, text));
    }
    let pass = &mut scene.passes[0];
    pass.options = Options {
        dialect: choice(dialect)?,
        target: choice(target)?,
        relaxed,
        entry_point,
        defines,
        ..Options::default()
    };
    pass.set_stage(choice(stage)?);
    let (built, _) = triptych_pipeline::build_glsl(&scene.program(0), with_source_map);

    let problems = built.problems.into_iter().map(|problem| {
        let notes: Array = problem.notes.into_iter().map(|note| JsValue::from(note.0)).collect();
        let is_error = problem.severity == Severity::Error;
        Array::of4(&is_error.into(), &problem.message.into(), &flatten(&[problem.location]), &notes)
    });
    let parts: [JsValue; 6] = [
        built.words.as_deref().map(Uint32Array::from).into(),
        flatten(&built.source_map).into(),
        problems.collect::<Array>().into(),
        built.resolved.map(|resolved| resolved.stage.word()).into(),
        built.resolved.map(|resolved| resolved.dialect.word()).into(),
        built.resolved.map(|resolved| resolved.target.to_string()).into(),
    ];
    Ok(parts.iter().collect())
}

fn choice<T: std::str::FromStr<Err = UnknownWord>>(word: Option<String>) -> Result<Option<T>, JsError> {
    word.map_or(Ok(None), |word| parse_choice(&word)).map_err(|message| JsError::new(&message))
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
