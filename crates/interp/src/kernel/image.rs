//! Storage images, which are regions of texels.

use std::array::from_fn;

use triptych_inputs::kernel::TEXEL_BYTES;
use triptych_inputs::stored_texel;
use triptych_spirv::{Dim, Scalar};

use super::checker::Kind;
use super::code::{STRAY, address};
use super::group::Group;
use crate::code::{ImageAccess, ImageAction, Span};

impl Group<'_> {
    pub(super) fn access_image(&mut self, access: &ImageAccess, result: Span, lane: usize) {
        let handle = self.lanes.get(access.handle, 0, lane) as usize;
        let region = self.images.get(handle).copied().flatten();
        let value = region.map(|region| self.image_value(access, handle, region, lane));
        if !matches!(access.kind, ImageAction::Write { .. }) {
            for (component, bits) in value.unwrap_or_default().into_iter().take(result.len as usize).enumerate() {
                self.lanes.set(result, component, lane, bits);
            }
        }
    }

    fn image_value(&mut self, access: &ImageAccess, handle: usize, region: usize, lane: usize) -> [u64; 4] {
        let texture = &self.shader.plan.textures()[handle].texture;
        let stored = Scalar { width: access.scalar.width.max(32), ..access.scalar };
        let convert = |bits, from: Scalar, to: Scalar| if from == to { bits } else { to.from_f64(from.to_f64(bits)) };
        let size = stored.width / 8;
        let channels = if stored.width == 64 { 1 } else { 4 };
        let channel = |(region, offset): (usize, usize), at: usize| (region, offset + at * usize::from(size));
        match access.kind {
            ImageAction::Size => {
                let sides = self.dispatch.extents[region].sides;
                from_fn(|axis| if axis < sides_of(access) { sides[axis] } else { texture.layers }.into())
            }
            ImageAction::Samples => [texture.samples.into(); 4],
            ImageAction::TexelPointer => [self.texel_pointer(access, texture.samples, region, lane); 4],
            ImageAction::Fetch => {
                let pointer = self.texel_pointer(access, texture.samples, region, lane);
                let Some(place) = self.reach(pointer, TEXEL_BYTES as u8, Kind::Read, lane) else { return [0; 4] };
                let read =
                    |at| if at < channels { self.regions.get(channel(place, at), size) } else { (at == 3).into() };
                from_fn(|at| convert(read(at), stored, access.scalar))
            }
            ImageAction::Write { texel } => {
                let pointer = self.texel_pointer(access, texture.samples, region, lane);
                let Some(place) = self.reach(pointer, TEXEL_BYTES as u8, Kind::Write, lane) else { return [0; 4] };
                let mut bits: [u64; 4] = from_fn(|at| match at < texel.len as usize {
                    true => convert(self.lanes.get(texel, at, lane), access.scalar, stored),
                    false => stored.from_f64((at == 3).into()),
                });
                if stored.width == 32 {
                    bits = stored_texel(access.image.format, bits.map(|bits| bits as u32)).map(u64::from);
                }
                (0..channels).for_each(|at| self.regions.set(channel(place, at), size, bits[at]));
                [0; 4]
            }
            _ => [1; 4],
        }
    }

    fn texel_pointer(&mut self, access: &ImageAccess, samples: u32, region: usize, lane: usize) -> u64 {
        let word = |span: Option<Span>, at: usize| {
            span.filter(|span| at < span.len as usize).map_or(0, |span| self.lanes.get(span, at, lane) as u32)
        };
        let axes = sides_of(access);
        let has_layer = access.image.arrayed || access.image.dim == Dim::DimCube;
        let given = Vec::from_iter((0..axes + usize::from(has_layer)).map(|axis| word(access.coordinate, axis)));
        let [x, y] = [0, 1].map(|axis| if axis < axes { given[axis] } else { 0 });
        let layer = given.get(axes.min(2)).copied().unwrap_or(0);
        let sample = word(access.sample, 0);

        let [width, height, slices] = self.dispatch.extents[region].sides;
        let nested = [(layer, slices / samples), (sample, samples), (y, height), (x, width)];
        match nested.into_iter().try_fold(0, |index, (at, count)| (at < count).then(|| index * count + at)) {
            Some(texel) => address(region, u64::from(texel) * u64::from(TEXEL_BYTES)),
            None => {
                self.report_texel(region, &given, lane);
                address(region, 0) | STRAY
            }
        }
    }
}

/// How many axes one layer or face has.
fn sides_of(access: &ImageAccess) -> usize {
    access.image.axes() as usize - usize::from(access.image.dim == Dim::DimCube)
}
