//! The order in which functions are optimised.

use rustc_hash::FxHashMap;
use triptych_ir::{Function, Id, Instruction, Module};

/// The functions that the entry points can reach, each after those that it names.
pub fn callees_first(module: &Module) -> Vec<Id> {
    let mut unvisited: FxHashMap<Id, &Function> =
        module.functions.iter().map(|function| (function.id, function)).collect();
    let mut order = Vec::new();
    for root in module.preamble.entry_points.iter().filter_map(|entry_point| entry_point.id(1).ok()) {
        let mut open = Vec::from_iter(unvisited.remove(&root).map(named));
        while let Some((caller, ids)) = open.last_mut() {
            match ids.find_map(|id| unvisited.remove(&id)) {
                Some(callee) => open.push(named(callee)),
                None => {
                    order.push(*caller);
                    open.pop();
                }
            }
        }
    }
    order
}

fn named(function: &Function) -> (Id, impl Iterator<Item = Id>) {
    (function.id, function.instructions().flat_map(Instruction::operand_ids))
}
