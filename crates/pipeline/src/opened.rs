//! Programs that are SPIR-V already.

use crate::{Built, Form, Location, Problem, Severity, embedded};
use triptych_scene::Program;
use triptych_spirv::{Error, Module, listing, words_from_bytes};

/// For a listing or a binary.
pub fn build(program: &Program) -> Built {
    match &program.main().module {
        Some(bytes) => {
            binary(bytes, program).unwrap_or_else(|error| Built::failed(Form::Binary, error.to_string(), None))
        }
        None => listing(program),
    }
}

fn binary(bytes: &[u8], program: &Program) -> Result<Built, Error> {
    let words = words_from_bytes(bytes)?;
    let source_map = embedded::source_map(&Module::parse_with_undefined_ids(&words)?, program);
    Ok(Built { words: Some(words), source_map, ..Built::empty(Form::Binary) })
}

fn listing(program: &Program) -> Built {
    let text = &program.main().text;
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        end += line.len();
        let start = end - line.trim_start().len();
        Location { file: program.shader.file, start: start as u32, end: (start + line.trim().len()) as u32 }
    });
    let lines: Vec<Location> = lines.collect();
    let locate = |line: u32| lines.get(line.checked_sub(1)? as usize).copied();
    match listing::read(text) {
        Ok(listing::Reading { words, lines, notes }) => Built {
            words: Some(words),
            source_map: lines.into_iter().map(locate).collect(),
            problems: notes
                .into_iter()
                .map(|note| Problem::new(Severity::Warning, note.message, locate(note.line)))
                .collect(),
            ..Built::empty(Form::Listing)
        },
        Err(error) => Built::failed(Form::Listing, error.message, locate(error.line)),
    }
}
