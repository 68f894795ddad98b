//! Imported sets of instructions. Those of `GLSL.std.450` have signatures.

use triptych_ir::{Instruction, InstructionSet, Result};
use triptych_spirv::grammar::ExtendedSet;
use triptych_spirv::{GlslStd450Op as Glsl, Op, StorageClass};

use crate::Report;
use crate::subject::Subject;
use crate::want::Want::{ComponentOf, Numbers, PointerTo, Same};
use crate::want::*;

/// The set and the number come before the arguments.
const FIRST_ARGUMENT: usize = 2;
const FIRST: Of = Of::Operand(FIRST_ARGUMENT);
const AS_RESULT: Size = Size::As(Of::Result);

const NARROW_FLOATS: Want = Numbers(Class::Float, Width::Bits(&[16, 32]), Size::Any);
const LIKE_RESULT: Want = Numbers(Class::Integer, Width::As(Of::Result), AS_RESULT);
const EXPONENTS: Want = Numbers(Class::Integer, Width::Bits(&[16, 32]), AS_RESULT);
const F64: Want = Numbers(Class::Float, Width::Bits(&[64]), Size::Exactly(1));
const STRUCT: Want = Want::OneOf(&[Op::TypeStruct]);
const INTERPOLANT: Want = PointerTo(&RESULT);
const INTERPOLATED: Want = Numbers(Class::Float, Width::Bits(&[16, 32]), Size::Any);

/// The result, and then each argument.
fn signature(op: Glsl) -> &'static [Want] {
    use Glsl::*;
    match op {
        Round | RoundEven | Trunc | FAbs | FSign | Floor | Ceil | Fract | Sqrt | InverseSqrt | Normalize => {
            &[FLOATS, RESULT]
        }
        FMin | FMax | NMin | NMax | Step | Reflect => &[FLOATS, RESULT, RESULT],
        FClamp | NClamp | FMix | SmoothStep | Fma | FaceForward => &[FLOATS, RESULT, RESULT, RESULT],
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Exp
        | Log | Exp2 | Log2 => &[NARROW_FLOATS, RESULT],
        Atan2 | Pow => &[NARROW_FLOATS, RESULT, RESULT],
        SAbs | SSign | FindILsb => &[INTEGERS, LIKE_RESULT],
        FindSMsb | FindUMsb => &[Numbers(Class::Integer, Width::Bits(&[32]), Size::Any), LIKE_RESULT],
        UMin | SMin | UMax | SMax => &[INTEGERS, LIKE_RESULT, LIKE_RESULT],
        UClamp | SClamp | IMix => &[INTEGERS, LIKE_RESULT, LIKE_RESULT, LIKE_RESULT],
        Determinant => &[FLOAT, FLOAT_MATRIX],
        MatrixInverse => &[FLOAT_MATRIX, RESULT],
        Modf => &[FLOATS, RESULT, PointerTo(&RESULT)],
        Frexp => &[FLOATS, RESULT, PointerTo(&EXPONENTS)],
        ModfStruct | FrexpStruct => &[STRUCT, FLOATS],
        Ldexp => &[FLOATS, RESULT, Numbers(Class::Integer, Width::Any, AS_RESULT)],
        PackSnorm4x8 | PackUnorm4x8 => &[I32, VEC4],
        PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => &[I32, VEC2],
        PackDouble2x32 => &[F64, IVEC2],
        UnpackSnorm4x8 | UnpackUnorm4x8 => &[VEC4, I32],
        UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => &[VEC2, I32],
        UnpackDouble2x32 => &[IVEC2, F64],
        Length => &[ComponentOf(FIRST), FLOATS],
        Distance => &[ComponentOf(FIRST), FLOATS, Same(FIRST)],
        Cross => &[Numbers(Class::Float, Width::Any, Size::Exactly(3)), RESULT, RESULT],
        Refract => &[FLOATS, RESULT, RESULT, FLOAT],
        InterpolateAtCentroid => &[INTERPOLATED, INTERPOLANT],
        InterpolateAtSample => &[INTERPOLATED, INTERPOLANT, I32],
        InterpolateAtOffset => {
            &[INTERPOLATED, INTERPOLANT, Numbers(Class::Float, Width::Bits(&[16, 32]), Size::Exactly(2))]
        }
    }
}

