//! Errors and warnings, as callers receive them.

/// A file that took part in a compile: a source unit, or one that it included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    pub name: String,
    pub text: String,
}

/// A range of bytes in one of a compile's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// An index into the compile's files.
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// Absent where no text is at fault, as for a missing `main`.
    pub location: Option<Location>,
    /// The file name and line that tools should print, which `#line` can change.
    pub reported_at: Option<(String, u32)>,
    pub notes: Vec<Note>,
    /// The missing extension or version, by which a reader can group repeated reports.
    pub missing: Option<String>,
    /// Whether it is a warning of something that glslang passes in silence.
    pub is_beyond_glslang: bool,
}

impl Diagnostic {
    /// A diagnostic for which no text is at fault.
    #[doc(hidden)]
    pub fn without_place(severity: Severity, message: String) -> Diagnostic {
        Diagnostic {
            severity,
            message,
            location: None,
            reported_at: None,
            notes: Vec::new(),
            missing: None,
            is_beyond_glslang: false,
        }
    }
}

/// Help that goes with a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    pub message: String,
    pub location: Option<Location>,
}
