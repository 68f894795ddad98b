//! Which frames a job draws, and when, whatever draws them.

use super::{Drawn, Job, Outcome, Playing, Probe, Surface};
use crate::browser::{self, next_frame};
use crate::channels::Channels;
use crate::model::{Action, Dispatch, PassAction, Reading, Shared};
use triptych_frame::{Reached, Spot, replayed_moment};
use triptych_protocol::{PassReading, Refusal};
use triptych_scene::{Keys, Live, Moment, Texels, View};
use web_sys::HtmlCanvasElement;

/// A replay says how far it is after this many frames. A shorter one goes unremarked.
const FRAMES_BETWEEN_REPORTS: u32 = 10;

#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub job: &'a Job,
    pub canvas: &'a HtmlCanvasElement,
    pub surface: &'a Surface,
    pub dispatch: &'a Dispatch,
    pub report: &'a dyn Fn(Outcome),
}

/// The GPU or the CPU.
pub trait Painter {
    /// Draws the next frame on the way to the moment of `view`.
    async fn draw(&mut self, view: &View, live: Vec<Texels>) -> Result<Reached, Refusal>;

    /// Adds what it can say of a pixel of that frame to [`Painter::drawn`].
    async fn probe(&mut self, pixel: [u32; 2]);

    /// What the probe's pass read in that frame.
    async fn reading(&mut self, pass: &str) -> Option<PassReading>;

    fn drawn(&self) -> Drawn;
}

/// Shadertoy's `iDate`.
fn today() -> [f64; 4] {
    let now = js_sys::Date::new_0();
    let seconds = (now.get_hours() * 60 + now.get_minutes()) * 60 + now.get_seconds();
    let seconds = f64::from(seconds) + f64::from(now.get_milliseconds()) / 1000.0;
    [now.get_full_year().into(), now.get_month().into(), now.get_date().into(), seconds]
}

impl Play<'_> {
    /// Draws one frame, or frame after frame if the job is playing, until one cannot be kept.
    ///
    /// A drag replaces the job before every frame, so nothing that can be avoided is awaited before the first.
    pub async fn run(self, painter: &mut impl Painter) -> Result<(), Refusal> {
        let frame = &self.job.frame;
        let is_hunting = frame.course.stops_at_nan;
        let playing = self.job.playing.as_ref();
        let mut view = frame.view.clone();
        if let Some(Playing { clock, .. }) = &self.job.playing {
            view.moment = Moment { pointer: view.moment.pointer, ..clock.moment() };
        }
        let mut live = frame.live_texels();
        let mut now = browser::now();
        let mut is_first = true;
        loop {
            if let Some(playing) = playing {
                view.moment = Moment { pointer: view.moment.pointer, ..self.next_moment(playing, now).await };
                live = self.next_live(&playing.channels, &live, view.moment.time).await;
            }
            let reached = self.reach(painter, &view, &live).await?;
            if let Some(Probe { pixel, pass, set_reading }) = &self.job.probe {
                if let Some(pixel) = pixel {
                    painter.probe(*pixel).await;
                }
                if let Some(set_reading) = set_reading {
                    let reading = painter.reading(pass).await.map(|(buffers, storage)| Reading {
                        frame: frame.clone(),
                        pass: pass.clone(),
                        buffers,
                        storage,
                    });
                    set_reading.set(reading.map(Shared::new));
                }
            }
            let mut drawn = Drawn { has_strayed: !reached.is_replayable, ..painter.drawn() };
            // A hunt goes on however slow it is.
            drawn.is_too_slow_to_play &= !is_hunting;
            let playing = playing.filter(|_| !drawn.is_too_slow_to_play);
            (self.report)(Outcome::Drawn(drawn));
            if std::mem::take(&mut view.moment.pointer.pressed) {
                self.dispatch.dispatch(Action::PressSeen);
            }

            let Some(playing) = playing else { return Ok(()) };
            match reached.nan {
                // It was there before the hunt began, so its first frame may be any earlier one.
                Some(_) if is_first && frame.course.has_state && reached.is_replayable && reached.moment.frame > 0 => {
                    playing.clock.set(replayed_moment(0, &reached.moment));
                }
                Some(Spot { pass, pixel }) => {
                    self.dispatch.dispatch(Action::Pass(PassAction::Inspect { pass, pixel, moment: reached.moment }));
                    return Ok(());
                }
                None => {}
            }
            is_first = false;
            now = if is_hunting { browser::now() } else { next_frame().await };
        }
    }

    /// A scene with state is played at the fixed step of a replay, so that its link gives the same frames, unless
    /// it has to keep time with sound or a file.
    async fn next_moment(self, Playing { clock, channels }: &Playing, mut now: f64) -> Moment {
        let course = self.job.frame.course;
        let keeps_real_time = !course.has_state || clock.is_heard() || channels.plays_file();
        if keeps_real_time && !course.stops_at_nan {
            return clock.tick(now, today());
        }
        while !course.stops_at_nan && !clock.is_due(now) {
            now = next_frame().await;
        }
        clock.step(now, today())
    }

    /// A link holds neither what a device gave nor when the keys changed.
    async fn next_live(self, channels: &Channels, last: &[Texels], time: f64) -> Vec<Texels> {
        let sources: Vec<Live> = last.iter().filter_map(Texels::live).collect();
        let keys = channels.keyboard.keys();
        let live = channels.advance(&sources, time).await;
        if keys != channels.keyboard.keys() || sources.iter().any(|source| channels.device(*source).is_some()) {
            self.surface.disturb();
        }
        live
    }

    /// Draws the frames that lead up to the moment of `view`, and that one, unless a hunt ends before it.
    async fn reach(self, painter: &mut impl Painter, view: &View, live: &[Texels]) -> Result<Reached, Refusal> {
        let target = view.moment.frame;
        let mut since_report = 0;
        loop {
            let next = match self.surface.reached.get() {
                _ if !self.job.frame.course.has_state => target,
                Some(last) if last <= target => target.min(last.saturating_add(1)),
                _ => 0,
            };
            let live = if next == target { live.to_vec() } else { replayed_live(live, view, next).await };
            let reached = painter.draw(view, live).await?;
            self.surface.reached.set(Some(reached.moment.frame));
            if reached.moment.frame == target || reached.nan.is_some() {
                return Ok(reached);
            }
            since_report += 1;
            if since_report % FRAMES_BETWEEN_REPORTS == 0 {
                (self.report)(Outcome::Drawn(Drawn { replayed: Some(reached.moment.frame), ..painter.drawn() }));
            }
        }
    }
}

/// The same live textures in an earlier frame, as a link gives them.
async fn replayed_live(live: &[Texels], view: &View, frame: u32) -> Vec<Texels> {
    let (keyboard, others): (Vec<Live>, Vec<Live>) =
        live.iter().filter_map(Texels::live).partition(|source| *source == Live::Keyboard);
    let mut frames = Channels::default().advance(&others, replayed_moment(frame, &view.moment).time).await;
    frames.extend(keyboard.first().map(|_| Keys { pressed: Default::default(), ..view.keys.clone() }.texels()));
    frames
}
