//! Wavefront's OBJ.

use crate::{Result, Size, unmarked};
use tobj::{LoadError, LoadOptions};
use triptych_mesh::Part;

pub fn read(file: &[u8]) -> Result<Vec<Part>> {
    let text = geometry_lines(&String::from_utf8_lossy(unmarked(file)))?;
    let options = LoadOptions { single_index: true, triangulate: true, ignore_points: true, ignore_lines: true };
    let mut rest = text.as_bytes();
    let loaded = tobj::load_obj_buf(&mut rest, &options, |_| Err(LoadError::OpenFileFailed));
    let line = text.as_bytes()[..text.len() - rest.len()].iter().filter(|byte| **byte == b'\n').count();
    let (models, _) = loaded.map_err(|error| explain(error, line))?;
    Ok(models.into_iter().map(|model| part(model.mesh)).collect())
}

/// The text with only its vertices, faces and objects, each on the line where it ends. Materials are not read, and comments
/// may follow anything.
fn geometry_lines(text: &str) -> Result<String> {
    let mut kept = String::new();
    let mut joined = String::new();
    let mut size = Size::default();
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        joined.extend([line.trim_end_matches('\\'), " "]);
        if !line.ends_with('\\') {
            let words = Vec::from_iter(joined.split_whitespace());
            let count = match words[..] {
                // A position may be followed by a colour, and some programs add an alpha to that.
                ["v", ..] => size.add(1, 0).map(|()| 7)?,
                ["f", ..] => size.add(0, words.len().saturating_sub(3) as u64).map(|()| words.len())?,
                ["vt" | "vn", ..] => 4,
                ["o" | "g", ..] => 1,
                _ => 0,
            };
            kept.extend(words.iter().take(count).flat_map(|word| [word, " "]));
            if let ["vt", _] = words[..] {
                kept.push('0');
            }
            joined.clear();
        }
        kept.push('\n');
    }
    if size.vertices == 0 {
        return Err("is neither glTF nor an OBJ file with vertices".into());
    }
    Ok(kept)
}

fn explain(error: LoadError, line: usize) -> String {
    let unreadable = |what| format!("has {what} that cannot be read, on line {line}");
    let absent = |what| format!("has a face with {what} that it does not define");
    match error {
        LoadError::PositionParseError | LoadError::ColorParseError | LoadError::ScalingByZeroError => {
            unreadable("a vertex")
        }
        LoadError::NormalParseError => unreadable("a normal"),
        LoadError::TexcoordParseError => unreadable("a texture coordinate"),
        LoadError::FaceParseError => unreadable("a face"),
        LoadError::FaceVertexOutOfBounds => absent("a vertex"),
        LoadError::FaceNormalOutOfBounds => absent("a normal"),
        LoadError::FaceTexCoordOutOfBounds => absent("a texture coordinate"),
        LoadError::FaceColorOutOfBounds => "has colours for only some of its vertices".into(),
        other => format!("cannot be read as OBJ: {other}"),
    }
}

fn part(mesh: tobj::Mesh) -> Part {
    Part {
        positions: mesh.positions.as_chunks().0.to_vec(),
        normals: mesh.normals.as_chunks().0.to_vec(),
        uvs: mesh.texcoords.as_chunks().0.to_vec(),
        tangents: Vec::new(),
        colours: mesh.vertex_color.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 1.0]).collect(),
        triangles: mesh.indices.as_chunks().0.to_vec(),
    }
}
