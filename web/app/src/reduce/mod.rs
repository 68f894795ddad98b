//! The dialog that shrinks the scene for as long as a fact holds. It is modal, so the scene stays as it is meanwhile.

mod facts;
mod job;

use crate::browser::Task;
use crate::model::{Action, Shared, use_bench};
use crate::widgets::{Button, Dialog, Icon, count, muted, notice};
use job::Progress;
use triptych_protocol::Fact;
use yew::prelude::*;

#[derive(Clone, Default)]
enum Stage {
    #[default]
    Choosing,
    /// The fact does not hold, for this reason.
    Refused(String),
    /// Without progress, the fact has yet to be checked.
    Running(Option<Shared<Progress>>),
    /// The result has been opened.
    Ended(Shared<Progress>),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub onclose: Callback<()>,
}

#[component]
pub fn ReduceDialog(Props { onclose }: &Props) -> Html {
    let bench = &use_bench();
    let stage = use_state(Stage::default);
    let task = use_mut_ref(|| None::<Task>);
    let running = task.clone();
    use_effect_with((), move |()| move || drop(running.take()));

    let (owner, setter) = (bench.clone(), stage.setter());
    let end = Callback::from(move |progress: Shared<Progress>| {
        owner.send(Action::OpenResult(Box::new(progress.result(owner.scene()))));
        setter.set(Stage::Ended(progress));
    });

    let (owner, setter, running, finish) = (bench.clone(), stage.setter(), task.clone(), end.clone());
    let start = Callback::from(move |fact: Fact| {
        let (question, setter, finish) = (job::question(&owner, fact), setter.clone(), finish.clone());
        setter.set(Stage::Running(None));
        running.replace(Some(Task::spawn(async move {
            match job::run(question, &|progress| setter.set(Stage::Running(Some(progress)))).await {
                Ok(progress) => finish.emit(progress),
                Err(reason) => setter.set(Stage::Refused(reason)),
            }
        })));
    });

    let (now, setter) = ((*stage).clone(), stage.setter());
    let stop = Callback::from(move |()| {
        task.take();
        match &now {
            Stage::Running(Some(progress)) => end.emit(progress.clone()),
            _ => setter.set(Stage::Choosing),
        }
    });

    let body = match &*stage {
        Stage::Running(progress) => running_view(progress.as_deref(), &stop),
        Stage::Ended(progress) => ended_view(progress, onclose),
        Stage::Choosing | Stage::Refused(_) => html!(),
    };
    let is_choosing = matches!(*stage, Stage::Choosing | Stage::Refused(_));
    // Closing is a stop too, so that no work is lost.
    let onclose = onclose.reform(move |()| stop.emit(()));
    html! {
        <Dialog title="Reduce" {onclose}>
            <div class="reduce" hidden={!is_choosing}><facts::Facts {start} /></div>
            if let Stage::Refused(reason) = &*stage {
                <div role="alert">{notice(Icon::Warning, html!(format!("There is nothing to reduce, because {reason}.")), None)}</div>
            }
            {body}
        </Dialog>
    }
}

fn summary(Progress { lines: [before, now], trials, .. }: &Progress) -> String {
    format!("from {} to {now}, in {}", count(*before as usize, "line"), count(*trials as usize, "trial"))
}

fn running_view(progress: Option<&Progress>, stop: &Callback<()>) -> Html {
    let status =
        progress.map_or("Checking that the fact holds…".into(), |it| format!("Reducing: {} so far.", summary(it)));
    let [before, now] = progress.map_or([1, 1], |progress| progress.lines);
    html! {
        <div class="reduce">
            <p role="status">{status}</p>
            <progress aria-label="Lines removed" max={before.to_string()} value={before.saturating_sub(now).to_string()} />
            <div class="row">{Button::text(if progress.is_some() { "Stop and keep this" } else { "Stop" }).on(stop.reform(drop))}</div>
        </div>
    }
}

fn ended_view(progress: &Progress, onclose: &Callback<()>) -> Html {
    let verb = if progress.is_done { "Reduced" } else { "Stopped, having reduced" };
    html! {
        <div class="reduce">
            <p role="status">{format!("{verb} {}.", summary(progress))}</p>
            for fault in &progress.faults {
                <p class="remark">{format!("A GPU may give anything here, as it might for the original: {fault}.")}</p>
            }
            {muted("The result is open. The original is kept under Drafts, and Back returns to it.")}
            <div class="row">{Button::text("Done").on(onclose.reform(drop))}</div>
        </div>
    }
}
