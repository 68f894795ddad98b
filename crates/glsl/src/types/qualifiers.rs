//! Everything that can be said of a declaration besides its type.

use spirv::ImageFormat;

use crate::builtins::variables::BuiltinVariableId;
use crate::hir::{ExprId, SpirvQualifiersId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    pub storage: Storage,
    pub precision: Precision,
    pub flags: Flags,
    pub layout: Layout,
    pub built_in: Option<BuiltinVariableId>,
    pub spirv: Option<SpirvQualifiersId>,
}

impl Qualifiers {
    pub fn new(storage: Storage) -> Self {
        Qualifiers { storage, ..Self::default() }
    }

    /// A set or a binding overrides `descriptor_heap`.
    pub fn is_in_heap(&self) -> bool {
        self.has(Flags::HEAP) && !self.layout.has_any(&[Slot::Set, Slot::Binding])
    }

    /// Whether any of these flags is set.
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Storage {
    #[default]
    Local,
    Global,
    /// Known when compiling, or when specialising.
    Const,
    /// `const`, but computed when run: such a parameter or local.
    ReadOnly,
    InParameter,
    OutParameter,
    InOutParameter,
    In,
    Out,
    Uniform,
    Buffer,
    Shared,
    Payload,
    IncomingPayload,
    HitAttribute,
    CallableData,
    IncomingCallableData,
    HitObjectAttributeNv,
    HitObjectAttributeExt,
    TaskPayload,
    TileImage,
    /// The class that `spirv_storage_class` names.
    Spirv,
}

impl Storage {
    pub fn keyword(self) -> &'static str {
        use Storage::*;
        match self {
            Local => "local",
            Global => "global",
            Const | ReadOnly => "const",
            In | InParameter => "in",
            Out | OutParameter => "out",
            InOutParameter => "inout",
            Uniform => "uniform",
            Buffer => "buffer",
            Shared => "shared",
            Payload => "rayPayloadEXT",
            IncomingPayload => "rayPayloadInEXT",
            HitAttribute => "hitAttributeEXT",
            CallableData => "callableDataEXT",
            IncomingCallableData => "callableDataInEXT",
            HitObjectAttributeNv => "hitObjectAttributeNV",
            HitObjectAttributeExt => "hitObjectAttributeEXT",
            TaskPayload => "taskPayloadSharedEXT",
            TileImage => "tileImageEXT",
            Spirv => "spirv_storage_class",
        }
    }

    /// Whether it passes values between stages.
    pub fn is_varying(self) -> bool {
        matches!(self, Storage::In | Storage::Out)
    }

    pub fn is_resource(self) -> bool {
        matches!(self, Storage::Uniform | Storage::Buffer)
    }

    pub fn is_payload(self) -> bool {
        matches!(self, Storage::Payload | Storage::IncomingPayload)
    }

    pub fn is_callable_data(self) -> bool {
        matches!(self, Storage::CallableData | Storage::IncomingCallableData)
    }

    pub fn is_hit_object_attribute(self) -> bool {
        matches!(self, Storage::HitObjectAttributeNv | Storage::HitObjectAttributeExt)
    }

    /// Whether the functions of ray tracing name it by its location.
    pub fn is_ray_data(self) -> bool {
        self.is_payload() || self.is_callable_data() || self.is_hit_object_attribute()
    }

    /// Whether a parameter takes its argument's value.
    pub fn copies_in(self) -> bool {
        self != Storage::OutParameter
    }

    /// Whether a parameter gives its value back.
    pub fn copies_out(self) -> bool {
        matches!(self, Storage::OutParameter | Storage::InOutParameter)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    #[default]
    None,
    Low,
    Medium,
    High,
}

impl Precision {
    pub fn is_relaxed(self) -> bool {
        matches!(self, Precision::Low | Precision::Medium)
    }

    pub fn or(self, fallback: Precision) -> Precision {
        if self == Precision::None { fallback } else { self }
    }

