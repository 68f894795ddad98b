//! What the user points at, and what answers to it in the other pane.

use triptych_protocol::{Instruction, Place, Position, Range};

/// The column of a pointer that is beside a line's text.
pub const WHOLE_LINE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Source { file: u32, position: Position },
    Listing { instruction: u32, id: Option<u32> },
}

/// What lights up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub focus: Focus,
    pub place: Option<Place>,
    /// The instruction that gives the value of what is pointed at.
    pub instruction: u32,
}

impl Link {
    pub fn new(focus: Focus, instructions: &[Instruction]) -> Option<Link> {
        let (file, position) = match focus {
            Focus::Source { file, position } => (file, position),
            Focus::Listing { instruction, .. } => {
                return Some(Link { focus, place: instructions.get(instruction as usize)?.origin, instruction });
            }
        };
        let origins = || {
            let numbered = instructions.iter().enumerate();
            numbered.filter_map(|(at, each)| Some((at as u32, each.origin.filter(|place| place.file == file)?.range)))
        };
        // Of equals, the last instruction completes the expression.
        let innermost = origins()
            .filter(|(_, range)| range.holds(position))
            .max_by_key(|&(_, range)| (range.start, std::cmp::Reverse(range.end)))
            .filter(|(_, range)| range.is_one_line() || range.start.line == position.line);
        let (instruction, range) = innermost.or_else(|| {
            let (last, _) = origins().rfind(|(_, range)| range.start.line == position.line)?;
            Some((last, Range::in_line(position.line, 0, WHOLE_LINE)))
        })?;
        Some(Link { focus, place: Some(Place { file, range }), instruction })
    }

    /// Source lights up its own instructions and those of its parts. A statement of many lines has too many parts.
    pub fn lights(&self, index: u32, instruction: &Instruction) -> bool {
        match (self.focus, self.place, instruction.origin) {
            (Focus::Source { .. }, Some(Place { file, range }), Some(origin)) if origin.file == file => {
                if range.end.column == WHOLE_LINE {
                    origin.range.start.line == range.start.line
                } else {
                    origin.range == range || range.is_one_line() && range.covers(origin.range)
                }
            }
            _ => index == self.instruction,
        }
    }

    pub fn id(&self) -> Option<u32> {
        match self.focus {
            Focus::Listing { id, .. } => id,
            Focus::Source { .. } => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The instructions of `x = a + b;` on line 0 and `y` on line 1 that light up.
    fn lit(line: u32, column: u32) -> Vec<u32> {
        let ranges = [(0, 4, 5), (0, 8, 9), (0, 4, 9), (0, 0, 9), (1, 0, 1)];
        let instructions = ranges.map(|(line, start, end)| Instruction {
            origin: Some(Place { file: 0, range: Range::in_line(line, start, end) }),
            ..Instruction::default()
        });
        let link = Link::new(Focus::Source { file: 0, position: Position { line, column } }, &instructions);
        (0..5).filter(|&at| link.is_some_and(|link| link.lights(at, &instructions[at as usize]))).collect()
    }

    #[test]
    fn an_expression_lights_itself_and_its_parts() {
        assert_eq!(lit(0, 4), [0]);
        assert_eq!(lit(0, 6), [0, 1, 2]);
        assert_eq!(lit(0, 2), [0, 1, 2, 3]);
    }

    #[test]
    fn beside_the_text_the_whole_line_lights() {
        assert_eq!(lit(0, WHOLE_LINE), [0, 1, 2, 3]);
        assert!(lit(2, 0).is_empty());
    }
}
