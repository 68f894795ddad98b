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

const BRAIN: &Availability = &extension(NEVER, 450, &[EXT_bfloat16]);
const FLOAT_E5M2: &Availability = &extension(NEVER, 450, &[EXT_float_e5m2]);
const FLOAT_E4M3: &Availability = &extension(NEVER, 450, &[EXT_float_e4m3]);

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
    folded_cast("doubleBitsToInt64", "i64.n(d.n)"),
    folded_cast("doubleBitsToUint64", "u64.n(d.n)"),
    folded_cast("int64BitsToDouble", "d.n(i64.n)"),
    folded_cast("uint64BitsToDouble", "d.n(u64.n)"),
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

    cast("packFloat2x16", "u(h.2)"),
    cast("packInt2x16", "i(i16.2)"),
    cast("packUint2x16", "u(u16.2)"),
    cast("packInt4x16", "i64(i16.4)"),
    cast("packUint4x16", "u64(u16.4)"),
    cast("packInt2x32", "i64(i.2)"),
    cast("packUint2x32", "u64(u.2)"),
    cast("unpackFloat2x16", "h.2(u)"),
    cast("unpackInt2x16", "i16.2(i)"),
    cast("unpackUint2x16", "u16.2(u)"),
    cast("unpackInt4x16", "i16.4(i64)"),
    cast("unpackUint4x16", "u16.4(u64)"),
    cast("unpackInt2x32", "i.2(i64)"),
    cast("unpackUint2x32", "u.2(u64)"),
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
];
