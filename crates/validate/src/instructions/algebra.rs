//! Products of matrices, results in pairs, selections, and the conversions that no signature describes.

use triptych_ir::{Instruction, Result};
use triptych_spirv::{Capability, Op, OpClass, StorageClass};

use crate::subject::Subject;
use crate::ty::{Thing, Ty};
use crate::want::*;

const ADDRESS: Want = Want::PointerInto(&[StorageClass::PhysicalStorageBuffer]);

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let check = match instruction.op {
        Op::MatrixTimesScalar => check_scaling,
        Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix | Op::OuterProduct => check_product,
        Op::Transpose => check_transpose,
        Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended => check_pair,
        Op::Select => check_select,
        Op::FConvert => check_float_conversion,
        Op::Bitcast => check_bitcast,
        Op::ConvertUToPtr | Op::ConvertPtrToU => check_address,
        Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => check_integer_dot,
        op if op.class() == OpClass::Derivative => check_derivative,
        _ => return None,
    };
    Some(check(subject, instruction))
}

/// The scalar, the rows and the columns. A vector is one column.
fn shape(ty: Ty<'_>) -> (Option<Ty<'_>>, Option<u32>, Option<u32>) {
    match ty.operand(0).filter(|_| ty.is(Op::TypeMatrix)) {
        Some(column) => (column.component(), column.size(), ty.literal(1)),
        None => (ty.component(), ty.size(), Some(1)),
    }
}

fn transposed(ty: Ty<'_>) -> (Option<Ty<'_>>, Option<u32>, Option<u32>) {
    let (scalar, rows, columns) = shape(ty);
    (scalar, columns, rows)
}

fn check_scaling(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let matrices = Want::OneOf(&[Op::TypeMatrix, Op::TypeCooperativeMatrixKHR, Op::TypeCooperativeMatrixNV]);
    let result = subject.expect_result(instruction, matrices)?;
    subject.expect_operand(instruction, 0, RESULT)?;
    shape(result).0.map_or(Ok(()), |scalar| subject.expect_type(instruction, 1, scalar))
}

fn check_product(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let op = instruction.op;
    let signature = match op {
        Op::VectorTimesMatrix => [FLOAT_VECTOR, FLOAT_VECTOR, FLOAT_MATRIX],
        Op::MatrixTimesVector => [FLOAT_VECTOR, FLOAT_MATRIX, FLOAT_VECTOR],
        Op::OuterProduct => [FLOAT_MATRIX, FLOAT_VECTOR, FLOAT_VECTOR],
        _ => [FLOAT_MATRIX; 3],
    };
    super::check_signature(subject, instruction, &signature, 0)?;
    let (result, left, right) = (
        subject.result_type(instruction)?,
        subject.operand_type(instruction, 0)?,
        subject.operand_type(instruction, 1)?,
    );
    let (result, left, right) = match op {
        Op::VectorTimesMatrix => (transposed(result), transposed(left), shape(right)),
        Op::OuterProduct => (shape(result), shape(left), transposed(right)),
        _ => (shape(result), shape(left), shape(right)),
    };
    ensure!(
        instruction,
        result.0 == left.0 && result.0 == right.0,
        "the operands and the result of this {} must have the same scalar type",
        op.name()
    );
    let fits = left.2 == right.1 && result.1 == left.1 && result.2 == right.2;
    ensure!(instruction, fits, "the rows and columns of this {} do not fit together", op.name());
    Ok(())
}

fn check_transpose(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.expect_result(instruction, FLOAT_MATRIX)?;
    let matrix = subject.expect_operand(instruction, 0, FLOAT_MATRIX)?;
    ensure!(instruction, shape(result) == transposed(matrix), "the result must have the operand's rows as its columns");
    Ok(())
}

fn check_pair(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let want = if instruction.op == Op::SMulExtended { INTEGERS } else { UNSIGNEDS };
    let operand = subject.expect_operand(instruction, 0, want)?;
    subject.expect_type(instruction, 1, operand)?;
    let members = subject.result_type(instruction)?.members().map(|(_, member)| member);
    ensure!(instruction, members.eq([operand; 2]), "the result must be a struct of two members, each {operand}");
    Ok(())
}

