//! Typed numbers in the syntax of `spirv-dis`, written and read.

use crate::{Instruction, Op, Scalar, ScalarKind};

/// The friendly name and the bits of exponent and fraction of each float that has an encoding.
pub(super) const ENCODINGS: [(u32, &str, u32, u32); 7] = [
    (0, "bfloat16", 8, 7),
    (4214, "fp8e4m3", 4, 3),
    (4215, "fp8e5m2", 5, 2),
    (4223, "fp6e2m3", 2, 3),
    (4224, "fp6e3m2", 3, 2),
    (4225, "fp4e2m1", 2, 1),
    (4226, "fp8e8m0", 8, 0),
];

/// A literal of the type that `ty` declares.
pub(super) fn write(ty: Option<Instruction<'_>>, words: &[u32]) -> String {
    let raw = Scalar { kind: ScalarKind::Uint, width: 64 }.from_words(words);
    let encoding = |ty: Instruction<'_>| {
        ENCODINGS.iter().find(|row| ty.is(Op::TypeFloat) && ty.arguments().get(1) == Some(&row.0))
    };
    if let Some(&(_, _, exponent, fraction)) = ty.and_then(encoding) {
        return hexadecimal_float(raw, exponent, fraction);
    }
    let Some(scalar) = ty.and_then(Scalar::declared_by) else { return raw.to_string() };
    let (bits, value) = (raw & scalar.mask(), scalar.to_f64(raw & scalar.mask()));
    match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 16) => hexadecimal_float(bits, 5, 10),
        (ScalarKind::Float, 32) if value == 0.0 || (value as f32).is_normal() => general_float(value, 9),
        (ScalarKind::Float, 32) => hexadecimal_float(bits, 8, 23),
        (ScalarKind::Float, _) if value == 0.0 || value.is_normal() => general_float(value, 17),
        (ScalarKind::Float, _) => hexadecimal_float(bits, 11, 52),
        _ => scalar.format(bits),
    }
}

/// C's `%g`.
fn general_float(value: f64, digits: usize) -> String {
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let scientific = format!("{value:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or(0) {
        exponent if (-4..digits as i32).contains(&exponent) => {
            trim(&format!("{value:.*}", (digits as i32 - 1 - exponent) as usize))
        }
        exponent => format!("{}e{exponent:+03}", trim(mantissa)),
    }
}

