//! Which vertices make each point, line or triangle.

use crate::geometry::triangles;
use crate::setup::Setup;
use triptych_scene::{Convention, Primitive};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Points = 1,
    Lines = 2,
    Triangles = 3,
}

impl Topology {
    pub fn corners(self) -> usize {
        self as usize
    }

    pub fn noun(self) -> &'static str {
        ["point", "line", "triangle"][self.corners() - 1]
    }
}

impl Setup {
    pub fn topology(&self) -> Topology {
        match self.primitive {
            Primitive::Points => Topology::Points,
            Primitive::Triangles | Primitive::TriangleStrip if !self.is_wireframe => Topology::Triangles,
            _ => Topology::Lines,
        }
    }

    /// The corners of each primitive of one instance, one after another.
    pub fn indices(&self) -> Vec<u32> {
        let count = self.vertex_count;
        let triangles = match (self.primitive, &self.geometry) {
            (Primitive::Points, _) => return (0..count).collect(),
            (_, Some(geometry)) => triangles(geometry),
            (Primitive::Lines, None) => return (0..count / 2 * 2).collect(),
            (Primitive::LineStrip, None) => return (1..count).flat_map(|last| [last - 1, last]).collect(),
            (Primitive::Triangles, None) => (0..count / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect(),
            (Primitive::TriangleStrip, None) => (0..count.saturating_sub(2)).map(|at| self.of_strip(at)).collect(),
        };
        if self.topology() == Topology::Triangles { triangles.into_flattened() } else { edges(&triangles) }
    }

    /// Every other triangle is turned over, in a way that leaves its provoking vertex in its place.
    fn of_strip(&self, first: u32) -> [u32; 3] {
        match (first % 2, self.convention) {
            (0, _) => [first, first + 1, first + 2],
            (_, Convention::OpenGl) => [first + 1, first, first + 2],
            (_, Convention::Vulkan) => [first, first + 2, first + 1],
        }
    }

    /// The corner of a primitive from which its flat inputs come.
    pub fn provoking_corner(&self) -> usize {
        match self.convention {
            Convention::OpenGl => self.topology().corners() - 1,
            Convention::Vulkan => 0,
        }
    }
}

/// Each edge once.
fn edges(triangles: &[[u32; 3]]) -> Vec<u32> {
    let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges = Vec::from_iter(sides.map(|[one, other]| [one.min(other), one.max(other)]));
    edges.sort_unstable();
    edges.dedup();
    edges.into_flattened()
}
