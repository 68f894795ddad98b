//! Which variables the source can name at a step. SPIR-V declares all of a function's at its start, so this goes by
//! where their declarations stand.

use crate::model::Workbench;
use triptych_protocol::{Place, Role, Scope, Value};

/// A variable ends with the innermost `if`, `switch` or loop that holds its declaration.
fn is_visible(bench: &Workbench, declared: Place, here: Place, is_returning: bool) -> bool {
    if declared.file != here.file {
        return true;
    }
    let instructions = bench.module().into_iter().flat_map(|module| &module.instructions);
    let statements = instructions.filter(|each| each.role == Role::Merge).filter_map(|each| each.origin);
    let mut around = statements.filter(|each| each.file == declared.file && each.range.covers(declared.range));
    let is_declared = is_returning || declared.range.start <= here.range.end;
    is_declared && around.all(|statement| statement.range.covers(here.range))
}

pub fn visible_variables<'a>(bench: &'a Workbench, scope: &'a Scope) -> impl Iterator<Item = &'a (String, Value)> {
    let here = scope.instruction.and_then(|instruction| bench.origin(instruction)).filter(|_| !bench.is_listing());
    let is_returning = scope.instruction.is_some_and(|instruction| bench.build.role(instruction) == Role::Return);
    let is_shown = move |index: usize| {
        let declared = scope.declarations.get(index).and_then(|&instruction| bench.origin(instruction));
        declared.zip(here).is_none_or(|(declared, here)| is_visible(bench, declared, here, is_returning))
    };
    scope.variables.iter().enumerate().filter(move |(index, _)| is_shown(*index)).map(|(_, variable)| variable)
}
