//! Collects errors and warnings while a unit is compiled, and then gives them their files and lines.

use crate::diagnostic::{Diagnostic, Location, Note, Severity};
use crate::extension::Extension;
use crate::limits;
use crate::name::Names;
use crate::source::Sources;
use crate::tokens::{Span, Tokens};

#[derive(Clone, Copy, Debug)]
enum Place {
    Tokens(Span),
    /// Text that gave no token, such as a directive, with the index of the token that follows it.
    Text(Location, u32),
    Nowhere,
}

/// A diagnostic that can still be added to.
#[derive(Debug)]
pub struct Report {
    severity: Severity,
    message: String,
    place: Place,
    line_token: Option<u32>,
    order_token: Option<u32>,
    notes: Vec<(String, Place)>,
    missing: Option<String>,
    is_beyond_glslang: bool,
}

impl Report {
    /// Takes the reported line from this token, and not from the first of the span.
    pub fn on_line_of(&mut self, token: u32) -> &mut Report {
        self.line_token = Some(token);
        self
    }

    /// Lists it among the others as if its text ended at this token.
    pub fn ordered_at(&mut self, token: u32) -> &mut Report {
        self.order_token = Some(token);
        self
    }

    pub fn is_on_line_of(&self, token: u32) -> bool {
        matches!(self.place, Place::Tokens(span) if self.line_token.unwrap_or(span.start) == token)
    }

    pub fn note(&mut self, message: impl Into<String>) -> &mut Report {
        self.notes.push((message.into(), Place::Nowhere));
        self
    }

    pub fn note_at(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.notes.push((message.into(), Place::Tokens(span)));
        self
    }

    pub(crate) fn note_in_text(&mut self, location: Location, message: &str) -> &mut Report {
        self.notes.push((message.into(), Place::Text(location, 0)));
        self
    }

    /// Names the extension or version whose absence is the cause.
    pub fn missing(&mut self, what: impl Into<String>) -> &mut Report {
        self.missing = Some(what.into());
        self
    }

    /// Says that glslang gives no such warning.
    pub fn beyond_glslang(&mut self) -> &mut Report {
        self.is_beyond_glslang = self.severity == Severity::Warning;
        self
    }

    /// Says that any of `extensions` would allow this.
    pub fn needs_one_of(&mut self, extensions: &[Extension]) -> &mut Report {
        let Some((first, others)) = extensions.split_first() else { return self };
        self.missing(first.name()).note(format!("add '#extension {} : enable'", first.name()));
        if !others.is_empty() {
            let others: Vec<&str> = others.iter().map(|extension| extension.name()).collect();
            self.note(format!("{} would also allow it", others.join(" or ")));
        }
        self
    }
}

/// The diagnostics of one unit.
#[derive(Debug, Default)]
pub struct Diagnostics {
    /// Whether using an extension that was not asked for is only a warning, as with `-r`.
    pub(crate) excuses_extensions: bool,
    reports: Vec<Report>,
    errors: usize,
    warnings: usize,
    /// The latest report past the limit.
    dropped: Option<Report>,
}

