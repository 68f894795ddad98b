//! One folded scalar.

use crate::types::{Scalar, ScalarKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    /// Extended from its type's width, by its type's signedness.
    Int(i64),
    Float(f64),
}

impl Value {
    pub fn zero(scalar: Scalar) -> Value {
        Value::Bool(false).convert(Scalar::Bool, scalar)
    }

    pub fn one(scalar: Scalar) -> Value {
        Value::Bool(true).convert(Scalar::Bool, scalar)
    }

    pub fn is_true(self) -> bool {
        self.float() != 0.0
    }

    pub fn float(self) -> f64 {
        match self {
            Value::Bool(boolean) => f64::from(u8::from(boolean)),
            Value::Int(int) => int as f64,
            Value::Float(float) => float,
        }
    }

    pub fn int(self) -> i64 {
        match self {
            Value::Bool(boolean) => boolean.into(),
            Value::Int(int) => int,
            Value::Float(float) => float as i64,
        }
    }

    /// An integer cut to a type's width.
    pub fn wrapped(self, scalar: Scalar) -> Value {
        let spare = 64 - scalar.bits();
        match self {
            Value::Int(int) if scalar.is_signed() => Value::Int(int << spare >> spare),
            Value::Int(int) => Value::Int(((int << spare) as u64 >> spare) as i64),
            _ => self,
        }
    }

    pub fn is_less(self, other: Value, scalar: Scalar) -> bool {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) if scalar.is_unsigned() => (a as u64) < b as u64,
            (Value::Int(a), Value::Int(b)) => a < b,
            _ => self.float() < other.float(),
        }
    }

    pub fn convert(self, from: Scalar, to: Scalar) -> Value {
        match (self, to.kind()) {
            (_, ScalarKind::Bool) => Value::Bool(self.is_true()),
            (Value::Int(int), ScalarKind::Float) if from.is_unsigned() => Value::Float(int as u64 as f64),
            (_, ScalarKind::Float) => Value::Float(self.float()),
            (Value::Float(float), _) => Value::Int(truncate(float, to)).wrapped(to),
            _ => Value::Int(self.int()).wrapped(to),
        }
    }

    /// The bits that SPIR-V stores. A narrow signed integer stays extended.
    pub fn bits(self, scalar: Scalar) -> u64 {
        match (self, scalar) {
            (Value::Float(float), Scalar::F64) => float.to_bits(),
            (Value::Float(float), Scalar::F16) => narrow_bits(float as f32, 5, 10),
            (Value::Float(float), Scalar::BF16) => ((float as f32).to_bits() >> 16).into(),
            (Value::Float(float), Scalar::E5M2) => narrow_bits(float as f32, 5, 2),
            (Value::Float(float), Scalar::E4M3) => narrow_bits(float as f32, 4, 3),
            (Value::Float(float), Scalar::E2M1) => narrow_bits(float as f32, 2, 1),
            (Value::Float(float), Scalar::E2M3) => narrow_bits(float as f32, 2, 3),
            (Value::Float(float), Scalar::E3M2) => narrow_bits(float as f32, 3, 2),
            // It is only an exponent, and has no sign.
            (Value::Float(float), Scalar::UE8M0) if float < 0.0 => 0,
            (Value::Float(float), Scalar::UE8M0) => ((float as f32).to_bits() >> 23 & 0xff).into(),
            // It counts sixty-fourths.
            (Value::Float(float), Scalar::MXI8) => {
                (libm::round(float * 64.0).clamp(-127.0, 127.0) as i8).cast_unsigned().into()
            }
            (Value::Float(float), _) => (float as f32).to_bits().into(),
            _ if scalar.bits() == 64 => self.int() as u64,
            _ => (self.int() as u32).into(),
        }
    }

    pub fn from_bits(bits: u64, scalar: Scalar) -> Value {
        match scalar {
            Scalar::F64 => Value::Float(f64::from_bits(bits)),
            Scalar::F32 => Value::Float(f32::from_bits(bits as u32).into()),
            _ => Value::Int(bits as i64).wrapped(scalar),
        }
    }
}

/// GLSL leaves a float that does not fit undefined. These are the results of x86-64, where glslang gets its own.
fn truncate(float: f64, to: Scalar) -> i64 {
    const TWO_TO_63: f64 = (1u64 << 63) as f64;
    let within = |limit: f64| if float > -limit - 1.0 && float < limit { float as i64 } else { -limit as i64 };
    match to {
        Scalar::U64 if float >= TWO_TO_63 => truncate(float - TWO_TO_63, Scalar::I64) ^ i64::MIN,
        Scalar::I64 | Scalar::U64 | Scalar::U32 => within(TWO_TO_63),
        _ => within(f64::from(1u32 << 31)),
    }
}

/// Rounds towards zero, as glslang does, where libraries round to nearest.
fn narrow_bits(float: f32, exponent_bits: u32, fraction_bits: u32) -> u64 {
    let bits = float.to_bits();
    let (bias, dropped) = ((1 << (exponent_bits - 1)) - 1, 23 - fraction_bits);
    let (exponent, fraction) = ((bits >> 23 & 0xff) as i32 - 127 + bias, bits & 0x7f_ffff);
    let (top, sign) = ((1 << exponent_bits) - 1, 1 << (exponent_bits + fraction_bits));
    // The narrower formats have numbers in place of infinity. What is too large gets the last code, which in E4M3 is NaN.
    let has_infinity = exponent_bits > 4;
    let magnitude = match exponent {
        _ if !has_infinity && exponent > top => sign - 1,
        _ if float.is_nan() => (top as u32) << fraction_bits | (fraction >> dropped).max(1),
        _ if has_infinity && exponent >= top => (top as u32) << fraction_bits,
        1.. => (exponent as u32) << fraction_bits | fraction >> dropped,
        _ => (0x80_0000 | fraction).checked_shr(dropped + (1 - exponent) as u32).unwrap_or(0),
    };
    (if float.is_sign_negative() { sign | magnitude } else { magnitude }).into()
}
