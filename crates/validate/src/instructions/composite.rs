//! Making composites, and taking them apart.

use rustc_hash::FxHashSet;
use triptych_ir::{Id, Instruction, Result};
use triptych_spirv::{Capability, Op};

use crate::subject::Subject;
use crate::ty::Ty;
use crate::want::{Class, RESULT, Size, Want, Width};

pub const MOST_INDICES: usize = 255;
const VECTOR: Want = Want::Numbers(Class::Any, Width::Any, Size::Vector);

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    let check = match instruction.op {
        Op::CompositeConstruct => check_construct,
        Op::CompositeConstructReplicateEXT => check_replicate,
        Op::CompositeExtract => check_extract,
        Op::CompositeInsert => check_insert,
        Op::VectorShuffle => check_shuffle,
        Op::CopyLogical => check_logical_copy,
        _ => return None,
    };
    Some(check(subject, instruction))
}

fn check_construct(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.result_type(instruction)?;
    if !result.is_vector() {
        return check_parts(subject, instruction);
    }
    let count = instruction.operands.len();
    ensure!(
        instruction,
        count >= 2 || !result.is(Op::TypeVector) || subject.has(Capability::LongVectorEXT),
        "a vector is constructed from at least two parts"
    );
    let mut total = Some(0);
    for index in 0..count {
        let part = subject.operand_type(instruction, index)?;
        let fits = part.component() == result.component() && !part.is_cooperative_matrix();
        ensure!(instruction, fits, "{result} cannot be made of id {}, which is {part}", instruction.id(index)?);
        total = total.zip(part.size()).map(|(total, size)| total + u64::from(size));
    }
    if let Some((total, size)) = total.zip(result.part_count()) {
        ensure!(instruction, total == size, "the parts have {total} components, and the result has {size}");
    }
    Ok(())
}

/// There must be one operand for each part of the result.
pub fn check_parts(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.result_type(instruction)?;
    let is_composite = result.is(Op::TypeStruct) || result.part(0).is_some() && !result.is(Op::TypeRuntimeArray);
    ensure!(
        instruction,
        is_composite,
        "the result of this {} must be a composite, but it is {result}",
        instruction.op.name()
    );
    let given = instruction.operands.len() as u64;
    let wanted = if result.is_cooperative_matrix() { 1 } else { result.part_count().unwrap_or(given) };
    ensure!(instruction, given == wanted, "{result} has {wanted} parts, and {given} are given");
    for (index, part) in (0..given).filter_map(|index| Some((index, result.part(index)?))) {
        subject.expect_type(instruction, index as usize, part)?;
    }
    Ok(())
}

pub fn check_replicate(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.result_type(instruction)?;
    if result.is(Op::TypeTensorARM) {
        return Ok(());
    }
    let first = result.part(0).ok_or_else(|| instruction.error(format!("{result} has no parts to fill")))?;
    let mut parts = result.members().map(|(_, member)| member).chain([first]);
    parts.try_for_each(|part| subject.expect_type(instruction, 0, part))
}

/// The type that the literals from `first` on lead to.
fn descend<'a>(instruction: &Instruction, mut ty: Ty<'a>, first: usize) -> Result<Ty<'a>> {
    let indices = instruction.literals_from(first)?;
    ensure!(
        instruction,
        (1..=MOST_INDICES).contains(&indices.len()),
        "this {} takes from 1 to {MOST_INDICES} indices",
        instruction.op.name()
    );
    for index in indices.into_iter().map(u64::from) {
        let part = ty.part(index).filter(|_| ty.part_count().is_none_or(|count| index < count));
        ty = part.ok_or_else(|| instruction.error(format!("{ty} has no part {index}")))?;
    }
    Ok(ty)
}

fn check_extract(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    subject.expect_result_type(instruction, descend(instruction, subject.operand_type(instruction, 0)?, 1)?)
}

fn check_insert(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let composite = subject.expect_operand(instruction, 1, RESULT)?;
    subject.expect_type(instruction, 0, descend(instruction, composite, 2)?)
}

fn check_shuffle(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let result = subject.expect_result(instruction, VECTOR)?;
    let mut available = 0;
    for index in 0..2 {
        let vector = subject.expect_operand(instruction, index, VECTOR)?;
        ensure!(instruction, vector.component() == result.component(), "{result} cannot be made of {vector}");
        available += u64::from(vector.size().unwrap_or(u32::MAX));
    }
    let picks = instruction.literals_from(2)?;
    let fits = result.size().is_none_or(|size| size as usize == picks.len());
    ensure!(instruction, fits, "this picks {} components for {result}", picks.len());
    // All ones picks an undefined value.
    match picks.into_iter().find(|pick| *pick != u32::MAX && u64::from(*pick) >= available) {
        Some(pick) => {
            Err(instruction
                .error(format!("the two vectors have {available} components, so there is no component {pick}")))
        }
        None => Ok(()),
    }
}

fn check_logical_copy(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let (result, operand) = (subject.result_type(instruction)?, subject.operand_type(instruction, 0)?);
    ensure!(instruction, result != operand, "a CopyLogical must change the type");
    ensure!(
        instruction,
        match_logically(result, operand, &mut FxHashSet::default()),
        "{operand} and {result} do not have the same parts"
    );
    Ok(())
}

/// `met` has the pairs that need not be compared again.
fn match_logically<'a>(one: Ty<'a>, other: Ty<'a>, met: &mut FxHashSet<(Id, Id)>) -> bool {
    if one == other || !met.insert((one.id, other.id)) {
        return true;
    }
    let (parts, other_parts) = (&one.declaration.operands, &other.declaration.operands);
    let count = match (one.op(), other.op()) {
        (Op::TypeArray, Op::TypeArray) if parts.get(1) == other_parts.get(1) => 1,
        (Op::TypeStruct, Op::TypeStruct) if parts.len() == other_parts.len() => parts.len(),
        _ => return false,
    };
    (0..count).all(|index| {
        one.operand(index).zip(other.operand(index)).is_some_and(|(one, other)| match_logically(one, other, met))
    })
}
