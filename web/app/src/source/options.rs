//! How the source is compiled: what `auto` chose, and the means to choose otherwise.

use crate::browser::worker::{Keyed, use_answers};
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::{
    Button, CopyButton, Dialog, Icon, Select, TextField, checkbox, field, muted, notice, set_on, spacer,
    view_on_first_use,
};
use std::rc::Rc;
use triptych_protocol::{Compile, Compiled};
use triptych_scene::{DebugInfo, Dialect, Options, Stage, Target};
use yew::prelude::*;

/// So that the second compile, which only the reminder needs, never delays a keystroke.
const TYPING_PAUSE_MS: u32 = 200;

fn change<T: 'static>(bench: &Workbench, apply: fn(&mut Options, T)) -> Callback<T> {
    let options = bench.pass().options.clone();
    bench.on(move |value| {
        let mut options = options.clone();
        apply(&mut options, value);
        Action::SetOptions(options)
    })
}

fn unless_empty(text: String) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A menu whose first entry is `auto`, with what that came to.
fn choice<T: Copy + PartialEq + ToString + std::str::FromStr + 'static>(
    label: &'static str,
    known: &[T],
    name: impl Fn(T) -> String,
    (chosen, resolved): (Option<T>, Option<T>),
    onchange: Callback<Option<T>>,
) -> Html {
    let auto = match resolved.filter(|_| chosen.is_none()) {
        Some(value) => format!("{} (auto)", name(value)),
        None => "auto".into(),
    };
    let unlisted = chosen.filter(|chosen| !known.contains(chosen));
    let values = known.iter().copied().chain(unlisted).map(|value| (value.to_string(), name(value)));
    let options: Vec<_> = [(String::new(), auto)].into_iter().chain(values).collect();
    let value = chosen.map(|chosen| chosen.to_string()).unwrap_or_default();
    html!(<Select {label} quiet=true {options} {value} onchange={onchange.reform(|word: String| unless_empty(word)?.parse().ok())} />)
}

/// A link fixes its options, which then may not suit a shader that is pasted over it. They are the likely cause of its
/// errors if it has fewer without them.
#[component]
pub fn Reminder() -> Html {
    let bench = &use_bench();
    let program = bench.build.is_broken().then(|| bench.scene().program(bench.state.pass));
    let question = program.and_then(|fixed| {
        let mut program = fixed.clone();
        program.options.dialect = None;
        program.options.target = None;
        match &mut program.vertex {
            Some(vertex) => vertex.options = program.options.clone(),
            None => program.shader.stage = None,
        }
        (program != fixed).then_some(Compile { program })
    });
    let inferred = use_answers(vec![Keyed { key: String::new(), question, delay_ms: TYPING_PAUSE_MS }]).remove(0);
    let errors = |compiled: &Compiled| compiled.problems.iter().filter(|problem| problem.is_error).count();
    let is_likely = use_mut_ref(|| false);
    // The verdict stands until both compiles are of the present text, so that the notice does not blink.
    if bench.build.compiled.fresh && (inferred.fresh || inferred.value.is_none()) {
        let both = inferred.get().zip(bench.build.compiled.get());
        is_likely.replace(both.is_some_and(|(inferred, fixed)| errors(inferred) < errors(fixed)));
    }
    let release = Button::link("Choose automatically").on(bench.on(|_| Action::InferOptions));
    let message = "Another shader? Its dialect, stage or target may differ. ";
    html!(if *is_likely.borrow() {
        { notice(Icon::Info, html!(<>{message}{release}</>), None) }
    })
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether the dialog of further options is open.
    pub open: UseStateHandle<bool>,
}

