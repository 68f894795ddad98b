//! Splits a file into tokens. It reports nothing, since a fault in a skipped `#if` group is no fault.

mod decimal;
pub(crate) mod keyword;
pub(crate) mod number;
mod token;

pub use decimal::read_decimal;
pub use keyword::extensions_for_word;
pub use token::{Token, TokenKind};

use crate::limits;
use crate::name::{Name, Names};
use crate::source::Position;

/// A file's tokens so far. They stop after each conditional directive, since what follows may need no tokens.
#[derive(Default)]
pub(crate) struct Lexed {
    /// The last is [`TokenKind::End`], and starts a line.
    pub tokens: Vec<Token>,
    /// The backslashes, outside comments, that join two lines.
    pub continuations: Vec<Position>,
    pub unclosed_comment: Option<Position>,
    base: Position,
    /// Whether a backslash continues a `//` comment.
    long_comments: bool,
    /// The offset of the next token and its flags, unless the text has ended.
    next: Option<(usize, u8)>,
}

impl Lexed {
    pub fn new(text: &str, base: Position, long_comments: bool, names: &mut Names) -> Lexed {
        let start = if text.starts_with('\u{feff}') { 3 } else { 0 };
        let mut lexed = Lexed {
            tokens: Vec::with_capacity(text.len() / 3 + 1),
            base,
            long_comments,
            next: Some((start, Token::STARTS_LINE)),
            ..Lexed::default()
        };
        lexed.read_on(text, false, names);
        lexed
    }

    /// If the text `is_skipped`, only its directives are sure to give tokens.
    pub fn read_on(&mut self, text: &str, is_skipped: bool, names: &mut Names) {
        let Some((mut at, mut flags)) = self.next.take() else { return };
        self.tokens.pop();
        let bytes = text.as_bytes();
        let base = self.base;
        let position = |at: usize| Position(base.0 + at as u32);
        // The index of the directive's name, on a line that starts with `#`.
        let mut directive = None;
        while let Some(&byte) = bytes.get(at) {
            if let space @ 1.. = SPACE_FLAGS[usize::from(byte)] {
                flags |= space;
                at += 1;
                continue;
            }
            match byte {
                b'\\' if continuation(&bytes[at..]) > 0 => {
                    self.continuations.push(position(at));
                    at += continuation(&bytes[at..]);
                }
                b'/' if bytes.get(at + 1) == Some(&b'/') => at = line_comment_end(bytes, at, self.long_comments),
                b'/' if bytes.get(at + 1) == Some(&b'*') => {
                    flags |= Token::AFTER_SPACE;
                    at = block_comment_end(bytes, at).unwrap_or_else(|| {
                        self.unclosed_comment = Some(position(at));
                        bytes.len()
                    });
                }
                _ => {
                    if flags & Token::STARTS_LINE != 0 {
                        if directive.is_some_and(|name| may_be_conditional(self.tokens.get(name), names)) {
                            self.next = Some((at, flags));
                            break;
                        }
                        directive = (byte == b'#').then_some(self.tokens.len() + 1);
                    }
                    if is_skipped && directive.is_none() && byte != b'"' {
                        at += 1 + bytes[at + 1..].iter().take_while(|byte| !matters_when_skipped(**byte)).count();
                        flags = 0;
                        continue;
                    }
                    let (mut kind, mut length) = scan_inline(&bytes[at..]);
                    let mut name = Name::EMPTY;
                    if bytes.get(at + length) == Some(&b'\\') && continuation(&bytes[at + length..]) > 0 {
                        self.continuations.push(position(at + length));
                        (kind, length, name) = scan_across_lines(&text[at..], names);
                    } else if is_spelt(kind) {
                        name = names.intern(&text[at..at + length]);
                    }
                    let short_length = length.min(u16::MAX.into()) as u16;
                    self.tokens.push(Token { kind, flags, length: short_length, name, position: position(at) });
                    flags = 0;
                    at += length;
                }
            }
        }
        let end = position(bytes.len());
        let flags = Token::STARTS_LINE;
        self.tokens.push(Token { kind: TokenKind::End, flags, length: 0, name: Name::EMPTY, position: end });
    }
}

fn may_be_conditional(name: Option<&Token>, names: &Names) -> bool {
    name.is_some_and(|name| matches!(names.text(name.name).as_bytes(), [b'i', b'f', ..] | [b'e', b'l' | b'n', ..]))
}

