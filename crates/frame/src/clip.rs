//! Which frames make a clip.

use crate::history::{FRAMES_A_SECOND, moved};
use triptych_scene::Moment;

/// A stretch of a scene's time, at a fixed step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f64,
    pub seconds: f64,
    /// One of [`Span::rates`].
    pub fps: u32,
}

/// A frame that has to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub moment: Moment,
    /// If not, it is drawn only because later frames build on it.
    pub is_kept: bool,
}

impl Span {
    /// A scene with state always takes sixty steps a second, so that its clip moves as its picture does. A clip can keep
    /// each of those frames, or every other.
    pub fn rates(has_state: bool) -> &'static [u32] {
        if has_state { &[30, 60] } else { &[24, 25, 30, 50, 60] }
    }

    pub fn frame_count(self) -> u32 {
        ((self.seconds * f64::from(self.fps)).round() as u32).max(1)
    }

    /// In order. They have the pointer of `present`, and a date that moves with the time.
    pub fn shots(self, present: Moment, has_state: bool) -> impl ExactSizeIterator<Item = Shot> {
        let rate = if has_state { FRAMES_A_SECOND } else { f64::from(self.fps) };
        let stride = ((rate / f64::from(self.fps)) as u32).max(1);
        let first = (self.start * rate).round() as u32;
        let last = first.saturating_add((self.frame_count() - 1).saturating_mul(stride));
        let drawn = if has_state { 0 } else { first }..last.saturating_add(1);
        drawn.map(move |frame| {
            let delta = if has_state { 0.0 } else { rate.recip() };
            let moment = Moment { delta, ..moved(&present, frame, f64::from(frame) / rate) };
            Shot { moment, is_kept: frame >= first && (frame - first).is_multiple_of(stride) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replayed_moment;

    #[test]
    fn without_state_only_the_kept_frames_are_drawn() {
        let shots = Span { start: 2.0, seconds: 0.12, fps: 25 }.shots(Moment::at(9.0), false);
        let found = Vec::from_iter(shots.map(|Shot { moment, is_kept }| (moment.time, moment.delta, is_kept)));
        assert_eq!(found, [(2.0, 0.04, true), (2.04, 0.04, true), (2.08, 0.04, true)]);
    }

    #[test]
    fn with_state_the_frames_are_those_of_a_replay() {
        let present = Moment::at(9.0);
        let shots = Vec::from_iter(Span { start: 0.05, seconds: 0.1, fps: 30 }.shots(present, true));
        assert!(shots.iter().map(|shot| shot.moment).eq((0..8).map(|frame| replayed_moment(frame, &present))));
        assert!(shots.iter().filter(|shot| shot.is_kept).map(|shot| shot.moment.frame).eq([3, 5, 7]));
    }
}
