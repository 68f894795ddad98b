//! What a pass has drawn, as the textures of other passes see it. It is never stored.

use crate::{Bytes, Shape};
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

/// The faces of a cube lie on one sheet, in two rows of three, from the bottom left. A flat buffer is its own sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buffer {
    pub pass: String,
    pub shape: Shape,
    /// That of one face.
    pub size: [u32; 2],
    /// The frame that drew it. `None` if none has.
    pub frame: Option<u32>,
    /// The sheet's RGBA as little-endian `f32`s, with the bottom row first. Any that are missing are zero.
    pub texels: Bytes,
}

impl Shape {
    /// How many columns and rows of faces its sheet has.
    pub fn grid(self) -> [u32; 2] {
        if self == Shape::Cube { [3, 2] } else { [1, 1] }
    }

    pub fn sheet(self, face_size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| face_size[axis] * self.grid()[axis])
    }

    /// Where a face begins on the sheet, from the bottom left.
    pub fn corner(self, face_size: [u32; 2], face: u32) -> [u32; 2] {
        let [columns, _] = self.grid();
        [face % columns * face_size[0], face / columns * face_size[1]]
    }
}

impl Buffer {
    pub const TEXEL_BYTES: usize = 16;

    /// A buffer before its first frame.
    pub fn blank(pass: impl Into<String>, shape: Shape, size: [u32; 2]) -> Buffer {
        Buffer { pass: pass.into(), shape, size, frame: None, texels: Bytes::default() }
    }

    pub fn sheet(&self) -> [u32; 2] {
        self.shape.sheet(self.size)
    }

    /// The texel at a place on the sheet, counted from the bottom left. It is zero outside.
    pub fn texel(&self, [x, y]: [u32; 2]) -> [f32; 4] {
        let [width, height] = self.sheet();
        let (texels, _) = self.texels.as_chunks::<{ Self::TEXEL_BYTES }>();
        let texel = (x < width && y < height).then(|| texels.get(y as usize * width as usize + x as usize));
        let channels = |texel: &[u8; 16]| std::array::from_fn(|at| f32::from_le_bytes(texel.as_chunks().0[at]));
        texel.flatten().map_or([0.0; 4], channels)
    }

    /// The texel at a pixel of the sheet, counted from the top left.
    pub fn pixel(&self, [x, y]: [u32; 2]) -> [f32; 4] {
        self.texel([x, self.sheet()[1].wrapping_sub(1).wrapping_sub(y)])
    }
}

/// Reading every texel would cost more than it saves.
impl Hash for Buffer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.pass, self.size, self.frame).hash(state);
    }
}
