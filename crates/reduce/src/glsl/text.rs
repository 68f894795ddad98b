//! What the syntax tree does not show: directives, parentheses, and text that does not parse.

use triptych_glsl::lex::TokenKind;

use super::pieces::{Piece, closing, directives, pieces};
use super::{Edit, Source};

/// The most tokens and bracketed groups that are dropped at once.
const LONGEST_RUN: usize = 3;

fn remove(piece: &Piece<'_>) -> Edit {
    Edit::new(piece.range(), "")
}

fn is_version(piece: &Piece<'_>) -> bool {
    piece.directive_name() == Some("version")
}

/// `#version` stays, since other compilers need it.
pub fn drop_directive(source: &Source) -> Vec<Edit> {
    let pieces = pieces(source.text());
    let mut edits = Vec::new();
    let mut open: Vec<(usize, Edit)> = Vec::new();
    for directive in directives(&pieces).filter(|piece| !is_version(piece)) {
        match (directive.directive_name().unwrap_or_default(), open.pop()) {
            ("endif", Some((start, group))) => {
                edits.push(remove(directive).and(group));
                edits.push(Edit::new(start..directive.range().end, ""));
            }
            ("else" | "elif", Some((start, group))) => open.push((start, group.and(remove(directive)))),
            (name, outer) => {
                open.extend(outer);
                if name.starts_with("if") {
                    open.push((directive.start, remove(directive)));
                } else {
                    edits.push(remove(directive));
                }
            }
        }
    }
    edits
}

/// Drops parentheses that only group.
pub fn drop_parentheses(source: &Source) -> Vec<Edit> {
    let pieces = pieces(source.text());
    let groups = |index: &usize| {
        let before = &pieces[index - 1];
        let is_callee =
            matches!(before.kind, TokenKind::Identifier | TokenKind::RightBracket) && before.text != "return";
        pieces[*index].kind == TokenKind::LeftParen && !is_callee
    };
    let pair = |open: usize| Some(remove(&pieces[closing(&pieces, open)?]).and(remove(&pieces[open])));
    (1..pieces.len()).filter(groups).filter_map(pair).collect()
}

pub fn drop_line(source: &Source) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut start = 0;
    for line in source.text().split_inclusive('\n').filter(|_| source.has_hidden_text()) {
        if !pieces(line).first().is_some_and(is_version) {
            edits.push(Edit::new(start..start + line.len(), ""));
        }
        start += line.len();
    }
    edits
}

/// Drops a few tokens in a row, of which a bracket counts as one with all that it holds, or a pair of braces with the
/// header before it.
pub fn drop_tokens(source: &Source) -> Vec<Edit> {
    let pieces = if source.has_hidden_text() { pieces(source.text()) } else { Vec::new() };
    let mut edits = Vec::new();
    for (first, piece) in pieces.iter().enumerate().filter(|(_, piece)| !is_version(piece)) {
        let mut next = first;
        for _ in 0..LONGEST_RUN {
            let Some(start) = pieces.get(next) else { break };
            let last = closing(&pieces, next).unwrap_or(next);
            if start.kind == TokenKind::LeftBrace && last > next {
                edits.push(Edit::new(piece.start..start.range().end, "").and(remove(&pieces[last])));
            }
            edits.push(Edit::new(piece.start..pieces[last].range().end, ""));
            next = last + 1;
        }
    }
    edits
}
