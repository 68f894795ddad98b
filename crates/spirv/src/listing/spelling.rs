//! Where the names in glslang's listing differ from the specification's. Most are the names that came first.

use crate::grammar::{self, Kind, Row};

/// What glslang prints for an enumerant that it has no name for.
pub(super) const NAMELESS: &str = "Bad";

const INSTRUCTIONS: &[(u32, &str)] = &[
    (4450, "SDotKHR"),
    (4451, "UDotKHR"),
    (4452, "SUDotKHR"),
    (4453, "SDotAccSatKHR"),
    (4454, "UDotAccSatKHR"),
    (4455, "SUDotAccSatKHR"),
    (5267, "HitObjectGetFrontFaceNV"),
    (5288, "TypeCooperativeVectorNV"),
    (5293, "CooperativeMatrixConvertNV"),
    (5296, "GroupNonUniformPartitionNV"),
    (5310, "HitObjectReorderExecuteEXT"),
    (5380, "DemoteToHelperInvocationEXT"),
    (5632, "DecorateStringGOOGLE"),
    (5633, "MemberDecorateStringGOOGLE"),
];

/// How a name is made from the specification's.
#[derive(Clone, Copy)]
enum Change {
    Suffix(&'static str),
    Prefix(&'static str),
    WithoutPrefix(&'static str),
    Becomes(&'static str),
}

use Change::{Becomes, Prefix, Suffix, WithoutPrefix};

/// Each change, with the first and last value that it applies to.
const ENUMERANTS: &[(Kind, u32, u32, Change)] = &[
    (Kind::AddressingModel, 5348, 5348, Suffix("EXT")),
    (Kind::BuiltIn, 4164, 4164, Prefix("BuiltIn")),
    (Kind::BuiltIn, 4416, 4420, Suffix("KHR")),
    (Kind::BuiltIn, 5421, 5421, Becomes("HitLLSSRadiiNV")),
    (Kind::Capability, 58, 60, Becomes(NAMELESS)),
    (Kind::Capability, 69, 71, Becomes(NAMELESS)),
    (Kind::Capability, 4433, 4433, Becomes("StorageUniformBufferBlock16")),
    (Kind::Capability, 4434, 4434, Becomes("StorageUniform16")),
    (Kind::Capability, 4441, 4441, Becomes(NAMELESS)),
    (Kind::Capability, 4471, 4471, Becomes(NAMELESS)),
    (Kind::Capability, 5254, 5254, Becomes("ShaderViewportIndexLayerNV")),
    (Kind::Capability, 5297, 5297, Becomes("GroupNonUniformPartitionedNV")),
    (Kind::Capability, 5301, 5312, Suffix("EXT")),
    (Kind::Capability, 5345, 5346, Suffix("KHR")),
    (Kind::Capability, 5347, 5347, Suffix("EXT")),
    (Kind::Capability, 5379, 5379, Suffix("EXT")),
    (Kind::Capability, 5390, 5390, Becomes(NAMELESS)),
    (Kind::Capability, 5426, 5426, Prefix("Capability")),
    (Kind::Capability, 6016, 6019, Suffix("KHR")),
    (Kind::CooperativeMatrixOperands, 1, 8, WithoutPrefix("Matrix")),
    (Kind::Decoration, 39, 39, Becomes("FP Rounding Mode")),
    (Kind::Decoration, 40, 40, Becomes("FP Fast Math Mode")),
    (Kind::Decoration, 41, 41, Becomes("Linkage Attributes")),
    (Kind::Decoration, 4216, 4216, Prefix("Decoration")),
    (Kind::Decoration, 4487, 4499, Prefix("Decoration")),
    (Kind::Decoration, 5271, 5271, Becomes("PerPrimitiveNV")),
    (Kind::Decoration, 5300, 5300, Becomes("DecorationNonUniformEXT")),
    (Kind::Decoration, 5355, 5355, Becomes("DecorationRestrictPointerEXT")),
    (Kind::Decoration, 5356, 5356, Becomes("DecorationAliasedPointerEXT")),
    (Kind::Decoration, 5386, 5389, Prefix("Decoration")),
    (Kind::Decoration, 5440, 5440, Prefix("Decoration")),
    (Kind::Decoration, 5634, 5634, Becomes("DecorationHlslCounterBufferGOOGLE")),
    (Kind::Decoration, 5635, 5635, Becomes("DecorationHlslSemanticGOOGLE")),
    (Kind::ExecutionMode, 4421, 4421, Becomes("SubgroupUniformControlFlow")),
    (Kind::ExecutionMode, 5269, 5269, Becomes("OutputLinesNV")),
    (Kind::ExecutionMode, 5270, 5270, Becomes("OutputPrimitivesNV")),
    (Kind::ExecutionMode, 5298, 5298, Becomes("OutputTrianglesNV")),
    (Kind::ExecutionMode, 6023, 6023, Becomes("MaximallyReconverges")),
    (Kind::GroupOperation, 6, 6, Becomes("PartitionedReduceNV")),
    (Kind::GroupOperation, 7, 7, Becomes("PartitionedInclusiveScanNV")),
    (Kind::GroupOperation, 8, 8, Becomes("PartitionedExclusiveScanNV")),
    (Kind::ImageOperands, 0x100, 0x800, Suffix("KHR")),
    (Kind::MemoryAccess, 8, 32, Suffix("KHR")),
    (Kind::MemoryModel, 3, 3, Suffix("KHR")),
    (Kind::StorageClass, 5349, 5349, Suffix("EXT")),
];

/// Whether glslang prints a kind's values as numbers.
pub(super) fn is_numeric(kind: Kind) -> bool {
    matches!(kind, Kind::FPEncoding | Kind::PackedVectorFormat | Kind::TensorOperands | Kind::CooperativeMatrixReduce)
}

pub(super) fn instruction(row: &Row) -> &'static str {
    let renamed = || INSTRUCTIONS.iter().find(|renamed| renamed.0 == row.value);
    (row.value >= INSTRUCTIONS[0].0).then(renamed).flatten().map_or(row.name, |renamed| renamed.1)
}

/// The name of an enumerant, in two parts.
pub(super) fn enumerant(kind: Kind, value: u32) -> [&'static str; 2] {
    let name = kind.enumerant(value).map_or(NAMELESS, |row| row.name);
    let change = ENUMERANTS.iter().find(|row| row.0 == kind && (row.1..=row.2).contains(&value));
    match change.filter(|_| name != NAMELESS).map(|row| row.3) {
        None => [name, ""],
        Some(Suffix(suffix)) => [name, suffix],
        Some(Prefix(prefix)) => [prefix, name],
        Some(WithoutPrefix(prefix)) => [name.trim_start_matches(prefix), ""],
        Some(Becomes(name)) => [name, ""],
    }
}

/// The instruction that any release of glslang, or the specification, calls `name`.
pub(super) fn find_instruction(name: &str) -> Option<&'static Row> {
    let found = grammar::INSTRUCTIONS.iter().find(|row| row.name == name || instruction(row) == name);
    found.or_else(|| grammar::instruction(grammar::aliases(None).find(|alias| alias.0 == name)?.1))
}

/// The value that any release of glslang, or the specification, calls `name`. Drafts of SPIR-V capitalised otherwise.
pub(super) fn find_enumerant(kind: Kind, name: &str) -> Option<u32> {
    let is_spelled = |[head, tail]: [&str; 2]| name != NAMELESS && name.strip_prefix(head) == Some(tail);
    let matches = |row: &&Row| row.name.eq_ignore_ascii_case(name) || is_spelled(enumerant(kind, row.value));
    let alias = || grammar::aliases(Some(kind)).find(|alias| alias.0 == name).map(|alias| alias.1);
    kind.enumerants().iter().find(matches).map(|row| row.value).or_else(alias)
}
