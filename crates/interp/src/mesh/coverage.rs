//! The inputs of a fragment, from the vertices of its primitive.

use std::array::from_fn;
use std::sync::Arc;

use triptych_ir::reflect::Class;
use triptych_mesh::{Topology, ports};
use triptych_scene::{Interpolation, Wire};
use triptych_spirv::{BuiltIn, Scalar, ScalarKind};

use super::piece::{Piece, SUBPIXELS, Sample, centre};
use super::raster::Raster;
use super::vertex::{VertexShader, register, register_at};
use crate::Shader;
use crate::code::LANES;
use crate::fragment::Tile;
use crate::registers::Registers;

pub const QUADS: usize = LANES / 4;

/// The primitive that a fragment is of.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Covering {
    /// `triangle`, `line` or `point`.
    pub noun: String,
    /// Its number within its instance.
    pub primitive: u32,
    pub instance: u32,
    /// Each with its share in the fragment.
    pub vertices: Vec<(u32, f32)>,
    pub is_front: bool,
    /// Before any change by the shader.
    pub depth: f32,
}

#[derive(Clone, Copy)]
enum Source {
    /// One of the values that each vertex keeps.
    Kept(usize, Interpolation),
    /// An input of old OpenGL may have no output.
    Nothing,
    Depth,
    InverseW,
    IsFront,
    Primitive,
    PointCoordinate(usize),
    /// The share of one vertex.
    Weight(usize, Interpolation),
}

/// The scalars of a fragment shader's inputs that its primitive decides, by register.
pub struct Wiring(Vec<(u32, Scalar, Source)>);

impl Wiring {
    pub fn new(fragment: &Shader, vertex: &VertexShader, wires: &[Wire]) -> Wiring {
        let mut all = Vec::new();
        for port in ports(&fragment.reflection, Class::Input) {
            let Some(first) = register(fragment, &port) else { continue };
            let distance = |of: &std::ops::Range<usize>| of.clone().nth(port.offset as usize);
            for (at, register) in (first..first + port.components).enumerate() {
                let source = match (port.built_in, at) {
                    (None, _) => {
                        let wire = wires.iter().position(|wire| register_at(fragment, wire.input, 1) == Some(register));
                        Some(wire.map_or(Source::Nothing, |it| Source::Kept(it, wires[it].interpolation)))
                    }
                    (Some(BuiltIn::FragCoord), 2) => Some(Source::Depth),
                    (Some(BuiltIn::FragCoord), 3) => Some(Source::InverseW),
                    (Some(BuiltIn::FrontFacing), _) => Some(Source::IsFront),
                    (Some(BuiltIn::PrimitiveId), _) => Some(Source::Primitive),
                    (Some(BuiltIn::PointCoord), 0..2) => Some(Source::PointCoordinate(at)),
                    (Some(BuiltIn::BaryCoordKHR), _) => Some(Source::Weight(at, Interpolation::Perspective)),
                    (Some(BuiltIn::BaryCoordNoPerspKHR), _) => Some(Source::Weight(at, Interpolation::Linear)),
                    (Some(BuiltIn::ClipDistance), _) => distance(&vertex.clip_distances).map(smooth),
                    (Some(BuiltIn::CullDistance), _) => distance(&vertex.cull_distances).map(smooth),
                    _ => None,
                };
                all.extend(source.map(|source| (register, port.scalar, source)));
            }
        }
        all.sort_by_key(|input| input.0);
        Wiring(all)
    }

    fn find(&self, register: u64) -> Option<(Scalar, Source)> {
        let (_, scalar, source) = self.0[self.0.binary_search_by_key(&register, |input| input.0.into()).ok()?];
        Some((scalar, source))
    }

    pub fn fills(&self, register: u32) -> bool {
        self.find(register.into()).is_some()
    }
}

fn smooth(kept: usize) -> Source {
    Source::Kept(kept, Interpolation::Perspective)
}

/// The piece that each quad of a tile is of.
pub struct Coverage {
    pub raster: Arc<Raster>,
    pub wiring: Arc<Wiring>,
    pub pieces: [Option<Piece>; QUADS],
}

