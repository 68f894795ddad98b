//! What each component-wise instruction computes. Constants, the interpreter and anything that folds all ask here.
//!
//! Each function is written once, for any width. The common ones also get a 32-bit form that works on a row of `N`
//! lanes at a time. Where SPIR-V leaves a result undefined, it is what WebGPU gives.

mod elementary;
mod float;

use std::cell::Cell;
use std::f64::consts::{LN_2, LOG2_E};

use triptych_spirv::{GlslStd450Op as Glsl, Op, Scalar, ScalarKind};

use elementary::LARGEST_ANGLE;
use float::Float;

/// The types of the first operand and of the result.
#[derive(Clone, Copy)]
pub struct Types {
    pub from: Scalar,
    pub to: Scalar,
}

/// May leave bits set beyond the result's width.
pub type LaneKernel = fn(Types, [u64; 4]) -> u64;
/// Writes the first row from the other three, any of which may be the same one.
pub type RowKernel<const N: usize> = fn(&Row<N>, &Row<N>, &Row<N>, &Row<N>);
pub type Row<const N: usize> = Cell<[u32; N]>;

#[derive(Clone, Copy)]
pub struct Kernel<const N: usize = 1> {
    pub lanes: LaneKernel,
    /// For operands and a result of 32 bits.
    pub rows: Option<RowKernel<N>>,
}

impl<const N: usize> Kernel<N> {
    /// The form to use on these types, if it is the one for rows.
    pub fn rows_for(self, types: Types) -> Option<RowKernel<N>> {
        self.rows.filter(|_| types.from.width == 32 && types.to.width == 32)
    }
}

impl Kernel {
    /// The result for one component. Operands that the function does not take are ignored.
    pub fn apply(self, types: Types, operands: [u64; 4]) -> u64 {
        let Some(rows) = self.rows_for(types) else { return (self.lanes)(types, operands) & types.to.mask() };
        let [a, b, c, result] = operands.map(|bits| Cell::new([bits as u32]));
        rows(&result, &a, &b, &c);
        result.get()[0].into()
    }
}

/// A 32-bit result, as a register holds it.
trait Narrow {
    fn bits(self) -> u32;
}

impl Narrow for f32 {
    #[inline]
    fn bits(self) -> u32 {
        self.to_bits()
    }
}

impl Narrow for bool {
    #[inline]
    fn bits(self) -> u32 {
        self.into()
    }
}

/// A result that was computed in 64 bits, rounded to its type.
trait Wide {
    fn round_to(self, to: Scalar) -> u64;
}

impl Wide for f64 {
    #[inline]
    fn round_to(self, to: Scalar) -> u64 {
        to.from_f64(self)
    }
}

impl Wide for bool {
    #[inline]
    fn round_to(self, _: Scalar) -> u64 {
        self.into()
    }
}

/// The [`RowKernel`] that gives this array.
macro_rules! rows {
    (|$x:pat_param, $y:pat_param, $z:pat_param| $body:expr) => {
        Some(|result, x, y, z| {
            let [$x, $y, $z] = [x.get(), y.get(), z.get()];
            result.set($body);
        })
    };
}

/// A function of floats that is computed in `f64`, which rounds to the nearest narrower float.
macro_rules! precise {
    (|$($name:ident),+| $body:expr) => {
        Kernel {
            lanes: |types, [$($name,)+ ..]| {
                $(let $name = types.from.to_f64($name);)+
                $body.round_to(types.to)
            },
            rows: None,
        }
    };
}

/// A function of floats that is also computed in `f32`, a row at a time.
macro_rules! float {
    (|$($name:ident),+| $body:expr) => {
        Kernel {
            rows: rows!(|x, y, z| std::array::from_fn(|lane| {
                let [$($name,)+ ..] = [x[lane], y[lane], z[lane]];
                $(let $name = f32::from_bits($name);)+
                $body.bits()
            })),
            ..precise!(|$($name),+| $body)
        }
    };
}

