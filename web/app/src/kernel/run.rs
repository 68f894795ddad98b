//! The listed kernel's dispatch in the frame that is shown, and the way to one of its steps.

use crate::browser::worker::{Answer, ask, use_answer};
use crate::model::{Action, Panel, Workbench};
use triptych_frame::has_state;
use triptych_protocol::{CheckKernel, FindStep, KernelOutline, OutlineKernel, Run, Sought};
use triptych_scene::{Bytes, Inputs, View};
use yew::prelude::*;

pub fn is_playing(bench: &Workbench) -> bool {
    bench.is_animated() && !bench.scene().view.paused
}

/// Whether the kernel may start from what other passes or frames have left.
pub fn is_fed(bench: &Workbench) -> bool {
    has_state(bench.scene()) || bench.scene().passes.len() > 1
}

/// `None` while the frames move on, and until it is known what the kernel started from.
pub fn present_run(bench: &Workbench) -> Option<Run> {
    if is_playing(bench) || bench.build.is_broken() {
        return None;
    }
    let mut inputs = bench.inputs();
    if is_fed(bench) {
        let reading = bench.reading.as_ref()?;
        inputs.buffers = reading.buffers.clone();
        inputs.storage = reading.storage.as_ref().map(|[before, _]| before.clone()).unwrap_or_default();
    }
    // The pointer moves at every touch, and would begin the check again.
    let moment = bench.frame.as_ref()?.view.moment;
    let is_read = bench.module().is_some_and(|module| module.reads_time || module.reads_pointer);
    let view = View { moment: if is_read { moment } else { Default::default() }, ..View::default() };
    bench.build.run(&inputs, view, bench.size())
}

#[hook]
pub fn use_outline(bench: &Workbench) -> Answer<Result<KernelOutline, String>> {
    let inputs: Inputs = bench.inputs();
    let mut run = bench.build.run(&inputs, View::default(), bench.size());
    // Of an image it needs the size alone.
    run.iter_mut().flat_map(|run| &mut run.inputs.texels).for_each(|texels| texels.rgba = Bytes::default());
    use_answer(run.map(OutlineKernel))
}

pub fn inspect(invocation: [u32; 3], step: Option<u32>, pixel: Option<[u32; 2]>) -> Action {
    Action::Change(Box::new(move |state| {
        state.pause();
        state.panel = Panel::Inspector;
        state.show_values();
        let view = &mut state.scene().view;
        view.pixel = pixel;
        view.invocation = Some(invocation);
        view.step = step;
    }))
}

/// Inspects the step that is sought, and gives whether there is one.
pub async fn go_to(bench: &Workbench, run: Run, sought: Sought) -> bool {
    if !matches!(sought, Sought::Access(_)) {
        // The last write is known once all groups have run, and they run in slices that hold up nothing.
        while ask(CheckKernel(run.clone())).await.is_ok_and(|check| check.is_ok_and(|it| it.progress.is_some())) {}
    }
    let pixel = if let Sought::WriterOfPixel(pixel, _) = sought { Some(pixel) } else { None };
    let found = ask(FindStep { run, sought }).await.ok().flatten();
    found.inspect(|&(invocation, step)| bench.send(inspect(invocation, step, pixel))).is_some()
}

/// Gives what starts a search, and what to say of the latest one. A newer search or another dispatch ends it.
#[hook]
pub fn use_search(bench: &Workbench) -> (Callback<Sought>, Option<&'static str>) {
    let task = use_mut_ref(|| None);
    let remark = use_state_eq(|| None);
    let run = present_run(bench);
    let (running, setter) = (task.clone(), remark.setter());
    use_effect_with(run.clone(), move |_| {
        running.take();
        setter.set(None);
    });
    let (bench, setter) = (bench.clone(), remark.setter());
    let search = Callback::from(move |sought| {
        let Some(run) = run.clone() else { return };
        let (bench, setter) = (bench.clone(), setter.clone());
        setter.set(Some("Finding the invocation…"));
        task.replace(Some(crate::browser::Task::spawn(async move {
            let is_found = go_to(&bench, run, sought).await;
            setter.set((!is_found).then_some("No invocation wrote there."));
        })));
    });
    (search, *remark)
}
