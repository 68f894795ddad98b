//! What the rows of a listing mean: their colours, their ids, and their values at the inspected pixel.

use crate::browser::worker::ask;
use crate::code::{CodeHandle, Guide, Later, Paint, Tip, band};
use crate::inspector::describe_value;
use crate::model::{Focus, Focused, Shared, Workbench};
use crate::widgets::count;
use std::ops::RangeInclusive;
use triptych_protocol::{
    Change, ChangedOperand, Comparison, Describe, FindingKind, Listing, Module, Optimised, Position, Range, Row, Token,
    TokenKind,
};
use yew::UseStateHandle;

#[derive(Clone, PartialEq)]
pub enum Rows {
    Listing(Shared<Module>),
    /// A module that is listed and is not run.
    Invalid(Shared<Module>),
    Optimised(Shared<Optimised>),
    Assembly(Shared<Listing>),
    Comparison(Shared<Comparison>),
}

impl Rows {
    pub fn listing(&self) -> &Listing {
        match self {
            Rows::Listing(module) | Rows::Invalid(module) => &module.listing,
            Rows::Optimised(optimised) => &optimised.module.listing,
            Rows::Assembly(listing) => listing,
            Rows::Comparison(comparison) => &comparison.listing,
        }
    }

    /// The module that the rows are of.
    pub fn module<'a>(&'a self, bench: &'a Workbench) -> Option<&'a Module> {
        match self {
            Rows::Invalid(module) => Some(module),
            Rows::Optimised(optimised) => Some(&optimised.module),
            _ => bench.module(),
        }
    }

    /// The focus and the inspector count the instructions as they were before optimising.
    fn original(&self, instruction: u32) -> Option<u32> {
        match self {
            Rows::Optimised(optimised) => *optimised.origins.get(instruction as usize)?,
            _ => Some(instruction),
        }
    }

    /// The first row of an instruction that is counted in that way.
    pub fn row_of_original(&self, original: u32) -> Option<u32> {
        let is_it = |row: &Row| {
            row.change != Change::Removed && row.instruction.and_then(|at| self.original(at)) == Some(original)
        };
        self.listing().rows.iter().position(is_it).map(|row| row as u32)
    }
}

pub struct ListingGuide {
    pub bench: Workbench,
    pub focused: Focused,
    pub rows: Rows,
    pub view: CodeHandle,
    /// The ids that were followed, to go back to.
    pub came_from: UseStateHandle<Vec<Position>>,
}

fn class_of(kind: TokenKind) -> Option<&'static str> {
    Some(match kind {
        TokenKind::Result(_) | TokenKind::Operand(_) => return None,
        TokenKind::Type(_) => "t-type",
        TokenKind::Opcode => "t-function",
        TokenKind::Flow => "t-keyword",
        TokenKind::Literal => "t-number",
        TokenKind::String => "t-string",
        TokenKind::Enumerant => "t-builtin",
        TokenKind::Comment => "t-comment",
    })
}

fn constant(module: &Module, instruction: u32) -> Option<&String> {
    module.constants.binary_search_by_key(&instruction, |row| row.0).ok().map(|at| &module.constants[at].1)
}

/// The number of instructions in the function that begins at a row.
fn function_length(listing: &Listing, line: u32) -> Option<u32> {
    let at = listing.sections.binary_search_by_key(&line, |section| section.first).ok()?;
    let section = Some(&listing.sections[at]).filter(|section| section.is_function)?;
    let instruction = |row: u32| listing.rows.get(row as usize)?.instruction;
    Some(instruction(section.last)? - instruction(section.first)? + 1)
}

impl ListingGuide {
    /// The row's instruction, if it is one of the present module.
    fn instruction(&self, line: u32) -> Option<u32> {
        self.rows.listing().rows.get(line as usize).filter(|row| row.change != Change::Removed)?.instruction
    }

    fn token(&self, at: Position) -> Option<Token> {
        self.rows.listing().tokens_of(at.line as usize).find(|token| (token.start..token.end).contains(&at.column))
    }

