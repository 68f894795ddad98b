//! A whole project as a zip file: each source at its path, and a scene file for all else.

use crate::browser::{download, glue, message_of};
use crate::shell::read_file;
use js_sys::Uint8Array;
use triptych_scene::{COMMON_FILE, Role, Scene};

const SCENE_FILE: &str = "scene.triptych.json";

/// Where each file lies. A name can be a stranger's, and must neither leave the folder nor take another's place.
fn paths(scene: &Scene) -> Vec<String> {
    let mut paths: Vec<String> = Vec::new();
    for file in &scene.files {
        let name = if file.role == Role::Common { COMMON_FILE } else { &file.name };
        let parts = name.split(['/', '\\']).map(|part| match part.trim_start_matches('.') {
            "" => "_".into(),
            part => part.replace(':', "_"),
        });
        let mut path = parts.collect::<Vec<_>>().join("/");
        while path == SCENE_FILE || paths.iter().any(|other| other.eq_ignore_ascii_case(&path)) {
            path.insert(path.rfind('/').map_or(0, |slash| slash + 1), '_');
        }
        paths.push(path);
    }
    paths
}

pub async fn save(scene: &Scene, name: &str) -> Result<(), String> {
    let json = scene.to_json();
    let texts = scene.files.iter().map(|file| file.module.as_deref().unwrap_or(file.text.as_bytes()));
    let contents = texts.chain([json.as_bytes()]).map(Uint8Array::from).collect();
    let paths = paths(scene).into_iter().chain([SCENE_FILE.into()]).collect();
    let zip = glue::zip(paths, contents).await.map_err(|error| message_of(&error))?;
    download(&format!("{name}.zip"), &Uint8Array::from(zip).to_vec());
    Ok(())
}

/// `None` unless [`save`] wrote these files. The sources count above the scene file, since they may have been edited since.
pub async fn restore(files: &[web_sys::File], warnings: &mut Vec<String>) -> Result<Option<Scene>, String> {
    let named = |path: &str| files.iter().find(|file| file.name() == path);
    let Some(file) = named(SCENE_FILE).filter(|_| files.len() > 1) else { return Ok(None) };
    let mut scene =
        read_file(file.clone(), warnings).await.map_err(|why| format!("{SCENE_FILE} was not opened: {why}"))?;
    for (path, own) in paths(&scene).iter().zip(&mut scene.files) {
        if let Some(file) = named(path).filter(|_| own.module.is_none())
            && let Some(edited) = super::library::read(file, path).await
        {
            own.text = edited.text;
        }
    }
    super::library::forget();
    super::library::keep(files);
    Ok(Some(scene))
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_scene::File;

    #[test]
    fn no_name_leaves_the_folder_or_takes_anothers_place() {
        let mut scene = Scene::new("main", "");
        let names = ["../lib/a.h", "/lib/A.h", "C:\\b.h", SCENE_FILE];
        scene.files.extend(names.map(|name| File::new(Role::Include, name, "")));
        assert_eq!(paths(&scene), ["main", "_/lib/a.h", "_/lib/_A.h", "C_/b.h", "_scene.triptych.json"]);
    }
}
