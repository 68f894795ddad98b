//! Reading a buffer or an image: as numbers, as a file, and as a picture.

use std::sync::Arc;

use triptych_spirv::Scalar;

use super::{Extent, Form, Layout, Member, Region, RegionKind, TEXEL_BYTES};

/// Whether a file of this name holds numbers as text. Any other holds the bytes of a buffer.
pub fn is_text_file(name: &str) -> bool {
    let suffix = name.rsplit('.').next().unwrap_or_default();
    ["txt", "csv", "tsv", "json"].iter().any(|known| suffix.eq_ignore_ascii_case(known))
}

/// A member as a table: a row for each element of an array, and one for anything else.
pub struct Contents<'a> {
    member: &'a Member,
    layout: Arc<Layout>,
    bytes: &'a [u8],
}

impl Member {
    /// `bytes` are those of its region.
    pub fn contents<'a>(&'a self, bytes: &'a [u8]) -> Contents<'a> {
        Contents { member: self, layout: self.layout.within((bytes.len() as u64).saturating_sub(self.offset)), bytes }
    }
}

fn read(bytes: &[u8], offset: u64, scalar: Scalar) -> u64 {
    let cell = bytes.get(offset as usize..).and_then(|rest| rest.get(..usize::from(scalar.width / 8)));
    cell.unwrap_or_default().iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte))
}

impl Contents<'_> {
    fn row_layout(&self) -> &Layout {
        match &self.layout.form {
            Form::Row { element, is_vector: false, .. } => element,
            _ => &self.layout,
        }
    }

    pub fn cell_count(&self) -> u64 {
        self.layout.cells
    }

    pub fn column_count(&self) -> u64 {
        self.row_layout().cells.max(1)
    }

    /// `position.x`. It is empty where a row is one number.
    pub fn column_name(&self, column: u64) -> String {
        let row = self.row_layout();
        let selector = row.cell(column).map(|(offset, _)| row.selector(offset, 0)).unwrap_or_default();
        selector.trim_start_matches('.').into()
    }

    /// A number's offset in the region, its type and its bits.
    pub fn cell(&self, index: u64) -> Option<(u64, Scalar, u64)> {
        let (offset, scalar) = self.layout.cell(index)?;
        let offset = self.member.offset + offset;
        Some((offset, scalar, read(self.bytes, offset, scalar)))
    }

    /// Gives the type and the bits of each number in turn.
    pub fn visit(&self, mut each: impl FnMut(Scalar, u64)) {
        self.layout.visit(self.member.offset, &mut |offset, scalar| each(scalar, read(self.bytes, offset, scalar)));
    }

    /// How many numbers differ from those in other bytes of the same region.
    pub fn count_changes(&self, before: &[u8]) -> u64 {
        let mut count = 0;
        self.layout.visit(self.member.offset, &mut |offset, scalar| {
            count += u64::from(read(self.bytes, offset, scalar) != read(before, offset, scalar));
        });
        count
    }

    /// A file that gives the member these contents again. Its name chooses the form.
    pub fn to_file(&self, name: &str) -> Vec<u8> {
        if !is_text_file(name) {
            let size = if self.member.layout.runtime_array().is_some() { u64::MAX } else { self.layout.size };
            let end = self.member.offset.saturating_add(size).min(self.bytes.len() as u64);
            return self.bytes.get(self.member.offset as usize..end as usize).unwrap_or_default().to_vec();
        }
        let name = name.to_ascii_lowercase();
        let is_json = name.ends_with(".json");
        let between_columns = if name.ends_with(".tsv") { "\t" } else { "," };
        let between_rows = if is_json { ",\n" } else { "\n" };
        let mut text = String::from(if is_json { "[" } else { "" });
        let (mut index, columns) = (0, self.column_count());
        self.visit(|scalar, bits| {
            if index > 0 {
                text += if index % columns == 0 { between_rows } else { between_columns };
            }
            let number = scalar.format(bits);
            text += &if is_json && !scalar.to_f64(bits).is_finite() { format!("\"{number}\"") } else { number };
            index += 1;
        });
        (text + if is_json { "]\n" } else { "\n" }).into_bytes()
    }
}

impl Extent {
    /// The texel of an image's first slice that a pixel of the picture shows. Both are counted from the top left.
    pub fn texel_at(&self, picture: [u32; 2], pixel: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| (2 * pixel[axis] + 1) * self.sides[axis] / (2 * picture[axis].max(1)))
    }
}

impl Region {
    /// The type of an image's channels, as they are kept.
    pub fn texel_scalar(&self) -> Option<Scalar> {
        let RegionKind::Image(image, ..) = self.kind else { return None };
        Some(Scalar { width: image.texel.width.max(32), ..image.texel })
    }

    /// An image at the picture's size, by rows from the top.
    pub fn pixels<'a>(
        &self,
        extent: Extent,
        bytes: &'a [u8],
        picture: [u32; 2],
    ) -> impl Iterator<Item = [f32; 4]> + use<'a> {
        let scalar = self.texel_scalar().unwrap_or(Scalar::F32);
        let pixels = (0..picture[1]).flat_map(move |y| (0..picture[0]).map(move |x| [x, y]));
        pixels.map(move |pixel| {
            let [x, y] = extent.texel_at(picture, pixel);
            let start = u64::from(y * extent.sides[0] + x) * u64::from(TEXEL_BYTES);
            std::array::from_fn(|channel| match scalar {
                Scalar::F32 => f32::from_bits(read(bytes, start + 4 * channel as u64, scalar) as u32),
                Scalar { width: 32, .. } => scalar.to_f64(read(bytes, start + 4 * channel as u64, scalar)) as f32,
                _ => [scalar.to_f64(read(bytes, start, scalar)) as f32, 0.0, 0.0, 1.0][channel],
            })
        })
    }
}
