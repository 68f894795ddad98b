//! The left pane: the scene's files, how they are compiled, and their problems.

mod add;
mod channels;
mod files;
mod guide;
mod naming;
mod options;
mod passes;
mod problems;
mod tabs;

use crate::code::{CodeHandle, CodeView, Guide, Language};
use crate::draw::use_drawing;
use crate::model::{Action, Focus, Focused, Loss, Panel, Shared, Workbench, use_bench, use_focus};
use crate::undo;
use crate::widgets::{Button, Icon, count, empty, set_on, spacer, view_on_first_use};
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use triptych_protocol::Position;
use triptych_scene::Scene;
use yew::prelude::*;

/// How long the pointer rests before the other pane scrolls to follow it.
pub const DWELL_MS: u32 = 220;

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or(true)]
    pub editable: bool,
    /// Leaves out the options and the means to add files.
    #[prop_or_default]
    pub bare: bool,
}

#[component]
pub fn SourcePane(&Props { editable, bare }: &Props) -> Html {
    let bench = &use_bench();
    let handle = (*use_memo((), |()| CodeHandle::default())).clone();
    let shows_options = use_state(|| false);
    let reducing = use_state(|| false);
    let profiled = (bench.state.panel == Panel::Profile).then_some("profiled");
    let shader = &bench.scene().files[bench.pass().shader().file as usize];
    let module = &shader.module;
    let bare_module = bench.file().module.as_ref().filter(|_| bench.file().text.is_empty());
    let editable = editable && module.is_none();
    html! {
        <section class={classes!("pane", "source-pane", bench.build.is_broken().then_some("broken"), profiled)} aria-label="Source">
            if !bare || bench.scene().files.len() > 1 || bench.pass().is_on_mesh() {
                <div class="bar">
                    <tabs::SourceTabs fixed={bare || module.is_some()} />
                    {spacer()}
                    if !bare {
                        {Button::icon(Icon::Reduce, "Reduce").hint("Reduce: shrink the shader to a small repro").on(set_on(&reducing, true))}
                    }
                    if bare_module.is_none() {
                        {Button::icon(Icon::Search, "Search the source").on(handle.command("search"))}
                    }
                </div>
            }
            if let Some(module) = bare_module {
                {binary(bench, module.len())}
            } else {
                <SourceText {editable} {handle} />
            }
            {problems::list(bench, (!bare).then(|| set_on(&shows_options, true)))}
            {problems::elsewhere(bench)}
            if !bare { {crate::project::missing_includes(bench)} }
            if !bare { {problems::misplaced(bench)} }
            if !bare { {undo::offer(bench, Loss::is_of_source)} }
            if !bare { <options::Reminder /> }
            // A component that shows nothing finds its place by the next node, so that node must be one that stays.
            {""}
            if !bare { {channels::strip(bench)} }
            if bench.is_listing() && !bare {
                <div class="bar foot"><span class="clipped">{"Read as a listing, and assembled"}</span></div>
            } else if module.is_none() && !bare {
                <options::OptionsBar open={shows_options} />
            } else if !shader.text.is_empty() && !bare {
                {embedded(bench)}
            }
            if *reducing { {reduce_dialog(set_on(&reducing, false))} }
        </section>
    }
}

view_on_first_use! {
    in tools;
    fn reduce_dialog(onclose: Callback<()>) -> Html { html!(<crate::reduce::ReduceDialog {onclose} />) }
}

#[derive(PartialEq, Properties)]
struct TextProps {
    editable: bool,
    handle: CodeHandle,
}

/// The part of the pane that shows the focus.
#[component]
fn SourceText(&TextProps { editable, ref handle }: &TextProps) -> Html {
    let bench = &use_bench();
    let focused = use_focus();
    let drawing = use_drawing();
    use_following(bench, &focused, handle);

    let shown = bench.scene().view.file;
    let file = bench.file();
    let text = use_memo((Shared::from(bench.state.scene.clone()), shown), |_| file.text.clone());
    let compiled = bench.build.compiled.value.clone();
    let underlines = Shared::from(use_memo((compiled, shown), |(compiled, shown)| {
        compiled.as_ref().map(|compiled| problems::underlines(&compiled.problems, *shown)).unwrap_or_default()
    }));
    let banded = use_banded_lines(bench);
    let refused = drawing.refused_place(bench);
    let guide =
        guide::SourceGuide { bench: bench.clone(), focused, file: shown, banded, refused, is_drawn: drawing.settled };
    html! {
        <CodeView language={Language::Glsl} label="GLSL source" {editable} {underlines} handle={handle.clone()}
            scene={bench.state.opened} file={format!("{shown} {}", file.name)} {text} guide={guide.shared()} />
    }
}