/// Whether it can end a line, join two, or start a comment or a string.
fn matters_when_skipped(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | b'\\' | b'/' | b'"')
}

pub(crate) fn has_double_underscore(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair == b"__")
}

/// Whether tokens of this kind have more than one spelling.
pub(crate) fn is_spelt(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Identifier | TokenKind::Number | TokenKind::String | TokenKind::Stray)
}

/// The length of the backslash and line break that `bytes` starts with, or zero.
fn continuation(bytes: &[u8]) -> usize {
    match bytes {
        [b'\\', b'\r', b'\n', ..] => 3,
        [b'\\', b'\n' | b'\r', ..] => 2,
        _ => 0,
    }
}

/// How many bytes come before the first of these two. Comments are long, so it looks at eight at a time.
fn distance_to(bytes: &[u8], wanted: [u8; 2]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let holds = |word: u64, byte: u8| {
        let others = word ^ (ONES * u64::from(byte));
        others.wrapping_sub(ONES) & !others & ONES << 7 != 0
    };
    let words = bytes.as_chunks().0.iter().map(|&chunk| u64::from_le_bytes(chunk));
    let clear = 8 * words.take_while(|&word| !(holds(word, wanted[0]) | holds(word, wanted[1]))).count();
    clear + bytes[clear..].iter().take_while(|&&byte| byte != wanted[0] && byte != wanted[1]).count()
}

fn block_comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 3;
    loop {
        at += distance_to(bytes.get(at..)?, [b'/'; 2]) + 1;
        if bytes.get(at - 2..at)? == b"*/" {
            return Some(at);
        }
    }
}

fn line_comment_end(bytes: &[u8], mut at: usize, long_comments: bool) -> usize {
    loop {
        at += distance_to(&bytes[at..], *b"\n\r");
        match continuation(&bytes[at - 1..]) {
            length @ 1.. if long_comments => at += length - 1,
            _ => return at,
        }
    }
}

/// Scans a token that a line continuation touches, and so may go on in the next line.
#[cold]
fn scan_across_lines(text: &str, names: &mut Names) -> (TokenKind, usize, Name) {
    // A token's end is known three bytes later at most, as in `1e+5`.
    const LOOKAHEAD: usize = 3;
    let (mut joined, mut ends) = (String::new(), Vec::new());
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let skipped = continuation(&text.as_bytes()[at..]);
        if skipped > 0 {
            at += skipped;
            continue;
        }
        joined.push(character);
        at += character.len_utf8();
        ends.resize(joined.len(), at);
        if joined.len() > limits::TOKEN_BYTES + LOOKAHEAD
            || joined.len().is_power_of_two() && scan(joined.as_bytes()).1 + LOOKAHEAD < joined.len()
        {
            break;
        }
    }
    let (kind, length) = scan(joined.as_bytes());
    (kind, ends[length - 1], if is_spelt(kind) { names.intern(&joined[..length]) } else { Name::EMPTY })
}

/// What each byte of white space tells the token after it.
static SPACE_FLAGS: [u8; 256] = {
    let mut table = [0; 256];
    [table[b' ' as usize], table[b'\t' as usize], table[0x0b], table[0x0c]] = [Token::AFTER_SPACE; 4];
    [table[b'\n' as usize], table[b'\r' as usize]] = [Token::AFTER_SPACE | Token::STARTS_LINE; 2];
    table
};

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// The kind and length of the token that `bytes`, which is not empty, starts with.
#[inline(never)]
pub fn scan(bytes: &[u8]) -> (TokenKind, usize) {
    scan_inline(bytes)
}

