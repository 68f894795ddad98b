//! One shader over one target, frame after frame, within a budget for its loops and a time for each submission.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use triptych_backend::Findings;
use triptych_inputs::Frame;
use triptych_lower::{FrameHeader, Program};
use triptych_scene::View;

use crate::budget::{self, Budget, LEAST_WHEN_ENDLESS, PROBE_SIZE, Trial};
use crate::error::{Error, Result};
use crate::flight::{Flight, Submitted};
use crate::gpu::Gpu;
use crate::pace::Band;
use crate::readback::Readback;
use crate::resolve::{Look, Shaded, Source, Survey};
use crate::shader::{Bound, Shader};
use crate::surface::{Drawn, Surface};

/// How long a frame goes on although a newer one is wanted. Without it, a drag would never let a frame finish.
const GRACE: Duration = Duration::from_secs(1);

/// Asked between the bands of a slow frame, which ends in [`Error::Abandoned`] if the answer is yes.
type IsSuperseded<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Plain,
    /// An earlier frame was cut short, and a larger budget has put an end to that.
    Mended,
}

pub struct Shading {
    gpu: Rc<Gpu>,
    shader: Rc<Shader>,
    pub bound: Bound,
    /// `None` until the present inputs have been probed.
    budget: Option<Budget>,
    /// Whether the budget was found for the last frame, and not for an earlier one.
    is_budget_fresh: bool,
    flight: Flight,
    last: Option<Drawing>,
}

/// A frame, and the targets that it goes to.
#[derive(Clone)]
struct Drawing {
    shaded: Rc<Shaded>,
    frame: Frame,
    output: usize,
    look: Look,
    /// Those of [`Bound::buffers`].
    surfaces: Vec<Rc<Surface>>,
}

impl Shading {
    pub fn new(gpu: Rc<Gpu>, shader: Rc<Shader>, bound: Bound) -> Shading {
        Shading { gpu, shader, bound, budget: None, is_budget_fresh: false, flight: Flight::new(), last: None }
    }

    /// Many drivers compile a shader only when it first draws. That time must not be taken for the shader's own.
    pub async fn warm_up(&self) -> Result<()> {
        let mut surfaces = Vec::new();
        for blank in self.bound.buffers() {
            surfaces.push(Rc::new(Surface::new(&self.gpu, blank.shape, [1, 1]).await?));
        }
        let view = View::default();
        let first = self.drawing(Frame { size: [1, 1], moment: view.moment }, &view, surfaces).await?;
        self.trial(&first, 0).await.map(drop)
    }

    /// For new inputs, under which the loops may be of any other length.
    pub fn forget_budget(&mut self) {
        self.budget = None;
    }

    /// Ends as soon as the frame has been submitted. It waits if too many frames are under way.
    pub async fn start(
        &mut self,
        frame: Frame,
        view: &View,
        surfaces: Vec<Rc<Surface>>,
        is_superseded: IsSuperseded<'_>,
    ) -> Result<Start> {
        self.flight.make_room(&self.gpu).await?;
        let drawing = self.drawing(frame, view, surfaces).await?;
        self.last = Some(drawing.clone());
        self.is_budget_fresh = false;
        let cut = self.cut();
        match self.budget {
            None => self.probe_and_shade(&drawing, None, is_superseded).await?,
            Some(budget) if budget.is_final == cut.is_some() => {
                self.shade(&drawing, budget.iterations, is_superseded).await?;
            }
            // A loop has begun to run out of budget, or an endless one has ended.
            Some(before) => {
                self.probe_and_shade(&drawing, cut, is_superseded).await?;
                let has_grown = |budget: Budget| !budget.is_final && budget.iterations > before.iterations;
                if cut.is_some() && self.budget.is_some_and(has_grown) {
                    return Ok(Start::Mended);
                }
            }
        }
        Ok(Start::Plain)
    }

    /// Ends when the GPU has done the last frame. It borrows nothing.
    pub fn arrival(&self) -> impl Future<Output = Result<()>> + use<> {
        let arrival = self.flight.newest().map(Readback::arrival);
        async move {
            if let Some(arrival) = arrival {
                arrival.await?;
            }
            Ok(())
        }
    }

    /// Waits for the last frame. If a larger budget may mend it, it is drawn again, and the result is `true`.
    pub async fn finish(&mut self, may_redraw: bool, is_superseded: IsSuperseded<'_>) -> Result<bool> {
        self.flight.drain(&self.gpu).await?;
        let is_hopeless = !may_redraw || self.is_budget_fresh && self.budget.is_some_and(|budget| budget.is_final);
        let Some((drawing, cut)) = self.last.clone().zip(self.cut()).filter(|_| !is_hopeless) else { return Ok(false) };
        self.probe_and_shade(&drawing, Some(cut), is_superseded).await?;
        Ok(true)
    }

    /// Those of the latest frame that the GPU has reported on. After [`Self::finish`], that is the last.
    pub fn findings(&self) -> Findings {
        self.flight.latest.map(|survey| survey.findings).unwrap_or_default()
    }

    /// The latest survey, if it found loops that were cut.
    fn cut(&self) -> Option<Survey> {
        self.flight.latest.filter(|survey| survey.cut > 0)
    }

    async fn targets(&self, size: [u32; 2]) -> Result<Rc<Shaded>> {
        let Program { reflection, vertex, .. } = &self.shader.program;
        Ok(Rc::new(Shaded::new(&self.gpu, size, reflection.per_sample() && vertex.is_none()).await?))
    }

