use super::play::{Painter, Play};
use super::{Drawn, Job, Outcome, canvas};
use crate::browser::renderer::{self, Picture};
use crate::browser::worker::later;
use crate::model::{Frame, Ready, inspection};
use futures::future::{Either, select};
use gloo::timers::future::sleep;
use js_sys::Promise;
use std::cell::{OnceCell, RefCell};
use std::pin::pin;
use std::time::Duration;
use triptych_backend::{BUILD_PATIENCE, Findings, Host, Refusal, try_gpu};
use triptych_frame::{Pass, Reached, Spot};
use triptych_protocol::{Code, Finishes, PassReading, Run};
use triptych_scene::{Bytes, Inputs, Texels, View};
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

/// A canvas's share of the renderer, and what that has been given.
#[derive(Default)]
pub struct GpuShare {
    /// With the names of its backend and adapter.
    picture: OnceCell<(Picture, Drawn)>,
    given: RefCell<Option<Frame>>,
    /// The frame whose programs are being built in the background, and the end of that.
    building: RefCell<Option<(Frame, Promise)>>,
    /// The driver's answer for the present programs and inputs, once it has come. A success outlasts the inputs.
    built: RefCell<Option<Result<(), Refusal>>>,
}

impl Drop for GpuShare {
    fn drop(&mut self) {
        self.picture().inspect(|picture| picture.free());
    }
}

/// The passes as the renderer takes them, or why one of them has no WGSL.
fn lowered_passes(frame: &Frame) -> Result<Vec<Pass<Bytes>>, Refusal> {
    let lower = |pass: &Pass<Ready>| -> Result<Pass<Bytes>, Refusal> {
        let bytes = |ready: &Ready| match &ready.lowered {
            Ok(lowered) => Ok(Bytes::from(lowered.program.clone())),
            Err(refusal) => Err(refusal.clone().in_pass(&pass.name, frame.passes.len())),
        };
        let (program, aside) = (bytes(&pass.program)?, pass.aside.as_ref().map(bytes).transpose()?);
        Ok(Pass { name: pass.name.clone(), kind: pass.kind, program, aside, inputs: pass.inputs.clone() })
    };
    frame.passes.iter().map(lower).collect()
}

fn has_same_programs(one: &Frame, other: &Frame) -> bool {
    let is_same = |(one, other): (&Pass<Ready>, &Pass<Ready>)| one.program == other.program && one.aside == other.aside;
    one.passes.len() == other.passes.len() && one.passes.iter().zip(&other.passes).all(is_same)
}

impl GpuShare {
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.get().map(|(picture, _)| picture)
    }

    async fn open(&self, target: &HtmlCanvasElement) -> Result<&(Picture, Drawn), Refusal> {
        if let Some(opened) = self.picture.get() {
            return Ok(opened);
        }
        let renderer = renderer::open().await?;
        let device = Drawn { backend: renderer.backend(), adapter: renderer.adapter(), ..Drawn::default() };
        let target = target.clone();
        let show = Closure::<dyn Fn(HtmlCanvasElement)>::new(move |frame| {
            canvas::show(&target, &frame);
        });
        Ok(self.picture.get_or_init(|| (renderer.picture(show.into_js_value()), device)))
    }

    /// Gives the renderer a frame's passes, unless it has them.
    async fn prepare(&self, frame: &Frame, target: &HtmlCanvasElement) -> Result<&(Picture, Drawn), Refusal> {
        let is_new = self.given.borrow().as_ref().is_none_or(|given| given.passes != frame.passes);
        let lowered = is_new.then(|| lowered_passes(frame)).transpose()?;
        let opened = self.open(target).await?;
        let old = self.given.replace(Some(frame.clone()));
        if let Some(lowered) = lowered {
            opened.0.set_passes(&lowered);
            let is_edited = old.is_none_or(|old| !has_same_programs(&old, frame));
            self.built.borrow_mut().take_if(|built| is_edited || built.is_err());
        }
        Ok(opened)
    }

    /// A drag makes a new job at every step, and each joins the build that the first began.
    fn build_ahead(&self, frame: &Frame) -> Option<Promise> {
        let built = match self.building.take().filter(|(begun, _)| has_same_programs(begun, frame)) {
            Some((_, built)) => built,
            None => self.picture()?.build_ahead(&lowered_passes(frame).ok()?)?,
        };
        self.building.replace(Some((frame.clone(), built.clone())));
        Some(built)
    }

    /// Waits for the driver to build the programs that it was last given.
    pub async fn build(&self) {
        if let Some(picture) = self.picture() {
            let built = picture.build().await;
            self.built.replace(Some(built));
        }
    }
}

pub async fn play(play: Play<'_>) -> Result<(), Refusal> {
    play_on_while_building(play).await;
    play_job(play).await
}

