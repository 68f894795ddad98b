//! Macro expansion. A macro's replacement is put in front of the unread tokens, and is read again from there.

use smallvec::SmallVec;

use super::Preprocessor;
use super::macros::{Definition, Macro};
use crate::diagnostic::Location;
use crate::extension::Extension;
use crate::lex::{self, Token, TokenKind};
use crate::limits;
use crate::name::Name;
use crate::rules::{Offence, Rule};

/// The arguments of one call.
#[derive(Default)]
struct Arguments {
    tokens: Vec<Token>,
    /// Argument `n` is `tokens[bounds[n]..bounds[n + 1]]`.
    bounds: SmallVec<[usize; 8]>,
}

impl Arguments {
    fn get(&self, index: usize) -> &[Token] {
        &self.tokens[self.bounds[index]..self.bounds[index + 1]]
    }
}

impl Preprocessor<'_, '_> {
    /// Whether a token is pending, once the macros that have been read to their end are closed.
    pub(super) fn has_pending(&mut self) -> bool {
        while let Some(end) = self.pending.pop_if(|token| token.kind == TokenKind::MacroEnd) {
            self.words[end.name.index()].active = false;
        }
        !self.pending.is_empty()
    }

    /// The next token, unexpanded. An `End` stays to be read again.
    pub(super) fn read(&mut self) -> Token {
        if !self.has_pending() {
            return self.read_file();
        }
        let mut token = self.pending[self.pending.len() - 1];
        if token.kind != TokenKind::End {
            self.pending.pop();
        }
        if token.kind == TokenKind::Identifier && self.words[token.name.index()].active {
            token.flags |= Token::INERT;
        }
        token
    }

    pub(super) fn read_expanded(&mut self) -> Token {
        loop {
            let token = self.read();
            if !self.expand(token) {
                return token;
            }
        }
    }

    /// Makes `tokens` the only ones to read, until [`Self::leave`].
    pub(super) fn enter(&mut self, tokens: &[Token]) {
        let end = Token { kind: TokenKind::End, flags: 0, length: 0, name: Name::EMPTY, position: self.last_read };
        self.pending.push(end);
        self.pending.extend(tokens.iter().rev());
    }

    pub(super) fn leave(&mut self) {
        while self.has_pending() && self.pending.pop().is_some_and(|token| token.kind != TokenKind::End) {}
    }

    /// If `name`, which has just been read, starts the use of a macro, replaces that use.
    #[inline]
    pub(super) fn expand(&mut self, name: Token) -> bool {
        name.kind == TokenKind::Identifier && !name.has(Token::INERT) && self.expand_name(name)
    }

    #[inline(never)]
    fn expand_name(&mut self, name: Token) -> bool {
        let here = || self.sources.locate(self.last_read, 0);
        let number = match self.words[name.name.index()].definition {
            Definition::None => return false,
            Definition::User(index) => return self.expand_macro(name, self.macros[index as usize].clone()),
            Definition::Number(number) => number.into(),
            Definition::Version => self.output.version.number.into(),
            Definition::Line => self.sources.line(here().file, here().start).number,
            Definition::File => {
                let Location { file, start, .. } = here();
                match self.sources.renamed(file, start).and_then(|name| name.parse().ok()) {
                    None if self.extensions.enabled.contains_any(&[Extension::GOOGLE_cpp_style_line_directive]) => {
                        let quoted = self.intern(&format!("\"{}\"", self.sources.line(file, start).file));
                        self.pending.push(Token { kind: TokenKind::String, name: quoted, ..name });
                        return true;
                    }
                    number => number.unwrap_or(0),
                }
            }
        };
        let spelling = self.intern(&number.to_string());
        self.pending.push(Token { kind: TokenKind::Number, name: spelling, ..name });
        true
    }

    fn expand_macro(&mut self, name: Token, definition: Macro) -> bool {
        let mut arguments = Arguments::default();
        if let Some(parameters) = &definition.parameters {
            let next = if self.has_pending() {
                self.pending[self.pending.len() - 1]
            } else {
                self.file.lexed.tokens[self.file.next]
            };
            if next.kind != TokenKind::LeftParen {
                return false;
            }
            if !self.collect(name, parameters.len(), &mut arguments) {
                return true;
            }
        }
        let expanded = self.expand_arguments(name, &definition, &arguments);
        if self.output.abandoned {
            return true;
        }
        self.pending.push(Token { kind: TokenKind::MacroEnd, ..name });
        let start = self.pending.len();
        self.substitute(name, &definition, &arguments, &expanded);
        if self.spend(name, self.pending.len().saturating_sub(start) + 1) {
            if let Some(first) = self.pending.get_mut(start) {
                first.flags = first.flags & !Token::AFTER_SPACE | name.flags & Token::AFTER_SPACE;
            }
            self.pending[start..].reverse();
            self.words[name.name.index()].active = true;
        }
        true
    }

