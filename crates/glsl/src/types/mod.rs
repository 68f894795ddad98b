//! Types. Scalars, vectors, matrices and opaque types are plain values; arrays are interned, and structs are nominal.

mod display;
pub mod layout;
mod parametric;
mod qualifiers;
mod scalar;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;

pub use self::parametric::*;
pub use self::qualifiers::*;
pub use self::scalar::ScalarKind;
use crate::hir::ExprId;
use crate::name::Name;
pub use crate::syntax::{Dim, Edition, Family, Opaque as Image, OpaqueClass as ImageClass, Scalar};
use crate::tokens::Span;

pub type ArrayId = Idx<Array>;
pub type StructId = Idx<Struct>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// The type of whatever was already reported. Every check accepts it, so that one fault gives one error.
    Error,
    Void,
    String,
    Numeric(Numeric),
    Image(Image),
    Sampler {
        shadow: bool,
    },
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    HitObject(Edition),
    /// `tensorARM`, a resource like an image.
    Tensor {
        element: Scalar,
        rank: u32,
    },
    Array(ArrayId),
    /// A struct or an interface block.
    Struct(StructId),
    /// A pointer to a `buffer_reference` block.
    Reference(StructId),
    Parametric(ParametricId),
}

const _: () = assert!(size_of::<Ty>() == 8);

/// A scalar, vector or matrix. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

impl Numeric {
    /// The rows by which a long or cooperative vector of any size goes through the rules for ordinary vectors.
    pub const LONG: u8 = u8::MAX;

    pub fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub fn is_vector(self) -> bool {
        self.columns == 1 && self.rows > 1
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub fn components(self) -> u32 {
        u32::from(self.columns) * u32::from(self.rows)
    }

    pub fn same_shape(self, other: Numeric) -> bool {
        (self.columns, self.rows) == (other.columns, other.rows)
    }

    pub fn with_scalar(self, scalar: Scalar) -> Ty {
        Ty::Numeric(Numeric { scalar, ..self })
    }
}

impl Image {
    /// The components of a coordinate, without the layer.
    pub fn dimensions(self) -> u8 {
        match self.dim {
            Dim::D1 | Dim::Buffer => 1,
            Dim::D3 | Dim::Cube => 3,
            _ => 2,
        }
    }

