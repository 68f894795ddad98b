//! Reads a user's OBJ or glTF file. It does no I/O.

mod accessor;
mod gltf_file;
mod obj;

pub use gltf_file::with_buffers;

use triptych_mesh::{MAX_TRIANGLES, MAX_VERTICES, Part, assemble};
use triptych_scene::{Geometry, ImageId};

/// What follows the file's name in a sentence.
type Result<T> = std::result::Result<T, String>;

/// The form is told from the content. All the meshes in the file become one.
pub fn read(file: &[u8]) -> Result<Geometry> {
    let parts = if gltf_file::is_gltf(file) { gltf_file::read(file)? } else { obj::read(file)? };
    let mut size = Size::default();
    for part in &parts {
        size.add(part.positions.len() as u64, part.triangles.len() as u64)?;
        check(part)?;
    }
    if size.triangles == 0 {
        return Err("has no triangles".into());
    }
    Ok(assemble(ImageId::of(file), parts))
}

fn check(part: &Part) -> Result<()> {
    let count = part.positions.len();
    if let Some(index) = part.triangles.as_flattened().iter().find(|index| **index as usize >= count) {
        return Err(format!("has a triangle with vertex {index}, and only {count} vertices"));
    }
    if !part.positions.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
        return Err("has a position that is not a finite number".into());
    }
    Ok(())
}

#[derive(Default)]
struct Size {
    vertices: u64,
    triangles: u64,
}

impl Size {
    fn add(&mut self, vertices: u64, triangles: u64) -> Result<()> {
        self.vertices = self.vertices.saturating_add(vertices);
        self.triangles = self.triangles.saturating_add(triangles);
        if self.vertices > MAX_VERTICES.into() {
            return Err(format!("has more than {MAX_VERTICES} vertices"));
        }
        if self.triangles > MAX_TRIANGLES.into() {
            return Err(format!("has more than {MAX_TRIANGLES} triangles"));
        }
        Ok(())
    }
}

/// Without the mark that some editors put at the start of a text.
fn unmarked(file: &[u8]) -> &[u8] {
    file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file)
}