    pub fn keyword(self) -> &'static str {
        ["", "lowp", "mediump", "highp"][self as usize]
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u64 {
        const SMOOTH = 1 << 0;
        const FLAT = 1 << 1;
        const NO_PERSPECTIVE = 1 << 2;
        const EXPLICIT_INTERPOLATION = 1 << 3;
        const PER_VERTEX = 1 << 4;
        const CENTROID = 1 << 5;
        const SAMPLE = 1 << 6;
        const PATCH = 1 << 7;
        const PER_PRIMITIVE = 1 << 8;
        const INVARIANT = 1 << 9;
        const PRECISE = 1 << 10;
        const COHERENT = 1 << 11;
        const DEVICE_COHERENT = 1 << 12;
        const QUEUE_FAMILY_COHERENT = 1 << 13;
        const WORKGROUP_COHERENT = 1 << 14;
        const SUBGROUP_COHERENT = 1 << 15;
        const SHADER_CALL_COHERENT = 1 << 16;
        const NON_PRIVATE = 1 << 17;
        const VOLATILE = 1 << 18;
        const RESTRICT = 1 << 19;
        const READ_ONLY = 1 << 20;
        const WRITE_ONLY = 1 << 21;
        const NON_TEMPORAL = 1 << 22;
        const NON_UNIFORM = 1 << 23;
        /// A specialisation constant, or a constant computed from one.
        const SPECIALIZED = 1 << 24;
        const PUSH_CONSTANT = 1 << 25;
        const SHADER_RECORD = 1 << 26;
        const BUFFER_REFERENCE = 1 << 27;
        /// Initialised with `{}`.
        const ZEROED = 1 << 28;
        /// A block that `-R` gathers loose uniforms or atomic counters into.
        const GATHERED = 1 << 29;
        /// A block that states its own packing.
        const STATES_PACKING = 1 << 30;
        /// A global whose last qualifier is neither a storage nor a precision.
        const UNPLACED = 1 << 31;
        const HIT_OBJECT_RECORD = 1 << 32;
        /// `PER_VERTEX` or `HIT_OBJECT_RECORD` is written as NVIDIA's extension has it.
        const NV_SPELLING = 1 << 33;

        /// An array over the views of a mesh.
        const PER_VIEW = 1 << 34;
        /// The block that a task shader passes to its mesh shaders, in NVIDIA's edition.
        const PER_TASK = 1 << 35;
        const PASSTHROUGH = 1 << 36;
        const VIEWPORT_RELATIVE = 1 << 37;
        const OVERRIDE_COVERAGE = 1 << 38;
        const TILE_ATTACHMENT = 1 << 39;
        /// An array of descriptors that lies over a heap.
        const DESCRIPTOR_HEAP = 1 << 40;
        /// A block that lies over the heap of resources.
        const RESOURCE_HEAP = 1 << 41;
        const SAMPLER_HEAP = 1 << 42;
        /// A block that is the type of a descriptor in a heap block.
        const BUFFER_TYPE = 1 << 43;
        const HEAP_BLOCK = Self::RESOURCE_HEAP.bits() | Self::SAMPLER_HEAP.bits();
        const HEAP = Self::HEAP_BLOCK.bits() | Self::DESCRIPTOR_HEAP.bits();

        const MESH = Self::PER_PRIMITIVE.bits() | Self::PER_VIEW.bits() | Self::PER_TASK.bits();
        const INTERPOLATION =
            Self::SMOOTH.bits() | Self::FLAT.bits() | Self::NO_PERSPECTIVE.bits() | Self::EXPLICIT_INTERPOLATION.bits();
        const AUXILIARY = Self::PER_VERTEX.bits() | Self::CENTROID.bits() | Self::SAMPLE.bits() | Self::PATCH.bits();
        const ANY_COHERENT = 0x3f << 11;
        const MEMORY = 0xfff << 11;
    }
}

/// A layout qualifier that takes a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Location,
    Component,
    Index,
    Set,
    Binding,
    Offset,
    Align,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    Stream,
    Attachment,
    ConstantId,
    SecondaryViewOffset,
    Bank,
    MemberOffset,
    /// The `descriptor_stride` of an array, or the `descriptor_size` of a member.
    DescriptorSize,
    /// It holds an expression: see [`Layout::heap_offset`].
    HeapOffset,
    ReferenceAlign,
}

const SLOTS: usize = Slot::ReferenceAlign as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    values: [u32; SLOTS],
    present: u32,
    pub packing: Option<Packing>,
    /// Whether that packing is only our choice for one that GLSL leaves open, such as `shared`.
    pub is_open: bool,
    pub matrix: Option<MatrixOrder>,
    pub format: Option<ImageFormat>,
}

impl Layout {
    pub fn get(&self, slot: Slot) -> Option<u32> {
        self.has(slot).then(|| self.values[slot as usize])
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.present & 1 << slot as u32 != 0
    }

    pub fn has_any(&self, slots: &[Slot]) -> bool {
        slots.iter().any(|&slot| self.has(slot))
    }

    pub fn set(&mut self, slot: Slot, value: u32) {
        self.present |= 1 << slot as u32;
        self.values[slot as usize] = value;
    }

    pub fn clear(&mut self, slot: Slot) {
        self.present &= !(1 << slot as u32);
        self.values[slot as usize] = 0;
    }

    pub fn heap_offset(&self) -> Option<ExprId> {
        self.get(Slot::HeapOffset).map(|index| ExprId::from_raw(index.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.present == 0 && self.packing.is_none() && self.matrix.is_none() && self.format.is_none()
    }

    /// Takes what is missing here from the layout of an enclosing block or a default, as far as it is inherited.
    pub fn inherit(&mut self, outer: &Layout) {
        if self.packing.is_none() {
            (self.packing, self.is_open) = (outer.packing, outer.is_open);
        }
        self.matrix = self.matrix.or(outer.matrix);
        for slot in [Slot::Stream, Slot::XfbBuffer, Slot::Align] {
            if let (None, Some(value)) = (self.get(slot), outer.get(slot)) {
                self.set(slot, value);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    Shared,
    Packed,
    Std140,
    Std430,
    Scalar,
}

impl Packing {
    /// Whether the specification fixes the offsets.
    pub fn is_explicit(self) -> bool {
        !matches!(self, Packing::Shared | Packing::Packed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    ColumnMajor,
    RowMajor,
}
