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
    /// Whether source lights up code, as opposed to declarations.
    pub in_function: bool,
}

/// Of the instructions whose text begins on a position's line, the innermost there; or else the whole line.
fn nearest(position: Position, origins: Vec<(u32, Range)>) -> Option<(u32, Range)> {
    // Of equals, the last instruction completes the expression.
    let around = origins.iter().copied().filter(|(_, range)| range.holds(position));
    let innermost = around.max_by_key(|&(_, range)| (range.start, std::cmp::Reverse(range.end)));
    innermost.or(origins.last().map(|&(last, _)| (last, Range::in_line(position.line, 0, WHOLE_LINE))))
}

impl Link {
    pub fn new(focus: Focus, instructions: &[Instruction]) -> Option<Link> {
        match focus {
            Focus::Listing { instruction, .. } => {
                let place = instructions.get(instruction as usize)?.origin;
                Some(Link { focus, place, instruction, in_function: false })
            }
            // A constant belongs to its first use alone, so code goes first, and all uses light alike.
            Focus::Source { file, position } => [true, false].into_iter().find_map(|in_function| {
                let numbered = (0..).zip(instructions).filter(|(_, each)| each.in_function == in_function);
                let origins = numbered.filter_map(|(at, each)| Some((at, each.origin?)));
                let origins =
                    origins.filter(|(_, place)| place.file == file && place.range.start.line == position.line);
                let (instruction, range) = nearest(position, origins.map(|(at, place)| (at, place.range)).collect())?;
                Some(Link { focus, place: Some(Place { file, range }), instruction, in_function })
            }),
        }
    }

    /// Source lights up its own instructions and those of its parts. A statement of many lines has too many parts.
    pub fn lights(&self, index: u32, instruction: &Instruction) -> bool {
        match (self.focus, self.place, instruction.origin) {
            (Focus::Source { .. }, Some(Place { file, range }), Some(origin))
                if origin.file == file && instruction.in_function == self.in_function =>
            {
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
            in_function: true,
            ..Instruction::default()
        });
        // A constant that `b` is the first to use.
        let instructions = [&instructions[..], &[Instruction { in_function: false, ..instructions[1] }]].concat();
        let link = Link::new(Focus::Source { file: 0, position: Position { line, column } }, &instructions);
        (0..6).filter(|&at| link.is_some_and(|link| link.lights(at, &instructions[at as usize]))).collect()
    }

    #[test]
    fn an_expression_lights_itself_and_its_parts() {
        assert_eq!(lit(0, 4), [0]);
        assert_eq!(lit(0, 8), [1]);
        assert_eq!(lit(0, 6), [0, 1, 2]);
        assert_eq!(lit(0, 2), [0, 1, 2, 3]);
    }

    #[test]
    fn beside_the_text_the_whole_line_lights() {
        assert_eq!(lit(0, WHOLE_LINE), [0, 1, 2, 3]);
        assert!(lit(2, 0).is_empty());
    }
}
