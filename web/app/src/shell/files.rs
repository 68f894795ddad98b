//! Opening and saving files.

use super::import;
use crate::browser::download;
use crate::browser::glue::dropped_files;
use crate::browser::worker::ask;
use crate::mesh::{is_beside_mesh, is_mesh};
use crate::model::{Action, State, Workbench};
use crate::project;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::futures::{read_as_bytes, read_as_text};
use triptych_parts::on_first_use;
use triptych_protocol::{Unpack, is_binary};
use triptych_scene::{COMMON, COMMON_FILE, Program, Role, Scene, Stage};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;
use yew::prelude::*;

/// Above any scene file that the page can save, and within what it can hold.
const MOST_GIB: u32 = 1;

fn scene_of_text(name: &str, text: String) -> Result<Scene, String> {
    if Scene::is_json(text.as_bytes()) {
        return Scene::from_json(text.as_bytes()).map_err(|error| error.to_string());
    }
    if text.contains('\0') {
        return Err("it is neither SPIR-V nor text".into());
    }
    let mut scene = Scene::new(name, text);
    scene.passes[0].set_stage(Stage::of_file_name(name.rsplit('/').next().unwrap_or(name)));
    Ok(scene)
}

/// The scene of a scene file, a module, Shadertoy's JSON, or any text.
pub async fn read(file: File, warnings: &mut Vec<String>) -> Result<Scene, String> {
    if file.size() > f64::from(MOST_GIB << 30) {
        return Err(format!("it is larger than {MOST_GIB} GiB"));
    }
    let file = gloo::file::File::from(file);
    let name = file.name();
    let bytes = read_as_bytes(&file).await.map_err(|error| error.to_string())?;
    if is_binary(&bytes) || name.ends_with(".spv") {
        let sources = ask(Unpack { module: bytes.clone().into() }).await?;
        return Ok(Scene::from_module(name, bytes).with_embedded_source(sources));
    }
    // A scene file as we save it can be larger than a browser's longest string.
    if bytes.starts_with(b"{\"triptych\"") {
        return Scene::from_json(&bytes).map_err(|error| error.to_string());
    }
    drop(bytes);
    let text = read_as_text(&file).await.map_err(|error| error.to_string())?;
    if Scene::is_foreign_json(&text) { import::shadertoy(text, warnings).await } else { scene_of_text(&name, text) }
}

/// Whether Save gave this name to Common: `Common.glsl`, `Common.txt` in the first release, or `Common (1).glsl`.
pub fn is_common(name: &str) -> bool {
    let stem = name.strip_suffix(".glsl").or(name.strip_suffix(".txt")).unwrap_or(name);
    let copy = stem.strip_prefix(COMMON);
    copy.is_some_and(|copy| copy.chars().all(|letter| letter.is_ascii_digit() || " ()-".contains(letter)))
}

pub fn has_entry(text: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut names = text.match_indices("main").filter(|(at, _)| !text[..*at].ends_with(is_letter));
    names.any(|(at, name)| {
        let rest = &text[at + name.len()..];
        rest.starts_with("Image") || rest.trim_start().starts_with('(')
    })
}

/// The first source with an entry point is the shader, unless it is the channel of another. The others are Common, or are there to be included.
/// A vertex shader beside it makes a pair. Common alone joins the scene that is shown.
fn opening(mut scenes: Vec<Scene>) -> Result<Action, String> {
    let is_vertex = |scene: &Scene| scene.release.is_empty() && scene.main_file().is_vertex_shader();
    let is_fragment = |scene: &Scene| {
        let file = scene.main_file();
        let is_whole = file.module.is_some() || has_entry(&file.text);
        is_whole && !is_vertex(scene) && Stage::of_file_name(&file.name).is_none_or(|stage| stage == Stage::Fragment)
    };
    let vertex = scenes.iter().position(is_vertex).filter(|_| scenes.iter().any(is_fragment));
    let vertex = vertex.map(|at| scenes.remove(at).main_file().clone());
    if vertex.is_some() {
        scenes.sort_by_key(|scene| !is_fragment(scene));
    }
    let is_source = |scene: &Scene| scene.main_file().module.is_none() && scene.files.len() == 1;
    if scenes.len() > 1 && !scenes.iter().all(is_source) {
        return Err("only source files can be opened together".into());
    }
    let is_included = |name: &str| {
        let mut lines = scenes.iter().flat_map(|scene| scene.main_file().text.lines());
        lines.any(|line| line.trim_start().starts_with('#') && line.contains("include") && line.contains(name))
    };
    let common = scenes.iter().position(|scene| {
        let name = &scene.main_file().name;
        is_source(scene) && scene.release.is_empty() && is_common(name) && !is_included(name)
    });
    let common = common.map(|at| scenes.remove(at).main_file().text.clone());
    if scenes.is_empty() {
        return Ok(Action::SetCommon(common.unwrap_or_default()));
    }
    let is_channel = |file: &triptych_scene::File| {
        let others = scenes.iter().map(Scene::main_file).filter(|other| other.name != file.name);
        others
            .flat_map(|other| import::channel_lines(&other.text))
            .any(|line| line.contains(&format!("/{}", file.name)))
    };
    let main = scenes.iter().map(Scene::main_file).position(|file| has_entry(&file.text) && !is_channel(file));
    let mut shader = scenes.remove(main.unwrap_or(0));
    if let Some(vertex) = vertex {
        shader.add_companion(0, vertex);
    }
    common.map(|text| shader.set_common(text));
    for other in scenes {
        shader.files.extend(other.files.into_iter().map(|file| triptych_scene::File { role: Role::Include, ..file }));
    }
    Ok(Action::Open(Box::new(shader)))
}

