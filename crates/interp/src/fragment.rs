//! What a fragment shader is given at each pixel, and what it gives back.

use std::array::from_fn;

use triptych_inputs::{Plan, SAMPLE_POSITIONS, Varying};
use triptych_spirv::reflect::{Class, Origin};
use triptych_spirv::{BuiltIn, Reflection, Scalar, ScalarKind};

use crate::code::{Code, Row, Span};
use crate::shape::{self, Shape};

/// The most outputs that are told apart.
const MAX_OUTPUTS: usize = 64;

/// The pixels that run together. Rows count as `gl_FragCoord.y` does, and so do quads.
#[derive(Clone, Copy)]
pub struct Tile {
    pub picture: [u32; 2],
    /// The first lane's pixel, which is even in both coordinates.
    pub corner: [u32; 2],
    /// `None` unless the shader runs once for each sample.
    pub sample: Option<u32>,
}

impl Tile {
    pub const SIZE: [u32; 2] = [8, 2];

    pub fn pixel(&self, lane: usize) -> [u32; 2] {
        let lane = lane as u32;
        [self.corner[0] + lane / 4 * 2 + lane % 2, self.corner[1] + lane / 2 % 2]
    }

    /// Where in its pixel each lane runs.
    fn within(&self) -> [f32; 2] {
        self.sample.map_or([0.5; 2], |sample| SAMPLE_POSITIONS[sample as usize % SAMPLE_POSITIONS.len()])
    }

    fn position(&self, lane: usize, within: [f32; 2]) -> [f32; 2] {
        from_fn(|axis| self.pixel(lane)[axis] as f32 + within[axis])
    }
}

/// Turns a row that is counted from the top into one of `gl_FragCoord`, or back.
pub fn orient(origin: Origin, height: u32, row: u32) -> u32 {
    if origin == Origin::LowerLeft { height - 1 - row } else { row }
}

/// The samples that a pixel runs for.
pub fn samples(reflection: &Reflection) -> Vec<Option<u32>> {
    if reflection.per_sample() { (0..SAMPLE_POSITIONS.len() as u32).map(Some).collect() } else { vec![None] }
}

/// A scalar of a stage input.
#[derive(Clone, Copy)]
enum Source {
    Varying(Varying),
    /// A component of a built-in that only the rasteriser knows.
    BuiltIn(BuiltIn, usize),
}

/// Each register of the stage inputs, in order, with its type.
pub struct StageInputs {
    scalars: Vec<(u32, Scalar, Source)>,
    /// What `pixel_center_integer` takes from `gl_FragCoord`.
    shift: f32,
}

impl StageInputs {
    pub fn new(code: &Code, reflection: &Reflection, plan: &Plan) -> StageInputs {
        let mut scalars = Vec::new();
        for variable in reflection.variables_of(Class::Input) {
            let Some(global) = code.global(variable.id) else { continue };
            let varyings =
                variable.decorations.built_in.map_or_else(|| plan.varyings(variable.id), Varying::of_built_in);
            let types = shape::scalars(reflection, variable.ty).take(global.len as usize);
            scalars.extend(types.enumerate().filter_map(|(at, scalar)| {
                let built_in = variable.decorations.built_in.map(|built_in| Source::BuiltIn(built_in, at));
                let source = varyings.get(at).copied().map(Source::Varying).or(built_in)?;
                Some((global.address as u32 + at as u32, scalar?, source))
            }));
        }
        StageInputs { scalars, shift: if reflection.entry_point.pixel_center_integer { 0.5 } else { 0.0 } }
    }

    pub fn fill(&self, registers: &mut [Row], tile: &Tile) {
        for &(register, scalar, source) in &self.scalars {
            registers[register as usize] = from_fn(|lane| self.value(scalar, source, tile, lane, tile.within()));
        }
    }