    fn focus(&self, at: Position) -> Option<Focus> {
        Some(Focus::Listing {
            instruction: self.rows.original(self.instruction(at.line)?)?,
            id: self.token(at).and_then(|token| token.kind.id()),
        })
    }

    fn definition(&self, id: u32) -> Option<u32> {
        self.rows.module(&self.bench)?.instructions.iter().position(|each| each.id == id).map(|at| at as u32)
    }

    fn paint_row(&self, line: u32, paints: &mut Vec<Paint>) -> Option<()> {
        let (bench, listing) = (&self.bench, self.rows.listing());
        let row = listing.rows.get(line as usize)?;
        let removed = row.change == Change::Removed;
        let marked_id = self.focused.link.and_then(|link| link.id()).filter(|_| !removed);
        for token in listing.tokens_of(line as usize) {
            let range = Range::in_line(line, token.start, token.end);
            let same = (marked_id.is_some() && token.kind.id() == marked_id).then_some("same-id");
            paints.extend(same.into_iter().chain(class_of(token.kind)).map(|class| Paint::Mark { range, class }));
        }

        let changed = [(removed, "removed"), (row.change == Change::Added, "added")];
        paints.extend(changed.into_iter().filter(|row| row.0).map(|(_, class)| Paint::Line { line, class }));

        if bench.values().is_some() && !matches!(self.rows, Rows::Optimised(_)) {
            paints.push(Paint::Line { line, class: "beside-values" });
        }
        self.paint_changed_operands(line, paints);

        let module = if removed { bench.pinned.module.as_deref() } else { self.rows.module(bench) }?;
        let index = row.instruction?;
        let instruction = module.instructions.get(index as usize)?;
        let origin = instruction.origin.filter(|_| instruction.in_function && !bench.is_listing());
        let is_run = !removed && !matches!(self.rows, Rows::Invalid(_) | Rows::Optimised(_));
        let values = bench.values().filter(|_| is_run);
        let faults =
            bench.build.validation().filter(|_| matches!(self.rows, Rows::Invalid(_))).map_or(&[][..], |it| &it.faults);
        let fault = faults.binary_search_by_key(&index, |fault| fault.0).ok().map(|at| &faults[at].1);
        let original = self.rows.original(index).unwrap_or(u32::MAX);
        let executed = values.and_then(|values| values.of(index));
        let chosen = instruction.origin.is_some_and(|origin| bench.is_highlighted(origin));
        let classes = [
            (chosen && !removed, "chosen"),
            (values.is_some() && instruction.in_function && executed.is_none(), "skipped"),
            (!removed && self.focused.link.is_some_and(|link| link.lights(original, instruction)), "lit"),
            (fault.is_some(), "faulty"),
            (is_run && bench.current_instruction() == Some(index), "current"),
        ];
        let classes = classes.into_iter().filter(|row| row.0).map(|row| row.1);
        let banded = origin.map(|origin| band(origin.file, origin.range.start.line));
        paints.extend(banded.into_iter().chain(classes).map(|class| Paint::Line { line, class }));

        // A long instruction goes on over several rows, and the last takes its notes.
        if listing
            .rows
            .get(line as usize + 1)
            .is_some_and(|next| (next.instruction, next.change) == (row.instruction, row.change))
        {
            return None;
        }
        let mut note = |class, text| paints.push(Paint::Note { line, class, text });
        if let Some(value) = constant(module, index).filter(|_| !matches!(self.rows, Rows::Assembly(_))) {
            note("note", format!("= {value}"));
        }
        if let Some(length) = function_length(listing, line) {
            note("note", count(length as usize, "instruction"));
        }
        if let Some(fault) = fault {
            note("note alarm", fault.clone());
        }
        let executed = executed?;
        if let Some(value) = executed.value.as_ref().filter(|_| instruction.in_function) {
            note(if value.is_finite { "note value" } else { "note value alarm" }, value.brief.clone());
        }
        let mut findings = bench.trace()?.findings.iter();
        let finding = findings.find(|each| each.instruction == index && each.kind == FindingKind::Undefined)?;
        note("note alarm", finding.message.replace('`', ""));
        None
    }

