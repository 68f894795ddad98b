//! The optimised module, linked to the source that its instructions came from.

use crate::compile::present;
use std::collections::BTreeSet;
use std::rc::Rc;
use triptych_protocol::{Optimise, Optimised, Place};
use triptych_scene::Scene;
use triptych_spirv::{Module, Op, bytes_from_words};

pub fn optimise(Optimise { words, places }: &Optimise) -> Result<Rc<Optimised>, String> {
    let optimised = triptych_optimise::optimise(words).map_err(|error| error.message)?;
    let program = Scene::from_module("", bytes_from_words(&optimised.words)).program(0);
    let presented = present(&program, triptych_pipeline::build_opened(&program)).module;
    let mut module = presented.and_then(Rc::into_inner).ok_or("the result cannot be read")?;
    for (instruction, origin) in module.instructions.iter_mut().zip(&optimised.origins) {
        instruction.origin = origin.and_then(|origin| *places.get(origin as usize)?);
    }

    let original = Module::split(words).map_err(|error| error.to_string())?;
    let code = module.instructions.iter().zip(&optimised.origins).filter(|(instruction, _)| instruction.in_function);
    let survivors = survivors(&original, code.filter_map(|(_, origin)| *origin).collect());
    let vanished = vanished(&original, &survivors, places);
    Ok(Rc::new(Optimised { module: Rc::new(module), origins: optimised.origins, vanished }))
}

/// The instructions that are left, with the functions whose work is, and the calls to those.
fn survivors(original: &Module<'_>, mut left: BTreeSet<u32>) -> BTreeSet<u32> {
    loop {
        let known = left.len();
        let mut function = None;
        for instruction in original.instructions() {
            let index = instruction.index as u32;
            if instruction.is(Op::Function) {
                function = Some(index);
            }
            let callee = original.definition(instruction.argument(0)).filter(|_| instruction.is(Op::FunctionCall));
            if left.contains(&index) || callee.is_some_and(|callee| left.contains(&(callee.index as u32))) {
                left.extend(function.into_iter().chain([index]));
            }
        }
        if left.len() == known {
            return left;
        }
    }
}

/// The expressions and statements in which nothing that survived begins.
fn vanished(original: &Module<'_>, survivors: &BTreeSet<u32>, places: &[Option<Place>]) -> Vec<Place> {
    let place = |index: usize| *places.get(index)?;
    let starts = BTreeSet::from_iter(
        survivors.iter().filter_map(|index| place(*index as usize)).map(|it| (it.file, it.range.start)),
    );
    let is_empty = |Place { file, range }: &Place| {
        range.start < range.end && starts.range((*file, range.start)..(*file, range.end)).next().is_none()
    };
    // A variable that became a value is still read, so its name is dimmed only with the statement around it.
    let only_names =
        |op: Op| matches!(op, Op::Load | Op::AccessChain | Op::Variable | Op::FunctionParameter | Op::Label);
    let code = original.instructions().skip_while(|instruction| !instruction.is(Op::Function));
    let mut found = Vec::from_iter(
        code.filter(|it| !it.op().is_some_and(only_names)).filter_map(|it| place(it.index)).filter(is_empty),
    );
    found.sort_by_key(|it| (it.file, it.range.start, std::cmp::Reverse(it.range.end)));
    found.dedup_by(|inner, outer| inner.file == outer.file && outer.range.covers(inner.range));
    found
}