/// A mesh goes to the shaders that come with it, or else to the listed pass.
async fn read_all(files: Vec<File>, listed: Program, warnings: &mut Vec<String>) -> Result<Action, String> {
    if !files.iter().any(is_mesh) {
        return read_shaders(files, warnings).await;
    }
    let (mesh, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_mesh(file) || is_beside_mesh(file));
    // The images and materials that come with a mesh are of no use to a shader that does not name them.
    let files = Vec::from_iter(files.into_iter().filter(|file| !import::is_media(file)));
    let opening = if files.is_empty() { None } else { Some(read_shaders(files, warnings).await?) };
    crate::mesh::open(mesh, opening, listed).await.map_err(|why| format!("Nothing was opened: {why}"))?
}

async fn read_shaders(files: Vec<File>, warnings: &mut Vec<String>) -> Result<Action, String> {
    let has_source = !files.iter().all(import::is_media);
    let (media, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| has_source && import::is_media(file));
    let mut scenes = Vec::new();
    for file in files {
        let name = file.name();
        scenes.push(read(file, warnings).await.map_err(|reason| format!("{name} was not opened: {reason}"))?);
    }
    let refuse = |reason| format!("Nothing was opened: {reason}");
    let binds_channels =
        |scene: &Scene| scene.release.is_empty() && import::channel_lines(&scene.main_file().text).next().is_some();
    match (opening(scenes).map_err(refuse)?, media.first().map(File::name)) {
        (Action::Open(scene), _) if binds_channels(&scene) => {
            Ok(Action::Open(Box::new(import::bind_channels(&scene, media, warnings).await.map_err(refuse)?)))
        }
        (_, Some(name)) => Err(refuse(format!("no #iChannel line names {name}"))),
        (action, None) => Ok(action),
    }
}

on_first_use! {
    in more;

    async fn open_files<'a>(files: Vec<File>, present: &'a State, warnings: &'a mut Vec<String>) -> Result<Action, String> {
        let listed = present.scene.program(present.pass);
        let read = async move |files: Vec<File>, warnings: &mut Vec<String>| read_all(files, listed.clone(), warnings).await;
        project::open(files, &present.scene, warnings, read).await
    }
}

/// Takes one file or more. `complain` hears why they did not open or what they lost, or else `None`.
pub fn opener(bench: &Workbench, complain: Callback<Option<String>>) -> Callback<Vec<File>> {
    let (open, latest) = (bench.on(|action| action), bench.latest.clone());
    Callback::from(move |files| {
        let (open, complain) = (open.clone(), complain.clone());
        let present = (*latest).clone();
        wasm_bindgen_futures::spawn_local(async move {
            let mut warnings = Vec::new();
            let opened = open_files(files, &present, &mut warnings).await;
            let opened = opened.unwrap_or_else(|why| Err(format!("Nothing was opened: {why}")));
            let failure = opened.map(|action| open.emit(action)).err();
            complain.emit(failure.or((!warnings.is_empty()).then(|| warnings.join(". ") + ".")));
        });
    })
}

pub fn saver(bench: &Workbench) -> Callback<()> {
    let latest = bench.latest.clone();
    Callback::from(move |()| {
        // The last keys may not have been rendered yet.
        let scene = latest.clone().scene.clone();
        let file = scene.files.get(scene.view.file as usize).unwrap_or(scene.main_file());
        let name = if file.role == Role::Common { COMMON_FILE } else { &file.name };
        download(name.rsplit('/').next().unwrap_or(name), file.module.as_deref().unwrap_or(file.text.as_bytes()));
    })
}

/// Takes the files that are dropped anywhere on the page. Returns whether any are being dragged over it.
#[hook]
pub fn use_dropping(open: Callback<Vec<File>>) -> bool {
    let dropping = use_state_eq(|| false);
    let setter = dropping.setter();
    use_effect_with((), move |()| {
        let on_drag = move |event: &Event| {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0)) else {
                return;
            };
            event.prevent_default();
            setter.set(event.type_() == "dragover");
            if event.type_() == "drop" {
                let (open, files) = (open.clone(), JsFuture::from(dropped_files(&transfer)));
                wasm_bindgen_futures::spawn_local(async move {
                    let files = files.await.map(|files| js_sys::Array::from(&files)).unwrap_or_default();
                    open.emit(files.iter().map(File::from).collect());
                });
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listen = |name| EventListener::new_with_options(&gloo::utils::document(), name, options, on_drag.clone());
        let listeners = ["dragover", "dragleave", "drop"].map(listen);
        move || drop(listeners)
    });
    *dropping
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_gives_the_stage() {
        let stage = |name| scene_of_text(name, String::new()).unwrap().passes[0].shader().stage;
        assert_eq!(stage("sky.vert"), Some(Stage::Vertex));
        assert_eq!(stage("sky.comp.glsl"), Some(Stage::Compute));
        assert_eq!(stage("sky.glsl"), None);
        assert_eq!(stage("mesh.glsl"), None);
    }

    #[test]
    fn common_opens_as_common_unless_it_is_included() {
        let second_name = |name: &str, shader: &str| {
            let Ok(Action::Open(scene)) = opening(vec![Scene::new(name, ""), Scene::new("a.frag", shader)]) else {
                panic!("{name} did not open");
            };
            scene.files[1].name.clone()
        };
        for name in ["Common", "Common.glsl", "Common.txt", "Common (2).glsl"] {
            assert_eq!(second_name(name, "void main() {}"), COMMON);
        }
        assert_eq!(second_name("Commons.glsl", "void main() {}"), "Commons.glsl");
        assert_eq!(second_name("Common.glsl", "#include \"Common.glsl\"\nvoid main() {}"), "Common.glsl");
    }
}
