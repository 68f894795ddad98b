//! An INPUT in another program's format.

use crate::text::decode;
use std::path::{Path, PathBuf};
use triptych_import::{Imported, shadertoy, vs_code};
use triptych_scene::Scene;

pub fn shadertoy(json: &str) -> Result<Scene, shadertoy::Error> {
    shadertoy::import(json).map(print_warnings)
}

/// Obeys the `#iChannel` lines of the shader at `path`, and adds the files that they name to `files`.
pub fn bind_channels(scene: Scene, path: &Path, files: &mut Vec<PathBuf>) -> Scene {
    print_warnings(vs_code::import(scene, &mut Beside { shader: path, files }))
}

fn print_warnings(Imported { scene, warnings }: Imported) -> Scene {
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    scene
}

struct Beside<'a> {
    shader: &'a Path,
    files: &'a mut Vec<PathBuf>,
}

impl vs_code::Folder for Beside<'_> {
    fn text(&mut self, path: &str) -> Option<String> {
        self.bytes(path).map(|bytes| decode(&bytes))
    }

    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        let path = self.shader.with_file_name(path);
        let bytes = std::fs::read(&path).ok()?;
        self.files.push(path);
        Some(bytes)
    }
}
