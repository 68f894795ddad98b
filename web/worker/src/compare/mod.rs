//! Two modules as one listing of their differences.

mod matching;

use crate::listing::push_tokens;
use matching::{Pair, pair_up};
use std::rc::Rc;
use triptych_protocol::{Change, Compare, Comparison, Listing, Row, Token, TokenKind};
use triptych_spirv::Module;
use triptych_spirv::listing as written;

/// How many unchanged instructions stay in sight on each side of a change.
const CONTEXT: usize = 4;

struct Side<'a> {
    module: Module<'a>,
    listing: written::Listing,
}

impl<'a> Side<'a> {
    fn new(words: &'a [u32]) -> Option<Self> {
        let module = Module::split(words).ok()?;
        Some(Side { listing: written::Listing::numbered(&module), module })
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    listing: Listing,
}

impl Writer {
    fn start_row(&mut self, instruction: Option<u32>, change: Change) {
        self.listing.rows.push(Row { instruction, first_token: self.listing.tokens.end(), change });
    }

    fn instruction(&mut self, side: &Side<'_>, instruction: u32, change: Change) {
        let sign = match change {
            Change::None => "  ",
            Change::Added => "+ ",
            Change::Removed => "- ",
        };
        let rows = side.listing.rows.iter().skip(side.listing.row_of(instruction));
        for &row in rows.take_while(|row| row.instruction == Some(instruction)) {
            self.start_row(Some(instruction), change);
            push_tokens(&mut self.listing.tokens, &side.listing, row, &side.module, sign.len() as u32);
            self.text.extend([sign, side.listing.row_text(row), "\n"]);
        }
    }

    fn gap(&mut self, instructions: usize) {
        let text = format!("  // {instructions} unchanged\n");
        self.start_row(None, Change::None);
        self.listing.tokens.push(Token { start: 0, end: text.len() as u32, kind: TokenKind::Comment });
        self.text += &text;
    }
}

pub fn compare(Compare { before, after }: &Compare) -> Comparison {
    let Some((before, after)) = Side::new(before).zip(Side::new(after)) else { return Comparison::default() };
    let pairs = pair_up(&before.module, &after.module);
    let is_same = |pair: &Pair| pair.0.is_some() && pair.1.is_some();
    let in_sight =
        |at: usize| !pairs[at.saturating_sub(CONTEXT)..pairs.len().min(at + CONTEXT + 1)].iter().all(is_same);

    let mut writer = Writer::default();
    let numbered: Vec<_> = pairs.iter().enumerate().map(|(at, pair)| (in_sight(at), *pair)).collect();
    for run in numbered.chunk_by(|one, next| !one.0 && !next.0) {
        match run {
            [(_, (Some(_), Some(new)))] => writer.instruction(&after, *new, Change::None),
            [(_, (None, Some(new)))] => writer.instruction(&after, *new, Change::Added),
            [(_, (Some(old), None))] => writer.instruction(&before, *old, Change::Removed),
            hidden => writer.gap(hidden.len()),
        }
    }
    let added = pairs.iter().filter(|pair| pair.0.is_none()).count() as u32;
    let removed = pairs.iter().filter(|pair| pair.1.is_none()).count() as u32;
    Comparison { listing: Listing { text: Rc::new(writer.text), ..writer.listing }, added, removed }
}
