//! Sizes the arrays that were declared without one, by the largest index that is used.

use rustc_hash::FxHashMap;

use super::interface::{Key, key};
use crate::config::Config;
use crate::hir::Program;

/// An array of uniforms or buffers is as large as any stage needs it to be.
pub(super) fn share(stages: &mut [(Config, Program)]) {
    let mut largest: FxHashMap<Key, u32> = FxHashMap::default();
    // The first round finds the largest, and the second gives it to the stages that came before.
    for _ in 0..2 {
        for (_, program) in stages.iter_mut() {
            for &global in &program.globals {
                let (variable, key) = (&program.variables[global], key(program, global));
                if let Some(slot) = program.types.open_slot(variable.ty).filter(|_| variable.storage().is_resource()) {
                    let largest = largest.entry(key).or_default();
                    slot.used = slot.used.max(*largest);
                    *largest = slot.used;
                }
            }
        }
    }
}

pub(super) fn settle(program: &mut Program) {
    for (_, slot) in program.types.open_sizes.iter_mut().filter(|(_, slot)| !slot.runtime) {
        slot.size.get_or_insert(slot.used.max(1));
    }
}
