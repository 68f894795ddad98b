//! Keeps a canvas showing a scene: on the GPU if it can, and otherwise through the interpreter.

pub mod canvas;
mod cpu;
mod gpu;
mod offscreen;
mod play;
mod provider;
mod surface;

pub use offscreen::Offscreen;
pub use provider::{DrawingProvider, use_drawing};
pub use surface::Surface;
pub use triptych_backend::sentence;

use crate::browser::Task;
use crate::channels::Channels;
use crate::model::{Clock, Dispatch, Frame, Reading, Shared, Workbench};
use futures::future::{FutureExt, pending, select};
use play::Play;
use std::pin::pin;
use triptych_backend::Remedy;
use triptych_parts::on_first_use;
use triptych_protocol::{Place, Refusal};
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

/// All that a picture depends on.
#[derive(Clone, PartialEq)]
pub struct Job {
    pub frame: Frame,
    /// Without this, a single frame is drawn, at its own moment.
    pub playing: Option<Playing>,
    pub probe: Option<Probe>,
}

#[derive(Clone, PartialEq)]
pub struct Playing {
    pub clock: Clock,
    /// What feeds the live textures as the clock runs.
    pub channels: Channels,
}

/// What the inspector wants read back.
#[derive(Clone, PartialEq)]
pub struct Probe {
    pub pixel: Option<[u32; 2]>,
    /// The name of the listed pass.
    pub pass: String,
    /// Takes what that pass read from passes, unless that is known already.
    pub set_reading: Option<UseStateSetter<Option<Shared<Reading>>>>,
}

impl Job {
    pub fn still(frame: Frame) -> Job {
        Job { frame, playing: None, probe: None }
    }
}

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Drawn(Drawn),
    Failed(Refusal),
}

#[derive(Clone, Default, PartialEq)]
pub struct Drawn {
    /// `webgpu`, `webgl2` or `cpu`.
    pub backend: String,
    pub adapter: String,
    /// Why the CPU draws it.
    pub refusal: Option<Refusal>,
    /// How far the CPU is, in percent, until it has finished.
    pub progress: Option<u32>,
    /// Whether the CPU has given up playing, because a frame takes too long.
    pub is_too_slow_to_play: bool,
    /// The frame that a replay has come to, until it has finished.
    pub replayed: Option<u32>,
    /// Whether the buffers hold what a replay from frame 0 would not give.
    pub has_strayed: bool,
    pub single_colour: Option<[u8; 4]>,
    pub all_discarded: bool,
    pub budget_hit: bool,
    /// Whether the CPU is finding out if the loop that the GPU cut short has an end.
    pub is_in_doubt: bool,
    /// The GPU's value at the probed pixel; empty if it was discarded.
    pub probed: Option<Vec<f64>>,
}

impl Outcome {
    fn is_final(&self) -> bool {
        match self {
            Outcome::Drawn(drawn) => drawn.progress.is_none() && drawn.replayed.is_none() && !drawn.is_in_doubt,
            Outcome::Failed(_) => true,
        }
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Outcome::Drawn(drawn) => drawn.refusal.as_ref(),
            Outcome::Failed(refusal) => Some(refusal),
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Drawing {
    pub outcome: Option<Outcome>,
    /// Whether the outcome is that of the present job, and final.
    pub settled: bool,
    pub surface: Shared<Surface>,
}

impl Drawing {
    /// The source of what keeps the picture off the GPU. It is in the first pass that was not lowered, if there is one.
    pub fn refused_place(&self, bench: &Workbench) -> Option<Place> {
        let instruction = self.outcome.as_ref()?.refusal()?.instruction?;
        let unlowered = bench.drawn_builds().find(|build| build.lowered.get().is_some_and(Result::is_err));
        unlowered.unwrap_or(bench.shown()).origin(instruction)
    }

    pub fn drawn(&self) -> Option<&Drawn> {
        match &self.outcome {
            Some(Outcome::Drawn(drawn)) => Some(drawn),
            _ => None,
        }
    }

    pub fn is_replayable(&self) -> bool {
        self.drawn().is_none_or(|drawn| !drawn.has_strayed)
    }
}

/// Draws nothing while the canvas is not `visible`.
#[hook]
pub fn use_canvas(canvas: &NodeRef, job: Option<Job>, visible: bool, dispatch: &Dispatch) -> Drawing {
    let job = Shared::from(use_memo(job, Clone::clone));
    let surface = Shared::from(use_memo((), |()| Surface::new()));
    let latest = use_state_eq(|| None::<(Shared<Option<Job>>, Outcome)>);

    let (canvas, setter, dispatch, owned) = (canvas.clone(), latest.setter(), dispatch.clone(), surface.clone());
    use_effect_with((job.clone(), visible), move |(job, visible)| {
        let (job, canvas) = (job.clone(), canvas.cast::<HtmlCanvasElement>().filter(|_| *visible));
        let task = Task::spawn(async move {
            if let Some((wanted, canvas)) = job.as_ref().zip(canvas.as_ref()) {
                let report = |outcome| setter.set(Some((job.clone(), outcome)));
                draw(Play { job: wanted, canvas, surface: &owned, dispatch: &dispatch, report: &report }).await;
            }
        });
        move || drop(task)
    });

    let settled = latest.as_ref().is_some_and(|(done, outcome)| *done == job && outcome.is_final());
    Drawing { outcome: latest.as_ref().map(|(_, outcome)| outcome.clone()), settled, surface }
}

async fn draw(play: Play<'_>) {
    play.surface.take_up(&play.job.frame);
    while let Err(refusal) = gpu::play(play).await {
        let on_cpu = fall_back(play, &refusal);
        if refusal.remedy != Remedy::CpuMeanwhile {
            return on_cpu.await;
        }
        // The CPU's picture, finished or not, stays until the driver has answered.
        let meanwhile = on_cpu.then(|()| pending::<()>());
        select(pin!(play.surface.gpu.build()), pin!(meanwhile)).await;
    }
}

async fn fall_back(play: Play<'_>, refusal: &Refusal) {
    if refusal.remedy == Remedy::None {
        (play.report)(Outcome::Failed(refusal.clone()));
        return;
    }
    let painted = play_on_cpu(play, refusal).await;
    if let Err(also) = painted.unwrap_or_else(|why| Err(Refusal::of_cpu(why.to_string(), None))) {
        (play.report)(Outcome::Failed(refusal.and(&also)));
    }
}

on_first_use! {
    in more;

    async fn play_on_cpu<'a>(play: Play<'a>, refusal: &'a Refusal) -> Result<(), Refusal> {
        cpu::play(play, refusal).await
    }
}
