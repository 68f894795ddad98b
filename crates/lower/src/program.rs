//! A lowered shader: its WGSL, and what a renderer must give it.
//!
//! The entry point is `main`. It writes the bits of the chosen output to target 0 (`rgba32uint`) and its [`status`]
//! to target 1 (`r8uint`). Rows count as `gl_FragCoord.y` does, so under a bottom-left origin the targets are upside
//! down, and derivatives need no change. The four samples of a shader that runs per sample lie in 2×2 tiles.

use serde::{Deserialize, Serialize};
use triptych_inputs::Reading;
use triptych_inputs::kernel::Usage;
use triptych_ir::{Id, Reflection};
use triptych_scene::Filter;
use triptych_spirv::{Scalar, ScalarKind};

/// Sixteen bytes, which hold one scalar, one vector or one [`Descriptor`].
pub type Slot = [u32; 4];

/// The slots in a row of the tables' texture: the most that every device takes.
pub const TABLE_WIDTH: u32 = 2048;

/// The word that a slot holds for a scalar.
pub fn widen(scalar: Scalar, bits: u64) -> u32 {
    match scalar.kind {
        ScalarKind::Float if scalar.width != 32 => (scalar.to_f64(bits) as f32).to_bits(),
        ScalarKind::Int => scalar.to_i64(bits) as u32,
        _ => bits as u32,
    }
}

/// The bits of target 1.
pub mod status {
    pub const DISCARDED: u32 = 1;
    /// A loop was cut short.
    pub const OUT_OF_BUDGET: u32 = 2;
}

/// The bindings, all in group 0.
pub mod binding {
    /// An array of `vec4u` slots that starts with the [`super::FrameHeader`].
    pub const CONSTANTS: u32 = 0;
    /// The slots that the shader writes, and after them the texels of storage images.
    pub const STORAGE: u32 = 1;
    /// An `rgba32uint` texture of [`super::Program::tables`]. It is no buffer, because WebGL 2 has only small ones.
    pub const TABLES: u32 = 2;

    /// Its sampler takes the next, or the smaller levels of a buffer do.
    pub const fn texture(unit: u32) -> u32 {
        3 + 2 * unit
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub wgsl: String,
    /// The shader with its large variables whole, if `wgsl` has them in pieces. WebGL 2 does not need that, and its
    /// GLSL would copy the pieces at every call.
    pub wgsl_for_webgl: Option<String>,
    /// What can be chosen to be drawn. A shader may have none.
    pub outputs: Vec<Output>,
    pub has_loops: bool,
    pub may_discard: bool,
    pub needs: Needs,
    pub reflection: Reflection,
    pub constants: Buffer,
    /// `None` unless the shader writes to memory.
    pub storage: Option<Buffer>,
    /// The shader's large constants, in rows of [`TABLE_WIDTH`]. The last row may be shorter.
    pub tables: Vec<Slot>,
    /// The images that the shader uses.
    pub images: Vec<ImageUse>,
    pub units: Vec<Unit>,
    /// `Some` for a compute shader. [`crate::kernel`] says what that takes and gives.
    pub kernel: Option<Usage>,
    /// For a fragment shader on a mesh, its vertex shader. [`crate::pair`] says what the two then take and give.
    pub vertex: Option<Box<Program>>,
}

/// What the shader does that WebGPU can, and WebGL 2 sometimes cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needs {
    pub cube_gathers: bool,
    pub derivatives_in_loops: bool,
    /// Lookups that choose their level by derivatives, in a loop that all pixels may run alike.
    pub mipmaps_in_loops: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    /// With the index for an element of an array: `gl_FragData[1]`.
    pub name: String,
    /// A 32-bit float or integer. Missing components are 0, and a missing alpha is 1.
    pub scalar: Scalar,
    pub components: u32,
}

/// The layout of a buffer of 16-byte slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buffer {
    pub slots: u32,
    pub regions: Vec<Region>,
}

