//! Tokens.

use crate::name::Name;
use crate::source::Position;
use crate::syntax::QualifierWord;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub(crate) flags: u8,
    /// The bytes that it takes in the source.
    pub length: u16,
    /// The spelling of a word, number, string or stray character.
    pub name: Name,
    /// Where it is spelt, which may be in the definition of a macro.
    pub position: Position,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    pub(crate) const STARTS_LINE: u8 = 1;
    pub(crate) const AFTER_SPACE: u8 = 2;
    /// It came out of a macro.
    pub(crate) const EXPANDED: u8 = 4;
    /// It named a macro inside that macro's own expansion, so it is never expanded.
    pub(crate) const INERT: u8 = 8;
    /// The token before it was reported and dropped, so a syntax error here is no news.
    pub(crate) const AFTER_FAULT: u8 = 16;

    pub(crate) fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn follows_space(self) -> bool {
        self.has(Token::AFTER_SPACE)
    }

    pub(crate) fn end(self) -> Position {
        Position(self.position.0 + u32::from(self.length))
    }

    pub fn text(self, names: &crate::name::Names) -> &str {
        self.kind.punctuation().unwrap_or_else(|| names.text(self.name))
    }
}

macro_rules! token_kinds {
    ($($kind:ident $text:literal)*) => {
        /// The lexer calls every word an identifier; keywords are told apart once macros are expanded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            Identifier,
            Number,
            String,
            /// A character that GLSL has no use for.
            Stray,
            End,
            /// Only in the body of a macro: the parameter whose index the name holds.
            Parameter,
            /// Only among the tokens being expanded: the end of the macro that the name gives.
            MacroEnd,
            /// A built-in type.
            Type,
            Qualifier(QualifierWord),
            Break, Case, Continue, Default, Demote, Discard, Do, Else, False, For, If, IgnoreIntersection, Layout,
            Precision, Return, Struct, Subroutine, Switch, TerminateInvocation, TerminateRay, True, While,
            $($kind),*
        }

        impl TokenKind {
            pub fn punctuation(self) -> Option<&'static str> {
                match self {
                    $(TokenKind::$kind => Some($text),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Comma "," Colon ":" Semicolon ";" Question "?" Hash "#" HashHash "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Bang "!" Tilde "~" PlusPlus "++" MinusMinus "--"
    And "&" Or "|" Xor "^" AndAnd "&&" OrOr "||" XorXor "^^" ShiftLeft "<<" ShiftRight ">>"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AndEqual "&=" OrEqual "|=" XorEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
}
