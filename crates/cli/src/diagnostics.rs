//! Prints diagnostics: as tools expect when piped, and with the source on a terminal.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use triptych_compiler::{Diagnostic, File, Location, Severity};

/// How the place of a message is written for tools.
#[derive(Clone, Copy, Debug, Default)]
pub struct Places {
    pub has_column: bool,
    pub is_absolute: bool,
}

pub fn print(diagnostics: &[Diagnostic], files: &[File], places: Places, mut stream: impl Write + IsTerminal) {
    let colored = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let renderer = stream.is_terminal().then(|| if colored { Renderer::styled() } else { Renderer::plain() });
    for diagnostic in diagnostics {
        let text = match &renderer {
            Some(renderer) => with_source(diagnostic, files, renderer),
            None => for_tools(diagnostic, files, places),
        };
        // With this stream gone there is nowhere left to complain.
        _ = stream.write_all(text.as_bytes());
    }
}

/// The line and the column at which a location starts, from 1.
pub fn line_and_column(location: Location, files: &[File]) -> (usize, usize) {
    let text = files[location.file as usize].text.as_bytes();
    let lines = text[..text.len().min(location.start as usize)].split(|&byte| byte == b'\n');
    lines.fold((0, 0), |(line, _), text| (line + 1, text.len() + 1))
}

fn for_tools(diagnostic: &Diagnostic, files: &[File], places: Places) -> String {
    let severity = if diagnostic.severity == Severity::Error { "ERROR" } else { "WARNING" };
    let place = diagnostic.reported_at.as_ref().map_or(String::new(), |(file, line)| {
        let folder = if places.is_absolute { std::env::current_dir().unwrap_or_default() } else { PathBuf::new() };
        let column = diagnostic.location.filter(|_| places.has_column).map(|at| line_and_column(at, files).1);
        let column = column.map_or(String::new(), |column| format!("{column}:"));
        format!("{}:{line}:{column} ", folder.join(file).display())
    });
    let mut text = format!("{severity}: {place}{}\n", diagnostic.message);
    for note in &diagnostic.notes {
        let place = note
            .location
            .map(|at| format!(" ({}, line {})", files[at.file as usize].name, line_and_column(at, files).0));
        text += &format!("    note: {}{}\n", note.message, place.unwrap_or_default());
    }
    text
}

fn with_source(diagnostic: &Diagnostic, files: &[File], renderer: &Renderer) -> String {
    let snippet = |location: Location, kind: AnnotationKind| {
        let file = &files[location.file as usize];
        let [start, end] = [location.start, location.end].map(|at| file.text.floor_char_boundary(at as usize));
        Snippet::source(&file.text).path(&file.name).annotation(kind.span(start..end))
    };
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let plain_notes = diagnostic.notes.iter().filter(|note| note.location.is_none());
    let main = Group::with_title(level.primary_title(&diagnostic.message))
        .elements(diagnostic.location.map(|location| snippet(location, AnnotationKind::Primary)))
        .elements(plain_notes.map(|note| Level::NOTE.message(&note.message)));
    let placed_notes = diagnostic.notes.iter().filter_map(|note| {
        Some(Level::NOTE.primary_title(&note.message).element(snippet(note.location?, AnnotationKind::Context)))
    });
    renderer.render(&std::iter::once(main).chain(placed_notes).collect::<Vec<_>>()) + "\n\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_compiler::{Options, Source};

    #[test]
    fn a_terminal_gets_the_source_with_carets() {
        let source = Source::new("a.frag", "#version 450\n#define N 1\n#define N 2\n");
        let output = triptych_compiler::preprocess(&source, &Options::default(), &mut |_| None);
        let text = with_source(&output.diagnostics[0], &output.files, &Renderer::plain());
        assert!(text.contains("a.frag:3:9\n  |\n3 | #define N 2\n  |         ^\n"), "{text}");
        assert!(text.contains("2 | #define N 1\n  |         -\n"), "{text}");
    }
}
