//! State that builds up over frames is never stored. It is made again by replaying the frames from the first.

use crate::Course;
use triptych_scene::{Moment, Pointer};

pub(crate) const FRAMES_A_SECOND: f64 = 60.0;
/// The step of a replay, and of any scene that has state, so that playing and replaying give the same frames.
pub const FRAME_SECONDS: f64 = 1.0 / FRAMES_A_SECOND;

fn time_of(frame: u32) -> f64 {
    f64::from(frame) / FRAMES_A_SECOND
}

/// The date moves with the time, and the pointer stays where it is.
pub(crate) fn moved(from: &Moment, frame: u32, time: f64) -> Moment {
    let date = from.date.map(|[year, month, day, seconds]| [year, month, day, seconds + (time - from.time)]);
    Moment { time, delta: 0.0, frame, date, pointer: Pointer { pressed: false, ..from.pointer } }
}

/// The moment of a frame, in a replay that ends at `target`.
pub fn replayed_moment(frame: u32, target: &Moment) -> Moment {
    if frame == target.frame { *target } else { moved(target, frame, time_of(frame)) }
}

/// The frame after this one, one fixed step later.
pub fn next_moment(moment: &Moment) -> Moment {
    let frame = moment.frame.saturating_add(1);
    // Adding steps would round otherwise than a replay does.
    let is_on_step = moment.time == time_of(moment.frame);
    moved(moment, frame, if is_on_step { time_of(frame) } else { moment.time + FRAME_SECONDS })
}

/// What to do to the buffers before a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Clear,
    Advance,
    /// Nothing: it is the same frame again.
    Redraw,
}

/// The frames that one set of buffers has been through.
#[derive(Clone, Debug, Default)]
pub struct History {
    last: Option<Moment>,
    is_last_whole: bool,
    has_strayed: bool,
    course: Course,
}

impl History {
    /// Takes in what has changed since the last frame.
    pub fn steer(&mut self, course: Course) {
        if course.scene != self.course.scene {
            self.last = None;
        } else if course.revision != self.course.revision {
            self.disturb();
        }
        self.course = course;
    }

    /// The next frame to draw on the way to `target`. It is `target` itself at once if the scene has no state.
    pub fn begin(&mut self, target: &Moment, has_state: bool) -> (Start, Moment) {
        let (start, frame) = match self.last.map(|last| last.frame) {
            Some(last) if last == target.frame => (Start::Redraw, last),
            Some(last) if last < target.frame && !has_state => (Start::Advance, target.frame),
            Some(last) if last < target.frame && self.is_last_whole => (Start::Advance, last + 1),
            Some(last) if last < target.frame => (Start::Redraw, last),
            _ => (Start::Clear, if has_state { 0 } else { target.frame }),
        };
        let moment = replayed_moment(frame, target);
        // Dates are left out, because winding one back rounds it.
        let undated = |moment| Moment { date: None, ..moment };
        let follows = self.last.is_none_or(|last| undated(last) == undated(replayed_moment(last.frame, &moment)));
        self.has_strayed = has_state && frame > 0 && (self.has_strayed || !follows);
        self.last = Some(moment);
        self.is_last_whole = false;
        (start, moment)
    }

    /// The frame that was begun has been drawn, so the next may build on it.
    pub fn end(&mut self) {
        self.is_last_whole = true;
    }

    /// A shader, an input or the size has changed, while the buffers were kept.
    pub fn disturb(&mut self) {
        self.has_strayed = true;
    }

    /// Whether a replay from frame 0 would give the buffers that the last frame did.
    pub fn is_replayable(&self) -> bool {
        !self.has_strayed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Start::*;

    fn frame(frame: u32) -> Moment {
        Moment::at(time_of(frame))
    }

    fn reach(history: &mut History, target: Moment) -> Vec<(Start, u32)> {
        let mut steps = Vec::new();
        while steps.last().is_none_or(|(_, frame)| *frame != target.frame) {
            let (start, moment) = history.begin(&target, true);
            history.end();
            steps.push((start, moment.frame));
        }
        steps
    }

    #[test]
    fn later_frames_are_caught_up_with_and_earlier_ones_replayed() {
        let mut history = History::default();
        assert_eq!(reach(&mut history, frame(1)), [(Clear, 0), (Advance, 1)]);
        assert_eq!(reach(&mut history, frame(1)), [(Redraw, 1)]);
        assert_eq!(reach(&mut history, frame(3)), [(Advance, 2), (Advance, 3)]);
        assert_eq!(reach(&mut history, frame(0)), [(Clear, 0)]);
        assert_eq!(History::default().begin(&frame(9), false), (Clear, frame(9)));
    }

    #[test]
    fn nothing_builds_on_a_frame_that_was_given_up() {
        let mut history = History::default();
        history.begin(&frame(0), true);
        assert_eq!(reach(&mut history, frame(1)), [(Redraw, 0), (Advance, 1)]);
    }

    #[test]
    fn stepping_gives_the_moments_of_a_replay() {
        let played: Vec<_> = std::iter::successors(Some(frame(0)), |last| Some(next_moment(last))).take(500).collect();
        assert!((0..500).map(|frame| replayed_moment(frame, &played[499])).eq(played.iter().copied()));
    }

    #[test]
    fn an_edit_or_a_stroke_is_not_replayed_until_a_rewind() {
        let mut history = History::default();
        reach(&mut history, frame(2));
        reach(&mut history, frame(4));
        assert!(history.is_replayable());
        history.disturb();
        reach(&mut history, frame(5));
        assert!(!history.is_replayable());
        reach(&mut history, frame(2));
        assert!(history.is_replayable());
        reach(&mut history, Moment { pointer: Pointer { down: true, ..Pointer::default() }, ..frame(3) });
        assert!(!history.is_replayable());
    }
}
