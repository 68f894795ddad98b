//! The operands that say among which invocations an instruction works, and how it orders memory.

use triptych_ir::{Id, Instruction, Operand, Result};
use triptych_spirv::{Capability, GroupOperation, MemorySemantics, Op, OpClass, OperandKind, Scope, grammar};

use crate::requirements::check_enumerant;
use crate::subject::Subject;
use crate::want::{I32, IVEC4, UNSIGNED, Want};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Execution,
    Memory,
    Semantics,
    /// The scope of a clock or of a cooperative matrix.
    Other,
}

/// The scopes and semantics among the operands, as the grammar has them.
pub fn operands(instruction: &Instruction) -> impl Iterator<Item = (Role, Id)> + '_ {
    let slots = instruction.op.grammar().slots.iter().map(|slot| slot.kind());
    let kinds = slots.filter(|kind| !matches!(kind, OperandKind::IdResultType | OperandKind::IdResult));
    kinds.zip(&instruction.operands).enumerate().filter_map(|(index, (kind, operand))| {
        let role = match kind {
            OperandKind::IdMemorySemantics => Role::Semantics,
            OperandKind::IdScope => match grammar::operand_names(instruction.op as u32).nth(index) {
                Some("Execution") if instruction.op != Op::TypeCooperativeMatrixNV => Role::Execution,
                Some("Memory") => Role::Memory,
                _ => Role::Other,
            },
            _ => return None,
        };
        Some((role, operand.id()?))
    })
}

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    for (role, id) in operands(instruction) {
        match role {
            Role::Execution => check_execution_scope(subject, instruction, id)?,
            Role::Memory => check_memory_scope(subject, instruction, id)?,
            Role::Semantics => check_semantics(subject, instruction, id)?,
            Role::Other => {
                let scope = read_scope(subject, instruction, id)?;
                let is_allowed = match instruction.op {
                    Op::ReadClockKHR => matches!(scope, None | Some(Scope::Subgroup | Scope::Device)),
                    Op::TypeCooperativeMatrixKHR => matches!(scope, None | Some(Scope::Subgroup | Scope::Workgroup)),
                    _ => true,
                };
                ensure!(instruction, is_allowed, "this {} cannot have that scope", instruction.op.name());
            }
        }
    }
    if instruction.op.class() == OpClass::NonUniform {
        check_group_operation(subject, instruction)?;
    }
    Ok(())
}

/// `None` for a specialisation constant, which only the users of cooperative matrices may give.
fn read(subject: &Subject<'_>, instruction: &Instruction, name: &str, id: Id) -> Result<Option<u32>> {
    subject.expect_named(instruction, name, id, Want::Constant(&I32))?;
    let value = subject.integer(id).map(|value| value as u32);
    let may_vary = subject.has(Capability::CooperativeMatrixNV) || subject.has(Capability::CooperativeMatrixKHR);
    ensure!(instruction, value.is_some() || may_vary, "the {name} cannot be a specialisation constant");
    Ok(value)
}

fn read_scope(subject: &Subject<'_>, instruction: &Instruction, id: Id) -> Result<Option<Scope>> {
    let known = |value: u32| Scope::from_u32(value).ok_or_else(|| instruction.error(format!("{value} is no scope")));
    read(subject, instruction, "scope", id)?.map(known).transpose()
}

fn check_execution_scope(subject: &Subject<'_>, instruction: &Instruction, id: Id) -> Result<()> {
    let Some(scope) = read_scope(subject, instruction, id)? else { return Ok(()) };
    let is_group = instruction.op.class() == OpClass::NonUniform;
    let is_allowed = match scope {
        Scope::Subgroup => true,
        Scope::Workgroup => !(is_group && subject.is_vulkan()),
        _ => !(is_group || subject.is_vulkan() && instruction.op.class() == OpClass::Barrier),
    };
    ensure!(instruction, is_allowed, "this {} cannot run in the scope {scope:?}", instruction.op.name());
    Ok(())
}

pub fn check_memory_scope(subject: &Subject<'_>, instruction: &Instruction, id: Id) -> Result<()> {
    let Some(scope) = read_scope(subject, instruction, id)? else { return Ok(()) };
    let has_model = subject.has(Capability::VulkanMemoryModel);
    match scope {
        Scope::QueueFamily => {
            ensure!(instruction, has_model, "the scope QueueFamily needs the capability VulkanMemoryModel");
        }
        Scope::Device if has_model => {
            let is_met = subject.has(Capability::VulkanMemoryModelDeviceScope);
            ensure!(instruction, is_met, "the scope Device needs the capability VulkanMemoryModelDeviceScope");
        }
        Scope::CrossDevice => {
            ensure!(instruction, !subject.is_vulkan(), "Vulkan has no scope CrossDevice");
        }
        Scope::Subgroup if subject.environment.vulkan() == Some(0) => {
            let is_met = subject.has(Capability::SubgroupBallotKHR) || subject.has(Capability::SubgroupVoteKHR);
            ensure!(
                instruction,
                is_met,
                "in Vulkan 1.0, the scope Subgroup needs the capability SubgroupBallotKHR or SubgroupVoteKHR"
            );
        }
        _ => {}
    }
    Ok(())
}

