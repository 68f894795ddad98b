//! Functions of cooperative matrices, and of the tensors that they are loaded from.

use spirv::{Capability as Cap, Op};

use super::*;
use crate::builtins::Cooperative::{self, *};
use crate::builtins::Numbers::{self, *};
use crate::builtins::{NEVER, extension};
use crate::extension::Extension::*;
use crate::types::Family::{self, TensorLayout, TensorView};

const KHR: &Availability = &extension(NEVER, 450, &[KHR_cooperative_matrix]);
const NV: &Availability = &extension(NEVER, 450, &[NV_cooperative_matrix2]);
const ARM: &Availability = &extension(NEVER, 450, &[ARM_tensors]);
const FLOAT8: &Availability = &extension(NEVER, 450, &[EXT_float_e5m2, EXT_float_e4m3]);

const SECOND: Need = Need::Extension("SPV_NV_cooperative_matrix2");
const TENSOR_NEEDS: &[Need] = &[Need::Capability(Cap::CooperativeMatrixTensorAddressingNV), SECOND];

const fn ruled(name: &'static str, shown: &'static str, rule: Cooperative) -> Builtin {
    with_form(name, Form::Ruled(shown), Instruction::Cooperative(rule))
}

const fn set(name: &'static str, shown: &'static str, op: Op, family: Family, numbers: Numbers) -> Builtin {
    ruled(name, shown, Set(op, family, numbers)).at(NV)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    ruled("coopMatLoad", "void(out coopmat m, T[] buffer, uint element, uint stride, int layout)", Load).at(KHR),
    ruled("coopMatStore", "void(coopmat m, T[] buffer, uint element, uint stride, int layout)", Store).at(KHR),
    ruled("coopMatMulAdd", "coopmat(coopmat a, coopmat b, coopmat c, [int operands])", MultiplyAdd).at(KHR),

    ruled("coopMatLoadTensorNV", "void(inout coopmat m, T[] buffer, uint element, tensorLayoutNV layout, [tensorViewNV view], [decode], [decodeVector])", LoadTensor)
        .at(NV).needs(TENSOR_NEEDS),
    ruled("coopMatStoreTensorNV", "void(coopmat m, T[] buffer, uint element, tensorLayoutNV layout, [tensorViewNV view])", StoreTensor)
        .at(NV).needs(TENSOR_NEEDS),
    ruled("coopMatReduceNV", "void(out coopmat result, coopmat m, int mask, combine)", Reduce)
        .at(NV).needs(&[Need::Capability(Cap::CooperativeMatrixReductionsNV), SECOND]),
    ruled("coopMatPerElementNV", "void(out coopmat result, coopmat m, function, …)", PerElement)
        .at(NV).needs(&[Need::Capability(Cap::CooperativeMatrixPerElementOperationsNV), SECOND]),
    ruled("coopMatTransposeNV", "void(out coopmat result, coopmat m)", Transpose)
        .at(NV).needs(&[Need::Capability(Cap::CooperativeMatrixConversionsNV), SECOND]),

    ruled("createTensorLayoutNV", "tensorLayoutNV(uint dimensions, [uint clampMode])", Create(TensorLayout)).at(NV),
    set("setTensorLayoutBlockSizeNV", "tensorLayoutNV(tensorLayoutNV layout, uint size, …)", Op::TensorLayoutSetBlockSizeNV, TensorLayout, PerDimension(1)),
    set("setTensorLayoutDimensionNV", "tensorLayoutNV(tensorLayoutNV layout, uint size, …)", Op::TensorLayoutSetDimensionNV, TensorLayout, PerDimension(1)),
    set("setTensorLayoutStrideNV", "tensorLayoutNV(tensorLayoutNV layout, uint stride, …)", Op::TensorLayoutSetStrideNV, TensorLayout, PerDimension(1)),
    set("sliceTensorLayoutNV", "tensorLayoutNV(tensorLayoutNV layout, uint offset, uint span, …)", Op::TensorLayoutSliceNV, TensorLayout, PerDimension(2)),
    set("setTensorLayoutClampValueNV", "tensorLayoutNV(tensorLayoutNV layout, uint value)", Op::TensorLayoutSetClampValueNV, TensorLayout, Fixed(1)),
    ruled("createTensorViewNV", "tensorViewNV(uint dimensions, [bool hasDimensions], [uint permutation], …)", Create(TensorView)).at(NV),
    set("setTensorViewDimensionsNV", "tensorViewNV(tensorViewNV view, uint size, …)", Op::TensorViewSetDimensionNV, TensorView, PerDimension(1)),
    set("setTensorViewStrideNV", "tensorViewNV(tensorViewNV view, uint stride, …)", Op::TensorViewSetStrideNV, TensorView, PerDimension(1)),
    set("setTensorViewClipNV", "tensorViewNV(tensorViewNV view, uint row, uint rows, uint column, uint columns)", Op::TensorViewSetClipNV, TensorView, Fixed(4)),

    ruled("tensorReadARM", "void(tensorARM tensor, uint[] coordinates, out T data, [uint operands], [T outOfBounds])", ReadTensor).at(ARM),
    ruled("tensorWriteARM", "void(tensorARM tensor, uint[] coordinates, T data, [uint operands])", WriteTensor).at(ARM),
    ruled("tensorSizeARM", "uint(tensorARM tensor, uint dimension)", TensorSize).at(ARM),

    ruled("saturatedConvertEXT", "void(out T result, U value)", SaturatedConvert).at(FLOAT8),
];