    async fn drawing(&self, frame: Frame, view: &View, surfaces: Vec<Rc<Surface>>) -> Result<Drawing> {
        let Program { outputs, reflection, .. } = &self.shader.program;
        let output = outputs.iter().position(|output| Some(&output.name) == view.output.as_ref()).unwrap_or(0);
        let look = Look::new(reflection, outputs.get(output), view);
        let shaded = match self.last.as_ref().filter(|last| last.shaded.source.size == frame.size) {
            Some(last) => last.shaded.clone(),
            None => self.targets(frame.size).await?,
        };
        Ok(Drawing { shaded, frame, output, look, surfaces })
    }

    /// Targets that are smaller than the picture take pixels from all over it.
    async fn submit(&self, drawing: &Drawing, budget: u32, rows: Range<u32>) -> Result<Readback> {
        let Drawing { shaded, frame, output, look, surfaces } = drawing;
        let stride = [0, 1].map(|axis| frame.size[axis] / shaded.source.size[axis]);
        let header = FrameHeader { size: frame.size, stride, tile: shaded.source.tile, budget, output: *output as u32 };
        let shade = || {
            if rows.start == 0 {
                self.shader.begin_frame(&self.gpu, &self.bound, frame, header);
            }
            self.gpu.timer.shading(|| self.shader.run(&self.gpu, &self.bound, surfaces, shaded, rows));
        };
        shaded.survey(&self.gpu, *look, shade).await
    }

    /// Draws a few pixels in one submission, and waits for them.
    async fn trial(&self, drawing: &Drawing, budget: u32) -> Result<Trial> {
        let [_, height] = drawing.shaded.extent();
        let Survey { cut, took, .. } = Survey::wait(&self.gpu, self.submit(drawing, budget, 0..height).await?).await?;
        Ok(Trial { cut, took })
    }

    /// Submits a whole frame. It waits for each band but the last, which joins the flight.
    async fn shade(&mut self, drawing: &Drawing, budget: u32, is_superseded: IsSuperseded<'_>) -> Result<()> {
        let [width, height] = drawing.shaded.extent();
        let mut top = 0_u32;
        let mut earlier = Duration::ZERO;
        loop {
            let bottom = top.saturating_add(self.flight.band.rows(width)).min(height);
            let readback = self.submit(drawing, budget, top..bottom).await?;
            let band = Submitted { readback, pixels: u64::from(width) * u64::from(bottom - top), earlier };
            if bottom == height {
                self.flight.push(band);
                return Ok(());
            }
            earlier = self.flight.wait_for(&self.gpu, band).await?.took;
            if earlier > GRACE && is_superseded() {
                return Err(Error::Abandoned);
            }
            top = bottom;
        }
    }

    /// Draws the whole frame with rising budgets. Only the time beyond `usual` is put down to the budget.
    async fn climb(
        &mut self,
        drawing: &Drawing,
        first: u32,
        most: u32,
        usual: Duration,
        is_superseded: IsSuperseded<'_>,
    ) -> Result<Budget> {
        let draw = async |iterations| {
            self.flight.band = Band::first(iterations);
            self.shade(drawing, iterations, is_superseded).await?;
            let Survey { cut, took, .. } = self.flight.drain(&self.gpu).await?;
            Ok(Trial { cut, took: took.saturating_sub(usual) })
        };
        budget::climb(first, most, draw).await
    }

    /// Finds a budget and draws with it. `cut` is the survey of a frame that ran out of the present one.
    async fn probe_and_shade(
        &mut self,
        drawing: &Drawing,
        cut: Option<Survey>,
        is_superseded: IsSuperseded<'_>,
    ) -> Result<()> {
        if !self.shader.program.has_loops {
            return self.shade(drawing, 0, is_superseded).await;
        }
        // Frames that are under way would be timed with the probe, and their surveys are of the old budget.
        self.flight.drain(&self.gpu).await?;
        self.flight.latest = None;
        let tried = self.budget.take().map_or(0, |budget| budget.iterations);

        let most = budget::most(&self.gpu);
        let size = [0, 1].map(|axis| PROBE_SIZE[axis].min(drawing.frame.size[axis]));
        let probe = Drawing { shaded: self.targets(size).await?, ..drawing.clone() };
        let needed = budget::needed(most, async |iterations| self.trial(&probe, iterations).await).await?;
        let ample = budget::widened(needed.iterations, most);

        let budget = if needed.is_final {
            // Endless pixels spend all that they are given, so they get no margin, and less if the frame is slow.
            self.climb(drawing, LEAST_WHEN_ENDLESS, needed.iterations, Duration::ZERO, is_superseded).await?
        } else if let Some(survey) = cut {
            // The time may have moved on since the last probe, or the probe may miss the pixels that were cut.
            let allowed = budget::allowed(survey.cut, most).max(ample);
            let reached = self
                .climb(drawing, budget::widened(tried, most).max(ample), allowed, survey.took, is_superseded)
                .await?;
            if reached.is_final { Budget { iterations: ample, ..reached } } else { reached }
        } else {
            self.flight.band = Band::first(needed.iterations);
            self.shade(drawing, ample, is_superseded).await?;
            Budget { iterations: ample, is_final: false }
        };
        self.budget = Some(budget);
        self.is_budget_fresh = true;
        Ok(())
    }

    /// The last frame, to be resolved.
    pub fn source(&self) -> Option<(&Source, Look)> {
        self.last.as_ref().map(|last| (&last.shaded.source, last.look))
    }

    /// The last frame, to be stored.
    pub fn drawn(&self) -> Option<Drawn<'_>> {
        let Program { outputs, reflection, .. } = &self.shader.program;
        let last = self.last.as_ref()?;
        Some(Drawn { shaded: &last.shaded, output: outputs.get(last.output), origin: reflection.entry_point.origin })
    }
}
