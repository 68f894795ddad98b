//! Functions that reinterpret or pack bits.

use spirv::{GlslStd450Op::*, Op};

use super::*;
use crate::builtins::{NEVER, extension, since};
use crate::extension::Extension::*;

const ENCODING: &Availability = &since(300, 330).or(300, 150, &[ARB_shader_bit_encoding, ARB_gpu_shader5]);
const UNORM: &Availability = &since(300, 400).or(300, 150, &[ARB_shading_language_packing, ARB_gpu_shader5]);
const PACKING: &Availability = &since(300, 420).or(300, 150, &[ARB_shading_language_packing]);
const BYTES: &Availability = &since(310, 400).or(310, 150, &[ARB_shading_language_packing, ARB_gpu_shader5]);
const DOUBLE: &Availability = &since(NEVER, 400).or(NEVER, 150, &[ARB_gpu_shader_fp64]);
/// The types that these take or give are what needs an extension.
const SIZED: &Availability = &since(310, 450);
const WIDE: &Availability = &SIZED.or(310, 150, &[NV_gpu_shader5]);

const BRAIN: &Availability = &extension(320, 450, &[EXT_bfloat16]);
const FLOAT_E5M2: &Availability = &extension(320, 450, &[EXT_float_e5m2]);
const FLOAT_E4M3: &Availability = &extension(320, 450, &[EXT_float_e4m3]);

const FLOAT_E2M1: &Availability = &extension(320, 450, &[EXT_float_e2m1]);
const FLOAT_E2M3: &Availability = &extension(320, 450, &[EXT_float_e2m3]);
const FLOAT_E3M2: &Availability = &extension(320, 450, &[EXT_float_e3m2]);
const FLOAT_UE8M0: &Availability = &extension(320, 450, &[EXT_float_ue8m0]);
const FLOAT_MXINT8: &Availability = &extension(320, 450, &[EXT_float_mxint8]);

const fn microscaled(name: &'static str, signature: &str, scalar: &'static [Scalar]) -> Builtin {
    row(name, signature, scalar, op(Op::Bitcast)).at(match scalar[0] {
        E2M1 => FLOAT_E2M1,
        E2M3 => FLOAT_E2M3,
        E3M2 => FLOAT_E3M2,
        UE8M0 => FLOAT_UE8M0,
        _ => FLOAT_MXINT8,
    })
}

const fn extract(name: &'static str, scalar: &'static [Scalar]) -> Builtin {
    const OP_BITCAST_EXTRACT: u16 = 4195;
    const NEEDS: &[Need] = &[Need::NewerCapability(4232), Need::MICROSCALING];
    Builtin {
        instruction: Instruction::Newer(OP_BITCAST_EXTRACT),
        ..microscaled(name, "T.n(u8.n, u)", scalar).needs(NEEDS)
    }
}

const fn cast(name: &'static str, signature: &str) -> Builtin {
    row(name, signature, NONE, op(Op::Bitcast)).at(SIZED)
}

