//! All the vertices of a frame, and which primitives reach the picture.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::ops::Range;

use triptych_inputs::Frame;
use triptych_ir::reflect::Origin;
use triptych_mesh::{MAX_POINT_SIZE, Topology};
use triptych_scene::{Convention, Cull, Depth};

use super::clip::{Corner, clip};
use super::fate::Fate;
use super::piece::{Piece, Projected, SUBPIXELS, area};
use super::vertex::VertexShader;
use crate::code::{LANES, Mask};

/// Once a vertex has run out of steps, the rest get this many, or twice the most that any has needed.
const LEAST_BUDGET: u64 = 1 << 11;

/// Vertices and primitives are counted through all instances.
pub struct Raster {
    pub size: [u32; 2],
    pub topology: Topology,
    pub is_top_down: bool,
    pub provoking_corner: usize,
    pub vertex_count: u32,
    /// Whether a vertex was stopped before its end.
    pub is_cut: bool,
    /// Those that may cover a pixel, in order, each with its first and last row.
    pub visible: Vec<(u32, [u32; 2])>,
    pub clip_distances: Range<usize>,
    cull_distances: Range<usize>,
    convention: Convention,
    cull: Cull,
    /// The corners of one instance's primitives.
    indices: Vec<u32>,
    positions: Vec<[f32; 4]>,
    point_sizes: Vec<f32>,
    /// For each vertex, the bits of what it keeps.
    values: Vec<u64>,
    stride: usize,
    /// How many primitives have met each fate, and how many there are.
    fates: BTreeMap<Fate, u32>,
    primitive_count: u32,
}

/// Clip coordinates in which y goes the way of `gl_FragCoord.y`, and z runs from 0 to w.
pub fn normalised([x, y, z, w]: [f32; 4], convention: Convention, is_top_down: bool) -> [f64; 4] {
    let [x, y, z, w] = [x, y, z, w].map(f64::from);
    let y = if is_top_down == (convention == Convention::Vulkan) { y } else { -y };
    [x, y, if convention == Convention::OpenGl { (z + w) / 2.0 } else { z }, w]
}

impl Raster {
    pub fn new(vertex: &VertexShader, frame: &Frame) -> Raster {
        let setup = &vertex.setup;
        let indices = setup.indices();
        let mut raster = Raster {
            size: frame.size.map(|side| side.max(1)),
            topology: setup.topology(),
            is_top_down: vertex.shader.reflection.entry_point.origin == Origin::UpperLeft,
            provoking_corner: setup.provoking_corner(),
            vertex_count: setup.vertex_count,
            is_cut: false,
            visible: Vec::new(),
            clip_distances: vertex.clip_distances.clone(),
            cull_distances: vertex.cull_distances.clone(),
            convention: setup.convention,
            cull: vertex.draw.cull,
            primitive_count: (indices.len() / setup.topology().corners()) as u32 * setup.instances,
            indices,
            positions: Vec::new(),
            point_sizes: Vec::new(),
            values: Vec::new(),
            stride: vertex.kept.len(),
            fates: BTreeMap::new(),
        };
        raster.run_vertices(vertex, frame);
        raster.sort_primitives(vertex.draw.depth);
        raster
    }

    fn run_vertices(&mut self, vertex: &VertexShader, frame: &Frame) {
        let total = self.vertex_count * vertex.setup.instances;
        let mut machine = vertex.machine(frame);
        let (mut budget, mut longest) = (vertex.shader.step_budget, 0);
        for first in (0..total).step_by(LANES) {
            let count = LANES.min((total - first) as usize);
            let numbers = from_fn(|lane| first + lane.min(count - 1) as u32);
            vertex.fill(&mut machine, numbers.map(|number| [number % self.vertex_count, number / self.vertex_count]));
            _ = machine.run(machine.tile, Mask::MAX >> (LANES - count), budget, &mut ());
            for lane in 0..count {
                let bits = |register: &Option<u32>| register.map_or(0, |at| machine.registers.get(at as usize, lane));
                let is_starved = machine.starved >> lane & 1 != 0;
                longest = if is_starved { longest } else { longest.max(machine.spent[lane]) };
                self.positions.push(if is_starved { [f32::NAN; 4] } else { vertex.position_in(&machine, lane) });
                self.point_sizes.push(f32::from_bits(bits(&vertex.point_size) as u32));
                self.values.extend(vertex.kept.iter().map(bits));
            }
            if machine.starved != 0 {
                self.is_cut = true;
                budget = budget.min(LEAST_BUDGET.max(2 * longest));
            }
        }
    }

