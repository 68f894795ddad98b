//! The bytes that a buffer or an image starts from.

use triptych_ir::Image;
use triptych_scene::{Fill, Inputs, Number};
use triptych_spirv::{Scalar, ScalarKind};

use super::given::Given;
use super::{Extent, Form, Layout, Member, Region, RegionKind, TEXEL_BYTES};
use crate::number::{check_number, to_bits};
use crate::{Plan, Texture, stored_texel};

impl Region {
    /// Fails if the user's data does not fit.
    pub fn start(&self, extent: Extent, plan: &Plan, inputs: &Inputs) -> Result<Vec<u8>, String> {
        let mut writer = Writer { bytes: vec![0; extent.size as usize], is_image: false };
        match self.kind {
            RegionKind::Shared => return Ok(writer.bytes),
            RegionKind::Image(image, variable, offset) => {
                writer.is_image = true;
                if let Some(texture) =
                    plan.texture(variable, offset).filter(|it| !(it.is_placeholder && self.is_written))
                {
                    writer.copy_texture(image, texture, extent.sides);
                }
            }
            RegionKind::Buffer if self.is_written => {}
            RegionKind::Buffer => {
                let of_first_block = self.members.iter().take_while(|member| member.block == self.members[0].block);
                of_first_block.for_each(|member| writer.fill(member, Fill::Auto, 0));
            }
        }
        for member in &self.members {
            match Given::to(member, self, inputs)? {
                Some(Given::Numbers(numbers)) => writer.set_member(member, &numbers)?,
                Some(Given::Bytes(bytes, start)) => writer.copy_file(self, member, bytes, start)?,
                Some(Given::Fill(data)) if data.fill != Fill::Auto => writer.fill(member, data.fill, data.seed),
                _ => {}
            }
            for (path, numbers) in &inputs.values {
                if let Some(selector) = member.selector(path) {
                    let layout = writer.layout_of(member);
                    let (offset, part) =
                        layout.select(selector).ok_or_else(|| format!("`{}` has no `{selector}`", member.path))?;
                    writer.set(path, member.offset + offset, part, numbers)?;
                }
            }
        }
        if let RegionKind::Image(image, ..) = self.kind {
            writer.apply_format(image);
        }
        Ok(writer.bytes)
    }
}

struct Writer {
    bytes: Vec<u8>,
    is_image: bool,
}

impl Writer {
    fn layout_of(&self, member: &Member) -> std::sync::Arc<Layout> {
        member.layout.within((self.bytes.len() as u64).saturating_sub(member.offset))
    }

