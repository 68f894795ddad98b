//! glTF 2, as JSON or as a binary file.

use crate::accessor::{Document, damaged};
use crate::{Result, Size, unmarked};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DMat3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Index, Node, Root, Value};
use std::borrow::Cow;
use triptych_mesh::Part;

/// The extensions that store a mesh in a form of their own.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
const HEADER_BYTES: u32 = 12;

pub fn is_gltf(file: &[u8]) -> bool {
    file.starts_with(b"glTF") || unmarked(file).trim_ascii_start().starts_with(b"{")
}

/// The file with the buffers that it names inside it, so that a scene holds one file. `beside` reads a file by its path.
pub fn with_buffers(file: Vec<u8>, beside: &mut dyn FnMut(&str) -> Option<Vec<u8>>) -> Vec<u8> {
    let Ok(mut json) = gltf::json::deserialize::from_slice::<Value>(unmarked(&file)) else { return file };
    let buffers = json.get_mut("buffers").and_then(Value::as_array_mut).into_iter().flatten();
    let mut is_changed = false;
    for uri in buffers.filter_map(|buffer| buffer.get_mut("uri")) {
        let path = uri.as_str().filter(|uri| !uri.starts_with("data:"));
        let path = path.map(|path| percent_encoding::percent_decode_str(path).decode_utf8_lossy());
        if let Some(bytes) = path.and_then(|path| beside(&path)) {
            *uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes)).into();
            is_changed = true;
        }
    }
    if is_changed { json.to_string().into_bytes() } else { file }
}

pub fn read(file: &[u8]) -> Result<Vec<Part>> {
    let document = open(file)?;
    let mut size = Size::default();
    let mut parts = Vec::new();
    for (mesh, transform) in placed_meshes(&document.root)? {
        let mesh = document.root.meshes.get(mesh).ok_or_else(|| damaged("a node names a mesh that is not there"))?;
        for primitive in &mesh.primitives {
            parts.extend(part(&document, primitive, transform, &mut size)?);
        }
    }
    Ok(parts)
}

fn open(file: &[u8]) -> Result<Document<'_>> {
    let (json, mut chunk) = if file.starts_with(b"glTF") {
        let length = file.get(8..).and_then(|rest| rest.first_chunk()).map_or(0, |bytes| u32::from_le_bytes(*bytes));
        if length < HEADER_BYTES || length as usize > file.len() {
            return Err(damaged("it has been cut short"));
        }
        let binary = gltf::Glb::from_slice(&file[..length as usize]).map_err(|error| damaged(&error.to_string()))?;
        (binary.json, binary.bin)
    } else {
        (unmarked(file).into(), None)
    };
    let root = Root::from_slice(&json).map_err(|error| format!("cannot be read as glTF 2: {error}"))?;
    if let Some(name) = root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
        return Err(format!("is compressed with {name}, which is not supported: export it without compression"));
    }
    let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
        Some(uri) => data_of(uri).map(Cow::Owned),
        None => chunk.take().ok_or_else(|| damaged("a buffer has no data")),
    });
    Ok(Document { buffers: buffers.collect::<Result<_>>()?, root })
}

fn data_of(uri: &str) -> Result<Vec<u8>> {
    match uri.strip_prefix("data:").and_then(|data| data.split_once("base64,")) {
        Some((_, digits)) => BASE64_STANDARD.decode(digits).map_err(|_| damaged("a buffer is not valid base64")),
        None => Err(format!("needs the file {uri}, which is not with it")),
    }
}

