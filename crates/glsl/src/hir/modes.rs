//! What a source says of its whole stage, through layouts, attributes and pragmas.

use spirv::ExecutionMode;

/// A question that a stage answers at most once, with an execution mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    QuadDerivatives,
    FullQuads,
    SubgroupUniformControlFlow,
    MaximalReconvergence,
    PixelCenter,
    Origin,
    EarlyTests,
    EarlyAndLateTests,
    PostDepthCoverage,
    DepthReplacing,
    StencilReplacing,
    Depth,
    Stencil,
    Interlock,
    NonCoherentColor,
    NonCoherentDepth,
    NonCoherentStencil,
    NonCoherentTile,
    DerivativeGroup,
    InputPrimitive,
    Spacing,
    VertexOrder,
    PointMode,
    OutputPrimitive,
}

/// A number that a stage gives at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    LocalSizeX,
    LocalSizeY,
    LocalSizeZ,
    LocalSizeIdX,
    LocalSizeIdY,
    LocalSizeIdZ,
    TileRateX,
    TileRateY,
    TileRateZ,
    Invocations,
    Views,
    Vertices,
    Primitives,
}

pub const LOCAL_SIZE: [Count; 3] = [Count::LocalSizeX, Count::LocalSizeY, Count::LocalSizeZ];
pub const TILE_RATE: [Count; 3] = [Count::TileRateX, Count::TileRateY, Count::TileRateZ];
pub const LOCAL_SIZE_ID: [Count; 3] = [Count::LocalSizeIdX, Count::LocalSizeIdY, Count::LocalSizeIdZ];

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Features: u32 {
        const TRANSFORM_FEEDBACK = 1 << 0;
        const MULTIPLE_STREAMS = 1 << 1;
        const STORAGE_BUFFER_CLASS = 1 << 2;
        const VULKAN_MEMORY_MODEL = 1 << 3;
        const VARIABLE_POINTERS = 1 << 4;
        const BUFFER_REFERENCES = 1 << 5;
        const PRIMITIVE_CULLING = 1 << 6;
        const INVARIANT_ALL = 1 << 7;
        const BLEND_EQUATIONS = 1 << 8;
        /// `depth_any`, which is a depth layout without an execution mode.
        const ANY_DEPTH = 1 << 9;
        const REPLICATED_COMPOSITES = 1 << 10;
        const OPACITY_MICROMAP = 1 << 11;
        /// An index of `uint` is widened, so that it cannot be taken for a negative one.
        const PROMOTED_INDICES = 1 << 12;
        /// Addresses are computed in 64 bits.
        const WIDE_INDICES = 1 << 13;
    }
}

pub const XFB_BUFFERS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    pub choices: [Option<ExecutionMode>; Choice::OutputPrimitive as usize + 1],
    pub counts: [Option<u32>; Count::Primitives as usize + 1],
    pub features: Features,
    pub xfb_strides: [Option<u32>; XFB_BUFFERS],
}

impl Modes {
    pub fn choice(&self, choice: Choice) -> Option<ExecutionMode> {
        self.choices[choice as usize]
    }

    pub fn count(&self, count: Count) -> Option<u32> {
        self.counts[count as usize]
    }

    /// Whether this agrees with what was said before.
    pub fn choose(&mut self, choice: Choice, mode: ExecutionMode) -> bool {
        *self.choices[choice as usize].get_or_insert(mode) == mode
    }

    /// Whether this agrees with what was said before.
    pub fn set_count(&mut self, count: Count, value: u32) -> bool {
        *self.counts[count as usize].get_or_insert(value) == value
    }

    pub fn local_size(&self) -> [u32; 3] {
        LOCAL_SIZE.map(|count| self.count(count).unwrap_or(1))
    }

    /// The vertices of the primitive that a geometry shader takes.
    pub fn input_vertices(&self) -> Option<u32> {
        self.choice(Choice::InputPrimitive).map(|primitive| match primitive {
            ExecutionMode::InputPoints => 1,
            ExecutionMode::InputLines => 2,
            ExecutionMode::InputLinesAdjacency => 4,
            ExecutionMode::InputTrianglesAdjacency => 6,
            _ => 3,
        })
    }

    /// The vertices of the primitive that a mesh shader makes.
    pub fn output_vertices(&self) -> Option<u32> {
        self.choice(Choice::OutputPrimitive).map(|primitive| match primitive {
            ExecutionMode::OutputPoints => 1,
            ExecutionMode::OutputLinesEXT => 2,
            _ => 3,
        })
    }

    pub fn has_local_size(&self) -> bool {
        self.has_local_size_ids() || LOCAL_SIZE.iter().any(|&count| self.count(count).is_some())
    }

    pub fn has_local_size_ids(&self) -> bool {
        LOCAL_SIZE_ID.iter().any(|&count| self.count(count).is_some())
    }
}
