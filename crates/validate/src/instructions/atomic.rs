//! Atomic accesses.

use triptych_ir::{Instruction, Result};
use triptych_spirv::{Capability, Op, OpClass, StorageClass};

use super::memory::POINTER;
use crate::subject::Subject;
use crate::ty::Ty;
use crate::want::{FLOATS, INTEGER, NUMBER};

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let is_flag = matches!(instruction.op, Op::AtomicFlagClear | Op::AtomicFlagTestAndSet);
    (instruction.op.class() == OpClass::Atomic && !is_flag).then(|| check_atomic(subject, instruction))
}

fn check_atomic(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    use StorageClass::*;
    let op = instruction.op;
    let has_half_vectors = subject.has(Capability::AtomicFloat16VectorNV);
    let ty = match op {
        Op::AtomicStore => subject.expect_operand(instruction, 3, NUMBER)?,
        Op::AtomicExchange if has_half_vectors => subject.expect_result(instruction, crate::want::NUMBERS)?,
        Op::AtomicLoad | Op::AtomicExchange => subject.expect_result(instruction, NUMBER)?,
        Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT => subject.expect_result(instruction, FLOATS)?,
        _ => subject.expect_result(instruction, INTEGER)?,
    };
    let pointer = subject.expect_operand(instruction, 0, POINTER)?;
    if let Some(pointee) = pointer.pointee() {
        ensure!(instruction, pointee == ty, "this {} works on {ty}, but its pointer is to {pointee}", op.name());
    }
    let is_allowed = match pointer.storage() {
        Some(Uniform | Workgroup | Image | StorageBuffer | PhysicalStorageBuffer | TaskPayloadWorkgroupEXT) => true,
        Some(AtomicCounter | CrossWorkgroup | Generic) => !subject.is_vulkan(),
        _ => false,
    };
    ensure!(instruction, is_allowed, "an atomic access cannot go through {pointer}");
    if let Some(capability) = capability_for(op, ty) {
        ensure!(instruction, subject.has(capability), "this {} of {ty} needs the capability {capability:?}", op.name());
    }
    let first_value = if matches!(op, Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak) { 4 } else { 3 };
    (first_value..instruction.operands.len()).try_for_each(|index| subject.expect_type(instruction, index, ty))
}

fn capability_for(op: Op, ty: Ty<'_>) -> Option<Capability> {
    Some(match (op, ty.width()?) {
        _ if ty.is_vector() => Capability::AtomicFloat16VectorNV,
        (_, 64) if ty.is(Op::TypeInt) => Capability::Int64Atomics,
        (Op::AtomicFAddEXT, 16) => Capability::AtomicFloat16AddEXT,
        (Op::AtomicFAddEXT, 32) => Capability::AtomicFloat32AddEXT,
        (Op::AtomicFAddEXT, _) => Capability::AtomicFloat64AddEXT,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 16) => Capability::AtomicFloat16MinMaxEXT,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 32) => Capability::AtomicFloat32MinMaxEXT,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => Capability::AtomicFloat64MinMaxEXT,
        _ => return None,
    })
}
