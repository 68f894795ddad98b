//! A text's tokens as they are written, before any macro is expanded.

use std::ops::Range;

use triptych_glsl::lex::{TokenKind, scan};

/// A token, or a whole directive, whose kind is [`TokenKind::Hash`]. Every word is an identifier.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Piece<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn directive_name(&self) -> Option<&'a str> {
        self.text.strip_prefix('#')?.trim_start().split(|letter: char| !letter.is_ascii_alphanumeric()).next()
    }
}

pub fn directives<'a, 'b>(pieces: &'b [Piece<'a>]) -> impl DoubleEndedIterator<Item = &'b Piece<'a>> {
    pieces.iter().filter(|piece| piece.kind == TokenKind::Hash)
}

/// The length of the comment, space or line continuation that the text starts with, or zero.
fn gap_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'/', b'/', ..] => text.find(['\n', '\r']).unwrap_or(text.len()),
        [b'/', b'*', ..] => text[2..].find("*/").map_or(text.len(), |end| end + 4),
        [b'\\', b'\r', b'\n', ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        [b'\\', b'\n' | b'\r', ..] => 2,
        [byte, ..] if byte.is_ascii_whitespace() => 1,
        _ => 0,
    }
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces: Vec<Piece<'_>> = Vec::new();
    let mut at = 0;
    let mut is_in_directive = false;
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        is_in_directive &= !rest.starts_with(['\n', '\r']);
        if let gap @ 1.. = gap_length(rest) {
            at += gap;
            continue;
        }
        let (kind, length) = scan(rest.as_bytes());
        let end = text.ceil_char_boundary(at + length);
        match pieces.last_mut().filter(|_| is_in_directive) {
            Some(directive) => directive.text = &text[directive.start..end],
            None => pieces.push(Piece { kind, text: &text[at..end], start: at }),
        }
        is_in_directive |= kind == TokenKind::Hash;
        at = end;
    }
    pieces
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(pieces: &[Piece<'_>], open: usize) -> Option<usize> {
    use TokenKind::*;
    let mut depth = 0;
    let length = pieces[open..].iter().position(|piece| {
        depth += i32::from(matches!(piece.kind, LeftParen | LeftBracket | LeftBrace));
        depth -= i32::from(matches!(piece.kind, RightParen | RightBracket | RightBrace));
        depth <= 0
    })?;
    (length > 0).then_some(open + length)
}
