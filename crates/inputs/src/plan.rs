//! Settles every input of a module once, so that each frame only fills in what moves.

use crate::defaults::{self, Gradient, Suggestion};
use crate::feed::{Feed, Frame};
use crate::number::{from_bits, to_bits};
use crate::preferred::Computed;
use crate::texture::Texture;
use crate::walk::{Kind, Leaf, is_input, leaves, scalar_count, unnamed};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use triptych_ir::reflect::{Class, Origin, SpecConstant, Variable};
use triptych_ir::{Id, Reflection};
use triptych_scene::{Inputs, Number, Parameter, Shape, Texels, TextureSource};
use triptych_spirv::{Scalar, ScalarKind};

/// The most scalars in all of a shader's inputs.
const MAX_SCALARS: u64 = 1 << 21;

/// The inputs of one module under one scene's choices.
#[derive(Clone, Debug)]
pub struct Plan {
    origin: Origin,
    variables: BTreeMap<Id, Values>,
    textures: Vec<Slot>,
}

#[derive(Clone, Debug, Default)]
struct Values {
    /// For a stage input, the values at `gl_FragCoord` 0.
    bits: Vec<u64>,
    /// The offset and type of each vector that changes between frames, and which of its components do.
    fed: Vec<(usize, Scalar, Range<usize>, Feed)>,
    /// The offset and slopes of each scalar that changes between pixels.
    slopes: Vec<(usize, [f32; 2])>,
    /// As `fed`, for what [`Plan::prefer`] has put in place of a default.
    computed: Vec<(usize, Scalar, Range<usize>, Computed)>,
}

/// One image of a variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub variable: Id,
    /// Its place among the variable's scalars. In a plain array of samplers, that is its index.
    pub offset: usize,
    pub path: String,
    /// Elements of an array get equal textures unless the user chooses otherwise, so that they can share their texels.
    pub texture: Texture,
}

/// A scalar of a stage input: `base + du * u + dv * v` in 32-bit floats, where `u` and `v` are `gl_FragCoord.xy` (or the
/// place of a sample) over the picture's size. Only floats have slopes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Varying {
    /// The bits, in the input's own type.
    pub base: u64,
    pub du: f32,
    pub dv: f32,
}

impl Varying {
    pub fn at(self, scalar: Scalar, u: f32, v: f32) -> u64 {
        if self.du == 0.0 && self.dv == 0.0 {
            return self.base;
        }
        scalar.from_f64((scalar.to_f64(self.base) as f32 + self.du * u + self.dv * v).into())
    }
}

/// The name of an input that would take too much memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TooLarge {
    Numbers(String),
    Texture(String),
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TooLarge::Numbers(name) => {
                write!(f, "`{name}` is too large to run: a shader's inputs may hold {MAX_SCALARS} numbers in all")
            }
            TooLarge::Texture(name) => write!(
                f,
                "the image of `{name}` is too large to run: images may fill {} texels in all faces and layers",
                Texels::MAX_COUNT
            ),
        }
    }
}

impl std::error::Error for TooLarge {}

impl Plan {
    /// The reflection should be specialised with [`spec_value`], because array lengths can depend on it.
    pub fn new(reflection: &Reflection, inputs: &Inputs) -> Result<Plan, TooLarge> {
        let variables = input_variables(reflection)?;
        let textures = textures(reflection, &variables, inputs);
        check_texels(&textures)?;
        let settle = |variable: &Variable| {
            let bits = vec![0; scalar_count(reflection, variable.ty) as usize];
            let mut values = Values { bits, ..Values::default() };
            leaves(reflection, variable, &mut |leaf| values.settle(leaf, inputs, &textures));
            (variable.id, values)
        };
        let variables = variables.into_iter().map(settle).collect();
        Ok(Plan { origin: reflection.entry_point.origin, variables, textures })
    }

    /// The scalars of a uniform, a block or an atomic counter at the start of a frame. Empty for any other id, and for
    /// an unused variable that is too large.
    pub fn values(&self, variable: Id, frame: &Frame) -> Vec<u64> {
        let Some(values) = self.variables.get(&variable) else { return Vec::new() };
        let mut bits = values.bits.clone();
        for (offset, scalar, components, feed) in &values.fed {
            let value = feed.value(frame, self.origin);
            for at in components.clone().take_while(|at| *at < value.len()) {
                bits[offset + at] = scalar.from_f64(value[at]);
            }
        }
        for (offset, scalar, components, computed) in &values.computed {
            for (at, number) in components.clone().zip(computed.at(frame).into_iter().skip(components.start)) {
                bits[offset + at] = scalar.from_f64(number);
            }
        }
        bits
    }

