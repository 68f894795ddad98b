//! Adding a file or a pass.

use super::files::ADVICE;
use super::naming::{DialogProps, NameForm};
use crate::mesh::put_on_mesh;
use crate::model::{Action, PassAction, use_bench};
use crate::project::FromComputer;
use crate::widgets::{Dialog, field};
use triptych_scene::{COMMON, PassKind, Stage};
use yew::prelude::*;

const KINDS: [(PassKind, &str); 4] = [
    (PassKind::Buffer, "Floats for each pixel, which other passes and the next frame can read."),
    (PassKind::Cube, "The six faces of a cube texture."),
    (PassKind::Compute, "A compute shader, with buffers and an image that other passes can read."),
    (PassKind::Sound, "Stereo samples, from mainSound."),
];

#[component]
pub fn AddDialog(props: &DialogProps) -> Html {
    let bench = &use_bench();
    let scene = bench.scene();
    let finish = props.finish(bench);
    let initial = if scene.common().is_none() { COMMON } else { "" };
    let taken: Vec<_> = scene.files.iter().map(|file| file.name.clone()).collect();
    let offer = |(kind, about): (PassKind, &'static str)| {
        let name = scene.next_pass_name(kind)?;
        let onclick = finish.reform(move |_| Action::Pass(PassAction::Add(kind)));
        Some(html!(<li><button type="button" {onclick}><b>{name}</b><span class="muted">{about}</span></button></li>))
    };
    let offers: Vec<_> = KINDS.into_iter().filter_map(offer).collect();
    let is_flat = matches!(bench.pass().kind, PassKind::Image | PassKind::Buffer) && !bench.pass().is_on_mesh();
    let stage = bench.build.compiled.get().and_then(|compiled| compiled.resolved).map(|resolved| resolved.stage);
    let may_go_on_mesh =
        is_flat && bench.mapped_module().is_some() && matches!(stage, Some(Stage::Vertex | Stage::Fragment));
    let put = put_on_mesh(bench);
    html! {
        <Dialog title="Add a file or a pass" onclose={&props.onclose}>
            <NameForm {initial} placeholder="noise.glsl" {taken} advice={ADVICE} verb="Add" onsubmit={finish.reform(Action::AddFile)} />
            {field("Or take files from your computer", html!(<FromComputer may_open=true ondone={&props.onclose} />))}
            if may_go_on_mesh {
                {field("Or draw it on a mesh", html!(<ul class="gallery single"><li>
                    <button type="button" onclick={props.onclose.reform(move |event| put.emit(event))}>
                        <b>{"Put it on a mesh"}</b><span class="muted">{"Adds the other of a vertex and a fragment shader, for you to edit."}</span>
                    </button>
                </li></ul>))}
            }
            if !offers.is_empty() {
                {field("Or add a pass", html!(<ul class="gallery single">{for offers}</ul>))}
            }
        </Dialog>
    }
}
