//! Pairs the inputs of each stage with the outputs of the one before, for `--validate-io` and `--lto`.

use super::interface::key;
use crate::config::{Config, Switches};
use crate::hir::{Program, VariableId};
use crate::name::Names;
use crate::report::Diagnostics;
use crate::types::{Qualifiers, Slot, Storage};

pub(super) fn match_stages(stages: &mut [(Config, Program)], names: &Names, diagnostics: &mut [Diagnostics]) {
    for index in 1..stages.len() {
        let [(_, earlier), (config, later)] = &mut stages[index - 1..=index] else { return };
        if config.has(Switches::VALIDATE_IO) {
            let outputs = own(earlier, Storage::Out);
            for input in own(later, Storage::In) {
                let variable = &later.variables[input];
                if variable.is_used && !outputs.iter().any(|&output| feeds(earlier, output, later, input)) {
                    let message = format!("the stage before has no output for '{}'", names.text(key(later, input).0));
                    diagnostics[usize::from(variable.unit.0)].error(variable.span, message);
                }
            }
        }
        if config.has(Switches::DROP_UNUSED_IO) {
            drop_unused(earlier, later);
        }
    }
}

fn own(program: &Program, storage: Storage) -> Vec<VariableId> {
    let is_own = |&global: &VariableId| {
        let variable = &program.variables[global];
        variable.storage() == storage && !variable.is_built_in
    };
    program.globals.iter().copied().filter(is_own).collect()
}

/// Whether the two have one name or one location.
fn feeds(earlier: &Program, output: VariableId, later: &Program, input: VariableId) -> bool {
    let location = earlier.variables[output].qualifiers.layout.get(Slot::Location);
    key(earlier, output).0 == key(later, input).0
        || location.is_some() && location == later.variables[input].qualifiers.layout.get(Slot::Location)
}

/// Blocks stay as they are.
fn drop_unused(earlier: &mut Program, later: &mut Program) {
    for output in own(earlier, Storage::Out) {
        let mut inputs = own(later, Storage::In);
        inputs.retain(|&input| feeds(earlier, output, later, input));
        let is_read = inputs.iter().any(|&input| later.variables[input].is_used);
        let is_captured = earlier.variables[output].qualifiers.layout.has(Slot::XfbOffset);
        if !is_read && !is_captured && !earlier.types.is_block(earlier.variables[output].ty) {
            make_private(earlier, output);
            inputs.into_iter().for_each(|input| make_private(later, input));
        }
    }
}

fn make_private(program: &mut Program, variable: VariableId) {
    let qualifiers = &mut program.variables[variable].qualifiers;
    *qualifiers = Qualifiers { precision: qualifiers.precision, ..Qualifiers::new(Storage::Global) };
}
