//! A module as rows of text.

use crate::{Tokens, Words};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    pub text: Rc<String>,
    /// One for each line of the text.
    #[serde(with = "crate::packed")]
    pub rows: Vec<Row>,
    /// Those of all rows, in order.
    pub tokens: Tokens,
    pub sections: Rc<Vec<Section>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub instruction: Option<u32>,
    pub first_token: u32,
    pub change: Change,
}

/// How a row of a comparison differs. A removed row's instruction is one of the earlier module's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Added,
    Removed,
}

/// Columns `start` to `end` of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Result(u32),
    Type(u32),
    Operand(u32),
    Opcode,
    /// An opcode that shapes control flow.
    Flow,
    Literal,
    String,
    Enumerant,
    Comment,
}

impl TokenKind {
    pub fn id(self) -> Option<u32> {
        match self {
            Self::Result(id) | Self::Type(id) | Self::Operand(id) => Some(id),
            _ => None,
        }
    }
}

/// Rows `first` to `last`, which can be folded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Its name, which edits do not change.
    pub key: String,
    pub first: u32,
    pub last: u32,
    pub is_function: bool,
}

impl Listing {
    pub fn tokens_of(&self, row: usize) -> impl Iterator<Item = Token> {
        let first = |row| self.rows.get(row).map_or(self.tokens.end(), |row: &Row| row.first_token);
        self.tokens.between(first(row)..first(row + 1))
    }

    pub fn row_of(&self, instruction: u32) -> Option<u32> {
        let found = |row: &Row| row.instruction == Some(instruction) && row.change != Change::Removed;
        self.rows.iter().position(found).map(|row| row as u32)
    }
}

/// The listing in `spirv-dis` syntax.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Disassemble {
    pub words: Words,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Describe {
    pub words: Words,
    pub instruction: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// The opcode, with the names of its operands.
    pub signature: String,
    pub summary: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reflect {
    pub words: Words,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Compare {
    pub before: Words,
    pub after: Words,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Comparison {
    pub listing: Listing,
    pub added: u32,
    pub removed: u32,
    pub changed_operands: Vec<ChangedOperand>,
}

/// An id that tells a row from its twin, which has the same text.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedOperand {
    pub row: u32,
    pub id: u32,
    /// What it stands for on this row's side.
    pub meaning: String,
}
