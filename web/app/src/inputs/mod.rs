//! The Inputs panel, made from the module's reflection.

mod image;
mod number;
mod texture;

pub use image::read_image;
pub use texture::{ImageOpener, TextureChoice, menu, offered_sources};

use crate::browser::worker::use_answer;
use crate::model::{Dispatch, Shared, use_bench};
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Icon, count, empty, muted, section};
use number::NumberInput;
use texture::TextureInput;
use triptych_protocol::{Control, Controls, Group, ListInputs, TextureControl};
use triptych_scene::{Bytes, Inputs, Texture, View};
use yew::prelude::*;

#[component]
pub fn InputsPanel() -> Html {
    let bench = &use_bench();
    let scene = bench.scene();
    // Defaults do not depend on the values that are set.
    let textures = Inputs { textures: bench.pass().textures.clone(), ..Inputs::default() };
    let view = View { moment: scene.view.moment, ..View::default() };
    let mut run = bench.builds[bench.state.pass].run(&textures, view, bench.size());
    // Of an image they depend on the size alone.
    run.iter_mut().flat_map(|run| &mut run.inputs.texels).for_each(|texels| texels.rgba = Bytes::default());
    let meshes = run.iter_mut().flat_map(|run| &mut run.inputs.mesh);
    meshes.for_each(|mesh| mesh.geometry.iter_mut().for_each(|it| (it.vertices, it.triangles) = Default::default()));
    let question = use_mut_ref(|| None);
    // The list stays while an image is decoded.
    if run.is_some() || bench.module().is_none() {
        question.replace(run.map(|run| ListInputs { run }));
    }
    let controls = use_answer(question.borrow().clone());
    let has_stage_inputs =
        controls.get().is_some_and(|it| it.values.iter().any(|it| it.used && it.group == Group::StageInput));
    html! {
        <>
        if bench.pass().is_on_mesh() { {crate::mesh::settings()} }
        if bench.build.is_kernel() {
            {crate::kernel::inputs()}
            if let Some(controls) = controls.value.filter(|it| !it.values.is_empty() || !it.textures.is_empty()) {
                <List {controls} inputs={bench.inputs()} dispatch={&bench.dispatch} />
            }
        } else if let Some(controls) = controls.value {
            <List {controls} inputs={bench.inputs()} dispatch={&bench.dispatch} />
            if has_stage_inputs && !bench.pass().is_on_mesh() {
                <div class="section row wrapping">
                    {Button::text("Put it on a mesh").on(crate::mesh::put_on_mesh(bench))}
                    <span class="muted">{"A vertex shader then gives the stage inputs."}</span>
                </div>
            }
            <p class="hint">
                {Icon::Inspect.view()}
                {if bench.takes_clicks() { "Shift-click" } else { "Click" }}
                {" the picture to see every value at a pixel."}
            </p>
        }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    controls: Shared<Controls>,
    inputs: Inputs,
    dispatch: Dispatch,
}

/// Apart from the panel, so that an edit which leaves the inputs alone does not render hundreds of controls.
#[component]
fn List(ListProps { controls, inputs, dispatch }: &ListProps) -> Html {
    if controls.values.is_empty() && controls.textures.is_empty() {
        return empty(Icon::Settings, html!("This shader has no uniforms, textures or stage inputs."));
    }
    let number = |control: &Control| number_input(control, inputs, dispatch);
    let texture = |control: &TextureControl| {
        let texture = control.names.iter().find_map(|name| inputs.textures.get(name)).cloned().unwrap_or_default();
        texture_input(control.clone(), texture)
    };
    let sections = |used: bool| {
        let values: Vec<&Control> = controls.values.iter().filter(|control| control.used == used).collect();
        let groups = values.chunk_by(|one, next| one.group == next.group);
        let groups = groups.map(|group| section(group[0].group.title(), group.iter().copied().map(number).collect()));
        let textures: Vec<Html> =
            controls.textures.iter().filter(|control| control.used == used).map(texture).collect();
        html!(<>{for groups}if !textures.is_empty() { {section("Textures", textures.into_iter().collect())} }</>)
    };
    let uses = controls.values.iter().map(|each| each.used).chain(controls.textures.iter().map(|each| each.used));
    let unused = uses.filter(|used| !used).count();
    html! {
        <>
            {sections(true)}
            if unused > 0 {
                <details class="unused"><summary>{count(unused, "unused input")}</summary>{sections(false)}</details>
            }
            if controls.omitted > 0 {
                <div class="section">{muted(format!("Not listed, and at their defaults: {} of long arrays.", count(controls.omitted, "part")))}</div>
            }
        </>
    }
}

pub fn number_input(control: &Control, inputs: &Inputs, dispatch: &Dispatch) -> Html {
    let is_own = |name: &&String| inputs.values.contains_key(*name) && control.path.ends_with(*name);
    let own_name = control.names.iter().map(|(name, _)| name).find(is_own).cloned();
    html!(<NumberInput control={control.clone()} chosen={control.chosen(inputs)} {own_name} {dispatch} />)
}

/// An input's name and type, its controls, and a button beside them.
pub fn row(name: &str, type_name: &str, used: bool, controls: Html, button: Option<Html>) -> Html {
    html! {
        <div class="input" role="group" aria-label={name.to_owned()}>
            <div class="name">{name}{" "}<small>{type_name}{if used { "" } else { ", unused" }}</small></div>
            <div class="controls">{controls}</div>
            {button.unwrap_or_default()}
        </div>
    }
}

view_on_first_use! {
    in more;

    fn texture_input(control: TextureControl, texture: Texture) -> Html {
        html!(<TextureInput {control} {texture} />)
    }
}
