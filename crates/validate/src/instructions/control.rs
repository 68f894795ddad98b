//! Functions, calls, and the instructions that end or join blocks. `flow` checks how blocks fit together.

use rustc_hash::FxHashSet;
use triptych_ir::{Instruction, Operand, Result};
use triptych_spirv::{Capability, LoopControl, Op, StorageClass};

use crate::declarations::variables::is_variable;
use crate::subject::Subject;
use crate::ty::Thing;
use crate::want::{BOOL, INTEGER};

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let check = match instruction.op {
        Op::Label | Op::Branch | Op::FunctionEnd | Op::FunctionParameter => return Some(Ok(())),
        Op::Kill | Op::Unreachable | Op::TerminateInvocation | Op::SelectionMerge => return Some(Ok(())),
        Op::Function => check_function,
        Op::FunctionCall => check_call,
        Op::Return | Op::ReturnValue => check_return,
        Op::BranchConditional => check_branch,
        Op::Switch => check_switch,
        Op::LoopMerge => check_loop,
        Op::Phi => check_phi,
        _ => return None,
    };
    Some(check(subject, instruction))
}

fn check_function(subject: &Subject<'_>, start: &Instruction) -> Result<()> {
    let signature = subject.type_operand(start, 1)?;
    ensure!(start, signature.is(Op::TypeFunction), "a function's type must be a TypeFunction, not {signature}");
    signature.operand(0).map_or(Ok(()), |result| subject.expect_result_type(start, result))?;
    let Some(function) = subject.function_of(start) else { return Ok(()) };
    let (wanted, given) = (signature.declaration.operands.len().saturating_sub(1), function.parameters.len());
    ensure!(start, wanted == given, "the function's type has {wanted} parameters, and the function has {given}");
    for (index, parameter) in function.parameters.iter().enumerate() {
        signature.operand(index + 1).map_or(Ok(()), |ty| subject.expect_result_type(parameter, ty))?;
    }
    ensure!(start, !function.blocks.is_empty() || subject.has(Capability::Linkage), "this function has no body");
    Ok(())
}

fn check_call(subject: &Subject<'_>, call: &Instruction) -> Result<()> {
    let id = call.id(0)?;
    let callee = subject.function(id).ok_or_else(|| call.error(format!("id {id} is no function")))?;
    subject.ty(callee.result_type).map_or(Ok(()), |result| subject.expect_result_type(call, result))?;
    let is_entry_point = subject.module.preamble.entry_points.iter().any(|entry_point| entry_point.id(1) == Ok(id));
    ensure!(call, !is_entry_point, "an entry point cannot be called");
    let (wanted, given) = (callee.parameters.len(), call.operands.len() - 1);
    ensure!(call, wanted == given, "function {id} takes {wanted} arguments, and {given} are given");
    for (index, parameter) in (1..).zip(&callee.parameters) {
        let ty = subject.result_type(parameter)?;
        subject.expect_type(call, index, ty)?;
        if ty.is_logical_pointer()
            && !subject.has(Capability::Addresses)
            && !subject.has(Capability::PhysicalStorageBufferAddresses)
        {
            check_pointer_argument(subject, call, index, ty.storage())?;
        }
    }
    Ok(())
}

fn check_pointer_argument(
    subject: &Subject<'_>,
    call: &Instruction,
    index: usize,
    storage: Option<StorageClass>,
) -> Result<()> {
    use StorageClass::*;
    let argument = call.id(index)?;
    let may_vary = match storage {
        Some(UniformConstant) => true,
        Some(Function | Private | AtomicCounter | TileImageEXT | TileAttachmentQCOM) => false,
        Some(Workgroup) => subject.has(Capability::VariablePointers),
        Some(StorageBuffer) if subject.has(Capability::VariablePointersStorageBuffer) => true,
        _ => return Err(call.error(format!("id {argument} points into storage that cannot be passed to a function"))),
    };
    let is_whole = subject.definition(argument).is_some_and(|it| is_variable(it) || it.op == Op::FunctionParameter);
    ensure!(
        call,
        is_whole || may_vary,
        "a pointer that is passed must be a variable or a parameter, and id {argument} is neither"
    );
    Ok(())
}

fn check_return(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let Some(result) = subject.function_of(instruction).and_then(|it| subject.ty(it.result_type)) else {
        return Ok(());
    };
    if instruction.op == Op::Return {
        ensure!(instruction, result.is(Op::TypeVoid), "this function must return {result}");
        return Ok(());
    }
    ensure!(instruction, !result.is(Op::TypeVoid), "this function returns nothing");
    let may_vary = subject.has(Capability::VariablePointersStorageBuffer) || subject.has(Capability::Addresses);
    ensure!(
        instruction,
        may_vary || !result.is_logical_pointer(),
        "returning a pointer needs the capability VariablePointers"
    );
    subject.expect_type(instruction, 0, result)
}

fn check_branch(subject: &Subject<'_>, branch: &Instruction) -> Result<()> {
    subject.expect_operand(branch, 0, BOOL)?;
    ensure!(branch, matches!(branch.operands.len(), 3 | 5), "a branch has a weight for both targets, or for neither");
    ensure!(
        branch,
        subject.version() < 6 || branch.id(1)? != branch.id(2)?,
        "since SPIR-V 1.6, the two targets must differ"
    );
    Ok(())
}

fn check_switch(subject: &Subject<'_>, switch: &Instruction) -> Result<()> {
    subject.expect_operand(switch, 0, INTEGER)?;
    let mut values = FxHashSet::default();
    match switch.cases().find(|(value, _)| !values.insert(*value)) {
        Some((value, _)) => Err(switch.error(format!("there are two cases for {value}"))),
        None => Ok(()),
    }
}

fn check_loop(_: &Subject<'_>, merge: &Instruction) -> Result<()> {
    let control = merge.operands.iter().find_map(Operand::enumerant).unwrap_or(LoopControl::NONE);
    let unrolls = control.intersects(LoopControl::UNROLL | LoopControl::PEEL_COUNT | LoopControl::PARTIAL_COUNT);
    ensure!(
        merge,
        !(unrolls && control.contains(LoopControl::DONT_UNROLL)),
        "DontUnroll contradicts the loop's other controls"
    );
    Ok(())
}

fn check_phi(subject: &Subject<'_>, phi: &Instruction) -> Result<()> {
    let is_first = subject.before(phi).next().is_some_and(|previous| matches!(previous.op, Op::Label | Op::Phi));
    ensure!(
        phi,
        is_first && subject.place(phi).block != Some(0),
        "a Phi must come first in a block that is not the function's first"
    );
    let ty = subject.result_type(phi)?;
    let may_vary = subject.has(Capability::VariablePointersStorageBuffer) || subject.has(Capability::Addresses);
    ensure!(phi, may_vary || !ty.is_logical_pointer(), "a Phi of pointers needs the capability VariablePointers");
    let is_handle =
        matches!(ty.op(), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage) && ty.holds(Thing::Descriptor);
    ensure!(phi, !is_handle || subject.has(Capability::BindlessTextureNV), "a Phi cannot give an image or a sampler");
    (0..phi.operands.len()).step_by(2).try_for_each(|index| subject.expect_type(phi, index, ty))
}