    /// Takes what `suggest` gives in place of what a name alone suggests, as for the matrices of a camera.
    pub fn prefer(
        &mut self,
        reflection: &Reflection,
        inputs: &Inputs,
        suggest: &dyn Fn(&Leaf<'_>) -> Option<Computed>,
    ) {
        crate::input_leaves(reflection, &mut |leaf| {
            let Kind::Numbers { scalar, columns, rows } = leaf.kind else { return };
            let Some(values) = self.variables.get_mut(&leaf.variable.id) else { return };
            if let Some(computed) = suggest(leaf).filter(|_| leaf.offset + columns * rows <= values.bits.len()) {
                values.computed.push((leaf.offset, scalar, leaf.chosen(inputs).len()..columns * rows, computed));
            }
        });
    }

    /// The scalars of a stage input. Empty for a built-in.
    pub fn varyings(&self, variable: Id) -> Vec<Varying> {
        let Some(values) = self.variables.get(&variable) else { return Vec::new() };
        let mut varyings: Vec<_> = values.bits.iter().map(|&base| Varying { base, du: 0.0, dv: 0.0 }).collect();
        for &(offset, [du, dv]) in &values.slopes {
            varyings[offset] = Varying { du, dv, ..varyings[offset] };
        }
        varyings
    }

    /// Every image of every variable, in the module's order.
    pub fn textures(&self) -> &[Slot] {
        &self.textures
    }

    pub fn texture(&self, variable: Id, offset: usize) -> Option<&Texture> {
        self.textures.iter().find(|slot| (slot.variable, slot.offset) == (variable, offset)).map(|slot| &slot.texture)
    }
}

/// The user's choice for a specialisation constant, as [`Reflection::specialized`] takes it.
pub fn spec_value(inputs: &Inputs, constant: &SpecConstant) -> Option<u64> {
    Some(to_bits(*inputs.values.get(&spec_path(constant))?.first()?, constant.scalar))
}

pub(crate) fn spec_path(constant: &SpecConstant) -> String {
    if constant.name.is_empty() { unnamed(constant.id.number()) } else { constant.name.clone() }
}

/// The variables that take values, less the unused ones that there is no room for.
pub(crate) fn input_variables(reflection: &Reflection) -> Result<Vec<&Variable>, TooLarge> {
    // A kernel's buffers are bytes, which `kernel` lays out.
    let is_kernel = reflection.entry_point.model == triptych_spirv::ExecutionModel::GLCompute;
    let is_bytes =
        |variable: &Variable| is_kernel && matches!(variable.class, Class::StorageBuffer | Class::AtomicCounter);
    let all = || reflection.variables.iter().filter(|variable| is_input(variable) && !is_bytes(variable));
    let (mut room, mut dropped) = (MAX_SCALARS, BTreeSet::new());
    for variable in all().filter(|variable| variable.used).chain(all().filter(|variable| !variable.used)) {
        // An image costs far more than a number.
        let weight = if variable.class == Class::Texture { 32 } else { 1 };
        match room.checked_sub(scalar_count(reflection, variable.ty).saturating_mul(weight)) {
            Some(rest) => room = rest,
            None if !variable.used => _ = dropped.insert(variable.id),
            None if variable.name.is_empty() => return Err(TooLarge::Numbers(reflection.type_name(variable.ty))),
            None => return Err(TooLarge::Numbers(variable.name.clone())),
        }
    }
    Ok(all().filter(|variable| !dropped.contains(&variable.id)).collect())
}

pub(crate) fn textures(reflection: &Reflection, variables: &[&Variable], inputs: &Inputs) -> Vec<Slot> {
    let mut slots = Vec::new();
    for variable in variables {
        leaves(reflection, variable, &mut |leaf| {
            let Kind::Image(image) = leaf.kind else { return };
            let choice = leaf.names().find_map(|(name, _)| inputs.textures.get(name));
            let texture = Texture::new(image, leaf, choice, inputs, reflection.entry_point.origin);
            slots.push(Slot { variable: variable.id, offset: leaf.offset, path: leaf.path.into(), texture });
        });
    }
    slots
}

/// One image is laid out again for each kind of sampler that shows it, so a small link could otherwise fill the memory.
fn check_texels(slots: &[Slot]) -> Result<(), TooLarge> {
    let mut counted: Vec<&Texture> = Vec::new();
    let mut room = Texels::MAX_COUNT;
    for Slot { texture, path, .. } in slots.iter().filter(|slot| slot.texture.is_image()) {
        if !counted.contains(&texture) {
            room = room.checked_sub(texture.texel_count()).ok_or_else(|| TooLarge::Texture(path.clone()))?;
            counted.push(texture);
        }
    }
    Ok(())
}

/// A leaf's value when the user has set none.
pub(crate) enum Preset {
    Fixed(Vec<Number>),
    Fed(Feed),
    Gradient(Gradient),
}

impl Leaf<'_> {
    /// The names that a scene can set it by, each with the place of its first number there: its path, then the path of
    /// the array around it, each with and without a block's instance name.
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, usize)> {
        let in_block = matches!(self.variable.class, Class::UniformBlock | Class::PushConstant | Class::StorageBuffer);
        let array = self.array.map(|(length, start, _)| (&self.path[..length], self.offset - start));
        [(self.path, 0)].into_iter().chain(array).flat_map(move |(path, skip)| {
            let member = path.strip_prefix(&self.variable.name).and_then(|rest| rest.strip_prefix('.'));
            [path].into_iter().chain(member.filter(|_| in_block)).map(move |name| (name, skip))
        })
    }

    pub(crate) fn parameter<'a>(&self, inputs: &'a Inputs) -> Option<&'a Parameter> {
        inputs.parameters.iter().find(|parameter| parameter.name == self.name)
    }

    pub(crate) fn preset(&self, shape: (Scalar, usize, usize), inputs: &Inputs, textures: &[Slot]) -> Preset {
        let (scalar, columns, rows) = shape;
        let all = |value: f64| Preset::Fixed(spread(value.into(), columns, rows));
        let initializer = self.variable.initializer.as_ref();
        if let Some(bits) = initializer.and_then(|bits| bits.get(self.offset..self.offset + columns * rows)) {
            return Preset::Fixed(bits.iter().map(|bits| from_bits(*bits, scalar)).collect());
        }
        if let Some(parameter) = self.parameter(inputs) {
            return match parameter.default[..] {
                [only] => all(only),
                _ => Preset::Fixed(
                    (0..columns * rows).map(|at| parameter.default.get(at).copied().unwrap_or(0.0).into()).collect(),
                ),
            };
        }
        match self.variable.class {
            Class::AtomicCounter => all(0.0),
            _ if columns > 1 || scalar.kind == ScalarKind::Bool => all(1.0),
            Class::Input if self.flat || scalar.kind != ScalarKind::Float => all(1.0),
            Class::Input => Preset::Gradient(defaults::varying(self.words, rows)),
            _ => match self.of_texture(inputs, textures).or_else(|| defaults::uniform(self.name, self.words, rows)) {
                Some(Suggestion::Fed(feed)) => Preset::Fed(feed),
                Some(Suggestion::Fixed(numbers)) => Preset::Fixed(numbers.map(Number::from)[..rows].into()),
                None => all(1.0),
            },
        }
    }

    /// The value of a uniform that describes a texture.
    fn of_texture(&self, inputs: &Inputs, textures: &[Slot]) -> Option<Suggestion> {
        match self.array {
            Some((.., channel)) if self.name == "iChannelTime" => channel_time(inputs, channel),
            _ => self.texture_size(inputs, textures),
        }
    }

    /// For `SAMPLERResolution`, RetroArch's `SAMPLERSize` and Shadertoy's `iChannelResolution[N]`.
    fn texture_size(&self, inputs: &Inputs, textures: &[Slot]) -> Option<Suggestion> {
        if let Some(sampler) = self.name.strip_suffix("Size") {
            // In a single pass, the input and the original are that pass's texture.
            let same = [("Input", "Texture"), ("Original", "Source")].into_iter().find(|pair| pair.0 == sampler);
            let find = |path| textures.iter().find(|slot| slot.path == path);
            let [width, height, _] = find(sampler).or_else(|| find(same?.1))?.texture.size.map(f64::from);
            return Some(Suggestion::Fixed([width, height, 1.0 / width, 1.0 / height]));
        }
        let mut sampler = self.name.strip_suffix("Resolution")?.to_string();
        sampler.extend(self.array.map(|(.., index)| index.to_string()));
        let is_empty = inputs.textures.get(&sampler).is_some_and(|texture| texture.source == TextureSource::Nothing);
        let size = match textures.iter().find(|slot| slot.path == sampler) {
            _ if is_empty && self.name == "iChannelResolution" => [0; 3],
            Some(slot) => slot.texture.size,
            // A channel that is never sampled is not in the module.
            None if self.name == "iChannelResolution" => channel_size(inputs, &sampler),
            None => return None,
        };
        Some(Suggestion::Fixed([size[0].into(), size[1].into(), size[2].into(), 1.0]))
    }
}

