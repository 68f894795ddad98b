//! Text that knows which instruction each row shows, and what each piece of a row is.

use crate::Id;

/// What a piece of a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    Comment,
    Opcode,
    /// The id that the instruction defines.
    Result(Id),
    ResultType(Id),
    /// An id among the operands.
    Use(Id),
    Literal,
    String,
    Enumerant,
}

/// A range of bytes in [`Listing::text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub role: Role,
}

/// A line, as a range of bytes in [`Listing::text`] without its line break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row {
    pub start: u32,
    pub end: u32,
    /// `None` in the header. A switch, or a string with line breaks, has several rows.
    pub instruction: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Listing {
    pub text: String,
    pub rows: Vec<Row>,
    /// In order, and never overlapping. Blanks and punctuation lie between them.
    pub spans: Vec<Span>,
}

impl Listing {
    pub fn row_text(&self, row: Row) -> &str {
        &self.text[row.start as usize..row.end as usize]
    }

    /// The spans that reach into a row, and all after them.
    pub fn spans_from(&self, row: Row) -> &[Span] {
        &self.spans[self.spans.partition_point(|span| span.end <= row.start)..]
    }

    /// The first row that shows an instruction.
    pub fn row_of(&self, instruction: u32) -> usize {
        self.rows.partition_point(|row| row.instruction < Some(instruction))
    }
}

/// A listing being written.
pub(super) struct Page {
    /// It is UTF-8.
    text: Vec<u8>,
    /// Whether to keep spans and the start of each instruction.
    marked: bool,
    spans: Vec<Span>,
    starts: Vec<u32>,
}

impl Page {
    pub fn plain(words: &[u32]) -> Page {
        Page { text: Vec::with_capacity(words.len() * 14), marked: false, spans: Vec::new(), starts: Vec::new() }
    }

    pub fn marked(words: &[u32]) -> Page {
        Page { marked: true, spans: Vec::with_capacity(words.len()), ..Page::plain(words) }
    }

    pub fn start_instruction(&mut self) {
        if self.marked {
            self.starts.push(self.text.len() as u32);
        }
    }

    pub fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    pub fn blanks(&mut self, count: usize) {
        const BLANKS: [u8; 32] = [b' '; 32];
        let end = self.text.len() + count;
        // A copy of a fixed length needs no call.
        while self.text.len() < end {
            self.text.extend_from_slice(&BLANKS);
        }
        self.text.truncate(end);
    }

    /// Adds blanks until the text ends in `count` of them.
    pub fn separate(&mut self, count: usize) {
        self.blanks(count - self.text.iter().rev().take(count).take_while(|&&byte| byte == b' ').count());
    }

    pub fn digits(&mut self, mut number: u64) {
        let mut digits = [0; u64::MAX.ilog10() as usize + 1];
        let mut first = digits.len();
        loop {
            first -= 1;
            digits[first] = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                return self.text.extend_from_slice(&digits[first..]);
            }
        }
    }

    /// Gives a role to what `write` adds.
    pub fn mark(&mut self, role: Role, write: impl FnOnce(&mut Page)) {
        let start = self.text.len() as u32;
        write(self);
        if self.marked {
            self.spans.push(Span { start, end: self.text.len() as u32, role });
        }
    }

    pub fn piece(&mut self, role: Role, text: &str) {
        self.mark(role, |page| page.push(text));
    }

    pub fn literal(&mut self, number: impl Into<u64>) {
        self.mark(Role::Literal, |page| page.digits(number.into()));
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.text).unwrap_or_default()
    }

    pub fn into_listing(self) -> Listing {
        let mut rows = Vec::with_capacity(self.starts.len() + 8);
        let text = String::from_utf8(self.text).unwrap_or_default();
        let (mut start, mut begun) = (0, 0);
        for line in text.split_terminator('\n') {
            begun += usize::from(self.starts.get(begun) == Some(&start));
            let end = start + line.len() as u32;
            rows.push(Row { start, end, instruction: (begun as u32).checked_sub(1) });
            start = end + 1;
        }
        Listing { text, rows, spans: self.spans }
    }
}