    pub fn has_mip_levels(self) -> bool {
        !self.multisampled && !matches!(self.dim, Dim::Rect | Dim::Buffer) && self.class != ImageClass::SubpassInput
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    pub element: Ty,
    pub size: ArraySize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArraySize {
    Fixed(u32),
    /// A specialisation constant, and its default.
    Specialized(ExprId, u32),
    /// Left out of the declaration. Each such declaration has a slot, which later text fills for all its uses at once.
    Open(Idx<OpenSize>),
}

/// What is known so far of an array that was declared without a size.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenSize {
    /// Given by a redeclaration, by a layout, or by the linker.
    pub size: Option<u32>,
    /// One more than the largest constant index.
    pub used: u32,
    /// Whether it is sized at run time.
    pub runtime: bool,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Option<Name>,
    pub members: Vec<Member>,
    /// A block's own qualifiers; `None` for a struct.
    pub block: Option<Qualifiers>,
    pub span: Span,
    /// Scalars in one value, kept because nested structs make counting them exponential.
    pub components: u32,
    pub contents: Contents,
    /// How deeply structs nest within it.
    pub depth: u32,
    /// Its members, and theirs in turn.
    pub fields: u32,
    /// The struct that `-R` made this from, by taking its opaque members out.
    pub stands_for: Option<StructId>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Name,
    pub ty: Ty,
    pub qualifiers: Qualifiers,
    pub span: Span,
}

bitflags::bitflags! {
    /// What occurs anywhere within a type. The low bits are the scalars, by their discriminants.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Contents: u64 {
        const BOOL = 1 << Scalar::Bool as u32;
        const INT8 = 1 << Scalar::I8 as u32 | 1 << Scalar::U8 as u32;
        const INT16 = 1 << Scalar::I16 as u32 | 1 << Scalar::U16 as u32;
        const INT32 = 1 << Scalar::I32 as u32 | 1 << Scalar::U32 as u32;
        const INT64 = 1 << Scalar::I64 as u32 | 1 << Scalar::U64 as u32;
        const FLOAT16 = 1 << Scalar::F16 as u32;
        const FLOAT32 = 1 << Scalar::F32 as u32;
        const FLOAT64 = 1 << Scalar::F64 as u32;
        const ENCODED = 0xff << Scalar::BF16 as u32;
        const SUB_BYTE = 1 << Scalar::E2M1 as u32 | 1 << Scalar::E2M3 as u32 | 1 << Scalar::E3M2 as u32;
        const SAMPLER = 1 << 24;
        const ATOMIC_COUNTER = 1 << 25;
        const ACCELERATION_STRUCTURE = 1 << 26;
        /// A ray query or a hit object: what is opaque, yet a shader's own.
        const RAY_QUERY = 1 << 27;
        const REFERENCE = 1 << 28;
        const ARRAY = 1 << 29;
        const SPECIALIZED_ARRAY = 1 << 30;
        const OPEN_ARRAY = 1 << 31;
        const STRUCT = 1 << 32;
        const MATRIX = 1 << 33;
        /// A cooperative matrix or vector, or the layout or view of a tensor.
        const COOPERATIVE = 1 << 34;
        const SPIRV_TYPE = 1 << 35;
        const BUFFER_TYPE = 1 << 36;

        const INTEGER = Self::INT8.bits() | Self::INT16.bits() | Self::INT32.bits() | Self::INT64.bits();
        const BITS16 = Self::INT16.bits() | Self::FLOAT16.bits();
        const BITS64 = Self::INT64.bits() | Self::FLOAT64.bits();
        const SMALL = Self::INT8.bits() | Self::BITS16.bits();
        const DATA = 0xff_ffff | Self::REFERENCE.bits();
        const OPAQUE = 0xf << 24;
        /// What has a size that only the driver knows.
        const DESCRIPTOR = Self::OPAQUE.bits() | Self::BUFFER_TYPE.bits();
    }
}

impl Ty {
    pub const BOOL: Ty = Ty::scalar(Scalar::Bool);
    pub const INT: Ty = Ty::scalar(Scalar::I32);
    pub const UINT: Ty = Ty::scalar(Scalar::U32);
    pub const FLOAT: Ty = Ty::scalar(Scalar::F32);

    pub const fn scalar(scalar: Scalar) -> Ty {
        Ty::vector(scalar, 1)
    }

    /// A vector, or a scalar if the size is 1.
    pub const fn vector(scalar: Scalar, size: u8) -> Ty {
        Ty::matrix(scalar, 1, size)
    }

    pub const fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Ty {
        Ty::Numeric(Numeric { scalar, columns, rows })
    }

    pub fn numeric(self) -> Option<Numeric> {
        match self {
            Ty::Numeric(numeric) => Some(numeric),
            _ => None,
        }
    }

    pub fn image(self) -> Option<Image> {
        match self {
            Ty::Image(image) => Some(image),
            _ => None,
        }
    }

    /// The component type of a scalar, vector or matrix.
    pub fn component(self) -> Option<Scalar> {
        self.numeric().map(|numeric| numeric.scalar)
    }

    pub fn is_scalar(self) -> bool {
        self.numeric().is_some_and(Numeric::is_scalar)
    }

    pub fn is_vector(self) -> bool {
        self.numeric().is_some_and(Numeric::is_vector)
    }

    pub fn is_matrix(self) -> bool {
        self.numeric().is_some_and(Numeric::is_matrix)
    }

    pub fn is_integer_scalar(self) -> bool {
        self.numeric().is_some_and(|numeric| numeric.is_scalar() && numeric.scalar.is_integer())
    }

    pub fn is_array(self) -> bool {
        matches!(self, Ty::Array(_))
    }

    pub fn is_struct(self) -> bool {
        matches!(self, Ty::Struct(_))
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Ty::Reference(_))
    }

    pub fn is_opaque(self) -> bool {
        matches!(
            self,
            Ty::Image(_)
                | Ty::Sampler { .. }
                | Ty::AtomicCounter
                | Ty::AccelerationStructure
                | Ty::RayQuery
                | Ty::HitObject(_)
                | Ty::Tensor { .. }
        )
    }
}