fn channel_size(inputs: &Inputs, channel: &str) -> [u32; 3] {
    let source = inputs.textures.get(channel).map(|texture| &texture.source);
    if let Some(buffer) = source.and_then(|source| inputs.buffer(source.pass()?)) {
        return [buffer.size[0], buffer.size[1], 1];
    }
    match source.and_then(|source| inputs.texels_of(source)) {
        Some(&Texels { size: [width, height], shape: Shape::Volume, .. }) => [width, height, height],
        Some(&Texels { size: [width, height], .. }) => [width, height, 1],
        None => [Texture::SIDE, Texture::SIDE, 1],
    }
}

/// How far a channel's music or video has played. Shadertoy's other channels stay at 0, while a placeholder or an image
/// may be standing in for music, and so is left to follow the time.
fn channel_time(inputs: &Inputs, channel: u32) -> Option<Suggestion> {
    let source = &inputs.textures.get(&format!("iChannel{channel}"))?.source;
    match source {
        TextureSource::Live(live) if live.plays_files() => {
            let loop_ms = inputs.texels_of(source)?.loop_ms;
            (loop_ms > 0).then_some(Suggestion::Fed(Feed::LoopingTime { loop_ms }))
        }
        TextureSource::Live(_) | TextureSource::Stock(_) | TextureSource::Pass(_) | TextureSource::Nothing => {
            Some(Suggestion::Fixed([0.0; 4]))
        }
        _ => None,
    }
}

