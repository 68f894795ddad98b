//! The part of the Inputs panel that says what is drawn, and how.

use super::change;
use super::opening::read_mesh;
use crate::browser::worker::use_answer;
use crate::inputs::{menu, row};
use crate::model::{Workbench, use_bench};
use crate::widgets::{Button, Icon, NumberField, checkbox, click_on, files_input, section};
use std::fmt::Display;
use triptych_protocol::{DescribeMesh, MeshSetup};
use triptych_scene::{Attribute, Blend, Cull, Depth, Draw, Mesh, Orbit, Primitive, Solid, View};
use yew::prelude::*;

fn set<T: 'static>(bench: &Workbench, apply: impl Fn(&mut Draw, T) + Clone + 'static) -> Callback<T> {
    bench.on(move |value| {
        let apply = apply.clone();
        change(move |state| state.change_draw(|draw| apply(draw, value)))
    })
}

fn words<T: Copy + Display>(all: &[T]) -> Vec<(String, T)> {
    all.iter().map(|word| (word.to_string(), *word)).collect()
}

/// The first is `auto`, with what that comes to.
fn open_words<T: Copy + Display>(all: &[T], usual: Option<impl Display>) -> Vec<(String, Option<T>)> {
    let auto = usual.map_or("auto".into(), |usual| format!("{usual} (auto)"));
    [(auto, None)].into_iter().chain(all.iter().map(|word| (word.to_string(), Some(*word)))).collect()
}

fn setting(name: &str, controls: Html) -> Html {
    row(name, "", true, controls, None)
}

fn name_of(mesh: &Mesh) -> String {
    match mesh {
        Mesh::Solid(solid) => solid.to_string(),
        Mesh::File(file) => file.name.clone(),
        Mesh::Vertices(_) => "a count of vertices".into(),
    }
}

