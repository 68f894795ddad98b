//! Which variables the source can name at a step. SPIR-V declares all of a function's at its start, so this goes by
//! where their declarations stand.

use crate::model::Workbench;
use triptych_protocol::{Instruction, Place, Range, Role, Scope, Value};

/// The text of the `if`, `switch` or loop that the first instruction heads, if it heads one.
fn statement(instructions: &[Instruction]) -> Option<Place> {
    let Instruction { role: Role::Merge(label), origin: Some(keyword), .. } = *instructions.first()? else {
        return None;
    };
    let inside = instructions.iter().take_while(|each| each.id != label).filter_map(|each| each.origin);
    let end = inside.filter(|origin| origin.file == keyword.file).map(|origin| origin.range.end).max()?;
    Some(Place { range: Range { end, ..keyword.range }, ..keyword })
}

/// A variable ends with the innermost of the statements that holds its declaration.
fn is_visible(statements: &[Place], declared: Place, here: Place, is_returning: bool) -> bool {
    if declared.file != here.file {
        return true;
    }
    let mut around = statements.iter().filter(|each| each.file == declared.file && each.range.covers(declared.range));
    let is_declared = is_returning || declared.range.start <= here.range.end;
    is_declared && around.all(|statement| statement.range.covers(here.range))
}

pub fn visible_variables<'a>(bench: &'a Workbench, scope: &'a Scope) -> impl Iterator<Item = &'a (String, Value)> {
    let here = scope.instruction.and_then(|instruction| bench.origin(instruction)).filter(|_| !bench.is_listing());
    let is_returning = scope.instruction.is_some_and(|instruction| bench.build.role(instruction) == Role::Return);
    let instructions = bench.module().filter(|_| here.is_some()).map_or(&[][..], |module| &module.instructions);
    let statements: Vec<Place> = (0..instructions.len()).filter_map(|at| statement(&instructions[at..])).collect();
    let is_shown = move |index: usize| {
        let declared = scope.declarations.get(index).and_then(|&instruction| bench.origin(instruction));
        declared.zip(here).is_none_or(|(declared, here)| is_visible(&statements, declared, here, is_returning))
    };
    scope.variables.iter().enumerate().filter(move |(index, _)| is_shown(*index)).map(|(_, variable)| variable)
}
