//! Pointers, and what goes through them.

use triptych_ir::{Instruction, Operand, Result};
use triptych_spirv::{Capability, Decoration, MemoryAccess, Op, StorageClass};

use super::composite::MOST_INDICES;
use crate::declarations::variables;
use crate::subject::Subject;
use crate::ty::{Thing, Ty};
use crate::want::{BOOL, Class, INTEGER, Size, Want, Width};

pub const POINTER: Want = Want::OneOf(&[Op::TypePointer, Op::TypeUntypedPointerKHR]);
const TYPED_POINTER: Want = Want::OneOf(&[Op::TypePointer]);
const UNTYPED_POINTER: Want = Want::OneOf(&[Op::TypeUntypedPointerKHR]);

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let check = match instruction.op {
        Op::Load => check_load,
        Op::Store => check_store,
        Op::CopyMemory => check_copy,
        Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::InBoundsPtrAccessChain => check_chain,
        Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => check_untyped_chain,
        Op::ArrayLength => check_length,
        Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => check_comparison,
        _ => return None,
    };
    Some(check(subject, instruction))
}

/// Without variable pointers, only a few instructions can give a pointer that is no address.
pub fn expect_pointer<'a>(subject: &'a Subject<'a>, instruction: &Instruction, index: usize) -> Result<Ty<'a>> {
    let (id, pointer) = (instruction.id(index)?, subject.expect_operand(instruction, index, POINTER)?);
    let varies = subject.definition(id).is_some_and(|definition| {
        matches!(
            definition.op,
            Op::Select
                | Op::Phi
                | Op::FunctionCall
                | Op::PtrAccessChain
                | Op::Load
                | Op::ConstantNull
                | Op::Undef
                | Op::CompositeExtract
        )
    });
    let may_vary = subject.has(Capability::VariablePointersStorageBuffer) || subject.has(Capability::Addresses);
    ensure!(
        instruction,
        !varies || may_vary || !pointer.is_logical_pointer(),
        "id {id} is a variable pointer, which needs the capability VariablePointers"
    );
    Ok(pointer)
}

fn check_load(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let pointer = expect_pointer(subject, instruction, 0)?;
    if let Some(pointee) = pointer.pointee() {
        subject.expect_result_type(instruction, pointee)?;
        ensure!(instruction, !pointee.holds(Thing::RuntimeArray), "a runtime array cannot be loaded whole");
    }
    check_access(subject, instruction, pointer, MemoryAccess::MAKE_POINTER_AVAILABLE)
}

fn check_store(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let pointer = expect_pointer(subject, instruction, 0)?;
    if let Some(pointee) = pointer.pointee() {
        subject.expect_type(instruction, 1, pointee)?;
        let is_handle =
            subject.is_vulkan() && pointee.holds(Thing::Descriptor) && !subject.has(Capability::BindlessTextureNV);
        ensure!(instruction, !is_handle, "in Vulkan, an image or a sampler cannot be stored");
    }
    check_writable(subject, instruction, pointer)?;
    check_access(subject, instruction, pointer, MemoryAccess::MAKE_POINTER_VISIBLE)
}

fn check_copy(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let (target, source) = (expect_pointer(subject, instruction, 0)?, expect_pointer(subject, instruction, 1)?);
    if let Some((target, source)) = target.pointee().zip(source.pointee()) {
        ensure!(instruction, target == source, "{source} cannot be copied to {target}");
    }
    Ok(())
}

fn check_writable(subject: &Subject<'_>, instruction: &Instruction, pointer: Ty<'_>) -> Result<()> {
    use StorageClass::*;
    let Some(storage) = pointer.storage() else { return Ok(()) };
    ensure!(
        instruction,
        !matches!(storage, UniformConstant | Input | PushConstant | ShaderRecordBufferKHR),
        "{storage:?} storage cannot be written"
    );
    if storage == Uniform && subject.is_vulkan() {
        let held = subject.root(instruction.id(0)?).and_then(|root| variables::contents(subject, root));
        let is_block = held.is_some_and(|(_, ty)| ty.without_arrays().has(Decoration::Block));
        ensure!(instruction, !is_block, "a uniform block cannot be written");
    }
    Ok(())
}

