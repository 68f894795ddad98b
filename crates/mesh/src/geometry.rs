//! Puts a mesh together, and makes up whatever attributes it came without.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use triptych_scene::{Geometry, ImageId};

/// As [`Geometry::vertices`] holds it. v goes up the texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// The bitangent is the cross product of the normal and this, times w.
    pub tangent: [f32; 4],
    pub colour: [f32; 4],
}

impl Vertex {
    pub fn of(geometry: &Geometry, index: u32) -> Vertex {
        let bytes = geometry.vertices.chunks_exact(size_of::<Vertex>()).nth(index as usize);
        bytes.map(bytemuck::pod_read_unaligned).unwrap_or_default()
    }
}

pub(crate) fn vertex_count(geometry: &Geometry) -> u32 {
    (geometry.vertices.len() / size_of::<Vertex>()) as u32
}

pub(crate) fn triangle_count(geometry: &Geometry) -> u32 {
    (geometry.triangles.len() / size_of::<[u32; 3]>()) as u32
}

pub(crate) fn triangles(geometry: &Geometry) -> Vec<[u32; 3]> {
    bytemuck::pod_collect_to_vec(&geometry.triangles)
}

/// A piece of a mesh. It lacks each attribute that does not have a value for every position.
#[derive(Default)]
pub struct Part {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    pub tangents: Vec<[f32; 4]>,
    pub colours: Vec<[f32; 4]>,
    /// Each index is that of a position.
    pub triangles: Vec<[u32; 3]>,
}

pub fn assemble(id: ImageId, parts: Vec<Part>) -> Geometry {
    let positions = || parts.iter().flat_map(|part| &part.positions).copied().map(Vec3::from);
    let [least, most] = [Vec3::min, Vec3::max].map(|choose| positions().reduce(choose).unwrap_or_default());
    let centre = least / 2.0 + most / 2.0;
    let radius = positions().map(|position| position.distance(centre)).fold(0.0, f32::max);
    let radius = if radius.is_normal() { radius } else { 1.0 };

    let mut vertices: Vec<Vertex> = Vec::new();
    let mut triangles: Vec<[u32; 3]> = Vec::new();
    for mut part in parts {
        part.complete(centre, radius);
        let first = vertices.len() as u32;
        triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        vertices.extend((0..part.positions.len()).map(|at| Vertex {
            position: part.positions[at],
            normal: part.normals[at],
            uv: part.uvs[at],
            tangent: part.tangents[at],
            colour: part.colours[at],
        }));
    }
    Geometry {
        id,
        vertices: bytemuck::cast_slice(&vertices).to_vec().into(),
        triangles: bytemuck::cast_slice(&triangles).to_vec().into(),
        bounds: (centre.into(), radius),
    }
}

impl Part {
    fn complete(&mut self, centre: Vec3, radius: f32) {
        let count = self.positions.len();
        // Each coordinate goes from 0 to 1 across the mesh.
        let across = |position: &[f32; 3]| (Vec3::from(*position) - centre) / (2.0 * radius) + 0.5;
        if self.uvs.len() != count {
            self.uvs = self.positions.iter().map(|position| across(position).truncate().into()).collect();
        }
        if self.colours.len() != count {
            let colour = |position| (0.3 + 0.7 * across(position)).extend(1.0).into();
            self.colours = self.positions.iter().map(colour).collect();
        }
        if self.normals.len() != count {
            let normals = self.sum_around(|[first, second], _| first.cross(second));
            self.normals = normals.into_iter().map(|normal| normal.normalize_or(Vec3::Z).into()).collect();
        }
        if self.tangents.len() != count {
            self.tangents = self.tangents_along_u();
        }
    }

    /// For each vertex, the sum over its triangles of what `of` makes of two edges, in space and in the texture.
    fn sum_around(&self, of: impl Fn([Vec3; 2], [Vec2; 2]) -> Vec3) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|index| Vec3::from(self.positions[index as usize]));
            let [p, q, r] = triangle.map(|index| Vec2::from(self.uvs[index as usize]));
            let share = of([b - a, c - a], [q - p, r - p]);
            triangle.iter().for_each(|index| sums[*index as usize] += share);
        }
        sums
    }

    fn tangents_along_u(&self) -> Vec<[f32; 4]> {
        let along_u = self.sum_around(|[e, f], [s, t]| (e * t.y - f * s.y) * s.perp_dot(t).signum());
        let along_v = self.sum_around(|[e, f], [s, t]| (f * s.x - e * t.x) * s.perp_dot(t).signum());
        let tangent = |(normal, (along_u, along_v)): (&[f32; 3], (Vec3, Vec3))| {
            let normal = Vec3::from(*normal).normalize_or(Vec3::Z);
            let tangent = (along_u - normal * normal.dot(along_u)).normalize_or(normal.any_orthonormal_vector());
            tangent.extend(if normal.cross(tangent).dot(along_v) < 0.0 { -1.0 } else { 1.0 }).into()
        };
        self.normals.iter().zip(along_u.into_iter().zip(along_v)).map(tangent).collect()
    }
}
