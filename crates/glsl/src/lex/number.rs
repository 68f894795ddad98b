//! Numeric literals: where they end, and what they are worth.

use crate::syntax::Scalar;

pub(crate) struct Shape {
    pub length: usize,
    /// Where the suffix starts.
    digits: usize,
    scalar: Scalar,
    /// Whether it has a point or an exponent.
    fractional: bool,
}

/// Measures the number that `bytes` starts with.
pub(crate) fn shape(bytes: &[u8]) -> Shape {
    let lower = |at: usize| bytes.get(at).map_or(0, u8::to_ascii_lowercase);
    let skip = |at: usize, belongs: fn(&u8) -> bool| at + bytes[at..].iter().take_while(|byte| belongs(byte)).count();
    let hexadecimal = lower(0) == b'0' && lower(1) == b'x';
    let whole = if hexadecimal { skip(2, u8::is_ascii_hexdigit) } else { skip(0, u8::is_ascii_digit) };
    let mut digits = whole;
    if !hexadecimal && lower(digits) == b'.' {
        digits = skip(digits + 1, u8::is_ascii_digit);
    }
    if !hexadecimal && lower(digits) == b'e' {
        digits = skip(digits + 1 + usize::from(matches!(lower(digits + 1), b'+' | b'-')), u8::is_ascii_digit);
    }
    let fractional = digits > whole;
    let (scalar, suffix) = match (lower(digits), lower(digits + 1)) {
        (b'f', _) => (Scalar::F32, 1),
        (b'l', b'f') if !hexadecimal => (Scalar::F64, 2),
        (b'h', b'f') if !hexadecimal => (Scalar::F16, 2),
        _ if fractional => (Scalar::F32, 0),
        (b'u', b'l') => (Scalar::U64, 2),
        (b'u', b's') => (Scalar::U16, 2),
        (b'u', _) => (Scalar::U32, 1),
        (b'l', _) => (Scalar::I64, 1),
        (b's', _) => (Scalar::I16, 1),
        _ => (Scalar::I32, 0),
    };
    Shape { length: digits + suffix, digits, scalar, fractional }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(u64, Scalar),
    Float(f64, Scalar),
}

/// The value of a number token.
pub(crate) fn value(spelling: &str) -> Result<Number, &'static str> {
    let Shape { digits, scalar, fractional, .. } = shape(spelling.as_bytes());
    let digits = &spelling[..digits];
    if scalar.is_float() {
        if !fractional {
            return Err("a floating-point number needs a decimal point or an exponent");
        }
        return digits.parse().map(|value| Number::Float(value, scalar)).map_err(|_| "the exponent has no digits");
    }
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X'] => return Err("the hexadecimal number has no digits"),
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', rest @ ..] if rest.iter().any(|&digit| digit > b'7') => {
            return Err("a number that starts with 0 is octal, and has no digit 8 or 9");
        }
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(value) if value <= u64::MAX >> (64 - scalar.bits()) => Ok(Number::Integer(value, scalar)),
        _ => Err("the number is too large for its type"),
    }
}
