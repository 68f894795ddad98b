//! The heat map, and the counts of one frame as they come in.

use super::tables::{function_table, loop_table, percent, thousands};
use crate::browser::Task;
use crate::browser::worker::ask;
use crate::draw::{canvas, sentence};
use crate::model::{Action, LineShare, Shared, Workbench, inspection, use_bench};
use crate::widgets::{Button, muted, section};
use triptych_backend::ENDLESS_LOOP;
use triptych_protocol::{COUNTS_ARE_NOT_TIME, Count, Counted, Profile};
use triptych_scene::{Inputs, View};
use yew::prelude::*;

/// The least share of a line that has each class in the gutter.
const HEATS: [(f64, &str); 3] = [(0.1, "line-share hot"), (0.02, "line-share warm"), (0.0, "line-share")];

/// A count of the frame that is on screen. `None` while the pass waits for what it read from passes.
fn question(bench: &Workbench) -> Option<Count> {
    let pass = bench.frame.as_ref().filter(|_| !bench.build.is_kernel())?.shown();
    let reads_passes = bench.scene().passes[bench.scene().shown_pass()].reads().next().is_some();
    let buffers = if reads_passes { bench.reading.as_ref()?.buffers.clone() } else { Vec::new() };
    let view = View { moment: bench.state.moment(), ..View::default() };
    let run = bench.shown().run(&Inputs { buffers, ..pass.inputs.clone() }, view, bench.size())?;
    Some(Count { run: inspection(pass.kind, run, [0, 0]).run })
}

fn line_shares(bench: &Workbench, profile: &Profile) -> Vec<LineShare> {
    let line_of = |instruction| bench.shown().origin(instruction).map(|place| (place.file, place.range.start.line));
    let share = |((file, line), count)| {
        let class = HEATS.iter().find(|heat| profile.share(count) >= heat.0).map_or("", |heat| heat.1);
        LineShare { file, line, class, text: percent(profile.share(count)) }
    };
    profile.by_line(line_of).into_iter().map(share).collect()
}

/// What has been counted, with the pixels that there are to count and the time of their frame.
struct Progress {
    counted: Counted,
    pixels: u64,
    time: f64,
}

type Latest = Option<Result<Shared<Progress>, String>>;

async fn count(bench: &Workbench, question: Count, latest: &UseStateSetter<Latest>) -> Result<(), String> {
    let pixels = question.run.size.map(u64::from).iter().product();
    loop {
        let counted = ask(question.clone()).await??;
        let is_done = counted.is_done;
        bench.send(Action::ShowShares(line_shares(bench, &counted.profile)));
        latest.set(Some(Ok(Shared::new(Progress { counted, pixels, time: question.run.view.moment.time }))));
        if is_done {
            return Ok(());
        }
    }
}

#[component]
pub fn Counts() -> Html {
    let bench = &use_bench();
    let latest = use_state(|| None as Latest);
    let (owner, setter) = (bench.clone(), latest.setter());
    let is_current = bench.is_compiled() && !bench.is_picture_stale();
    let subject = (bench.frame.clone(), bench.shown().module.clone(), bench.reading.clone(), is_current);
    use_effect_with(subject, move |_| {
        let dispatch = owner.dispatch.clone();
        setter.set(None);
        let task = question(&owner).filter(|_| is_current).map(|question| {
            Task::spawn(async move {
                if let Err(reason) = count(&owner, question, &setter).await {
                    setter.set(Some(Err(reason)));
                }
            })
        });
        move || {
            drop(task);
            dispatch.dispatch(Action::ShowShares(Vec::new()));
        }
    });

    let awaits_pause = bench.set_reading.is_some() && !bench.scene().view.paused;
    let content = match &*latest {
        _ if bench.build.is_kernel() => muted("Instructions are counted for a fragment shader, but not for a kernel."),
        _ if bench.is_picture_stale() => muted("The counts appear once the source has no errors."),
        Some(Ok(progress)) => return html!(<Report {progress} />),
        Some(Err(reason)) => muted(sentence(reason)),
        None if awaits_pause => html! {
            <p>
                {"This pass reads others, so only a frame that stands still can be counted. "}
                {Button::link("Pause and count").on(bench.on(|_| Action::SetPaused(true)))}
            </p>
        },
        None => muted("Counting…"),
    };
    section("Instructions", content)
}

#[derive(PartialEq, Properties)]
struct ReportProps {
    progress: Shared<Progress>,
}

#[component]
fn Report(ReportProps { progress }: &ReportProps) -> Html {
    let bench = &use_bench();
    let map = use_node_ref();
    let node = map.clone();
    use_effect_with(progress.clone(), move |progress| {
        if let Some(target) = node.cast() {
            canvas::resize(&target, progress.counted.map_size);
            canvas::put(&target, &progress.counted.map, progress.counted.map_size[0], 0);
        }
    });
    let Progress { counted: Counted { profile, is_done, .. }, pixels, time } = &**progress;
    let [least, most] = profile.range.map(|count| thousands(count.into()));
    let extent = match is_done {
        true => "every pixel".into(),
        false => format!("{}% of the pixels so far", profile.pixels * 100 / pixels),
    };
    let content = html! {
        <div class="heat" aria-busy={(!is_done).to_string()}>
            <canvas ref={map} role="img" aria-label="Heat map of the instructions that each pixel ran" />
            <div class="row muted"><span>{least}</span><span class="ramp grow" /><span>{most}</span></div>
            <p>{format!("A pixel runs {} on average, at {time:.2} s and over {extent}.", thousands(profile.mean().round() as u64))}</p>
            if profile.budget_hit { <p class="remark">{ENDLESS_LOOP}</p> }
            {muted(COUNTS_ARE_NOT_TIME)}
        </div>
    };
    html!(<>{section("Instructions", content)}{function_table(bench, profile)}{loop_table(bench, profile)}</>)
}
