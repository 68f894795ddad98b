//! Keeps the worker reducing, and draws the candidates that need the GPU.

use crate::browser::renderer::{self, Picture};
use crate::browser::worker::ask;
use crate::model::{Shared, Workbench};
use std::cell::Cell;
use triptych_backend::{Refusal, agree};
use triptych_frame::Course;
use triptych_protocol::{Fact, GpuTrial, Reduce, Reduced};
use triptych_scene::{Scene, Texels};

/// It tells the result from the original, among the drafts.
const PREFIX: &str = "reduced-";

thread_local! {
    static JOBS: Cell<u32> = const { Cell::new(0) };
}

pub struct Progress {
    best: Scene,
    /// At the start, and now.
    pub lines: [u32; 2],
    pub trials: u32,
    /// What is undefined at a pixel where the GPU differs.
    pub faults: Vec<String>,
    pub is_done: bool,
}

impl Progress {
    /// The best scene, with the files of its images, which do not cross to the worker.
    pub fn result(&self, original: &Scene) -> Scene {
        let mut scene = self.best.clone();
        scene.for_each_image(&mut |image| {
            image.file = original.images().find(|known| known.id == image.id).and_then(|known| known.file.clone());
        });
        let file = scene.passes[scene.final_pass()].shader().file;
        let name = format!("{PREFIX}{}", scene.main_file().name.trim_start_matches(PREFIX));
        scene.rename_file(file, &name);
        scene
    }
}

pub fn question(bench: &Workbench, fact: Fact) -> Reduce {
    let mut best = Scene { pinned: None, ..bench.scene().clone() };
    best.view.moment = bench.state.moment();
    if matches!(fact, Fact::Finding(_) | Fact::Differs) {
        best.view.size = Some(bench.size());
        best.view.pixel = bench.pixel();
    }
    let mut texels: Vec<Texels> = Vec::new();
    let passes = || bench.frame.iter().flat_map(|frame| &frame.passes);
    let geometries = passes().filter_map(|pass| pass.inputs.mesh.as_ref()?.geometry.clone()).collect();
    for each in passes().flat_map(|pass| &pass.inputs.texels) {
        if texels.iter().all(|known| known.id != each.id) {
            texels.push(each.clone());
        }
    }
    JOBS.set(JOBS.get() + 1);
    Reduce { job: JOBS.get(), best, fact, texels, geometries, verdict: None }
}

/// Fails, with the reason, if the fact does not hold. `report` hears of the progress once it is known to hold.
pub async fn run(mut question: Reduce, report: &dyn Fn(Shared<Progress>)) -> Result<Shared<Progress>, String> {
    let mut gpu = Prober::default();
    let mut latest: Option<Shared<Progress>> = None;
    loop {
        let Reduced { best, lines, trials, mut faults, gpu_trial, is_done } =
            match ask(question.clone()).await.flatten() {
                Ok(reduced) => reduced,
                // A candidate may end the worker, and what was gained before it is still worth having.
                Err(reason) => return latest.ok_or(reason),
            };
        let is_original = latest.is_none() && question.verdict.is_none() && gpu_trial.is_some();
        question.best = best.clone();
        question.verdict = match gpu_trial {
            Some(trial) => Some(match gpu.value(&trial).await {
                Ok(on_gpu) => !agree(&on_gpu, &trial.on_cpu),
                Err(refusal) if is_original => {
                    return Err(format!("the GPU does not draw it: {}", refusal.message.trim_end_matches('.')));
                }
                Err(_) => false,
            }),
            None => None,
        };
        faults.retain(|_| question.fact == Fact::Differs);
        let lines = [latest.as_ref().map_or(lines[0], |latest| latest.lines[0]), lines[1]];
        let progress = Shared::new(Progress { best, lines, trials, faults, is_done });
        if is_done {
            return Ok(progress);
        }
        if !is_original {
            report(latest.insert(progress).clone());
        }
    }
}

/// A picture that is never shown.
#[derive(Default)]
struct Prober {
    picture: Option<Picture>,
    scenes: u32,
}

impl Drop for Prober {
    fn drop(&mut self) {
        self.picture.as_ref().inspect(|picture| picture.free());
    }
}

impl Prober {
    /// The shown output at the trial's pixel. Empty if it is discarded.
    async fn value(&mut self, GpuTrial { passes, view, has_state, .. }: &GpuTrial) -> Result<Vec<f64>, Refusal> {
        let renderer = renderer::open().await?;
        let ignore = || wasm_bindgen::closure::Closure::<dyn Fn()>::new(|| {}).into_js_value();
        let picture = self.picture.get_or_insert_with(|| renderer.picture(ignore()));
        self.scenes += 1;
        let course = Course { scene: self.scenes, has_state: *has_state, ..Course::default() };
        picture.set_passes(passes);
        picture.draw(view.size.unwrap_or([1, 1]), view, &[], course).await?;
        // This also replays the frames that lead up to the view's.
        if picture.finish().await?.0.cut.is_some() {
            return Err(Refusal::of_gpu("a loop is longer than the GPU can safely run"));
        }
        Ok(picture.read_pixel(view.pixel.unwrap_or_default()).await?.unwrap_or_default())
    }
}
