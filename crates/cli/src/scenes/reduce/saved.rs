//! Where the best scene is written, and in what form.

use crate::scenes::output::{cannot_write, file, spare_inputs};
use std::io::Write;
use std::path::{Path, PathBuf};
use triptych_scene::Scene;

pub struct Saved<'a> {
    path: &'a Path,
    is_scene_file: bool,
}

/// The bytes of the scene's file, if it has only one.
fn only_file(scene: &Scene) -> Option<&[u8]> {
    let [file] = &scene.files[..] else { return None };
    Some(file.module.as_deref().unwrap_or(file.text.as_bytes()))
}

impl<'a> Saved<'a> {
    /// Refuses a name that cannot be written, before the time is spent.
    pub fn new(path: &'a Path, scene: &Scene, inputs: &[PathBuf]) -> Result<Saved<'a>, String> {
        spare_inputs(path, inputs)?;
        let has_suffix = |suffix| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(suffix));
        if has_suffix("spv") && scene.main_file().module.is_none() {
            return Err(cannot_write(path, "the result is text, as the input is, and a .spv file holds a binary"));
        }
        file::Pending::new(path).map_err(|error| cannot_write(path, error))?;
        Ok(Saved { path, is_scene_file: has_suffix("json") })
    }

    /// Gives whether OUT can hold the scene.
    fn write(&self, scene: &Scene) -> Result<bool, String> {
        let json = self.is_scene_file.then(|| scene.to_json());
        let Some(bytes) = json.as_ref().map(String::as_bytes).or(only_file(scene)) else { return Ok(false) };
        file::write(self.path, bytes).map(|()| true).map_err(|error| cannot_write(self.path, error))
    }

    /// A pipe gets only the last scene.
    pub fn update(&self, scene: &Scene) -> Result<(), String> {
        if file::is_stream(self.path) { Ok(()) } else { self.write(scene).map(drop) }
    }

    /// Gives the file that has the scene. If several files are left, that is a new scene file beside OUT.
    pub fn finish(&self, scene: &Scene) -> Result<PathBuf, String> {
        if self.write(scene)? {
            return Ok(self.path.into());
        }
        let beside = || -> std::io::Result<PathBuf> {
            let folder = self.path.parent().filter(|_| !file::is_stream(self.path)).unwrap_or(Path::new(""));
            let mut file = tempfile::Builder::new().prefix("reduced-").suffix(".json").tempfile_in(folder)?;
            file.write_all(scene.to_json().as_bytes())?;
            Ok(file.keep()?.1)
        };
        eprintln!("note: {} files are left, and only a scene file can hold them.", scene.files.len());
        beside().map_err(|error| cannot_write(self.path, error))
    }
}
