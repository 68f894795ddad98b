//! Functions of cooperative matrices and vectors, and of the tensors that they are loaded from.

use spirv::{Capability as Cap, Op};

use super::*;
use crate::builtins::Cooperative::{self, *};
use crate::builtins::Numbers::{self, *};
use crate::builtins::VectorArgument::{self, Constant, Offset, Scalars, Stride};
use crate::builtins::{NEVER, Stages, extension};
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::types::Edition;
use crate::types::Family::{self, TensorLayout, TensorView};

const KHR: &Availability = &extension(NEVER, 450, &[KHR_cooperative_matrix]);
const NV: &Availability = &extension(NEVER, 450, &[NV_cooperative_matrix2]);
const ARM: &Availability = &extension(NEVER, 450, &[ARM_tensors]);
const FLOAT8: &Availability = &extension(320, 450, &[EXT_float_e5m2, EXT_float_e4m3]);

const FIRST: &Availability = &extension(NEVER, 450, &[NV_cooperative_matrix]).only(Stages::of(&[Stage::Compute]));
const MAINTENANCE: &Availability = &extension(NEVER, 450, &[EXT_cooperative_matrix_maintenance1]);
const VECTORS: &Availability = &extension(NEVER, 450, &[NV_cooperative_vector]);
const QCOM: &Availability = &extension(NEVER, 450, &[QCOM_cooperative_matrix_conversion]);

const TRAINING: &[Need] = &[Need::Capability(Cap::CooperativeVectorTrainingNV)];
const QCOM_NEEDS: &[Need] = &[
    Need::Capability(Cap::CooperativeMatrixConversionQCOM),
    Need::Extension("SPV_QCOM_cooperative_matrix_conversion"),
];
const SECOND: Need = Need::Extension("SPV_NV_cooperative_matrix2");
const TENSOR_NEEDS: &[Need] = &[Need::Capability(Cap::CooperativeMatrixTensorAddressingNV), SECOND];

const fn ruled(name: &'static str, shown: &'static str, rule: Cooperative) -> Builtin {
    with_form(name, Form::Ruled(shown), Instruction::Cooperative(rule))
}

const fn set(name: &'static str, shown: &'static str, op: Op, family: Family, numbers: Numbers) -> Builtin {
    ruled(name, shown, Set(op, family, numbers)).at(NV)
}

const fn vector(name: &'static str, shown: &'static str, op: Op, arguments: &'static [VectorArgument]) -> Builtin {
    ruled(name, shown, Vector(op, arguments)).at(VECTORS)
}

const fn array(name: &'static str, shown: &'static str, op: Op) -> Builtin {
    ruled(name, shown, Array(op)).at(QCOM).needs(QCOM_NEEDS)
}

const RESULT: VectorArgument = VectorArgument::Result;
const VECTOR: VectorArgument = VectorArgument::Vector;
const ARRAY: VectorArgument = VectorArgument::Numbers;
const CHOICE: VectorArgument = Constant(I32);
const SIZE: VectorArgument = Constant(U32);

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
    ruled("coopMatTransposeNV", "void(out coopmat result, coopmat m)", Transpose(Edition::Nv))
        .at(NV).needs(Need::matrix_conversions(Edition::Nv)),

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

    ruled("coopMatReduceEXT", "void(out coopmat result, coopmat m, int mask, combine)", Reduce)
        .at(MAINTENANCE).needs(&[Need::Capability(Cap::CooperativeMatrixReductionsNV), Need::MATRIX_MAINTENANCE]),
    ruled("coopMatPerElementEXT", "void(out coopmat result, coopmat m, function, …)", PerElement)
        .at(MAINTENANCE).needs(&[Need::Capability(Cap::CooperativeMatrixPerElementOperationsNV), Need::MATRIX_MAINTENANCE]),
    ruled("coopMatTransposeEXT", "void(out coopmat result, coopmat m)", Transpose(Edition::Ext))
        .at(MAINTENANCE).needs(Need::matrix_conversions(Edition::Ext)),
    ruled("coopMatGetCoordinateEXT", "uvec2(coopmat m, uint index)", Coordinate)
        .at(MAINTENANCE).needs(&[Need::NewerCapability(5438), Need::MATRIX_MAINTENANCE]),

    ruled("coopMatLoadNV", "void(out coopmatNV m, T[] buffer, uint element, uint stride, bool columnMajor)", Load).at(FIRST),
    ruled("coopMatStoreNV", "void(coopmatNV m, T[] buffer, uint element, uint stride, bool columnMajor)", Store).at(FIRST),
    ruled("coopMatMulAddNV", "coopmatNV(coopmatNV a, coopmatNV b, coopmatNV c)", MultiplyAdd).at(FIRST),

    array("bitcastQCOM", "void(T[] source, out U[] result)", Op::BitCastArrayQCOM),
    array("extractSubArrayQCOM", "void(T[] source, uint start, out T[] result)", Op::ExtractSubArrayQCOM),
    array("vectorToCoopmatQCOM", "void(T[] source, out coopmat result)", Op::CompositeConstructCoopMatQCOM),
    array("coopmatToVectorQCOM", "void(coopmat source, out T[] result)", Op::CompositeExtractCoopMatQCOM),

    vector("coopVecLoadNV", "void(out coopvecNV v, T[] buffer, uint offset)", Op::CooperativeVectorLoadNV, &[RESULT, ARRAY, Offset]),
    vector("coopVecStoreNV", "void(coopvecNV v, T[] buffer, uint offset)", Op::CooperativeVectorStoreNV, &[VECTOR, ARRAY, Offset]),
    vector("coopVecMatMulNV",
        "void(out coopvecNV result, coopvecNV v, int vType, T[] matrix, uint offset, int matrixType, uint m, uint k, int layout, bool transpose, uint stride)",
        Op::CooperativeVectorMatrixMulNV, &[RESULT, VECTOR, CHOICE, Scalars, Offset, CHOICE, SIZE, SIZE, CHOICE, Constant(Bool), Stride]),
    vector("coopVecMatMulAddNV",
        "void(out coopvecNV result, coopvecNV v, int vType, T[] matrix, uint offset, int matrixType, T[] bias, uint biasOffset, int biasType, uint m, uint k, int layout, bool transpose, uint stride)",
        Op::CooperativeVectorMatrixMulAddNV,
        &[RESULT, VECTOR, CHOICE, Scalars, Offset, CHOICE, Scalars, Offset, CHOICE, SIZE, SIZE, CHOICE, Constant(Bool), Stride]),
    vector("coopVecOuterProductAccumulateNV", "void(coopvecNV a, coopvecNV b, T[] buffer, uint offset, uint stride, int layout, int matrixType)",
        Op::CooperativeVectorOuterProductAccumulateNV, &[VECTOR, VECTOR, Scalars, Offset, Stride, CHOICE, CHOICE]).needs(TRAINING),
    vector("coopVecReduceSumAccumulateNV", "void(coopvecNV v, T[] buffer, uint offset)",
        Op::CooperativeVectorReduceSumAccumulateNV, &[VECTOR, Scalars, Offset]).needs(TRAINING),
];