    /// `value` is given the index and the type of each number.
    fn write(&mut self, start: u64, layout: &Layout, mut value: impl FnMut(u64, Scalar) -> u64) {
        let mut index = 0;
        layout.visit(start, &mut |offset, scalar| {
            let width = usize::from(scalar.width / 8);
            if let Some(cell) = self.bytes.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..width)) {
                cell.copy_from_slice(&value(index, scalar).to_le_bytes()[..width]);
            }
            index += 1;
        });
    }

    /// What is only read starts as a ramp if it is an array, and otherwise as ones.
    fn fill(&mut self, member: &Member, fill: Fill, seed: u32) {
        let layout = self.layout_of(member);
        let is_array = matches!(layout.form, Form::Row { is_vector: false, .. });
        let step = if self.is_image { 1.0 / layout.cells as f64 } else { 1.0 };
        let name = member.path.bytes().fold(seed.into(), |hash, byte| mix(hash ^ u64::from(byte) << 32));
        self.write(member.offset, &layout, |index, scalar| match (fill, scalar.kind) {
            (Fill::Zeros, _) => 0,
            (Fill::Auto, _) if !is_array => scalar.from_f64(1.0),
            (Fill::Auto | Fill::Ramp, ScalarKind::Int | ScalarKind::Uint) => index & scalar.mask(),
            (Fill::Auto | Fill::Ramp, _) => scalar.from_f64(index as f64 * step),
            (Fill::Noise, ScalarKind::Int | ScalarKind::Uint) => mix(name.wrapping_add(index)) >> 56,
            (Fill::Noise, _) => scalar.from_f64((mix(name.wrapping_add(index)) >> 40) as f64 / f64::from(1 << 24)),
        });
    }

    fn set_member(&mut self, member: &Member, numbers: &[Number]) -> Result<(), String> {
        if let Some((element, _)) = member.layout.runtime_array().filter(|_| !self.is_image)
            && !(numbers.len() as u64).is_multiple_of(element.cells)
        {
            return Err(format!(
                "`{}` takes {} numbers for each element, and has {}",
                member.path,
                element.cells,
                numbers.len()
            ));
        }
        self.set(&member.path, member.offset, &self.layout_of(member), numbers)
    }

    /// One number stands for all. After fewer than all, the rest are zero.
    fn set(&mut self, path: &str, start: u64, layout: &Layout, numbers: &[Number]) -> Result<(), String> {
        if numbers.len() as u64 > layout.cells {
            let plural = if layout.cells == 1 { "" } else { "s" };
            return Err(format!("`{path}` takes {} number{plural}, not {}", layout.cells, numbers.len()));
        }
        let mut fault = None;
        self.write(start, layout, |index, scalar| {
            let Some(&number) = numbers.get(if numbers.len() == 1 { 0 } else { index as usize }) else { return 0 };
            // A file may hold what a kernel has saved, and so a NaN or an infinity.
            if fault.is_none() && (number.to_f64().is_finite() || !scalar.kind.is_any_float()) {
                fault = check_number(number, scalar).err();
            }
            to_bits(number, scalar)
        });
        fault.map_or(Ok(()), |fault| Err(format!("for `{path}`, {fault}")))
    }

    fn copy_file(&mut self, region: &Region, member: &Member, file: &[u8], start: u64) -> Result<(), String> {
        let (path, length) = (&member.path, file.len() as u64);
        let end = member.offset + self.layout_of(member).size;
        let is_whole_block = start != member.offset || member.offset == 0 && length >= region.fixed_size();
        let room = if is_whole_block { self.bytes.len() as u64 } else { end };
        // A block that a program has saved may end in padding.
        if start + length < end || start + length > room.next_multiple_of(TEXEL_BYTES.into()) {
            return Err(match member.layout.runtime_array().filter(|_| !self.is_image) {
                Some((_, stride)) => format!(
                    "the file for `{path}` has {length} bytes, which does not end with a whole element of {stride}"
                ),
                None => format!("the file for `{path}` has {length} bytes, and not {}", end - start),
            });
        }
        let own = member.offset as usize..end as usize;
        self.bytes[own.clone()].copy_from_slice(&file[own.start - start as usize..own.end - start as usize]);
        Ok(())
    }

    /// Where the sizes differ, each texel is the texture's at its centre.
    fn copy_texture(&mut self, image: Image, texture: &Texture, [width, height, _]: [u32; 3]) {
        let level = texture.levels().swap_remove(0);
        let scalar = Scalar { width: image.texel.width.max(32), ..image.texel };
        let full = if scalar.kind == ScalarKind::Float { 255.0 } else { 1.0 };
        let nearest = |at: u32, side: u32, own: u32| (2 * at + 1) * own / (2 * side);
        for (index, texel) in (0..).zip(self.bytes.chunks_mut(TEXEL_BYTES as usize)) {
            let [x, y, slice] = [index % width, index / width % height, index / width / height];
            let at = [nearest(x, width, level.size[0]), nearest(y, height, level.size[1]), slice % level.size[2]];
            let channels = level.value(slice / level.size[2], at, full).unwrap_or_default();
            for (cell, channel) in texel.chunks_mut(usize::from(scalar.width / 8)).zip(channels) {
                cell.copy_from_slice(&scalar.from_f64(channel.into()).to_le_bytes()[..cell.len()]);
            }
        }
    }

    fn apply_format(&mut self, image: Image) {
        for texel in self.bytes.as_chunks_mut::<4>().0.as_chunks_mut::<4>().0 {
            *texel = stored_texel(image.format, texel.map(u32::from_le_bytes)).map(u32::to_le_bytes);
        }
    }
}

fn mix(value: u64) -> u64 {
    let stir = |value: u64| (value ^ value >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    stir(stir(stir(value.wrapping_add(1))))
}
