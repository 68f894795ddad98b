//! A run of instructions, with the text that each came from.

use std::ops::Range;

use smallvec::SmallVec;
use spirv::Op;
use triptych_glsl::tokens::Span;

pub struct Section {
    pub words: Vec<u32>,
    /// One for each instruction, if they are kept at all.
    pub origins: Option<Vec<Span>>,
    /// Whether an instruction had more words than its first can count.
    pub overflowed: bool,
}

/// A place between two instructions.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub word: u32,
    origin: u32,
}

/// The words of a string, with its terminating zero.
pub fn string_words(text: &str) -> impl Iterator<Item = u32> {
    let (whole, rest) = text.as_bytes().as_chunks::<4>();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().map(|&bytes| u32::from_le_bytes(bytes)).chain([last])
}

pub fn joined(head: &[u32], tail: &[u32]) -> SmallVec<[u32; 8]> {
    let mut words = SmallVec::new();
    for part in [head, tail] {
        part.iter().for_each(|&word| words.push(word));
    }
    words
}

impl Section {
    pub fn new(capacity: usize, keeps_origins: bool) -> Self {
        Section { words: Vec::with_capacity(capacity), origins: keeps_origins.then(Vec::new), overflowed: false }
    }

    #[inline]
    fn begin(&mut self, opcode: u32, operands: usize, origin: Span) {
        self.overflowed |= operands >= usize::from(u16::MAX);
        self.words.push((operands as u32 + 1) << 16 | opcode);
        if let Some(origins) = &mut self.origins {
            origins.push(origin);
        }
    }

    /// The operands come in two parts, which spares callers from joining them.
    pub fn push_opcode(&mut self, opcode: u32, head: &[u32], tail: &[u32], origin: Span) {
        self.begin(opcode, head.len() + tail.len(), origin);
        // So few words are pushed sooner than they are copied.
        for part in [head, tail] {
            part.iter().for_each(|&word| self.words.push(word));
        }
    }

    pub fn push(&mut self, op: Op, head: &[u32], tail: &[u32], origin: Span) {
        self.push_opcode(op as u32, head, tail, origin);
    }

    pub fn push_text(&mut self, op: Op, head: &[u32], text: &str, origin: Span) {
        self.begin(op as u32, head.len() + text.len() / 4 + 1, origin);
        head.iter().for_each(|&word| self.words.push(word));
        string_words(text).for_each(|word| self.words.push(word));
    }

    pub fn mark(&self) -> Mark {
        Mark { word: self.words.len() as u32, origin: self.origins.as_ref().map_or(0, |origins| origins.len() as u32) }
    }

    pub fn append(&mut self, other: &Section) {
        self.append_part(other, Mark::default()..other.mark());
    }

    pub fn append_part(&mut self, other: &Section, Range { start, end }: Range<Mark>) {
        self.overflowed |= other.overflowed;
        self.words.extend_from_slice(&other.words[start.word as usize..end.word as usize]);
        if let (Some(origins), Some(others)) = (&mut self.origins, &other.origins) {
            origins.extend_from_slice(&others[start.origin as usize..end.origin as usize]);
        }
    }

    /// Appends a copy of some of its own instructions.
    pub fn repeat(&mut self, Range { start, end }: Range<Mark>) {
        self.words.extend_from_within(start.word as usize..end.word as usize);
        if let Some(origins) = &mut self.origins {
            origins.extend_from_within(start.origin as usize..end.origin as usize);
        }
    }
}
