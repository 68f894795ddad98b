//! Holds an element's `uniforms` and `textures` against its shader.

use super::attributes::complaint;
use crate::browser::worker::ask;
use triptych_protocol::{CheckInputs, Compile, Misfit};
use triptych_scene::{Inputs, OnMesh, Scene};

/// Takes back each choice that the shader cannot take as it is, and gives a sentence for each. `base` has the choices
/// from before the attributes were applied: those of a link may be older than its source, and are left alone.
pub async fn refuse_misfits(scene: &mut Scene, base: &Inputs) -> Vec<String> {
    let pass = scene.shown_pass();
    if scene.inputs(pass) == *base {
        return Vec::new();
    }
    let Some(mut misfits) = misfits_of(scene, pass).await else { return Vec::new() };
    // The passes share their values, so one that any of them takes is known.
    for other in (0..scene.passes.len()).filter(|other| *other != pass) {
        let theirs = misfits_of(scene, other).await.unwrap_or_default();
        let is_unknown_there =
            |name: &String| theirs.iter().any(|it| it.is_unknown && !it.is_texture && it.name == *name);
        misfits.retain(|misfit| misfit.is_texture || !misfit.is_unknown || is_unknown_there(&misfit.name));
    }

    let (values, textures) = (&mut scene.values, &mut scene.passes[pass].textures);
    let mut complaints = Vec::new();
    for misfit in misfits {
        let name = &misfit.name;
        if misfit.is_texture && textures.get(name) != base.textures.get(name) {
            textures.remove(name);
            complaints.push(complaint("textures", &misfit.message));
        } else if !misfit.is_texture && values.get(name) != base.values.get(name) {
            values.remove(name);
            values.extend(base.values.get(name).map(|old| (name.clone(), old.clone())));
            complaints.push(complaint("uniforms", &misfit.message));
        }
    }
    complaints
}

async fn misfits_of(scene: &Scene, pass: usize) -> Option<Vec<Misfit>> {
    let module = ask(Compile { program: scene.program(pass) }).await.ok()?.module?;
    let mesh = module
        .vertex
        .clone()
        .map(|vertex| Box::new(OnMesh { vertex, draw: scene.passes[pass].draw.clone(), geometry: None }));
    ask(CheckInputs { words: module.words.clone(), inputs: Inputs { mesh, ..scene.inputs(pass) } }).await.ok()
}
