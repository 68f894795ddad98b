//! Places in text, as an editor counts them.

use serde::{Deserialize, Serialize};

/// Lines count from 0, and columns are in UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

impl Range {
    pub fn in_line(line: u32, start: u32, end: u32) -> Range {
        Range { start: Position { line, column: start }, end: Position { line, column: end } }
    }

    pub fn holds(self, position: Position) -> bool {
        self.start <= position && position < self.end
    }

    pub fn covers(self, other: Range) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn is_one_line(self) -> bool {
        self.start.line == self.end.line
    }
}

/// A range in one of the scene's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: u32,
    pub range: Range,
}