    fn paint_changed_operands(&self, line: u32, paints: &mut Vec<Paint>) {
        let Rows::Comparison(comparison) = &self.rows else { return };
        for ChangedOperand { id, meaning, .. } in comparison.changed_operands.iter().filter(|each| each.row == line) {
            for token in comparison.listing.tokens_of(line as usize).filter(|token| token.kind.id() == Some(*id)) {
                paints.push(Paint::Mark { range: Range::in_line(line, token.start, token.end), class: "differs" });
            }
            paints.push(Paint::Note { line, class: "note", text: format!("{id} is {meaning}") });
        }
    }

    /// An id's definition and value, and how often it is used.
    fn describe_id(&self, id: u32, parts: &mut Vec<(&'static str, String)>) -> Option<()> {
        let (module, instruction) = (self.rows.module(&self.bench)?, self.definition(id)?);
        let listing = if let Rows::Assembly(listing) = &self.rows { listing } else { &module.listing };
        let row = listing.text.lines().nth(listing.row_of(instruction)? as usize)?;
        parts.push(("tip-code", row.split_whitespace().collect::<Vec<_>>().join(" ")));
        let values = self.bench.values().filter(|_| !matches!(self.rows, Rows::Invalid(_) | Rows::Optimised(_)));
        let traced = values.and_then(|values| describe_value(values.of(instruction)?));
        parts.extend(
            constant(module, instruction).map(|value| format!("= {value}")).or(traced).map(|text| ("tip-value", text)),
        );
        let uses = listing.tokens.all().filter(|token| token.kind.id() == Some(id)).count().saturating_sub(1);
        parts.push(("muted", count(uses, "use")));
        Some(())
    }
}

impl Guide for ListingGuide {
    fn paint(&self, lines: RangeInclusive<u32>) -> Vec<Paint> {
        let mut paints = Vec::new();
        for line in lines {
            self.paint_row(line, &mut paints);
        }
        paints
    }

    fn caret_moved(&self, to: Position) {
        self.focus(to).inspect(|&focus| self.focused.move_caret(focus));
    }

    fn pointed(&self, at: Option<Position>) {
        self.focused.point_at(at.and_then(|at| self.focus(at)));
    }

    fn follow(&self, at: Position) {
        let Some((from, id)) = self.instruction(at.line).zip(self.token(at).and_then(|token| token.kind.id())) else {
            return;
        };
        let Some(instruction) = self.definition(id).filter(|&instruction| instruction != from) else { return };
        let listing = self.rows.listing();
        let Some(line) = listing.row_of(instruction) else { return };
        let result = listing.tokens_of(line as usize).find(|token| token.kind == TokenKind::Result(id));
        self.view.put_caret(Position { line, column: result.map_or(0, |token| token.start) });
        self.came_from.set(self.came_from.iter().copied().chain([at]).collect());
        self.focused.point_at(None);
        self.rows
            .original(instruction)
            .inspect(|&instruction| self.focused.move_caret(Focus::Listing { instruction, id: Some(id) }));
    }

    fn hover(&self, at: Position) -> Later<Tip> {
        let mut tip = Tip::default();
        let mut question = None;
        if let (Some(token), Some(instruction), Some(module)) =
            (self.token(at), self.instruction(at.line), self.rows.module(&self.bench))
        {
            tip.range = Some(Range::in_line(at.line, token.start, token.end));
            match token.kind.id() {
                Some(id) => drop(self.describe_id(id, &mut tip.parts)),
                None => question = Some(Describe { words: module.words.clone(), instruction }),
            }
        }
        Box::pin(async move {
            if let Some(question) = question
                && let Ok(Some(description)) = ask(question).await
            {
                tip.parts = vec![("tip-code", description.signature), ("", description.summary)];
            }
            tip
        })
    }
}
