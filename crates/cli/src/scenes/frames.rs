//! `--frames` and `--fps`, and which frames a subcommand draws.

use super::backend::{Runner, Stop};
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::Range;
use triptych_frame::{FRAME_SECONDS, has_state, replayed_moment};
use triptych_scene::{Keys, Moment, Pointer, Scene, View};

#[derive(clap::Args)]
pub struct FrameArgs {
    /// Run frames 0 to N-1, with the pointer at rest. --time is then that of frame 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// The frames in a second [default: 60]
    #[arg(long, value_name = "N", value_parser = parse_fps)]
    fps: Option<f64>,
}

fn parse_fps(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|fps| (0.01..=1e6).contains(fps)).ok_or("expected a number from 0.01 to 1000000")
}

pub struct Timeline {
    /// The frames that were asked for. Without `--frames`, that is the scene's own.
    pub wanted: Range<u32>,
    pub fps: f64,
    clock: Clock,
    has_state: bool,
    view: View,
}

enum Clock {
    /// Each frame is one step after the last, from this time.
    Steps(f64),
    /// The frames lead up to the scene's own moment, as they do in the page.
    Replay,
}

impl FrameArgs {
    /// `time` is that of `--time`.
    pub fn timeline(&self, scene: &Scene, time: Option<f64>) -> Timeline {
        let only = |frame: u32| frame.min(u32::MAX - 1)..frame.saturating_add(1);
        let own = scene.view.moment;
        let (wanted, clock) = match (self.frames, self.fps) {
            (Some(count), _) => (0..count, Clock::Steps(time.unwrap_or(0.0))),
            (None, Some(fps)) => {
                let frame = (own.time * fps).round() as u32;
                (only(frame), Clock::Steps(own.time - f64::from(frame) / fps))
            }
            (None, None) => (only(own.frame), Clock::Replay),
        };
        let fps = self.fps.unwrap_or(FRAME_SECONDS.recip().round());
        Timeline { wanted, fps, clock, has_state: has_state(scene), view: scene.view.clone() }
    }

    /// How long the frames last, if their number was given.
    pub fn seconds(&self, timeline: &Timeline) -> Option<f64> {
        self.frames.map(|count| f64::from(count) / timeline.fps)
    }
}

impl Timeline {
    pub fn last(&self) -> u32 {
        self.wanted.end - 1
    }

    pub fn view(&self, frame: u32) -> View {
        let (moment, keys) = match self.clock {
            Clock::Steps(start) => {
                let time = start + f64::from(frame) / self.fps;
                let pointer = Pointer { orbit: self.view.moment.pointer.orbit, ..Pointer::default() };
                (Moment { time, delta: 1.0 / self.fps, frame, pointer, ..Moment::default() }, Keys::default())
            }
            Clock::Replay if frame == self.last() => return self.view.clone(),
            Clock::Replay => {
                let keys = Keys { pressed: Default::default(), ..self.view.keys.clone() };
                (replayed_moment(frame, &self.view.moment), keys)
            }
        };
        View { moment, keys, ..self.view.clone() }
    }

    /// Draws the frames from `first` to the last, after any that they build on. Each is drawn when it is asked for, and
    /// gives what `take` gives.
    pub fn play<'a, T>(
        &'a self,
        runner: &'a mut dyn Runner,
        size: [u32; 2],
        first: u32,
        take: impl Fn(&mut dyn Runner) -> Result<T, Stop> + 'a,
    ) -> impl Iterator<Item = Result<T, Stop>> + 'a {
        let drawn = if self.has_state { 0 } else { first }..self.wanted.end;
        let bar = progress_bar(drawn.len() as u64, "frames");
        bar.wrap_iter(drawn).filter_map(move |frame| match runner.draw(size, &self.view(frame)) {
            Ok(()) => (frame >= first).then(|| take(&mut *runner)),
            Err(stop) => Some(Err(stop)),
        })
    }
}

/// It is drawn only on a terminal, and goes when it is dropped.
pub fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    if length < 2 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())).with_message(unit)
}
