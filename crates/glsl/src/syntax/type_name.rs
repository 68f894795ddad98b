//! The built-in types, read from the shape of their names.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    BF16,
    E5M2,
    E4M3,
    E2M1,
    E2M3,
    E3M2,
    UE8M0,
    MXI8,
}

impl Scalar {
    pub const ALL: [Scalar; 20] = {
        use Scalar::*;
        [Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BF16, E5M2, E4M3, E2M1, E2M3, E3M2, UE8M0, MXI8]
    };

    /// The width. A `bool` takes 32 bits where it takes any.
    pub const fn bits(self) -> u32 {
        [32, 8, 8, 16, 16, 32, 32, 64, 64, 16, 32, 64, 16, 8, 8, 4, 6, 6, 8, 8][self as usize]
    }

    pub const fn is_float(self) -> bool {
        self as u8 >= Scalar::F16 as u8
    }

    /// Whether it is a float in an encoding other than IEEE 754's. Those are converted, and have no operators.
    pub const fn is_encoded(self) -> bool {
        self as u8 >= Scalar::BF16 as u8
    }

    /// Whether it is one of the OCP's microscaling formats. Only a constant converts to those.
    pub const fn is_microscaled(self) -> bool {
        self as u8 >= Scalar::E2M1 as u8
    }

    pub const fn is_integer(self) -> bool {
        !self.is_float() && !matches!(self, Scalar::Bool)
    }

    /// Whether it is a signed integer.
    pub const fn is_signed(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64)
    }

    /// Its own name: `float`.
    pub const fn name(self) -> &'static str {
        SCALAR_NAMES[self as usize].0
    }

    /// What stands before `vec`, `mat` or `sampler`: `i`.
    pub const fn prefix(self) -> &'static str {
        SCALAR_NAMES[self as usize].1
    }
}

/// Names and prefixes. The first twenty are in the order of [`Scalar`]; the rest are other spellings.
const SCALAR_NAMES: [(&str, &str, Scalar); 24] = [
    ("bool", "b", Scalar::Bool),
    ("int8_t", "i8", Scalar::I8),
    ("uint8_t", "u8", Scalar::U8),
    ("int16_t", "i16", Scalar::I16),
    ("uint16_t", "u16", Scalar::U16),
    ("int", "i", Scalar::I32),
    ("uint", "u", Scalar::U32),
    ("int64_t", "i64", Scalar::I64),
    ("uint64_t", "u64", Scalar::U64),
    ("float16_t", "f16", Scalar::F16),
    ("float", "", Scalar::F32),
    ("double", "d", Scalar::F64),
    ("bfloat16_t", "bf16", Scalar::BF16),
    ("floate5m2_t", "fe5m2", Scalar::E5M2),
    ("floate4m3_t", "fe4m3", Scalar::E4M3),
    ("floate2m1_t", "fe2m1", Scalar::E2M1),
    ("floate2m3_t", "fe2m3", Scalar::E2M3),
    ("floate3m2_t", "fe3m2", Scalar::E3M2),
    ("floatue8m0_t", "fue8m0", Scalar::UE8M0),
    ("floatmxint8_t", "fmxint8", Scalar::MXI8),
    ("int32_t", "i32", Scalar::I32),
    ("uint32_t", "u32", Scalar::U32),
    ("float32_t", "f32", Scalar::F32),
    ("float64_t", "f64", Scalar::F64),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dim {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    Subpass,
    /// `samplerExternalOES`.
    External,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OpaqueClass {
    /// A texture with its sampler: `sampler2D`.
    Combined,
    Texture,
    Image,
    SubpassInput,
    /// A colour attachment in tile memory.
    Attachment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    pub class: OpaqueClass,
    /// The type of a texel's components.
    pub scalar: Scalar,
    pub dim: Dim,
    pub arrayed: bool,
    pub multisampled: bool,
    pub shadow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeName {
    Void,
    /// A scalar has one column of one row, and a vector one column of several.
    Numeric {
        scalar: Scalar,
        columns: u8,
        rows: u8,
    },
    Opaque(Opaque),
    /// `sampler` and `samplerShadow`.
    Sampler {
        shadow: bool,
    },
    AtomicUint,
    AccelerationStructure,
    RayQuery,
    HitObject(Edition),
    Parametric(Family),
}

/// Which of two extensions a thing is of, where the later one repeats the earlier under other names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edition {
    Nv,
    Ext,
}

/// A word that names a type only together with arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Takes the component type, the scope, the rows, the columns and the use.
    CooperativeMatrix,
    /// Takes the dimensions and the clamp mode.
    TensorLayout,
    /// Takes the dimensions, whether it has sizes of its own, and a permutation.
    TensorView,
    /// Takes the element type and the rank.
    Tensor,
    /// Takes an opcode and its operands.
    Spirv,
    /// Takes the component type and the size.
    LongVector,
    /// Takes the component type and the size.
    CooperativeVector,
    /// NVIDIA's first cooperative matrices take the bits of a component, the scope, the rows and the columns.
    FloatMatrixNv,
    SignedMatrixNv,
    UnsignedMatrixNv,
}

/// In the order of [`Family`].
const FAMILIES: [(&str, Family); 10] = [
    ("coopmat", Family::CooperativeMatrix),
    ("tensorLayoutNV", Family::TensorLayout),
    ("tensorViewNV", Family::TensorView),
    ("tensorARM", Family::Tensor),
    ("spirv_type", Family::Spirv),
    ("vector", Family::LongVector),
    ("coopvecNV", Family::CooperativeVector),
    ("fcoopmatNV", Family::FloatMatrixNv),
    ("icoopmatNV", Family::SignedMatrixNv),
    ("ucoopmatNV", Family::UnsignedMatrixNv),
];

impl Family {
    pub const fn name(self) -> &'static str {
        FAMILIES[self as usize].0
    }
}