/// The index of each mesh of the scene, with where it stands. A file without a scene gives its meshes as they are.
fn placed_meshes(root: &Root) -> Result<Vec<(usize, DMat4)>> {
    let Some(scene) = root.get(root.scene.unwrap_or(Index::new(0))) else {
        return Ok((0..root.meshes.len()).map(|mesh| (mesh, DMat4::IDENTITY)).collect());
    };
    let mut placed = Vec::new();
    let mut is_visited = vec![false; root.nodes.len()];
    let mut pending = Vec::from_iter(scene.nodes.iter().rev().map(|node| (*node, DMat4::IDENTITY)));
    while let Some((index, outer)) = pending.pop() {
        let node: &Node = root.get(index).ok_or_else(|| damaged("it names a node that is not there"))?;
        if std::mem::replace(&mut is_visited[index.value()], true) {
            return Err(damaged("a node has more than one parent, or is inside itself"));
        }
        let transform = outer * transform_of(node);
        // The joints of a skin place its mesh, and its node does not.
        placed.extend(
            node.mesh.map(|mesh| (mesh.value(), if node.skin.is_some() { DMat4::IDENTITY } else { transform })),
        );
        pending.extend(node.children.iter().flatten().rev().map(|child| (*child, transform)));
    }
    Ok(placed)
}

fn transform_of(node: &Node) -> DMat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix).as_dmat4();
    }
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |rotation| Quat::from_array(rotation.0).as_dquat());
    let [scale, translation] = [node.scale.unwrap_or([1.0; 3]), node.translation.unwrap_or_default()].map(Vec3::from);
    DMat4::from_scale_rotation_translation(scale.as_dvec3(), rotation, translation.as_dvec3())
}

/// `None` for points and lines.
fn part(document: &Document<'_>, primitive: &Primitive, transform: DMat4, size: &mut Size) -> Result<Option<Part>> {
    let accessor = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let (Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(positions)) =
        (primitive.mode, accessor(Semantic::Positions))
    else {
        return Ok(None);
    };
    let count = document.accessor(positions)?.count.0;
    let corner_count = document.accessor(primitive.indices.unwrap_or(positions))?.count.0;
    size.add(count, if mode == Mode::Triangles { corner_count / 3 } else { corner_count })?;
    let attribute = |semantic| match accessor(semantic) {
        Some(index) if document.accessor(index)?.count.0 == count => document.elements::<4>(index),
        _ => Ok(Vec::new()),
    };
    let corners: Vec<u32> = match primitive.indices {
        Some(indices) => document.elements(indices)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..count as u32).collect(),
    };

    let is_mirrored = transform.determinant() < 0.0;
    let turn = DMat3::from_mat4(transform);
    let turn_normal = turn.inverse().transpose();
    let direction = |by: DMat3, [x, y, z, _]: [f64; 4]| (by * DVec3::new(x, y, z)).normalize_or(DVec3::Z).as_vec3();
    let position = |[x, y, z, _]: [f64; 4]| transform.transform_point3(DVec3::new(x, y, z)).as_vec3().into();
    let tangent = |it: [f64; 4]| direction(turn, it).extend(if is_mirrored { -it[3] } else { it[3] } as f32).into();
    let mut triangles = triangles(mode, &corners);
    triangles.iter_mut().filter(|_| is_mirrored).for_each(|triangle| triangle.swap(1, 2));
    Ok(Some(Part {
        positions: attribute(Semantic::Positions)?.into_iter().map(position).collect(),
        normals: attribute(Semantic::Normals)?.into_iter().map(|it| direction(turn_normal, it).into()).collect(),
        // In glTF, v goes down the texture.
        uvs: attribute(Semantic::TexCoords(0))?.into_iter().map(|[u, v, ..]| [u as f32, 1.0 - v as f32]).collect(),
        tangents: attribute(Semantic::Tangents)?.into_iter().map(tangent).collect(),
        colours: attribute(Semantic::Colors(0))?.into_iter().map(|it| it.map(|channel| channel as f32)).collect(),
        triangles,
    }))
}

fn triangles(mode: Mode, corners: &[u32]) -> Vec<[u32; 3]> {
    let runs = corners.windows(3);
    match mode {
        Mode::TriangleStrip => runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect(),
        Mode::TriangleFan => runs.map(|run| [run[1], run[2], corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}