    fn sort_primitives(&mut self, depth: Depth) {
        let failing_depth = match depth {
            Depth::Less => Some(1.0),
            Depth::Greater => Some(0.0),
            Depth::LessOrEqual | Depth::Off => None,
        };
        let mut pieces = Vec::new();
        for primitive in 0..self.primitive_count {
            pieces.clear();
            let fate = self.add_pieces(primitive, &mut pieces).err();
            let rows = pieces.iter().map(|piece| piece.bounds[1]).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]);
            self.visible.extend(rows.map(|rows| (primitive, rows)));
            let fails_depth = pieces.iter().flat_map(Piece::depths).all(|depth| Some(depth) == failing_depth);
            if let Some(fate) = fate.or(fails_depth.then_some(Fate::FailsDepth)) {
                *self.fates.entry(fate).or_default() += 1;
            }
        }
    }

    /// A primitive's number within its instance, and that of the instance.
    pub fn locate(&self, primitive: u32) -> [u32; 2] {
        let each = (self.indices.len() / self.topology.corners()).max(1) as u32;
        [primitive % each, primitive / each]
    }

    /// The last stands in for any that a point or a line lacks.
    pub fn vertices_of(&self, primitive: u32) -> [usize; 3] {
        let ([number, instance], corners) = (self.locate(primitive), self.topology.corners());
        let index = |corner: usize| self.indices[number as usize * corners + corner.min(corners - 1)];
        from_fn(|corner| (instance * self.vertex_count + index(corner).min(self.vertex_count - 1)) as usize)
    }

    pub fn position(&self, vertex: usize) -> [f64; 4] {
        normalised(self.positions[vertex], self.convention, self.is_top_down)
    }

    pub fn value(&self, vertex: usize, kept: usize) -> u64 {
        self.values[vertex * self.stride + kept]
    }

    pub fn distance(&self, vertex: usize, kept: usize) -> f64 {
        f32::from_bits(self.value(vertex, kept) as u32).into()
    }

    /// The middle of a point in the picture, and half its width.
    pub fn square_of(&self, vertex: usize) -> (Projected, i64) {
        let corner = Corner { position: self.position(vertex), weights: [1.0, 0.0, 0.0] };
        let width = if self.point_sizes[vertex] > 1.0 { self.point_sizes[vertex].min(MAX_POINT_SIZE) } else { 1.0 };
        (Projected::new(corner, self.size), (width * SUBPIXELS as f32 / 2.0).round() as i64)
    }

    /// Fails if it has none.
    pub fn add_pieces(&self, primitive: u32, pieces: &mut Vec<Piece>) -> Result<(), Fate> {
        let all = self.vertices_of(primitive);
        let vertices = &all[..self.topology.corners()];
        let fates = |vertex: usize| Fate::all_of(self.position(vertex), self.is_top_down);
        if vertices.iter().any(|vertex| fates(*vertex).next() == Some(Fate::NotFinite)) {
            return Err(Fate::NotFinite);
        }
        let shared = fates(all[0]).find(|fate| vertices.iter().all(|vertex| fates(*vertex).any(|own| own == *fate)));
        // A point or a line that is just outside still reaches in by its width.
        if let Some(fate) = shared.filter(|fate| self.topology == Topology::Triangles || !fate.is_beside()) {
            return Err(fate);
        }
        if self.cull_distances.clone().any(|kept| vertices.iter().all(|vertex| self.distance(*vertex, kept) < 0.0)) {
            return Err(Fate::CullDistance);
        }
        let corner = |(at, vertex): (usize, &usize)| Corner {
            position: self.position(*vertex),
            weights: from_fn(|it| f64::from(it == at)),
        };
        let mut corners = Vec::from_iter(vertices.iter().enumerate().map(corner));
        clip(&mut corners);
        let (outline, is_front) = self.outline(all[0], &corners)?;
        let before = pieces.len();
        let fan = outline.windows(2).skip(1).map(|edge| [outline[0], edge[0], edge[1]]);
        pieces.extend(fan.filter_map(|corners| Piece::new(primitive, is_front, corners, self.size)));
        let is_inside = vertices.iter().all(|vertex| fates(*vertex).next().is_none());
        let missed = shared.unwrap_or(if is_inside { Fate::TooSmall } else { Fate::Outside });
        if pieces.len() > before { Ok(()) } else { Err(missed) }
    }

    /// The polygon that is drawn for the clipped corners of a primitive, and whether that is a front.
    fn outline(&self, first_vertex: usize, corners: &[Corner]) -> Result<(Vec<Projected>, bool), Fate> {
        let projected = Vec::from_iter(corners.iter().map(|corner| Projected::new(*corner, self.size)));
        match (self.topology, &projected[..]) {
            (Topology::Points, [_]) => {
                let (middle, reach) = self.square_of(first_vertex);
                Ok((
                    [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|side| middle.moved(side.map(|it| it * reach))).into(),
                    true,
                ))
            }
            // A line is a pixel wide across the axis along which it goes further.
            (Topology::Lines, &[from, .., to]) => {
                let is_level = (to.at[0] - from.at[0]).abs() >= (to.at[1] - from.at[1]).abs();
                let [one, other] =
                    [1, -1].map(|side| if is_level { [0, side * SUBPIXELS / 2] } else { [side * SUBPIXELS / 2, 0] });
                Ok((vec![from.moved(one), to.moved(one), to.moved(other), from.moved(other)], true))
            }
            (Topology::Triangles, [first, rest @ ..]) => {
                let turning: i64 = rest.windows(2).map(|edge| area([first.at, edge[0].at, edge[1].at])).sum();
                let is_front = (turning < 0) == self.is_top_down;
                let is_culled = turning != 0 && self.cull == if is_front { Cull::Front } else { Cull::Back };
                if is_culled { Err(Fate::Culled) } else { Ok((projected, is_front)) }
            }
            _ => Ok((Vec::new(), true)),
        }
    }

    pub fn why_nothing_lands(&self) -> Option<String> {
        let (noun, count) = (self.topology.noun(), self.primitive_count);
        if self.fates.values().sum::<u32>() < count {
            return None;
        }
        let Some((fate, times)) = self.fates.iter().max_by_key(|(_, times)| **times) else {
            return Some(format!("Nothing is drawn: there are no instances, or too few vertices for a {noun}."));
        };
        let which = match (count, *times) {
            _ if self.is_cut => {
                return Some("Nothing lands in the picture: a loop of the vertex shader never ends.".into());
            }
            (1, _) => format!("the {noun} is"),
            (count, times) if count == times => format!("each of the {count} {noun}s is"),
            (count, times) => format!("of the {count} {noun}s, each of {times} is"),
        };
        Some(format!("Nothing lands in the picture: {which} {}. {}", fate.phrase(), fate.advice(self.convention)))
    }
}
