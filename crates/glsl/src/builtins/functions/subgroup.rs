//! Functions across the invocations of a subgroup: Khronos', and the older ones of ARB and AMD.

use spirv::GroupOperation::{self, *};
use spirv::{
    Capability as Cap,
    Op::{self, *},
};

use super::*;
use crate::builtins::{NEVER, Special, Stages, extension, since};
use crate::extension::Extension::*;

/// An extension's availability, and what its functions need.
type Family = (&'static Availability, &'static [Need]);

macro_rules! family {
    ($extension:ident, $($capability:ident),*) => {
        (&extension(310, 140, &[$extension]).overlooked(Stages::BUT_FRAGMENT, Stages::NONE), &[Need::Capability(Cap::GroupNonUniform), $(Need::Capability(Cap::$capability)),*])
    };
}

const BASIC: Family = family!(KHR_shader_subgroup_basic,);
const VOTE: Family = family!(KHR_shader_subgroup_vote, GroupNonUniformVote);
const BALLOT: Family = family!(KHR_shader_subgroup_ballot, GroupNonUniformBallot);
const SHUFFLE: Family = family!(KHR_shader_subgroup_shuffle, GroupNonUniformShuffle);
const RELATIVE: Family = family!(KHR_shader_subgroup_shuffle_relative, GroupNonUniformShuffleRelative);
const ARITHMETIC: Family = family!(KHR_shader_subgroup_arithmetic, GroupNonUniformArithmetic);
const CLUSTERED: Family = family!(KHR_shader_subgroup_clustered, GroupNonUniformClustered);
const QUAD: Family = family!(KHR_shader_subgroup_quad, GroupNonUniformQuad);
const ROTATE: Family = (
    &extension(310, 140, &[KHR_shader_subgroup_rotate]).overlooked(Stages::BUT_FRAGMENT, Stages::NONE),
    &[Need::Capability(Cap::GroupNonUniformRotateKHR), Need::Extension("SPV_KHR_subgroup_rotate")],
);
const PARTITIONED: Family = (
    &extension(310, 140, &[NV_shader_subgroup_partitioned]).overlooked(Stages::BUT_FRAGMENT, Stages::NONE),
    &[Need::Capability(Cap::GroupNonUniformPartitionedEXT), Need::Extension("SPV_NV_shader_subgroup_partitioned")],
);
const QUAD_NEEDS: &[Need] = &[
    Need::Capability(Cap::GroupNonUniform),
    Need::Capability(Cap::GroupNonUniformVote),
    Need::Capability(Cap::QuadControlKHR),
    Need::Extension("SPV_KHR_quad_control"),
];

const VOTE_NEEDS: &[Need] = &[Need::Capability(Cap::SubgroupVoteKHR), Need::Extension("SPV_KHR_subgroup_vote")];
const CORE_VOTE: &Availability = &since(NEVER, 460);
const NV_VOTE: &Availability = &extension(NEVER, 150, &[NV_gpu_shader5]);
const ARB_VOTE: &Availability = &extension(NEVER, 430, &[ARB_shader_group_vote]);
const ARB_BALLOT: &Availability = &extension(NEVER, 450, &[ARB_shader_ballot]);
const BALLOT_NEEDS: &[Need] = &[Need::Capability(Cap::SubgroupBallotKHR), Need::Extension("SPV_KHR_shader_ballot")];
const AMD_BALLOT: &Availability = &extension(NEVER, 450, &[AMD_shader_ballot]);
const AMD_MASKED: &Availability = &AMD_BALLOT.overlooked(Stages::NONE, Stages::ALL);
const AMD_SET: &str = "SPV_AMD_shader_ballot";

const ADD: [Op; 4] = [GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformIAdd, Nop];
const MUL: [Op; 4] = [GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformIMul, Nop];
const MIN: [Op; 4] = [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin, Nop];
const MAX: [Op; 4] = [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax, Nop];
const AND: [Op; 4] = [Nop, GroupNonUniformBitwiseAnd, GroupNonUniformBitwiseAnd, GroupNonUniformLogicalAnd];
const OR: [Op; 4] = [Nop, GroupNonUniformBitwiseOr, GroupNonUniformBitwiseOr, GroupNonUniformLogicalOr];
const XOR: [Op; 4] = [Nop, GroupNonUniformBitwiseXor, GroupNonUniformBitwiseXor, GroupNonUniformLogicalXor];