#[component]
pub fn Settings() -> Html {
    let bench = &use_bench();
    let mut run = bench.builds[bench.state.pass].run(&Default::default(), View::default(), [1; 2]);
    run.iter_mut().flat_map(|run| &mut run.inputs.mesh).for_each(|mesh| mesh.geometry = None);
    let described = use_answer(run.filter(|run| run.inputs.mesh.is_some()).map(DescribeMesh));
    let setup = described.get().and_then(|described| described.as_ref().ok());
    let draw = &bench.pass().draw;

    let primitives = open_words(Primitive::ALL, setup.map(|it| it.primitive).filter(|_| draw.primitive.is_none()));
    let set_instances = set(bench, |draw, count: f64| draw.instances = Some(count as u32).filter(|count| *count != 1));
    let has_own_vertex_file =
        bench.pass().vertex_shader().is_some_and(|vertex| vertex.file != bench.pass().shader().file);
    let settings = html! {
        <>
            <MeshChoice usual={setup.map(|setup| setup.mesh.clone())} />
            {setting("Draw", html!(<>
                {menu("Primitive".into(), primitives, &draw.primitive, set(bench, |draw, it| draw.primitive = it))}
                {checkbox("Wireframe", draw.wireframe, set(bench, |draw, it| draw.wireframe = it))}
            </>))}
            {setting("Instances", html!(<NumberField label="Instances" value={f64::from(draw.instances.unwrap_or(1))} onchange={set_instances} />))}
            {setting("Depth test", menu("Depth test".into(), words(Depth::ALL), &draw.depth, set(bench, |draw, it| draw.depth = it)))}
            {setting("Culling", menu("Culling".into(), words(Cull::ALL), &draw.cull, set(bench, |draw, it| draw.cull = it)))}
            {setting("Blending", menu("Blending".into(), words(Blend::ALL), &draw.blend, set(bench, |draw, it| draw.blend = it)))}
            if bench.builds[bench.state.pass].module.as_ref().is_some_and(|module| module.reads_camera) { {camera(bench)} }
            if has_own_vertex_file {
                <p>{Button::link("Take it off the mesh").on(bench.on(|_| change(|state| state.take_off_mesh())))}</p>
            }
        </>
    };
    html! {
        <>
            {section("Mesh", settings)}
            if let Some(setup) = setup.filter(|setup| !setup.attributes.is_empty()) { {section("Attributes", attributes(bench, setup))} }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ChoiceProps {
    /// What the mesh has come to.
    usual: Option<Mesh>,
}

#[component]
fn MeshChoice(ChoiceProps { usual }: &ChoiceProps) -> Html {
    let bench = &use_bench();
    let picker = use_node_ref();
    let complaint = use_state(|| None::<String>);
    let chosen = &bench.pass().draw.mesh;
    let count = match chosen.as_ref().or(usual.as_ref()) {
        Some(Mesh::Vertices(count)) => Some(*count),
        _ => None,
    };
    let auto =
        usual.as_ref().filter(|_| chosen.is_none()).map_or("auto".into(), |it| format!("{} (auto)", name_of(it)));
    let own = chosen.clone().filter(|mesh| matches!(mesh, Mesh::File(_)));
    let meshes = Solid::ALL.iter().copied().map(Mesh::Solid).chain([Mesh::Vertices(count.unwrap_or(3))]).chain(own);
    let named = [(auto, None)].into_iter().chain(meshes.map(|mesh| (name_of(&mesh), Some(mesh)))).collect();

    let choose = set(bench, |draw, mesh| draw.mesh = mesh);
    let (take, complain) = (choose.clone(), complaint.setter());
    let open = Callback::from(move |files| {
        let (take, complain) = (take.clone(), complain.clone());
        wasm_bindgen_futures::spawn_local(async move {
            complain.set(read_mesh(files).await.map(|mesh| take.emit(Some(mesh))).err());
        });
    });
    let set_count = choose.reform(|count: f64| Some(Mesh::Vertices(count as u32)));
    let controls = html! {
        <>
            {menu("Mesh".into(), named, chosen, choose)}
            if let Some(count) = count { <NumberField label="Vertices" value={f64::from(count)} onchange={set_count} /> }
            if let Some(why) = &*complaint { <span class="alarm" role="alert">{why}</span> }
            {files_input(&picker, Some(".obj,.gltf,.glb,.bin"), open)}
        </>
    };
    row("Shape", "", true, controls, Some(Button::icon(Icon::Open, "Open an OBJ or glTF file").on(click_on(&picker))))
}

/// The camera in degrees, for those who do not drag.
fn camera(bench: &Workbench) -> Html {
    let orbit = bench.scene().view.moment.pointer.orbit;
    let field = |label: &'static str, value: f64, apply: fn(&mut Orbit, f64)| {
        let onchange = bench.on(move |value| change(move |state| state.change_orbit(|orbit| apply(orbit, value))));
        html!(<NumberField {label} value={(value * 100.0).round() / 100.0} {onchange} />)
    };
    let fields = html! {
        <div class="components">
            {field("Camera yaw", (orbit.yaw + Orbit::START.yaw).to_degrees(), |orbit, it| orbit.yaw = it.to_radians() - Orbit::START.yaw)}
            {field("Camera pitch", (orbit.pitch + Orbit::START.pitch).to_degrees(), |orbit, it| orbit.pitch = it.to_radians() - Orbit::START.pitch)}
            {field("Camera distance", orbit.zoom.exp2(), |orbit, it| orbit.zoom = it.max(f64::MIN_POSITIVE).log2())}
        </div>
    };
    let reset = bench.on(|_| change(|state| state.change_orbit(|orbit| *orbit = Orbit::default())));
    let reset = (orbit != Orbit::default()).then(|| Button::icon(Icon::Reset, "Reset the camera").on(reset));
    row("Camera", "yaw, pitch, distance", true, fields, reset)
}

fn attributes(bench: &Workbench, setup: &MeshSetup) -> Html {
    let attribute = |(name, suggested): &(String, Attribute)| {
        let key = name.clone();
        let rebind = set(bench, move |draw, attribute| match attribute {
            Some(attribute) => _ = draw.attributes.insert(key.clone(), attribute),
            None => _ = draw.attributes.remove(&key),
        });
        // A value that has been set makes a constant of it.
        let usual = if bench.scene().values.contains_key(name) { Attribute::Constant } else { *suggested };
        let chosen = bench.pass().draw.attributes.get(name).copied();
        setting(name, menu(format!("{name} attribute"), open_words(Attribute::ALL, Some(usual)), &chosen, rebind))
    };
    setup.attributes.iter().map(attribute).collect()
}
