//! The rules of each instruction on its own. Most are rows of `signatures`, and the rest are code.

mod algebra;
mod atomic;
pub mod composite;
mod control;
mod cooperative;
mod extended;
mod image;
mod image_operands;
mod memory;
mod rays;
pub mod scopes;
mod signatures;

use triptych_ir::{Instruction, Result};
use triptych_spirv::{Op, OpClass};

use crate::declarations::{constants, narrow, types, variables};
use crate::subject::{Subject, is_type};
use crate::want::Want;
use crate::{Feature, Report};

/// The report takes only what is no plain fault: the features that are needed, and what is not checked.
pub fn check(subject: &Subject<'_>, instruction: &Instruction, report: &mut Report) -> Result<()> {
    let op = instruction.op;
    let may_be_void = matches!(op, Op::Function | Op::FunctionCall | Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
    let is_void = instruction.ty.is_some_and(|ty| subject.is(ty, Op::TypeVoid));
    ensure!(instruction, may_be_void || !is_void, "the result of this {} cannot be void", op.name());
    ensure!(
        instruction,
        instruction.ty.is_none_or(|ty| !subject.is(ty, Op::TypeFunction)),
        "no value has a function's type"
    );

    match op.class() {
        // These are checked with all the others of their kind.
        OpClass::Annotation | OpClass::ModeSetting => return Ok(()),
        OpClass::Debug => return check_debug(subject, instruction),
        OpClass::Extension => extended::check(subject, instruction, report)?,
        OpClass::ConstantCreation => constants::check(subject, instruction)?,
        _ if is_type(op) => types::check(subject, instruction)?,
        _ if variables::is_variable(instruction) => variables::check(subject, instruction)?,
        _ => match check_operation(subject, instruction) {
            Some(outcome) => outcome?,
            None => report.skip(format!("the operands of {}", op.name())),
        },
    }
    scopes::check(subject, instruction)?;
    narrow::check_uses(subject, instruction)?;
    image::check_uses(subject, instruction)?;
    note_features(subject, instruction, report);
    Ok(())
}

/// `None` if there are no rules for it.
pub fn check_operation(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    if let Some(signature) = signatures::of(instruction.op) {
        return Some(check_signature(subject, instruction, signature, 0));
    }
    let families = [
        memory::check,
        composite::check,
        control::check,
        algebra::check,
        image::check,
        atomic::check,
        cooperative::check,
        rays::check,
    ];
    families.into_iter().find_map(|check| check(subject, instruction))
}

/// A signature has what the result must be, if there is one, and then what each id from `first` on must be.
fn check_signature(subject: &Subject<'_>, instruction: &Instruction, signature: &[Want], first: usize) -> Result<()> {
    let mut wants = signature.iter().copied();
    if instruction.ty.is_some() {
        subject.expect_result(instruction, wants.next().unwrap_or(Want::Anything))?;
    }
    let indices = (first..instruction.operands.len()).filter(|index| instruction.operands[*index].id().is_some());
    indices.zip(wants).try_for_each(|(index, want)| subject.expect_operand(instruction, index, want).map(drop))
}

fn check_debug(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    match instruction.op {
        Op::MemberName => {
            crate::decorations::check_member(subject, instruction, instruction.id(0)?, instruction.literal(1)?)
        }
        Op::SourceContinued => {
            let follows =
                subject.before(instruction).next().is_some_and(|it| matches!(it.op, Op::Source | Op::SourceContinued));
            ensure!(instruction, follows, "a SourceContinued must follow a Source");
            Ok(())
        }
        Op::Line => {
            let file = instruction.id(0)?;
            ensure!(instruction, subject.is(file, Op::String), "a file is named by a String, and id {file} is none");
            Ok(())
        }
        _ => Ok(()),
    }
}

fn note_features(subject: &Subject<'_>, instruction: &Instruction, report: &mut Report) {
    if !subject.is_vulkan() {
        return;
    }
    let counts_bits = matches!(
        instruction.op,
        Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract | Op::BitReverse | Op::BitCount
    );
    if counts_bits && subject.operand_type(instruction, 0).is_ok_and(|base| base.width() != Some(32)) {
        report.needs(
            Feature::Maintenance9,
            instruction.error(format!("the Base of this {} must have 32 bits", instruction.op.name())),
        );
    }
    if image_operands::has_offset_outside_gather(instruction) {
        report.needs(Feature::Maintenance8, instruction.error("only a gather can have an offset that is no constant"));
    }
}