const AMD_ADD: [Op; 4] = [GroupFAdd, GroupIAdd, GroupIAdd, Nop];
const AMD_MIN: [Op; 4] = [GroupFMin, GroupSMin, GroupUMin, Nop];
const AMD_MAX: [Op; 4] = [GroupFMax, GroupSMax, GroupUMax, Nop];
const AMD_ADD_ANY: [Op; 4] = [GroupFAddNonUniformAMD, GroupIAddNonUniformAMD, GroupIAddNonUniformAMD, Nop];
const AMD_MIN_ANY: [Op; 4] = [GroupFMinNonUniformAMD, GroupSMinNonUniformAMD, GroupUMinNonUniformAMD, Nop];
const AMD_MAX_ANY: [Op; 4] = [GroupFMaxNonUniformAMD, GroupSMaxNonUniformAMD, GroupUMaxNonUniformAMD, Nop];

impl Builtin {
    const fn of(self, (availability, needs): Family) -> Self {
        self.at(availability).needs(needs).overloads(&Overloads::SUBGROUP)
    }
}

const fn group(name: &'static str, signature: &str, scalars: &'static [Scalar], op: Op, family: Family) -> Builtin {
    row(name, signature, scalars, Instruction::Group(ByKind([op; 4]), None)).of(family)
}

const fn reduce(name: &'static str, ops: [Op; 4], operation: GroupOperation) -> Builtin {
    let (signature, family) = match operation {
        Reduce | InclusiveScan | ExclusiveScan => ("T.n(T.n)", ARITHMETIC),
        ClusteredReduce => ("T.n(T.n, u)", CLUSTERED),
        _ => ("T.n(T.n, u.4)", PARTITIONED),
    };
    let scalars = if matches!(ops[0], Nop) { BITS } else { NUMBERS };
    row(name, signature, scalars, Instruction::Group(ByKind(ops), Some(operation))).of(family)
}

const fn count(name: &'static str, operation: GroupOperation) -> Builtin {
    let instruction = Instruction::Group(ByKind([GroupNonUniformBallotBitCount; 4]), Some(operation));
    row(name, "u(u.4)", NONE, instruction).of(BALLOT)
}

const fn swap(name: &'static str, direction: u32) -> Builtin {
    row(name, "T.n(T.n)", EVERY, Instruction::Special(Special::QuadSwap(direction))).of(QUAD)
}