#[inline(always)]
fn scan_inline(bytes: &[u8]) -> (TokenKind, usize) {
    use TokenKind::*;
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
    let or_equal =
        |plain, with_equal, length| if byte(length) == b'=' { (with_equal, length + 1) } else { (plain, length) };
    let doubled = || byte(1) == byte(0);
    match byte(0) {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
            (Identifier, bytes.iter().position(|&byte| !IS_WORD_BYTE[usize::from(byte)]).unwrap_or(bytes.len()))
        }
        b'0'..=b'9' => (Number, number::length(bytes)),
        b'.' if byte(1).is_ascii_digit() => (Number, number::length(bytes)),
        b'.' => (Dot, 1),
        b'(' => (LeftParen, 1),
        b')' => (RightParen, 1),
        b'[' => (LeftBracket, 1),
        b']' => (RightBracket, 1),
        b'{' => (LeftBrace, 1),
        b'}' => (RightBrace, 1),
        b',' => (Comma, 1),
        b':' => (Colon, 1),
        b';' => (Semicolon, 1),
        b'?' => (Question, 1),
        b'~' => (Tilde, 1),
        b'#' if doubled() => (HashHash, 2),
        b'#' => (Hash, 1),
        b'+' if doubled() => (PlusPlus, 2),
        b'+' => or_equal(Plus, PlusEqual, 1),
        b'-' if doubled() => (MinusMinus, 2),
        b'-' => or_equal(Minus, MinusEqual, 1),
        b'*' => or_equal(Star, StarEqual, 1),
        b'/' => or_equal(Slash, SlashEqual, 1),
        b'%' => or_equal(Percent, PercentEqual, 1),
        b'!' => or_equal(Bang, BangEqual, 1),
        b'=' => or_equal(Equal, EqualEqual, 1),
        b'&' if doubled() => (AndAnd, 2),
        b'&' => or_equal(And, AndEqual, 1),
        b'|' if doubled() => (OrOr, 2),
        b'|' => or_equal(Or, OrEqual, 1),
        b'^' if doubled() => (XorXor, 2),
        b'^' => or_equal(Xor, XorEqual, 1),
        b'<' if doubled() => or_equal(ShiftLeft, ShiftLeftEqual, 2),
        b'<' => or_equal(Less, LessEqual, 1),
        b'>' if doubled() => or_equal(ShiftRight, ShiftRightEqual, 2),
        b'>' => or_equal(Greater, GreaterEqual, 1),
        b'"' => scan_string(bytes),
        _ => (Stray, 1 + bytes[1..].iter().take_while(|&&byte| byte & 0xc0 == 0x80).count()),
    }
}

/// A string that its line does not close is one stray token, up to the end of that line.
fn scan_string(bytes: &[u8]) -> (TokenKind, usize) {
    let mut at = 1;
    loop {
        match &bytes[at..] {
            [b'"', ..] => return (TokenKind::String, at + 1),
            [] | [b'\n' | b'\r', ..] | [b'\\', b'\n' | b'\r', ..] => return (TokenKind::Stray, at),
            [b'\\', _, ..] => at += 2,
            _ => at += 1,
        }
    }
}

/// The value of a string token, whose spelling has quotes and escapes.
pub fn string_value(spelling: &str) -> String {
    let mut value = String::new();
    let mut rest = spelling.get(1..spelling.len().saturating_sub(1)).unwrap_or("");
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let (radix, digits, most) = escape.strip_prefix('x').map_or((8, escape, 3), |digits| (16, digits, 8));
        let count = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        if let Ok(code) = u32::from_str_radix(&digits[..count], radix) {
            value.push(char::from(code as u8));
            rest = &digits[count..];
            continue;
        }
        let mut characters = escape.chars();
        value.extend(characters.next().map(|letter| match letter {
            'a' => '\x07',
            'b' => '\x08',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            other => other,
        }));
        rest = characters.as_str();
    }
    value + rest
}

/// Says what a stray token is, and what was probably meant.
pub(crate) fn describe_stray(spelling: &str) -> String {
    let character = spelling.chars().next().unwrap_or_default();
    let (what, advice) = match character {
        '"' => return "this string is not closed on its line".into(),
        '\'' => return "GLSL has no character literals".into(),
        '\\' => return "a backslash is only allowed at the very end of a line".into(),
        '\u{a0}' | '\u{202f}' => ("a no-break space", "use a plain space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", "use a plain space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => ("an invisible character", "delete it"),
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => ("a curly quote", "use a straight one"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "use '-'"),
        '\u{d7}' => ("a multiplication sign", "use '*'"),
        '\u{fffd}' => ("a byte that is not UTF-8", "such bytes are only allowed in comments"),
        _ if character.is_control() => ("a control character", "delete it"),
        _ => return format!("'{character}' (U+{:04X}) is only allowed in comments", u32::from(character)),
    };
    format!("found {what} (U+{:04X}): {advice}", u32::from(character))
}
