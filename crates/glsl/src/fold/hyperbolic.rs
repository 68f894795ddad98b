//! The hyperbolic functions. glslang folds them with the GNU C library, whose last bit these identities keep and
//! those of Rust's own libraries do not.

use std::f64::consts::LN_2;

/// The result of an invalid operation on x86-64.
const INVALID: f64 = -f64::NAN;
/// From here on, `exp(-x)` is lost beside `exp(x)`.
const LARGE: f64 = 22.0;
/// From here on, 1 is lost beside `x * x`.
const HUGE: f64 = (1 << 28) as f64;

pub fn sinh(x: f64) -> f64 {
    let grown = f64::exp_m1(x.abs());
    match x.abs() {
        ..1.0 => (0.5 * (2.0 * grown - grown * grown / (grown + 1.0))).copysign(x),
        1.0..LARGE => (0.5 * (grown + grown / (grown + 1.0))).copysign(x),
        size => half_exp(size).copysign(x),
    }
}

pub fn cosh(x: f64) -> f64 {
    match x.abs() {
        _ if x.is_nan() => x,
        size if size < 0.5 * LN_2 => 1.0 + f64::exp_m1(size) * f64::exp_m1(size) / (2.0 * (1.0 + f64::exp_m1(size))),
        size @ ..LARGE => 0.5 * f64::exp(size) + 0.5 / f64::exp(size),
        size => half_exp(size),
    }
}

/// It is finite a little further than `exp` is.
fn half_exp(x: f64) -> f64 {
    if f64::exp(x).is_finite() { 0.5 * f64::exp(x) } else { 0.5 * f64::exp(0.5 * x) * f64::exp(0.5 * x) }
}

pub fn tanh(x: f64) -> f64 {
    let magnitude = match x.abs() {
        size @ ..1.0 => -f64::exp_m1(-2.0 * size) / (f64::exp_m1(-2.0 * size) + 2.0),
        size => 1.0 - 2.0 / (f64::exp_m1(2.0 * size) + 2.0),
    };
    magnitude.copysign(x)
}

pub fn asinh(x: f64) -> f64 {
    let magnitude = match x.abs() {
        size @ ..=2.0 => f64::ln_1p(size + x * x / (1.0 + f64::sqrt(1.0 + x * x))),
        size @ ..=HUGE => f64::ln(2.0 * size + 1.0 / (f64::sqrt(x * x + 1.0) + size)),
        size => f64::ln(size) + LN_2,
    };
    magnitude.copysign(x)
}

pub fn acosh(x: f64) -> f64 {
    let excess = x - 1.0;
    match x {
        ..1.0 => INVALID,
        1.0..=2.0 => f64::ln_1p(excess + f64::sqrt(2.0 * excess + excess * excess)),
        ..HUGE => f64::ln(2.0 * x - 1.0 / (x + f64::sqrt(x * x - 1.0))),
        _ => f64::ln(x) + LN_2,
    }
}

pub fn atanh(x: f64) -> f64 {
    match x.abs() {
        size if size > 1.0 => INVALID,
        size @ ..0.5 => (0.5 * f64::ln_1p(2.0 * size + 2.0 * size * size / (1.0 - size))).copysign(x),
        size => (0.5 * f64::ln_1p(2.0 * size / (1.0 - size))).copysign(x),
    }
}
