//! Scalar types, and the numbers that their bits stand for.

use crate::small_float::Format;
use crate::{Encoding, Instruction, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ScalarKind {
    Bool,
    Int,
    Uint,
    /// Of IEEE 754.
    Float,
    Encoded(Encoding),
}

impl ScalarKind {
    pub fn is_encoded(self) -> bool {
        matches!(self, ScalarKind::Encoded(_))
    }

    pub fn is_any_float(self) -> bool {
        matches!(self, ScalarKind::Float | ScalarKind::Encoded(_))
    }
}

/// A scalar type. Its values travel as the low `width` bits of a `u64`, the rest being zero; a bool is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scalar {
    pub kind: ScalarKind,
    /// 8, 16, 32 or 64. A bool has 32, as it does in a block.
    pub width: u8,
}

impl Scalar {
    pub const BOOL: Scalar = Scalar { kind: ScalarKind::Bool, width: 32 };
    pub const F16: Scalar = Scalar { kind: ScalarKind::Float, width: 16 };
    pub const I32: Scalar = Scalar { kind: ScalarKind::Int, width: 32 };
    pub const U32: Scalar = Scalar { kind: ScalarKind::Uint, width: 32 };
    pub const F32: Scalar = Scalar { kind: ScalarKind::Float, width: 32 };

    /// The type that an instruction declares, if it is a bool, an integer, or a float whose format is known.
    pub fn declared_by(instruction: Instruction<'_>) -> Option<Scalar> {
        Scalar::declared_as(instruction.op()?, instruction.arguments())
    }

    /// As [`Self::declared_by`], from the opcode and the words after the result.
    pub fn declared_as(op: Op, arguments: &[u32]) -> Option<Scalar> {
        let (kind, width) = match (op, arguments) {
            (Op::TypeBool, _) => return Some(Scalar::BOOL),
            (Op::TypeInt, &[width @ (8 | 16 | 32 | 64), 0]) => (ScalarKind::Uint, width),
            (Op::TypeInt, &[width @ (8 | 16 | 32 | 64), _]) => (ScalarKind::Int, width),
            (Op::TypeFloat, &[width @ (16 | 32 | 64)]) => (ScalarKind::Float, width),
            (Op::TypeFloat, &[width, number]) => (ScalarKind::Encoded(Encoding::declared_as(width, number)?), width),
            _ => return None,
        };
        Some(Scalar { kind, width: width as u8 })
    }

    /// All of the type's bits.
    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width.clamp(1, 64))
    }

    /// The bits as a two's complement number.
    #[inline]
    pub fn to_i64(self, bits: u64) -> i64 {
        let spare = 64 - self.width.clamp(1, 64);
        (bits << spare) as i64 >> spare
    }

    /// The bits of a constant's literal words.
    pub fn from_words(self, words: &[u32]) -> u64 {
        words.iter().take(2).rev().fold(0, |bits, &word| bits << 32 | u64::from(word)) & self.mask()
    }

    #[inline]
    pub fn to_f64(self, bits: u64) -> f64 {
        match (self.kind, self.width) {
            (ScalarKind::Bool | ScalarKind::Uint, _) => bits as f64,
            (ScalarKind::Int, _) => self.to_i64(bits) as f64,
            (ScalarKind::Encoded(encoding), _) => encoding.format().to_f64(bits),
            (ScalarKind::Float, 16) => Format::HALF.to_f64(bits),
            (ScalarKind::Float, 32) => f32::from_bits(bits as u32).into(),
            (ScalarKind::Float, _) => f64::from_bits(bits),
        }
    }

    /// The nearest float; an integer is truncated and clamped.
    #[inline]
    pub fn from_f64(self, value: f64) -> u64 {
        let most = (self.mask() >> 1) as i64;
        match (self.kind, self.width) {
            (ScalarKind::Bool, _) => (value != 0.0).into(),
            (ScalarKind::Uint, _) => (value as u64).min(self.mask()),
            (ScalarKind::Int, _) => (value as i64).clamp(-most - 1, most) as u64 & self.mask(),
            (ScalarKind::Encoded(encoding), _) => encoding.format().nearest(value),
            (ScalarKind::Float, 16) => Format::HALF.nearest(value),
            (ScalarKind::Float, 32) => (value as f32).to_bits().into(),
            (ScalarKind::Float, _) => value.to_bits(),
        }
    }

    /// The shortest text that gives the value back: `true`, `-3`, `1.0`, `1e-7`, `NaN`, `inf`.
    pub fn format(self, bits: u64) -> String {
        match (self.kind, self.width) {
            (ScalarKind::Bool, _) => (bits != 0).to_string(),
            (ScalarKind::Uint, _) => bits.to_string(),
            (ScalarKind::Int, _) => self.to_i64(bits).to_string(),
            (ScalarKind::Float, 64) => format!("{:?}", f64::from_bits(bits)),
            (ScalarKind::Float | ScalarKind::Encoded(_), _) => format!("{:?}", self.to_f64(bits) as f32),
        }
    }

    /// GLSL's name for it, and the prefix of its vectors' names.
    pub fn names(self) -> (String, String) {
        let (name, letter) = match self.kind {
            ScalarKind::Bool => ("bool", "b"),
            ScalarKind::Int => ("int", "i"),
            ScalarKind::Uint => ("uint", "u"),
            ScalarKind::Float => ("float", "f"),
            ScalarKind::Encoded(encoding) => encoding.names(),
        };
        match (self.kind, self.width) {
            (ScalarKind::Float, 32) => (name.into(), String::new()),
            (ScalarKind::Float, 64) => ("double".into(), "d".into()),
            (ScalarKind::Encoded(_), _) | (_, 32) => (name.into(), letter.into()),
            (_, width) => (format!("{name}{width}_t"), format!("{letter}{width}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HALF: Scalar = Scalar::F16;

    #[test]
    fn every_half_survives_a_trip_through_f64() {
        for bits in (0..=0xffff).filter(|bits| bits & 0x7fff <= 0x7c00) {
            assert_eq!(HALF.from_f64(HALF.to_f64(bits)), bits);
        }
    }

    #[test]
    fn halves_round_to_even_and_overflow_to_infinity() {
        assert_eq!(HALF.from_f64(1.0), 0x3c00);
        assert_eq!(HALF.to_f64(HALF.from_f64(2049.0)), 2048.0);
        assert_eq!(HALF.to_f64(HALF.from_f64(2051.0)), 2052.0);
        assert_eq!(HALF.from_f64(65519.0), 0x7bff);
        assert_eq!(HALF.from_f64(-65520.0), 0xfc00);
    }

    #[test]
    fn integers_clamp_to_their_width() {
        let byte = Scalar { kind: ScalarKind::Int, width: 8 };
        assert_eq!([-1.0, -300.0, 300.0].map(|value| byte.from_f64(value)), [0xff, 0x80, 0x7f]);
        assert_eq!(byte.format(0xff), "-1");
    }
}
