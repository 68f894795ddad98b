//! The parser's cursor, its errors and its recovery.

use smallvec::SmallVec;

use super::tree::{ExprId, Ident, List, Node, Tree};
use crate::lex::{self, Token, TokenKind};
use crate::limits;
use crate::name::{Name, Names};
use crate::report::Diagnostics;
use crate::tokens::{Span, Tokens};

pub fn parse(tokens: &Tokens, names: &Names, diagnostics: &mut Diagnostics) -> Tree {
    let mut tree = Tree::default();
    if tokens.abandoned {
        return tree;
    }
    tree.reserve(tokens.list.len());
    let mut parser = Parser::new(tokens, names, diagnostics, tree, Span { start: 0, end: tokens.list.len() as u32 });
    parser.unit();
    parser.tree.skipped_names.sort_unstable();
    parser.tree
}

/// Adds the expression that a run of tokens holds to a tree, whatever stands around it. Its errors are not reported.
pub(crate) fn parse_fragment(tokens: &Tokens, names: &Names, tree: &mut Tree, span: Span) -> ExprId {
    let mut diagnostics = Diagnostics::default();
    let mut parser = Parser::new(tokens, names, &mut diagnostics, std::mem::take(tree), span);
    let expression = parser.expression();
    let expression = parser.unless_failed(expression);
    *tree = parser.tree;
    expression
}

/// What one level of nesting adds to the depth. An `else if` adds one.
pub(super) const LEVEL: usize = 4;

/// A list being gathered. Its members may hold lists of their own, so it reaches its arena only when whole.
pub(super) type Gathered<T> = SmallVec<[T; 4]>;

