//! The middle pane: the module, in several forms.

mod export;
mod following;
mod guide;
mod status;

use crate::browser::worker::{later, use_answer, use_answer_by};
use crate::code::{CodeHandle, CodeView, Guide, Language, Silent};
use crate::inspector;
use crate::model::{Action, Tab, Workbench, use_bench, use_focus};
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, CopyButton, Icon, badge, empty, loading, notice, section, set_on, spacer, tabs};
use guide::{ListingGuide, Rows};
use triptych_protocol::{Compare, Disassemble, Position, Reflect, Table};
use yew::prelude::*;

const TABS: [(Tab, &str); 6] = [
    (Tab::Listing, "SPIR-V"),
    (Tab::Optimised, "Optimised"),
    (Tab::Diff, "Diff"),
    (Tab::Assembly, "spirv-dis"),
    (Tab::Wgsl, "WGSL"),
    (Tab::Reflection, "Reflection"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Leaves out the bars above and below.
    #[prop_or_default]
    pub bare: bool,
}

#[component]
pub fn ListingPane(&Props { bare }: &Props) -> Html {
    let bench = &use_bench();
    let tab = Tab::of(bench.scene());
    let handle = (*use_memo(tab, |_| CodeHandle::default())).clone();
    let rows = use_rows(bench, tab);
    let folded = use_state_eq(|| false);
    let came_from = use_state_eq(Vec::<Position>::new);
    let (scene, set_folded, set_came_from) = (bench.build.opened, folded.setter(), came_from.setter());
    use_effect_with((scene, tab), move |_| set_folded.set(false));
    use_effect_with(rows.clone(), move |_| set_came_from.set(Vec::new()));

    let wgsl = bench.build.lowered().filter(|_| tab == Tab::Wgsl).map(|lowered| {
        lowered.vertex_wgsl.as_ref().filter(|_| bench.state.lists_vertex).unwrap_or(&lowered.wgsl).clone()
    });
    let text = rows.as_ref().map(|rows| rows.listing().text.clone()).or(wgsl);
    let key = tab as usize;
    let content = match (&rows, text.clone()) {
        (Some(rows), _) => {
            html!(<ListingText {key} rows={rows.clone()} handle={handle.clone()} came_from={came_from.clone()} />)
        }
        (None, Some(text)) => {
            html!(<CodeView {key} {scene} language={Language::Wgsl} label="WGSL" {text} guide={Silent.shared()} handle={handle.clone()} />)
        }
        _ if tab == Tab::Reflection && bench.module().is_some() => reflection(),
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
    let stale = bench.build.is_broken() && bench.module().is_some() && !matches!(rows, Some(Rows::Invalid(_)));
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
                    <export::Downloads />
                </div>
            }
            if tab == Tab::Optimised {
                {notice(Icon::Info, html!("This is Triptych's own optimiser, not spirv-opt. Dimmed source needs no instruction."), None)}
            }
            if bench.trace().is_some() { {stepper(bench.clone())} }
            <div class={classes!("fill", stale.then_some("stale"))}>
                {content}
                if stale { {badge("warning", "Stale")} }
            </div>
            if !bare { <status::StatusBar {rows} view={handle} {came_from} /> }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct TextProps {
    rows: Rows,
    handle: CodeHandle,
    came_from: UseStateHandle<Vec<Position>>,
}

/// The part of the pane that shows the focus.
#[component]
fn ListingText(TextProps { rows, handle, came_from }: &TextProps) -> Html {
    let bench = use_bench();
    let focused = use_focus();
    following::use_following(&bench, &focused, rows, handle);
    let scene = bench.build.opened;
    let listing = rows.listing();
    let guide = ListingGuide { bench, focused, rows: rows.clone(), view: handle.clone(), came_from: came_from.clone() };
    html! {
        <CodeView {scene} language={Language::Listing} label="SPIR-V listing" text={listing.text.clone()}
            sections={listing.sections.clone()} guide={guide.shared()} handle={handle.clone()} />
    }
}

/// Why the tab has nothing to show.
fn absence(bench: &Workbench, tab: Tab) -> Html {
    let refusal = bench.build.lowered.get().and_then(|lowered| lowered.as_ref().err());
    let not_optimised = bench.optimised.get().and_then(|it| it.as_ref().err()).or(bench.optimised.failure.as_ref());
    if let Some(message) = not_optimised {
        return empty(Icon::Info, html!(format!("This cannot be optimised: {message}.")));
    }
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
    let assembly = use_answer_by(later::disassemble, words(Tab::Assembly).map(|words| Disassemble { words }));
    let before = bench.pinned.module.as_ref().map(|module| module.words.clone());
    let comparison =
        use_answer_by(later::compare, before.zip(words(Tab::Diff)).map(|(before, after)| Compare { before, after }));
    match tab {
        Tab::Listing => match bench.build.validation().and_then(|validation| validation.refused.clone()) {
            Some(refused) => Some(Rows::Invalid(refused.into())),
            None => bench.build.module.clone().map(Rows::Listing),
        },
        Tab::Optimised => bench.optimised.get().and_then(|it| it.clone().ok()).map(|it| Rows::Optimised(it.into())),
        Tab::Assembly => assembly.value.map(Rows::Assembly),
        Tab::Diff => comparison.value.map(Rows::Comparison),
        Tab::Wgsl | Tab::Reflection => None,
    }
}

#[component]
fn Reflection() -> Html {
    let bench = &use_bench();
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

view_on_first_use! {
    in more;

    fn reflection() -> Html {
        html!(<Reflection />)
    }

    fn stepper(bench: Workbench) -> Html {
        inspector::toolbar(&bench).unwrap_or_default()
    }
}