    /// Counts work against the limit, and says whether to go on.
    fn spend(&mut self, name: Token, tokens: usize) -> bool {
        self.expanded_tokens += tokens;
        if self.expanded_tokens > limits::EXPANDED_TOKENS {
            self.abandon(name, format!("macros expand to more than {} tokens", limits::EXPANDED_TOKENS));
        }
        !self.output.abandoned
    }

    /// Reads a call from its `(` to its `)`, and says whether it has the `wanted` number of arguments.
    fn collect(&mut self, name: Token, wanted: usize, arguments: &mut Arguments) -> bool {
        use TokenKind::*;
        self.read();
        arguments.tokens.reserve(16);
        arguments.bounds.push(0);
        let mut parentheses = 0;
        let close = loop {
            let in_file = self.file.lexed.tokens[self.file.next];
            if in_file.kind == Hash && !self.has_pending() && !self.allows(Offence::DirectiveInMacroArguments) {
                self.error(
                    in_file,
                    format!("a directive cannot stand in the arguments of macro '{}'", self.text(name)),
                );
            }
            let mut token = self.read();
            match token.kind {
                End => {
                    if !self.output.abandoned {
                        self.error(name, format!("the call of macro '{}' has no closing ')'", self.text(name)));
                    }
                    self.after_fault = true;
                    return false;
                }
                RightParen if parentheses == 0 => break token,
                Comma if parentheses == 0 => {
                    arguments.bounds.push(arguments.tokens.len());
                    continue;
                }
                LeftParen => parentheses += 1,
                RightParen => parentheses -= 1,

                _ => {}
            }
            token.flags &= !Token::STARTS_LINE;
            arguments.tokens.push(token);
        };
        let empty = arguments.tokens.is_empty() && arguments.bounds.len() == 1;
        let given = if empty && (wanted == 0 || self.follows(Rule::EmptyCallHasNoArgument)) {
            0
        } else {
            arguments.bounds.len()
        };
        arguments.bounds.push(arguments.tokens.len());
        if given != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            self.error(name, format!("macro '{}' takes {wanted} argument{plural}, not {given}", self.text(name)));
            // A missing argument is taken to be a number, which keeps most bodies well formed.
            let filler = Token { kind: Number, name: self.intern("1"), ..close };
            arguments.bounds.truncate(given + 1);
            for _ in given..wanted {
                arguments.tokens.push(filler);
                arguments.bounds.push(arguments.tokens.len());
            }
        }
        self.spend(name, arguments.tokens.len())
    }

    /// Expands each argument that the body uses.
    fn expand_arguments(&mut self, name: Token, definition: &Macro, arguments: &Arguments) -> Arguments {
        let mut expanded = Arguments::default();
        let Some(parameters) = &definition.parameters else { return expanded };
        self.depth += 1;
        if self.depth > limits::PREPROCESSOR_NESTING {
            self.abandon(name, format!("macro calls are nested more than {} deep", limits::PREPROCESSOR_NESTING));
        }
        expanded.tokens.reserve(arguments.tokens.len());
        expanded.bounds.push(0);
        for index in 0..parameters.len() {
            let is_use = |token: &Token| token.kind == TokenKind::Parameter && token.name.index() == index;
            let is_macro = |token: &Token| {
                token.kind == TokenKind::Identifier && self.words[token.name.index()].definition != Definition::None
            };
            if !arguments.get(index).iter().any(is_macro) {
                expanded.tokens.extend_from_slice(arguments.get(index));
            } else if !self.output.abandoned && self.bodies[definition.body.clone()].iter().any(is_use) {
                self.enter(arguments.get(index));
                expanded.tokens.extend(std::iter::from_fn(|| {
                    Some(self.read_expanded()).filter(|token| token.kind != TokenKind::End)
                }));
                self.leave();
            }
            expanded.bounds.push(expanded.tokens.len());
        }
        self.depth -= 1;
        if self.follows(Rule::ExpandedArgumentsLoseSpaces) {
            for name in expanded.tokens.iter_mut().filter(|token| token.kind == TokenKind::Identifier) {
                name.flags &= !Token::AFTER_SPACE;
            }
        }
        expanded
    }

    /// Pushes the body, in reading order, with its parameters replaced and its `#` and `##` applied.
    fn substitute(&mut self, name: Token, definition: &Macro, raw: &Arguments, expanded: &Arguments) {
        use TokenKind::*;
        let body = definition.body.clone();
        let kind_at = |this: &Self, index: usize| if body.contains(&index) { this.bodies[index].kind } else { End };
        // Where the operand to the left of a `##` starts.
        let mut operand = self.pending.len();
        let mut pasting = false;
        let mut pasted = false;
        let mut indices = body.clone();
        while let Some(index) = indices.next() {
            let token = self.bodies[index];
            if !definition.has_operators && token.kind != Parameter {
                self.pending.push(token);
                continue;
            }
            let start = self.pending.len();

            match (token.kind, kind_at(self, index + 1)) {
                (HashHash, _) => {
                    if self.output.version.is_es() && self.allows(Offence::BadOperatorInMacro) && !self.reported_pasting
                    {
                        self.reported_pasting = true;
                        self.offence(Offence::PastingInEssl, token, "ESSL has no '##' operator");
                    }
                    if index == body.start {
                        self.error(token, "'##' needs a token on each side".into());
                    }
                    pasting = true;
                    continue;
                }
                (Hash, Parameter) => {
                    indices.next();
                    let string = self.stringify(token, expanded.get(self.bodies[index + 1].name.index()));
                    self.pending.push(string);
                }
                (Parameter, next) => {
                    let arguments = if pasting || next == HashHash { raw } else { expanded };
                    self.pending.extend_from_slice(arguments.get(token.name.index()));
                    if let Some(first) = self.pending.get_mut(start) {
                        first.flags = first.flags & !Token::AFTER_SPACE | token.flags & Token::AFTER_SPACE;
                    }
                    if self.pending.len() > limits::EXPANDED_TOKENS {
                        self.spend(name, self.pending.len());
                        return;
                    }
                }
                _ => self.pending.push(token),
            }
            // The `2D` of `sampler ## 2D` is two tokens, and both belong to the pasted word.
            pasted = pasting || pasted && token.kind == Identifier && !token.follows_space();
            if !pasted {
                operand = start;
            } else if operand < start && start < self.pending.len() {
                self.paste(start - 1);
            }
            pasting = false;
        }
    }

    /// Joins the pending token at `index` with the one after it, and with any words that touch that.
    fn paste(&mut self, index: usize) {
        let left = self.pending[index];
        let is_word = |token: &Token| matches!(token.kind, TokenKind::Identifier | TokenKind::Number);

        let touching = self.pending[index + 1..].windows(2);
        let end = index + 2 + touching.take_while(|pair| pair.iter().all(is_word) && !pair[1].follows_space()).count();
        let text: String = self.pending[index..end].iter().map(|&token| self.text(token)).collect();
        let (kind, length) = lex::scan(text.as_bytes());
        let last = self.pending[end - 1];
        if length > limits::TOKEN_BYTES {
            self.error(left, format!("pasting gives a token longer than {} characters", limits::TOKEN_BYTES));
        } else if left.kind == TokenKind::Number && !self.allows(Offence::PastingOntoNumber) {
            self.error(last, "'##' cannot add to a number".into());
        } else if length < text.len() {
            self.error(last, format!("pasting gives '{text}', which is not one token"));
        } else {
            let name = if lex::is_spelt(kind) { self.intern(&text) } else { Name::EMPTY };
            self.pending[index] = Token { kind, name, flags: left.flags & !Token::INERT, ..left };
            self.pending.drain(index + 1..end);
        }
    }

    /// Unlike C, glslang expands the argument first. It keeps the space before a token only if that is no name or string,
    /// and a string within gives its contents.
    fn stringify(&mut self, hash: Token, argument: &[Token]) -> Token {
        let mut text = String::from('"');
        for &token in argument {
            if text.len() > limits::TOKEN_BYTES {
                self.error(hash, format!("'#' gives a string longer than {} characters", limits::TOKEN_BYTES));
                break;
            }
            let spelling = self.text(token);
            match token.kind {
                TokenKind::String => {
                    text += spelling.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(spelling)
                }
                TokenKind::Identifier => text += spelling,
                _ => {
                    if self.is_spelt_after_space(token) {
                        text.push(' ');
                    }
                    text += spelling;
                }
            }
        }
        text.push('"');
        Token { kind: TokenKind::String, name: self.intern(&text), ..hash }
    }

    /// Where the token is written, which may be in a macro's body or in an argument.
    fn is_spelt_after_space(&self, token: Token) -> bool {
        let place = self.locate(token);
        let before = &self.sources.files()[place.file as usize].text.as_bytes()[..place.start as usize];
        before.last().is_some_and(u8::is_ascii_whitespace) || before.ends_with(b"*/")
    }
}
