//! Changes to a scene as a whole. Each function gives the scenes to try, of which the last is tried first.

use triptych_frame::{has_state, replayed_moment};
use triptych_pipeline::outline;
use triptych_scene::{File, Pass, PassKind, Role, Scene, Shader};
use triptych_spirv::listing::is_listing;
use triptych_spirv::{Module, words_from_bytes};

use crate::glsl::format::format;
use crate::glsl::pieces::{directives, pieces};

pub fn shaders(scene: &Scene) -> impl Iterator<Item = (&Pass, Shader)> {
    scene.passes.iter().flat_map(|pass| pass.shaders.iter().map(move |shader| (pass, *shader)))
}

pub fn is_glsl(file: &File) -> bool {
    file.module.is_none() && !is_listing(&file.text)
}

/// The lines of all its files. Each instruction of a binary counts as one.
pub fn line_count(scene: &Scene) -> usize {
    let instructions = |bytes: &[u8]| Some(Module::split(&words_from_bytes(bytes).ok()?).ok()?.instructions().count());
    let lines = |file: &File| file.module.as_deref().and_then(instructions).unwrap_or(file.text.lines().count());
    scene.files.iter().map(lines).sum()
}

/// `None` if the change changes nothing.
fn changed(scene: &Scene, change: impl FnOnce(&mut Scene)) -> Option<Scene> {
    let mut candidate = scene.clone();
    change(&mut candidate);
    (candidate != *scene).then_some(candidate)
}

/// A buffer that is left alone becomes the image, so that its file is all there is to the scene.
pub fn drop_pass(scene: &Scene) -> Vec<Scene> {
    if let [only] = &scene.passes[..] {
        let is_idle_buffer = only.kind == PassKind::Buffer && only.reads().next().is_none();
        let as_image = || changed(scene, |scene| scene.passes[0].kind = PassKind::Image);
        return Vec::from_iter(is_idle_buffer.then(as_image).flatten());
    }
    let mut order = Vec::from_iter(0..scene.passes.len());
    order.sort_by_key(|index| *index != scene.shown_pass());
    order.into_iter().filter_map(|index| changed(scene, |scene| _ = scene.remove_pass(index))).collect()
}

/// Leaves one shader of a pair.
pub fn drop_stage(scene: &Scene) -> Vec<Scene> {
    let pairs = (0..scene.passes.len()).filter(|index| scene.passes[*index].is_on_mesh());
    let without = |(pass, stage): (usize, usize)| {
        let mut candidate = scene.clone();
        let dropped = candidate.passes[pass].shaders.remove(stage);
        candidate.remove_file(dropped.file).map(|_| candidate)
    };
    pairs.flat_map(|pass| [(pass, 1), (pass, 0)]).filter_map(without).collect()
}

/// An earlier frame takes fewer frames to reach.
pub fn rewind(scene: &Scene) -> Vec<Scene> {
    let now = scene.view.moment;
    let at = |frame| changed(scene, |scene| scene.view.moment = replayed_moment(frame, &now));
    if has_state(scene) { [now.frame / 2, 0].into_iter().filter_map(at).collect() } else { Vec::new() }
}

/// Leaves each shader as one tidy text without macros.
pub fn expand(scene: &Scene) -> Vec<Scene> {
    let mut expanded = scene.clone();
    for (pass, shader) in shaders(scene) {
        let program = scene.program_of(pass, shader);
        if is_glsl(program.main()) {
            // A file that is compiled in two ways has no one expansion.
            let is_shared = shaders(scene).filter(|(_, other)| other.file == shader.file).count() > 1;
            let Some(text) = outline::expand(&program).filter(|_| !is_shared) else { return Vec::new() };
            expanded.files[shader.file as usize].text = format(&text);
        }
    }
    for file in (0..scene.files.len() as u32).rev() {
        expanded.remove_file(file);
    }
    expanded.passes.iter_mut().for_each(|pass| pass.options.defines.clear());
    Vec::from_iter((expanded != *scene).then_some(expanded))
}

/// For a fact that needs the macros: puts the text of Common or of an included file where it is read.
pub fn paste_file(scene: &Scene) -> Vec<Scene> {
    let paste = |index: u32| {
        let mut candidate = scene.clone();
        let pasted = candidate.remove_file(index)?.file;
        for reader in candidate.files.iter_mut().filter(|file| is_glsl(file)) {
            reader.text = with_included(&reader.text, &pasted);
            if pasted.role == Role::Common && reader.role == Role::Shader {
                reader.text = with_common(&reader.text, &pasted.text);
            }
        }
        Some(candidate)
    };
    (0..scene.files.len() as u32).filter_map(paste).collect()
}

fn with_included(text: &str, file: &File) -> String {
    let leaf = |path: &str| path.rsplit('/').next().map(String::from);
    let mut pasted = String::from(text);
    for directive in directives(&pieces(text)).rev().filter(|piece| piece.directive_name() == Some("include")) {
        if directive.text.split(['"', '<', '>']).nth(1).and_then(leaf) == leaf(&file.name) {
            pasted.replace_range(directive.range(), &file.text);
        }
    }
    pasted
}

fn with_common(text: &str, common: &str) -> String {
    match pieces(text).first().filter(|first| first.directive_name() == Some("version")) {
        Some(version) => format!("{}\n{common}\n{}", version.text, &text[version.range().end..]),
        None => format!("{common}\n{text}"),
    }
}

/// For a shader that keeps its macros.
pub fn tidy(scene: &Scene) -> Vec<Scene> {
    let tidied = |(index, file): (usize, &File)| {
        let text = Some(format(&file.text)).filter(|text| is_glsl(file) && format(text) == *text)?;
        changed(scene, |scene| scene.files[index].text = text)
    };
    scene.files.iter().enumerate().filter_map(tidied).collect()
}

/// Drops a value, the binding of a texture, or a `-D`.
pub fn drop_setting(scene: &Scene) -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut offer = |change: &dyn Fn(&mut Scene)| scenes.extend(changed(scene, change));
    for name in scene.values.keys() {
        offer(&|scene| _ = scene.values.remove(name));
    }
    for (index, pass) in scene.passes.iter().enumerate() {
        for path in pass.textures.keys() {
            offer(&|scene| _ = scene.passes[index].textures.remove(path));
        }
        for define in 0..pass.options.defines.len() {
            offer(&|scene| _ = scene.passes[index].options.defines.remove(define));
        }
    }
    scenes
}
