//! One pixel's run: its colour, its faults, its variables, and stepping through it.

mod lookups;
mod panel;
mod scopes;
mod stepping;

pub use panel::{InspectorPanel, details, gpu_differs};
pub use stepping::Move;

use crate::model::{Action, Focus, Workbench};
use crate::widgets::{Button, Icon, input_of};
use stepping::Instructions;
use triptych_protocol::{Executed, Role};
use yew::prelude::*;

/// An instruction's value in full, for a hover.
pub fn describe_value(executed: &Executed) -> Option<String> {
    let value = &executed.value.as_ref()?.exact;
    Some(if executed.times > 1 { format!("{value}\nthe latest of {} runs", executed.times) } else { value.clone() })
}

impl Instructions for Workbench {
    fn line(&self, instruction: u32) -> Option<(u32, u32)> {
        self.origin(instruction).map(|place| (place.file, place.range.start.line))
    }

    fn is_call(&self, instruction: u32) -> bool {
        self.build.role(instruction) == Role::Call
    }

    fn is_breakpoint(&self, instruction: u32) -> bool {
        self.origin(instruction).is_some_and(|place| self.is_highlighted(place))
    }
}

fn target(bench: &Workbench, caret: Option<Focus>, movement: Move, from: Option<u32>) -> Option<u32> {
    movement.target(bench.trace()?, from.or(bench.resting_step), bench.chosen_instruction(caret), bench)
}

/// What makes a move, if it leads anywhere. Only the moves between runs depend on the caret.
pub fn step_action(bench: &Workbench, caret: Option<Focus>, movement: Move) -> Option<Action> {
    target(bench, caret, movement, bench.scene().view.step)?;
    let bench = bench.clone();
    Some(Action::StepFrom(Box::new(move |from| target(&bench, caret, movement, from))))
}

fn on_click<E>(bench: &Workbench, caret: Option<Focus>, movement: Move) -> Callback<E> {
    let bench = bench.clone();
    Callback::from(move |_| {
        if let Some(action) = step_action(&bench, caret, movement) {
            bench.send(action);
        }
    })
}

/// What goes through the runs of the chosen row, which is to say a loop's iterations or a function's calls.
pub fn run_buttons(bench: &Workbench, caret: Option<Focus>) -> Option<Html> {
    bench.chosen_instruction(caret).and_then(|_| step_action(bench, caret, Move::RunForward))?;
    let button = |icon, label: &'static str, movement| Button::icon(icon, label).on(on_click(bench, caret, movement));
    Some(html! {
        <>
            {button(Icon::Back, "This row's previous run", Move::RunBack)}
            <span>{"Runs"}</span>
            {button(Icon::Forward, "This row's next run", Move::RunForward)}
        </>
    })
}

/// The stepping controls, above the listing.
pub fn toolbar(bench: &Workbench) -> Option<Html> {
    let last = bench.trace()?.steps.len().checked_sub(1)? as u32;
    let step = bench.scene().view.step.or(bench.resting_step).map_or(last, |step| step.min(last));
    let on = |movement| on_click(bench, None, movement);
    let button = |(icon, label, movement): (Icon, &'static str, Move)| Button::icon(icon, label).on(on(movement));
    let buttons = [
        (Icon::First, "First step", Move::First),
        (Icon::LineBack, "Back one source line", Move::LineBack),
        (Icon::Back, "Back one instruction", Move::Back),
        (Icon::Forward, "Forward one instruction", Move::Forward),
        (Icon::LineForward, "Forward one source line", Move::LineForward),
        (Icon::Over, "Step over calls", Move::Over),
        (Icon::Out, "Step out of this function", Move::Out),
        (Icon::Last, "Last step", Move::Last),
    ];
    let breakpoints = [
        (Icon::MarkBack, "Back to a marked line", Move::BreakpointBack),
        (Icon::MarkForward, "On to a marked line", Move::BreakpointForward),
    ];
    let scrub = bench.on(|event: InputEvent| Action::Step(Some(input_of(&event).value_as_number() as u32)));
    Some(html! {
        <div class="bar stepper" role="group" aria-label="Stepping">
            {for buttons.map(button)}
            if !bench.scene().view.highlights.is_empty() { {for breakpoints.map(button)} }
            <input type="range" class="grow" aria-label="Step" min="0" max={last.to_string()} value={step.to_string()} oninput={scrub} />
            <output class="muted clipped">{format!("{} / {}", step + 1, last + 1)}</output>
            if step_action(bench, None, Move::NotFinite).is_some() {
                <span class="alarm">{Button::worded(Icon::Warning, "First NaN").hint("Go to where the NaN in the output was made").on(on(Move::NotFinite))}</span>
            }
            {Button::icon(Icon::Close, "Stop inspecting").on(bench.on(|_| Action::Inspect(None)))}
        </div>
    })
}
