//! Programs that are GLSL.

use crate::options::{compiler_options, compiler_stage, resolved};
use crate::{Built, Form, Problem};
use triptych_compiler::{Include, Includer, Location, Output, Source};
use triptych_scene::{File, Program, Role, Scene};

pub(crate) fn build(program: &Program) -> Built {
    let (built, pragmas) = build_glsl(program, true);
    Built { parameters: triptych_inputs::parameters(&pragmas, triptych_glsl::lex::read_decimal), ..built }
}

/// As [`crate::build`], but it links no code that reads SPIR-V or parameters. The pragmas come as they are.
pub fn build_glsl(program: &Program, with_source_map: bool) -> (Built, Vec<String>) {
    if let Err(fault) = triptych_compiler::Options::default().read_flags(&program.options.flags) {
        return (Built::failed(Form::Glsl, format!("in the options: {fault}"), None), Vec::new());
    }
    let output = compile(program, with_source_map, &mut |include| included(program, include));
    let resolved = Some(resolved(program, &output));
    let locate = locator(program, &output.files);
    let problems = output.diagnostics.into_iter().map(|diagnostic| Problem {
        notes: diagnostic.notes.into_iter().map(|note| (note.message, locate(note.location))).collect(),
        missing: diagnostic.missing,
        define: diagnostic.location.and_then(|location| define_at(&output.files, location)),
        ..Problem::new(diagnostic.severity, diagnostic.message, locate(diagnostic.location))
    });
    let (words, source_map) = output.modules.into_iter().flatten().next().map(|m| (m.words, m.source_map)).unzip();
    let built = Built {
        form: Form::Glsl,
        words,
        source_map: source_map.into_iter().flatten().map(&locate).collect(),
        problems: problems.collect(),
        resolved,
        parameters: Vec::new(),
    };
    (built, output.pragmas)
}

/// Each define is one line of the preamble.
fn define_at(files: &[triptych_compiler::File], location: Location) -> Option<u32> {
    let preamble = files.get(location.file as usize).filter(|file| file.name == "<preamble>")?;
    Some(preamble.text.get(..location.start as usize)?.matches('\n').count() as u32)
}

/// Is given an include and the name that it has beside the including file. Returns a name, which is that or the
/// include's own path, and a text.
type ReadInclude<'a> = dyn FnMut(Include<'_>, &str) -> Option<(String, String)> + 'a;

/// Adds to a scene the files that its shaders include and it lacks.
pub fn gather_includes(scene: &mut Scene, read: &mut ReadInclude<'_>) {
    let shaders =
        scene.passes.iter().flat_map(|pass| pass.shaders.iter().map(|shader| scene.program_of(pass, *shader)));
    for program in shaders.collect::<Vec<_>>() {
        let mut include = |include: Include<'_>| {
            let known = |name: &str| {
                let file = scene.files.iter().find(|file| file.role != Role::Shader && file.name == name)?;
                Some((file.name.clone(), file.text.clone()))
            };
            let near = File::path_beside(include.from, include.path);
            let (name, text) = known(&near).or_else(|| read(include, &near)).or_else(|| known(include.path))?;
            if known(&name).is_none() {
                scene.add_file(File::new(Role::Include, &name, &text));
            }
            Some((name, text))
        };
        // Building the program reports whatever is wrong with it.
        compile(&program, false, &mut include);
    }
}

/// Gives `visit` each `#include` that the compiler comes to, with the name of the file that it reads. Reading goes on
/// past one that is missing.
pub fn visit_includes(program: &Program, visit: &mut dyn FnMut(Include<'_>, Option<&str>)) {
    compile(program, false, &mut |include| {
        let found = included(program, include);
        visit(include, found.as_ref().map(|(name, _)| name.as_str()));
        found.or_else(|| Some((include.path.into(), String::new())))
    });
}

fn compile(program: &Program, with_source_map: bool, include: &mut Includer<'_>) -> Output {
    let mut options = compiler_options(program);
    options.source_map = with_source_map;
    triptych_compiler::compile(&[source(program)], &options, include)
}

pub(crate) fn source(program: &Program) -> Source<'_> {
    let mut source = Source::new(&program.main().name, &program.main().text);
    source.stage = program.shader.stage.map(compiler_stage);
    source.common = program.common().map(|file| (file.name.as_str(), file.text.as_str()));
    source
}

pub(crate) fn included(program: &Program, include: Include<'_>) -> Option<(String, String)> {
    let file = program.included_from(include.from, include.path)?;
    Some((file.name.clone(), file.text.clone()))
}

/// Turns a location among the compiler's files into one among the scene's.
pub(crate) fn locator(
    program: &Program,
    files: &[triptych_compiler::File],
) -> impl Fn(Option<Location>) -> Option<Location> + use<> {
    let index = |name: &str| program.indexed_files().find(|(_, file)| file.name == name).map(|(index, _)| index);
    let indices: Vec<_> = files.iter().map(|file| index(&file.name)).collect();
    move |location| Some(Location { file: (*indices.get(location?.file as usize)?)?, ..location? })
}
