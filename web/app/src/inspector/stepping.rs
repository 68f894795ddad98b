//! Moves through a trace. A step shows the state after its instruction, so a line is shown at its last.

use std::cmp::Ordering;
use triptych_protocol::Trace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    First,
    LineBack,
    Back,
    Forward,
    LineForward,
    /// To the next line, without stopping in the functions that this one calls.
    Over,
    /// To where the running function has returned.
    Out,
    /// To the marked line before or after, or else to the end.
    BreakpointBack,
    BreakpointForward,
    Last,
    NotFinite,
    /// To the chosen instruction's run before or after, going round at the ends.
    RunBack,
    RunForward,
}

/// What the moves need to know of an instruction.
pub trait Instructions {
    /// Its file and line.
    fn line(&self, instruction: u32) -> Option<(u32, u32)>;
    fn is_call(&self, instruction: u32) -> bool;
    fn is_breakpoint(&self, instruction: u32) -> bool;
}

/// Whether the next instruction that has a line is on another one, or begins this one again.
fn ends_line(instruction: u32, mut later: impl Iterator<Item = u32>, known: &dyn Instructions) -> bool {
    let Some(line) = known.line(instruction) else { return false };
    let next = later.find_map(|next| Some((next, known.line(next)?)));
    next.is_none_or(|(next, next_line)| next_line != line || next <= instruction)
}

/// For each step, how many calls are under way once it is done. A call is two steps, and no function is recursive.
fn depths(steps: &[u32], known: &dyn Instructions) -> Vec<usize> {
    let mut calls = Vec::new();
    let follow = |&instruction: &u32| {
        if calls.last() == Some(&instruction) {
            calls.pop();
        } else if known.is_call(instruction) {
            calls.push(instruction);
        }
        calls.len()
    };
    steps.iter().map(follow).collect()
}

/// The depth of the function that a step is in. The first step of a call is still in the caller.
fn own_depth(depths: &[usize], at: usize) -> usize {
    match at.checked_sub(1).map_or(0, |before| depths[before]).cmp(&depths[at]) {
        Ordering::Less => depths[at] - 1,
        _ => depths[at],
    }
}

fn over(steps: &[u32], from: usize, known: &dyn Instructions) -> Option<usize> {
    let depths = depths(steps, known);
    let depth = own_depth(&depths, from);
    let mut outside = (from + 1..steps.len()).filter(|&at| depths[at] <= depth);
    while let Some(at) = outside.next() {
        if ends_line(steps[at], outside.clone().map(|later| steps[later]), known) {
            return Some(at);
        }
    }
    None
}

fn out(steps: &[u32], from: usize, known: &dyn Instructions) -> Option<usize> {
    let depths = depths(steps, known);
    let depth = own_depth(&depths, from);
    (from + 1..steps.len()).find(|&at| depths[at] < depth)
}

impl Move {
    /// `from` is `None` at the end. Without a source map, a line is one instruction.
    pub fn target(
        self,
        trace: &Trace,
        from: Option<u32>,
        chosen: Option<u32>,
        known: &dyn Instructions,
    ) -> Option<u32> {
        let steps = &trace.steps;
        let last = steps.len().checked_sub(1)?;
        let from = from.map_or(last, |step| last.min(step as usize));
        let (back, forward) = (from.saturating_sub(1), last.min(from + 1));
        let is_chosen = |at: &usize| Some(steps[*at]) == chosen;
        let is_line_end = |&at: &usize| ends_line(steps[at], steps[at + 1..].iter().copied(), known);
        let is_breakpoint = |at: &usize| known.is_breakpoint(steps[*at]) && is_line_end(at);
        let step = match self {
            Move::First => 0,
            Move::LineBack => (0..from).rfind(is_line_end).unwrap_or(back),
            Move::Back => back,
            Move::Forward => forward,
            Move::LineForward => (from + 1..=last).find(is_line_end).unwrap_or(forward),
            Move::Over => over(steps, from, known).unwrap_or(forward),
            Move::Out => out(steps, from, known).unwrap_or(last),
            Move::BreakpointBack => (0..from).rfind(is_breakpoint).unwrap_or(0),
            Move::BreakpointForward => (from + 1..=last).find(is_breakpoint).unwrap_or(last),
            Move::Last => last,
            Move::NotFinite => trace.first_nan? as usize,
            Move::RunBack => (from..=last).chain(0..from).rfind(is_chosen)?,
            Move::RunForward => (from + 1..=last).chain(0..=from).find(is_chosen)?,
        };
        Some(step as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line of each instruction. Instruction 7 is a call, and line 9 is marked.
    struct Lines(&'static [Option<u32>]);

    impl Instructions for Lines {
        fn line(&self, instruction: u32) -> Option<(u32, u32)> {
            self.0.get(instruction as usize)?.map(|line| (0, line))
        }

        fn is_call(&self, instruction: u32) -> bool {
            instruction == 7
        }

        fn is_breakpoint(&self, instruction: u32) -> bool {
            self.line(instruction) == Some((0, 9))
        }
    }

    /// Two instructions on one line, a label, a loop of two on the next line run twice, and a return.
    const LOOP: &[u32] = &[0, 1, 2, 3, 4, 2, 3, 4, 5];
    /// A line, a line with a call of a function of two lines, and a last line.
    const CALL: &[u32] = &[0, 6, 7, 10, 11, 7, 8, 9];
    const LINES: Lines = Lines(&[
        Some(1),
        Some(1),
        None,
        Some(2),
        Some(2),
        Some(3),
        Some(4),
        Some(4),
        Some(4),
        Some(5),
        Some(9),
        Some(10),
    ]);

    fn walk(steps: &[u32], movement: Move, mut at: Option<u32>, known: &Lines) -> Vec<u32> {
        let trace = Trace { steps: steps.into(), ..Trace::default() };
        let mut step = |_| {
            at = movement.target(&trace, at, Some(3), known);
            at
        };
        (0..4).filter_map(&mut step).collect()
    }

    #[test]
    fn lines_end_at_each_iteration() {
        assert_eq!(walk(LOOP, Move::LineForward, Some(0), &LINES), [1, 4, 7, 8]);
        assert_eq!(walk(LOOP, Move::LineBack, None, &LINES), [7, 4, 1, 0]);
    }

    #[test]
    fn the_runs_of_an_instruction_go_round() {
        assert_eq!(walk(LOOP, Move::RunForward, None, &Lines(&[])), [3, 6, 3, 6]);
        assert_eq!(walk(LOOP, Move::RunBack, None, &Lines(&[])), [6, 3, 6, 3]);
    }

    #[test]
    fn without_a_source_map_a_line_is_an_instruction() {
        assert_eq!(walk(LOOP, Move::LineBack, None, &Lines(&[])), [7, 6, 5, 4]);
    }

    #[test]
    fn a_call_is_entered_or_stepped_over_or_left() {
        assert_eq!(walk(CALL, Move::LineForward, Some(0), &LINES), [2, 3, 4, 6]);
        assert_eq!(walk(CALL, Move::Over, Some(0), &LINES), [6, 7, 7, 7]);
        assert_eq!(walk(CALL, Move::Over, Some(2), &LINES), [6, 7, 7, 7]);
        assert_eq!(walk(CALL, Move::Out, Some(3), &LINES), [5, 7, 7, 7]);
    }

    #[test]
    fn a_marked_line_stops_a_run_either_way() {
        assert_eq!(walk(CALL, Move::BreakpointForward, Some(0), &LINES), [3, 7, 7, 7]);
        assert_eq!(walk(CALL, Move::BreakpointBack, None, &LINES), [3, 0, 0, 0]);
    }
}