fn check_integer_dot(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let first = Of::Operand(0);
    let result = if matches!(instruction.op, Op::UDot | Op::UDotAccSat) { UNSIGNED } else { INTEGER };
    let second = Want::Numbers(Class::Integer, Width::As(first), Size::As(first));
    super::check_signature(subject, instruction, &[result, INTEGERS, second, RESULT], 0)?;
    let has_format = instruction.operands.last().is_some_and(|last| last.id().is_none());
    ensure!(
        instruction,
        has_format || subject.operand_type(instruction, 0)?.is_vector(),
        "scalars need a packed vector format"
    );
    Ok(())
}

fn check_derivative(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let widths: &[u32] = if subject.has_extension("SPV_AMD_gpu_shader_half_float") { &[16, 32] } else { &[32] };
    super::check_signature(
        subject,
        instruction,
        &[Want::Numbers(Class::Float, Width::Bits(widths), Size::Any), RESULT],
        0,
    )
}

fn check_select(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.result_type(instruction)?;
    let is_allowed = match result.op() {
        _ if result.is_logical_pointer() => subject.has(Capability::VariablePointersStorageBuffer),
        _ if result.holds(Thing::Descriptor) => subject.has(Capability::BindlessTextureNV),
        Op::TypeMatrix | Op::TypeArray | Op::TypeStruct => subject.version() >= 4,
        _ => result.is_scalar() || result.is_vector() || result.is_pointer(),
    };
    ensure!(instruction, is_allowed, "this module cannot select {result}");
    let is_whole = subject.version() >= 4 && subject.operand_type(instruction, 0)?.is_scalar();
    let condition = if is_whole || !result.is_vector() {
        BOOL
    } else {
        Want::Numbers(Class::Bool, Width::Any, Size::As(Of::Result))
    };
    super::check_signature(subject, instruction, &[Want::Anything, condition, RESULT, RESULT], 0)
}

fn check_float_conversion(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.expect_result(instruction, FLOATS)?;
    let operand =
        subject.expect_operand(instruction, 0, Want::Numbers(Class::Float, Width::Any, Size::As(Of::Result)))?;
    ensure!(
        instruction,
        result.component() != operand.component(),
        "an FConvert must change the width or the encoding"
    );
    Ok(())
}

fn check_bitcast(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let (result, operand) = (subject.result_type(instruction)?, subject.operand_type(instruction, 0)?);
    for (ty, other) in [(result, operand), (operand, result)] {
        let is_allowed = if ty.is_pointer() {
            other.is_pointer() || INTEGERS.admits(other, instruction)
        } else {
            NUMBERS.admits(ty, instruction)
        };
        ensure!(instruction, is_allowed, "{operand} cannot be cast to {result}");
        let is_opaque = ty.is_logical_pointer() && !other.is_pointer() && !subject.has(Capability::Addresses);
        ensure!(instruction, !is_opaque, "{ty} has no bits to cast");
    }
    if result.is_cooperative_matrix() || operand.is_cooperative_matrix() {
        ensure!(instruction, may_be_same_size(result, operand), "{operand} and {result} differ in their shapes");
    }
    let bits = |ty: Ty<'_>| Some(u64::from(ty.width()?) * u64::from(ty.size()?));
    let fits = bits(result).zip(bits(operand)).is_none_or(|(result, operand)| result == operand);
    ensure!(instruction, fits, "{operand} and {result} differ in their number of bits");
    Ok(())
}

fn check_address(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let width = if subject.is_vulkan() { Width::Bits(&[64]) } else { Width::Any };
    let signature = match instruction.op {
        Op::ConvertUToPtr => [ADDRESS, Want::Numbers(Class::Integer, width, Size::Exactly(1))],
        _ => [Want::Numbers(Class::Unsigned, width, Size::Exactly(1)), ADDRESS],
    };
    super::check_signature(subject, instruction, &signature, 0)
}