impl Buffer {
    /// The most slots that every device takes as a uniform buffer. More constants are bound as read-only storage.
    pub const UNIFORM_SLOTS: u32 = 4096;
}

/// The slots of one variable or specialisation constant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub id: Id,
    pub start: u32,
    /// What each slot takes from the variable's scalars, in order.
    pub cells: Vec<Cell>,
    /// A stage input has its cells three times: its value at the origin, and its slopes in x and in y.
    pub is_varying: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cell {
    /// So many scalars, each widened to 32 bits.
    Numbers(Scalar, u8),
    /// One place among the scalars. If it is an [`ImageUse`], the slot holds its [`Descriptor`].
    Opaque,
}

/// An image, by its variable and its place among that variable's scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ImageId {
    pub variable: Id,
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageUse {
    pub image: ImageId,
    /// An index into [`Program::units`], or `None` for an image whose texels are slots of the storage buffer.
    pub unit: Option<u32>,
    pub texel: Scalar,
}

/// A texture binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub image: ImageId,
    pub shape: Shape,
    /// `Some` if it shows a pass. It is then the bits of that buffer's sheet, as a flat `rgba32uint` texture.
    pub reading: Option<Reading>,
}

impl Unit {
    /// Whether it takes a second texture, in which the smaller levels of its buffer lie side by side.
    pub fn has_buffer_levels(&self) -> bool {
        self.reading.is_some_and(|reading| reading.filter == Filter::Mipmap)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    Flat,
    /// Layers, or samples, or the faces of a cube that is not sampled.
    Layered,
    Volume,
    Cube,
    LayeredCube,
}

/// What the shader knows of an image.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor {
    /// The width, the height, and the depth or the number of layers.
    pub size: [u32; 3],
    pub levels: u32,
    pub filter: Filter,
    /// The unit, or for an image in storage where its texels start, counted from the end of the regions.
    pub place: u32,
}

impl Descriptor {
    pub(crate) const LEVELS_MASK: u32 = 0x1f;
    pub(crate) const NEAREST_BIT: u32 = 0x20;
    pub(crate) const PLACE_SHIFT: u32 = 6;

    pub fn slot(self) -> Slot {
        let nearest = if self.filter == Filter::Nearest { Self::NEAREST_BIT } else { 0 };
        [self.size[0], self.size[1], self.size[2], self.place << Self::PLACE_SHIFT | nearest | self.levels]
    }
}

/// The first slots of the constants.
#[derive(Clone, Copy, Debug)]
pub struct FrameHeader {
    /// The picture's size.
    pub size: [u32; 2],
    /// How many of the picture's pixels one pixel of the target stands for, so that a small target can probe it.
    pub stride: [u32; 2],
    /// The size of one sample's tile.
    pub tile: [u32; 2],
    /// How many loop iterations each pixel may make, below 2³⁰.
    pub budget: u32,
    /// An index into [`Program::outputs`].
    pub output: u32,
}

impl FrameHeader {
    pub const SLOTS: u32 = 2;

    pub fn slots(self) -> [Slot; Self::SLOTS as usize] {
        [
            [self.size[0], self.size[1], self.stride[0], self.stride[1]],
            [self.tile[0], self.tile[1], self.budget, self.output],
        ]
    }
}

impl Program {
    /// The passes fill it in.
    pub(crate) fn empty(reflection: Reflection) -> Program {
        Program {
            wgsl: String::new(),
            wgsl_for_webgl: None,
            outputs: Vec::new(),
            has_loops: false,
            may_discard: false,
            needs: Needs::default(),
            reflection,
            constants: Buffer::default(),
            storage: None,
            tables: Vec::new(),
            images: Vec::new(),
            units: Vec::new(),
            kernel: None,
            vertex: None,
        }
    }

    /// For the way from a worker to the renderer of the same release. It is not a stored format.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Program> {
        postcard::from_bytes(bytes).ok()
    }
}