fn binary(bench: &Workbench, bytes: usize) -> Html {
    let name = &bench.file().name;
    let start = bench.on(|_| Action::Open(Box::new(crate::shell::blank_scene())));
    let message = format!(
        "{name} is a SPIR-V module of {}, and has no source: -g or -gVS would embed it. ",
        count(bytes, "byte")
    );
    let listing = bench.module().map(|module| (format!("{}.txt", bench.stem()), module.listing.text.clone()));
    let edit = listing.map(|(name, text)| {
        let open = bench.on(move |_| Action::Open(Box::new(Scene::new(&name, &*text))));
        html!(<span class="action">{Button::text("Edit it as a listing").on(open)}</span>)
    });
    empty(Icon::List, html!(<>{message}{Button::link("Start a new shader").on(start)}{edit}</>))
}

/// Says where the text is from, and offers to compile it in the module's place.
fn embedded(bench: &Workbench) -> Html {
    let (scene, file) = (bench.state.scene.clone(), bench.pass().shader().file as usize);
    let compile = bench.on(move |_| {
        let mut scene = Box::new((*scene).clone());
        let file = &mut scene.files[file];
        file.module = None;
        file.name = file.name.trim_end_matches(".spv").into();
        Action::Open(scene)
    });
    html! {
        <div class="bar foot">
            <span class="clipped">{"The source that the module embeds"}</span>
            {spacer()}
            {Button::link("Edit a copy").on(compile)}
        </div>
    }
}

/// For each line of the shown file, whether it gave instructions in a function.
#[hook]
fn use_banded_lines(bench: &Workbench) -> Rc<Vec<bool>> {
    use_memo((bench.build.module.clone(), bench.scene().view.file), |(module, file)| {
        let instructions = module.iter().flat_map(|module| &module.instructions).filter(|each| each.in_function);
        let origins = instructions.filter_map(|each| each.origin).filter(|origin| origin.file == *file);
        let mut banded = Vec::new();
        for line in origins.map(|origin| origin.range.start.line as usize) {
            banded.resize(banded.len().max(line + 1), false);
            banded[line] = true;
        }
        banded
    })
}

/// Scrolls to a new scene's marked lines, to jumps, to the inspector's steps, and to what is pointed at in the listing.
#[hook]
fn use_following(bench: &Workbench, focused: &Focused, handle: &CodeHandle) {
    let (view, shown) = (handle.clone(), bench.scene().view.file);
    let marked = bench.scene().view.highlights.iter().find(|lines| lines.file == shown).map(|lines| lines.first);
    use_effect_with((bench.state.opened, bench.state.highlights_shown), move |_| {
        marked.inspect(|line| view.reveal(Position { line: line.saturating_sub(1), column: 0 }));
    });

    let view = handle.clone();
    use_effect_with(bench.state.jump.clone(), move |jump| {
        jump.as_ref().inspect(|place| view.put_caret(place.range.start));
    });

    let (view, dispatch) = (handle.clone(), bench.dispatch.clone());
    let stepped = bench.current_instruction().and_then(|instruction| bench.origin(instruction));
    use_effect_with(stepped, move |&place| {
        let timer = place.map(|place| {
            dispatch.dispatch(Action::ShowFile(place.file));
            Timeout::new(0, move || view.reveal(place.range.start))
        });
        move || drop(timer)
    });

    let view = handle.clone();
    let pointed = focused.link.filter(|link| matches!(link.focus, Focus::Listing { .. })).and_then(|link| link.place);
    use_effect_with(pointed.filter(|place| place.file == shown), move |&place| {
        let timer = place.map(|place| Timeout::new(DWELL_MS, move || view.reveal(place.range.start)));
        move || drop(timer)
    });
}
