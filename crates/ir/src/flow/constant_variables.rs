//! The variables that hold one and the same constant whenever they are read. That is how compilers write a lookup table,
//! because only a variable can be indexed by a value.

use rustc_hash::FxHashMap;
use triptych_spirv::{Op, OpClass, StorageClass};

use super::{Dominators, Graph};
use crate::{Id, Instruction, InstructionSet, Module, Operand};

/// Where an instruction stands, by indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    function: usize,
    block: usize,
    instruction: usize,
}

struct Usage {
    storage: StorageClass,
    initializer: Option<Id>,
    /// The one constant that is stored in all of it, and where, in order. An unrolled loop repeats its store.
    stored: Option<Id>,
    stores: Vec<Position>,
    loads: Vec<Position>,
    /// Whether anything else is done with it.
    escapes: bool,
}

/// Each local or private variable that is only ever read as one constant, with that constant. The constant is its
/// initialiser, or else what all its stores write, one of them before each load.
pub fn constant_variables(module: &Module, entry_point: Id) -> FxHashMap<Id, Id> {
    let mut dominators: FxHashMap<usize, Option<Dominators>> = FxHashMap::default();
    let mut comes_before = |store: Position, load: Position| {
        if store.block == load.block {
            return store.instruction < load.instruction;
        }
        let make = || Graph::new(&module.functions[store.function]).ok().map(|graph| Dominators::new(&graph));
        let dominators = dominators.entry(store.function).or_insert_with(make);
        dominators.as_ref().is_some_and(|dominators| dominators.dominates(store.block, load.block))
    };
    // A store in the entry point's first block, before any call, comes before all that other functions do.
    let entry = module.functions.iter().position(|function| function.id == entry_point);
    let first_block = entry.and_then(|entry| module.functions[entry].blocks.first());
    let first_call =
        first_block.and_then(|block| block.instructions.iter().position(|each| each.op == Op::FunctionCall));
    let comes_first = |store: Position| {
        Some(store.function) == entry && store.block == 0 && first_call.is_none_or(|call| store.instruction < call)
    };

    let mut constants = FxHashMap::default();
    for (variable, usage) in usages(module).into_iter().filter(|(_, usage)| !usage.escapes) {
        let constant = match usage.stored {
            None => usage.initializer.filter(|initializer| is_constant(module, *initializer)),
            Some(constant) => {
                let mut precedes = |store: Position, load: Position| {
                    if load.function == store.function {
                        comes_before(store, load)
                    } else {
                        usage.storage == StorageClass::Private && comes_first(store)
                    }
                };
                // To try every store for every load would take quadratic time.
                let is_filled = |load: &Position| {
                    let latest = usage.stores.partition_point(|store| store < load).saturating_sub(1);
                    precedes(usage.stores[latest], *load) || precedes(usage.stores[0], *load)
                };
                usage.loads.iter().all(is_filled).then_some(constant)
            }
        };
        constants.extend(constant.map(|constant| (variable, constant)));
    }
    constants
}

fn is_constant(module: &Module, id: Id) -> bool {
    module.global(id).is_some_and(|global| global.op.class() == OpClass::ConstantCreation)
}

fn is_debug_information(module: &Module, instruction: &Instruction) -> bool {
    let set = || module.instruction_set(instruction.id(0).ok()?);
    instruction.op == Op::ExtInst && set() == Some(InstructionSet::NonSemantic)
}

fn usages(module: &Module) -> FxHashMap<Id, Usage> {
    let mut usages = FxHashMap::default();
    for variable in module.globals().chain(module.code()).filter(|each| each.op == Op::Variable) {
        if let (Some(id), Ok(storage @ (StorageClass::Function | StorageClass::Private))) =
            (variable.result, variable.enumerant(0))
        {
            let initializer = variable.operands.get(1).and_then(Operand::id);
            usages.insert(
                id,
                Usage { storage, initializer, stored: None, stores: Vec::new(), loads: Vec::new(), escapes: false },
            );
        }
    }
    // The variable that each pointer leads into. Only a phi can use a pointer before it is made, so phis come last.
    let mut roots: FxHashMap<Id, Id> = usages.keys().map(|id| (*id, *id)).collect();
    let (phis, others): (Vec<_>, Vec<_>) = positions(module).partition(|(_, instruction)| instruction.op == Op::Phi);
    for (position, instruction) in others.into_iter().chain(phis) {
        for (index, operand) in instruction.operands.iter().enumerate() {
            let Some(pointer) = operand.id() else { continue };
            let Some((root, usage)) = roots.get(&pointer).and_then(|root| Some((*root, usages.get_mut(root)?))) else {
                continue;
            };
            let stored = instruction
                .operands
                .get(1)
                .and_then(Operand::id)
                .filter(|value| pointer == root && is_constant(module, *value));
            match (instruction.op, index, stored) {
                (Op::AccessChain | Op::InBoundsAccessChain, 0, _) => roots.extend(instruction.result.zip(Some(root))),
                (Op::Load, 0, _) => usage.loads.push(position),
                (Op::Store, 0, Some(constant)) if usage.stored.is_none_or(|earlier| earlier == constant) => {
                    usage.stored = Some(constant);
                    usage.stores.push(position);
                }
                _ => usage.escapes |= !is_debug_information(module, instruction),
            }
        }
    }
    usages
}

fn positions(module: &Module) -> impl Iterator<Item = (Position, &Instruction)> {
    module.functions.iter().enumerate().flat_map(|(function, definition)| {
        definition.blocks.iter().enumerate().flat_map(move |(block, contents)| {
            let instructions = contents.instructions.iter().enumerate();
            instructions.map(move |(instruction, each)| (Position { function, block, instruction }, each))
        })
    })
}
