//! Moves through a trace. A step shows the state after its instruction, so a line is shown at its last.

use triptych_protocol::{FindingKind, Trace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    First,
    LineBack,
    Back,
    Forward,
    LineForward,
    Last,
    NotFinite,
    /// To the chosen instruction's run before or after, going round at the ends.
    RunBack,
    RunForward,
}

/// An instruction's file and line.
type LineOf<'a> = &'a dyn Fn(u32) -> Option<(u32, u32)>;

/// Whether the next step that has a line is on another one, or begins this one again.
fn ends_line(steps: &[u32], at: usize, line_of: LineOf<'_>) -> bool {
    let Some(line) = line_of(steps[at]) else { return false };
    let next = steps[at + 1..].iter().find_map(|&instruction| Some((instruction, line_of(instruction)?)));
    next.is_none_or(|(instruction, next_line)| next_line != line || instruction <= steps[at])
}

impl Move {
    /// `from` is `None` at the end. Without a source map, a line is one instruction.
    pub fn target(self, trace: &Trace, from: Option<u32>, chosen: Option<u32>, line_of: LineOf<'_>) -> Option<u32> {
        let steps = &trace.steps;
        let last = steps.len().checked_sub(1)?;
        let from = from.map_or(last, |step| last.min(step as usize));
        let (back, forward) = (from.saturating_sub(1), last.min(from + 1));
        let is_chosen = |at: &usize| Some(steps[*at]) == chosen;
        let step = match self {
            Move::First => 0,
            Move::LineBack => (0..from).rfind(|&at| ends_line(steps, at, line_of)).unwrap_or(back),
            Move::Back => back,
            Move::Forward => forward,
            Move::LineForward => (from + 1..=last).find(|&at| ends_line(steps, at, line_of)).unwrap_or(forward),
            Move::Last => last,
            Move::NotFinite => trace.findings.iter().find(|each| each.kind == FindingKind::NotFinite)?.step as usize,
            Move::RunBack => (from..=last).chain(0..from).rfind(is_chosen)?,
            Move::RunForward => (from + 1..=last).chain(0..=from).find(is_chosen)?,
        };
        Some(step as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(movement: Move, mut at: Option<u32>, line_of: LineOf<'_>) -> Vec<u32> {
        // Two instructions on one line, a label, a loop of two on the next line run twice, and a return.
        let trace = Trace { steps: vec![0, 1, 2, 3, 4, 2, 3, 4, 5], ..Trace::default() };
        let mut step = |_| {
            at = movement.target(&trace, at, Some(3), line_of);
            at
        };
        (0..4).filter_map(&mut step).collect()
    }

    #[test]
    fn lines_end_at_each_iteration() {
        let line_of = |instruction| {
            [Some(1), Some(1), None, Some(2), Some(2), Some(3)][instruction as usize].map(|line| (0, line))
        };
        assert_eq!(walk(Move::LineForward, Some(0), &line_of), [1, 4, 7, 8]);
        assert_eq!(walk(Move::LineBack, None, &line_of), [7, 4, 1, 0]);
    }

    #[test]
    fn the_runs_of_an_instruction_go_round() {
        assert_eq!(walk(Move::RunForward, None, &|_| None), [3, 6, 3, 6]);
        assert_eq!(walk(Move::RunBack, None, &|_| None), [6, 3, 6, 3]);
    }

    #[test]
    fn without_a_source_map_a_line_is_an_instruction() {
        assert_eq!(walk(Move::LineBack, None, &|_| None), [7, 6, 5, 4]);
    }
}
