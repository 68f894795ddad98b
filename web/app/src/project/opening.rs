//! Several files, a folder or a zip file, as one scene or as additions to the present one.

use super::{archive, library};
use crate::browser::worker::ask;
use crate::browser::{glue, message_of};
use crate::model::Action;
use crate::shell::{channel_lines, is_common};
use triptych_protocol::FindShaders;
use triptych_scene::{Role, Scene, Stage};
use web_sys::File;

/// With more sources than this, a folder is a library, and the scene takes only those that it includes.
const MOST_UNUSED: usize = 50;

/// Besides those of the stages.
const SOURCE_SUFFIXES: [&str; 11] =
    ["glsl", "glsli", "glslinc", "essl", "fs", "vs", "fsh", "vsh", "h", "inc", "shader"];
const MESH_SUFFIXES: [&str; 5] = ["obj", "mtl", "gltf", "glb", "bin"];

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn folder_of(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

fn has_suffix(path: &str, suffixes: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, suffix)| suffixes.iter().any(|known| known.eq_ignore_ascii_case(suffix)))
}

fn is_source(path: &str) -> bool {
    let is_staged = Stage::of_file_name(base_name(path)).is_some() && !has_suffix(path, &["spv", "png", "json"]);
    is_staged || has_suffix(path, &SOURCE_SUFFIXES)
}

/// What the user chose. Each file's name is its path, without the one folder that all may have come in.
struct Chosen {
    files: Vec<File>,
    /// That folder, with its slash.
    top: String,
    /// Whether any came in a folder or a zip file, and so were not picked one by one.
    has_folders: bool,
}

impl Chosen {
    async fn unpack(mut files: Vec<File>) -> Result<Chosen, String> {
        if files.iter().any(|file| has_suffix(&file.name(), &["zip"]) || !glue::folder_path(file).is_empty()) {
            let unpacked = glue::unpack(files.iter().collect()).await.map_err(|error| message_of(&error))?;
            files = js_sys::Array::from(&unpacked).iter().map(File::from).collect();
        }
        let first = files.first().ok_or("Nothing was opened: the folder is empty")?.name();
        let has_folders = files.iter().any(|file| file.name().contains('/'));
        let top = first.find('/').map(|slash| &first[..=slash]);
        let top =
            top.filter(|top| files.iter().all(|file| file.name().starts_with(top))).unwrap_or_default().to_owned();
        if has_folders {
            files = files.iter().map(|file| glue::rename_file(file, &file.name()[top.len()..])).collect();
            files.sort_by_cached_key(File::name);
        }
        Ok(Chosen { files, top, has_folders })
    }

    /// Those that may be GLSL. What was picked by hand may have any name.
    async fn sources(&self) -> Vec<triptych_scene::File> {
        let is_wanted = |file: &&File| match self.has_folders {
            true => is_source(&file.name()),
            false => !crate::shell::is_media(file) && !has_suffix(&file.name(), &MESH_SUFFIXES),
        };
        let reads = self.files.iter().filter(is_wanted).map(async |file| library::read(file, &file.name()).await);
        futures::future::join_all(reads).await.into_iter().flatten().collect()
    }
}

/// The sources that define an entry point, the likeliest to be the main shader first.
async fn shaders(sources: &[triptych_scene::File]) -> Result<Vec<&triptych_scene::File>, String> {
    let mut shaders: Vec<_> = sources.iter().filter(|file| file.text.contains("main")).collect();
    let mut verdicts = ask(FindShaders(shaders.iter().map(|file| file.text.clone()).collect())).await?.into_iter();
    shaders.retain(|_| verdicts.next() == Some(true));
    shaders.sort_by_cached_key(|file| {
        let name = base_name(&file.name);
        let is_other_stage = Stage::of_file_name(name).is_some_and(|stage| stage != Stage::Fragment);
        let is_called_main = ["main.", "image."].iter().any(|start| name.to_ascii_lowercase().starts_with(start));
        (file.name.matches('/').count(), is_other_stage, !is_called_main)
    });
    Ok(shaders)
}

/// What opens along with the main shader of a folder: its other stage, its Common, its mesh, and its channels.
fn companions(shaders: &[&triptych_scene::File], paths: &[String]) -> Vec<String> {
    let main = &shaders[0].name;
    let siblings: Vec<_> = shaders.iter().filter(|file| folder_of(&file.name) == folder_of(main)).collect();
    let names =
        |text: &str, path: &str| channel_lines(text).any(|line| line.contains(&format!("/{}\"", base_name(path))));
    // The likeliest shader may itself be the channel of another.
    let is_among_passes =
        channel_lines(&shaders[0].text).next().is_some() || siblings.iter().any(|file| names(&file.text, main));
    let has_mesh = paths.iter().any(|path| has_suffix(path, &["gltf"]));
    let stem = |path: &str| base_name(path).split('.').next().map(String::from);
    let is_companion = |path: &&String| {
        let is_sibling = siblings.iter().any(|file| file.name == **path);
        let is_other_stage = is_sibling && (siblings.len() == 2 || stem(path) == stem(main));
        let is_channel = is_among_passes && (is_sibling || siblings.iter().any(|file| names(&file.text, path)));
        let is_mesh = has_suffix(path, &["obj", "gltf", "glb"]) || has_mesh && has_suffix(path, &["bin"]);
        is_other_stage || is_channel || folder_of(path) == folder_of(main) && (is_mesh || is_common(base_name(path)))
    };
    paths.iter().filter(is_companion).cloned().collect()
}

