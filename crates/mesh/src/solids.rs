//! The meshes that need no file. Seen from outside, the vertices of each triangle go anticlockwise.

use crate::geometry::{Part, assemble};
use glam::{DVec3, Vec3};
use std::f64::consts::{PI, TAU};
use std::sync::OnceLock;
use triptych_scene::{Geometry, ImageId, Solid};

/// The directions of u and of v on each face of the cube.
const FACES: [[DVec3; 2]; 6] = [
    [DVec3::X, DVec3::Y],
    [DVec3::NEG_Z, DVec3::Y],
    [DVec3::NEG_X, DVec3::Y],
    [DVec3::Z, DVec3::Y],
    [DVec3::X, DVec3::NEG_Z],
    [DVec3::X, DVec3::Z],
];

pub fn solid(solid: Solid) -> Geometry {
    static MADE: [OnceLock<Geometry>; Solid::ALL.len()] = [const { OnceLock::new() }; Solid::ALL.len()];
    MADE[solid as usize].get_or_init(|| assemble(ImageId(solid.word().into()), parts(solid))).clone()
}

fn parts(solid: Solid) -> Vec<Part> {
    match solid {
        Solid::Quad => vec![square(FACES[0], 1, 2.0, 0.0)],
        Solid::Cube => FACES.map(|axes| square(axes, 1, 1.0, 0.5)).into(),
        Solid::Plane => vec![square(FACES[4], 128, 2.0, 0.0)],
        Solid::Sphere => vec![grid([96, 48], |u, v| [direction(u, PI * (v - 0.5)); 2])],
        Solid::Torus => vec![grid([96, 48], |u, v| {
            let normal = direction(u, TAU * (v - 0.5));
            [0.7 * direction(u, 0.0) + 0.3 * normal, normal]
        })],
    }
}

/// `turns` go around the y axis from the back, which keeps the seam out of sight.
fn direction(turns: f64, latitude: f64) -> DVec3 {
    let longitude = TAU * (turns - 0.5);
    DVec3::new(latitude.cos() * longitude.sin(), latitude.sin(), latitude.cos() * longitude.cos())
}

fn square([across, up]: [DVec3; 2], cells: u32, side: f64, distance: f64) -> Part {
    let normal = across.cross(up);
    grid([cells; 2], |u, v| [side * ((u - 0.5) * across + (v - 0.5) * up) + distance * normal, normal])
}

/// `surface` gives the position and the normal at a place in the texture.
fn grid([columns, rows]: [u32; 2], surface: impl Fn(f64, f64) -> [DVec3; 2]) -> Part {
    let mut part = Part::default();
    for row in 0..=rows {
        for column in 0..=columns {
            let uv = [f64::from(column) / f64::from(columns), f64::from(row) / f64::from(rows)];
            let [position, normal] = surface(uv[0], uv[1]).map(rounded);
            let corner = part.positions.len() as u32;
            let above = corner + columns + 1;
            part.positions.push(position.into());
            part.normals.push(normal.into());
            part.uvs.push(uv.map(|coordinate| coordinate as f32));
            if row < rows && column < columns {
                part.triangles.extend([[corner, corner + 1, above + 1], [corner, above + 1, above]]);
            }
        }
    }
    part
}

/// The sine of π is not quite zero, and the two sides of a seam must be one place.
fn rounded(vector: DVec3) -> Vec3 {
    ((vector * 1e9).round() / 1e9 + 0.0).as_vec3()
}
