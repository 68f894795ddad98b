use super::play::{Painter, Play};
use super::{Drawn, Outcome, canvas};
use crate::browser::worker::{MOST_PAINTERS, ask_share};
use crate::model::{Frame, Ready};
use futures::future::try_join_all;
use std::cell::Cell;
use std::ops::Range;
use triptych_frame::{Pass, Reached};
use triptych_protocol::{Paint, PaintedFrame, PassReading, Refusal};
use triptych_scene::{PassKind, Texels, View};

/// How many times smaller, each way, the sketch is that comes before the picture.
const SKETCH: u32 = 8;

/// It is not worth starting a worker for fewer pixels.
const PIXELS_PER_SHARE: u32 = 1 << 14;
/// A worker answers every 40 ms. A frame that needs more answers than this is too slow to be played.
const MOST_ANSWERS_IN_PLAY: u32 = 8;

/// Plays for as long as the frames come quickly. Otherwise it draws one frame, and those that it builds on.
pub async fn play(play: Play<'_>, why: &Refusal) -> Result<(), Refusal> {
    let drawn = Drawn { backend: "cpu".into(), refusal: Some(why.clone()), ..Drawn::default() };
    play.run(&mut CpuPainter { play, drawn, reading: None, has_drawn: false }).await
}

struct CpuPainter<'a> {
    play: Play<'a>,
    drawn: Drawn,
    reading: Option<PassReading>,
    has_drawn: bool,
}

/// Whether the frame is one pass that keeps nothing, so that any part of it can be painted alone, at any size.
fn stands_alone(frame: &Frame) -> bool {
    matches!(&frame.passes[..], [pass] if pass.kind == PassKind::Image && !pass.program.is_kernel)
}

/// The rows that each worker paints.
fn shares(frame: &Frame) -> Vec<Option<Range<u32>>> {
    let [width, height] = frame.size;
    let cores = gloo::utils::window().navigator().hardware_concurrency() as u32;
    let count = (width * height / PIXELS_PER_SHARE).min(cores).min(MOST_PAINTERS as u32);
    if count < 2 || !stands_alone(frame) {
        return vec![None];
    }
    (0..count).map(|share| Some(height * share / count..height * (share + 1) / count)).collect()
}

impl CpuPainter<'_> {
    fn question(&self, view: &View, live: Vec<Texels>) -> Paint {
        let Play { job, surface, .. } = self.play;
        let unlowered = |pass: &Pass<Ready>| Pass {
            name: pass.name.clone(),
            kind: pass.kind,
            program: pass.program.code.clone(),
            aside: None,
            inputs: pass.inputs.clone(),
        };
        Paint {
            canvas: surface.number,
            passes: job.frame.passes.iter().map(unlowered).collect(),
            live,
            view: view.clone(),
            size: job.frame.size,
            rows: None,
            course: surface.course(&job.frame),
            reading: job.probe.as_ref().filter(|probe| probe.set_reading.is_some()).map(|probe| probe.pass.clone()),
            wants_output: surface.wants_output.get(),
            known_bytes: 0,
        }
    }

    fn report(&self, progress: u32) {
        (self.play.report)(Outcome::Drawn(Drawn { progress: Some(progress), ..self.drawn.clone() }));
    }
}

struct Finished {
    frame: PaintedFrame,
    rgba: Vec<u8>,
    answers: u32,
}

/// One share of a frame. `each` gets every band, with the number of its first row.
async fn paint(mut question: Paint, share: usize, width: u32, each: &dyn Fn(u32, &[u8])) -> Result<Finished, Refusal> {
    let row_bytes = 4 * width as usize;
    let rows = question.rows.clone().unwrap_or(0..u32::MAX);
    let mut rgba = Vec::new();
    let mut answers = 0;
    loop {
        question.known_bytes = rgba.len();
        let painted = ask_share(question.clone(), share).await.map_err(|message| Refusal::of_cpu(message, None))??;
        answers += 1;
        rgba.truncate(painted.first_byte);
        each(rows.start + (rgba.len() / row_bytes) as u32, &painted.rgba);
        rgba.extend(painted.rgba);
        if let Some(frame) = painted.frame {
            rgba.truncate(rows.len().saturating_mul(row_bytes));
            return Ok(Finished { frame, rgba, answers });
        }
    }
}