#[derive(Debug, Default)]
pub struct Types {
    arrays: Arena<Array>,
    interned: FxHashMap<Array, ArrayId>,
    pub parametrics: Arena<Parametric>,
    interned_parametrics: FxHashMap<Parametric, ParametricId>,
    pub structs: Arena<Struct>,
    pub open_sizes: Arena<OpenSize>,
    /// The structs that the footprints of 2D and 3D textures go into, if their extension is asked for.
    pub footprints: [Option<Ty>; 2],
}

impl Types {
    pub fn array(&mut self, element: Ty, size: ArraySize) -> Ty {
        if element == Ty::Error {
            return Ty::Error;
        }
        let array = Array { element, size };
        Ty::Array(*self.interned.entry(array).or_insert_with(|| self.arrays.alloc(array)))
    }

    pub fn open_size(&mut self) -> ArraySize {
        ArraySize::Open(self.open_sizes.alloc(OpenSize::default()))
    }

    pub fn add_struct(&mut self, name: Option<Name>, members: Vec<Member>, span: Span) -> StructId {
        let contents = Contents::empty();
        let id = self.structs.alloc(Struct {
            name,
            members: Vec::new(),
            block: None,
            span,
            components: 0,
            contents,
            depth: 0,
            fields: 0,
            stands_for: None,
        });
        self.set_members(id, members);
        id
    }

    pub fn set_members(&mut self, id: StructId, members: Vec<Member>) {
        let components = members.iter().fold(0, |sum: u32, member| sum.saturating_add(self.components(member.ty)));
        let contents = members.iter().fold(Contents::empty(), |all, member| all | self.contents(member.ty));
        let depth =
            members.iter().filter_map(|member| self.as_struct(self.base(member.ty))).map(|inner| inner.depth).max();
        let nested = members.iter().filter_map(|member| self.as_struct(self.base(member.ty))).map(|inner| inner.fields);
        let fields = nested.fold(members.len() as u32, u32::saturating_add);
        let target = &mut self.structs[id];
        target.fields = fields;
        (target.members, target.components, target.contents) = (members, components, contents);
        target.depth = depth.map_or(1, |depth| depth + 1);
    }

    pub fn as_array(&self, ty: Ty) -> Option<Array> {
        match ty {
            Ty::Array(id) => Some(self.arrays[id]),
            _ => None,
        }
    }

    pub fn as_struct(&self, ty: Ty) -> Option<&Struct> {
        match ty {
            Ty::Struct(id) => Some(&self.structs[id]),
            _ => None,
        }
    }

    /// The members of a struct, a block, or the block behind a reference.
    pub fn members(&self, ty: Ty) -> &[Member] {
        match ty {
            Ty::Struct(id) | Ty::Reference(id) => &self.structs[id].members,
            _ => &[],
        }
    }

    /// The type without its array dimensions.
    pub fn base(&self, mut ty: Ty) -> Ty {
        while let Ty::Array(id) = ty {
            ty = self.arrays[id].element;
        }
        ty
    }

    /// The array dimensions, outermost first.
    pub fn dimensions(&self, ty: Ty) -> impl Iterator<Item = ArraySize> {
        std::iter::successors(self.as_array(ty), |array| self.as_array(array.element)).map(|array| array.size)
    }

    /// The type with its array dimensions kept and its base replaced.
    pub fn with_base(&mut self, ty: Ty, base: Ty) -> Ty {
        match self.as_array(ty) {
            Some(array) => {
                let element = self.with_base(array.element, base);
                self.array(element, array.size)
            }
            None => base,
        }
    }

    /// Whether it is a block or an array of blocks.
    pub fn is_block(&self, ty: Ty) -> bool {
        self.as_struct(self.base(ty)).is_some_and(|found| found.block.is_some())
    }

    /// The storage of a block that is declared with `buffer_type`.
    pub fn buffer_type(&self, ty: Ty) -> Option<Storage> {
        self.as_struct(ty)?.block.as_ref().filter(|block| block.has(Flags::BUFFER_TYPE)).map(|block| block.storage)
    }

    pub fn known_size(&self, size: ArraySize) -> Option<u32> {
        match size {
            ArraySize::Fixed(size) | ArraySize::Specialized(_, size) => Some(size),
            ArraySize::Open(slot) => self.open_sizes[slot].size,
        }
    }

