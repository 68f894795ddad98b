//! Declarations of variables: what each storage class can hold.

use triptych_ir::{Instruction, Result};
use triptych_spirv::StorageClass::{self, *};
use triptych_spirv::{Capability, Decoration, Op};

use super::narrow;
use crate::subject::Subject;
use crate::ty::{Thing, Ty};

pub fn is_variable(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::Variable | Op::UntypedVariableKHR)
}

/// The storage class of a variable, and the type that it holds.
pub fn contents<'a>(subject: &'a Subject<'a>, variable: &Instruction) -> Option<(StorageClass, Ty<'a>)> {
    let ty = match variable.op {
        Op::Variable => subject.ty(variable.ty?)?.pointee()?,
        Op::UntypedVariableKHR => subject.ty(variable.operands.get(1)?.id()?)?,
        _ => return None,
    };
    Some((variable.operands.first()?.enumerant()?, ty))
}

pub fn check(subject: &Subject<'_>, variable: &Instruction) -> Result<()> {
    let (pointer, storage) = (subject.result_type(variable)?, variable.enumerant::<StorageClass>(0)?);
    let fits = pointer.storage() == Some(storage) && pointer.is(Op::TypePointer) == (variable.op == Op::Variable);
    ensure!(
        variable,
        fits,
        "the type of a variable in {storage:?} must be a pointer into {storage:?}, but it is {pointer}"
    );
    ensure!(variable, !matches!(storage, Generic | PhysicalStorageBuffer), "no variable can be in {storage:?}");
    let place = subject.place(variable);
    ensure!(
        variable,
        place.function.is_some() == (storage == Function),
        "the variables inside functions, and no others, have the storage class Function"
    );
    if storage == Function {
        let previous = subject.before(variable).find(|each| each.op != Op::ExtInst);
        let is_first = place.block == Some(0) && previous.is_some_and(|each| each.op == Op::Label || is_variable(each));
        ensure!(variable, is_first, "variables must come first in their function's first block");
    }

    let Some((_, ty)) = contents(subject, variable) else { return Ok(()) };
    check_initialiser(subject, variable, storage, ty)?;
    check_type(subject, variable, storage, ty)?;
    narrow::check_variable(variable, storage, ty)?;
    if subject.is_vulkan() {
        check_for_vulkan(subject, variable, storage, ty)?;
    }
    Ok(())
}

fn check_initialiser(subject: &Subject<'_>, variable: &Instruction, storage: StorageClass, ty: Ty<'_>) -> Result<()> {
    let index = if variable.op == Op::Variable { 1 } else { 2 };
    let Some(value) = variable.operands.get(index).and_then(|operand| operand.id()) else { return Ok(()) };
    let is_global = subject.definition(value).is_some_and(|it| is_variable(it) && subject.place(it).function.is_none());
    ensure!(
        variable,
        subject.is_constant(value) || is_global,
        "an initialiser must be a constant or a global variable, and id {value} is neither"
    );
    subject.expect_type(variable, index, ty)?;
    let is_allowed = match storage {
        Output | Private | Function => true,
        Input | PushConstant | TaskPayloadWorkgroupEXT => false,
        Workgroup if subject.is(value, Op::ConstantNull) => true,
        _ => !subject.is_vulkan(),
    };
    ensure!(variable, is_allowed, "a variable in {storage:?} cannot have this initialiser");
    Ok(())
}

fn check_type(subject: &Subject<'_>, variable: &Instruction, storage: StorageClass, ty: Ty<'_>) -> Result<()> {
    let is_built_in = ty.holds(Thing::BuiltIn) || subject.annotations.has(variable.result_id()?, Decoration::BuiltIn);
    let is_visible = match storage {
        Input | Output => !is_built_in,
        Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR => true,
        _ => false,
    };
    ensure!(
        variable,
        !(is_visible && ty.holds(Thing::Bool)),
        "a bool has no size, so a variable in {storage:?} cannot hold one"
    );
    let is_own = matches!(storage, Function | Private);
    ensure!(
        variable,
        is_own || !ty.holds(Thing::CooperativeMatrix),
        "a cooperative matrix can only be in Function or Private"
    );
    if ty.holds(Thing::LogicalPointer) && !subject.has(Capability::Addresses) {
        let is_allowed = is_own && subject.has(Capability::VariablePointersStorageBuffer);
        ensure!(
            variable,
            is_allowed,
            "a variable that holds a pointer must be in Function or Private, and needs the capability VariablePointers"
        );
    }
    Ok(())
}

fn check_for_vulkan(subject: &Subject<'_>, variable: &Instruction, storage: StorageClass, ty: Ty<'_>) -> Result<()> {
    let single = ty.element().unwrap_or(ty);
    match storage {
        UniformConstant => {
            let is_handle = single.holds(Thing::Descriptor) && single.part(0).is_none();
            ensure!(
                variable,
                is_handle,
                "in Vulkan, UniformConstant holds images, samplers and arrays of them, and {ty} must be in a block"
            );
        }
        Uniform | StorageBuffer | PushConstant => {
            let block = if storage == PushConstant { ty } else { single };
            ensure!(variable, block.is(Op::TypeStruct), "a variable in {storage:?} must hold a struct, not {ty}");
            let is_block = if storage == Uniform { block.is_block() } else { block.has(Decoration::Block) };
            ensure!(variable, is_block, "type {} must be decorated as a Block to be in {storage:?}", block.id);
        }
        _ => {}
    }
    let has = |decoration| variable.result.is_some_and(|id| subject.annotations.has(id, decoration));
    let is_bound = has(Decoration::DescriptorSet) && has(Decoration::Binding) || has(Decoration::BuiltIn);
    let is_resource = matches!(storage, UniformConstant | Uniform | StorageBuffer | TileAttachmentQCOM);
    ensure!(variable, is_bound || !is_resource, "this variable needs a DescriptorSet and a Binding");
    if ty.is(Op::TypeRuntimeArray) {
        let is_allowed = matches!(storage, Uniform | StorageBuffer | UniformConstant)
            && subject.has(Capability::RuntimeDescriptorArray);
        ensure!(
            variable,
            is_allowed,
            "only descriptors can be in a runtime array, and that needs the capability RuntimeDescriptorArray"
        );
    }
    if single.holds(Thing::RuntimeArray) {
        let is_allowed = matches!(storage, StorageBuffer | Uniform | NodePayloadAMDX | ShaderRecordBufferKHR);
        ensure!(variable, is_allowed, "a variable in {storage:?} cannot hold a runtime array");
    }

    let has_free_layout = match storage {
        Function | Private => subject.version() > 4,
        Workgroup => !subject.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
        UniformConstant => true,
        _ => false,
    };
    let is_laid_out = ty.holds(Thing::Layout) || ty.holds(Thing::Block);
    ensure!(
        variable,
        !(has_free_layout && is_laid_out),
        "a variable in {storage:?} cannot hold a block, or a type with offsets or strides"
    );
    Ok(())
}
