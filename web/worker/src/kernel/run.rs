//! A dispatch on the CPU, checked.

use crate::paint::now;
use std::cell::RefCell;
use triptych_inputs::kernel::TEXEL_BYTES;
use triptych_interp::{Frame, Kernel};
use triptych_protocol::{
    CheckKernel, FindStep, KernelCheck, Run, SeekInvocation, Snapshot, Sought, Trace, TraceInvocation,
};

/// How long a check may keep other questions waiting. Each slice's question may hold whole buffers.
const SLICE_MS: f64 = 150.0;

// Questions come in runs on one dispatch. This only saves time, and a worker that has lost it still answers.
thread_local! {
    static LATEST: RefCell<Option<(Run, Kernel)>> = const { RefCell::new(None) };
}

fn with_kernel<T>(run: &Run, answer: impl FnOnce(&mut Kernel) -> T) -> Result<T, String> {
    let mut latest = match LATEST.take().filter(|(last, _)| last == run) {
        Some(latest) => latest,
        None => {
            let kernel = Kernel::new(&run.words, &run.inputs, &Frame { size: run.size, moment: run.view.moment });
            (run.clone(), kernel.map_err(|error| error.message)?)
        }
    };
    let answer = answer(&mut latest.1);
    LATEST.set(Some(latest));
    Ok(answer)
}

pub fn check(CheckKernel(run): &CheckKernel) -> Result<KernelCheck, String> {
    with_kernel(run, |kernel| {
        let deadline = now() + SLICE_MS;
        let is_done = kernel.run(|_| now() > deadline);
        let percent = u64::from(kernel.groups_run()) * 100 / u64::from(kernel.dispatch().group_count());
        KernelCheck { hazards: kernel.hazards().to_vec(), progress: (!is_done).then_some(percent as u32) }
    })
}

pub fn trace(TraceInvocation { run, invocation }: &TraceInvocation) -> Result<Trace, String> {
    with_kernel(run, |kernel| kernel.trace(*invocation))?.map(|(trace, _)| trace).map_err(|error| error.message)
}

/// An invocation that cannot be run has an empty snapshot; its trace says why.
pub fn seek(SeekInvocation { trace: TraceInvocation { run, invocation }, step }: &SeekInvocation) -> Snapshot {
    let snapshot = with_kernel(run, |kernel| kernel.snapshot(*invocation, step.unwrap_or(u32::MAX)).ok());
    snapshot.ok().flatten().unwrap_or_default()
}

pub fn find_step(FindStep { run, sought }: &FindStep) -> Option<([u32; 3], Option<u32>)> {
    let find = |kernel: &mut Kernel| {
        let (region, offset) = match sought {
            Sought::Access(access) => return Some((access.invocation, kernel.step_of(access))),
            Sought::Writer(name, offset) => (kernel.interface().stored().find(|(_, it)| it.name == *name)?.0, *offset),
            Sought::WriterOfPixel(pixel, image) => {
                let region = kernel.interface().picture(image.as_deref())?;
                let extent = kernel.dispatch().extents[region];
                let [x, y] = extent.texel_at(run.size, *pixel);
                (region, u64::from(y * extent.sides[0] + x) * u64::from(TEXEL_BYTES))
            }
        };
        kernel.run(|_| false);
        let access = kernel.last_write(region, offset)?;
        Some((access.invocation, kernel.step_of(&access)))
    };
    with_kernel(run, find).ok().flatten()
}