#[component]
pub fn OptionsBar(Props { open }: &Props) -> Html {
    let bench = &use_bench();
    let options = &bench.pass().options;
    let resolved = bench.build.compiled.get().and_then(|compiled| compiled.resolved);
    let dialect = (options.dialect, resolved.map(|resolved| resolved.dialect));
    let stage = (bench.pass().shader().stage, resolved.map(|resolved| resolved.stage));
    let target = (options.target, resolved.map(|resolved| resolved.target));
    let set_dialect = change(bench, |options, dialect| options.dialect = dialect);
    let set_target = change(bench, |options, target| options.target = target);
    // Outside Vulkan, a target says only which SPIR-V to write, and the last two write the same.
    let is_vulkan = dialect.1.is_none_or(|dialect| dialect == Dialect::Vulkan);
    let targets = &Target::USUAL[..Target::USUAL.len() - usize::from(!is_vulkan)];
    let name_target = |target: Target| if is_vulkan { target.to_string() } else { format!("spirv1.{}", target.spirv) };
    let has_more = *options != Options { dialect: options.dialect, target: options.target, ..Options::default() };
    html! {
        <div class="bar foot">
            {choice("Dialect", Dialect::ALL, |dialect| dialect.to_string(), dialect, set_dialect)}
            if !bench.pass().is_on_mesh() {
                {choice("Stage", Stage::ALL, |stage| stage.name().into(), stage, bench.on(Action::SetStage))}
            }
            {choice("Target", targets, name_target, target, set_target)}
            {spacer()}
            {Button::icon(Icon::Terminal, "Defines and command line").pressed(has_more).on(set_on(open, true))}
            if **open {
                {dialog(bench.clone(), set_on(open, false))}
            }
        </div>
    }
}

view_on_first_use! {
    in more;

    fn dialog(bench: Workbench, onclose: Callback<()>) -> Html {
        html!(<Dialog title="Compile options" {onclose}>{more(&bench)}</Dialog>)
    }
}

fn debug_choices() -> Vec<(String, String)> {
    let meaning = |kind| match kind {
        DebugInfo::Stripped => "None",
        DebugInfo::Lines => "Source and lines",
        DebugInfo::Scopes => "Lines, scopes, types and variables",
        DebugInfo::ScopesAndSource => "Source, lines, scopes, types and variables",
    };
    let kinds = DebugInfo::ALL.iter().map(|&kind| (kind.to_string(), format!("{} ({kind})", meaning(kind))));
    [(String::new(), "Names only".into())].into_iter().chain(kinds).collect()
}

fn more(bench: &Workbench) -> Html {
    let options = &bench.pass().options;
    let problems = bench.build.compiled.get().into_iter().flat_map(|compiled| &compiled.problems);
    let faults = problems.filter_map(|problem| {
        let define = options.defines.get(problem.define? as usize)?;
        let icon = if problem.is_error { Icon::Error } else { Icon::Warning };
        Some(notice(icon, html!(<><code>{define}</code>{": "}{&problem.message}</>), None))
    });
    let defines = html! {
        <>
            <TextField label="Defines" multiline=true autofocus=true placeholder="NAME or NAME=VALUE, one on each line"
                initial={options.defines.join("\n")}
                oninput={change(bench, |options, text: String| {
                    options.defines = text.lines().map(String::from).filter_map(unless_empty).collect();
                })} />
            <div role="alert">{for faults}</div>
        </>
    };
    let entry_point = html! {
        <TextField label="Entry point" placeholder="main" initial={options.entry_point.clone().unwrap_or_default()}
            oninput={change(bench, |options, name| options.entry_point = unless_empty(name))} />
    };
    let flags = html! {
        <TextField label="Flags" placeholder="Such as --invert-y --shift-ubo-binding 4" initial={options.flags.clone()}
            oninput={change(bench, |options, flags: String| options.flags = flags.trim().into())} />
    };
    let debug_info = html! {
        <Select label="Debug information" options={debug_choices()}
            value={options.debug_info.map_or("", DebugInfo::word).to_owned()}
            onchange={change(bench, |options, word: String| options.debug_info = word.parse().ok())} />
    };
    let command = match bench.build.compiled.get().and_then(|compiled| compiled.command.clone()) {
        Some(command) => html! {
            <div class="row">
                <code class="command grow">{&command}</code>
                <CopyButton label="Copy the command" text={Rc::new(command)} />
            </div>
        },
        None => muted("There is none for this source."),
    };
    let set_relaxed = change(bench, |options, relaxed| options.relaxed = relaxed);
    html! {
        <>
            {field("Defines", defines)}
            {field("Entry point's name in the module", entry_point)}
            {checkbox("Relaxed Vulkan rules (-R): gather loose uniforms into a block", options.relaxed, set_relaxed)}
            {field("Debug information", debug_info)}
            {field("Other flags of glslang", flags)}
            {field("Equivalent command line", command)}
        </>
    }
}