pub fn check(subject: &Subject<'_>, instruction: &Instruction, report: &mut Report) -> Result<()> {
    match instruction.op {
        Op::Extension => Ok(()),
        Op::ExtInstImport => check_import(subject, instruction),
        _ => {
            let (id, number) = (instruction.id(0)?, instruction.literal(1)?);
            let import = subject.definition(id).filter(|import| import.op == Op::ExtInstImport);
            let name = import
                .ok_or_else(|| instruction.error(format!("id {id} is no imported set of instructions")))?
                .text(0)?;
            let is_known = ExtendedSet::named(&name).is_none_or(|set| set.instruction(number).is_some());
            ensure!(instruction, is_known || name.starts_with("NonSemantic."), "{name} has no instruction {number}");
            match (subject.module.instruction_set(id), Glsl::from_u32(number)) {
                (Some(InstructionSet::Glsl), Some(op)) => check_glsl(subject, instruction, op),
                _ => {
                    report.skip(format!("the instructions of {name}"));
                    Ok(())
                }
            }
        }
    }
}

fn check_import(subject: &Subject<'_>, import: &Instruction) -> Result<()> {
    let name = import.text(0)?;
    if name.starts_with("NonSemantic.") {
        let is_met = subject.version() >= 6 || subject.has_extension("SPV_KHR_non_semantic_info");
        ensure!(import, is_met, "{name} needs SPIR-V 1.6 or the extension SPV_KHR_non_semantic_info");
    } else {
        let is_known = ExtendedSet::named(&name).is_some_and(|set| set.name == name) || name == "OpenCL.std";
        ensure!(import, is_known, "no set of instructions is named \"{name}\"");
    }
    Ok(())
}

fn check_glsl(subject: &Subject<'_>, instruction: &Instruction, op: Glsl) -> Result<()> {
    let signature = signature(op);
    let (wanted, given) = (signature.len() - 1, instruction.operands.len() - FIRST_ARGUMENT);
    ensure!(instruction, op != Glsl::IMix, "IMix is reserved");
    ensure!(instruction, wanted == given, "{op:?} takes {wanted} arguments, and {given} are given");
    super::check_signature(subject, instruction, signature, FIRST_ARGUMENT)?;

    let (result, first) = (subject.result_type(instruction)?, subject.operand_type(instruction, FIRST_ARGUMENT)?);
    match op {
        Glsl::Determinant | Glsl::MatrixInverse => {
            let column = first.operand(0);
            ensure!(
                instruction,
                column.and_then(|column| column.size()) == first.literal(1),
                "{op:?} takes a square matrix"
            );
            let fits = op == Glsl::MatrixInverse || column.and_then(|column| column.component()) == Some(result);
            ensure!(instruction, fits, "the result must have the type of the matrix's components");
        }
        Glsl::ModfStruct | Glsl::FrexpStruct => {
            let is_exponent = |ty| INTEGERS.admits(ty, instruction) && may_be_same_size(ty, first);
            let fits = match Vec::from_iter(result.members())[..] {
                [(_, whole), (_, rest)] => {
                    whole == first && if op == Glsl::ModfStruct { rest == first } else { is_exponent(rest) }
                }
                _ => false,
            };
            ensure!(instruction, fits, "{result} is not the pair that {op:?} gives for {first}");
        }
        Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset => {
            ensure!(instruction, first.storage() == Some(StorageClass::Input), "only an input can be interpolated");
            let is_met = subject.has(triptych_spirv::Capability::InterpolationFunction);
            ensure!(instruction, is_met, "{op:?} needs the capability InterpolationFunction");
        }
        _ => {}
    }
    Ok(())
}
