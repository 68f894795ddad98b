//! The middle pane: the module, in several forms.

mod export;
mod guide;
mod status;

use crate::browser::worker::use_answer;
use crate::code::{CodeHandle, CodeView, Guide, Language, Silent};
use crate::inspector;
use crate::model::{Action, BenchProps, Focus, Link, Tab, Workbench};
use crate::source::DWELL_MS;
use crate::widgets::{Button, CopyButton, Icon, empty, loading, section, set_on, spacer, tabs};
use gloo::timers::callback::Timeout;
use guide::{ListingGuide, Rows};
use triptych_protocol::{Compare, Disassemble, Position, Reflect, Table};
use yew::prelude::*;

const TABS: [(Tab, &str); 5] = [
    (Tab::Listing, "SPIR-V"),
    (Tab::Diff, "Diff"),
    (Tab::Assembly, "spirv-dis"),
    (Tab::Wgsl, "WGSL"),
    (Tab::Reflection, "Reflection"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub bench: Workbench,
    /// Leaves out the bars above and below.
    #[prop_or_default]
    pub bare: bool,
}

#[component]
pub fn ListingPane(&Props { ref bench, bare }: &Props) -> Html {
    let tab = Tab::of(bench.scene());
    let handle = (*use_memo(tab, |_| CodeHandle::default())).clone();
    let rows = use_rows(bench, tab);
    let folded = use_state(|| false);
    let came_from = use_state(Vec::<Position>::new);
    use_following(bench, rows.clone(), &handle);

    let wgsl = bench.build.lowered().filter(|_| tab == Tab::Wgsl).map(|lowered| lowered.wgsl.clone());
    let text = rows.as_ref().map(|rows| rows.listing().text.clone()).or(wgsl);
    let key = tab as usize;
    let content = match (&rows, text.clone()) {
        (Some(rows), Some(text)) => {
            let (rows, sections) = (rows.clone(), rows.listing().sections.clone());
            let guide = ListingGuide { bench: bench.clone(), rows, view: handle.clone(), came_from: came_from.clone() };
            html!(<CodeView {key} language={Language::Listing} label="SPIR-V listing" {text} {sections} guide={guide.shared()} handle={handle.clone()} />)
        }
        (None, Some(text)) => {
            html!(<CodeView {key} language={Language::Wgsl} label="WGSL" {text} guide={Silent.shared()} handle={handle.clone()} />)
        }
        _ if tab == Tab::Reflection && bench.module().is_some() => html!(<Reflection {bench} />),
        _ => absence(bench, tab),
    };

    let offered = TABS.into_iter().filter(|row| row.0 != Tab::Diff || bench.scene().pinned.is_some());
    let strip = offered.map(|(each, name)| (name.into(), each == tab, bench.on(move |_| Action::ShowTab(each))));
    let (icon, label, command) =
        if *folded { (Icon::Unfold, "Unfold all", "unfoldAll") } else { (Icon::Fold, "Fold all", "foldAll") };
    let (run, flip) = (handle.command(command), set_on(&folded, !*folded));
    let toggle_folds = Callback::from(move |event| {
        run.emit(event);
        flip.emit(());
    });
    html! {
        <section class="pane listing-pane" aria-label="SPIR-V">
            if !bare {
                <div class="bar">
                    {tabs("Form of the module", strip.collect())}
                    {spacer()}
                    if let Some(text) = text {
                        {Button::icon(Icon::Search, "Search this text").on(handle.command("search"))}
                        if rows.is_some() && tab != Tab::Diff { {Button::icon(icon, label).on(toggle_folds)} }
                        <CopyButton label="Copy this text" {text} />
                    }
                    <export::Downloads {bench} />
                </div>
            }
            {inspector::toolbar(bench)}
            {status::staleness(bench)}
            <div class={classes!("fill", bench.build.is_broken().then_some("stale"))}>{content}</div>
            if !bare { {status::bar(bench, rows.as_ref(), &handle, &came_from)} }
        </section>
    }
}

/// Why the tab has nothing to show.
fn absence(bench: &Workbench, tab: Tab) -> Html {
    let refusal = bench.build.lowered.get().and_then(|lowered| lowered.as_ref().err());
    match refusal.map(|refusal| &refusal.message).or(bench.build.lowered.failure.as_ref()) {
        _ if bench.module().is_none() && bench.build.is_broken() => {
            empty(Icon::List, html!("The listing appears once the source has no errors."))
        }
        Some(message) if tab == Tab::Wgsl => empty(Icon::Info, html!(format!("There is no WGSL. {message}"))),
        _ if tab == Tab::Diff && bench.pinned.is_broken() => empty(Icon::Info, html!("The pinned source has errors.")),
        _ => loading("Compiling"),
    }
}

/// The rows of the tab, if it has rows. Only the open tab's are asked for.
#[hook]
fn use_rows(bench: &Workbench, tab: Tab) -> Option<Rows> {
    let words = |wanted| bench.module().filter(|_| tab == wanted).map(|module| module.words.clone());
    let assembly = use_answer(words(Tab::Assembly).map(|words| Disassemble { words }));
    let before = bench.pinned.module.as_ref().map(|module| module.words.clone());
    let comparison = use_answer(before.zip(words(Tab::Diff)).map(|(before, after)| Compare { before, after }));
    match tab {
        Tab::Listing => bench.build.module.clone().map(Rows::Listing),
        Tab::Assembly => assembly.value.map(Rows::Assembly),
        Tab::Diff => comparison.value.map(Rows::Comparison),
        Tab::Wgsl | Tab::Reflection => None,
    }
}

/// Scrolls to the inspector's steps, and to the instructions of the source that is pointed at.
#[hook]
fn use_following(bench: &Workbench, rows: Option<Rows>, handle: &CodeHandle) {
    let reveal = {
        let (view, rows) = (handle.clone(), rows.clone());
        move |instruction| {
            let row = rows.as_ref().and_then(|rows| rows.listing().row_of(instruction));
            row.inspect(|&line| view.reveal(Position { line, column: 0 }));
        }
    };

    // An inspection starts at the code, since the rows above it hold no values.
    let reveal_now = reveal.clone();
    let first_step = bench.trace().and_then(|trace| trace.steps.first().copied());
    let target = bench.current_instruction();
    use_effect_with((target, first_step.is_some(), rows.is_some()), move |_| {
        target.or(first_step).map(reveal_now);
    });

    // The pointer and the caret are followed apart: falling back from one to the other is no reason to scroll.
    let module = bench.build.module.clone().filter(|_| !bench.build.is_broken());
    let follow = move |focus: Option<Focus>, delay| {
        let focus = focus.filter(|focus| matches!(focus, Focus::Source { .. }));
        let timer = focus.zip(module).map(|(focus, module)| {
            Timeout::new(delay, move || {
                Link::new(focus, &module.instructions).inspect(|link| reveal(link.instruction));
            })
        });
        move || drop(timer)
    };
    let follow_caret = follow.clone();
    use_effect_with(bench.state.pointer, move |&focus| follow(focus, DWELL_MS));
    use_effect_with(bench.state.caret, move |&focus| follow_caret(focus, 0));
}

#[component]
fn Reflection(BenchProps { bench }: &BenchProps) -> Html {
    let tables = use_answer(bench.module().map(|module| Reflect { words: module.words.clone() }));
    let table = |table: &Table| {
        let content = html! {
            <table class="table">
                <thead><tr>for column in &table.columns { <th>{column}</th> }</tr></thead>
                <tbody>for row in &table.rows { <tr>for cell in row { <td>{cell}</td> }</tr> }</tbody>
            </table>
        };
        section(table.title.clone(), content)
    };
    html! {
        <div class="scroll" tabindex="0" role="group" aria-label="Reflection">
            {for tables.get().into_iter().flatten().map(table)}
        </div>
    }
}
