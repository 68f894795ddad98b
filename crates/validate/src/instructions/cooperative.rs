//! Cooperative matrices, and the tensor layouts and views that they are loaded through.

use triptych_ir::{Instruction, Result};
use triptych_spirv::{MemoryAccess, Op, StorageClass};

use super::{check_signature, memory};
use crate::subject::Subject;
use crate::want::Want::{Constant, OneOf, PointerInto};
use crate::want::*;

const MATRIX: Want = OneOf(&[Op::TypeCooperativeMatrixKHR]);
const MATRIX_NV: Want = OneOf(&[Op::TypeCooperativeMatrixNV]);
const VECTOR: Want = Want::Numbers(Class::Number, Width::Any, Size::Vector);
const LAYOUT: Want = OneOf(&[Op::TypeTensorLayoutNV]);
const VIEW: Want = OneOf(&[Op::TypeTensorViewNV]);
const MEMORY: Want =
    PointerInto(&[StorageClass::Workgroup, StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer]);

fn signature(op: Op) -> Option<&'static [Want]> {
    Some(match op {
        Op::CooperativeMatrixLoadKHR => &[MATRIX, MEMORY, Constant(&I32), INTEGER],
        Op::CooperativeMatrixStoreKHR => &[MEMORY, MATRIX, Constant(&I32), INTEGER],
        Op::CooperativeMatrixLoadNV => &[MATRIX_NV, MEMORY, INTEGER, Constant(&BOOL)],
        Op::CooperativeMatrixStoreNV => &[MEMORY, MATRIX_NV, INTEGER, Constant(&BOOL)],
        Op::CooperativeMatrixMulAddKHR => &[MATRIX; 4],
        Op::CooperativeMatrixMulAddNV => &[MATRIX_NV; 4],
        Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => &[U32],
        Op::CooperativeMatrixLoadTensorNV => &[MATRIX, MEMORY, RESULT, LAYOUT],
        Op::CooperativeMatrixStoreTensorNV => &[MEMORY, MATRIX, LAYOUT],
        Op::CooperativeVectorLoadNV => &[VECTOR, MEMORY, INTEGER],
        Op::CooperativeVectorStoreNV | Op::CooperativeVectorReduceSumAccumulateNV => &[MEMORY, INTEGER, VECTOR],
        Op::CreateTensorLayoutNV => &[LAYOUT],
        Op::CreateTensorViewNV => &[VIEW],
        Op::TensorLayoutSetDimensionNV
        | Op::TensorLayoutSetStrideNV
        | Op::TensorLayoutSliceNV
        | Op::TensorLayoutSetClampValueNV
        | Op::TensorLayoutSetBlockSizeNV => &[LAYOUT, RESULT, I32, I32, I32, I32, I32, I32, I32, I32, I32, I32],
        Op::TensorViewSetDimensionNV | Op::TensorViewSetStrideNV | Op::TensorViewSetClipNV => {
            &[VIEW, RESULT, I32, I32, I32, I32, I32]
        }
        _ => return None,
    })
}

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let signature = signature(instruction.op)?;
    Some(check_signature(subject, instruction, signature, 0).and_then(|()| check_rest(subject, instruction)))
}

fn check_rest(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    match instruction.op {
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadNV => {
            check_memory(subject, instruction, MemoryAccess::MAKE_POINTER_AVAILABLE)
        }
        Op::CooperativeMatrixStoreKHR | Op::CooperativeMatrixStoreNV => {
            check_memory(subject, instruction, MemoryAccess::MAKE_POINTER_VISIBLE)
        }
        Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixMulAddNV => check_product(subject, instruction),
        Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV => {
            let ty = subject.type_operand(instruction, 0)?;
            ensure!(instruction, ty.is_cooperative_matrix(), "{ty} is no cooperative matrix");
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_memory(subject: &Subject<'_>, instruction: &Instruction, wrong_way: MemoryAccess) -> Result<()> {
    let pointer = subject.operand_type(instruction, 0)?;
    let is_to_numbers = pointer.pointee().is_none_or(|pointee| NUMBERS.admits(pointee.without_arrays(), instruction));
    ensure!(instruction, is_to_numbers, "the pointer must be to a number or a vector of numbers");
    memory::check_access(subject, instruction, pointer, wrong_way)
}

fn check_product(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let (scope, rows, columns) = (1, 2, 3);
    let [a, b, c] = [0, 1, 2].map(|index| subject.operand_type(instruction, index));
    let (a, b, c, result) = (a?, b?, c?, subject.result_type(instruction)?);
    let equal_sets = [
        vec![(a, scope), (b, scope), (c, scope), (result, scope)],
        vec![(a, rows), (c, rows), (result, rows)],
        vec![(b, columns), (c, columns), (result, columns)],
        vec![(a, columns), (b, rows)],
    ];
    for set in equal_sets {
        let mut known = set.into_iter().filter_map(|(ty, index)| ty.constant(index));
        let first = known.next();
        ensure!(
            instruction,
            known.all(|value| Some(value) == first),
            "the scopes, rows and columns of the matrices do not fit together"
        );
    }
    Ok(())
}
