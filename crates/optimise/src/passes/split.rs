//! Gives each member of a local struct, and each element of a short local array, a variable of its own.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Function, Id, Instruction, Operand, Result, Type, operands};
use triptych_spirv::Op;

use crate::context::{Context, declare, statement};
use crate::locals::Locals;
use crate::substitution::Substitution;

const MOST_PARTS: u32 = 100;

/// A new variable, and the type that it holds.
type Part = (Id, Id);

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    let is_aggregate = |id: &Id| {
        context.module.pointer(*id).is_some_and(|(_, ty)| {
            matches!(context.module.ty(ty), Type::Struct(_) | Type::Array { .. })
                && context.module.part_count(ty).is_some_and(|count| count <= MOST_PARTS)
        })
    };
    let mut locals =
        Locals::among(context, function, function.variables().filter_map(|it| it.result).filter(is_aggregate));
    locals.exclude(|path| path.literals(context, 1).is_none());
    // One that is only used whole is better promoted whole.
    let mut wanted: FxHashSet<Id> =
        locals.paths.values().filter(|path| !path.indices.is_empty()).map(|path| path.variable).collect();
    for (_, path) in locals.paths.iter().filter(|(id, path)| path.indices.is_empty() && **id != path.variable) {
        wanted.remove(&path.variable);
    }
    if wanted.is_empty() || !context.has_room() {
        return Ok(false);
    }

    let mut parts = FxHashMap::default();
    let mut declarations = Vec::new();
    for variable in function.variables().filter(|variable| variable.result.is_some_and(|id| wanted.contains(&id))) {
        if let Some((own, variables)) = declare_parts(context, variable) {
            parts.insert(variable.result_id()?, own);
            declarations.extend(variables);
        }
    }
    let mut substitution = Substitution::default();
    for block in &mut function.blocks {
        for instruction in std::mem::take(&mut block.instructions) {
            let pointer = instruction.operand_ids().next();
            match pointer.and_then(|pointer| parts.get(&pointer)) {
                Some(parts) => rewrite(context, instruction, parts, &mut block.instructions, &mut substitution)?,
                None if instruction.result.is_some_and(|id| parts.contains_key(&id)) => {}
                None => block.instructions.push(instruction),
            }
        }
    }
    substitution.apply(function);
    declare(function, declarations);
    Ok(!parts.is_empty())
}

/// `None` if its initialiser cannot be taken apart.
fn declare_parts(context: &mut Context, variable: &Instruction) -> Option<(Vec<Part>, Vec<Instruction>)> {
    let id = variable.result?;
    let (_, whole) = context.module.pointer(id)?;
    let mut parts = (Vec::new(), Vec::new());
    for index in 0..context.module.part_count(whole)? {
        let ty = context.module.part_type(whole, index)?;
        let (part, mut declaration) = context.variable(ty, variable.origin);
        if let Some(start) = variable.operand_ids().next() {
            declaration.operands.push(super::fold::constant_part(context, start, index)?.into());
        }
        parts.0.push((part, ty));
        parts.1.push(declaration);
    }
    Some(parts)
}

fn rewrite(
    context: &mut Context,
    mut user: Instruction,
    parts: &[Part],
    out: &mut Vec<Instruction>,
    substitution: &mut Substitution,
) -> Result<()> {
    match user.op {
        Op::Load => {
            let (values, loads): (Vec<Id>, Vec<_>) =
                parts.iter().map(|&(part, ty)| context.value(Op::Load, ty, operands![part], &user)).unzip();
            out.extend(loads);
            out.push(Instruction {
                op: Op::CompositeConstruct,
                operands: values.into_iter().map(Operand::Id).collect(),
                ..user
            });
        }
        Op::Store => {
            for (index, &(part, ty)) in (0u32..).zip(parts) {
                let (value, extract) = context.value(Op::CompositeExtract, ty, operands![user.id(1)?, index], &user);
                out.extend([extract, statement(Op::Store, operands![part, value], &user)]);
            }
        }
        _ => {
            let index = context.module.constant_index(user.id(1)?);
            let &(part, _) = index.and_then(|index| parts.get(index as usize)).ok_or_else(|| user.malformed())?;
            user.operands.splice(0..2, [part.into()]);
            if user.operands.len() == 1 {
                substitution.insert(user.result_id()?, part);
            }
            out.push(user);
        }
    }
    Ok(())
}
