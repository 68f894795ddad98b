//! A user's numbers as the scalars of a shader.

use triptych_scene::Number;
use triptych_spirv::{Scalar, ScalarKind};

/// The nearest value of the type. A scene keeps its numbers when an input's type is edited, so any number may come.
pub fn to_bits(number: Number, scalar: Scalar) -> u64 {
    match (integer_range(scalar), number.to_integer()) {
        (Some([least, most]), Some(integer)) => integer.clamp(least, most) as u64 & scalar.mask(),
        _ => scalar.from_f64(number.to_f64()),
    }
}

pub(crate) fn from_bits(bits: u64, scalar: Scalar) -> Number {
    match scalar.kind {
        ScalarKind::Int => scalar.to_i64(bits).into(),
        ScalarKind::Uint | ScalarKind::Bool => bits.into(),
        ScalarKind::Float | ScalarKind::Encoded(_) => scalar.to_f64(bits).into(),
    }
}

fn integer_range(scalar: Scalar) -> Option<[i128; 2]> {
    let most = i128::from(scalar.mask());
    match scalar.kind {
        ScalarKind::Int => Some([-(most >> 1) - 1, most >> 1]),
        ScalarKind::Uint => Some([0, most]),
        ScalarKind::Bool | ScalarKind::Float | ScalarKind::Encoded(_) => None,
    }
}

/// Says why the type cannot hold the number. A float may round it, as it does a literal, but not to zero or infinity.
pub fn check_number(number: Number, scalar: Scalar) -> Result<(), String> {
    let value = number.to_f64();
    let held = scalar.to_f64(scalar.from_f64(value));
    let fault = match (integer_range(scalar), number.to_integer()) {
        (Some([least, most]), Some(integer)) if (least..=most).contains(&integer) => return Ok(()),
        (Some(_), _) if value.fract() != 0.0 => "is not a whole number".into(),
        (Some([least, most]), None) if least as f64 <= value && value < most as f64 => {
            "may have been rounded: write it in digits alone".into()
        }
        (Some([least, most]), _) => format!("is not between {} and {}", least as i64, most as u64),
        (None, _) if scalar.kind == ScalarKind::Bool && held != value => "is not true, false, 1 or 0".into(),
        (None, _) if held.is_infinite() => format!("is too large for a float of {} bits", scalar.width),
        (None, _) if held == 0.0 && value != 0.0 => format!("is too small for a float of {} bits", scalar.width),
        (None, _) => return Ok(()),
    };
    Err(format!("{number} {fault}"))
}
