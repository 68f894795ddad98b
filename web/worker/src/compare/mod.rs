//! Two modules as one listing of their differences.

mod matching;
mod operands;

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

    fn row(&mut self, side: &Side<'_>, row: written::Row, change: Change) {
        let sign = match change {
            Change::None => "  ",
            Change::Added => "+ ",
            Change::Removed => "- ",
        };
        self.start_row(row.instruction, change);
        push_tokens(&mut self.listing.tokens, &side.listing, row, &side.module, sign.len() as u32);
        self.text.extend([sign, side.listing.row_text(row), "\n"]);
    }

    fn instruction(&mut self, side: &Side<'_>, instruction: u32, change: Change) {
        let rows = side.listing.rows.iter().skip(side.listing.row_of(instruction));
        rows.take_while(|row| row.instruction == Some(instruction)).for_each(|row| self.row(side, *row, change));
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
    // Of the header, only the first row matters: the bound follows from the numbering.
    let is_new_version = before.module.version() != after.module.version();
    if is_new_version {
        writer.row(&before, before.listing.rows[0], Change::Removed);
        writer.row(&after, after.listing.rows[0], Change::Added);
    }
    let numbered: Vec<_> = pairs.iter().enumerate().map(|(at, pair)| (in_sight(at), *pair)).collect();
    for run in numbered.chunk_by(|one, next| !one.0 && !next.0) {
        match run {
            [(_, (Some(_), Some(new)))] => writer.instruction(&after, *new, Change::None),
            [(_, (None, Some(new)))] => writer.instruction(&after, *new, Change::Added),
            [(_, (Some(old), None))] => writer.instruction(&before, *old, Change::Removed),
            hidden => writer.gap(hidden.len()),
        }
    }
    let added = pairs.iter().filter(|pair| pair.0.is_none()).count() as u32 + u32::from(is_new_version);
    let removed = pairs.iter().filter(|pair| pair.1.is_none()).count() as u32 + u32::from(is_new_version);
    let changed_operands = operands::changed_operands([&before, &after], &pairs, &writer.listing);
    Comparison { listing: Listing { text: Rc::new(writer.text), ..writer.listing }, added, removed, changed_operands }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_scene::Program;

    const SHADER: &str = "#version 450
        struct Light { vec3 at; float gain; };
        layout(location = 0) in vec3 normal;
        layout(location = 0) out vec4 color;
        float shade(Light light) { return dot(normal, light.at) * light.gain; }
        void main() {
            float a = shade(Light(vec3(1), 0.5)), b = shade(Light(normal, a));
            color = vec4(a + b, a, b, 1.0);
        }";

    /// The sign and the opcode of each row that an edit changes.
    fn changes(old: &str, new: &str) -> String {
        let compile = |text: String| triptych_pipeline::build(&Program::new("shader", text)).words.unwrap()[..].into();
        let question = Compare { before: compile(SHADER.into()), after: compile(SHADER.replacen(old, new, 1)) };
        let Comparison { listing, added, removed, .. } = compare(&question);
        let rows = listing.text.lines().enumerate().filter(|(_, text)| text.starts_with(['+', '-']));
        let opcode = |(row, text): (usize, &str)| {
            let token = listing.tokens_of(row).find(|token| matches!(token.kind, TokenKind::Opcode | TokenKind::Flow));
            format!("{}{}", &text[..1], token.map_or("", |token| &text[token.start as usize..token.end as usize]))
        };
        let changes: Vec<String> = rows.map(opcode).collect();
        assert_eq!(changes.len() as u32, added + removed);
        changes.join(" ")
    }

    #[test]
    fn renumbering_is_no_change() {
        assert_eq!(changes("", ""), "");
        assert_eq!(
            changes("{ return", "{ color.y = 0.5; return"),
            "+TypeInt +Constant +TypePointer +AccessChain +Store"
        );
    }

    #[test]
    fn the_users_of_a_changed_instruction_have_not_changed() {
        assert_eq!(changes("a + b", "a - b"), "-FAdd +FSub");
    }

    #[test]
    fn another_operand_is_a_change() {
        assert_eq!(changes("a + b", "a + a"), "-Load +Load");
        assert_eq!(changes("a + b,", "-(a + b),"), "+FNegate -CompositeConstruct +CompositeConstruct");
    }

    #[test]
    fn decorations_are_compared_too() {
        assert_eq!(changes("location = 0", "location = 2"), "-Decorate +Decorate");
    }
}
