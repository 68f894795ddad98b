//! From the compiler's byte offsets to the editor's lines and UTF-16 columns.

use std::cell::Cell;
use triptych_pipeline::Location;
use triptych_protocol::{Place, Position, Range};
use triptych_scene::Program;

struct Lines {
    starts: Vec<u32>,
    /// After each character that takes more bytes than UTF-16 units: its end, and the surplus of the text so far.
    surplus: Vec<(u32, u32)>,
    /// The line of the last position that was found, which is most often that of the next.
    last_line: Cell<usize>,
}

impl Lines {
    fn new(text: &str) -> Lines {
        let mut lines = Lines { starts: vec![0], surplus: vec![(0, 0)], last_line: Cell::new(0) };
        let mut surplus = 0;
        for (at, letter) in text.char_indices() {
            let end = at + letter.len_utf8();
            if letter == '\n' || letter == '\r' && !text[end..].starts_with('\n') {
                lines.starts.push(end as u32);
            } else if !letter.is_ascii() {
                surplus += (letter.len_utf8() - letter.len_utf16()) as u32;
                lines.surplus.push((end as u32, surplus));
            }
        }
        lines
    }

    fn units(&self, offset: u32) -> u32 {
        if self.surplus.len() == 1 {
            return offset;
        }
        offset - self.surplus[self.surplus.partition_point(|row| row.0 <= offset) - 1].1
    }

    fn offset(&self, Position { line, column }: Position) -> Option<u32> {
        let units = self.units(*self.starts.get(line as usize)?).saturating_add(column);
        Some(units.saturating_add(self.surplus[self.surplus.partition_point(|row| row.0 - row.1 <= units) - 1].1))
    }

    fn position(&self, offset: u32) -> Position {
        let last = self.last_line.get();
        let is_in_last = self.starts[last] <= offset && self.starts.get(last + 1).is_some_and(|&next| offset < next);
        let line = if is_in_last { last } else { self.starts.partition_point(|&start| start <= offset) - 1 };
        self.last_line.set(line);
        Position { line: line as u32, column: self.units(offset) - self.units(self.starts[line]) }
    }
}

pub struct Places(Vec<Lines>);

impl Places {
    pub fn new(program: &Program) -> Places {
        Places(program.files.iter().map(|file| Lines::new(file.as_ref().map_or("", |file| &file.text))).collect())
    }

    pub fn offset(&self, file: u32, position: Position) -> Option<u32> {
        self.0.get(file as usize)?.offset(position)
    }

    pub fn of(&self, location: Option<Location>) -> Option<Place> {
        let Location { file, start, end } = location?;
        let lines = self.0.get(file as usize)?;
        Some(Place { file, range: Range { start: lines.position(start), end: lines.position(end) } })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_as_the_editor_does() {
        let text = "é\r\n/*😀é*/x\ry";
        let at = |letter| Lines::new(text).position(text.find(letter).unwrap() as u32);
        assert_eq!(at('x'), Position { line: 1, column: 7 });
        assert_eq!(Lines::new(text).offset(at('x')), text.find('x').map(|offset| offset as u32));
        assert_eq!(at('y'), Position { line: 2, column: 0 });
    }
}