/// The numbers that the user gave under the first of `names` that has any, which may be fewer than the input takes.
/// One number stands for what it does in a constructor.
pub(crate) fn chosen<'a>(
    inputs: &Inputs,
    mut names: impl Iterator<Item = (&'a str, usize)>,
    columns: usize,
    rows: usize,
) -> Vec<Number> {
    match names.find_map(|(name, skip)| Some((inputs.values.get(name)?, skip))) {
        Some((numbers, _)) if numbers.len() == 1 => spread(numbers[0], columns, rows),
        Some((numbers, skip)) => numbers.iter().skip(skip).take(columns * rows).copied().collect(),
        None => Vec::new(),
    }
}

/// `value` in every component of a vector, or along a matrix's diagonal.
fn spread(value: Number, columns: usize, rows: usize) -> Vec<Number> {
    (0..columns * rows).map(|at| if columns == 1 || at / rows == at % rows { value } else { 0.0.into() }).collect()
}

impl Values {
    fn settle(&mut self, leaf: &Leaf<'_>, inputs: &Inputs, textures: &[Slot]) {
        let Kind::Numbers { scalar, columns, rows } = leaf.kind else { return };
        let Some(bits) = self.bits.get_mut(leaf.offset..leaf.offset + columns * rows) else { return };
        let chosen = chosen(inputs, leaf.names(), columns, rows);
        let preset = match leaf.preset((scalar, columns, rows), inputs, textures) {
            Preset::Fixed(numbers) => numbers,
            Preset::Fed(feed) => {
                self.fed.push((leaf.offset, scalar, chosen.len()..rows, feed));
                vec![0.0.into(); rows]
            }
            Preset::Gradient(gradient) => {
                self.slopes
                    .extend((chosen.len()..rows).map(|at| (leaf.offset + at, [gradient[at][1], gradient[at][2]])));
                gradient.map(|component| f64::from(component[0]).into()).into()
            }
        };
        for (at, bits) in bits.iter_mut().enumerate() {
            *bits = to_bits(*chosen.get(at).unwrap_or(&preset[at]), scalar);
        }
    }
}
