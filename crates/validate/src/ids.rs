//! Each id is defined before it is used, and is the sort of thing that its user takes.

use rustc_hash::FxHashSet;
use triptych_ir::{Id, Instruction, InstructionSet, Result};
use triptych_spirv::{Op, OpClass};

use crate::Report;
use crate::subject::{Subject, is_type};

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    let mut announced = FxHashSet::default();
    for instruction in subject.instructions {
        if instruction.op == Op::TypeForwardPointer {
            announced.extend(instruction.operand_ids().filter(|id| subject.ty(*id).is_some_and(|ty| ty.is_pointer())));
        }
        report.note(check_uses(subject, instruction, &announced));
    }
}

fn check_uses(subject: &Subject<'_>, user: &Instruction, announced: &FxHashSet<Id>) -> Result<()> {
    let name = user.op.name();
    for id in user.used_ids() {
        let definition =
            subject.definition(id).ok_or_else(|| user.error(format!("id {id} is used but never defined")))?;
        let may_come_later = if Some(id) == user.ty {
            false
        } else {
            may_look_ahead(subject, user)
                || matches!(definition.op, Op::Label | Op::Function) && subject.place(user).function.is_some()
                || definition.op == Op::Function && user.op == Op::ExtInst
                || is_type(user.op) && announced.contains(&id)
        };
        ensure!(user, definition.origin < user.origin || may_come_later, "id {id} is used before it is defined");
    }
    if let Some(ty) = user.ty {
        ensure!(user, subject.ty(ty).is_some(), "this {name} has id {ty} as its type, and that is no type");
    }
    if takes_only_values(user.op) {
        user.operand_ids().try_for_each(|id| subject.value_type(user, id).map(drop))?;
    }
    Ok(())
}

fn may_look_ahead(subject: &Subject<'_>, user: &Instruction) -> bool {
    match user.op {
        Op::Name | Op::MemberName | Op::Phi | Op::TypeForwardPointer | Op::ExtInstWithForwardRefsKHR => true,
        // The older sets of debug information may name what comes later, and the non-semantic ones may not.
        Op::ExtInst => user.id(0).ok().and_then(|set| subject.definition(set)).is_some_and(|import| {
            let is_debug =
                import.result.and_then(|id| subject.module.instruction_set(id)) == Some(InstructionSet::NonSemantic);
            is_debug && import.text(0).is_ok_and(|name| !name.starts_with("NonSemantic."))
        }),
        op => matches!(op.class(), OpClass::Annotation | OpClass::ModeSetting),
    }
}

/// The others also take types, labels, functions or strings, and their own rules say where.
fn takes_only_values(op: Op) -> bool {
    let takes_a_type = matches!(
        op,
        Op::SizeOf
            | Op::ConstantSizeOfEXT
            | Op::SpecConstantOp
            | Op::CooperativeMatrixLengthKHR
            | Op::CooperativeMatrixLengthNV
            | Op::UntypedVariableKHR
            | Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
            | Op::UntypedArrayLengthKHR
            | Op::UntypedImageTexelPointerEXT
            | Op::IsNodePayloadValidAMDX
    );
    let takes_a_function = matches!(op, Op::CooperativeMatrixReduceNV | Op::CooperativeMatrixLoadTensorNV);
    let is_structural = matches!(
        op.class(),
        OpClass::Annotation
            | OpClass::Debug
            | OpClass::ModeSetting
            | OpClass::Extension
            | OpClass::ControlFlow
            | OpClass::Function
            | OpClass::Graph
    );
    !(is_type(op) || takes_a_type || takes_a_function || is_structural)
}
