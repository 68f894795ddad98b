//! Messages in glslc's form, and the count of them that ends a run.

use std::io::Write;

use triptych_compiler::{Diagnostic, File, Severity};

use super::flags::Flags;
use crate::diagnostics::line_and_column;

#[derive(Default)]
pub struct Messages {
    pub errors: usize,
    warnings: usize,
}

/// With this stream gone there is nowhere left to complain.
pub fn say(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}

impl Messages {
    /// `place` is a file's name, with a line if there is one. Gives whether it was printed.
    pub fn add(&mut self, severity: Severity, place: &str, message: &str, flags: &Flags) -> bool {
        if severity == Severity::Warning && flags.hides_warnings {
            return false;
        }
        let is_error = severity == Severity::Error || flags.warnings_are_errors;
        let (count, word) = if is_error { (&mut self.errors, "error") } else { (&mut self.warnings, "warning") };
        *count += 1;
        say(&format!("{place}: {word}: {message}"));
        true
    }

    /// Builds take any text on standard error for a failure, so the warnings that glslc lacks are left out.
    pub fn report(&mut self, name: &str, diagnostics: &[Diagnostic], files: &[File], flags: &Flags) {
        for diagnostic in diagnostics.iter().filter(|diagnostic| !diagnostic.is_beyond_glslang) {
            let place = diagnostic.reported_at.as_ref().map_or(name.into(), |(file, line)| format!("{file}:{line}"));
            if !self.add(diagnostic.severity, &place, &diagnostic.message, flags) {
                continue;
            }
            for note in &diagnostic.notes {
                let own = note
                    .location
                    .map(|at| format!("{}:{}", files[at.file as usize].name, line_and_column(at, files).0));
                say(&format!("{}: note: {}", own.as_ref().unwrap_or(&place), note.message));
            }
        }
    }

    pub fn print_count(&self) {
        let counted = |(count, word): (usize, &str)| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
        let counts = [(self.warnings, "warning"), (self.errors, "error")].into_iter().filter(|count| count.0 > 0);
        let counts: Vec<String> = counts.map(counted).collect();
        if !counts.is_empty() {
            say(&format!("{} generated.", counts.join(" and ")));
        }
    }
}