impl Diagnostics {
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.add(Severity::Error, Place::Tokens(span), message.into())
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.add(Severity::Warning, Place::Tokens(span), message.into())
    }

    pub fn report(&mut self, severity: Severity, span: Span, message: impl Into<String>) -> &mut Report {
        self.add(severity, Place::Tokens(span), message.into())
    }

    /// An error for which no text is at fault.
    pub fn error_without_place(&mut self, message: impl Into<String>) -> &mut Report {
        self.add(Severity::Error, Place::Nowhere, message.into())
    }

    pub fn warning_without_place(&mut self, message: impl Into<String>) -> &mut Report {
        self.add(Severity::Warning, Place::Nowhere, message.into())
    }

    #[cold]
    pub fn missing_extension(&mut self, span: Span, feature: &str, extensions: &[Extension]) -> &mut Report {
        let name = extensions.first().map_or("an extension", |extension| extension.name());
        self.error(span, format!("{feature} needs {name}")).needs_one_of(extensions)
    }

    /// As [`Self::missing_extension`], for a feature that would work. Gives whether it is excused.
    #[cold]
    pub(crate) fn unrequested_extension(&mut self, span: Span, feature: &str, extensions: &[Extension]) -> bool {
        let Some(first) = extensions.first().filter(|_| self.excuses_extensions) else {
            self.missing_extension(span, feature, extensions);
            return false;
        };
        self.warning(span, format!("{feature} needs {}", first.name())).needs_one_of(extensions);
        true
    }

    pub(crate) fn in_text(
        &mut self,
        severity: Severity,
        at: Location,
        next_token: u32,
        message: String,
    ) -> &mut Report {
        self.add(severity, Place::Text(at, next_token), message)
    }

    pub(crate) fn len(&self) -> usize {
        self.reports.len()
    }

    /// The reports made since [`Self::len`] gave `first`.
    pub(crate) fn since(&mut self, first: usize) -> &mut [Report] {
        &mut self.reports[first..]
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    #[cold]
    #[inline(never)]
    fn add(&mut self, severity: Severity, place: Place, message: String) -> &mut Report {
        let report = Report {
            severity,
            message,
            place,
            line_token: None,
            order_token: None,
            notes: Vec::new(),
            missing: None,
            is_beyond_glslang: false,
        };
        let count = if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count > limits::DIAGNOSTICS {
            return self.dropped.insert(report);
        }
        self.reports.push_mut(report)
    }

    /// The diagnostics in the order in which their text ends, so that one for an operand precedes its operator's.
    pub fn finish(self, tokens: &Tokens, sources: &Sources, names: &Names) -> Vec<Diagnostic> {
        let order = |report: &Report| match report.place {
            Place::Tokens(span) => 2 * u64::from(report.order_token.unwrap_or(span.last())) + 1,
            Place::Text(_, next_token) => 2 * u64::from(next_token),
            Place::Nowhere => u32::MAX.into(),
        };
        let mut keys: Vec<u64> =
            self.reports.iter().zip(0..).map(|(report, index)| order(report) << 32 | index).collect();
        keys.sort_unstable();
        let mut finished: Vec<Diagnostic> =
            keys.iter().map(|&key| resolve(&self.reports[key as u32 as usize], tokens, sources, names)).collect();
        finished.dedup();
        if self.errors > limits::DIAGNOSTICS {
            let message = format!("{} more errors are not shown", self.errors - limits::DIAGNOSTICS);
            finished.push(Diagnostic::without_place(Severity::Error, message));
        }
        finished
    }
}

fn resolve(report: &Report, tokens: &Tokens, sources: &Sources, names: &Names) -> Diagnostic {
    let locate = |place| match place {
        Place::Tokens(span) => Some(tokens.location(span, sources)),
        Place::Text(location, _) => Some(location),
        Place::Nowhere => None,
    };
    let mut notes: Vec<Note> = report
        .notes
        .iter()
        .map(|(message, place)| Note { message: message.clone(), location: locate(*place) })
        .collect();
    let line = match report.place {
        Place::Tokens(span) => {
            let token = report.line_token.unwrap_or(span.start);
            let defining = |token| tokens.defining_expansion(token, sources).map(|expansion| (token, expansion));
            if let Some((token, expansion)) =
                defining(token).or_else(|| defining(span.last()).and(defining(span.start)))
            {
                let message = format!("in the expansion of macro '{}'", names.text(expansion.name));
                notes.push(Note { message, location: Some(tokens.spelling(token, sources)) });
            }
            Some(tokens.line(token, sources))
        }
        Place::Text(location, _) => Some(sources.line(location.file, location.end)),
        Place::Nowhere => None,
    };
    Diagnostic {
        severity: report.severity,
        message: report.message.clone(),
        location: locate(report.place),
        reported_at: line.map(|line| (line.file.into(), line.number)),
        notes,
        missing: report.missing.clone(),
        is_beyond_glslang: report.is_beyond_glslang,
    }
}