impl CpuPainter<'_> {
    /// Gives the canvas its size, and something to show until the first frame is whole.
    async fn sketch(&self, question: &Paint) -> Result<(), Refusal> {
        let (frame, target) = (&self.play.job.frame, self.play.canvas);
        if stands_alone(frame) {
            let size = frame.size.map(|side| side.div_ceil(SKETCH));
            let sketch = paint(Paint { size, ..question.clone() }, 0, size[0], &|_, _| {}).await?;
            canvas::resize(target, frame.sheet());
            canvas::stretch(target, &sketch.rgba, size[0]);
        } else if [target.width(), target.height()] != frame.sheet() {
            canvas::resize(target, frame.sheet());
        }
        self.report(0);
        Ok(())
    }

    /// The first frame is shown as it comes, and a later one only when it is whole.
    async fn paint_shares(&self, question: Paint) -> Result<Finished, Refusal> {
        let (frame, target) = (&self.play.job.frame, self.play.canvas);
        let [width, height] = frame.sheet();
        let rows_shown = Cell::new(0);
        let show = |first_row, band: &[u8]| {
            if !self.has_drawn {
                canvas::put(target, band, width, first_row);
                self.report((rows_shown.get() * 100 / height).min(99));
                rows_shown.update(|rows| rows + band.len() as u32 / 4 / width);
            }
        };
        let paint_share = |(share, rows)| paint(Paint { rows, ..question.clone() }, share, width, &show);
        let mut painted = try_join_all(shares(frame).into_iter().enumerate().map(paint_share)).await?;
        let mut whole = painted.remove(0);
        for below in painted {
            whole.rgba.extend(below.rgba);
            whole.frame.budget_hit |= below.frame.budget_hit;
            whole.answers = whole.answers.max(below.answers);
        }
        if self.has_drawn {
            canvas::put(target, &whole.rgba, width, 0);
        }
        canvas::count_frame(target);
        Ok(whole)
    }
}

impl Painter for CpuPainter<'_> {
    async fn draw(&mut self, view: &View, live: Vec<Texels>) -> Result<Reached, Refusal> {
        let question = self.question(view, live);
        if !self.has_drawn {
            self.sketch(&question).await?;
        }
        let Finished { frame: painted, rgba, answers } = self.paint_shares(question).await?;
        self.has_drawn = true;
        let (pixels, _) = rgba.as_chunks::<4>();
        self.drawn.single_colour = pixels.first().filter(|first| pixels.iter().all(|pixel| pixel == *first)).copied();
        self.drawn.budget_hit = painted.budget_hit;
        self.drawn.is_too_slow_to_play = self.play.job.playing.is_some() && answers > MOST_ANSWERS_IN_PLAY;
        let is_there = painted.reached.moment.frame == view.moment.frame || painted.reached.nan.is_some();
        self.drawn.replayed = (!is_there).then_some(painted.reached.moment.frame);
        // A replay may take long, and says how far it is.
        if !is_there {
            (self.play.report)(Outcome::Drawn(self.drawn.clone()));
        }
        self.reading = painted.reading;
        self.play.surface.cpu_output.replace(painted.output);
        self.play.surface.cpu_thumbnails.replace(Some(painted.thumbnails));
        Ok(painted.reached)
    }

    /// The inspector shows the interpreter's value in any case.
    async fn probe(&mut self, _: [u32; 2]) {}

    async fn reading(&mut self, _: &str) -> Option<PassReading> {
        self.reading.take()
    }

    fn drawn(&self) -> Drawn {
        self.drawn.clone()
    }
}