/// A function that `libm` computes, and that for usual operands of 32 bits has a quick form too.
macro_rules! transcendental {
    (|$($name:ident),+| $body:expr, quickly $quick:expr, if $is_usual:expr) => {
        Kernel {
            rows: rows!(|x, y, _| {
                let operands = |lane: usize| [f64::from(f32::from_bits(x[lane])), f64::from(f32::from_bits(y[lane]))];
                let mut row = [0; N];
                let mut are_all_usual = true;
                for (lane, result) in row.iter_mut().enumerate() {
                    let [$($name,)+ ..] = operands(lane);
                    *result = ($quick as f32).to_bits();
                    are_all_usual &= $is_usual;
                }
                if !are_all_usual {
                    for (lane, result) in row.iter_mut().enumerate() {
                        let [$($name,)+ ..] = operands(lane);
                        let is_usual = $is_usual;
                        *result = if is_usual { *result } else { ($body as f32).to_bits() };
                    }
                }
                row
            }),
            ..precise!(|$($name),+| $body)
        }
    };
}

/// A function of integers that are extended with their sign (`i64`) or with zeros (`u64`).
macro_rules! integer {
    ($wide:ident, |$($name:ident),+| $body:expr) => {
        Kernel {
            lanes: |_types, [$($name,)+ ..]| {
                $(let $name = integer!(@extend $wide, _types.from, $name);)+
                $body as u64
            },
            rows: rows!(|x, y, z| std::array::from_fn(|lane| {
                let [$($name,)+ ..] = [x[lane], y[lane], z[lane]];
                $(let $name = integer!(@extend $wide, Scalar::I32, u64::from($name));)+
                $body as u32
            })),
        }
    };
    (@extend i64, $scalar:expr, $bits:expr) => { $scalar.to_i64($bits) };
    (@extend u64, $scalar:expr, $bits:expr) => { $bits };
}

const fn bits<const N: usize>(lanes: LaneKernel) -> Kernel<N> {
    Kernel { lanes, rows: None }
}

/// Adds the 32-bit form to a function of bits.
macro_rules! with_rows {
    (|$($name:ident),+| $body:expr, $kernel:expr) => {
        Kernel {
            rows: rows!(|x, y, _| std::array::from_fn(|lane| {
                let [$($name,)+ ..] = [x[lane], y[lane]];
                $body
            })),
            ..$kernel
        }
    };
}

#[inline]
fn is_positive_and_finite(x: f64) -> bool {
    (x > 0.0) & (x < f64::INFINITY)
}

#[inline]
fn shift(types: Types, amount: u64) -> u64 {
    amount % u64::from(types.from.width)
}

/// The mask and the offset of a bit field, kept inside the type.
#[inline]
fn field(types: Types, offset: u64, count: u64) -> (u64, u32) {
    let width = u64::from(types.from.width);
    let count = count.min(width - offset.min(width));
    (u64::MAX.checked_shr(64 - count as u32).unwrap_or(0), offset.min(63) as u32)
}

#[inline]
fn floored_remainder(a: i64, b: i64) -> i64 {
    let remainder = a.checked_rem(b).unwrap_or(0);
    if remainder != 0 && (remainder < 0) != (b < 0) { remainder + b } else { remainder }
}

/// SPIR-V leaves a negative base undefined, but shaders rely on its whole powers, which drivers multiply out.
/// Any other power of it is a NaN.
#[inline]
fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 { base * base } else { libm::pow(base, exponent) }
}

#[inline]
fn highest_bit(bits: u64) -> u64 {
    bits.checked_ilog2().map_or(u64::MAX, u64::from)
}

/// The parts of instructions that give two results, or that add to a product.
impl<const N: usize> Kernel<N> {
    pub const UNSIGNED_HIGH_PRODUCT: Self =
        bits(|t, [a, b, ..]| ((u128::from(a) * u128::from(b)) >> t.from.width) as u64);
    pub const SIGNED_HIGH_PRODUCT: Self =
        bits(|t, [a, b, ..]| ((i128::from(t.from.to_i64(a)) * i128::from(t.from.to_i64(b))) >> t.from.width) as u64);
    pub const UNSIGNED_SATURATING_SUM: Self = bits(|t, [a, b, ..]| a.saturating_add(b).min(t.to.mask()));
    pub const SIGNED_SATURATING_SUM: Self = bits(|t, [a, b, ..]| {
        let most = (t.to.mask() >> 1) as i64;
        t.from.to_i64(a).saturating_add(t.from.to_i64(b)).clamp(-most - 1, most) as u64
    });
    pub const SIGNIFICAND: Self = precise!(|x| libm::frexp(x).0);
    pub const EXPONENT: Self = bits(|t, [x, ..]| i64::from(libm::frexp(t.from.to_f64(x)).1) as u64);
}

