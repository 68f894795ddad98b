//! The text of `-E`, laid out as glslang lays it out.

use super::Preprocessor;
use crate::lex::{Token, TokenKind};
use crate::source::Position;

#[derive(Default)]
pub(super) struct Printer {
    pub text: String,
    /// The number of the line being written, or zero before the first.
    line: u32,
    previous: Option<Token>,
}

impl Printer {
    /// Goes down to `line`, and says whether that started a line.
    fn reach(&mut self, line: u32) -> bool {
        let breaks = line.saturating_sub(self.line.max(1));
        self.text.extend(std::iter::repeat_n('\n', breaks as usize));
        let started = line > self.line;
        self.line = self.line.max(line);
        started
    }
}

impl Preprocessor<'_, '_> {
    fn line_at(&self, position: Position) -> u32 {
        let place = self.sources.locate(position, 0);
        self.sources.line(place.file, place.start).number
    }

    pub(super) fn print_token(&mut self, token: Token) {
        use TokenKind::*;
        // What a macro gives is placed at the last token of its use.
        let last_read = self.file.lexed.tokens[self.file.next.saturating_sub(1)];
        let line = self.line_at(last_read.position);
        let place = self.locate(last_read);
        let Some(printer) = &mut self.printer else { return };
        let spaces = if printer.reach(line) {
            let before = &self.sources.files()[place.file as usize].text.as_bytes()[..place.start as usize];
            before.iter().rev().take_while(|&&byte| byte != b'\n' && byte != b'\r').count()
        } else {
            usize::from(printer.previous.is_some_and(|previous| match (previous.kind, token.kind) {
                (Identifier, LeftParen) => matches!(previous.text(self.names), "if" | "for" | "while" | "switch"),
                (_, LeftParen) => true,
                (Dot | LeftParen | LeftBracket, _) => false,
                (_, next) => !matches!(next, Semicolon | RightParen | LeftBracket | RightBracket | Dot | Comma),
            }))
        };
        printer.text.extend(std::iter::repeat_n(' ', spaces));
        printer.text.push_str(token.text(self.names));
        printer.previous = Some(token);
    }

    /// Prints a directive that the compiler after us must see too, with `separator` between its tokens.
    pub(super) fn print_directive(&mut self, directive: Token, line: &[Token], separator: &str) {
        if self.printer.is_some() {
            let words: Vec<&str> = line.iter().map(|&token| self.text(token)).collect();
            let text = format!("#{} {}", self.text(directive), words.join(separator));
            self.print_at(self.line_at(directive.position), &text, None);
        }
    }

    /// Prints a `#line` at `position`, after which comes line `next`.
    pub(super) fn print_line(&mut self, position: Position, below: bool, next: u32, file: Option<&str>) {
        if self.printer.is_some() {
            let number = next.wrapping_sub(self.line_bias());
            let text = format!("#line {number}{}{}\n", if file.is_some() { " " } else { "" }, file.unwrap_or(""));
            self.print_at(self.line_at(position).wrapping_add(below.into()), &text, Some(next));
        }
    }

    /// Prints the `#line` for going from `position` to the file now being read, if that is an included one's edge.
    pub(super) fn print_file_change(&mut self, position: Position, below: bool) {
        if self.printer.is_none() {
            return;
        }
        let index = self.file.index;
        let resumed = self.file.next.checked_sub(1).map(|last| self.locate(self.file.lexed.tokens[last]).end);
        let line = self.sources.line(index, resumed.unwrap_or(0));
        let (next, name) = (line.number.wrapping_add(resumed.is_some().into()), format!("\"{}\"", line.file));
        self.print_line(position, below, next, Some(&name));
    }

    fn print_at(&mut self, line: u32, text: &str, next: Option<u32>) {
        let Some(printer) = &mut self.printer else { return };
        printer.reach(line);
        printer.text.push_str(text);
        printer.line = next.unwrap_or(printer.line);
    }

    /// Starts the unit's own file on a line of its own, after the preamble.
    pub(super) fn print_restart(&mut self) {
        if let Some(printer) = self.printer.as_mut().filter(|printer| printer.line > 0) {
            printer.text.push('\n');
            (printer.line, printer.previous) = (0, None);
        }
    }
}