    /// The input in a register, at an offset from the pixel's centre or, if `place` is an integer, at that sample.
    pub fn interpolate(&self, register: u64, tile: &Tile, lane: usize, place: [(Scalar, u64); 2]) -> u64 {
        let within = match place[0] {
            (Scalar { kind: ScalarKind::Float, .. }, _) => place.map(|(scalar, bits)| 0.5 + scalar.to_f64(bits) as f32),
            (_, sample) => Tile { sample: Some(sample as u32), ..*tile }.within(),
        };
        let found = self.scalars.binary_search_by_key(&register, |each| each.0.into()).map(|at| self.scalars[at]);
        found.map_or(0, |(_, scalar, source)| self.value(scalar, source, tile, lane, within))
    }

    fn value(&self, scalar: Scalar, source: Source, tile: &Tile, lane: usize, within: [f32; 2]) -> u64 {
        let [x, y] = tile.position(lane, within);
        let (u, v) = (x / tile.picture[0] as f32, y / tile.picture[1] as f32);
        let (built_in, component) = match source {
            Source::Varying(varying) => return varying.at(scalar, u, v),
            Source::BuiltIn(built_in, component) => (built_in, component),
        };
        let (sample, own) = (tile.sample.unwrap_or(0), 1 << (lane % 4));
        let numbers: &[f32] = match built_in {
            BuiltIn::FragCoord => &[x - self.shift, y - self.shift, 0.5, 1.0],
            BuiltIn::SampleId => &[sample as f32],
            BuiltIn::SamplePosition => &within,
            BuiltIn::SampleMask => &[(1 << sample) as f32],
            // A subgroup is a quad.
            BuiltIn::SubgroupSize => &[4.0],
            BuiltIn::SubgroupLocalInvocationId => &[(lane % 4) as f32],
            BuiltIn::SubgroupEqMask => &[own as f32],
            BuiltIn::SubgroupGeMask => &[(16 - own) as f32],
            BuiltIn::SubgroupGtMask => &[(16 - 2 * own) as f32],
            BuiltIn::SubgroupLeMask => &[(2 * own - 1) as f32],
            BuiltIn::SubgroupLtMask => &[(own - 1) as f32],
            _ => &[],
        };
        numbers.get(component).map_or(0, |number| scalar.from_f64((*number).into()))
    }
}

/// A scalar or a vector within an output variable.
pub struct Target {
    /// With the index for an element of an array: `gl_FragData[1]`.
    pub name: String,
    pub span: Span,
    pub scalar: Scalar,
    /// Whether it can be the picture, which a sample mask or a stencil value cannot.
    pub is_drawn: bool,
}

/// Colours by their location, and then the depth and the other built-ins.
pub fn targets(code: &Code, reflection: &Reflection) -> Vec<Target> {
    let mut variables: Vec<_> = reflection.variables_of(Class::Output).collect();
    variables.sort_by_key(|each| {
        let d = &each.decorations;
        (d.built_in.is_some(), d.location, d.index, d.component)
    });
    let mut targets = Vec::new();
    for variable in variables {
        let Some(global) = code.global(variable.id) else { continue };
        let is_drawn = matches!(variable.decorations.built_in, None | Some(BuiltIn::FragDepth));
        let name = if variable.name.is_empty() { format!("_{}", variable.id) } else { variable.name.clone() };
        let mut pending = vec![(name, Shape::Typed(variable.ty), 0)];
        while let Some((name, shape, offset)) = pending.pop().filter(|_| targets.len() < MAX_OUTPUTS) {
            if let Some((scalar, len)) =
                shape.numbers(reflection).filter(|(_, len)| offset + u64::from(*len) <= global.len.into())
            {
                targets.push(Target {
                    name,
                    span: Span { start: (global.address + offset) as u32, len },
                    scalar,
                    is_drawn,
                });
            } else if shape.numbers(reflection).is_none() {
                let parts: Vec<_> = shape.parts(reflection).take(MAX_OUTPUTS).collect();
                pending.extend(
                    parts.iter().rev().map(|part| (format!("{name}{}", part.label), part.shape, offset + part.offset)),
                );
            }
        }
    }
    targets
}