fn check_semantics(subject: &Subject<'_>, instruction: &Instruction, id: Id) -> Result<()> {
    type Bits = MemorySemantics;
    let Some(value) = read(subject, instruction, "memory semantics", id)? else { return Ok(()) };
    let (op, semantics) = (instruction.op, Bits::from_bits_retain(value));
    let needs_model = semantics
        & (Bits::OUTPUT_MEMORY | Bits::MAKE_AVAILABLE | Bits::MAKE_VISIBLE | Bits::VOLATILE | Bits::UNIFORM_MEMORY);
    needs_model
        .iter()
        .try_for_each(|bit| check_enumerant(subject, instruction, OperandKind::MemorySemantics, bit.bits()))?;

    let orders = semantics & (Bits::ACQUIRE | Bits::RELEASE | Bits::ACQUIRE_RELEASE | Bits::SEQUENTIALLY_CONSISTENT);
    let acquires = semantics.intersects(Bits::ACQUIRE | Bits::ACQUIRE_RELEASE);
    let releases = semantics.intersects(Bits::RELEASE | Bits::ACQUIRE_RELEASE);
    let is_unequal = op == Op::AtomicCompareExchange && instruction.id(3) == Ok(id);
    ensure!(instruction, orders.bits().count_ones() <= 1, "memory semantics have at most one order");
    ensure!(
        instruction,
        !(releases && (op == Op::AtomicLoad || is_unequal)),
        "an access that only reads cannot release"
    );
    ensure!(instruction, !(acquires && op == Op::AtomicStore), "an access that only writes cannot acquire");
    ensure!(
        instruction,
        releases || !semantics.contains(Bits::MAKE_AVAILABLE),
        "MakeAvailable needs an order that releases"
    );
    ensure!(
        instruction,
        acquires || !semantics.contains(Bits::MAKE_VISIBLE),
        "MakeVisible needs an order that acquires"
    );
    ensure!(
        instruction,
        op.class() == OpClass::Atomic || !semantics.contains(Bits::VOLATILE),
        "only an atomic access can be Volatile"
    );
    let is_sequential = semantics.contains(Bits::SEQUENTIALLY_CONSISTENT);
    ensure!(
        instruction,
        !(is_sequential && (subject.is_vulkan() || subject.has_vulkan_memory_model())),
        "Vulkan has no order SequentiallyConsistent"
    );
    if subject.is_vulkan() {
        let has_storage = semantics
            .intersects(Bits::UNIFORM_MEMORY | Bits::WORKGROUP_MEMORY | Bits::IMAGE_MEMORY | Bits::OUTPUT_MEMORY);
        ensure!(
            instruction,
            has_storage != orders.is_empty(),
            "in Vulkan, memory semantics have both an order and a kind of memory, or neither"
        );
        ensure!(instruction, has_storage || op != Op::MemoryBarrier, "in Vulkan, a MemoryBarrier must have an order");
        let is_alone = operands(instruction)
            .any(|(role, scope)| role == Role::Memory && subject.integer(scope) == Some(Scope::Invocation as u64));
        ensure!(instruction, !(is_alone && has_storage), "the scope Invocation cannot have an order");
    }
    Ok(())
}

fn check_group_operation(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    if matches!(instruction.op, Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast)
        && subject.version() < 5
    {
        subject.expect_operand(instruction, 2, Want::Constant(&UNSIGNED))?;
    }
    let Some(operation) = instruction.operands.iter().find_map(Operand::enumerant) else { return Ok(()) };
    let has_last = instruction.operands.len() > 3;
    let want = match operation {
        GroupOperation::Reduce | GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan if !has_last => {
            return Ok(());
        }
        GroupOperation::Reduce
        | GroupOperation::InclusiveScan
        | GroupOperation::ExclusiveScan
        | GroupOperation::ClusteredReduce => Want::Constant(&UNSIGNED),
        _ => IVEC4,
    };
    ensure!(instruction, has_last, "the operation {operation:?} needs one more operand");
    subject.expect_operand(instruction, 3, want).map(drop)
}
