//! What a built-in becomes in SPIR-V. These only name instructions; the emitter builds them.

use spirv::{Capability, GlslStd450Op, GroupOperation, ImageOperands, MemorySemantics, Op, Scope};

use crate::types::{Edition, Family, Scalar, ScalarKind, Storage};

/// One choice for each kind of first operand: float, signed, unsigned, bool.
#[derive(Clone, Copy, Debug)]
pub struct ByKind<T>(pub [T; 4]);

impl<T: Copy> ByKind<T> {
    pub fn of(self, kind: ScalarKind) -> T {
        self.0[kind as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    /// Takes the arguments in order.
    Core(ByKind<Op>),
    /// As `Core`, for an opcode that is newer than the `spirv` crate.
    Newer(u16),
    Std(ByKind<GlslStd450Op>),
    /// Of the extended instruction set with this name, which is also its SPIR-V extension.
    Vendor(&'static str, ByKind<u8>),
    /// Takes the subgroup scope, then the operation if any, then the arguments.
    Group(ByKind<Op>, Option<GroupOperation>),
    /// As `Group`, or without a scope, but a vector goes a component at a time.
    GroupByComponent(ByKind<Op>, Option<GroupOperation>),
    /// Gives a struct of two, whose members go to the result and the `out` arguments.
    Pair(Op),
    /// Takes the scope, then the arguments.
    Clock(Scope),
    Atomic(Atomic),
    /// The scopes and semantics come from the arguments where there are any.
    Barrier(Barrier),
    /// Its operands follow from the row's form.
    Image,
    Special(Special),
    Cooperative(Cooperative),
}

/// The functions of parametric types, which no generic signature describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cooperative {
    Load,
    Store,
    LoadTensor,
    StoreTensor,
    MultiplyAdd,
    Reduce,
    PerElement,
    Transpose(Edition),
    /// The row and column of a component.
    Coordinate,
    /// A function of cooperative vectors.
    Vector(Op, &'static [VectorArgument]),
    /// A conversion from or to an array, whose result goes to the last argument.
    Array(Op),
    SaturatedConvert,
    ReadTensor,
    WriteTensor,
    TensorSize,
    /// Its arguments are those of the type.
    Create(Family),
    /// Gives a changed copy of a layout or view.
    Set(Op, Family, Numbers),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorArgument {
    Result,
    Vector,
    /// An array of scalars in memory.
    Scalars,
    /// An array of scalars or vectors in memory.
    Numbers,
    /// In bytes, of 32 or 64 bits.
    Offset,
    Stride,
    Constant(Scalar),
}

/// How many numbers a change of a layout or view takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Fixed(u8),
    PerDimension(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    Add,
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
    Exchange,
    CompareSwap,
    Load,
    Store,
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub op: Op,
    pub execution: Option<Scope>,
    pub memory: Scope,
    pub semantics: MemorySemantics,
}

/// The built-ins that the emitter has a rule of their own for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Abort,
    Ballot64,
    /// `barrier()`, whose scopes depend on the stage.
    Barrier,
    ComponentProduct,
    DebugPrintf,
    Dot,
    EmitMeshTasks,

    /// Takes the optional operands of this mask after the coordinates.
    Footprint(ImageOperands),
    /// QCOM's image processing, whose textures must be decorated for it.
    Filter(Op),
    Frexp,
    IntegerDot {
        packed: bool,
    },
    Modf,
    QuadSwap(u32),
    /// A ray query whose second argument chooses the candidate or the committed intersection.
    RayQueryGet(Op),
    Select,
    /// Its last argument takes the instruction's result.
    Into(Op),
    /// Its constant argument is the location of a variable, which the instruction takes in its place.
    Located(Op, RayData),
}

/// What a function of ray tracing names by its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RayData {
    Payload,
    /// A payload that follows a hint and its bits in GLSL, and precedes them in SPIR-V.
    PayloadAfterHint,
    Callable,
    Attributes,
}

impl RayData {
    pub fn is_held_by(self, storage: Storage) -> bool {
        match self {
            RayData::Payload | RayData::PayloadAfterHint => storage.is_payload(),
            RayData::Callable => storage.is_callable_data(),
            RayData::Attributes => storage.is_hit_object_attribute(),
        }
    }

    pub fn name(self) -> &'static str {
        ["payload", "payload", "callable data", "hit object attribute"][self as usize]
    }
}

/// What a module must declare in order to use something.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    Capability(Capability),
    /// A capability that is newer than the `spirv` crate.
    NewerCapability(u16),
    Extension(&'static str),
    /// The first capability before SPIR-V 1.n, and the second from then on.
    Renamed(u8, Capability, Capability),
    /// An extension that became core in SPIR-V 1.n.
    ExtensionBefore(u8, &'static str),
}

/// What both functions and variables need.
impl Need {
    pub const MOTION_BLUR: &[Need] =
        &[Need::Capability(Capability::RayTracingMotionBlurNV), Need::Extension("SPV_NV_ray_tracing_motion_blur")];
    pub const CLUSTERS: &[Need] = &[
        Need::Capability(Capability::RayTracingClusterAccelerationStructureNV),
        Need::Extension("SPV_NV_cluster_acceleration_structure"),
    ];
    pub const SPHERES: &[Need] =
        &[Need::Capability(Capability::RayTracingSpheresGeometryNV), Need::Extension("SPV_NV_linear_swept_spheres")];
    pub const SWEPT_SPHERES: &[Need] = &[
        Need::Capability(Capability::RayTracingLinearSweptSpheresGeometryNV),
        Need::Extension("SPV_NV_linear_swept_spheres"),
    ];

    pub const VIEWPORT_MASK: &[Need] =
        &[Need::Capability(Capability::ShaderViewportMaskNV), Need::Extension("SPV_NV_viewport_array2")];
    pub const STEREO: &[Need] =
        &[Need::Capability(Capability::ShaderStereoViewNV), Need::Extension("SPV_NV_stereo_view_rendering")];
    pub const TILE_SHADING: &[Need] =
        &[Need::Capability(Capability::TileShadingQCOM), Need::Extension("SPV_QCOM_tile_shading")];
    pub const TILE_IMAGE: Need = Need::Extension("SPV_EXT_shader_tile_image");
    pub const MICROSCALING: Need = Need::Extension("SPV_EXT_ocp_microscaling_types");
    pub const MATRIX_MAINTENANCE: Need = Need::Extension("SPV_EXT_cooperative_matrix_maintenance1");

    /// What changing the use of a cooperative matrix needs.
    pub const fn matrix_conversions(edition: Edition) -> &'static [Need] {
        match edition {
            Edition::Nv => &[
                Need::Capability(Capability::CooperativeMatrixConversionsNV),
                Need::Extension("SPV_NV_cooperative_matrix2"),
            ],
            Edition::Ext => &[Need::NewerCapability(5429), Need::MATRIX_MAINTENANCE],
        }
    }

    /// What hit objects and the reordering of invocations need.
    pub const fn reordering(edition: Edition) -> &'static [Need] {
        match edition {
            Edition::Nv => &[
                Need::Capability(Capability::ShaderInvocationReorderNV),
                Need::Extension("SPV_NV_shader_invocation_reorder"),
            ],
            Edition::Ext => &[
                Need::Capability(Capability::ShaderInvocationReorderEXT),
                Need::Extension("SPV_EXT_shader_invocation_reorder"),
            ],
        }
    }
}
