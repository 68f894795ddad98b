//! A preprocessed unit: its tokens, what its directives said, and the way back to its text.

use crate::diagnostic::Location;
use crate::extension::{Extension, ExtensionSet, ExtensionState};
use crate::lex::Token;
use crate::name::Name;
use crate::report::Diagnostics;
use crate::source::{Line, Position, Sources};
use crate::syntax::TypeName;
use crate::version::Version;

/// A run of tokens, by their indices. `end` is one past the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn token(index: u32) -> Span {
        Span { start: index, end: index + 1 }
    }

    /// The smallest span that holds both.
    pub fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The index of the last token.
    pub fn last(self) -> u32 {
        self.end.saturating_sub(1).max(self.start)
    }
}

/// The use of a macro in a file, with all that it expanded to.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub name: Name,
    /// From the macro's name to the end of its arguments.
    pub site: Location,
    pub(crate) first_token: u32,
}

/// A `#pragma`, or another directive that `-E` prints.
#[derive(Clone, Debug)]
pub struct Directive {
    /// The index of the token that follows it.
    pub token: u32,
    pub position: Position,
    /// For a pragma, the tokens after `#pragma`.
    pub words: Vec<String>,
    /// For a pragma, the text after `#pragma`.
    pub text: String,
}

#[derive(Debug)]
pub struct Tokens {
    /// The last is [`crate::lex::TokenKind::End`].
    pub list: Vec<Token>,
    pub version: Version,
    /// Whether the source or the options gave the version.
    pub explicit_version: bool,
    /// The unit's own file.
    pub file: u32,
    /// The extensions for `OpSourceExtension`: each that was ever turned on.
    pub requested: ExtensionSet,
    pub pragmas: Vec<Directive>,
    /// Whether the rest is not worth checking: a limit was passed, or an extension that we lack was asked for.
    pub abandoned: bool,
    /// Each state, with the first token that it holds for. There is always one for token zero.
    pub(crate) extension_states: Vec<(u32, ExtensionState)>,
    /// The name in each `#define`, and where its line ends.
    pub(crate) macros: Vec<(Token, Position)>,
    pub(crate) expansions: Vec<Expansion>,
    /// For each name that is a type's keyword, that type.
    pub(crate) type_names: Vec<TypeName>,
}

impl Tokens {
    pub fn extensions_at(&self, token: u32) -> &ExtensionState {
        match self.extension_states.as_slice() {
            [.., (from, state)] if *from <= token => state,
            states => &states[states.partition_point(|state| state.0 <= token) - 1].1,
        }
    }

    pub fn is_enabled(&self, extension: Extension, token: u32) -> bool {
        self.extensions_at(token).enabled.contains(extension)
    }

    /// Whether one of `extensions` is on at `span`. Otherwise reports that `feature` needs one.
    pub fn require(&self, extensions: &[Extension], feature: &str, span: Span, diagnostics: &mut Diagnostics) -> bool {
        let state = self.extensions_at(span.start);
        let mut enabled = extensions.iter().filter(|&&extension| state.enabled.contains(extension));
        let Some(&first) = enabled.next() else {
            return diagnostics.unrequested_extension(span, feature, extensions);
        };
        if state.warned.contains(first) && enabled.all(|&other| state.warned.contains(other)) {
            diagnostics.warning(span, format!("{feature} uses {}", first.name()));
        }
        true
    }

    fn token(&self, index: u32) -> Token {
        self.list[(index as usize).min(self.list.len() - 1)]
    }

    /// The outermost macro that a token came out of.
    pub fn expansion(&self, token: u32) -> Option<&Expansion> {
        if !self.token(token).has(Token::EXPANDED) {
            return None;
        }
        self.expansions[..self.expansions.partition_point(|expansion| expansion.first_token <= token)].last()
    }

    /// Where a token is spelt, which may be in the definition of a macro.
    pub fn spelling(&self, token: u32, sources: &Sources) -> Location {
        let token = self.token(token);
        sources.locate(token.position, token.length.into())
    }

    /// The macro whose body a token came from. A token of an argument has none.
    pub fn defining_expansion(&self, token: u32, sources: &Sources) -> Option<&Expansion> {
        self.expansion(token).filter(|Expansion { site, .. }| {
            let spelt = self.spelling(token, sources);
            spelt.file != site.file || !(site.start..site.end).contains(&spelt.start)
        })
    }

    /// The text of a span. What came from the body of a macro is placed at the macro's use.
    pub fn location(&self, span: Span, sources: &Sources) -> Location {
        let place = |token| match self.defining_expansion(token, sources) {
            Some(expansion) => expansion.site,
            None => self.spelling(token, sources),
        };
        let (first, last) = (place(span.start), place(span.last()));
        if first.file != last.file {
            return first;
        }
        Location { file: first.file, start: first.start.min(last.start), end: first.end.max(last.end) }
    }

    /// The file and offset that give a token its line. All that a macro expands to is on the line where its use ends.
    pub fn line_anchor(&self, token: u32, sources: &Sources) -> (u32, u32) {
        let place = self.expansion(token).map_or_else(|| self.spelling(token, sources), |expansion| expansion.site);
        (place.file, place.end)
    }

    pub fn line<'a>(&self, token: u32, sources: &'a Sources) -> Line<'a> {
        let (file, offset) = self.line_anchor(token, sources);
        sources.line(file, offset)
    }
}
