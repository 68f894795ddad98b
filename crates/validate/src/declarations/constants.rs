//! Declarations of constants.

use triptych_ir::{Instruction, Operand, Result};
use triptych_spirv::{Capability, Op, OpClass};

use crate::subject::Subject;
use crate::ty::Thing;
use crate::want::{BOOL, NUMBER};

pub fn check(subject: &Subject<'_>, constant: &Instruction) -> Result<()> {
    let ty = subject.result_type(constant)?;
    match constant.op {
        Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse => {
            subject.expect_result(constant, BOOL).map(drop)
        }
        Op::Constant | Op::SpecConstant => check_number(subject, constant),
        Op::ConstantNull => {
            let has_null = (ty.is_scalar()
                || ty.is_pointer()
                || ty.part(0).is_some()
                || ty.is(Op::TypeStruct)
                || ty.is(Op::TypeTensorARM))
                && ![Thing::RuntimeArray, Thing::Address].into_iter().any(|thing| ty.holds(thing))
                && (!ty.holds(Thing::Opaque) || ty.is(Op::TypeTensorARM));
            ensure!(constant, has_null, "{ty} has no null value");
            Ok(())
        }
        Op::ConstantComposite | Op::SpecConstantComposite => {
            check_parts_are_constant(subject, constant)?;
            if ty.is(Op::TypeTensorARM) {
                return Ok(());
            }
            crate::instructions::composite::check_parts(subject, constant)
        }
        Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
            check_parts_are_constant(subject, constant)?;
            crate::instructions::composite::check_replicate(subject, constant)
        }
        Op::SpecConstantOp => check_operation(subject, constant),
        _ => Ok(()),
    }
}

fn check_number(subject: &Subject<'_>, constant: &Instruction) -> Result<()> {
    let ty = subject.expect_result(constant, NUMBER)?;
    let width = ty.width().unwrap_or(32);
    let is_wide = matches!(constant.operands.as_slice(), [Operand::WideLiteral(_)]);
    ensure!(constant, is_wide == (width > 32), "the value has the wrong number of words for {ty}");
    if let (1..32, Ok(word)) = (width, constant.literal(0)) {
        let spare = 32 - width;
        let is_signed = ty.is(Op::TypeInt) && ty.literal(1) != Some(0);
        let extended =
            if is_signed { ((word << spare).cast_signed() >> spare).cast_unsigned() } else { word << spare >> spare };
        ensure!(constant, word == extended, "{word:#x} does not fit {ty}");
    }
    Ok(())
}

fn check_parts_are_constant(subject: &Subject<'_>, constant: &Instruction) -> Result<()> {
    for part in constant.operand_ids() {
        let is_constant = subject.is_constant(part) || subject.is(part, Op::Undef) || subject.is(part, Op::PoisonKHR);
        ensure!(constant, is_constant, "a constant is made of constants, and id {part} is none");
        let is_specialised = subject.definition(part).is_some_and(|part| part.op.is_spec_constant());
        ensure!(
            constant,
            !is_specialised || constant.op.is_spec_constant(),
            "id {part} is a specialisation constant, so this must be one too"
        );
    }
    Ok(())
}

fn check_operation(subject: &Subject<'_>, constant: &Instruction) -> Result<()> {
    let operation = constant.unwrap_spec_operation()?;
    let is_allowed = match operation.op {
        Op::UConvert => subject.version() >= 4 || subject.has_extension("SPV_AMD_gpu_shader_int16"),
        Op::SConvert | Op::FConvert | Op::QuantizeToF16 => true,
        Op::SNegate | Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod => true,
        Op::Not | Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::ShiftLeftLogical => true,
        Op::BitwiseOr | Op::BitwiseXor | Op::BitwiseAnd => true,
        Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert => true,
        Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => true,
        // The logical operations, the selection, and the comparisons of integers.
        op if op.class() == OpClass::RelationalAndLogical => (Op::LogicalEqual..=Op::SLessThanEqual).contains(&op),
        _ => false,
    };
    let name = operation.op.name();
    ensure!(
        constant,
        is_allowed || subject.has(Capability::Kernel),
        "a specialisation constant cannot be computed by {name}"
    );
    crate::instructions::check_operation(subject, &operation).unwrap_or(Ok(()))
}
