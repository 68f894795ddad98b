//! Instructions that leave the control flow as it is.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Id, Instruction, InstructionSet, Module, Type};
use triptych_spirv::{Op, OpClass};

use super::{Change, Replacement, Source};

fn dropping(instruction: &Instruction) -> Option<Change> {
    instruction.origin.map(Change::Drop)
}

/// All but the merge instructions and the terminators.
fn bodies(module: &Module) -> impl Iterator<Item = &Instruction> {
    module.functions.iter().flat_map(|function| &function.blocks).flat_map(|block| block.body())
}

fn is_commentary(module: &Module, instruction: &Instruction) -> bool {
    let set = instruction.id(0).ok().filter(|_| matches!(instruction.op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR));
    set.and_then(|set| module.instruction_set(set)) == Some(InstructionSet::NonSemantic)
}

/// Names stay, because inputs get their values by them.
pub fn drop_debug_information(Source { module, .. }: &Source) -> Vec<Change> {
    let mut changes = Vec::new();
    module.visit(&mut |instruction| {
        let is_debug = instruction.op.class() == OpClass::Debug && !matches!(instruction.op, Op::Name | Op::MemberName);
        if is_debug && instruction.result.is_none() || is_commentary(module, instruction) {
            changes.extend(dropping(instruction));
        }
    });
    changes
}

fn has_effect(module: &Module, instruction: &Instruction) -> bool {
    let gives_nothing = instruction.ty.is_none_or(|ty| matches!(module.ty(ty), Type::Void));
    gives_nothing || instruction.op == Op::FunctionCall || instruction.op.class() == OpClass::Atomic
}

/// Drops the functions, globals and values that no effect of an entry point needs.
pub fn drop_unused(Source { module, .. }: &Source) -> Vec<Change> {
    let mut needs: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    module.visit(&mut |instruction| {
        needs.extend(instruction.result.map(|id| (id, instruction.used_ids().collect())));
    });
    for function in &module.functions {
        let effects = function.instructions().filter(|instruction| has_effect(module, instruction));
        let lines = function.instructions().flat_map(|instruction| &instruction.debug);
        let roots = effects.chain(lines).chain(&function.parameters);
        needs.entry(function.id).or_default().extend(roots.flat_map(|root| root.used_ids().chain(root.result)));
    }
    let preamble = &module.preamble;
    let entry_points = preamble.entry_points.iter().filter_map(|entry_point| entry_point.operand_ids().next());
    let mut waiting =
        Vec::from_iter(entry_points.chain(preamble.execution_modes.iter().flat_map(Instruction::used_ids)));
    let mut used = FxHashSet::default();
    while let Some(id) = waiting.pop() {
        used.insert(id);
        waiting.extend(needs.remove(&id).unwrap_or_default());
    }

    let unused =
        |instruction: &Instruction| instruction.result.filter(|id| !used.contains(id)).and(dropping(instruction));
    let globals = preamble.imports.iter().chain(&preamble.sources).chain(module.globals());
    let mut changes = Vec::from_iter(globals.filter_map(unused));
    for function in &module.functions {
        if used.contains(&function.id) {
            changes.extend(function.instructions().filter_map(unused));
        } else {
            // The fact may be in it.
            let named = FxHashSet::from_iter(function.instructions().flat_map(Instruction::used_ids));
            let body = function.blocks.iter().flat_map(|block| block.body());
            changes.extend(body.filter(|each| each.result.is_some_and(|id| !named.contains(&id))).filter_map(dropping));
            changes.push(Change::DropFunction(function.id));
        }
    }
    changes
}

fn is_data(module: &Module, ty: Id) -> bool {
    matches!(
        module.ty(ty),
        Type::Scalar(_) | Type::Vector { .. } | Type::Matrix { .. } | Type::Array { .. } | Type::Struct(_)
    )
}

/// Drops a store, a call or the like. Zero stands for its result.
pub fn drop_effect(Source { module, .. }: &Source) -> Vec<Change> {
    let change = |effect: &Instruction| match effect.result.filter(|_| effect.ty.is_some_and(|ty| is_data(module, ty)))
    {
        Some(id) => Some(Change::Replace(id, Replacement::Zero)),
        None => dropping(effect),
    };
    bodies(module).filter(|instruction| has_effect(module, instruction)).filter_map(change).collect()
}

/// Replaces a value by the one that it had, or else by zero.
pub fn to_constant(Source { module, values, .. }: &Source) -> Vec<Change> {
    let change = |instruction: &Instruction| {
        let ty = instruction.ty.filter(|ty| is_data(module, *ty))?;
        let observed = instruction.origin.and_then(|origin| values.get(&origin)).cloned();
        let replacement =
            match observed.filter(|(scalar, bits)| module.numeric(ty) == Some((*scalar, bits.len() as u32))) {
                Some((scalar, bits)) => Replacement::Constant(scalar, bits),
                None => Replacement::Zero,
            };
        Some(Change::Replace(instruction.result?, replacement))
    };
    bodies(module).filter_map(change).collect()
}

/// Replaces a value by an operand of the same type, and a load by a value that was stored there.
pub fn to_operand(Source { module, .. }: &Source) -> Vec<Change> {
    let mut stored: FxHashMap<Id, Id> = FxHashMap::default();
    let mut changes = Vec::new();
    for instruction in bodies(module) {
        if let (Op::Store, Ok([pointer, value])) = (instruction.op, instruction.ids()) {
            stored.insert(pointer, value);
        }
        let Some(id) = instruction.result else { continue };
        let operands = instruction.operand_ids().map(|operand| stored.get(&operand).copied().unwrap_or(operand));
        let alike = operands.filter(|operand| *operand != id && module.type_of(*operand) == instruction.ty);
        changes.extend(alike.map(|operand| Change::Replace(id, Replacement::Value(operand))));
    }
    changes
}

/// Drops a capability, an extension, an execution mode or a decoration, or one of several entry points.
pub fn drop_declaration(Source { module, .. }: &Source) -> Vec<Change> {
    let preamble = &module.preamble;
    let entry_points = preamble.entry_points.iter().filter(|_| preamble.entry_points.len() > 1);
    let sections = [&preamble.capabilities, &preamble.extensions, &preamble.execution_modes, &preamble.decorations];
    sections.into_iter().flatten().chain(entry_points).filter_map(dropping).collect()
}

/// The id that is to stand for `value`.
pub fn declare(module: &mut Module, value: Id, replacement: &Replacement) -> Option<Id> {
    let ty = module.type_of(value)?;
    Some(match replacement {
        Replacement::Value(id) => *id,
        Replacement::Zero => module.zero(ty),
        Replacement::Constant(scalar, bits) => {
            match Vec::from_iter(bits.iter().map(|bits| module.scalar_constant(*scalar, *bits)))[..] {
                [only] => only,
                ref parts => module.composite_constant(ty, parts),
            }
        }
    })
}

pub fn replace(module: &mut Module, replaced: &FxHashMap<Id, Id>) {
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        block.instructions.retain(|instruction| instruction.result.is_none_or(|id| !replaced.contains_key(&id)));
        for instruction in &mut block.instructions {
            instruction.replace_ids(|id| replaced.get(&id).copied().unwrap_or(id));
        }
    }
}
