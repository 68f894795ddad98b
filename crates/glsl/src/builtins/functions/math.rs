//! Trigonometric, exponential, common, geometric, matrix, relational and integer functions.

use spirv::{Capability, GlslStd450Op::*, Op};

use super::*;
use crate::builtins::{NEVER, Special as Rule, Stages, extension, since};
use crate::extension::Extension::*;
use crate::fold::Folder::{Each, Real, Whole};
use crate::fold::functions as fold;
use crate::fold::hyperbolic;
use crate::fold::matrix;
use Instruction::{Pair, Special, Vendor};

const V120: &Availability = &since(300, 120);
const V130: &Availability = &since(300, 130);
const V140: &Availability = &since(300, 140);
const V150: &Availability = &since(300, 150);
const SHADER5: &Availability = &since(310, 400).or(310, 150, &[ARB_gpu_shader5]);
const FMA: &Availability =
    &since(320, 400).or(310, 150, &[ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5, ARB_gpu_shader_fp64]);
const INTEGER_MIX: &Availability = &since(310, 450).or(300, 150, &[EXT_shader_integer_mix]);
const TRINARY: &Availability = &extension(NEVER, 430, &[AMD_shader_trinary_minmax]);
const INTEGER_DOT: &Availability =
    &extension(300, 450, &[EXT_integer_dot_product]).overlooked(Stages::FRAGMENT, Stages::NONE);
const EXPECT: &Availability = &extension(310, 140, &[EXT_expect_assume]).overlooked(Stages::BUT_FRAGMENT, Stages::NONE);

const UP_TO_32_BITS: &[Scalar] = &[I32, U32, I16, U16, I8, U8];
const SIZED_INTEGERS: &[Scalar] = &[I64, U64, I16, U16, I8, U8];
const TRINARY_SCALARS: &[Scalar] = &[F32, I32, U32, F16, I16, U16];
const DOT_NEEDS: &[Need] = &[Need::Capability(Capability::DotProduct), Need::Extension("SPV_KHR_integer_dot_product")];
const EXPECT_NEEDS: &[Need] =
    &[Need::Capability(Capability::ExpectAssumeKHR), Need::Extension("SPV_KHR_expect_assume")];

const fn trinary(name: &'static str, first: u8) -> Builtin {
    let instruction = Vendor("SPV_AMD_shader_trinary_minmax", ByKind([first, first + 2, first + 1, first + 1]));
    row(name, "T.n(T.n, T.n, T.n)", TRINARY_SCALARS, instruction).at(TRINARY).overloads(&Overloads::ALL)
}

const fn comparison(name: &'static str, scalars: &'static [Scalar], instruction: Instruction) -> Builtin {
    row(name, "b.v(T.v, T.v)", scalars, instruction).overloads(&Overloads::COMPARISON)
}

const fn integer_dot(name: &'static str, signature: &str, scalars: &'static [Scalar], packed: bool) -> Builtin {
    row(name, signature, scalars, Special(Rule::IntegerDot { packed })).at(INTEGER_DOT).needs(DOT_NEEDS)
}

const NOT_32_BITS: &[Scalar] = &[I8, U8, I16, U16, I64, U64];
const FROM_16_BITS: &[Scalar] = &[I32, U32, I64, U64, I16, U16];

/// An overload that ordinary vectors lack.
const fn long_only(
    name: &'static str,
    signature: &str,
    scalars: &'static [Scalar],
    instruction: Instruction,
) -> Builtin {
    row(name, signature, scalars, instruction).at(SHADER5).overloads(&Overloads::LONG_VECTORS)
}