/// In SPIR-V it is an external image like any other.
pub const YUV_SAMPLER: &str = "__samplerExternal2DY2YEXT";

impl TypeName {
    /// The type that `word` names in any version, with any extension.
    pub fn parse(word: &str) -> Option<TypeName> {
        // Most words are the user's own, and this turns them away early.
        if word.len() < 3 || !b"abcdfhimrstuv_".contains(&word.as_bytes()[0]) {
            return None;
        }
        Some(match word {
            "void" => TypeName::Void,
            "sampler" => TypeName::Sampler { shadow: false },
            "samplerShadow" => TypeName::Sampler { shadow: true },
            "atomic_uint" => TypeName::AtomicUint,
            "hitObjectNV" => TypeName::HitObject(Edition::Nv),
            "hitObjectEXT" => TypeName::HitObject(Edition::Ext),
            "accelerationStructureEXT" | "accelerationStructureNV" => TypeName::AccelerationStructure,
            "rayQueryEXT" => TypeName::RayQuery,
            YUV_SAMPLER => return TypeName::parse("samplerExternalOES"),
            _ if let Some(&(_, family)) = FAMILIES.iter().find(|row| row.0 == word) => TypeName::Parametric(family),
            _ => return parse_numeric(word).or_else(|| parse_opaque(word).map(TypeName::Opaque)),
        })
    }
}

fn parse_numeric(word: &str) -> Option<TypeName> {
    let (prefix, columns, rows) = match *word.as_bytes() {
        [ref prefix @ .., b'v', b'e', b'c', rows @ b'2'..=b'4'] => (prefix, b'1', rows),
        [ref prefix @ .., b'm', b'a', b't', size @ b'2'..=b'4'] => (prefix, size, size),
        [ref prefix @ .., b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => (prefix, columns, rows),
        _ => {
            let &(_, _, scalar) = SCALAR_NAMES.iter().find(|row| row.0 == word)?;
            return Some(TypeName::Numeric { scalar, columns: 1, rows: 1 });
        }
    };
    let &(_, _, scalar) = SCALAR_NAMES.iter().find(|row| row.1.as_bytes() == prefix)?;
    let (columns, rows) = (columns - b'0', rows - b'0');
    (columns == 1 || scalar.is_float() && !scalar.is_encoded()).then_some(TypeName::Numeric { scalar, columns, rows })
}

const CLASSES: [(&str, OpaqueClass); 5] = [
    ("sampler", OpaqueClass::Combined),
    ("texture", OpaqueClass::Texture),
    ("image", OpaqueClass::Image),
    ("subpassInput", OpaqueClass::SubpassInput),
    ("attachmentEXT", OpaqueClass::Attachment),
];

const DIMS: [(&str, Dim); 8] = [
    ("1D", Dim::D1),
    ("2DRect", Dim::Rect),
    ("2D", Dim::D2),
    ("3D", Dim::D3),
    ("Cube", Dim::Cube),
    ("Buffer", Dim::Buffer),
    ("ExternalOES", Dim::External),
    ("", Dim::Subpass),
];

fn parse_opaque(word: &str) -> Option<Opaque> {
    use Scalar::*;
    fn strip<'a, T: Copy>(text: &'a str, table: &[(&str, T)]) -> Option<(T, &'a str)> {
        table.iter().find_map(|&(prefix, value)| Some((value, text.strip_prefix(prefix)?)))
    }
    if word.len() < "image1D".len() {
        return None;
    }
    let (scalar, (class, rest)) = [F32, I32, U32, F16, I64, U64]
        .into_iter()
        .find_map(|scalar| Some((scalar, strip(word.strip_prefix(scalar.prefix())?, &CLASSES)?)))?;
    let (dim, mut rest) = strip(rest, &DIMS)?;
    let [multisampled, arrayed, shadow] =
        ["MS", "Array", "Shadow"].map(|part| rest.strip_prefix(part).map(|after| rest = after).is_some());
    let opaque = Opaque { class, scalar, dim, arrayed, multisampled, shadow };
    (rest.is_empty() && opaque.exists()).then_some(opaque)
}

impl Opaque {
    /// Whether GLSL has a type with this combination.
    pub fn exists(self) -> bool {
        let Opaque { class, scalar, dim, arrayed, multisampled, shadow } = self;
        let combined = class == OpaqueClass::Combined;
        (dim == Dim::Subpass) == matches!(class, OpaqueClass::SubpassInput | OpaqueClass::Attachment)
            && (class != OpaqueClass::Attachment || scalar.bits() == 32 && !multisampled)
            && (dim != Dim::External || combined && scalar == Scalar::F32)
            && (scalar.bits() != 64 || class == OpaqueClass::Image)
            && (!multisampled || matches!(dim, Dim::D2 | Dim::Subpass))
            && (!arrayed || matches!(dim, Dim::D1 | Dim::D2 | Dim::Cube))
            && (!shadow
                || combined
                    && scalar.is_float()
                    && !multisampled
                    && matches!(dim, Dim::D1 | Dim::D2 | Dim::Cube | Dim::Rect))
    }
}

impl std::fmt::Display for Opaque {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dim = DIMS.iter().find(|row| row.1 == self.dim).map_or("", |row| row.0);
        write!(f, "{}{}{dim}", self.scalar.prefix(), CLASSES[self.class as usize].0)?;
        let parts = [(self.multisampled, "MS"), (self.arrayed, "Array"), (self.shadow, "Shadow")];
        parts.into_iter().filter(|part| part.0).try_for_each(|part| f.write_str(part.1))
    }
}