// A negated comparison is how an unordered one is true of a NaN.
#[expect(clippy::neg_cmp_op_on_partial_ord, clippy::double_comparisons)]
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn core<const N: usize>(op: Op) -> Option<Kernel<N>> {
    Some(match op {
        Op::FNegate => float!(|a| (-a)),
        Op::FAdd => float!(|a, b| (a + b)),
        Op::FSub => float!(|a, b| (a - b)),
        Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => float!(|a, b| (a * b)),
        Op::FDiv => float!(|a, b| (a / b)),
        Op::FmaKHR => return glsl(Glsl::Fma),
        Op::FRem => precise!(|a, b| libm::fmod(a, b)),
        Op::FMod => float!(|a, b| (a - b * (a / b).rounded_down())),
        Op::FOrdEqual => float!(|a, b| (a == b)),
        Op::FOrdNotEqual => precise!(|a, b| (a < b || a > b)),
        Op::FOrdLessThan => float!(|a, b| (a < b)),
        Op::FOrdGreaterThan => float!(|a, b| (a > b)),
        Op::FOrdLessThanEqual => float!(|a, b| (a <= b)),
        Op::FOrdGreaterThanEqual => float!(|a, b| (a >= b)),
        Op::FUnordEqual => precise!(|a, b| !(a < b || a > b)),
        Op::FUnordNotEqual => float!(|a, b| (a != b)),
        Op::FUnordLessThan => precise!(|a, b| !(a >= b)),
        Op::FUnordGreaterThan => precise!(|a, b| !(a <= b)),
        Op::FUnordLessThanEqual => precise!(|a, b| !(a > b)),
        Op::FUnordGreaterThanEqual => precise!(|a, b| !(a < b)),
        Op::IsNan => float!(|a| a.is_nan()),
        Op::IsInf => float!(|a| a.is_infinite()),

        Op::SNegate => integer!(i64, |a| a.wrapping_neg()),
        Op::IAdd => integer!(u64, |a, b| a.wrapping_add(b)),
        Op::ISub => integer!(u64, |a, b| a.wrapping_sub(b)),
        Op::IMul => integer!(u64, |a, b| a.wrapping_mul(b)),
        Op::UDiv => integer!(u64, |a, b| a.checked_div(b).unwrap_or(a)),
        Op::SDiv => integer!(i64, |a, b| a.checked_div(b).unwrap_or(a)),
        Op::UMod => integer!(u64, |a, b| a.checked_rem(b).unwrap_or(0)),
        Op::SRem => integer!(i64, |a, b| a.checked_rem(b).unwrap_or(0)),
        Op::SMod => integer!(i64, |a, b| floored_remainder(a, b)),
        Op::IEqual | Op::LogicalEqual => integer!(u64, |a, b| (a == b)),
        Op::INotEqual | Op::LogicalNotEqual => integer!(u64, |a, b| (a != b)),
        Op::ULessThan => integer!(u64, |a, b| (a < b)),
        Op::SLessThan => integer!(i64, |a, b| (a < b)),
        Op::UGreaterThan => integer!(u64, |a, b| (a > b)),
        Op::SGreaterThan => integer!(i64, |a, b| (a > b)),
        Op::ULessThanEqual => integer!(u64, |a, b| (a <= b)),
        Op::SLessThanEqual => integer!(i64, |a, b| (a <= b)),
        Op::UGreaterThanEqual => integer!(u64, |a, b| (a >= b)),
        Op::SGreaterThanEqual => integer!(i64, |a, b| (a >= b)),

        Op::BitwiseOr | Op::LogicalOr => integer!(u64, |a, b| (a | b)),
        Op::BitwiseAnd | Op::LogicalAnd => integer!(u64, |a, b| (a & b)),
        Op::BitwiseXor => integer!(u64, |a, b| (a ^ b)),
        Op::Not => integer!(u64, |a| (!a)),
        Op::LogicalNot => integer!(u64, |a| (a == 0)),
        Op::ShiftLeftLogical => with_rows!(|a, b| a.wrapping_shl(b), bits(|t, [a, b, ..]| a << shift(t, b))),
        Op::ShiftRightLogical => with_rows!(|a, b| a.wrapping_shr(b), bits(|t, [a, b, ..]| a >> shift(t, b))),
        Op::ShiftRightArithmetic => with_rows!(
            |a, b| a.cast_signed().wrapping_shr(b).cast_unsigned(),
            bits(|t, [a, b, ..]| (t.from.to_i64(a) >> shift(t, b)) as u64)
        ),
        Op::BitReverse => bits(|t, [a, ..]| a.reverse_bits() >> (64 - t.from.width)),
        Op::BitCount => bits(|_, [a, ..]| a.count_ones().into()),
        Op::BitFieldInsert => bits(|t, [base, insert, offset, count]| {
            let (mask, offset) = field(t, offset, count);
            base & !(mask << offset) | (insert & mask) << offset
        }),
        Op::BitFieldUExtract => bits(|t, [base, offset, count, _]| {
            let (mask, offset) = field(t, offset, count);
            base >> offset & mask
        }),
        Op::BitFieldSExtract => bits(|t, [base, offset, count, _]| {
            let (mask, offset) = field(t, offset, count);
            let sign = mask ^ mask >> 1;
            (base >> offset & mask ^ sign).wrapping_sub(sign)
        }),

        Op::ConvertFToU => with_rows!(
            |a| f32::from_bits(a) as u32,
            bits(|t, [a, ..]| Scalar { kind: ScalarKind::Uint, ..t.to }.from_f64(t.from.to_f64(a)))
        ),
        Op::ConvertFToS => with_rows!(
            |a| (f32::from_bits(a) as i32).cast_unsigned(),
            bits(|t, [a, ..]| Scalar { kind: ScalarKind::Int, ..t.to }.from_f64(t.from.to_f64(a)))
        ),
        // Going through `f64` would round a 64-bit integer twice.
        Op::ConvertSToF => with_rows!(
            |a| (a.cast_signed() as f32).to_bits(),
            bits(|t, [a, ..]| match t.from.to_i64(a) {
                a if t.to.width == 32 => (a as f32).to_bits().into(),
                a => t.to.from_f64(a as f64),
            })
        ),
        Op::ConvertUToF => with_rows!(
            |a| (a as f32).to_bits(),
            bits(|t, [a, ..]| if t.to.width == 32 { (a as f32).to_bits().into() } else { t.to.from_f64(a as f64) })
        ),
        Op::UConvert => bits(|_, [a, ..]| a),
        Op::SConvert => bits(|t, [a, ..]| t.from.to_i64(a) as u64),
        Op::FConvert => precise!(|a| a),
        Op::QuantizeToF16 => precise!(|a| match Scalar::F16.to_f64(Scalar::F16.from_f64(a)) {
            subnormal if subnormal.abs() < 1.0 / 16384.0 => 0f64.copysign(a),
            normal => normal,
        }),
        _ => return None,
    })
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn glsl<const N: usize>(op: Glsl) -> Option<Kernel<N>> {
    Some(match op {
        Glsl::Round | Glsl::RoundEven => float!(|x| x.nearest()),
        Glsl::Trunc => float!(|x| x.abs().rounded_down().copysign(x)),
        Glsl::Floor => float!(|x| x.rounded_down()),
        Glsl::Ceil => float!(|x| (-(-x).rounded_down())),
        Glsl::Fract => float!(|x| (x - x.rounded_down())),
        Glsl::FAbs => float!(|x| x.abs()),
        Glsl::FSign => float!(|x| (if x == 0.0 { x } else { x.signum() })),
        Glsl::Radians => precise!(|x| x.to_radians()),
        Glsl::Degrees => precise!(|x| x.to_degrees()),
        Glsl::Sin => transcendental!(|x| libm::sin(x), quickly elementary::sin(x), if x.abs() < LARGEST_ANGLE),
        Glsl::Cos => transcendental!(|x| libm::cos(x), quickly elementary::cos(x), if x.abs() < LARGEST_ANGLE),
        Glsl::Tan => {
            transcendental!(|x| libm::tan(x), quickly elementary::sin(x) / elementary::cos(x), if x.abs() < LARGEST_ANGLE)
        }
        Glsl::Asin => precise!(|x| libm::asin(x)),
        Glsl::Acos => precise!(|x| libm::acos(x)),
        Glsl::Atan => transcendental!(|x| libm::atan(x), quickly elementary::atan2(x, 1.0), if x.is_finite()),
        Glsl::Sinh => precise!(|x| libm::sinh(x)),
        Glsl::Cosh => precise!(|x| libm::cosh(x)),
        Glsl::Tanh => precise!(|x| libm::tanh(x)),
        Glsl::Asinh => precise!(|x| libm::asinh(x)),
        Glsl::Acosh => precise!(|x| libm::acosh(x)),
        Glsl::Atanh => precise!(|x| libm::atanh(x)),
        Glsl::Atan2 => transcendental!(
            |y, x| libm::atan2(y, x),
            quickly elementary::atan2(y, x),
            if is_positive_and_finite(x.abs() + y.abs())
        ),
        Glsl::Pow => transcendental!(
            |x, y| power(x, y),
            quickly if y == 2.0 { x * x } else { elementary::exp2(y * elementary::log2(x)) },
            if (y == 2.0) | (is_positive_and_finite(x) & y.is_finite())
        ),
        Glsl::Exp => transcendental!(|x| libm::exp(x), quickly elementary::exp2(x * LOG2_E), if !x.is_nan()),
        Glsl::Log => {
            transcendental!(|x| libm::log(x), quickly elementary::log2(x) * LN_2, if is_positive_and_finite(x))
        }
        Glsl::Exp2 => transcendental!(|x| libm::exp2(x), quickly elementary::exp2(x), if !x.is_nan()),
        Glsl::Log2 => transcendental!(|x| libm::log2(x), quickly elementary::log2(x), if is_positive_and_finite(x)),
        Glsl::Sqrt => float!(|x| x.sqrt()),
        Glsl::InverseSqrt => with_rows!(
            |x| (f64::from(f32::from_bits(x)).sqrt().recip() as f32).to_bits(),
            precise!(|x| x.sqrt().recip())
        ),
        Glsl::FMin | Glsl::NMin => float!(|x, y| x.or_less(y)),
        Glsl::FMax | Glsl::NMax => float!(|x, y| x.or_more(y)),
        Glsl::FClamp | Glsl::NClamp => float!(|x, low, high| x.or_more(low).or_less(high)),
        Glsl::FMix => float!(|x, y, a| (x * (1.0 - a) + y * a)),
        Glsl::Step => float!(|edge, x| (if edge <= x { 1.0 } else { 0.0 })),
        Glsl::SmoothStep => float!(|low, high, x| {
            let t = (x - low) / (high - low);
            let t = if t > 0.0 { t.or_less(1.0) } else { 0.0 };
            t * t * (3.0 - 2.0 * t)
        }),
        Glsl::Fma => precise!(|a, b, c| libm::fma(a, b, c)),
        Glsl::Ldexp => bits(|t, [x, exponent, ..]| t.to.from_f64(libm::ldexp(t.from.to_f64(x), exponent as i32))),

        Glsl::SAbs => integer!(i64, |x| x.wrapping_abs()),
        Glsl::SSign => integer!(i64, |x| x.signum()),
        Glsl::UMin => integer!(u64, |x, y| x.min(y)),
        Glsl::SMin => integer!(i64, |x, y| x.min(y)),
        Glsl::UMax => integer!(u64, |x, y| x.max(y)),
        Glsl::SMax => integer!(i64, |x, y| x.max(y)),
        Glsl::UClamp => integer!(u64, |x, low, high| x.max(low).min(high)),
        Glsl::SClamp => integer!(i64, |x, low, high| x.max(low).min(high)),
        Glsl::FindILsb => bits(|_, [x, ..]| highest_bit(x & x.wrapping_neg())),
        Glsl::FindUMsb => bits(|_, [x, ..]| highest_bit(x)),
        Glsl::FindSMsb => bits(|t, [x, ..]| highest_bit(t.from.to_i64(x).max(!t.from.to_i64(x)) as u64)),
        _ => return None,
    })
}