/// After an edit, goes on with the last programs until the driver has built the new ones. `None` if there is no need.
async fn play_on_while_building(play: Play<'_>) -> Option<()> {
    let Play { job: Job { frame, playing, .. }, surface, .. } = play;
    let share = &surface.gpu;
    let is_on_gpu = *share.built.borrow() == Some(Ok(())) && surface.cpu_thumbnails.borrow().is_none();
    let mut last = share.given.borrow().clone().filter(|_| is_on_gpu && playing.is_some())?;
    if last.course != frame.course || frame.course.stops_at_nan || has_same_programs(&last, frame) {
        return None;
    }
    let built = JsFuture::from(share.build_ahead(frame)?);
    last.view.moment = frame.view.moment;
    let job = Job { frame: last, playing: playing.clone(), probe: None };
    let meanwhile = play_job(Play { job: &job, report: &|_| {}, ..play });
    select(select(built, sleep(BUILD_PATIENCE)), pin!(meanwhile)).await;
    share.building.take();
    if !job.frame.runs_like(frame) {
        surface.disturb();
    }
    Some(())
}

async fn play_job(play: Play<'_>) -> Result<(), Refusal> {
    let (picture, device) = play.surface.gpu.prepare(&play.job.frame, play.canvas).await?;
    let (view, live, reached) = Default::default();
    play.run(&mut GpuPainter { play, picture, view, live, reached, drawn: device.clone(), is_endless: false }).await
}

/// One job's frames.
struct GpuPainter<'a> {
    play: Play<'a>,
    picture: &'a Picture,
    view: View,
    /// The present frame of each live texture.
    live: Vec<Texels>,
    reached: Reached,
    drawn: Drawn,
    /// Whether the CPU has found no end to the loop that is being cut. It is not asked again at every frame.
    is_endless: bool,
}

impl Painter for GpuPainter<'_> {
    async fn draw(&mut self, view: &View, live: Vec<Texels>) -> Result<Reached, Refusal> {
        self.view = view.clone();
        self.live = live;
        try_gpu(self).await?;
        self.play.surface.cpu_thumbnails.take();
        Ok(self.reached.clone())
    }

    async fn probe(&mut self, pixel: [u32; 2]) {
        self.drawn.probed = self.picture.read_pixel(pixel).await.ok().map(Option::unwrap_or_default);
    }

    async fn reading(&mut self, pass: &str) -> Option<PassReading> {
        self.picture.buffers_read_by(pass).await.ok()
    }

    fn drawn(&self) -> Drawn {
        self.drawn.clone()
    }
}

impl GpuPainter<'_> {
    async fn finishes(&self, Spot { pass, pixel }: Spot) -> Option<bool> {
        let frame = &self.play.job.frame;
        let pass = frame.passes.iter().find(|each| each.name == pass)?;
        let (buffers, _) = self.picture.buffers_read_by(&pass.name).await.ok()?;
        let mut inputs = Inputs { buffers, ..pass.inputs.clone() };
        inputs.refresh(&self.live);
        let Code { words, zeroed_globals } = pass.program.code.clone();
        let view = View { moment: self.reached.moment, ..View::default() };
        let run = Run { words, zeroed_globals, inputs, view, size: frame.size };
        later::finishes(Finishes(inspection(pass.kind, run, pixel))).await.ok()
    }
}

impl Host for GpuPainter<'_> {
    async fn build_on_gpu(&mut self, patience: Duration) -> Option<Result<(), Refusal>> {
        let share = &self.play.surface.gpu;
        if share.built.borrow().is_none()
            && let Either::Right(_) = select(pin!(share.build()), sleep(patience)).await
        {
            return None;
        }
        share.built.borrow().clone()
    }

    /// An animation or a replay makes do with the findings of a recent frame, because waiting for its own would slow it.
    async fn draw_on_gpu(&mut self) -> Result<Findings, Refusal> {
        let Play { job, surface, .. } = self.play;
        let course = surface.course(&job.frame);
        let (mut findings, mut reached) = self.picture.draw(job.frame.size, &self.view, &self.live, course).await?;
        let is_last = job.playing.is_none() && reached.moment.frame == self.view.moment.frame;
        if is_last || findings.cut.is_some() && !self.is_endless {
            (findings, reached) = self.picture.finish().await?;
        }
        self.reached = reached;
        self.drawn.single_colour = findings.single_colour;
        self.drawn.all_discarded = findings.all_discarded;
        self.drawn.budget_hit = findings.cut.is_some();
        self.is_endless &= findings.cut.is_some();
        Ok(findings)
    }

    async fn finishes_on_cpu(&mut self, _: [u32; 2]) -> bool {
        if let Some(cut) = self.reached.cut.clone().filter(|_| !self.is_endless) {
            (self.play.report)(Outcome::Drawn(Drawn { is_in_doubt: true, ..self.drawn.clone() }));
            self.is_endless = self.finishes(cut).await != Some(true);
            return !self.is_endless;
        }
        false
    }
}
