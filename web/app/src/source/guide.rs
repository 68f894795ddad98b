//! What the source means: its link to the listing, its names and types, and its values at the inspected pixel.

use crate::browser::worker::ask;
use crate::code::{Guide, Later, Paint, Suggestion, Tip, band};
use crate::model::{Action, Focus, Focused, Link, WHOLE_LINE, Workbench};
use std::ops::RangeInclusive;
use std::rc::Rc;
use triptych_protocol::{
    Complete, Completion, Cursor, Explain, FindDefinition, ListOverloads, Overload, Place, Position, Range,
};

/// `texture` alone has dozens.
const MOST_OVERLOADS: usize = 6;

pub struct SourceGuide {
    pub bench: Workbench,
    pub focused: Focused,
    pub file: u32,
    /// For each line, whether it has a colour in common with its instructions.
    pub banded: Rc<Vec<bool>>,
    /// The source of what keeps the picture off the GPU.
    pub refused: Option<Place>,
    /// Whether the picture is that of the present modules.
    pub is_drawn: bool,
}

impl SourceGuide {
    fn focus(&self, position: Position) -> Focus {
        Focus::Source { file: self.file, position }
    }

    fn cursor(&self, position: Position) -> Cursor {
        Cursor { program: self.bench.program(), file: self.file, position }
    }

    fn here(&self, place: Option<Place>) -> Option<Range> {
        place.filter(|place| place.file == self.file).map(|place| place.range)
    }

    /// Ends each line that has run with the value of its last instruction: what it stored, returned or branched on.
    fn paint_values(&self, lines: &RangeInclusive<u32>, paints: &mut Vec<Paint>) -> Option<()> {
        let (module, values) = (self.bench.mapped_module().filter(|_| !self.bench.is_listing())?, self.bench.values()?);
        let mut done = Vec::new();
        for executed in values.executed.iter().rev() {
            let instruction = module.instructions.get(executed.instruction as usize).filter(|each| each.in_function);
            let line = self.here(instruction.and_then(|each| each.origin)).map(|range| range.start.line);
            let line = line.filter(|line| lines.contains(line) && !done.contains(line));
            if let Some((line, value)) = line.zip(executed.value.as_ref()) {
                let class = if value.is_finite { "note value" } else { "note value alarm" };
                paints.push(Paint::Note { line, class, text: value.brief.clone() });
                done.push(line);
            }
        }
        Some(())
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
        let shares = bench.state.shares.iter().filter(|share| share.file == self.file && lines.contains(&share.line));
        let mut paints = Vec::from_iter(shares.map(|share| Paint::Note {
            line: share.line,
            class: share.class,
            text: share.text.clone(),
        }));
        self.paint_values(&lines, &mut paints);
        for line in lines.clone() {
            if bench.is_highlighted(Place { file: self.file, range: Range::in_line(line, 0, 0) }) {
                paints.push(Paint::Line { line, class: "chosen" });
            } else if !bench.is_listing() && !bench.build.is_broken() && self.banded.get(line as usize) == Some(&true) {
                paints.push(Paint::Line { line, class: band(self.file, line) });
            }
        }
        if let Some(Ok(optimised)) =
            bench.optimised.get().filter(|_| bench.optimised.fresh && !bench.is_listing() && !bench.build.is_broken())
        {
            let vanished = optimised.vanished.iter().filter_map(|place| self.here(Some(*place)));
            let in_sight =
                vanished.filter(|range| range.start.line <= *lines.end() && range.end.line >= *lines.start());
            paints.extend(in_sight.map(|range| Paint::Mark { range, class: "vanished" }));
        }
        if let Some(range) = self.here(self.refused) {
            paints.push(Paint::Line { line: range.start.line, class: "faulty" });
        }
        if let Some(range) = self.here(bench.current_instruction().and_then(|at| bench.origin(at))) {
            paints.push(Paint::Mark { range: first_line(range), class: "current-text" });
        }
        // The caret shows its own place well enough.
        let wanted = |link: &Link| self.focused.pointer.is_some() || matches!(link.focus, Focus::Listing { .. });
        let lit = self.here(self.focused.link.filter(wanted).and_then(|link| link.place));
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
        self.focused.move_caret(self.focus(to));
    }

    fn pointed(&self, at: Option<Position>) {
        self.focused.point_at(at.map(|at| self.focus(at)));
    }

    fn line_number_clicked(&self, line: u32, extend: bool) {
        self.bench.send(Action::Highlight { line: line + 1, extend });
    }

    fn follow(&self, at: Position) {
        let (question, dispatch) = (FindDefinition(self.cursor(at)), self.bench.dispatch.clone());
        wasm_bindgen_futures::spawn_local(async move {
            if let Ok(Some(place)) = ask(question).await {
                dispatch.dispatch(Action::Jump(place));
            }
        });
    }

    fn leave_for_problem(&self, from: Position) -> bool {
        let problems = self.bench.builds.iter().chain([&self.bench.build]).filter_map(|build| build.compiled.get());
        let places = problems.flat_map(|compiled| &compiled.problems).flat_map(|problem| &problem.places);
        // Those that lie behind the caret come last.
        let order =
            |place: &&Place| ((place.file, place.range.start) <= (self.file, from), place.file, place.range.start);
        let next = places.min_by_key(order).filter(|place| place.file != self.file);
        next.inspect(|place| self.bench.send(Action::Jump(**place))).is_some()
    }

    fn is_busy(&self) -> bool {
        let awaits_picture = self.bench.state.visible && !self.is_drawn && !self.bench.is_picture_stale();
        !self.bench.is_compiled() || awaits_picture
    }

    fn hover(&self, at: Position) -> Later<Tip> {
        let (question, traced) = (Explain(self.cursor(at)), self.value_at(at));
        Box::pin(async move {
            let mut tip = Tip::default();
            let mut value = traced.map(|(range, value)| {
                tip.range = Some(first_line(range));
                value
            });
            if let Ok(Some(explained)) = ask(question).await {
                tip.range = Some(first_line(explained.range));
                tip.parts.push(("tip-code", explained.code));
                value = explained.value.map(|value| format!("= {value}")).or(value);
            }
            tip.parts.extend(value.map(|value| ("tip-value", value)));
            tip
        })
    }

    fn signature(&self, at: Position) -> Later<Tip> {
        let question = ListOverloads(self.cursor(at));
        Box::pin(async move { overloads(ask(question).await.unwrap_or_default()) })
    }

    fn complete(&self, at: Position) -> Later<Vec<Suggestion>> {
        let question = Complete(self.cursor(at));
        let suggest =
            |Completion { label, detail, is_declared }| Suggestion { label, detail, boost: is_declared.into() };
        Box::pin(async move { ask(question).await.unwrap_or_default().into_iter().map(suggest).collect() })
    }
}

fn overloads(all: Vec<Overload>) -> Tip {
    let more = all.len().saturating_sub(MOST_OVERLOADS);
    let line = |Overload { before, active, after }| {
        [("tip-piece", before), ("tip-piece active", active), ("tip-piece", after + "\n")]
    };
    let lines = all.into_iter().take(MOST_OVERLOADS).flat_map(line);
    Tip { range: None, parts: lines.chain((more > 0).then(|| ("muted", format!("and {more} more")))).collect() }
}
