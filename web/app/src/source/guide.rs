//! What the source means: its link to the listing, and its values at the inspected pixel.

use crate::code::{Guide, Later, Paint, Tip, band};
use crate::model::{Action, Focus, Link, WHOLE_LINE, Workbench};
use std::ops::RangeInclusive;
use std::rc::Rc;
use triptych_protocol::{Place, Position, Range};

pub struct SourceGuide {
    bench: Workbench,
    file: u32,
    banded: Rc<Vec<u32>>,
}

impl SourceGuide {
    pub fn new(bench: &Workbench, banded: Rc<Vec<u32>>) -> Self {
        SourceGuide { bench: bench.clone(), file: bench.scene().view.file, banded }
    }

    fn focus(&self, position: Position) -> Focus {
        Focus::Source { file: self.file, position }
    }

    fn here(&self, place: Option<Place>) -> Option<Range> {
        place.filter(|place| place.file == self.file).map(|place| place.range)
    }

    /// The value that the expression at a position last had.
    fn value_at(&self, position: Position) -> Option<(Range, String)> {
        let (module, values) = (self.bench.mapped_module()?, self.bench.values()?);
        let place = Link::new(self.focus(position), &module.instructions)?.place?;
        let mut same = values.executed.iter().filter(|each| self.bench.origin(each.instruction) == Some(place));
        let executed = same.rfind(|each| each.value.is_some())?;
        Some((place.range, crate::inspector::describe_value(executed)?))
    }
}

/// A statement of many lines is marked on its first alone.
fn first_line(range: Range) -> Range {
    if range.is_one_line() { range } else { Range::in_line(range.start.line, range.start.column, WHOLE_LINE) }
}

impl Guide for SourceGuide {
    fn paint(&self, lines: RangeInclusive<u32>) -> Vec<Paint> {
        let bench = &self.bench;
        let mut paints = Vec::new();
        let highlights = &bench.scene().view.highlights;
        for line in lines {
            if highlights.iter().any(|each| each.file == self.file && (each.first..=each.last).contains(&(line + 1))) {
                paints.push(Paint::Line { line, class: "chosen" });
            } else if !bench.build.is_broken() && self.banded.binary_search(&line).is_ok() {
                paints.push(Paint::Line { line, class: band(self.file, line) });
            }
        }
        if let Some(range) = self.here(bench.refused_place()) {
            paints.push(Paint::Line { line: range.start.line, class: "faulty" });
        }
        if let Some(range) = self.here(bench.current_instruction().and_then(|at| bench.origin(at))) {
            paints.push(Paint::Mark { range: first_line(range), class: "current-text" });
        }
        // The caret shows its own place well enough.
        let wanted = |link: &Link| bench.state.pointer.is_some() || matches!(link.focus, Focus::Listing { .. });
        let lit = self.here(bench.link.filter(wanted).and_then(|link| link.place));
        paints.extend(lit.map(|range| match range.end.column {
            WHOLE_LINE => Paint::Line { line: range.start.line, class: "lit" },
            _ => Paint::Mark { range: first_line(range), class: "lit-text" },
        }));
        paints
    }

    fn edited(&self, text: String) {
        self.bench.send(Action::Edit(text));
    }

    fn caret_moved(&self, to: Position) {
        self.bench.send(Action::MoveCaret(self.focus(to)));
    }

    fn pointed(&self, at: Option<Position>) {
        self.bench.send(Action::Point(at.map(|at| self.focus(at))));
    }

    fn line_number_clicked(&self, line: u32, extend: bool) {
        self.bench.send(Action::Highlight { line: line + 1, extend });
    }

    fn hover(&self, at: Position) -> Later<Tip> {
        let mut tip = Tip::default();
        if let Some((range, value)) = self.value_at(at) {
            tip.range = Some(first_line(range));
            tip.parts.push(("tip-value", value));
        }
        Box::pin(async move { tip })
    }
}
