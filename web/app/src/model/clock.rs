use super::Shared;
use std::cell::Cell;
use triptych_frame::{FRAME_SECONDS, next_moment};
use triptych_scene::Moment;

/// The longest step, in seconds. A longer gap means that the picture was hidden, and its time stood still.
const LONGEST_FRAME: f64 = 1.0;

/// How early a fixed step may be taken, so that a display of the same rate misses none through jitter.
const LEEWAY: f64 = 0.002;

/// The running time. It is kept out of the scene until a pause, so that playing renders no component.
#[derive(Clone, Default, PartialEq)]
pub struct Clock(Shared<Hands>);

#[derive(Default)]
struct Hands {
    /// With the real time of its frame, if the clock has run since it was set.
    reading: Cell<(Moment, Option<f64>)>,
    is_heard: Cell<bool>,
}

impl Clock {
    pub fn moment(&self) -> Moment {
        self.0.reading.get().0
    }

    pub fn set(&self, moment: Moment) {
        self.0.reading.set((moment, None));
    }

    /// Sound cannot wait for a slow frame, so while it plays no scene takes fixed steps.
    pub fn set_heard(&self, is_heard: bool) {
        self.0.is_heard.set(is_heard);
    }

    pub fn is_heard(&self) -> bool {
        self.0.is_heard.get()
    }

    /// The time that a frame would have at `now`. `None` while the clock stands still.
    pub fn running_time(&self, now: f64) -> Option<f64> {
        let (moment, last) = self.0.reading.get();
        Some(now - last?).filter(|gap| *gap <= LONGEST_FRAME).map(|gap| moment.time + gap)
    }

    /// Whether it is time for the next fixed step.
    pub fn is_due(&self, now: f64) -> bool {
        self.0.reading.get().1.is_none_or(|last| now >= last + FRAME_SECONDS - LEEWAY)
    }

    /// As [`Clock::tick`], but by the fixed step of a replay, however long the last frame took.
    pub fn step(&self, now: f64, date: [f64; 4]) -> Moment {
        let (mut moment, last) = self.0.reading.get();
        match last {
            Some(_) => moment = next_moment(&moment),
            None if moment.frame == 0 => moment.date = moment.date.or(Some(date)),
            None => {}
        }
        // A step that is a little late is made up for, so that a faster display still averages sixty.
        let counted = last.map_or(now, |last| (last + FRAME_SECONDS).clamp(now - FRAME_SECONDS / 2.0, now + LEEWAY));
        self.0.reading.set((moment, Some(counted)));
        moment
    }

    /// Moves on to the frame at `now`, in seconds from any origin.
    pub fn tick(&self, now: f64, date: [f64; 4]) -> Moment {
        let (mut moment, last) = self.0.reading.get();
        if let Some(last) = last {
            moment.delta = (now - last).clamp(0.0, LONGEST_FRAME);
            moment.time += moment.delta;
            moment.frame = moment.frame.wrapping_add(1);
            moment.date = Some(date);
        }
        self.0.reading.set((moment, Some(now)));
        moment
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_steps_come_sixty_times_a_second_on_any_display_that_can_show_them() {
        for (hertz, expected) in [(30, 300), (60, 600), (144, 600)] {
            let clock = Clock::default();
            for now in (0..=10 * hertz).map(|refresh| f64::from(refresh) / f64::from(hertz)) {
                if clock.is_due(now) {
                    clock.step(now, [0.0; 4]);
                }
            }
            assert_eq!((clock.moment().frame, clock.moment().time), (expected, f64::from(expected) / 60.0));
        }
    }
}
