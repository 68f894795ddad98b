//! The instructions whose rules are all in their types.

use triptych_spirv::Op::{self, *};

use crate::want::Want::{Anything, ComponentOf, Constant, Numbers, Same};
use crate::want::*;

const FIRST: Of = Of::Operand(0);
const AS_RESULT: Size = Size::As(Of::Result);

const INTEGERS_LIKE_RESULT: Want = Numbers(Class::Integer, Width::As(Of::Result), AS_RESULT);
const AS_MANY_INTEGERS: Want = Numbers(Class::Integer, Width::Any, AS_RESULT);
const AS_MANY_FLOATS: Want = Numbers(Class::Float, Width::Any, AS_RESULT);
const FLOATS_32: Want = Numbers(Class::Float, Width::Bits(&[32]), Size::Any);
const VECTOR: Want = Numbers(Class::Any, Width::Any, Size::Vector);
const TENSOR: Want = Want::OneOf(&[TypeTensorARM]);
/// `scopes` checks these two.
const SCOPE: Want = Anything;
const CLUSTER: Want = Anything;

/// What the result must be, if there is one, and then what each id among the operands must be.
pub fn of(op: Op) -> Option<&'static [Want]> {
    Some(match op {
        Nop | Undef | PoisonKHR | EmitVertex | EndPrimitive | DemoteToHelperInvocation => &[],
        BeginInvocationInterlockEXT | EndInvocationInterlockEXT => &[],
        ControlBarrier | MemoryBarrier | ControlBarrierArriveEXT | ControlBarrierWaitEXT => &[],
        CopyObject | FreezeKHR => &[Anything, RESULT],
        AssumeTrueKHR => &[BOOL],
        ExpectKHR => &[SCALAR_OR_VECTOR, RESULT, RESULT],
        IsHelperInvocationEXT => &[BOOL],
        EmitStreamVertex | EndStreamPrimitive => &[Constant(&INTEGER)],
        SetMeshOutputsEXT => &[U32, U32],
        EmitMeshTasksEXT => {
            &[U32, U32, U32, Want::PointerInto(&[triptych_spirv::StorageClass::TaskPayloadWorkgroupEXT])]
        }
        ReadClockKHR => &[UNSIGNEDS, SCOPE],

        FNegate | FAdd | FSub | FMul | FDiv | FRem | FMod | FmaKHR => &[FLOATS, RESULT, RESULT, RESULT],
        SNegate | IAdd | ISub | IMul | SDiv | SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd | Not => {
            &[INTEGERS, INTEGERS_LIKE_RESULT, INTEGERS_LIKE_RESULT]
        }
        UDiv | UMod => &[UNSIGNEDS, RESULT, RESULT],
        VectorTimesScalar => &[FLOAT_VECTOR, RESULT, ComponentOf(Of::Result)],
        Dot => &[ComponentOf(FIRST), FLOAT_VECTOR, Same(FIRST)],

        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => {
            &[INTEGERS, INTEGERS_LIKE_RESULT, AS_MANY_INTEGERS]
        }
        BitFieldInsert => &[INTEGERS, RESULT, RESULT, INTEGER, INTEGER],
        BitFieldSExtract | BitFieldUExtract | BitReverse => &[INTEGERS, RESULT, INTEGER, INTEGER],
        BitCount => &[INTEGERS, AS_MANY_INTEGERS],

        ConvertFToU => &[UNSIGNEDS, AS_MANY_FLOATS],
        ConvertFToS => &[INTEGERS, AS_MANY_FLOATS],
        ConvertSToF | ConvertUToF => &[FLOATS, AS_MANY_INTEGERS],
        UConvert => &[UNSIGNEDS, Numbers(Class::Integer, Width::Unlike(Of::Result), AS_RESULT)],
        SConvert => &[INTEGERS, Numbers(Class::Integer, Width::Unlike(Of::Result), AS_RESULT)],
        QuantizeToF16 => &[FLOATS_32, RESULT],

        Any | All => &[BOOL, Numbers(Class::Bool, Width::Any, Size::Vector)],
        IsNan | IsInf | IsFinite | IsNormal | SignBitSet => &[BOOLS, AS_MANY_FLOATS],
        LogicalEqual | LogicalNotEqual | LogicalOr | LogicalAnd | LogicalNot => &[BOOLS, RESULT, RESULT],
        IEqual | INotEqual | UGreaterThan | SGreaterThan | UGreaterThanEqual | SGreaterThanEqual | ULessThan
        | SLessThan | ULessThanEqual | SLessThanEqual => {
            &[BOOLS, AS_MANY_INTEGERS, Numbers(Class::Integer, Width::As(FIRST), AS_RESULT)]
        }
        FOrdEqual
        | FUnordEqual
        | FOrdNotEqual
        | FUnordNotEqual
        | FOrdLessThan
        | FUnordLessThan
        | FOrdGreaterThan
        | FUnordGreaterThan
        | FOrdLessThanEqual
        | FUnordLessThanEqual
        | FOrdGreaterThanEqual
        | FUnordGreaterThanEqual
        | LessOrGreater
        | Ordered
        | Unordered => &[BOOLS, AS_MANY_FLOATS, Same(FIRST)],

        VectorExtractDynamic => &[ComponentOf(FIRST), VECTOR, INTEGER],
        VectorInsertDynamic => &[VECTOR, RESULT, ComponentOf(Of::Result), INTEGER],
        TensorReadARM => &[Anything, TENSOR, Want::ArrayOf(None, &INTEGER)],
        TensorWriteARM => &[TENSOR, Want::ArrayOf(None, &INTEGER)],
        TensorQuerySizeARM => &[INTEGER, TENSOR, Constant(&INTEGER)],
        ImageSparseTexelsResident => &[BOOL, INTEGER],

        GroupNonUniformElect => &[BOOL, SCOPE],
        GroupNonUniformAll | GroupNonUniformAny | GroupAll | GroupAny => &[BOOL, SCOPE, BOOL],
        GroupNonUniformAllEqual => &[BOOL, SCOPE, SCALAR_OR_VECTOR],
        GroupNonUniformBroadcast
        | GroupNonUniformBroadcastFirst
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleXor
        | GroupNonUniformShuffleUp
        | GroupNonUniformShuffleDown
        | GroupNonUniformQuadBroadcast => &[SCALAR_OR_VECTOR, SCOPE, RESULT, UNSIGNED],
        GroupNonUniformQuadSwap => &[SCALAR_OR_VECTOR, SCOPE, RESULT, Constant(&UNSIGNED)],
        GroupNonUniformRotateKHR => &[SCALAR_OR_VECTOR, SCOPE, RESULT, UNSIGNED, Constant(&UNSIGNED)],
        GroupNonUniformBallot => &[UVEC4, SCOPE, BOOL],
        GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract => &[BOOL, SCOPE, UVEC4, UNSIGNED],
        GroupNonUniformBallotBitCount | GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => {
            &[UNSIGNED, SCOPE, UVEC4]
        }
        GroupNonUniformIAdd
        | GroupNonUniformIMul
        | GroupNonUniformSMin
        | GroupNonUniformSMax
        | GroupNonUniformBitwiseAnd
        | GroupNonUniformBitwiseOr
        | GroupNonUniformBitwiseXor => &[INTEGERS, SCOPE, RESULT, CLUSTER],
        GroupNonUniformUMin | GroupNonUniformUMax => &[UNSIGNEDS, SCOPE, RESULT, CLUSTER],
        GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => {
            &[FLOATS, SCOPE, RESULT, CLUSTER]
        }
        GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor => {
            &[BOOLS, SCOPE, RESULT, CLUSTER]
        }
        GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR | SubgroupAllKHR | SubgroupAnyKHR => &[BOOL, BOOL],
        GroupNonUniformPartitionEXT => &[UVEC4, SCALAR_OR_VECTOR],
        SubgroupAllEqualKHR => &[BOOL, SCALAR_OR_VECTOR],
        SubgroupBallotKHR => &[IVEC4, BOOL],
        SubgroupFirstInvocationKHR | SubgroupReadInvocationKHR => &[SCALAR_OR_VECTOR, RESULT, INTEGER],
        GroupIAdd
        | GroupUMin
        | GroupSMin
        | GroupUMax
        | GroupSMax
        | GroupIAddNonUniformAMD
        | GroupUMinNonUniformAMD
        | GroupSMinNonUniformAMD
        | GroupUMaxNonUniformAMD
        | GroupSMaxNonUniformAMD => &[INTEGERS, SCOPE, RESULT],
        GroupFAdd
        | GroupFMin
        | GroupFMax
        | GroupFAddNonUniformAMD
        | GroupFMinNonUniformAMD
        | GroupFMaxNonUniformAMD => &[FLOATS, SCOPE, RESULT],
        _ => return None,
    })
}
