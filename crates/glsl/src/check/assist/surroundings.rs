//! What stands around the cursor, found from the tokens alone.

use crate::diagnostic::Location;
use crate::lex::TokenKind::{self, *};
use crate::name::{Name, Names};
use crate::source::Sources;
use crate::syntax::{ExprId, Tree, parse_fragment};
use crate::tokens::{Span, Tokens};

pub struct Surroundings<'a> {
    pub sources: &'a Sources,
    /// The token at the cursor, or else the next.
    pub token: u32,
    /// Whether the cursor is on that token.
    pub is_on_token: bool,
    /// The word of the text that the cursor touches, which may be a macro's name and so no token.
    pub word: Location,
    /// What stands before the `.` that the word follows.
    pub receiver: Option<ExprId>,
    /// The name, member or call that the token names.
    pub subject: Option<ExprId>,
    pub call: Option<Call>,
}

/// The innermost call, constructor or `layout` whose parenthesis is open at the cursor.
pub struct Call {
    pub kind: TokenKind,
    pub name: Name,
    /// Those before the one that the cursor is in.
    pub arguments: Vec<ExprId>,
}

struct Scanner<'a>(&'a Tokens);

impl Scanner<'_> {
    fn kind(&self, index: u32) -> TokenKind {
        self.0.list.get(index as usize).map_or(End, |token| token.kind)
    }

    /// The tokens before `end` that are in no closed brackets, last first, as far as the start of the statement.
    /// Closed brackets give their opening token, with `true`.
    fn outer_before(&self, end: u32) -> impl Iterator<Item = (u32, bool)> {
        let mut depth = 0u32;
        let within =
            (0..end).rev().take_while(|&index| !matches!(self.kind(index), Semicolon | LeftBrace | RightBrace));
        within.filter_map(move |index| match self.kind(index) {
            RightParen | RightBracket => {
                depth += 1;
                None
            }
            LeftParen | LeftBracket if depth > 0 => {
                depth -= 1;
                (depth == 0).then_some((index, true))
            }
            _ => (depth == 0).then_some((index, false)),
        })
    }

    /// Where the chain of members, indices and calls that ends before `end` starts.
    fn chain_start(&self, end: u32) -> u32 {
        let mut start = end;
        for (index, is_closed) in self.outer_before(end) {
            let follows = if start == end { Dot } else { self.kind(start) };
            let continues = match self.kind(index) {
                Identifier | Type | Number => matches!(follows, Dot | LeftParen | LeftBracket),
                Dot => follows == Identifier,
                // The condition of an `if` is no part of the statement that it controls.
                _ => {
                    is_closed
                        && matches!(follows, Dot | LeftBracket | LeftParen)
                        && !matches!(self.kind(index.wrapping_sub(1)), If | While | For)
                }
            };
            if !continues {
                break;
            }
            start = index;
        }
        start
    }

    /// Where the name at `token` ends, with its arguments if it is called.
    fn subject_end(&self, token: u32) -> u32 {
        let mut depth = 0;
        let is_closed = |&index: &u32| {
            depth += i32::from(self.kind(index) == LeftParen) - i32::from(self.kind(index) == RightParen);
            depth == 0 || matches!(self.kind(index), End | Semicolon)
        };
        match self.kind(token + 1) {
            LeftParen => (token + 1..).find(is_closed).map_or(token, |close| close) + 1,
            _ => token + 1,
        }
    }

    /// The token of the callee, and the spans of the arguments that are complete.
    fn call(&self, token: u32) -> Option<(u32, Vec<Span>)> {
        let mut commas = Vec::new();
        for (index, _) in self.outer_before(token).filter(|&(_, is_closed)| !is_closed) {
            match self.kind(index) {
                Comma => commas.push(index),
                LeftParen if matches!(self.kind(index.wrapping_sub(1)), Identifier | Type | Layout) => {
                    commas.push(index);
                    return Some((
                        index - 1,
                        commas.windows(2).rev().map(|pair| Span { start: pair[1] + 1, end: pair[0] }).collect(),
                    ));
                }
                LeftParen | LeftBracket => commas.clear(),
                _ => {}
            }
        }
        None
    }
}

pub(super) fn word_at(text: &str, file: u32, offset: u32) -> Location {
    let (before, after) = text.as_bytes().split_at((offset as usize).min(text.len()));
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let start = before.len() - before.iter().rev().take_while(is_letter).count();
    Location { file, start: start as u32, end: (before.len() + after.iter().take_while(is_letter).count()) as u32 }
}

impl<'a> Surroundings<'a> {
    pub fn new(tokens: &Tokens, tree: &mut Tree, names: &Names, sources: &'a Sources, file: u32, offset: u32) -> Self {
        let word = word_at(sources.files().get(file as usize).map_or("", |file| &file.text), file, offset);
        let places = || {
            (0..tokens.list.len() as u32)
                .map(|index| (index, tokens.spelling(index, sources)))
                .filter(|(_, place)| place.file == file)
        };
        let first_past = |byte| {
            let next = places().find(|(_, place)| place.end > byte).map(|(index, _)| index);
            next.or_else(|| Some(places().next_back()?.0 + 1)).unwrap_or(0).min(tokens.list.len() as u32 - 1)
        };
        let (token, word_token) = (first_past(offset), first_past(word.start));
        let place = tokens.spelling(token, sources);
        let is_on_token = place.file == file && (place.start..place.end).contains(&offset);

        let scanner = Scanner(tokens);
        let mut parse = |start, end| parse_fragment(tokens, names, tree, Span { start, end });
        let dot = word_token.checked_sub(1).filter(|&before| scanner.kind(before) == Dot);
        let receiver = dot.map(|dot| parse(scanner.chain_start(dot), dot));
        let is_named = is_on_token && matches!(scanner.kind(token), Identifier | Type);
        let subject = is_named.then(|| parse(scanner.chain_start(token + 1), scanner.subject_end(token)));
        let call = scanner.call(token).map(|(callee, arguments)| Call {
            kind: scanner.kind(callee),
            name: tokens.list[callee as usize].name,
            arguments: arguments.into_iter().map(|span| parse(span.start, span.end)).collect(),
        });
        Surroundings { sources, token, is_on_token, word, receiver, subject, call }
    }
}