pub(super) struct Parser<'a> {
    pub tokens: &'a Tokens,
    /// The tokens up to the end of what is parsed.
    list: &'a [Token],
    pub names: &'a Names,
    pub diagnostics: &'a mut Diagnostics,
    pub tree: Tree,
    /// The height of each expression that has enough tokens to pass the limit, in the order of their ids.
    pub heights: Vec<(usize, usize)>,
    /// The index of the next token.
    pub at: u32,
    /// Its kind, or `End` while `failed`.
    pub next: TokenKind,
    pub failed: bool,
    last_error: Option<u32>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a Tokens, names: &'a Names, diagnostics: &'a mut Diagnostics, tree: Tree, span: Span) -> Self {
        let list = &tokens.list[..tokens.list.len().min(span.end as usize)];
        let next = list.get(span.start as usize).map_or(TokenKind::End, |token| token.kind);
        Parser {
            tokens,
            list,
            names,
            diagnostics,
            tree,
            heights: Vec::new(),
            at: span.start,
            next,
            failed: false,
            last_error: None,
            depth: 0,
        }
    }

    pub fn token(&self) -> Token {
        self.tokens.list[self.at as usize]
    }

    pub fn kind_at(&self, index: u32) -> TokenKind {
        self.list.get(index as usize).map_or(TokenKind::End, |token| token.kind)
    }

    /// Takes the next token, which is not the end, and gives its index.
    pub fn bump(&mut self) -> u32 {
        self.at += 1;
        self.next = self.kind_at(self.at);
        self.at - 1
    }

    pub fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.next == kind;
        if found {
            self.bump();
        }
        found
    }

    pub fn expect(&mut self, kind: TokenKind) {
        if !self.eat(kind) {
            self.expected_token(kind);
        }
    }

    /// Takes a `;`. One that is missing at the end of a line is reported and then taken as read.
    pub fn expect_semicolon(&mut self) {
        use TokenKind::*;
        if self.eat(Semicolon) || self.failed {
            return;
        }
        let next = self.next;
        self.expected_token(Semicolon);
        let goes_on = next.punctuation().is_some() || next == Number;
        if next == RightBrace || self.token().has(Token::STARTS_LINE) && !goes_on {
            self.resume();
        }
    }

    pub fn ident(&mut self) -> Ident {
        if self.next != TokenKind::Identifier {
            self.expected("a name");
            return Ident { name: Name::EMPTY, token: self.at };
        }
        self.word()
    }

    /// Takes the next token as a name, even if it is a keyword.
    pub fn word(&mut self) -> Ident {
        Ident { name: self.token().name, token: self.bump() }
    }

    pub fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.at.max(start + 1) }
    }

    /// One or more items with commas between them. One that a syntax error cut short is left out.
    pub fn separated<T: Node>(&mut self, item: fn(&mut Self) -> T) -> List<T> {
        let mut items = Gathered::new();
        loop {
            let node = item(self);
            if !self.failed {
                items.push(node);
            }
            if !self.eat(TokenKind::Comma) {
                return self.tree.add_list(&items);
            }
        }
    }

    /// Runs a rule that may recur. Past the limit it fails first, so that the rule sees no tokens and recurs no more.
    #[inline]
    pub fn nested<T>(&mut self, cost: usize, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += cost;
        if self.depth > limits::NESTING * LEVEL {
            self.give_up(format!("the code is nested more than {} levels deep", limits::NESTING));
        }
        let node = rule(self);
        self.depth -= cost;
        node
    }

    /// The index of the first token from `index` on that is not part of a `[…]`.
    pub fn after_brackets(&self, mut index: u32) -> u32 {
        let mut open = 0;
        loop {
            match self.kind_at(index) {
                TokenKind::LeftBracket if open <= limits::NESTING => open += 1,
                _ if open == 0 => return index,
                TokenKind::RightBracket => open -= 1,
                TokenKind::End | TokenKind::Semicolon | TokenKind::LeftBracket => return index,
                _ => {}
            }
            index += 1;
        }
    }

    #[cold]
    fn expected_token(&mut self, kind: TokenKind) {
        self.expected(&format!("'{}'", kind.punctuation().unwrap_or("while")));
    }

    #[cold]
    pub fn expected(&mut self, what: &str) {
        if !self.failed && self.last_error != Some(self.at) && !self.token().has(Token::AFTER_FAULT) {
            self.last_error = Some(self.at);
            let token = self.token();
            let text = token.text(self.names);
            let found = match token.kind {
                TokenKind::End => "the end of the file".into(),
                TokenKind::Identifier | TokenKind::Number | TokenKind::String => format!("'{text}'"),
                kind if kind.punctuation().is_some() => format!("'{text}'"),
                _ => format!("the keyword '{text}'"),
            };
            let previous = self.at.saturating_sub(1);
            let report = self.diagnostics.error(Span::token(self.at), format!("expected {what}, found {found}"));
            if token.has(Token::STARTS_LINE) && what.starts_with('\'') && self.at > 0 {
                report.note_at(Span::token(previous), format!("{what} may be missing after this"));
            }
            // A keyword whose extension is off reads as a name, and the error shows a token or two later.
            let recent = &self.tokens.list[self.at.saturating_sub(2) as usize..=self.at as usize];
            for word in recent.iter().filter(|token| token.kind == TokenKind::Identifier) {
                report.needs_one_of(lex::extensions_for_word(self.names.text(word.name)));
            }
        }
        self.fail();
    }

    /// Reports a passed limit, and reads no further.
    #[cold]
    pub fn give_up(&mut self, message: String) {
        if !self.failed {
            self.diagnostics.error(Span::token(self.at), message);
            let start = self.at;
            self.at = self.tokens.list.len() as u32 - 1;
            self.last_error = Some(self.at);
            self.note_skipped(start);
        }
        self.fail();
    }

    pub fn fail(&mut self) {
        self.failed = true;
        self.next = TokenKind::End;
    }

    pub fn resume(&mut self) {
        self.failed = false;
        self.next = self.kind_at(self.at);
    }

    fn note_skipped(&mut self, start: u32) {
        self.tree.skipped.push(self.span_from(start));
        // What starts with two names does not declare the first.
        let starts_with_type = self.kind_at(start + 1) == TokenKind::Identifier;
        let skipped = self.tokens.list[start as usize..self.at as usize].iter().skip(starts_with_type.into());
        self.tree
            .skipped_names
            .extend(skipped.filter(|token| token.kind == TokenKind::Identifier).map(|token| token.name));
        if self.kind_at(self.at) == TokenKind::End {
            // Whatever is still open was probably closed in the skipped text.
            self.last_error = Some(self.at);
        }
    }

    /// After an error, skips the rest of the statement or declaration that began at `start`.
    #[cold]
    pub fn recover(&mut self, start: u32) {
        use TokenKind::*;
        let read = &self.tokens.list[start as usize..self.at as usize];
        let count = |kind| read.iter().filter(|token| token.kind == kind).count();
        let mut braces = count(LeftBrace).saturating_sub(count(RightBrace));
        loop {
            let kind = self.kind_at(self.at);
            match kind {
                End => break,
                RightBrace | If | For | While | Do | Switch | Return if braces == 0 && self.at > start => break,
                LeftBrace => braces += 1,
                RightBrace => braces = braces.saturating_sub(1),
                _ => {}
            }
            self.at += 1;
            let continues = |next| matches!(next, Semicolon | Comma);
            let names_instance = self.kind_at(self.at) == Identifier && continues(self.kind_at(self.at + 1));
            if braces == 0
                && (kind == Semicolon || kind == RightBrace && !continues(self.kind_at(self.at)) && !names_instance)
            {
                break;
            }
        }
        self.note_skipped(start);
        self.resume();
    }

    /// Takes the `)` that closes the `(` at `open`. After an error it skips there, if no brace comes first.
    pub fn close_parenthesis(&mut self, open: u32) {
        use TokenKind::*;
        self.expect(RightParen);
        if !self.failed || self.kind_at(open) != LeftParen {
            return;
        }
        let (mut depth, mut semicolons) = (0, 0);
        for index in open.. {
            match self.kind_at(index) {
                LeftParen => depth += 1,
                RightParen if depth > 1 => depth -= 1,
                RightParen | LeftBrace if index >= self.at => {
                    self.at = index + u32::from(self.kind_at(index) == RightParen);
                    self.note_skipped(open);
                    return self.resume();
                }
                // A `for` has two.
                Semicolon if semicolons < 2 => semicolons += 1,
                Semicolon | RightParen | RightBrace | End => return,
                _ => {}
            }
        }
    }
}
