//! The fragments of one tile. Each quad takes its own in their order, so a run can hold four different triangles.

use std::array::from_fn;
use std::collections::VecDeque;
use std::sync::Arc;

use triptych_scene::{Blend, Depth};

use super::OnMesh;
use super::coverage::{Coverage, QUADS, Wiring};
use super::piece::{Piece, centre};
use super::raster::Raster;
use crate::code::{LANES, Mask, lanes};
use crate::fragment::Tile;
use crate::machine::Machine;

/// The pieces that touch a row of tiles, in order.
pub struct Strip {
    pub row: u32,
    raster: Arc<Raster>,
    pieces: Vec<Piece>,
}

fn overlaps([first, last]: [u32; 2], start: u32, length: u32) -> bool {
    first < start + length && start <= last
}

impl Strip {
    pub fn new(raster: Arc<Raster>, row: u32) -> Strip {
        let mut pieces = Vec::new();
        for (primitive, _) in raster.visible.iter().filter(|(_, rows)| overlaps(*rows, row, Tile::SIZE[1])) {
            _ = raster.add_pieces(*primitive, &mut pieces);
        }
        Strip { row, raster, pieces }
    }

    /// The depth of a piece at a pixel that it covers.
    fn depth(&self, piece: &Piece, pixel: [u32; 2]) -> Option<f32> {
        let sample = piece.covers(pixel).then(|| piece.sample(centre(pixel)))?;
        let distance = |kept| {
            let shares = self.raster.vertices_of(piece.primitive).into_iter().zip(sample.weights);
            shares.map(|(vertex, share)| share * self.raster.distance(vertex, kept)).sum::<f64>()
        };
        let is_clipped = self.raster.clip_distances.clone().any(|kept| distance(kept) < 0.0);
        (!is_clipped).then_some(sample.depth.clamp(0.0, 1.0) as f32)
    }
}

/// What one piece covers of one quad.
struct Patch {
    piece: Piece,
    mask: Mask,
    depths: [f32; 4],
}

pub struct Layers {
    pub blend: Blend,
    raster: Arc<Raster>,
    wiring: Arc<Wiring>,
    test: Depth,
    written_depth: Option<u32>,
    waiting: [VecDeque<Patch>; QUADS],
    /// The depth of what has been drawn.
    drawn: [f32; LANES],
    /// The lanes of the run that has been begun, and their depths.
    running: Mask,
    depths: [f32; LANES],
}

fn passes(test: Depth, depth: f32, drawn: f32) -> bool {
    match test {
        Depth::Less => depth < drawn,
        Depth::LessOrEqual => depth <= drawn,
        Depth::Greater => depth > drawn,
        Depth::Off => true,
    }
}

impl Layers {
    pub fn new(mesh: &OnMesh, strip: &Strip, tile: Tile, shown: Mask) -> Layers {
        let draw = &mesh.vertex.draw;
        let mut layers = Layers {
            blend: draw.blend,
            raster: strip.raster.clone(),
            wiring: mesh.wiring.clone(),
            test: draw.depth,
            written_depth: mesh.written_depth,
            waiting: Default::default(),
            drawn: [if draw.depth == Depth::Greater { 0.0 } else { 1.0 }; LANES],
            running: 0,
            depths: [0.0; LANES],
        };
        let mut nearest = layers.drawn;
        for piece in strip.pieces.iter().filter(|piece| overlaps(piece.bounds[0], tile.corner[0], Tile::SIZE[0])) {
            for (quad, waiting) in layers.waiting.iter_mut().enumerate() {
                let mut patch = Patch { piece: *piece, mask: 0, depths: [0.0; 4] };
                for lane in lanes(shown & 0xf << (4 * quad)) {
                    let depth = strip.depth(piece, tile.pixel(lane));
                    if let Some(depth) = depth.filter(|it| !mesh.is_opaque || passes(draw.depth, *it, nearest[lane])) {
                        nearest[lane] = depth;
                        patch.depths[lane % 4] = depth;
                        patch.mask |= 1 << lane;
                    }
                }
                if mesh.is_opaque {
                    waiting.iter_mut().for_each(|hidden| hidden.mask &= !patch.mask);
                    waiting.retain(|earlier| earlier.mask != 0);
                }
                waiting.extend((patch.mask != 0).then_some(patch));
            }
        }
        layers
    }

    pub fn is_any_vertex_cut(&self) -> bool {
        self.raster.is_cut
    }

    /// Gives the machine the next piece of each quad, and gives the lanes that are to run.
    pub fn begin_next(&mut self, machine: &mut Machine<'_>) -> Option<Mask> {
        self.running = 0;
        let pieces = from_fn(|quad| self.next_of(quad));
        let coverage = || Coverage { raster: self.raster.clone(), wiring: self.wiring.clone(), pieces };
        machine.coverage = (self.running != 0).then(coverage);
        (self.running != 0).then_some(self.running)
    }

    fn next_of(&mut self, quad: usize) -> Option<Piece> {
        loop {
            let Patch { piece, mask, depths } = self.waiting[quad].pop_front()?;
            for lane in lanes(mask) {
                self.depths[lane] = depths[lane % 4];
                let may_pass = self.written_depth.is_some() || passes(self.test, depths[lane % 4], self.drawn[lane]);
                self.running |= Mask::from(may_pass) << lane;
            }
            if self.running & mask != 0 {
                return Some(piece);
            }
        }
    }

    /// Follows the run, and gives the lanes whose fragments are drawn.
    pub fn end(&mut self, machine: &Machine<'_>) -> Mask {
        let mut drawn = 0;
        for lane in lanes(self.running & !machine.discarded) {
            let written = self.written_depth.map(|register| machine.registers.get(register as usize, lane));
            let depth = written.map_or(self.depths[lane], |bits| f32::from_bits(bits as u32).clamp(0.0, 1.0));
            if passes(self.test, depth, self.drawn[lane]) {
                self.drawn[lane] = depth;
                drawn |= 1 << lane;
            }
        }
        drawn
    }
}

/// Blending is in 8 bits a channel, as on a canvas.
pub fn blend(blend: Blend, over: [f32; 4], under: [f32; 4]) -> [f32; 4] {
    let clamped = over.map(|channel| if channel > 0.0 { channel.min(1.0) } else { 0.0 });
    let alpha = clamped[3];
    let (of_over, of_under) = match blend {
        Blend::Off => return over,
        Blend::Alpha => (alpha, 1.0 - alpha),
        Blend::Premultiplied => (1.0, 1.0 - alpha),
        Blend::Add => (alpha, 1.0),
    };
    let mixed = |at: usize| clamped[at] * if at == 3 { 1.0 } else { of_over } + under[at] * of_under;
    from_fn(|at| (mixed(at).min(1.0) * 255.0).round() / 255.0)
}
