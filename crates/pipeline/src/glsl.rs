//! Programs that are GLSL.

use crate::options::{compiler_options, spell_target};
use crate::{Built, Form, Problem};
use triptych_compiler::assist::{Explanation, Insight};
use triptych_compiler::{Include, Includer, Location, Output, Source, Stage};
use triptych_scene::{COMMON, File, Options, Program};

pub(crate) fn build(program: &Program) -> Built {
    let (built, pragmas) = build_glsl(program, true);
    Built { parameters: triptych_inputs::parameters(&pragmas), ..built }
}

/// As [`crate::build`], but it links no code that reads SPIR-V or parameters. The pragmas come as they are.
pub fn build_glsl(program: &Program, with_source_map: bool) -> (Built, Vec<String>) {
    let output = match compile(program, with_source_map, &mut |include| included(program, include)) {
        Ok(output) => output,
        Err(message) => return (Built::failed(Form::Glsl, program, message, None), Vec::new()),
    };
    let locate = locator(program, &output.files);
    let problems = output.diagnostics.into_iter().map(|diagnostic| Problem {
        notes: diagnostic.notes.into_iter().map(|note| (note.message, locate(note.location))).collect(),
        missing: diagnostic.missing,
        ..Problem::new(diagnostic.severity, diagnostic.message, locate(diagnostic.location))
    });
    let (words, source_map) = output.modules.into_iter().flatten().next().map(|m| (m.words, m.source_map)).unzip();
    let built = Built {
        form: Form::Glsl,
        words,
        source_map: source_map.into_iter().flatten().map(&locate).collect(),
        problems: problems.collect(),
        resolved: Options {
            stage: Some(output.stage.suffix().into()),
            dialect: Some(output.dialect.name().into()),
            target: Some(spell_target(output.target)),
            ..program.options.clone()
        },
        parameters: Vec::new(),
    };
    (built, output.pragmas)
}

/// What the compiler knows about the byte `offset` of one of the program's files.
pub fn assist(program: &Program, file: u32, offset: u32) -> Insight {
    let (Ok((options, stage)), Some(file)) = (compiler_options(&program.options), program.files.get(file as usize))
    else {
        return Insight::default();
    };
    let include = &mut |include: Include<'_>| included(program, include);
    let (insight, files) =
        triptych_compiler::assist::assist(&source(program, stage), &options, include, &file.name, offset);
    let locate = locator(program, &files);
    let explanation = insight.explanation.and_then(|found| {
        Some(Explanation { location: locate(Some(found.location))?, definition: locate(found.definition), ..found })
    });
    Insight { explanation, ..insight }
}

/// Adds to a program the files that it includes and lacks. `read` is given an include and the name that it has beside
/// the including file. It returns the file under that name, or under the include's own path.
pub fn gather_includes(program: &mut Program, read: &mut dyn FnMut(Include<'_>, &str) -> Option<File>) {
    let mut gathered = program.clone();
    let mut include = |include: Include<'_>| {
        let name = beside(include.from, include.path);
        let file = gathered.file(&name).cloned().or_else(|| read(include, &name));
        let file = file.or_else(|| gathered.file(include.path).cloned())?;
        if gathered.file(&file.name).is_none() {
            gathered.files.push(file.clone());
        }
        Some((file.name, file.text))
    };
    // Building the program reports whatever is wrong with it.
    let _ = compile(program, false, &mut include);
    *program = gathered;
}

fn compile(program: &Program, with_source_map: bool, include: &mut Includer<'_>) -> Result<Output, String> {
    let (mut options, stage) = compiler_options(&program.options)?;
    options.source_map = with_source_map;
    Ok(triptych_compiler::compile(&[source(program, stage)], &options, include))
}

fn source(program: &Program, stage: Option<Stage>) -> Source<'_> {
    let mut source = Source::new(&program.main().name, &program.main().text);
    source.stage = stage;
    source.common = program.file(COMMON).map(|file| (file.name.as_str(), file.text.as_str()));
    source
}

fn included(program: &Program, include: Include<'_>) -> Option<(String, String)> {
    let file = program.file(&beside(include.from, include.path)).or_else(|| program.file(include.path))?;
    Some((file.name.clone(), file.text.clone()))
}

/// Turns a location among the compiler's files into one among the program's.
fn locator(
    program: &Program,
    files: &[triptych_compiler::File],
) -> impl Fn(Option<Location>) -> Option<Location> + use<> {
    let index = |name: &str| program.files.iter().position(|file| file.name == name).map(|index| index as u32);
    let indices: Vec<_> = files.iter().map(|file| index(&file.name)).collect();
    move |location| Some(Location { file: (*indices.get(location?.file as usize)?)?, ..location? })
}

/// `path` as seen from the folder of the file `from`.
fn beside(from: &str, path: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    if path.starts_with('/') { path.into() } else { parts.join("/") }
}
