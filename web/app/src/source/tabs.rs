//! The scene's passes and other files, as tabs.

use super::{add::AddDialog, files::FileDialog, passes::PassDialog};
use crate::model::{Action, PassAction, Workbench, use_bench};
use crate::project::{FileList, has_includes, watch_unused_files};
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Icon, set_on, tabs};
use triptych_scene::{PassKind, Role};
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether files and passes cannot be added or changed.
    pub fixed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Add,
    File,
    Pass,
    List,
}

/// The only pass goes by the name of its file, so that someone who pastes a shader meets no passes.
fn pass_tabs(bench: &Workbench) -> impl Iterator<Item = (Html, bool, Callback<MouseEvent>)> {
    let scene = bench.scene();
    let stages = scene.passes.iter().enumerate().flat_map(|(index, pass)| {
        let vertex = pass.vertex_shader().map(|vertex| (index, vertex.file, true));
        vertex.into_iter().chain([(index, pass.shader().file, false)])
    });
    stages.map(move |(index, file, is_vertex)| {
        let pass = &scene.passes[index];
        let mut name = if scene.passes.len() > 1 { &pass.name } else { &scene.files[file as usize].name }.clone();
        if pass.vertex_shader().is_some_and(|vertex| scene.passes.len() > 1 || vertex.file == pass.shader().file) {
            name += if is_vertex { " (vertex)" } else { " (fragment)" };
        }
        let is_open = index == bench.state.pass && file == scene.view.file && is_vertex == bench.state.lists_vertex;
        let open = bench.on(move |_| match is_vertex {
            true => Action::Change(Box::new(move |state| state.open_vertex_shader(index))),
            false => Action::Pass(PassAction::Open(index)),
        });
        (label(bench, &name, bench.builds[index].has_errors_in(file, true)), is_open, open)
    })
}

fn file_tabs(bench: &Workbench, unused: &[u32]) -> impl Iterator<Item = (Html, bool, Callback<MouseEvent>)> {
    let scene = bench.scene();
    (0..).zip(&scene.files).filter(|(_, file)| file.role != Role::Shader).map(move |(index, file)| {
        let has_errors = bench.builds.iter().any(|build| build.has_errors_in(index, false));
        let mut label = label(bench, &file.name, has_errors);
        if file.role == Role::Include && unused.contains(&index) {
            label = html!(<span class="unused" title="Nothing includes this file">{label}</span>);
        }
        (label, index == scene.view.file, bench.on(move |_| Action::ShowFile(index)))
    })
}

fn label(bench: &Workbench, name: &str, has_errors: bool) -> Html {
    html! {
        <>
            {if name.is_empty() { "Source" } else { name }}
            if has_errors && bench.scene().files.len() > 1 {
                <span class="tab-error" title="It has errors">{Icon::Error.view()}</span>
            }
        </>
    }
}

/// Scrolls the strip alone, and not the page around an embed.
fn reveal_chosen_tab(node: &NodeRef) {
    let tab = node.cast::<Element>().and_then(|node| node.query_selector("[aria-selected=true]").ok()?);
    let Some((strip, tab)) = tab.as_ref().and_then(|tab| tab.parent_element()).zip(tab) else { return };
    let (frame, place) = (strip.get_bounding_client_rect(), tab.get_bounding_client_rect());
    let by = (place.right() - frame.right()).max(0.0).min(place.left() - frame.left());
    strip.set_scroll_left(strip.scroll_left() + by.ceil() as i32);
}

#[component]
pub fn SourceTabs(Props { fixed }: &Props) -> Html {
    let bench = &use_bench();
    let sheet = use_state(|| None::<Sheet>);
    let onclose = set_on(&sheet, None);
    let unused = use_state_eq(Vec::new);
    let strip = use_node_ref();
    let (scene, node) = (bench.scene(), strip.clone());
    use_effect_with((bench.state.opened, scene.view.file, scene.files.len()), move |_| reveal_chosen_tab(&node));
    let settings = match bench.file().role {
        Role::Shader if scene.passes.len() == 1 && scene.files.len() > 1 => Some(("Rename this file", Sheet::File)),
        Role::Shader if bench.pass().kind == PassKind::Image => None,
        Role::Shader => Some(("Rename, move or remove this pass", Sheet::Pass)),
        Role::Common | Role::Include => Some(("Rename or remove this file", Sheet::File)),
    };
    html! {
        <>
            <div class="file-tabs" ref={strip} ondblclick={(!fixed).then(|| set_on(&sheet, Some(settings.map_or(Sheet::File, |it| it.1))))}>
                {tabs("Files", pass_tabs(bench).chain(file_tabs(bench, &unused)).collect())}
            </div>
            if !fixed {
                if has_includes(scene) {
                    {Button::icon(Icon::List, "All files").on(set_on(&sheet, Some(Sheet::List)))}
                    {watch_unused_files(unused.setter())}
                }
                {Button::icon(Icon::Plus, "Add a file or a pass").on(set_on(&sheet, Some(Sheet::Add)))}
                if let Some((label, opened)) = settings {
                    {Button::icon(Icon::Edit, label).on(set_on(&sheet, Some(opened)))}
                }
            }
            if let Some(sheet) = *sheet { {dialog(sheet, (*unused).clone(), onclose)} }
        </>
    }
}

view_on_first_use! {
    in more;

    fn dialog(sheet: Sheet, unused: Vec<u32>, onclose: Callback<()>) -> Html {
        match sheet {
            Sheet::Add => html!(<AddDialog {onclose} />),
            Sheet::File => html!(<FileDialog {onclose} />),
            Sheet::List => html!(<FileList {unused} {onclose} />),
            Sheet::Pass => html!(<PassDialog {onclose} />),
        }
    }
}
