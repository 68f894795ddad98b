//! One pixel on the GPU, for scene after scene. The GPU's process is kept, since starting it takes longer than a trial.

use super::gpu::lower;
use super::process::{GpuProcess, Order, Reply};
use super::{Backend, Runner, Stop, run};
use crate::scenes::choices::live_frames;
use crate::scenes::frames::Timeline;
use crate::scenes::opened::{DEFAULT_SIZE, Opened};
use triptych_backend::{BUILD_PATIENCE, Refusal};
use triptych_frame::{Pass, has_state, replayed_moment};
use triptych_interp::Spirv;
use triptych_scene::{Scene, View};

#[derive(Default)]
pub struct Prober {
    process: Option<GpuProcess>,
}

impl Prober {
    /// The pixel at which the pictures of the GPU and the CPU are furthest apart.
    pub fn most_different_pixel(&self, opened: &Opened, timeline: &Timeline) -> Result<[u32; 2], String> {
        let picture = |runner: &mut dyn Runner| {
            let mut pictures = timeline.play(runner, opened.size, timeline.last(), |runner| runner.pixels());
            pictures.next().unwrap_or(Ok(Vec::new()))
        };
        let on_gpu = run(opened, Some(Backend::Gpu), &picture)?;
        let on_cpu = run(opened, Some(Backend::Cpu), &picture)?;
        let distance = |(one, other): (&[u8], &[u8])| one.iter().zip(other).map(|(a, b)| a.abs_diff(*b)).max();
        let distances = (0..).zip(on_gpu.chunks(4).zip(on_cpu.chunks(4)).map(distance));
        let index: u32 = distances.max_by_key(|(_, distance)| *distance).map_or(0, |(index, _)| index);
        let [width, _] = opened.sheet();
        Ok([index % width, index / width])
    }

    /// The shown output at the scene's pixel. Empty if it is discarded.
    pub fn value(&mut self, scene: &Scene, passes: &[Pass<Spirv>]) -> Result<Vec<f64>, String> {
        let shown = &scene.passes[scene.shown_pass()].name;
        let lowered = passes.iter().map(|pass| lower(pass, (pass.name == *shown).then_some(&scene.view)));
        let lowered = lowered.collect::<Result<Vec<_>, _>>().map_err(|stop| match stop {
            Stop::Refused(fault) => fault.error.message,
            Stop::Failed(message) => message,
        })?;
        // A process that fails is dropped, and the next scene gets a new one.
        let mut process = self.process.take().map_or_else(GpuProcess::start, Ok).map_err(|refusal| refusal.message)?;
        let value = probe(&mut process, scene, lowered).map_err(|refusal| refusal.message)?;
        self.process = Some(process);
        Ok(value)
    }
}

fn probe(
    process: &mut GpuProcess,
    scene: &Scene,
    passes: Vec<Pass<triptych_lower::Program>>,
) -> Result<Vec<f64>, Refusal> {
    let refusal = |reply: Reply| reply.into_fault().error;
    // Building no passes drops the buffers of the last scene.
    for passes in [Vec::new(), passes] {
        process.queue(Order::Build { passes, insists: false });
        match process.build(BUILD_PATIENCE * 6)? {
            Some(Reply::Built) => {}
            Some(reply) => return Err(refusal(reply)),
            None => return Err(Refusal::of_gpu("The GPU's driver has not built this shader in a minute.")),
        }
    }
    let now = scene.view.moment;
    for frame in if has_state(scene) { 0 } else { now.frame }..=now.frame {
        let view = Box::new(View { moment: replayed_moment(frame, &now), ..scene.view.clone() });
        let size = scene.view.size.unwrap_or(DEFAULT_SIZE);
        match process.ask(&Order::Draw { size, view, live: live_frames(scene, &scene.view) })? {
            Reply::Drawn(findings, _) if findings.cut.is_none() => {}
            Reply::Drawn(..) => return Err(Refusal::of_gpu("A loop is longer than the GPU can safely run.")),
            reply => return Err(refusal(reply)),
        }
    }
    match process.ask(&Order::Value(scene.view.pixel.unwrap_or_default()))? {
        Reply::Value(value) => Ok(value.unwrap_or_default()),
        reply => Err(refusal(reply)),
    }
}
