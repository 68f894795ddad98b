//! What is true of each scalar type.

use super::Scalar;

/// The classes of scalar that SPIR-V has separate instructions for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarKind {
    Float,
    Signed,
    Unsigned,
    Bool,
}

impl Scalar {
    pub fn at_32_bits(self) -> Scalar {
        if self.is_float() { Scalar::F32 } else { Scalar::integer(32, self.is_signed()) }
    }

    pub const fn kind(self) -> ScalarKind {
        use Scalar::*;
        match self {
            Bool => ScalarKind::Bool,
            I8 | I16 | I32 | I64 => ScalarKind::Signed,
            U8 | U16 | U32 | U64 => ScalarKind::Unsigned,
            F16 | F32 | F64 | BF16 | E5M2 | E4M3 => ScalarKind::Float,
        }
    }

    pub const fn is_unsigned(self) -> bool {
        matches!(self.kind(), ScalarKind::Unsigned)
    }

    /// Whether precision qualifiers apply.
    pub const fn has_precision(self) -> bool {
        matches!(self, Scalar::I32 | Scalar::U32 | Scalar::F32)
    }

    pub const fn integer(bits: u32, signed: bool) -> Scalar {
        use Scalar::*;
        match (bits, signed) {
            (8, true) => I8,
            (8, false) => U8,
            (16, true) => I16,
            (16, false) => U16,
            (64, true) => I64,
            (64, false) => U64,
            (_, true) => I32,
            (_, false) => U32,
        }
    }
}
