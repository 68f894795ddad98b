//! Elementary functions of 32-bit floats, without branches, so that a compiler can compute many lanes at once.
//!
//! Each sums a series in `f64` to 13 digits or more, so its result nearly always rounds to the nearest `f32`. They use only
//! operations that IEEE 754 defines, and so give the same bits on every machine.

use std::f64::consts::{FRAC_1_PI, FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2};

const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: u64 = 1023;
/// Adding this rounds a small number to a whole one, which is left in the lowest bits of the sum.
const ROUNDER: f64 = (3_u64 << (MANTISSA_BITS - 1)) as f64;

/// π in two parts. The first is so short that its multiples are exact, up to [`LARGEST_ANGLE`].
const PI_HIGH: f64 = f64::from_bits(PI.to_bits() >> 22 << 22);
const PI_LOW: f64 = (PI - PI_HIGH) + 1.2246467991473532e-16;
pub const LARGEST_ANGLE: f64 = 1e6;

/// 1/`first`!, and then that of every `step`th number.
const fn inverse_factorials<const N: usize>(first: usize, step: usize) -> [f64; N] {
    let mut terms = [0.0; N];
    let mut factorial = 1.0;
    let mut number = 0;
    let mut index = 0;
    while index < N {
        while number < first + index * step {
            number += 1;
            factorial *= number as f64;
        }
        terms[index] = 1.0 / factorial;
        index += 1;
    }
    terms
}

/// 1, 1/3, 1/5 and so on.
const fn inverse_odd_numbers<const N: usize>() -> [f64; N] {
    let mut terms = [0.0; N];
    let mut index = 0;
    while index < N {
        terms[index] = 1.0 / (2 * index + 1) as f64;
        index += 1;
    }
    terms
}

#[inline(always)]
fn series<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let mut sum = coefficients[N - 1];
    for index in (0..N - 1).rev() {
        sum = sum * x + coefficients[index];
    }
    sum
}

/// The sine of `x` plus so many half turns.
#[inline(always)]
fn shifted_sine(x: f64, half_turns: f64) -> f64 {
    let nearest = x * FRAC_1_PI + half_turns + ROUNDER;
    let taken = nearest - ROUNDER - half_turns;
    let rest = x - taken * PI_HIGH - taken * PI_LOW;
    let sine = rest * series(-rest * rest, const { inverse_factorials::<9>(1, 2) });
    let sign_if_odd = nearest.to_bits() << 63;
    f64::from_bits(sine.to_bits() ^ sign_if_odd)
}

/// Up to [`LARGEST_ANGLE`].
#[inline(always)]
pub fn sin(x: f64) -> f64 {
    shifted_sine(x, 0.0)
}

/// Up to [`LARGEST_ANGLE`].
#[inline(always)]
pub fn cos(x: f64) -> f64 {
    shifted_sine(x, 0.5)
}

#[inline(always)]
pub fn exp2(x: f64) -> f64 {
    // Beyond these, the nearest `f32` is zero or infinite.
    let x = x.clamp(-200.0, 200.0);
    let nearest = x + ROUNDER;
    let rest = (x - (nearest - ROUNDER)) * LN_2;
    let scale = f64::from_bits(nearest.to_bits().wrapping_add(EXPONENT_BIAS) << MANTISSA_BITS);
    scale * series(rest, const { inverse_factorials::<12>(0, 1) })
}

/// For a positive, finite number.
#[inline(always)]
pub fn log2(x: f64) -> f64 {
    // The number is a power of two times a factor from √½ to √2.
    let least_factor = FRAC_1_SQRT_2.to_bits();
    let shifted = x.to_bits().wrapping_add(1_f64.to_bits() - least_factor);
    let exponent = f64::from_bits(ROUNDER.to_bits() | shifted >> MANTISSA_BITS) - (ROUNDER + EXPONENT_BIAS as f64);
    let factor = f64::from_bits((shifted & ((1 << MANTISSA_BITS) - 1)) + least_factor);
    let ratio = (factor - 1.0) / (factor + 1.0);
    exponent + 2.0 * LOG2_E * ratio * series(ratio * ratio, const { inverse_odd_numbers::<9>() })
}

/// For finite numbers that are not both zero.
#[inline(always)]
pub fn atan2(y: f64, x: f64) -> f64 {
    let is_steep = y.abs() > x.abs();
    let (short, long) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    // Past a sixteenth of a turn, the angle is measured from the diagonal.
    let is_near_diagonal = short > (SQRT_2 - 1.0) * long;
    let (start, rise, run) =
        if is_near_diagonal { (FRAC_PI_4, short - long, short + long) } else { (0.0, short, long) };
    let slope = rise / run;
    let in_octant = start + slope * series(-slope * slope, const { inverse_odd_numbers::<16>() });
    let in_quadrant = if is_steep { FRAC_PI_2 - in_octant } else { in_octant };
    let in_half = if x < 0.0 { PI - in_quadrant } else { in_quadrant };
    in_half.copysign(y)
}