    /// The outer size of an array, if it is known.
    pub fn length(&self, ty: Ty) -> Option<u32> {
        self.known_size(self.as_array(ty)?.size)
    }

    pub fn is_unsized(&self, ty: Ty) -> bool {
        ty.is_array() && self.length(ty).is_none()
    }

    /// The slot of an array whose outer size was left out of its declaration.
    pub fn open_slot(&mut self, ty: Ty) -> Option<&mut OpenSize> {
        match self.as_array(ty)?.size {
            ArraySize::Open(slot) => Some(&mut self.open_sizes[slot]),
            _ => None,
        }
    }

    pub fn contains_unsized(&self, ty: Ty) -> bool {
        self.contents(ty).contains(Contents::OPEN_ARRAY)
            && (self.dimensions(ty).any(|size| self.known_size(size).is_none())
                || self.members(self.base(ty)).iter().any(|member| self.contains_unsized(member.ty)))
    }

    /// What indexing gives.
    pub fn element(&self, ty: Ty) -> Option<Ty> {
        match ty {
            Ty::Array(id) => Some(self.arrays[id].element),
            Ty::Numeric(numeric) if numeric.is_matrix() => Some(Ty::vector(numeric.scalar, numeric.rows)),
            Ty::Numeric(numeric) if numeric.is_vector() => Some(Ty::scalar(numeric.scalar)),
            Ty::Parametric(_) => self.scalar_of(ty).map(Ty::scalar),
            _ => None,
        }
    }

    /// How many things indexing chooses from, if that is known.
    pub fn element_count(&self, ty: Ty) -> Option<u32> {
        match ty {
            Ty::Numeric(numeric) => Some(u32::from(if numeric.is_matrix() { numeric.columns } else { numeric.rows })),
            Ty::Parametric(_) => self.long_vector(ty)?.fixed_size(),
            _ => self.length(ty),
        }
    }

    /// The number of scalars in a value.
    pub fn components(&self, ty: Ty) -> u32 {
        match ty {
            Ty::Numeric(numeric) => numeric.components(),
            Ty::Array(id) => self.components(self.arrays[id].element).saturating_mul(self.length(ty).unwrap_or(1)),
            Ty::Struct(id) => self.structs[id].components,
            // Where the size is not known, a constant is one number throughout.
            Ty::Parametric(_) => self.element_count(ty).unwrap_or(1),
            _ => 1,
        }
    }

    pub fn contents(&self, ty: Ty) -> Contents {
        match ty {
            Ty::Error | Ty::Void | Ty::String => Contents::empty(),
            Ty::Numeric(numeric) => {
                let shape = if numeric.is_matrix() { Contents::MATRIX } else { Contents::empty() };
                Contents::from_bits_retain(1 << numeric.scalar as u32) | shape
            }
            Ty::Image(_) | Ty::Sampler { .. } | Ty::Tensor { .. } => Contents::SAMPLER,
            Ty::AtomicCounter => Contents::ATOMIC_COUNTER,
            Ty::AccelerationStructure => Contents::ACCELERATION_STRUCTURE,
            Ty::RayQuery | Ty::HitObject(_) => Contents::RAY_QUERY,
            Ty::Reference(_) => Contents::REFERENCE,
            Ty::Parametric(id) if self.parametrics[id].family == Family::Spirv => Contents::SPIRV_TYPE,
            Ty::Parametric(id) => {
                let mut contents = self.element(ty).map_or(Contents::empty(), |component| self.contents(component));
                contents.set(Contents::COOPERATIVE, self.parametrics[id].family != Family::LongVector);
                contents
            }
            Ty::Struct(_) if self.buffer_type(ty).is_some() => Contents::BUFFER_TYPE,
            Ty::Struct(id) => self.structs[id].contents | Contents::STRUCT,
            Ty::Array(id) => {
                let Array { element, size } = self.arrays[id];
                let size = match size {
                    ArraySize::Fixed(_) => Contents::empty(),
                    ArraySize::Specialized(..) => Contents::SPECIALIZED_ARRAY,
                    ArraySize::Open(_) => Contents::OPEN_ARRAY,
                };
                self.contents(element) | Contents::ARRAY | size
            }
        }
    }

    pub fn contains(&self, ty: Ty, any_of: Contents) -> bool {
        self.contents(ty).intersects(any_of)
    }
}
