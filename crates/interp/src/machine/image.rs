//! Image operations, one lane at a time.

use std::array::from_fn;

use triptych_inputs::stored_texel;
use triptych_spirv::{Dim, ImageFormat, Scalar};

use super::Machine;
use crate::code::{DANGLING, ImageAccess, ImageAction, Mask, Span, lanes};
use crate::texture::{Bound, Lookup};

/// What a fetch or a write names. It may lie outside the image.
struct Texel {
    level: u32,
    layer: u32,
    sample: u32,
    at: [u32; 3],
}

impl Machine<'_> {
    /// A missing component is zero.
    fn words<const N: usize>(&self, operand: Option<Span>, lane: usize) -> [u32; N] {
        let mut registers = operand.map_or(0..0, Span::range);
        from_fn(|_| registers.next().map_or(0, |register| self.registers.get(register, lane) as u32))
    }

    fn floats<const N: usize>(&self, operand: Span, lane: usize) -> [f32; N] {
        self.words(Some(operand), lane).map(f32::from_bits)
    }

    pub(super) fn access_image(&mut self, access: &ImageAccess, result: Span, mask: Mask) {
        self.outside = 0;
        for lane in lanes(mask) {
            let bound = self.shader.textures.bind(self.registers.get(access.handle.at(0), lane), access.image);
            let value = bound.map(|bound| self.image_value(access, &bound, lane));
            for (register, bits) in result.range().zip(value.unwrap_or_default()) {
                self.registers.set(register, lane, bits);
            }
        }
    }

    fn image_value(&mut self, access: &ImageAccess, bound: &Bound<'_>, lane: usize) -> [u64; 4] {
        let numbers: [f64; 4] = match access.kind {
            // Programs pack integers into the bits of floats, and widening would change those that look like a NaN.
            ImageAction::Sample if access.scalar == Scalar::F32 => {
                return bound.sample(&self.lookup(access, lane)).map(|channel| channel.to_bits().into());
            }
            ImageAction::Sample => bound.sample(&self.lookup(access, lane)).map(f64::from),
            ImageAction::Gather { channel } => {
                let [channel] = self.words(channel, lane);
                let offsets = access.offset.filter(|offsets| offsets.len == 8).map(|all| self.words(Some(all), lane));
                bound.gather(&self.lookup(access, lane), channel.min(3) as usize, offsets).map(f64::from)
            }
            ImageAction::Lod => {
                let lod = bound.level_of_detail(&self.lookup(access, lane));
                [lod.max(0.0).min((bound.texture.level_count - 1) as f32), lod, 0.0, 0.0].map(f64::from)
            }
            ImageAction::Size => bound.size(self.words::<1>(access.lod, lane)[0]).map(f64::from),
            ImageAction::Levels => [bound.texture.level_count.into(); 4],
            ImageAction::Samples => [bound.texture.samples.into(); 4],
            ImageAction::TexelPointer => return [self.texel_pointer(access, bound, lane).unwrap_or(DANGLING); 4],
            ImageAction::Fetch => {
                let Some(pointer) = self.texel_pointer(access, bound, lane) else { return [0; 4] };
                let texel = from_fn(|channel| self.load(pointer + channel as u64, lane));
                return in_format(access, texel).map(|bits| convert(bits, stored(access), access.scalar));
            }
            ImageAction::Write { texel } => {
                let Some(pointer) = self.texel_pointer(access, bound, lane) else { return [0; 4] };
                for channel in 0..4 {
                    let given = texel.range().nth(channel).map(|register| self.registers.get(register, lane));
                    let bits = given.unwrap_or_else(|| access.scalar.from_f64((channel == 3).into()));
                    self.store(pointer + channel as u64, lane, convert(bits, access.scalar, stored(access)));
                }
                return [0; 4];
            }
        };
        numbers.map(|number| access.scalar.from_f64(number))
    }

    fn lookup(&self, access: &ImageAccess, lane: usize) -> Lookup {
        let float = |operand: Option<Span>| operand.map(|span| self.floats::<1>(span, lane)[0]);
        Lookup {
            coordinate: self.words(access.coordinate, lane).map(f32::from_bits),
            reference: float(access.reference),
            lod: float(access.lod).unwrap_or(0.0),
            min_lod: float(access.min_lod).unwrap_or(0.0),
            gradients: access.gradients.map(|both| both.map(|gradient| self.floats(gradient, lane))),
            offset: self.words(access.offset.filter(|offset| offset.len < 4), lane).map(u32::cast_signed),
        }
    }

    /// The face and the texel of the largest level that a lookup's value is put down to.
    pub fn source_of(&self, access: &ImageAccess, lane: usize) -> Option<(u32, [u32; 2])> {
        let bound = self.shader.textures.bind(self.registers.get(access.handle.at(0), lane), access.image)?;
        match access.kind {
            ImageAction::Sample | ImageAction::Gather { .. } => bound.source_of_sample(&self.lookup(access, lane)),
            ImageAction::Fetch => {
                let Texel { level, layer, sample, at } = self.texel(access, &bound, lane);
                bound.texel_pointer(level, layer, sample, at)?;
                bound.source_of_texel(level as usize, 0, at)
            }
            _ => None,
        }
    }

    fn texel_pointer(&mut self, access: &ImageAccess, bound: &Bound<'_>, lane: usize) -> Option<u64> {
        let Texel { level, layer, sample, at } = self.texel(access, bound, lane);
        let pointer = bound.texel_pointer(level, layer, sample, at);
        self.outside |= Mask::from(pointer.is_none()) << lane;
        pointer
    }

    fn texel(&self, access: &ImageAccess, bound: &Bound<'_>, lane: usize) -> Texel {
        let coordinate: [u32; 4] = self.words(access.coordinate, lane);
        // A cube's faces count as layers here.
        let axes = bound.sides();
        let offset: [u32; 3] = self.words(access.offset, lane);
        let mut at = from_fn(|axis| if axis < axes { coordinate[axis].wrapping_add(offset[axis]) } else { 0 });
        if matches!(access.image.dim, Dim::DimSubpassData | Dim::DimTileImageDataEXT) {
            let [x, y] = self.tile.pixel(lane);
            at = [at[0].wrapping_add(x) % bound.texture.size[0], at[1].wrapping_add(y) % bound.texture.size[1], 0];
        }
        let ([level], [sample]) = (self.words(access.lod, lane), self.words(access.sample, lane));
        let layer = if access.image.arrayed || access.image.dim == Dim::DimCube { coordinate[axes] } else { 0 };
        Texel { level, layer, sample, at }
    }
}

/// The type in which a texel's channel is kept.
fn stored(access: &ImageAccess) -> Scalar {
    Scalar { width: access.scalar.width.max(32), ..access.scalar }
}

/// What a storage image's format leaves of a texel. Doing this at each read covers the texels that it starts with.
fn in_format(access: &ImageAccess, texel: [u64; 4]) -> [u64; 4] {
    match access.image.format {
        _ if !access.image.storage => texel,
        ImageFormat::Unknown => texel,
        ImageFormat::R64i | ImageFormat::R64ui => [texel[0], 0, 0, 1],
        format => stored_texel(format, texel.map(|bits| bits as u32)).map(u64::from),
    }
}

fn convert(bits: u64, from: Scalar, to: Scalar) -> u64 {
    if from == to { bits & to.mask() } else { to.from_f64(from.to_f64(bits)) }
}
