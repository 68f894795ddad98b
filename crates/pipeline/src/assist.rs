//! The editor's questions about a place in one of a program's files.

use crate::glsl::{included, locator, source};
use crate::options::compiler_options;
use triptych_compiler::assist::{Explanation, Insight};
use triptych_compiler::{Include, Location};
use triptych_scene::{File, Program, Role};

/// What the compiler knows about the byte `offset` of one of the program's files.
pub fn assist(program: &Program, index: u32, offset: u32) -> Insight {
    let Some(file) = program.file(index) else { return Insight::default() };
    if let Some(explanation) = explain_include(program, index, offset) {
        return Insight { explanation: Some(explanation), ..Insight::default() };
    }
    let (insight, is_read) = ask(program, &program.main().text, file, offset);
    if is_read || file.role != Role::Include {
        return insight;
    }
    // A file that nothing includes yet is read as if the shader's last line did.
    ask(program, &format!("{}\n\n#include \"{}\"\n", program.main().text, file.name), file, offset).0
}

/// Reads `text` in place of the shader's own. Also tells whether that comes to `file`.
fn ask(program: &Program, text: &str, file: &File, offset: u32) -> (Insight, bool) {
    let include = &mut |include: Include<'_>| included(program, include);
    let mut source = source(program);
    source.text = text;
    let (insight, files) =
        triptych_compiler::assist::assist(&source, &compiler_options(program), include, &file.name, offset);
    let locate = locator(program, &files);
    let explanation = insight.explanation.and_then(|found| {
        Some(Explanation { location: locate(Some(found.location))?, definition: locate(found.definition), ..found })
    });
    (Insight { explanation, ..insight }, files.iter().any(|read| read.name == file.name))
}

/// On the line of an `#include`, the file that it names.
fn explain_include(program: &Program, index: u32, offset: u32) -> Option<Explanation> {
    let File { name, text, .. } = program.file(index)?;
    let start = text.get(..offset as usize)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let (path, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    let found = program.included_from(name, path)?;
    let (file, _) = program.indexed_files().find(|(_, file)| file.name == found.name)?;
    Some(Explanation {
        location: Location { file: index, start: start as u32, end: (start + line.len()) as u32 },
        code: found.name.clone(),
        value: None,
        definition: Some(Location { file, start: 0, end: 0 }),
    })
}
