use super::play::{Painter, Play};
use super::{Drawn, Outcome, canvas};
use crate::browser::worker::ask;
use crate::model::Ready;
use triptych_frame::{Pass, Reached};
use triptych_protocol::{Paint, PaintedFrame, PassReading, Refusal};
use triptych_scene::{PassKind, Texels, View};

/// How many times smaller, each way, the sketch is that comes before the picture.
const SKETCH: u32 = 8;

/// The interpreter is too slow to animate, so this draws one frame, and those that it builds on.
pub async fn play(play: Play<'_>, why: &Refusal) -> Result<(), Refusal> {
    let drawn = Drawn { backend: "cpu".into(), refusal: Some(why.clone()), ..Drawn::default() };
    play.run(&mut CpuPainter { play, drawn, reading: None }).await
}

struct CpuPainter<'a> {
    play: Play<'a>,
    drawn: Drawn,
    reading: Option<PassReading>,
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

/// One frame, with its whole picture. `each` gets every band, after the number of bytes that come before it.
async fn paint(mut question: Paint, each: &mut dyn FnMut(usize, &[u8])) -> Result<(PaintedFrame, Vec<u8>), Refusal> {
    let mut rgba = Vec::new();
    loop {
        question.known_bytes = rgba.len();
        let painted = ask(question.clone()).await.map_err(|message| Refusal::of_cpu(message, None))??;
        rgba.truncate(painted.first_byte);
        each(rgba.len(), &painted.rgba);
        rgba.extend(painted.rgba);
        if let Some(frame) = painted.frame {
            return Ok((frame, rgba));
        }
    }
}

impl Painter for CpuPainter<'_> {
    const ANIMATES: bool = false;

    async fn draw(&mut self, view: &View, live: Vec<Texels>) -> Result<Reached, Refusal> {
        let (frame, target) = (&self.play.job.frame, self.play.canvas);
        let question = self.question(view, live);
        let [width, height] = frame.sheet();
        // Buffers keep what they are given, so a smaller frame would spoil them.
        let sketch = if frame.passes.iter().all(|pass| pass.kind == PassKind::Image && !pass.program.is_kernel) {
            let size = frame.size.map(|side| side.div_ceil(SKETCH));
            Some((paint(Paint { size, ..question.clone() }, &mut |_, _| {}).await?.1, size[0]))
        } else {
            None
        };
        if sketch.is_some() || [target.width(), target.height()] != [width, height] {
            canvas::resize(target, [width, height]);
        }
        sketch.and_then(|(rgba, width)| canvas::stretch(target, &rgba, width));
        self.report(0);

        let (painted, rgba) = paint(question, &mut |before, band| {
            let first_row = (before / 4 / width as usize) as u32;
            canvas::put(target, band, width, first_row);
            self.report(first_row * 100 / height);
        })
        .await?;
        canvas::count_frame(target);
        let (pixels, _) = rgba.as_chunks::<4>();
        self.drawn.single_colour = pixels.first().filter(|first| pixels.iter().all(|pixel| pixel == *first)).copied();
        self.drawn.budget_hit = painted.budget_hit;
        let is_there = painted.reached.moment.frame == view.moment.frame || painted.reached.nan.is_some();
        self.drawn.replayed = (!is_there).then_some(painted.reached.moment.frame);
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