/// `wrong_way` is the flag that suits only an access in the other direction.
pub fn check_access(
    subject: &Subject<'_>,
    instruction: &Instruction,
    pointer: Ty<'_>,
    wrong_way: MemoryAccess,
) -> Result<()> {
    use StorageClass::*;
    let mut operands = instruction.operands.iter();
    let access = operands.find_map(Operand::enumerant::<MemoryAccess>).unwrap_or(MemoryAccess::NONE);
    ensure!(
        instruction,
        !access.intersects(wrong_way),
        "only a write can make a pointer available, and only a read visible"
    );
    let is_shared = access.contains(MemoryAccess::NON_PRIVATE_POINTER);
    let synchronises = access.intersects(MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::MAKE_POINTER_VISIBLE);
    ensure!(instruction, is_shared || !synchronises, "making a pointer available or visible needs NonPrivatePointer");
    let can_be_shared = matches!(
        pointer.storage(),
        Some(
            Uniform
                | Workgroup
                | CrossWorkgroup
                | Generic
                | Image
                | StorageBuffer
                | PhysicalStorageBuffer
                | TaskPayloadWorkgroupEXT
        )
    );
    ensure!(instruction, can_be_shared || !is_shared, "NonPrivatePointer does not suit {pointer}");

    let alignment =
        if access.contains(MemoryAccess::ALIGNED) { operands.next().and_then(Operand::literal) } else { None };
    ensure!(instruction, alignment.is_none_or(u32::is_power_of_two), "an alignment must be a power of two");
    if pointer.storage() == Some(PhysicalStorageBuffer) && matches!(instruction.op, Op::Load | Op::Store) {
        let least = pointer.pointee().and_then(Ty::width).map_or(1, |width| width / 8);
        ensure!(
            instruction,
            alignment.is_some_and(|alignment| alignment >= least),
            "an access through an address must be Aligned, to {least} bytes or more"
        );
    }
    if let Some(scope) = operands.find_map(Operand::id).filter(|_| synchronises) {
        super::scopes::check_memory_scope(subject, instruction, scope)?;
    }
    Ok(())
}

/// The type that the indices from `first` on lead to.
fn descend<'a>(subject: &'a Subject<'a>, chain: &Instruction, mut ty: Ty<'a>, first: usize) -> Result<Ty<'a>> {
    ensure!(chain, chain.operands.len() <= first + MOST_INDICES, "an access chain has at most {MOST_INDICES} indices");
    for index in chain.ids_from(first)? {
        subject.expect_named(chain, "index", index, INTEGER)?;
        let value = subject.integer(index);
        ensure!(
            chain,
            value.is_some() || !ty.is(Op::TypeStruct),
            "a struct's member is chosen by a constant, and id {index} is none"
        );
        let value = value.unwrap_or(0);
        let is_negative = subject.type_of(index).is_some_and(|ty| {
            ty.literal(1) == Some(1)
                && ty.width().is_some_and(|width| value >> width.clamp(1, 64).saturating_sub(1) == 1)
        });
        ensure!(
            chain,
            !is_negative || chain.ty.and_then(|ty| subject.ty(ty)).is_some_and(|ty| !ty.is_logical_pointer()),
            "the index with id {index} is negative"
        );
        ty = ty.part(value).ok_or_else(|| chain.error(format!("{ty} has no part for the index with id {index}")))?;
    }
    Ok(ty)
}

fn check_chain(subject: &Subject<'_>, chain: &Instruction) -> Result<()> {
    let result = subject.expect_result(chain, TYPED_POINTER)?;
    let base = subject.expect_operand(chain, 0, TYPED_POINTER)?;
    ensure!(chain, result.storage() == base.storage(), "the base is {base}, so the result cannot be {result}");
    let has_element = matches!(chain.op, Op::PtrAccessChain | Op::InBoundsPtrAccessChain);
    if has_element {
        subject.expect_operand(chain, 1, INTEGER)?;
        let may_vary = subject.has(Capability::VariablePointersStorageBuffer) || subject.has(Capability::Addresses);
        ensure!(
            chain,
            may_vary || !base.is_logical_pointer(),
            "this {} needs the capability VariablePointers",
            chain.op.name()
        );
    }
    let Some((whole, pointee)) = base.pointee().zip(result.pointee()) else { return Ok(()) };
    let part = descend(subject, chain, whole, 1 + usize::from(has_element))?;
    ensure!(chain, part == pointee, "the indices lead to {part}, but the result points to {pointee}");
    Ok(())
}

fn check_untyped_chain(subject: &Subject<'_>, chain: &Instruction) -> Result<()> {
    let result = subject.expect_result(chain, UNTYPED_POINTER)?;
    let base = subject.expect_operand(chain, 1, POINTER)?;
    ensure!(chain, result.storage() == base.storage(), "the base is {base}, so the result cannot be {result}");
    descend(subject, chain, subject.type_operand(chain, 0)?, 2).map(drop)
}

fn check_length(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    subject.expect_result(instruction, Want::Numbers(Class::Unsigned, Width::Bits(&[32, 64]), Size::Exactly(1)))?;
    let pointer = subject.expect_operand(instruction, 0, Want::PointerTo(&Want::OneOf(&[Op::TypeStruct])))?;
    let (index, last) = (instruction.literal(1)?, pointer.pointee().and_then(|block| block.members().last()));
    let is_last = last.is_some_and(|(member, ty)| member.member == Some(index) && ty.is(Op::TypeRuntimeArray));
    ensure!(instruction, is_last, "member {index} is not a runtime array at the end of its struct");
    Ok(())
}

fn check_comparison(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    subject.expect_result(instruction, if instruction.op == Op::PtrDiff { INTEGER } else { BOOL })?;
    subject.expect_operand(instruction, 0, POINTER)?;
    subject.expect_operand(instruction, 1, POINTER).map(drop)
}
