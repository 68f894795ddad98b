//! The WGSL for each arithmetic instruction. Where WGSL lacks one, defines it otherwise, leaves it to the driver, or has
//! it only beyond what WebGL 2 can run, the table names a function in `helpers`.

use triptych_spirv::{GlslStd450Op as Glsl, Op, ScalarKind};

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// An expression of the operands `$a`, `$b` and `$c`, where the result's type is `$T`.
    Inline(&'static str),
    /// The same, for an operator that divides by `$b`.
    Division(&'static str),
    /// The same, for a function that WGSL has only for vectors.
    BySize { vector: &'static str, scalar: &'static str },
    /// A helper that takes the whole operands.
    Call(&'static str),
    /// A helper of scalars, which is applied to each component.
    Each(&'static str),
    /// Two such helpers, for the two members of the result.
    Pair(&'static str, &'static str),
}

use Form::{BySize, Call, Division, Each, Inline, Pair};

#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub form: Form,
    /// What the instruction takes its integers as, whatever their types say. `None` follows the result's type.
    pub signedness: Option<ScalarKind>,
}

pub(super) const fn any(form: Form) -> Operation {
    Operation { form, signedness: None }
}

const fn signed(form: Form) -> Operation {
    Operation { form, signedness: Some(ScalarKind::Int) }
}

const fn unsigned(form: Form) -> Operation {
    Operation { form, signedness: Some(ScalarKind::Uint) }
}

/// What the helper `power` comes to when the exponent is a constant.
pub(super) const EVEN_POWER: Operation = any(Inline("pow(abs($a), $b)"));
pub(super) const FRACTIONAL_POWER: Operation = any(Inline("pow($a, $b)"));

/// WGSL's own function, which is defined for constant edges that rise, and rounds as the browser's WebGL does.
pub(super) const RISING_SMOOTH_STEP: Operation = any(Inline("smoothstep($a, $b, $c)"));

/// By the number of columns less two.
pub(super) const INVERSES: [Form; 3] = [Call("inverse2x2"), Call("inverse3x3"), Call("inverse4x4")];
pub(super) const OUTER_PRODUCTS: [Form; 3] = [
    Inline("$T($a * $b.x, $a * $b.y)"),
    Inline("$T($a * $b.x, $a * $b.y, $a * $b.z)"),
    Inline("$T($a * $b.x, $a * $b.y, $a * $b.z, $a * $b.w)"),
];

/// `Select`, `Bitcast` and `OuterProduct` depend on more than a row can say.
pub(super) fn core(op: Op) -> Option<Operation> {
    Some(match op {
        Op::ConvertFToS => signed(Each("float_to_int")),
        Op::ConvertFToU => unsigned(Each("float_to_uint")),
        Op::ConvertSToF | Op::SConvert => signed(Inline("$T($a)")),
        Op::ConvertUToF | Op::UConvert => unsigned(Inline("$T($a)")),
        Op::FConvert => any(Inline("$a")),
        Op::QuantizeToF16 => any(Each("quantize_to_half")),

        Op::FNegate => any(Inline("-$a")),
        Op::SNegate => signed(Inline("-$a")),
        Op::FAdd | Op::IAdd => any(Inline("$a + $b")),
        Op::FSub | Op::ISub => any(Inline("$a - $b")),
        Op::FMul | Op::IMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => any(Inline("$a * $b")),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => any(Inline("$a * $b")),
        Op::FDiv => any(Division("$a / $b")),
        Op::SDiv => signed(Division("$a / $b")),
        Op::UDiv => unsigned(Division("$a / $b")),
        Op::UMod => unsigned(Division("$a % $b")),
        Op::SRem => signed(Each("signed_remainder")),
        Op::SMod => signed(Each("signed_modulo")),
        Op::FRem => any(Call("truncated_remainder")),
        Op::FMod => any(Call("floored_remainder")),
        Op::Dot => any(Inline("dot($a, $b)")),
        Op::Transpose => any(Inline("transpose($a)")),
        Op::IAddCarry => unsigned(Pair("sum", "carry")),
        Op::ISubBorrow => unsigned(Pair("difference", "borrow")),
        Op::UMulExtended => unsigned(Pair("low_product", "high_product")),
        Op::SMulExtended => signed(Pair("low_product", "signed_high_product")),

        Op::Any => any(Inline("any($a)")),
        Op::All => any(Inline("all($a)")),
        Op::LogicalNot => any(Inline("!$a")),
        Op::LogicalOr | Op::BitwiseOr => any(Inline("$a | $b")),
        Op::LogicalAnd | Op::BitwiseAnd => any(Inline("$a & $b")),
        Op::LogicalEqual | Op::IEqual => signed(Inline("$a == $b")),
        Op::LogicalNotEqual | Op::INotEqual => signed(Inline("$a != $b")),
        Op::FOrdLessThan | Op::SLessThan => signed(Inline("($a < $b)")),
        Op::FOrdGreaterThan | Op::SGreaterThan => signed(Inline("($a > $b)")),
        Op::FOrdLessThanEqual | Op::SLessThanEqual => signed(Inline("($a <= $b)")),
        Op::FOrdGreaterThanEqual | Op::SGreaterThanEqual => signed(Inline("($a >= $b)")),
        Op::ULessThan => unsigned(Inline("($a < $b)")),
        Op::UGreaterThan => unsigned(Inline("($a > $b)")),
        Op::ULessThanEqual => unsigned(Inline("($a <= $b)")),
        Op::UGreaterThanEqual => unsigned(Inline("($a >= $b)")),
        Op::IsNan => any(Each("is_nan")),
        Op::IsInf => any(Each("is_infinite")),
        Op::FOrdEqual => any(Each("equal")),
        Op::FOrdNotEqual => any(Each("less_or_greater")),
        Op::FUnordEqual => any(Each("unordered_or_equal")),
        Op::FUnordNotEqual => any(Each("not_equal")),
        Op::FUnordLessThan => any(Each("unordered_or_less")),
        Op::FUnordGreaterThan => any(Each("unordered_or_greater")),
        Op::FUnordLessThanEqual => any(Each("unordered_or_at_most")),
        Op::FUnordGreaterThanEqual => any(Each("unordered_or_at_least")),

        Op::Not => any(Inline("~$a")),
        Op::BitwiseXor => any(Inline("$a ^ $b")),
        Op::ShiftLeftLogical => unsigned(Inline("$a << ($b & $T(31u))")),
        Op::ShiftRightLogical => unsigned(Inline("$a >> ($b & $T(31u))")),
        Op::ShiftRightArithmetic => signed(Each("shift_right_with_sign")),
        Op::BitFieldInsert => unsigned(Each("insert_bits")),
        Op::BitFieldUExtract => unsigned(Each("extract_bits")),
        Op::BitFieldSExtract => signed(Each("extract_signed_bits")),
        Op::BitCount => unsigned(Each("count_bits")),
        Op::BitReverse => unsigned(Each("reverse_bits")),

        Op::DPdx => any(Inline("dpdx($a)")),
        Op::DPdy => any(Inline("dpdy($a)")),
        Op::Fwidth => any(Inline("fwidth($a)")),
        Op::DPdxFine => any(Inline("dpdxFine($a)")),
        Op::DPdyFine => any(Inline("dpdyFine($a)")),
        Op::FwidthFine => any(Inline("fwidthFine($a)")),
        Op::DPdxCoarse => any(Inline("dpdxCoarse($a)")),
        Op::DPdyCoarse => any(Inline("dpdyCoarse($a)")),
        Op::FwidthCoarse => any(Inline("fwidthCoarse($a)")),
        _ => return None,
    })
}

/// `MatrixInverse` depends on more than a row can say, and the passes leave no interpolation.
pub(super) fn glsl(op: Glsl) -> Option<Operation> {
    Some(match op {
        Glsl::Round | Glsl::RoundEven => any(Inline("round($a)")),
        Glsl::Trunc => any(Inline("trunc($a)")),
        Glsl::FAbs | Glsl::SAbs => signed(Inline("abs($a)")),
        Glsl::FSign | Glsl::SSign => signed(Inline("sign($a)")),
        Glsl::Floor => any(Inline("floor($a)")),
        Glsl::Ceil => any(Inline("ceil($a)")),
        Glsl::Fract => any(Inline("fract($a)")),
        Glsl::Radians => any(Inline("radians($a)")),
        Glsl::Degrees => any(Inline("degrees($a)")),
        Glsl::Sin => any(Inline("sin($a)")),
        Glsl::Cos => any(Inline("cos($a)")),
        Glsl::Tan => any(Inline("tan($a)")),
        Glsl::Asin => any(Inline("asin($a)")),
        Glsl::Acos => any(Inline("acos($a)")),
        Glsl::Atan => any(Inline("atan($a)")),
        Glsl::Atan2 => any(Call("angle_of")),
        Glsl::Sinh => any(Inline("sinh($a)")),
        Glsl::Cosh => any(Inline("cosh($a)")),
        Glsl::Tanh => any(Call("hyperbolic_tangent")),
        Glsl::Asinh => any(Call("inverse_hyperbolic_sine")),
        Glsl::Acosh => any(Call("inverse_hyperbolic_cosine")),
        Glsl::Atanh => any(Inline("atanh($a)")),
        Glsl::Pow => any(Call("power")),
        Glsl::Exp => any(Inline("exp($a)")),
        Glsl::Log => any(Inline("log($a)")),
        Glsl::Exp2 => any(Inline("exp2($a)")),
        Glsl::Log2 => any(Inline("log2($a)")),
        Glsl::Sqrt => any(Inline("sqrt($a)")),
        Glsl::InverseSqrt => any(Inline("inverseSqrt($a)")),
        Glsl::Determinant => any(Inline("determinant($a)")),
        Glsl::Modf | Glsl::ModfStruct => any(Pair("fractional_part", "whole_part")),
        Glsl::Frexp | Glsl::FrexpStruct => signed(Pair("significand_of", "exponent_of")),
        Glsl::Ldexp => signed(Each("times_power_of_two")),

        Glsl::FMin | Glsl::SMin => signed(Inline("min($a, $b)")),
        Glsl::FMax | Glsl::SMax => signed(Inline("max($a, $b)")),
        Glsl::UMin => unsigned(Inline("min($a, $b)")),
        Glsl::UMax => unsigned(Inline("max($a, $b)")),
        // WGSL's `clamp` refuses some constant bounds, and leaves reversed ones open.
        Glsl::FClamp | Glsl::SClamp => signed(Inline("min(max($a, $b), $c)")),
        Glsl::UClamp => unsigned(Inline("min(max($a, $b), $c)")),
        Glsl::NMin => any(Each("min_of_numbers")),
        Glsl::NMax => any(Each("max_of_numbers")),
        Glsl::NClamp => any(Each("clamp_of_numbers")),
        Glsl::SmoothStep => any(Call("smooth_step")),
        Glsl::FMix => any(Inline("mix($a, $b, $c)")),
        Glsl::Step => any(Inline("step($a, $b)")),
        Glsl::Fma => any(Call("multiply_add")),

        Glsl::PackHalf2x16 => unsigned(Call("pack_halves")),
        Glsl::PackSnorm2x16 => unsigned(Inline("pack2x16snorm($a)")),
        Glsl::PackUnorm2x16 => unsigned(Inline("pack2x16unorm($a)")),
        Glsl::PackSnorm4x8 => unsigned(Call("pack_snorm_bytes")),
        Glsl::PackUnorm4x8 => unsigned(Call("pack_unorm_bytes")),
        Glsl::UnpackHalf2x16 => unsigned(Inline("unpack2x16float($a)")),
        Glsl::UnpackSnorm2x16 => unsigned(Inline("unpack2x16snorm($a)")),
        Glsl::UnpackUnorm2x16 => unsigned(Inline("unpack2x16unorm($a)")),
        Glsl::UnpackSnorm4x8 => unsigned(Call("unpack_snorm_bytes")),
        Glsl::UnpackUnorm4x8 => unsigned(Call("unpack_unorm_bytes")),

        Glsl::Length => any(Inline("length($a)")),
        Glsl::Distance => any(Inline("length($a - $b)")),
        Glsl::Cross => any(Inline("cross($a, $b)")),
        Glsl::Normalize => any(BySize { vector: "normalize($a)", scalar: "sign($a)" }),
        Glsl::FaceForward => any(BySize {
            vector: "faceForward($a, $b, $c)",
            scalar: "faceForward(vec2f($a, 0), vec2f($b, 0), vec2f($c, 0)).x",
        }),
        Glsl::Reflect => any(BySize { vector: "reflect($a, $b)", scalar: "reflect(vec2f($a, 0), vec2f($b, 0)).x" }),
        Glsl::Refract => {
            any(BySize { vector: "refract($a, $b, $c)", scalar: "refract(vec2f($a, 0), vec2f($b, 0), $c).x" })
        }

        Glsl::FindILsb => unsigned(Each("lowest_bit")),
        Glsl::FindUMsb => unsigned(Each("highest_bit")),
        Glsl::FindSMsb => signed(Each("highest_signed_bit")),
        _ => return None,
    })
}