const fn amd(name: &'static str, ops: [Op; 4], operation: GroupOperation) -> Builtin {
    const GROUPS: Need = Need::Capability(Cap::Groups);
    let uniform = matches!(ops[0], GroupFAdd | GroupFMin | GroupFMax);
    let scalars = &[F32, I32, U32, F64, F16, I64, U64, I16, U16];
    let row = row(name, "T.n(T.n)", scalars, Instruction::GroupByComponent(ByKind(ops), Some(operation)));
    row.at(AMD_BALLOT).needs(if uniform { &[GROUPS] } else { &[GROUPS, Need::Extension(AMD_SET)] })
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    group("subgroupElect", "b()", NONE, GroupNonUniformElect, BASIC),
    group("subgroupAll", "b(b)", NONE, GroupNonUniformAll, VOTE),
    group("subgroupAny", "b(b)", NONE, GroupNonUniformAny, VOTE),
    group("subgroupAllEqual", "b(T.n)", EVERY, GroupNonUniformAllEqual, VOTE),
    row("subgroupQuadAll", "b(b)", NONE, op(GroupNonUniformQuadAllKHR)).at(VOTE.0).needs(QUAD_NEEDS),
    row("subgroupQuadAny", "b(b)", NONE, op(GroupNonUniformQuadAnyKHR)).at(VOTE.0).needs(QUAD_NEEDS),
    group("subgroupBroadcast", "T.n(T.n, u)", EVERY, GroupNonUniformBroadcast, BALLOT),
    group("subgroupBroadcastFirst", "T.n(T.n)", EVERY, GroupNonUniformBroadcastFirst, BALLOT),
    group("subgroupBallot", "u.4(b)", NONE, GroupNonUniformBallot, BALLOT),
    group("subgroupInverseBallot", "b(u.4)", NONE, GroupNonUniformInverseBallot, BALLOT),
    group("subgroupBallotBitExtract", "b(u.4, u)", NONE, GroupNonUniformBallotBitExtract, BALLOT),
    group("subgroupBallotFindLSB", "u(u.4)", NONE, GroupNonUniformBallotFindLSB, BALLOT),
    group("subgroupBallotFindMSB", "u(u.4)", NONE, GroupNonUniformBallotFindMSB, BALLOT),
    count("subgroupBallotBitCount", Reduce),
    count("subgroupBallotInclusiveBitCount", InclusiveScan),
    count("subgroupBallotExclusiveBitCount", ExclusiveScan),
    group("subgroupShuffle", "T.n(T.n, u)", EVERY, GroupNonUniformShuffle, SHUFFLE),
    group("subgroupShuffleXor", "T.n(T.n, u)", EVERY, GroupNonUniformShuffleXor, SHUFFLE),
    group("subgroupShuffleUp", "T.n(T.n, u)", EVERY, GroupNonUniformShuffleUp, RELATIVE),
    group("subgroupShuffleDown", "T.n(T.n, u)", EVERY, GroupNonUniformShuffleDown, RELATIVE),
    group("subgroupRotate", "T.n(T.n, u)", EVERY, GroupNonUniformRotateKHR, ROTATE),
    group("subgroupClusteredRotate", "T.n(T.n, u, u)", EVERY, GroupNonUniformRotateKHR, ROTATE),
    group("subgroupQuadBroadcast", "T.n(T.n, u)", EVERY, GroupNonUniformQuadBroadcast, QUAD),
    swap("subgroupQuadSwapHorizontal", 0),
    swap("subgroupQuadSwapVertical", 1),
    swap("subgroupQuadSwapDiagonal", 2),

    reduce("subgroupAdd", ADD, Reduce),
    reduce("subgroupMul", MUL, Reduce),
    reduce("subgroupMin", MIN, Reduce),
    reduce("subgroupMax", MAX, Reduce),
    reduce("subgroupAnd", AND, Reduce),
    reduce("subgroupOr", OR, Reduce),
    reduce("subgroupXor", XOR, Reduce),
    reduce("subgroupInclusiveAdd", ADD, InclusiveScan),
    reduce("subgroupInclusiveMul", MUL, InclusiveScan),
    reduce("subgroupInclusiveMin", MIN, InclusiveScan),
    reduce("subgroupInclusiveMax", MAX, InclusiveScan),
    reduce("subgroupInclusiveAnd", AND, InclusiveScan),
    reduce("subgroupInclusiveOr", OR, InclusiveScan),
    reduce("subgroupInclusiveXor", XOR, InclusiveScan),
    reduce("subgroupExclusiveAdd", ADD, ExclusiveScan),
    reduce("subgroupExclusiveMul", MUL, ExclusiveScan),
    reduce("subgroupExclusiveMin", MIN, ExclusiveScan),
    reduce("subgroupExclusiveMax", MAX, ExclusiveScan),
    reduce("subgroupExclusiveAnd", AND, ExclusiveScan),
    reduce("subgroupExclusiveOr", OR, ExclusiveScan),
    reduce("subgroupExclusiveXor", XOR, ExclusiveScan),
    reduce("subgroupClusteredAdd", ADD, ClusteredReduce),
    reduce("subgroupClusteredMul", MUL, ClusteredReduce),
    reduce("subgroupClusteredMin", MIN, ClusteredReduce),
    reduce("subgroupClusteredMax", MAX, ClusteredReduce),
    reduce("subgroupClusteredAnd", AND, ClusteredReduce),
    reduce("subgroupClusteredOr", OR, ClusteredReduce),
    reduce("subgroupClusteredXor", XOR, ClusteredReduce),
    row("subgroupPartitionNV", "u.4(T.n)", EVERY, op(GroupNonUniformPartitionEXT)).of(PARTITIONED),
    reduce("subgroupPartitionedAddNV", ADD, PartitionedReduceEXT),
    reduce("subgroupPartitionedMulNV", MUL, PartitionedReduceEXT),
    reduce("subgroupPartitionedMinNV", MIN, PartitionedReduceEXT),
    reduce("subgroupPartitionedMaxNV", MAX, PartitionedReduceEXT),
    reduce("subgroupPartitionedAndNV", AND, PartitionedReduceEXT),
    reduce("subgroupPartitionedOrNV", OR, PartitionedReduceEXT),
    reduce("subgroupPartitionedXorNV", XOR, PartitionedReduceEXT),
    reduce("subgroupPartitionedInclusiveAddNV", ADD, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedInclusiveMulNV", MUL, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedInclusiveMinNV", MIN, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedInclusiveMaxNV", MAX, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedInclusiveAndNV", AND, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedInclusiveOrNV", OR, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedInclusiveXorNV", XOR, PartitionedInclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveAddNV", ADD, PartitionedExclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveMulNV", MUL, PartitionedExclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveMinNV", MIN, PartitionedExclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveMaxNV", MAX, PartitionedExclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveAndNV", AND, PartitionedExclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveOrNV", OR, PartitionedExclusiveScanEXT),
    reduce("subgroupPartitionedExclusiveXorNV", XOR, PartitionedExclusiveScanEXT),

    row("anyInvocation", "b(b)", NONE, op(SubgroupAnyKHR)).at(CORE_VOTE).needs(VOTE_NEEDS),
    row("allInvocations", "b(b)", NONE, op(SubgroupAllKHR)).at(CORE_VOTE).needs(VOTE_NEEDS),
    row("allInvocationsEqual", "b(b)", NONE, op(SubgroupAllEqualKHR)).at(CORE_VOTE).needs(VOTE_NEEDS),
    row("anyInvocationARB", "b(b)", NONE, op(SubgroupAnyKHR)).at(ARB_VOTE).needs(VOTE_NEEDS),
    row("allInvocationsARB", "b(b)", NONE, op(SubgroupAllKHR)).at(ARB_VOTE).needs(VOTE_NEEDS),
    row("allInvocationsEqualARB", "b(b)", NONE, op(SubgroupAllEqualKHR)).at(ARB_VOTE).needs(VOTE_NEEDS),
    row("ballotARB", "u64(b)", NONE, Instruction::Special(Special::Ballot64)).at(ARB_BALLOT).needs(BALLOT_NEEDS),
    row("readInvocationARB", "T.n(T.n, u)", WORDS, Instruction::GroupByComponent(ByKind([SubgroupReadInvocationKHR; 4]), None))
        .at(ARB_BALLOT).needs(BALLOT_NEEDS),
    row("readFirstInvocationARB", "T.n(T.n)", WORDS, Instruction::GroupByComponent(ByKind([SubgroupFirstInvocationKHR; 4]), None))
        .at(ARB_BALLOT).needs(BALLOT_NEEDS),

    amd("addInvocationsAMD", AMD_ADD, Reduce),
    amd("minInvocationsAMD", AMD_MIN, Reduce),
    amd("maxInvocationsAMD", AMD_MAX, Reduce),
    amd("addInvocationsInclusiveScanAMD", AMD_ADD, InclusiveScan),
    amd("minInvocationsInclusiveScanAMD", AMD_MIN, InclusiveScan),
    amd("maxInvocationsInclusiveScanAMD", AMD_MAX, InclusiveScan),
    amd("addInvocationsExclusiveScanAMD", AMD_ADD, ExclusiveScan),
    amd("minInvocationsExclusiveScanAMD", AMD_MIN, ExclusiveScan),
    amd("maxInvocationsExclusiveScanAMD", AMD_MAX, ExclusiveScan),
    amd("addInvocationsNonUniformAMD", AMD_ADD_ANY, Reduce),
    amd("minInvocationsNonUniformAMD", AMD_MIN_ANY, Reduce),
    amd("maxInvocationsNonUniformAMD", AMD_MAX_ANY, Reduce),
    amd("addInvocationsInclusiveScanNonUniformAMD", AMD_ADD_ANY, InclusiveScan),
    amd("minInvocationsInclusiveScanNonUniformAMD", AMD_MIN_ANY, InclusiveScan),
    amd("maxInvocationsInclusiveScanNonUniformAMD", AMD_MAX_ANY, InclusiveScan),
    amd("addInvocationsExclusiveScanNonUniformAMD", AMD_ADD_ANY, ExclusiveScan),
    amd("minInvocationsExclusiveScanNonUniformAMD", AMD_MIN_ANY, ExclusiveScan),
    amd("maxInvocationsExclusiveScanNonUniformAMD", AMD_MAX_ANY, ExclusiveScan),
    row("swizzleInvocationsAMD", "T.n(T.n, const u.4)", WORDS, vendor(AMD_SET, 1)).at(AMD_BALLOT),
    row("swizzleInvocationsMaskedAMD", "T.n(T.n, const u.3)", WORDS, vendor(AMD_SET, 2)).at(AMD_MASKED),
    row("writeInvocationAMD", "T.n(T.n, T.n, u)", WORDS, vendor(AMD_SET, 3)).at(AMD_BALLOT),
    row("mbcntAMD", "u(u64)", NONE, vendor(AMD_SET, 4)).at(AMD_BALLOT),
    row("anyThreadNV", "b(b)", NONE, op(SubgroupAnyKHR)).at(NV_VOTE).needs(VOTE_NEEDS),
    row("allThreadsNV", "b(b)", NONE, op(SubgroupAllKHR)).at(NV_VOTE).needs(VOTE_NEEDS),
    row("allThreadsEqualNV", "b(b)", NONE, op(SubgroupAllEqualKHR)).at(NV_VOTE).needs(VOTE_NEEDS),
];