/// Says so if there are too many to add.
fn unless_too_many(unused: Vec<triptych_scene::File>, warnings: &mut Vec<String>) -> Vec<triptych_scene::File> {
    if unused.len() <= MOST_UNUSED {
        return unused;
    }
    let count = unused.len();
    warnings.push(format!(
        "{count} files that nothing includes were left out. Until you close the page, an #include adds them"
    ));
    Vec::new()
}

/// Gives the includes the paths by which the shaders know them, and puts the unused ones last.
async fn arrange(
    scene: &mut Scene,
    chosen: &Chosen,
    mut sources: Vec<triptych_scene::File>,
    warnings: &mut Vec<String>,
) {
    let mut loose = Vec::new();
    for index in
        (0..scene.files.len()).rev().filter(|index| scene.files[*index].role == Role::Include).collect::<Vec<_>>()
    {
        loose.extend(scene.remove_file(index as u32).map(|removed| removed.file.name));
    }
    let (used, taken) = library::supply(scene, &chosen.files).await;
    scene.files.extend(used);
    // Common and a channel's shader are in the scene under other names.
    let is_placed = |file: &triptych_scene::File| {
        let has_twin = !loose.contains(&file.name)
            && scene.files.iter().any(|own| own.role != Role::Include && own.text == file.text);
        has_twin || taken.contains(&file.name) || scene.file_named(&file.name).is_some()
    };
    sources.retain(|file| !is_placed(file));
    scene.files.extend(unless_too_many(sources, warnings));
}

/// Opens what has a shader of its own. Files that the `present` scene lacks join it instead.
/// `open_files` makes a scene of a few files, the main shader first.
pub async fn open(
    files: Vec<File>,
    present: &Scene,
    warnings: &mut Vec<String>,
    open_files: impl AsyncFnOnce(Vec<File>, &mut Vec<String>) -> Result<Action, String>,
) -> Result<Action, String> {
    let chosen = Chosen::unpack(files).await?;
    if let Some(scene) = archive::restore(&chosen.files, warnings).await? {
        return Ok(Action::Open(Box::new(scene)));
    }
    let is_alone = chosen.files.len() == 1 && !chosen.has_folders;
    if is_alone && !(is_source(&chosen.files[0].name()) && super::includes::may_include(present)) {
        library::forget();
        return open_files(chosen.files, warnings).await;
    }

    let sources = chosen.sources().await;
    let shaders = shaders(&sources).await?;
    // A library may come with examples, which lie deeper than its own top.
    if shaders.first().is_none_or(|main| main.name.contains('/')) {
        let (lacking, _) = library::supply(present, &chosen.files).await;
        if !lacking.is_empty() {
            library::keep(&chosen.files);
            return Ok(Action::AddFiles(lacking));
        }
    }

    let mut files = chosen.files.clone();
    if chosen.has_folders {
        if shaders.is_empty() {
            return Err(
                "Nothing was opened: none of these files has a main or a mainImage. To include them, use +".into()
            );
        }
        let wanted = companions(&shaders, &files.iter().map(File::name).collect::<Vec<_>>());
        files.retain(|file| file.name() == shaders[0].name || wanted.contains(&file.name()));
    }
    files.sort_by_cached_key(|file| shaders.iter().position(|shader| shader.name == file.name()).unwrap_or(usize::MAX));
    let mut action = open_files(files, warnings).await?;
    if let Action::Open(scene) = &mut action {
        library::forget();
        if !is_alone {
            arrange(scene, &chosen, sources, warnings).await;
        }
    }
    library::keep(&chosen.files);
    Ok(action)
}

/// What joins the `present` scene: the files that it lacks, or if it lacks none of them, all.
pub async fn add(files: Vec<File>, present: &Scene, warnings: &mut Vec<String>) -> Result<Action, String> {
    let chosen = Chosen::unpack(files).await?;
    library::keep(&chosen.files);
    let (lacking, _) = library::supply(present, &chosen.files).await;
    if !lacking.is_empty() {
        return Ok(Action::AddFiles(lacking));
    }
    let mut sources = chosen.sources().await;
    if sources.is_empty() {
        return Err("Nothing was added: none of these files is a shader's source".into());
    }
    for file in &mut sources {
        file.name.insert_str(0, &chosen.top);
        if present.file_named(&file.name).is_some() {
            warnings.push(format!("{} was not added, because another file has that name", file.name));
        }
    }
    Ok(Action::AddFiles(unless_too_many(sources, warnings)))
}
