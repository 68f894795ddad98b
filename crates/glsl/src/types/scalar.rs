//! What is true of each scalar type.

use super::Scalar;
use crate::extension::Extension::{self, *};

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
            _ => ScalarKind::Float,
        }
    }

    pub const fn is_unsigned(self) -> bool {
        matches!(self.kind(), ScalarKind::Unsigned)
    }

    /// The extension that brings a float of another encoding than IEEE 754's.
    pub const fn extension(self) -> &'static [Extension] {
        match self {
            Scalar::BF16 => &[EXT_bfloat16],
            Scalar::E5M2 => &[EXT_float_e5m2],
            Scalar::E4M3 => &[EXT_float_e4m3],
            Scalar::E2M1 => &[EXT_float_e2m1],
            Scalar::E2M3 => &[EXT_float_e2m3],
            Scalar::E3M2 => &[EXT_float_e3m2],
            Scalar::UE8M0 => &[EXT_float_ue8m0],
            Scalar::MXI8 => &[EXT_float_mxint8],
            _ => &[],
        }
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
