//! Where the listing scrolls by itself.

use super::guide::Rows;
use crate::code::CodeHandle;
use crate::model::{Focus, Focused, Link, Workbench};
use crate::source::DWELL_MS;
use gloo::timers::callback::Timeout;
use triptych_protocol::{Change, Place, Position};
use yew::prelude::*;

/// The row that a listing opens at. By default it is the code of the first lines, which the editor shows too.
fn opening_row(bench: &Workbench, caret: Option<Focus>, rows: &Rows) -> Option<u32> {
    let (listing, instructions) = (rows.listing(), &rows.module(bench)?.instructions);
    let first_fault =
        || Some(bench.build.validation()?.faults.first().filter(|_| matches!(rows, Rows::Invalid(_)))?.0 as usize);
    let changed = listing.rows.iter().position(|row| row.change != Change::None);
    let at_caret = || {
        let original = Link::new(caret?, &bench.module()?.instructions)?.instruction;
        Some(listing.rows.get(rows.row_of_original(original)? as usize)?.instruction? as usize)
    };
    let highlighted = || {
        let all = instructions.iter().enumerate();
        let lit = all.filter(|(_, each)| each.origin.is_some_and(|at| bench.is_highlighted(at)));
        Some(lit.min_by_key(|(_, each)| !each.in_function)?.0)
    };
    let first_code = || {
        let code = instructions.iter().enumerate().filter(|(_, each)| each.in_function);
        let line = |place: Place| (place.file, place.range.start.line);
        Some(code.min_by_key(|(_, each)| (each.origin.is_none(), each.origin.map(line)))?.0)
    };
    match changed {
        Some(row) => Some(row as u32),
        None => listing.row_of(first_fault().or_else(at_caret).or_else(highlighted).or_else(first_code)? as u32),
    }
}

/// Where a pixel's run leaves the line that it began on, which skips the `main` that wraps a Shadertoy shader.
fn first_telling_step(bench: &Workbench) -> Option<u32> {
    let steps = &bench.trace()?.steps;
    let mut lines = steps.iter().filter_map(|&step| Some((step, bench.origin(step)?.range.start.line)));
    let entry = lines.next().map(|(_, line)| line);
    lines.find(|&(_, line)| Some(line) != entry).map(|(step, _)| step).or(steps.first().copied())
}

/// Scrolls to the code of a new scene or pass, to the inspector's steps, and to the instructions of the source that is pointed at.
#[hook]
pub fn use_following(bench: &Workbench, focused: &Focused, rows: &Rows, handle: &CodeHandle) {
    let Focused { pointer, caret, .. } = *focused;
    let view = handle.clone();
    let reveal_row = move |line| view.reveal(Position { line, column: 0 });

    let (owner, opened, reveal) = (bench.clone(), rows.clone(), reveal_row.clone());
    let listed = (bench.pass().name.clone(), bench.state.lists_vertex);
    let occasion = (bench.build.opened, bench.state.highlights_shown, listed, handle.clone());
    use_effect_with(occasion, move |_| {
        opening_row(&owner, caret, &opened).map(reveal);
    });

    let rows = rows.clone();
    let reveal = move |instruction| {
        rows.row_of_original(instruction).map(&reveal_row);
    };

    let reveal_now = reveal.clone();
    let first_step = first_telling_step(bench);
    let target = bench.current_instruction();
    use_effect_with((target, first_step.is_some()), move |_| {
        target.or(first_step).map(reveal_now);
    });

    // The pointer and the caret are followed apart: falling back from one to the other is no reason to scroll.
    let module = bench.build.module.clone().filter(|_| !bench.build.is_broken());
    let compiled = module.clone();
    let follow = move |focus: Option<Focus>, delay| {
        let focus = focus.filter(|focus| matches!(focus, Focus::Source { .. }));
        let timer = focus.zip(module).map(|(focus, module)| {
            Timeout::new(delay, move || {
                Link::new(focus, &module.instructions).inspect(|link| reveal(link.instruction));
            })
        });
        move || drop(timer)
    };
    let follow_caret = follow.clone();
    use_effect_with(pointer, move |&focus| follow(focus, DWELL_MS));
    use_effect_with((caret, compiled), move |&(focus, _)| follow_caret(focus, 0));
}
