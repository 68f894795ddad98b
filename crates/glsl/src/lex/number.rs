//! Numeric literals: where they end, and what they are worth.

use crate::syntax::Scalar;

struct Shape {
    length: usize,
    /// Where the suffix starts.
    digits: usize,
    scalar: Scalar,
    /// Whether it has a point or an exponent.
    fractional: bool,
}

/// The length of the number that `bytes` starts with.
#[inline]
pub(crate) fn length(bytes: &[u8]) -> usize {
    let mut has_point = false;
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => {}
            b'.' if !has_point => has_point = true,
            _ if byte.is_ascii_alphabetic() => return shape(bytes).length,
            _ => return at,
        }
    }
    bytes.len()
}

fn shape(bytes: &[u8]) -> Shape {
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
        (b'f', b'e' | b'u' | b'm') if let Some(scalar) = microscaled_suffix(&bytes[digits..]) => {
            (scalar, scalar.prefix().len())
        }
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

/// These are written as the prefixes of their vectors: `1.5fe2m1`.
#[cold]
fn microscaled_suffix(text: &[u8]) -> Option<Scalar> {
    Scalar::ALL.into_iter().find(|scalar| scalar.is_microscaled() && text.starts_with(scalar.prefix().as_bytes()))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(u64, Scalar),
    Float(f64, Scalar),
}

/// Most numbers are a few decimal digits. Those and a power of ten are exact as `f64`, so one division rounds right.
fn short_decimal(spelling: &[u8]) -> Option<Number> {
    let (mut digits, mut divisor) = (0u32, 0u32);
    for &byte in Some(spelling).filter(|spelling| spelling.len() < 10)? {
        match byte {
            b'0'..=b'9' => (digits, divisor) = (digits * 10 + u32::from(byte - b'0'), divisor * 10),
            b'.' => divisor = 1,
            _ => return None,
        }
    }
    match (divisor, spelling) {
        (0, [b'0', _, ..]) => None,
        (0, _) => Some(Number::Integer(digits.into(), Scalar::I32)),
        _ => Some(Number::Float(f64::from(digits) / f64::from(divisor), Scalar::F32)),
    }
}

/// The value of a number token.
pub(crate) fn value(spelling: &str) -> Result<Number, &'static str> {
    if let Some(number) = short_decimal(spelling.as_bytes()) {
        return Ok(number);
    }
    let Shape { digits, scalar, fractional, .. } = shape(spelling.as_bytes());
    let digits = &spelling[..digits];
    if scalar.is_float() {
        if !fractional {
            return Err("a floating-point number needs a decimal point or an exponent");
        }
        let value = super::decimal::nearest(digits.as_bytes()).ok_or("the exponent has no digits")?;
        return Ok(Number::Float(value, scalar));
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