/// C's `%a`, but that an infinity or a NaN keeps its exponent, and a subnormal is normalised.
fn hexadecimal_float(bits: u64, exponent_bits: u32, fraction_bits: u32) -> String {
    let sign = if bits >> (exponent_bits + fraction_bits) & 1 == 1 { "-" } else { "" };
    let stored = (bits >> fraction_bits) as i32 & ((1 << exponent_bits) - 1);
    let mut exponent = stored - ((1 << (exponent_bits - 1)) - 1);
    let mut fraction = bits.checked_shl(64 - fraction_bits).unwrap_or(0);
    if stored == 0 && fraction_bits > 0 {
        if fraction == 0 {
            return format!("{sign}0x0p+0");
        }
        exponent -= fraction.leading_zeros() as i32;
        fraction = fraction << fraction.leading_zeros() << 1;
    }
    let digits = format!(".{fraction:016x}");
    format!("{sign}0x1{}p{exponent:+}", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// The type of a literal.
#[derive(Clone, Copy)]
pub(super) struct Format {
    scalar: Scalar,
    /// The bits of exponent and fraction of a float that has an encoding.
    encoding: Option<(u32, u32)>,
}

impl Format {
    pub const WORD: Format = Format { scalar: Scalar::U32, encoding: None };

    /// `arguments` follow the result.
    pub fn declared_by(op: Op, arguments: &[u32]) -> Option<Format> {
        let (kind, width, encoding) = match (op, arguments) {
            (Op::TypeInt, &[width @ 1..=64, 0]) => (ScalarKind::Uint, width, None),
            (Op::TypeInt, &[width @ 1..=64, _]) => (ScalarKind::Int, width, None),
            (Op::TypeFloat, &[width @ (16 | 32 | 64)]) => (ScalarKind::Float, width, None),
            (Op::TypeFloat, &[width @ 1..=16, encoding]) => {
                let row = ENCODINGS.iter().find(|row| row.0 == encoding)?;
                (ScalarKind::Float, width, Some((row.2, row.3)))
            }
            _ => return None,
        };
        Some(Format { scalar: Scalar { kind, width: width as u8 }, encoding })
    }

    /// The literal's words, unless the text is no number of this type.
    pub fn read(self, text: &str) -> Option<Vec<u32>> {
        let Format { scalar, encoding } = self;
        let (is_negative, magnitude) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
        let bits = match (scalar.kind, magnitude.strip_prefix("0x")) {
            (ScalarKind::Float, Some(digits)) => {
                let (exponent, fraction) = encoding.unwrap_or(match scalar.width {
                    16 => (5, 10),
                    32 => (8, 23),
                    _ => (11, 52),
                });
                read_hexadecimal_float(digits, exponent, fraction)? | u64::from(is_negative) << (exponent + fraction)
            }
            (ScalarKind::Float, None) if encoding.is_some() => return None,
            // Going through `f64` would round twice.
            (ScalarKind::Float, None) if scalar.width == 32 => text.parse::<f32>().ok()?.to_bits().into(),
            (ScalarKind::Float, None) => scalar.from_f64(text.parse().ok()?),
            (kind, digits) => {
                let value = digits.map_or_else(|| magnitude.parse(), |digits| u64::from_str_radix(digits, 16)).ok()?;
                let most = if is_negative { scalar.mask() / 2 + 1 } else { scalar.mask() };
                let bits = (value <= most).then(|| if is_negative { value.wrapping_neg() } else { value })?;
                // A narrow signed literal fills its word with its sign.
                if kind == ScalarKind::Int { scalar.to_i64(bits) as u64 } else { bits & scalar.mask() }
            }
        };
        Some([bits as u32, (bits >> 32) as u32][..scalar.width.div_ceil(32).into()].to_vec())
    }
}

/// The bits of `1.8p+3`. Digits that do not fit are dropped.
fn read_hexadecimal_float(text: &str, exponent_bits: u32, fraction_bits: u32) -> Option<u64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let Some(top) = mantissa.checked_ilog2() else { return Some(0) };
    let (bias, scale) = ((1 << (exponent_bits - 1)) - 1, i64::from(exponent.parse::<i32>().ok()?));
    let stored = scale + bias + i64::from(top) - 4 * fraction.len() as i64;
    let significand = (mantissa << (127 - top) >> (127 - fraction_bits)) as u64;
    match u64::try_from(stored - 1) {
        // The significand's leading bit carries into the exponent.
        Ok(below) => (stored < 1 << exponent_bits).then(|| (below << fraction_bits) + significand),
        Err(_) => Some(significand >> (1 - stored).min(63)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(op: Op, arguments: &[u32], text: &str) -> Option<Vec<u32>> {
        Format::declared_by(op, arguments).unwrap().read(text)
    }

    #[test]
    fn every_half_is_read_as_it_was_written() {
        for bits in 0..=0xffff {
            assert_eq!(read(Op::TypeFloat, &[16], &hexadecimal_float(bits.into(), 5, 10)), Some(vec![bits]));
        }
    }

    #[test]
    fn floats_reach_infinity_and_nan_but_no_further() {
        let float = |text| read(Op::TypeFloat, &[32], text).map(|words| words[0]);
        assert_eq!(["-0x1p+128", "0x1.8p+128", "0x1p+129"].map(float), [Some(0xff80_0000), Some(0x7fc0_0000), None]);
        assert_eq!(read(Op::TypeFloat, &[64], "-2"), Some(vec![0, 0xc000_0000]));
    }

    #[test]
    fn integers_must_fit_their_type() {
        assert_eq!(read(Op::TypeInt, &[8, 1], "-128"), Some(vec![0xffff_ff80]));
        assert_eq!(read(Op::TypeInt, &[64, 0], "0x100000002"), Some(vec![2, 1]));
        assert_eq!(["-129", "256", "1.5"].map(|text| read(Op::TypeInt, &[8, 1], text)), [None, None, None]);
    }
}
