//! The capability, version or extension that each instruction and enumerant needs. The tables are the grammar's.

#[rustfmt::skip]
mod tables;

use rustc_hash::FxHashSet;
use triptych_ir::{Instruction, Module, Operand, Result};
use triptych_spirv::{BuiltIn, Capability, Op, OperandKind};

use crate::subject::Subject;
use crate::want::alternatives;
use crate::{Environment, Report};

/// In place of a version, for what no version has brought or has removed.
const NEVER: u8 = u8::MAX;

pub struct Requirement {
    value: u32,
    /// The minor versions of SPIR-V that have it without an extension.
    since: u8,
    until: u8,
    /// Any one of them will do. For a capability, they are those that it implies.
    capabilities: &'static [u32],
    extensions: &'static [&'static str],
}

const fn row(
    value: u32,
    since: u8,
    until: u8,
    capabilities: &'static [u32],
    extensions: &'static [&'static str],
) -> Requirement {
    Requirement { value, since, until, capabilities, extensions }
}

fn find(rows: &'static [Requirement], value: u32) -> Option<&'static Requirement> {
    rows.binary_search_by_key(&value, |row| row.value).ok().map(|index| &rows[index])
}

fn of_enumerant(kind: OperandKind, value: u32) -> Option<&'static Requirement> {
    find(tables::ENUMERANTS.iter().find(|table| table.0 == kind)?.1, value)
}

fn with_implied(capabilities: impl IntoIterator<Item = u32>) -> FxHashSet<u32> {
    let mut open = Vec::from_iter(capabilities);
    let mut enabled = FxHashSet::default();
    while let Some(capability) = open.pop() {
        if enabled.insert(capability) {
            open.extend(of_enumerant(OperandKind::Capability, capability).map_or(&[][..], |row| row.capabilities));
        }
    }
    enabled
}

fn enumerants(instruction: &Instruction) -> impl Iterator<Item = (OperandKind, u32)> + '_ {
    instruction.operands.iter().filter_map(|operand| match operand {
        Operand::Enumerant(kind, value) => Some((*kind, *value)),
        _ => None,
    })
}

pub fn enabled_capabilities(module: &Module) -> FxHashSet<u32> {
    with_implied(module.preamble.capabilities.iter().flat_map(enumerants).map(|(_, capability)| capability))
}

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    for instruction in subject.instructions {
        report.note(check_instruction(subject, instruction));
    }
    if subject.has(Capability::Kernel) {
        report.skip("the rules for OpenCL's kernels");
    }
    if subject.environment == Environment::OpenGl {
        report.skip("OpenGL's own rules, beyond those of SPIR-V");
    }
}

fn check_instruction(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let op = instruction.op;
    if let Some(row) = find(tables::INSTRUCTIONS, op as u32) {
        // AMD's extension gives the instructions of the Groups capability without it.
        let is_given =
            row.extensions.contains(&"SPV_AMD_shader_ballot") && subject.has_extension("SPV_AMD_shader_ballot");
        if !is_given {
            check_capabilities(subject, instruction, op.name(), row)?;
        }
        // A capability that is itself an addition brings its instructions along.
        let is_addition =
            |capability: &u32| of_enumerant(OperandKind::Capability, *capability).is_some_and(|it| it.since > 0);
        if is_given || !row.capabilities.iter().any(|each| subject.capabilities.contains(each) && is_addition(each)) {
            check_version(subject, instruction, op.name(), row)?;
        }
    }
    for (kind, value) in enumerants(instruction) {
        if kind.is_mask() {
            let mut bits = (0..32).map(|bit| value & 1 << bit).filter(|bit| *bit != 0);
            bits.try_for_each(|bit| check_enumerant(subject, instruction, kind, bit))?;
        } else {
            check_enumerant(subject, instruction, kind, value)?;
        }
    }
    match op {
        Op::Capability if subject.is_vulkan() => check_for_vulkan(subject, instruction),
        Op::Extension => check_extension(subject, instruction),
        _ => Ok(()),
    }
}

pub fn check_enumerant(subject: &Subject<'_>, instruction: &Instruction, kind: OperandKind, value: u32) -> Result<()> {
    let Some(row) = of_enumerant(kind, value) else { return Ok(()) };
    let name = kind.enumerant(value).map_or("this enumerant", |enumerant| enumerant.name);
    // A block may declare these without using them.
    let is_free = kind == OperandKind::BuiltIn
        && matches!(BuiltIn::from_u32(value), Some(BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance));
    let is_amds = kind == OperandKind::GroupOperation && value <= 2 && subject.has_extension("SPV_AMD_shader_ballot");
    if kind != OperandKind::Capability && !is_free && !is_amds {
        check_capabilities(subject, instruction, name, row)?;
    }
    // The grammar knows only the vendor's extension that this capability began in.
    let is_newer = name == "SplitBarrierEXT" && subject.has_extension("SPV_EXT_split_barrier");
    if is_newer { Ok(()) } else { check_version(subject, instruction, name, row) }
}

fn check_capabilities(subject: &Subject<'_>, instruction: &Instruction, name: &str, row: &Requirement) -> Result<()> {
    let is_met = row.capabilities.is_empty() || row.capabilities.iter().any(|each| subject.capabilities.contains(each));
    let names =
        row.capabilities.iter().filter_map(|each| OperandKind::Capability.enumerant(*each)).map(|each| each.name);
    ensure!(instruction, is_met, "{name} needs the capability {}", alternatives(names));
    Ok(())
}

fn check_version(subject: &Subject<'_>, instruction: &Instruction, name: &str, row: &Requirement) -> Result<()> {
    ensure!(instruction, subject.version() <= row.until, "{name} is gone after SPIR-V 1.{}", row.until);
    // What belongs to no version and names no extension comes with its capability.
    let is_met = subject.version() >= row.since
        || row.since == NEVER && row.extensions.is_empty()
        || row.extensions.iter().any(|extension| subject.has_extension(extension));
    let version = (row.since != NEVER).then(|| format!("SPIR-V 1.{}", row.since));
    let extensions = row.extensions.iter().map(|extension| format!("the extension {extension}"));
    ensure!(instruction, is_met, "{name} needs {}", alternatives(version.into_iter().chain(extensions)));
    Ok(())
}

fn check_for_vulkan(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    use Capability::*;
    let Ok(capability) = instruction.enumerant::<Capability>(0) else { return Ok(()) };
    let is_lacking = match capability {
        Addresses | Linkage | GenericPointer | AtomicStorage | AtomicStorageOps | ImageRect | SampledRect => true,
        Groups => !subject.has_extension("SPV_AMD_shader_ballot"),
        _ => with_implied([capability as u32]).contains(&(Kernel as u32)),
    };
    ensure!(instruction, !is_lacking, "Vulkan does not have the capability {capability:?}");
    Ok(())
}

/// The extensions that ask for a newer SPIR-V than 1.0.
const EXTENSION_VERSIONS: &[(&str, u8)] = &[
    ("SPV_KHR_vulkan_memory_model", 3),
    ("SPV_KHR_workgroup_memory_explicit_layout", 4),
    ("SPV_EXT_mesh_shader", 4),
    ("SPV_NV_shader_invocation_reorder", 4),
    ("SPV_EXT_shader_invocation_reorder", 4),
];

fn check_extension(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let name = instruction.text(0)?;
    let since = EXTENSION_VERSIONS.iter().find(|row| row.0 == name).map_or(0, |row| row.1);
    ensure!(instruction, subject.version() >= since, "{name} needs SPIR-V 1.{since}");
    Ok(())
}
