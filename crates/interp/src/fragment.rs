//! What a fragment shader is given at each pixel, and what it gives back.

use std::array::from_fn;

use triptych_inputs::{BuiltInScalar, Plan, SAMPLE_POSITIONS};
use triptych_ir::Reflection;
use triptych_ir::reflect::{Class, Origin, Output};
use triptych_spirv::{Scalar, ScalarKind};

use crate::code::{Code, LANES, Mask, Span};
use crate::registers::Registers;
use crate::shape;

/// The pixels that run together. Rows count as `gl_FragCoord.y` does, and so do quads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    pub picture: [u32; 2],
    /// The first lane's pixel, which is even in both coordinates.
    pub corner: [u32; 2],
    /// `None` unless the shader runs once for each sample.
    pub sample: Option<u32>,
}

impl Tile {
    pub const SIZE: [u32; 2] = [8, 2];

    /// The tile that holds a pixel, and the pixel's lane in it.
    pub fn around(picture: [u32; 2], [x, y]: [u32; 2]) -> (Tile, usize) {
        let [across, down] = [x % Tile::SIZE[0], y % Tile::SIZE[1]];
        let lane = across / 2 * 4 + down * 2 + across % 2;
        (Tile { picture, corner: [x - across, y - down], sample: None }, lane as usize)
    }

    pub fn pixel(&self, lane: usize) -> [u32; 2] {
        let lane = lane as u32;
        [self.corner[0] + lane / 4 * 2 + lane % 2, self.corner[1] + lane / 2 % 2]
    }

    /// The lanes whose pixels lie in the picture.
    pub fn inside(&self) -> Mask {
        if (0..2).all(|axis| self.corner[axis] + Tile::SIZE[axis] <= self.picture[axis]) {
            return Mask::MAX;
        }
        let is_inside = |lane: &usize| self.pixel(*lane).into_iter().zip(self.picture).all(|(at, side)| at < side);
        (0..LANES).filter(is_inside).fold(0, |mask, lane| mask | 1 << lane)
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
struct Input {
    register: u32,
    scalar: Scalar,
    source: BuiltInScalar,
}

pub struct StageInputs {
    /// In the order of their registers.
    inputs: Vec<Input>,
    /// What `pixel_center_integer` takes from `gl_FragCoord`.
    shift: f32,
}

impl StageInputs {
    pub fn new(code: &Code, reflection: &Reflection, plan: &Plan) -> StageInputs {
        let mut inputs = Vec::new();
        for variable in reflection.variables_of(Class::Input) {
            let Some(global) = code.global(variable.id) else { continue };
            let sources = match variable.decorations.built_in {
                Some(built_in) => BuiltInScalar::all_of(built_in),
                None => plan.varyings(variable.id).into_iter().map(BuiltInScalar::Varying).collect(),
            };
            let registers = global.address as u32..global.address as u32 + global.len;
            for ((register, scalar), source) in registers.zip(shape::scalars(reflection, variable.ty)).zip(sources) {
                inputs.extend(scalar.map(|scalar| Input { register, scalar, source }));
            }
        }
        StageInputs { inputs, shift: if reflection.entry_point.pixel_center_integer { 0.5 } else { 0.0 } }
    }

    /// Leaves these registers to whatever else fills them.
    pub fn release(&mut self, is_released: impl Fn(u32) -> bool) {
        self.inputs.retain(|input| !is_released(input.register));
    }

    pub fn fill(&self, registers: &mut Registers, tile: &Tile) {
        for input in &self.inputs {
            let within = tile.within();
            let row = match input.source {
                // Nearly every shader has these, and a light one would spend most of its time on them.
                BuiltInScalar::Number(_) => [self.value(input, tile, 0, within); LANES],
                BuiltInScalar::Position(axis) if input.scalar == Scalar::F32 => {
                    from_fn(|lane| self.coordinate(tile, lane, within, axis).to_bits().into())
                }
                _ => from_fn(|lane| self.value(input, tile, lane, within)),
            };
            registers.set_row(input.register as usize, row);
        }
    }

    /// The input in a register, at an offset from the pixel's centre or, if `place` is an integer, at that sample.
    pub fn interpolate(&self, register: u64, tile: &Tile, lane: usize, scalar: Scalar, place: [u64; 2]) -> u64 {
        let within = match scalar.kind {
            ScalarKind::Float => place.map(|bits| 0.5 + scalar.to_f64(bits) as f32),
            _ => Tile { sample: Some(place[0] as u32), ..*tile }.within(),
        };
        match self.inputs.binary_search_by_key(&register, |input| input.register.into()) {
            Ok(index) => self.value(&self.inputs[index], tile, lane, within),
            Err(_) => 0,
        }
    }

    #[inline(always)]
    fn coordinate(&self, tile: &Tile, lane: usize, within: [f32; 2], axis: usize) -> f32 {
        tile.pixel(lane)[axis] as f32 + within[axis] - self.shift
    }

    fn value(&self, input: &Input, tile: &Tile, lane: usize, within: [f32; 2]) -> u64 {
        let position = tile.position(lane, within);
        let sample = tile.sample.unwrap_or(0);
        let number = match input.source {
            BuiltInScalar::Varying(varying) => {
                let [u, v] = from_fn(|axis| position[axis] / tile.picture[axis] as f32);
                return varying.at(input.scalar, u, v);
            }
            BuiltInScalar::Position(axis) => self.coordinate(tile, lane, within, axis),
            BuiltInScalar::Number(number) => number,
            BuiltInScalar::Sample => sample as f32,
            BuiltInScalar::SamplePosition(axis) => within[axis],
            BuiltInScalar::SampleBit => (1 << sample) as f32,
            BuiltInScalar::ByPixelOfQuad(numbers) => numbers[lane % 4].into(),
        };
        input.scalar.from_f64(number.into())
    }
}

/// An output, with the registers that hold it.
pub struct Target {
    pub output: Output,
    pub span: Span,
}

pub fn targets(code: &Code, reflection: &Reflection) -> Vec<Target> {
    let target = |output: Output| {
        let variable = code.global(output.variable)?;
        let is_inside = output.offset.saturating_add(output.components.into()) <= variable.len.into();
        let span =
            is_inside.then(|| Span { start: (variable.address + output.offset) as u32, len: output.components })?;
        Some(Target { output, span })
    };
    reflection.outputs().into_iter().filter_map(target).collect()
}