/// One place on a piece.
struct Fragment<'a> {
    raster: &'a Raster,
    piece: &'a Piece,
    vertices: [usize; 3],
    at: [i64; 2],
    sample: Sample,
}

impl Coverage {
    fn fragment(&self, lane: usize, at: [i64; 2]) -> Option<Fragment<'_>> {
        let piece = self.pieces[lane / 4].as_ref()?;
        let vertices = self.raster.vertices_of(piece.primitive);
        Some(Fragment { raster: &self.raster, piece, vertices, at, sample: piece.sample(at) })
    }

    pub fn fill(&self, registers: &mut Registers, tile: &Tile) {
        let fragments = (0..LANES).filter_map(|lane| Some((lane, self.fragment(lane, centre(tile.pixel(lane)))?)));
        for (lane, fragment) in fragments {
            for &(register, scalar, source) in &self.wiring.0 {
                registers.set(register as usize, lane, fragment.bits(scalar, source));
            }
        }
    }

    /// The input in a register, at an offset from the pixel's centre. The pixel's only sample is at its centre.
    pub fn interpolate(&self, register: u64, tile: &Tile, lane: usize, scalar: Scalar, place: [u64; 2]) -> u64 {
        let offset = place.map(|bits| if scalar.kind == ScalarKind::Float { scalar.to_f64(bits) } else { 0.0 });
        let at = from_fn(|axis| {
            centre(tile.pixel(lane))[axis] + (offset[axis].clamp(-1e3, 1e3) * SUBPIXELS as f64).round() as i64
        });
        let input = self.wiring.find(register).zip(self.fragment(lane, at));
        input.map_or(0, |((scalar, source), fragment)| fragment.bits(scalar, source))
    }

    pub fn describe(&self, tile: &Tile, lane: usize) -> Option<Covering> {
        let Fragment { raster, piece, vertices, sample, .. } = self.fragment(lane, centre(tile.pixel(lane)))?;
        let [primitive, instance] = raster.locate(piece.primitive);
        let shares = vertices.into_iter().zip(sample.weights).take(raster.topology.corners());
        Some(Covering {
            noun: raster.topology.noun().into(),
            primitive,
            instance,
            vertices: shares.map(|(vertex, share)| (vertex as u32 % raster.vertex_count, share as f32)).collect(),
            is_front: piece.is_front,
            depth: sample.depth as f32,
        })
    }
}

impl Fragment<'_> {
    fn weight(&self, corner: usize, interpolation: Interpolation) -> f64 {
        let Some(&weight) = self.sample.weights.get(corner) else { return 0.0 };
        match interpolation {
            Interpolation::Linear => weight * self.raster.position(self.vertices[corner])[3] * self.sample.inverse_w,
            _ => weight,
        }
    }

    fn bits(&self, scalar: Scalar, source: Source) -> u64 {
        let raster = self.raster;
        scalar.from_f64(match source {
            Source::Kept(kept, Interpolation::Flat) => {
                return raster.value(self.vertices[raster.provoking_corner], kept);
            }
            Source::Kept(kept, interpolation) => {
                let value = |corner: usize| scalar.to_f64(raster.value(self.vertices[corner], kept));
                (0..raster.topology.corners()).map(|corner| self.weight(corner, interpolation) * value(corner)).sum()
            }
            Source::Nothing => 0.0,
            Source::Depth => self.sample.depth,
            Source::InverseW => self.sample.inverse_w,
            Source::IsFront => self.piece.is_front.into(),
            Source::Primitive => raster.locate(self.piece.primitive)[0].into(),
            Source::Weight(corner, interpolation) => self.weight(corner, interpolation),
            Source::PointCoordinate(_) if raster.topology != Topology::Points => 0.5,
            // It starts at the top left in every dialect.
            Source::PointCoordinate(axis) => {
                let (middle, reach) = raster.square_of(self.vertices[0]);
                let along = (self.at[axis] - middle.at[axis]) as f64 / (2 * reach) as f64;
                0.5 + if axis == 1 && !raster.is_top_down { -along } else { along }
            }
        })
    }
}