const fn intel(
    name: &'static str,
    signature: &str,
    scalars: &'static [Scalar],
    [signed, unsigned]: [Op; 2],
) -> Builtin {
    const AVAILABILITY: &Availability = &crate::builtins::extension(300, 130, &[INTEL_shader_integer_functions2]);
    const NEEDS: &[Need] = &[
        Need::Capability(spirv::Capability::IntegerFunctions2INTEL),
        Need::Extension("SPV_INTEL_shader_integer_functions2"),
    ];
    row(name, signature, scalars, ops(Op::Nop, signed, unsigned, Op::Nop))
        .at(AVAILABILITY)
        .overloads(&Overloads::ALL)
        .needs(NEEDS)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    row("radians", "T.n(T.n)", NARROW_FLOATS, std(Radians)).fold(Real(fold::radians)),
    row("degrees", "T.n(T.n)", NARROW_FLOATS, std(Degrees)).fold(Real(fold::degrees)),
    row("sin", "T.n(T.n)", NARROW_FLOATS, std(Sin)).fold(Real(f64::sin)),
    row("cos", "T.n(T.n)", NARROW_FLOATS, std(Cos)).fold(Real(f64::cos)),
    row("tan", "T.n(T.n)", NARROW_FLOATS, std(Tan)).fold(Real(f64::tan)),
    row("asin", "T.n(T.n)", NARROW_FLOATS, std(Asin)).fold(Real(|x| fold::with_positive_nan(f64::asin(x)))),
    row("acos", "T.n(T.n)", NARROW_FLOATS, std(Acos)).fold(Real(|x| fold::with_positive_nan(f64::acos(x)))),
    row("atan", "T.n(T.n)", NARROW_FLOATS, std(Atan)).fold(Real(f64::atan)),
    row("atan", "T.n(T.n, T.n)", NARROW_FLOATS, std(Atan2)).fold(Each(fold::atan2)),
    row("sinh", "T.n(T.n)", NARROW_FLOATS, std(Sinh)).fold(Real(hyperbolic::sinh)).at(V130),
    row("cosh", "T.n(T.n)", NARROW_FLOATS, std(Cosh)).fold(Real(hyperbolic::cosh)).at(V130),
    row("tanh", "T.n(T.n)", NARROW_FLOATS, std(Tanh)).fold(Real(hyperbolic::tanh)).at(V130),
    row("asinh", "T.n(T.n)", NARROW_FLOATS, std(Asinh)).fold(Real(hyperbolic::asinh)).at(V130),
    row("acosh", "T.n(T.n)", NARROW_FLOATS, std(Acosh)).fold(Real(hyperbolic::acosh)).at(V130),
    row("atanh", "T.n(T.n)", NARROW_FLOATS, std(Atanh)).fold(Real(hyperbolic::atanh)).at(V130),

    row("pow", "T.n(T.n, T.n)", NARROW_FLOATS, std(Pow)).fold(Each(fold::pow)),
    row("exp", "T.n(T.n)", NARROW_FLOATS, std(Exp)).fold(Real(f64::exp)),
    row("log", "T.n(T.n)", NARROW_FLOATS, std(Log)).fold(Real(|x| fold::with_positive_nan(f64::ln(x)))),
    row("exp2", "T.n(T.n)", NARROW_FLOATS, std(Exp2)).fold(Real(f64::exp2)),
    row("log2", "T.n(T.n)", NARROW_FLOATS, std(Log2)).fold(Real(|x| fold::with_positive_nan(f64::log2(x)))),
    row("sqrt", "T.n(T.n)", FLOATS, std(Sqrt)).fold(Real(libm::sqrt)),
    row("inversesqrt", "T.n(T.n)", FLOATS, std(InverseSqrt)).fold(Real(|x| 1.0 / libm::sqrt(x))),

    row("abs", "T.n(T.n)", FLOATS, std(FAbs)).fold(Real(libm::fabs)),
    row("abs", "T.n(T.n)", SIGNED, std(SAbs)).fold(Each(fold::integer_abs)).at(V130),
    row("sign", "T.n(T.n)", FLOATS, std(FSign)).fold(Real(fold::sign)),
    row("sign", "T.n(T.n)", SIGNED, std(SSign)).fold(Each(fold::integer_sign)).at(V130),
    row("floor", "T.n(T.n)", FLOATS, std(Floor)).fold(Real(libm::floor)),
    row("ceil", "T.n(T.n)", FLOATS, std(Ceil)).fold(Real(libm::ceil)),
    row("trunc", "T.n(T.n)", FLOATS, std(Trunc)).fold(Real(libm::trunc)).at(V130),
    row("round", "T.n(T.n)", FLOATS, std(Round)).fold(Real(|x| libm::floor(0.5 + x))).at(V130),
    row("roundEven", "T.n(T.n)", FLOATS, std(RoundEven)).fold(Real(fold::round_even)).at(V130),
    row("fract", "T.n(T.n)", FLOATS, std(Fract)).fold(Real(|x| x - libm::floor(x))),
    row("mod", "T.n(T.n, T.n)", FLOATS, op(Op::FMod)).fold(Folder::Stepwise(fold::modulo)),
    row("mod", "T.v(T.v, T)", FLOATS, op(Op::FMod)).fold(Folder::Stepwise(fold::modulo)).widen(),
    row("modf", "T.n(T.n, out T.n)", FLOATS, Special(Rule::Modf)).at(V130),
    row("min", "T.n(T.n, T.n)", FLOATS, std(FMin)).fold(Each(fold::min)),
    row("min", "T.v(T.v, T)", FLOATS, std(FMin)).fold(Each(fold::min)).widen(),
    row("min", "T.n(T.n, T.n)", INTEGERS, stds(FMin, SMin, UMin)).fold(Each(fold::min)).at(V130),
    row("min", "T.v(T.v, T)", INTEGERS, stds(FMin, SMin, UMin)).fold(Each(fold::min)).at(V130).widen(),
    row("max", "T.n(T.n, T.n)", FLOATS, std(FMax)).fold(Each(fold::max)),
    row("max", "T.v(T.v, T)", FLOATS, std(FMax)).fold(Each(fold::max)).widen(),
    row("max", "T.n(T.n, T.n)", INTEGERS, stds(FMax, SMax, UMax)).fold(Each(fold::max)).at(V130),
    row("max", "T.v(T.v, T)", INTEGERS, stds(FMax, SMax, UMax)).fold(Each(fold::max)).at(V130).widen(),
    row("clamp", "T.n(T.n, T.n, T.n)", FLOATS, std(FClamp)).fold(Each(fold::clamp)),
    row("clamp", "T.v(T.v, T, T)", FLOATS, std(FClamp)).fold(Each(fold::clamp)).widen(),
    row("clamp", "T.n(T.n, T.n, T.n)", INTEGERS, stds(FClamp, SClamp, UClamp)).fold(Each(fold::clamp)).at(V130),
    row("clamp", "T.v(T.v, T, T)", INTEGERS, stds(FClamp, SClamp, UClamp)).fold(Each(fold::clamp)).at(V130).widen(),
    row("mix", "T.n(T.n, T.n, T.n)", FLOATS, std(FMix)).fold(Each(fold::mix)),
    row("mix", "T.v(T.v, T.v, T)", FLOATS, std(FMix)).fold(Each(fold::mix)).widen(),
    row("mix", "T.n(T.n, T.n, b.n)", FLOATS, Special(Rule::Select)).fold(Each(fold::select)).at(V130),
    row("mix", "T.n(T.n, T.n, b.n)", BITS, Special(Rule::Select)).at(INTEGER_MIX),
    row("step", "T.n(T.n, T.n)", FLOATS, std(Step)).fold(Each(fold::step)),
    row("step", "T.v(T, T.v)", FLOATS, std(Step)).fold(Each(fold::step)).widen(),
    row("smoothstep", "T.n(T.n, T.n, T.n)", FLOATS, std(SmoothStep)).fold(Each(fold::smoothstep)),
    row("smoothstep", "T.v(T, T, T.v)", FLOATS, std(SmoothStep)).fold(Each(fold::smoothstep)).widen(),
    row("isnan", "b.n(T.n)", FLOATS, op(Op::IsNan)).fold(Each(fold::is_nan)).at(V130),
    row("isinf", "b.n(T.n)", FLOATS, op(Op::IsInf)).fold(Each(fold::is_infinite)).at(V130),
    row("fma", "T.n(T.n, T.n, T.n)", FLOATS, std(Fma)).at(FMA),
    row("frexp", "f.n(highp f.n, out highp i.n)", NONE, Special(Rule::Frexp)).at(SHADER5),
    row("frexp", "T.n(T.n, out i.n)", &[F64, F16], Special(Rule::Frexp)).at(SHADER5),
    row("frexp", "h.n(h.n, out i16.n)", &[F16], Special(Rule::Frexp)).at(SHADER5),
    row("ldexp", "f.n(highp f.n, highp i.n)", NONE, std(Ldexp)).at(SHADER5),
    row("ldexp", "T.n(T.n, i.n)", &[F64, F16], std(Ldexp)).at(SHADER5),
    row("ldexp", "h.n(h.n, i16.n)", &[F16], std(Ldexp)).at(SHADER5),
    trinary("min3", 1),
    trinary("max3", 4),
    trinary("mid3", 7),

    row("length", "T(T.n)", FLOATS, std(Length)).fold(Whole(fold::length)),
    row("distance", "T(T.n, T.n)", FLOATS, std(Distance)).fold(Whole(fold::distance)),
    row("dot", "T(T.n, T.n)", &[BF16], Special(Rule::Dot)).at(&since(NEVER, 450)).needs(&[Need::Capability(Capability::BFloat16DotProductKHR)]),
    row("dot", "T(T.n, T.n)", FLOATS, Special(Rule::Dot)).fold(Whole(fold::dot)),
    row("cross", "T.3(T.3, T.3)", FLOATS, std(Cross)).fold(Whole(fold::cross)),
    row("normalize", "T.n(T.n)", FLOATS, std(Normalize)).fold(Whole(fold::normalize)),
    row("faceforward", "T.n(T.n, T.n, T.n)", FLOATS, std(FaceForward)).fold(Whole(fold::face_forward)),
    row("reflect", "T.n(T.n, T.n)", FLOATS, std(Reflect)).fold(Whole(fold::reflect)),
    row("refract", "T.n(T.n, T.n, T)", FLOATS, std(Refract)).fold(Whole(fold::refract)),

    row("matrixCompMult", "T.m(T.m, T.m)", FLOATS, Special(Rule::ComponentProduct)).fold(Each(fold::product)),
    row("outerProduct", "T.m(T.c, T.r)", FLOATS, op(Op::OuterProduct)).fold(Whole(fold::outer_product)).at(V120),
    row("transpose", "T.t(T.m)", FLOATS, op(Op::Transpose)).fold(Folder::InBrowsers(matrix::transpose)).at(V120),
    row("determinant", "T(T.q)", FLOATS, std(Determinant)).fold(Folder::InBrowsers(matrix::determinant)).at(V150),
    row("inverse", "T.q(T.q)", FLOATS, std(MatrixInverse)).fold(Folder::InBrowsers(matrix::inverse)).at(V140),

    comparison("lessThan", NUMBERS, ops(Op::FOrdLessThan, Op::SLessThan, Op::ULessThan, Op::Nop)).fold(Each(fold::less)),
    comparison("lessThanEqual", NUMBERS, ops(Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual, Op::Nop)).fold(Each(fold::less_equal)),
    comparison("greaterThan", NUMBERS, ops(Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan, Op::Nop)).fold(Each(fold::greater)),
    comparison("greaterThanEqual", NUMBERS, ops(Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual, Op::Nop)).fold(Each(fold::greater_equal)),
    comparison("equal", EVERY, ops(Op::FOrdEqual, Op::IEqual, Op::IEqual, Op::LogicalEqual)).fold(Each(fold::equal)),
    comparison("notEqual", EVERY, ops(Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual)).fold(Each(fold::not_equal)),
    row("any", "b(b.v)", NONE, op(Op::Any)).fold(Whole(fold::any)),
    row("all", "b(b.v)", NONE, op(Op::All)).fold(Whole(fold::all)),
    row("not", "b.v(b.v)", NONE, op(Op::LogicalNot)).fold(Each(fold::not)),

    row("uaddCarry", "u.n(highp u.n, highp u.n, out lowp u.n)", NONE, Pair(Op::IAddCarry)).at(SHADER5),
    long_only("uaddCarry", "T.v(T.v, T.v, out T.v)", &[U8, U16, U64], Pair(Op::IAddCarry)),
    row("usubBorrow", "u.n(highp u.n, highp u.n, out lowp u.n)", NONE, Pair(Op::ISubBorrow)).at(SHADER5),
    long_only("usubBorrow", "T.v(T.v, T.v, out T.v)", &[U8, U16, U64], Pair(Op::ISubBorrow)),
    row("umulExtended", "void(highp u.n, highp u.n, out highp u.n, out highp u.n)", NONE, Pair(Op::UMulExtended)).at(SHADER5),
    long_only("umulExtended", "void(T.v, T.v, out T.v, out T.v)", &[U8, U16, U64], Pair(Op::UMulExtended)),
    row("imulExtended", "void(highp i.n, highp i.n, out highp i.n, out highp i.n)", NONE, Pair(Op::SMulExtended)).at(SHADER5),
    long_only("imulExtended", "void(T.v, T.v, out T.v, out T.v)", &[I8, I16, I64], Pair(Op::SMulExtended)),
    long_only("bitfieldExtract", "T.v(T.v, i, i)", NOT_32_BITS, ops(Op::Nop, Op::BitFieldSExtract, Op::BitFieldUExtract, Op::Nop)),
    row("bitfieldExtract", "T.n(T.n, S, S)", UP_TO_32_BITS, ops(Op::Nop, Op::BitFieldSExtract, Op::BitFieldUExtract, Op::Nop))
        .at(SHADER5).precision_of(1),
    long_only("bitfieldInsert", "T.v(T.v, T.v, i, i)", NOT_32_BITS, op(Op::BitFieldInsert)),
    row("bitfieldInsert", "T.n(T.n, T.n, S, S)", UP_TO_32_BITS, op(Op::BitFieldInsert)).at(SHADER5).precision_of(2),
    row("bitfieldReverse", "T.n(highp T.n)", UP_TO_32_BITS, op(Op::BitReverse)).at(SHADER5),
    row("bitCount", "lowp S.n(T.n)", &[I32, U32], op(Op::BitCount)).at(SHADER5),
    row("bitCount", "S.n(T.n)", SIZED_INTEGERS, op(Op::BitCount)).at(SHADER5),
    row("findLSB", "lowp S.n(T.n)", &[I32, U32], std(FindILsb)).at(SHADER5),
    row("findLSB", "S.n(T.n)", SIZED_INTEGERS, std(FindILsb)).at(SHADER5),
    row("findMSB", "lowp S.n(highp T.n)", &[I32, U32], stds(FindSMsb, FindSMsb, FindUMsb)).at(SHADER5),
    row("findMSB", "S.n(T.n)", SIZED_INTEGERS, stds(FindSMsb, FindSMsb, FindUMsb)).at(SHADER5),

    integer_dot("dotEXT", "T(T.v, T.v)", &[I32, U32, I64, U64], false),
    integer_dot("dotEXT", "S(S.v, U.v)", &[I32, I64], false),
    integer_dot("dotEXT", "S(U.v, S.v)", &[I32, I64], false),
    integer_dot("dotEXT", "u(T.v, T.v)", &[U16, U8], false),
    integer_dot("dotEXT", "i(S.v, T.v)", &[I16, U16, I8, U8], false),
    integer_dot("dotEXT", "i(U.v, S.v)", &[I16, I8], false),
    integer_dot("dotAccSatEXT", "T(T.v, T.v, T)", &[I32, U32, I64, U64], false),
    integer_dot("dotAccSatEXT", "S(S.v, U.v, S)", &[I32, I64], false),
    integer_dot("dotAccSatEXT", "S(U.v, S.v, S)", &[I32, I64], false),
    integer_dot("dotAccSatEXT", "u(T.v, T.v, u)", &[U16, U8], false),
    integer_dot("dotAccSatEXT", "i(S.v, T.v, i)", &[I16, U16, I8, U8], false),
    integer_dot("dotAccSatEXT", "i(U.v, S.v, i)", &[I16, I8], false),
    integer_dot("dotPacked4x8EXT", "T(T, T)", &[I32, U32], true),
    integer_dot("dotPacked4x8EXT", "i(i, u)", NONE, true),
    integer_dot("dotPacked4x8EXT", "i(u, i)", NONE, true),
    integer_dot("dotPacked4x8AccSatEXT", "T(T, T, T)", &[I32, U32], true),
    integer_dot("dotPacked4x8AccSatEXT", "i(i, u, i)", NONE, true),
    integer_dot("dotPacked4x8AccSatEXT", "i(u, i, i)", NONE, true),

    row("assumeEXT", "void(b)", NONE, op(Op::AssumeTrueKHR)).at(EXPECT).needs(EXPECT_NEEDS),
    row("expectEXT", "T.n(T.n, T.n)", BITS, op(Op::ExpectKHR)).at(EXPECT).needs(EXPECT_NEEDS),
    intel("countLeadingZeros", "u.n(u.n)", NONE, [Op::UCountLeadingZerosINTEL; 2]),
    intel("countTrailingZeros", "u.n(u.n)", NONE, [Op::UCountTrailingZerosINTEL; 2]),
    intel("absoluteDifference", "U.n(T.n, T.n)", FROM_16_BITS, [Op::AbsISubINTEL, Op::AbsUSubINTEL]),
    intel("addSaturate", "T.n(T.n, T.n)", FROM_16_BITS, [Op::IAddSatINTEL, Op::UAddSatINTEL]),
    intel("subtractSaturate", "T.n(T.n, T.n)", FROM_16_BITS, [Op::ISubSatINTEL, Op::USubSatINTEL]),
    intel("average", "T.n(T.n, T.n)", FROM_16_BITS, [Op::IAverageINTEL, Op::UAverageINTEL]),
    intel("averageRounded", "T.n(T.n, T.n)", FROM_16_BITS, [Op::IAverageRoundedINTEL, Op::UAverageRoundedINTEL]),
    intel("multiply32x16", "T.n(T.n, T.n)", &[I32, U32], [Op::IMul32x16INTEL, Op::UMul32x16INTEL]),
];
