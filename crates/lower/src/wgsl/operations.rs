//! The WGSL for each arithmetic instruction. Where WGSL lacks one, defines it otherwise, or has it only beyond what
//! WebGL 2 can run, the table spells it out.

use ScalarKind::{Int, Uint};
use triptych_spirv::{GlslStd450Op as Glsl, Op, ScalarKind};

/// In a function's body the operands are `a`, `b`, `c` and `d`, and the result's type is `$T`.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// An expression of the operands `$a`, `$b` and `$c`.
    Inline(&'static str),
    /// The same, for vectors and for scalars.
    BySize(&'static str, &'static str),
    /// The body of a function of scalars, which is applied to each component.
    Each(&'static str),
    /// Two such bodies, for the two members of the result.
    Pair(&'static str, &'static str),
    /// The body of a function of the whole operands.
    Whole(&'static str),
}

use Form::{BySize, Each, Inline, Pair, Whole};

/// The form, and the signedness that it gives to integers. `None` leaves that to the type of the result.
pub(super) type Operation = (Form, Option<ScalarKind>);

macro_rules! count_bits {
    () => {
        "let p = x - ((x >> 1u) & 0x55555555u); let q = (p & 0x33333333u) + ((p >> 2u) & 0x33333333u); \
        let n = (((q + (q >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;"
    };
}

macro_rules! highest_bit {
    () => {
        concat!(
            "x |= x >> 1u; x |= x >> 2u; x |= x >> 4u; x |= x >> 8u; x |= x >> 16u; ",
            count_bits!(),
            " return $T(n - 1u);"
        )
    };
}

macro_rules! high_product {
    () => {
        "let x = u32(a); let y = u32(b); let m = (x >> 16u) * (y & 0xffffu) + (((x & 0xffffu) * (y & 0xffffu)) >> 16u); \
        let n = (x & 0xffffu) * (y >> 16u) + (m & 0xffffu); let high = (x >> 16u) * (y >> 16u) + (m >> 16u) + (n >> 16u);"
    };
}

macro_rules! is_nan {
    ($name:literal) => {
        concat!("((bitcast<u32>(", $name, ") & 0x7fffffffu) > 0x7f800000u)")
    };
}

/// `Select`, `Bitcast` and `OuterProduct` depend on more than a form can say.
pub(super) fn core(op: Op) -> Option<Operation> {
    let any = |form| Some((form, None));
    let signed = |form| Some((form, Some(Int)));
    let unsigned = |form| Some((form, Some(Uint)));
    match op {
        Op::ConvertFToS | Op::ConvertSToF | Op::SConvert => signed(Inline("$T($a)")),
        Op::ConvertFToU | Op::ConvertUToF | Op::UConvert => unsigned(Inline("$T($a)")),
        Op::FConvert => any(Inline("$a")),
        Op::QuantizeToF16 => any(Each(
            "if (abs(a) >= 65520.0) { return bitcast<f32>((bitcast<u32>(a) & 0x80000000u) | 0x7f800000u); } \
            return unpack2x16float(pack2x16float(vec2f(a, 0.0))).x;",
        )),

        Op::FNegate => any(Inline("-$a")),
        Op::SNegate => signed(Inline("-$a")),
        Op::FAdd | Op::IAdd => any(Inline("$a + $b")),
        Op::FSub | Op::ISub => any(Inline("$a - $b")),
        Op::FMul | Op::IMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => any(Inline("$a * $b")),
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => any(Inline("$a * $b")),
        Op::FDiv => any(Inline("$a / $b")),
        Op::SDiv => signed(Whole("return a / b;")),
        Op::UDiv => unsigned(Whole("return a / b;")),
        Op::UMod => unsigned(Whole("return a % b;")),
        Op::SRem => signed(Each("return a - a / b * b;")),
        Op::SMod => signed(Each("let r = a - a / b * b; return select(r, r + b, (r != 0) & ((r ^ b) < 0));")),
        Op::FRem => any(Whole("return a - b * trunc(a / b);")),
        Op::FMod => any(Whole("return a - b * floor(a / b);")),
        Op::Dot => any(Inline("dot($a, $b)")),
        Op::Transpose => any(Inline("transpose($a)")),
        Op::IAddCarry => unsigned(Pair("return a + b;", "return u32(a + b < a);")),
        Op::ISubBorrow => unsigned(Pair("return a - b;", "return u32(a < b);")),
        Op::UMulExtended => unsigned(Pair("return a * b;", concat!(high_product!(), " return high;"))),
        Op::SMulExtended => signed(Pair(
            "return a * b;",
            concat!(high_product!(), " return i32(high) - ((a >> 31u) & b) - ((b >> 31u) & a);"),
        )),

        Op::Any => any(Inline("any($a)")),
        Op::All => any(Inline("all($a)")),
        Op::IsNan => any(Each(concat!("return ", is_nan!("a"), ";"))),
        Op::IsInf => any(Each("return (bitcast<u32>(a) & 0x7fffffffu) == 0x7f800000u;")),
        Op::LogicalNot => any(Inline("!$a")),
        Op::LogicalOr | Op::BitwiseOr => any(Inline("$a | $b")),
        Op::LogicalAnd | Op::BitwiseAnd => any(Inline("$a & $b")),
        Op::LogicalEqual | Op::FOrdEqual | Op::IEqual => signed(Inline("$a == $b")),
        Op::LogicalNotEqual | Op::FUnordNotEqual | Op::INotEqual => signed(Inline("$a != $b")),
        Op::FOrdLessThan | Op::SLessThan => signed(Inline("($a < $b)")),
        Op::FOrdGreaterThan | Op::SGreaterThan => signed(Inline("($a > $b)")),
        Op::FOrdLessThanEqual | Op::SLessThanEqual => signed(Inline("($a <= $b)")),
        Op::FOrdGreaterThanEqual | Op::SGreaterThanEqual => signed(Inline("($a >= $b)")),
        Op::ULessThan => unsigned(Inline("($a < $b)")),
        Op::UGreaterThan => unsigned(Inline("($a > $b)")),
        Op::ULessThanEqual => unsigned(Inline("($a <= $b)")),
        Op::UGreaterThanEqual => unsigned(Inline("($a >= $b)")),
        Op::FOrdNotEqual => any(Inline("($a < $b) | ($a > $b)")),
        Op::FUnordEqual => any(Inline("!(($a < $b) | ($a > $b))")),
        Op::FUnordLessThan => any(Inline("!($a >= $b)")),
        Op::FUnordGreaterThan => any(Inline("!($a <= $b)")),
        Op::FUnordLessThanEqual => any(Inline("!($a > $b)")),
        Op::FUnordGreaterThanEqual => any(Inline("!($a < $b)")),

        Op::Not => any(Inline("~$a")),
        Op::BitwiseXor => any(Inline("$a ^ $b")),
        Op::ShiftLeftLogical => unsigned(Whole("return a << (b & $T(31u));")),
        Op::ShiftRightLogical => unsigned(Whole("return a >> (b & $T(31u));")),
        Op::ShiftRightArithmetic => signed(Each("return a >> (u32(b) & 31u);")),
        Op::BitFieldInsert => unsigned(Each(
            "let m = select((0xffffffffu >> (32u - d)) << c, 0u, d == 0u); return (a & ~m) | ((b << c) & m);",
        )),
        Op::BitFieldUExtract => unsigned(Each("return select((a << (32u - b - c)) >> (32u - c), 0u, c == 0u);")),
        Op::BitFieldSExtract => signed(Each("return select((a << u32(32 - b - c)) >> u32(32 - c), 0, c == 0);")),
        Op::BitCount => unsigned(Each(concat!("let x = a; ", count_bits!(), " return n;"))),
        Op::BitReverse => unsigned(Each(
            "var x = ((a >> 1u) & 0x55555555u) | ((a & 0x55555555u) << 1u); \
            x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u); \
            x = ((x >> 4u) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4u); \
            x = ((x >> 8u) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8u); return (x >> 16u) | (x << 16u);",
        )),

        Op::DPdx => any(Inline("dpdx($a)")),
        Op::DPdy => any(Inline("dpdy($a)")),
        Op::Fwidth => any(Inline("fwidth($a)")),
        Op::DPdxFine => any(Inline("dpdxFine($a)")),
        Op::DPdyFine => any(Inline("dpdyFine($a)")),
        Op::FwidthFine => any(Inline("fwidthFine($a)")),
        Op::DPdxCoarse => any(Inline("dpdxCoarse($a)")),
        Op::DPdyCoarse => any(Inline("dpdyCoarse($a)")),
        Op::FwidthCoarse => any(Inline("fwidthCoarse($a)")),
        _ => None,
    }
}

const MODF: Form = Pair("return a - trunc(a);", "return trunc(a);");
const FREXP: Form = Pair(
    "return select(bitcast<f32>((bitcast<u32>(a) & 0x807fffffu) | 0x3f000000u), a, a == 0.0);",
    "return select(i32((bitcast<u32>(a) >> 23u) & 0xffu) - 126, 0, a == 0.0);",
);

/// The inverse of a matrix, by its number of columns less two.
pub(super) const INVERSES: [&str; 3] = [
    "return mat2x2f(a[1].y, -a[0].y, -a[1].x, a[0].x) * (1.0 / determinant(a));",
    "return transpose(mat3x3f(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1]))) * (1.0 / determinant(a));",
    "let p = a[0].xyz; let q = a[1].xyz; let r = a[2].xyz; let s = a[3].xyz; let e = cross(p, q); let f = cross(r, s); \
    let u = p * a[1].w - q * a[0].w; let v = r * a[3].w - s * a[2].w; return transpose(mat4x4f(\
    vec4f(cross(q, v) + f * a[1].w, -dot(q, f)), vec4f(cross(v, p) - f * a[0].w, dot(p, f)), \
    vec4f(cross(s, u) + e * a[3].w, -dot(s, e)), vec4f(cross(u, r) - e * a[2].w, dot(r, e)))) \
    * (1.0 / (dot(e, v) + dot(f, u)));",
];

pub(super) fn glsl(op: Glsl) -> Option<Operation> {
    let form = match op {
        Glsl::Round | Glsl::RoundEven => Inline("round($a)"),
        Glsl::Trunc => Inline("trunc($a)"),
        Glsl::FAbs | Glsl::SAbs => Inline("abs($a)"),
        Glsl::FSign | Glsl::SSign => Inline("sign($a)"),
        Glsl::Floor => Inline("floor($a)"),
        Glsl::Ceil => Inline("ceil($a)"),
        Glsl::Fract => Inline("fract($a)"),
        Glsl::Radians => Inline("radians($a)"),
        Glsl::Degrees => Inline("degrees($a)"),
        Glsl::Sin => Inline("sin($a)"),
        Glsl::Cos => Inline("cos($a)"),
        Glsl::Tan => Inline("tan($a)"),
        Glsl::Asin => Inline("asin($a)"),
        Glsl::Acos => Inline("acos($a)"),
        Glsl::Atan => Inline("atan($a)"),
        Glsl::Sinh => Inline("sinh($a)"),
        Glsl::Cosh => Inline("cosh($a)"),
        Glsl::Tanh => Inline("tanh($a)"),
        Glsl::Asinh => Inline("asinh($a)"),
        Glsl::Acosh => Inline("acosh($a)"),
        Glsl::Atanh => Inline("atanh($a)"),
        Glsl::Atan2 => Inline("atan2($a, $b)"),
        Glsl::Pow => Inline("pow($a, $b)"),
        Glsl::Exp => Inline("exp($a)"),
        Glsl::Log => Inline("log($a)"),
        Glsl::Exp2 => Inline("exp2($a)"),
        Glsl::Log2 => Inline("log2($a)"),
        Glsl::Sqrt => Inline("sqrt($a)"),
        Glsl::InverseSqrt => Inline("inverseSqrt($a)"),
        Glsl::Determinant => Inline("determinant($a)"),
        Glsl::Modf | Glsl::ModfStruct => MODF,
        Glsl::Frexp | Glsl::FrexpStruct => FREXP,
        Glsl::Ldexp => Each(
            "let e = clamp(b, -252, 254); let h = e >> 1u; \
            return a * bitcast<f32>((h + 127) << 23u) * bitcast<f32>((e - h + 127) << 23u);",
        ),

        Glsl::FMin | Glsl::SMin | Glsl::UMin => Inline("min($a, $b)"),
        Glsl::FMax | Glsl::SMax | Glsl::UMax => Inline("max($a, $b)"),
        // WGSL's `clamp` and `smoothstep` refuse some constant bounds, and leave reversed ones open.
        Glsl::FClamp | Glsl::SClamp | Glsl::UClamp => Inline("min(max($a, $b), $c)"),
        Glsl::SmoothStep => Whole("let t = saturate((c - a) / (b - a)); return t * t * (3.0 - 2.0 * t);"),
        Glsl::NMin => Each(concat!("return select(a, b, (b < a) | ", is_nan!("a"), ");")),
        Glsl::NMax => Each(concat!("return select(a, b, (b > a) | ", is_nan!("a"), ");")),
        Glsl::NClamp => Each(concat!("return min(select(max(a, b), b, ", is_nan!("a"), "), c);")),
        Glsl::FMix => Inline("mix($a, $b, $c)"),
        Glsl::Step => Inline("step($a, $b)"),
        Glsl::Fma => Whole("return a * b + c;"),

        Glsl::PackHalf2x16 => Inline("pack2x16float($a)"),
        Glsl::PackSnorm2x16 => Inline("pack2x16snorm($a)"),
        Glsl::PackUnorm2x16 => Inline("pack2x16unorm($a)"),
        Glsl::PackSnorm4x8 => Whole(
            "let b = (vec4u(vec4i(round(clamp(a, vec4f(-1), vec4f(1)) * 127))) & vec4u(255)) << vec4u(0, 8, 16, 24); \
            return b.x | b.y | b.z | b.w;",
        ),
        Glsl::PackUnorm4x8 => {
            Whole("let b = vec4u(round(saturate(a) * 255)) << vec4u(0, 8, 16, 24); return b.x | b.y | b.z | b.w;")
        }
        Glsl::UnpackHalf2x16 => Inline("unpack2x16float($a)"),
        Glsl::UnpackSnorm2x16 => Inline("unpack2x16snorm($a)"),
        Glsl::UnpackUnorm2x16 => Inline("unpack2x16unorm($a)"),
        Glsl::UnpackSnorm4x8 => {
            Whole("return max(vec4f(vec4i(vec4u(a) << vec4u(24, 16, 8, 0)) >> vec4u(24)) / 127, vec4f(-1));")
        }
        Glsl::UnpackUnorm4x8 => Whole("return vec4f((vec4u(a) >> vec4u(0, 8, 16, 24)) & vec4u(255)) / 255;"),

        Glsl::Length => Inline("length($a)"),
        Glsl::Distance => Whole("return distance(a, b);"),
        Glsl::Cross => Inline("cross($a, $b)"),
        Glsl::Normalize => BySize("normalize($a)", "sign($a)"),
        Glsl::FaceForward => {
            BySize("faceForward($a, $b, $c)", "faceForward(vec2f($a, 0), vec2f($b, 0), vec2f($c, 0)).x")
        }
        Glsl::Reflect => BySize("reflect($a, $b)", "reflect(vec2f($a, 0), vec2f($b, 0)).x"),
        Glsl::Refract => BySize("refract($a, $b, $c)", "refract(vec2f($a, 0), vec2f($b, 0), $c).x"),

        Glsl::FindILsb => {
            Each(concat!("let x = ~a & (a - 1u); ", count_bits!(), " return select(n, 0xffffffffu, a == 0u);"))
        }
        Glsl::FindUMsb => Each(concat!("var x = a; ", highest_bit!())),
        Glsl::FindSMsb => Each(concat!("var x = u32(a ^ (a >> 31u)); ", highest_bit!())),
        _ => return None,
    };
    let is_signed = matches!(op, Glsl::SAbs | Glsl::SSign | Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::FindSMsb)
        || matches!(op, Glsl::Ldexp | Glsl::Frexp | Glsl::FrexpStruct);
    Some((form, Some(if is_signed { Int } else { Uint })))
}
