//! Reduces a scene, a slice at a time.

use crate::paint::now;
use std::cell::RefCell;
use triptych_frame::{Pass, has_state};
use triptych_interp::{Spirv, is_kernel};
use triptych_lower::{Options, lower_specialized};
use triptych_protocol::{Fact, GpuTrial, Reduce, Reduced};
use triptych_reduce::{self as reduce, Decoded, Reduction, Step, Trial, line_count};
use triptych_scene::View;

/// How much work a stop may lose.
const SLICE_MS: f64 = 100.0;

struct Job {
    number: u32,
    first_lines: usize,
    reduction: Reduction,
}

thread_local! {
    static UNDER_WAY: RefCell<Option<Job>> = const { RefCell::new(None) };
}

fn begin(Reduce { job, best, fact, texels, geometries, .. }: &Reduce) -> Job {
    let fact = match fact.clone() {
        Fact::Message(text) => reduce::Fact::Message(text),
        Fact::Lists(text) => reduce::Fact::Lists(text),
        Fact::Finding(text) => reduce::Fact::Finding(text),
        Fact::Differs => reduce::Fact::Differs,
    };
    let decoded = Decoded { texels: texels.clone(), geometries: geometries.clone() };
    Job { number: *job, first_lines: line_count(best), reduction: Reduction::new(best.clone(), fact, decoded) }
}

/// Fails, with the reason, if the fact does not hold at the start.
pub fn reduce(question: &Reduce) -> Result<Reduced, String> {
    let deadline = now() + SLICE_MS;
    let known = UNDER_WAY.take().filter(|job| job.number == question.job);
    let verdict = question.verdict.filter(|_| known.is_some());
    let mut job = known.unwrap_or_else(|| begin(question));
    let reduction = &mut job.reduction;
    verdict.map(|differs| reduction.answer(differs)).transpose()?;

    let mut gpu_trial = None;
    let mut is_done = false;
    while gpu_trial.is_none() && !is_done && (reduction.trials() == 0 || now() < deadline) {
        match reduction.step()? {
            Step::Done => is_done = true,
            Step::Kept | Step::Refused => {}
            Step::Ask(trial) => match for_gpu(*trial) {
                Ok(trial) => gpu_trial = Some(trial),
                Err(reason) => _ = reduction.answer(false).map_err(|_| reason)?,
            },
        }
    }
    let best = reduction.best().clone();
    let lines = [job.first_lines, line_count(&best)].map(|lines| lines as u32);
    let reduced =
        Reduced { best, lines, trials: reduction.trials(), faults: reduction.faults().to_vec(), gpu_trial, is_done };
    UNDER_WAY.set((!is_done).then_some(job));
    Ok(reduced)
}

fn for_gpu(Trial { scene, passes, on_cpu }: Trial) -> Result<GpuTrial, String> {
    let lower = |Pass { name, kind, program, inputs, .. }: Pass<Spirv>| {
        let options = Options { show: None };
        let lowered = match &inputs.mesh {
            Some(mesh) => triptych_lower::pair::lower(&mesh.vertex, &program.words, &options, &inputs),
            None if is_kernel(&program.words) => triptych_lower::kernel::lower(&program.words, &inputs),
            None => lower_specialized(&program.words, &options, &inputs),
        };
        lowered.map(|lowered| Pass::new(name, kind, lowered.to_bytes().into(), inputs)).map_err(|error| error.message)
    };
    let passes = passes.into_iter().map(lower).collect::<Result<_, _>>()?;
    let view = View { pass: Some(scene.passes[scene.shown_pass()].name.clone()), ..scene.view.clone() };
    Ok(GpuTrial { passes, view, has_state: has_state(&scene), on_cpu })
}