const fn folded_cast(name: &'static str, signature: &str) -> Builtin {
    cast(name, signature).fold(Folder::Bits)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    folded_cast("floatBitsToInt", "i.n(highp f.n)").at(ENCODING),
    folded_cast("floatBitsToUint", "u.n(highp f.n)").at(ENCODING),
    folded_cast("intBitsToFloat", "f.n(highp i.n)").at(ENCODING),
    folded_cast("uintBitsToFloat", "f.n(highp u.n)").at(ENCODING),
    folded_cast("doubleBitsToInt64", "i64.n(d.n)").at(WIDE),
    folded_cast("doubleBitsToUint64", "u64.n(d.n)").at(WIDE),
    folded_cast("int64BitsToDouble", "d.n(i64.n)").at(WIDE),
    folded_cast("uint64BitsToDouble", "d.n(u64.n)").at(WIDE),
    cast("float16BitsToInt16", "i16.n(h.n)"),
    cast("float16BitsToUint16", "u16.n(h.n)"),
    cast("halfBitsToInt16", "i16.n(h.n)"),
    cast("halfBitsToUint16", "u16.n(h.n)"),
    cast("int16BitsToFloat16", "h.n(i16.n)"),
    cast("uint16BitsToFloat16", "h.n(u16.n)"),
    cast("int16BitsToHalf", "h.n(i16.n)"),
    cast("uint16BitsToHalf", "h.n(u16.n)"),
    row("bfloat16BitsToIntEXT", "S.n(T.n)", &[BF16], op(Op::Bitcast)).at(BRAIN),
    row("bfloat16BitsToUintEXT", "U.n(T.n)", &[BF16], op(Op::Bitcast)).at(BRAIN),
    row("intBitsToBFloat16EXT", "T.n(S.n)", &[BF16], op(Op::Bitcast)).at(BRAIN),
    row("uintBitsToBFloat16EXT", "T.n(U.n)", &[BF16], op(Op::Bitcast)).at(BRAIN),
    row("floate5m2BitsToIntEXT", "S.n(T.n)", &[E5M2], op(Op::Bitcast)).at(FLOAT_E5M2),
    row("floate5m2BitsToUintEXT", "U.n(T.n)", &[E5M2], op(Op::Bitcast)).at(FLOAT_E5M2),
    row("intBitsToFloate5m2EXT", "T.n(S.n)", &[E5M2], op(Op::Bitcast)).at(FLOAT_E5M2),
    row("uintBitsToFloate5m2EXT", "T.n(U.n)", &[E5M2], op(Op::Bitcast)).at(FLOAT_E5M2),
    row("floate4m3BitsToIntEXT", "S.n(T.n)", &[E4M3], op(Op::Bitcast)).at(FLOAT_E4M3),
    row("floate4m3BitsToUintEXT", "U.n(T.n)", &[E4M3], op(Op::Bitcast)).at(FLOAT_E4M3),
    row("intBitsToFloate4m3EXT", "T.n(S.n)", &[E4M3], op(Op::Bitcast)).at(FLOAT_E4M3),
    row("uintBitsToFloate4m3EXT", "T.n(U.n)", &[E4M3], op(Op::Bitcast)).at(FLOAT_E4M3),

    row("packUnorm2x16", "highp u(f.2)", NONE, std(PackUnorm2x16)).at(UNORM),
    row("packSnorm2x16", "highp u(f.2)", NONE, std(PackSnorm2x16)).at(PACKING),
    row("packHalf2x16", "highp u(f.2)", NONE, std(PackHalf2x16)).at(PACKING),
    row("packUnorm4x8", "highp u(f.4)", NONE, std(PackUnorm4x8)).at(BYTES),
    row("packSnorm4x8", "highp u(f.4)", NONE, std(PackSnorm4x8)).at(BYTES),
    row("packDouble2x32", "d(u.2)", NONE, std(PackDouble2x32)).at(DOUBLE),
    row("unpackUnorm2x16", "f.2(highp u)", NONE, std(UnpackUnorm2x16)).at(UNORM),
    row("unpackSnorm2x16", "f.2(highp u)", NONE, std(UnpackSnorm2x16)).at(PACKING),
    row("unpackHalf2x16", "mediump f.2(highp u)", NONE, std(UnpackHalf2x16)).at(PACKING),
    row("unpackUnorm4x8", "mediump f.4(highp u)", NONE, std(UnpackUnorm4x8)).at(BYTES),
    row("unpackSnorm4x8", "mediump f.4(highp u)", NONE, std(UnpackSnorm4x8)).at(BYTES),
    row("unpackDouble2x32", "u.2(d)", NONE, std(UnpackDouble2x32)).at(DOUBLE),

    cast("packFloat2x16", "u(h.2)").at(WIDE),
    cast("packInt2x16", "i(i16.2)"),
    cast("packUint2x16", "u(u16.2)"),
    cast("packInt4x16", "i64(i16.4)"),
    cast("packUint4x16", "u64(u16.4)"),
    cast("packInt2x32", "i64(i.2)").at(WIDE),
    cast("packUint2x32", "u64(u.2)").at(WIDE),
    cast("unpackFloat2x16", "h.2(u)").at(WIDE),
    cast("unpackInt2x16", "i16.2(i)"),
    cast("unpackUint2x16", "u16.2(u)"),
    cast("unpackInt4x16", "i16.4(i64)"),
    cast("unpackUint4x16", "u16.4(u64)"),
    cast("unpackInt2x32", "i.2(i64)").at(WIDE),
    cast("unpackUint2x32", "u.2(u64)").at(WIDE),
    cast("pack16", "i16(i8.2)"),
    cast("pack16", "u16(u8.2)"),
    cast("pack32", "i(i8.4)"),
    cast("pack32", "u(u8.4)"),
    cast("pack32", "i(i16.2)"),
    cast("pack32", "u(u16.2)"),
    cast("pack64", "i64(i16.4)"),
    cast("pack64", "u64(u16.4)"),
    cast("pack64", "i64(i.2)"),
    cast("pack64", "u64(u.2)"),
    cast("unpack8", "i8.2(i16)"),
    cast("unpack8", "u8.2(u16)"),
    cast("unpack8", "i8.4(i)"),
    cast("unpack8", "u8.4(u)"),
    cast("unpack16", "i16.2(i)"),
    cast("unpack16", "u16.2(u)"),
    cast("unpack16", "i16.4(i64)"),
    cast("unpack16", "u16.4(u64)"),
    cast("unpack32", "i.2(i64)"),
    cast("unpack32", "u.2(u64)"),
    microscaled("floatue8m0BitsToIntEXT", "S.n(T.n)", &[UE8M0]),
    microscaled("floatue8m0BitsToUintEXT", "U.n(T.n)", &[UE8M0]),
    microscaled("intBitsToFloatue8m0EXT", "T.n(S.n)", &[UE8M0]),
    microscaled("uintBitsToFloatue8m0EXT", "T.n(U.n)", &[UE8M0]),
    microscaled("floatmxint8BitsToIntEXT", "S.n(T.n)", &[MXI8]),
    microscaled("floatmxint8BitsToUintEXT", "U.n(T.n)", &[MXI8]),
    microscaled("intBitsToFloatmxint8EXT", "T.n(S.n)", &[MXI8]),
    microscaled("uintBitsToFloatmxint8EXT", "T.n(U.n)", &[MXI8]),
    extract("bitcastExtractfe2m1EXT", &[E2M1]),
    microscaled("packFloat2xfe2m1EXT", "u8(T.2)", &[E2M1]),
    microscaled("unpackFloat2xfe2m1EXT", "T.2(u8)", &[E2M1]),
    microscaled("packFloat4xfe2m1EXT", "u16(T.4)", &[E2M1]),
    microscaled("unpackFloat4xfe2m1EXT", "T.4(u16)", &[E2M1]),
    microscaled("packFloat8xfe2m1EXT", "u(T.8)", &[E2M1]),
    microscaled("unpackFloat8xfe2m1EXT", "T.8(u)", &[E2M1]),
    microscaled("packFloat16xfe2m1EXT", "u.2(T.16)", &[E2M1]),
    microscaled("unpackFloat16xfe2m1EXT", "T.16(u.2)", &[E2M1]),
    extract("bitcastExtractfe2m3EXT", &[E2M3]),
    microscaled("packFloat4xfe2m3EXT", "u8.3(T.4)", &[E2M3]),
    microscaled("unpackFloat4xfe2m3EXT", "T.4(u8.3)", &[E2M3]),
    microscaled("packFloat8xfe2m3EXT", "u16.3(T.8)", &[E2M3]),
    microscaled("unpackFloat8xfe2m3EXT", "T.8(u16.3)", &[E2M3]),
    microscaled("packFloat16xfe2m3EXT", "u.3(T.16)", &[E2M3]),
    microscaled("unpackFloat16xfe2m3EXT", "T.16(u.3)", &[E2M3]),
    extract("bitcastExtractfe3m2EXT", &[E3M2]),
    microscaled("packFloat4xfe3m2EXT", "u8.3(T.4)", &[E3M2]),
    microscaled("unpackFloat4xfe3m2EXT", "T.4(u8.3)", &[E3M2]),
    microscaled("packFloat8xfe3m2EXT", "u16.3(T.8)", &[E3M2]),
    microscaled("unpackFloat8xfe3m2EXT", "T.8(u16.3)", &[E3M2]),
    microscaled("packFloat16xfe3m2EXT", "u.3(T.16)", &[E3M2]),
    microscaled("unpackFloat16xfe3m2EXT", "T.16(u.3)", &[E3M2]),
];
