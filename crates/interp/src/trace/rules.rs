//! The operands for which an instruction's result is undefined.

use triptych_spirv::{GlslStd450Op as Glsl, Op, Scalar};

use crate::code::{Operand, Span};

/// What a rule looks at: one component of each operand, and the widths of the first operand and of the result.
struct Case {
    x: [f64; 4],
    from: f64,
    to: i32,
}

type Test = fn(&Case) -> Option<&'static str>;

#[derive(Clone, Copy)]
pub struct Rule {
    test: Test,
    result: Scalar,
}

fn signed_division(Case { x: [a, b, ..], from, .. }: &Case) -> Option<&'static str> {
    let overflows = *b == -1.0 && *a == -libm::exp2(from - 1.0);
    (*b == 0.0).then_some("integer division by zero").or(overflows.then_some("integer division overflows"))
}

fn field(offset: f64, count: f64, width: f64) -> Option<&'static str> {
    (offset < 0.0 || count < 0.0 || offset + count > width).then_some("the bit field lies outside the integer")
}

fn fits(value: f64, low: f64, end: f64) -> Option<&'static str> {
    (!(low..end).contains(&value.trunc())).then_some("the number does not fit the integer type")
}

impl Rule {
    pub fn of_core(op: Op, result: Scalar) -> Option<Rule> {
        let test: Test = match op {
            Op::UDiv | Op::UMod => |case| (case.x[1] == 0.0).then_some("integer division by zero"),
            Op::SDiv | Op::SRem => signed_division,
            Op::SMod => {
                |case| signed_division(case).or((case.x[0].min(case.x[1]) < 0.0).then_some("`%` of a negative number"))
            }
            Op::FMod | Op::FRem => |case| (case.x[1] == 0.0).then_some("`mod` by zero"),
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => |case| {
                (!(0.0..case.from).contains(&case.x[1]))
                    .then_some("a shift by a negative amount, or by the width or more")
            },
            Op::BitFieldInsert => |case| field(case.x[2], case.x[3], case.from),
            Op::BitFieldSExtract | Op::BitFieldUExtract => |case| field(case.x[1], case.x[2], case.from),
            Op::ConvertFToU => |case| fits(case.x[0], 0.0, libm::ldexp(1.0, case.to)),
            Op::ConvertFToS => |case| fits(case.x[0], -libm::ldexp(0.5, case.to), libm::ldexp(0.5, case.to)),
            Op::Unreachable => {
                |_| Some("this should be unreachable; a function may have ended without returning a value")
            }
            _ => return None,
        };
        Some(Rule { test, result })
    }

    pub fn of_glsl(op: Glsl, result: Scalar) -> Option<Rule> {
        let test: Test = match op {
            Glsl::Pow => |&Case { x: [base, exponent, ..], .. }| {
                let of_zero =
                    (base == 0.0 && exponent <= 0.0).then_some("`pow` of zero, to a power that is not positive");
                (base < 0.0).then_some("`pow` of a negative base").or(of_zero)
            },
            Glsl::Sqrt => |case| (case.x[0] < 0.0).then_some("`sqrt` of a negative number"),
            Glsl::InverseSqrt => |case| (case.x[0] <= 0.0).then_some("`inversesqrt` of a number that is not positive"),
            Glsl::Log | Glsl::Log2 => {
                |case| (case.x[0] <= 0.0).then_some("the logarithm of a number that is not positive")
            }
            Glsl::Asin => |case| (case.x[0].abs() > 1.0).then_some("`asin` of a number outside -1 to 1"),
            Glsl::Acos => |case| (case.x[0].abs() > 1.0).then_some("`acos` of a number outside -1 to 1"),
            Glsl::Acosh => |case| (case.x[0] < 1.0).then_some("`acosh` of a number below 1"),
            Glsl::Atanh => {
                |case| (case.x[0].abs() >= 1.0).then_some("`atanh` of a number that is not between -1 and 1")
            }
            Glsl::Atan2 => |case| (case.x[..2] == [0.0; 2]).then_some("`atan` of two zeros"),
            Glsl::FClamp | Glsl::NClamp | Glsl::SClamp | Glsl::UClamp => {
                |case| (case.x[1] > case.x[2]).then_some("`clamp` with its minimum above its maximum")
            }
            Glsl::SmoothStep => {
                |case| (case.x[0] >= case.x[1]).then_some("`smoothstep` whose first edge is not below its second")
            }
            _ => return None,
        };
        Some(Rule { test, result })
    }

    /// What is wrong, with the operands of the first component at fault. `bits` reads a component of an operand.
    pub fn broken_by(self, operands: &[Operand], bits: impl Fn(Span, usize) -> u64) -> Option<String> {
        let (count, from) = operands.first().map_or((1, 0), |first| (first.len() as usize, first.scalar.width));
        (0..count).find_map(|at| {
            let x =
                std::array::from_fn(|n| operands.get(n).map_or(0.0, |each| each.scalar.to_f64(bits(each.span, at))));
            let fault = (self.test)(&Case { x, from: from.into(), to: self.result.width.into() })?;
            let given: Vec<String> = operands.iter().map(|each| each.scalar.format(bits(each.span, at))).collect();
            Some(if given.is_empty() { fault.into() } else { format!("{fault}: {}", given.join(", ")) })
        })
    }
}
