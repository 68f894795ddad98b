//! Writes out a loop whose rounds can be counted, if it is short or asks to be unrolled.

use rustc_hash::FxHashMap;
use triptych_ir::{Block, Function, Id, Instruction, Result};
use triptych_spirv::{LoopControl, Op};

use super::prune;
use crate::context::{Context, make_copy};
use crate::evaluate::evaluate;
use crate::shape::{Shape, jump, phis, phis_mut, remove_merge, set_jump, size, value_from};
use crate::substitution::copy_blocks;

/// The instructions of all rounds together, before they are folded.
const MOST_UNASKED: usize = 96;
const MOST_ASKED: usize = 20_000;
/// How deep the expressions for the counter and the condition may be.
const DEEPEST: u32 = 4;

/// A loop that is left only by its header, and has no `continue`.
struct Loop {
    header: usize,
    merge: usize,
    /// The labels of the block before it, of its first block after the header, and of its last.
    before: Id,
    body: Id,
    last: Id,
}

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    if function.blocks.iter().all(|block| block.continue_target().is_none()) {
        return Ok(false);
    }
    let shape = Shape::new(function)?;
    // From the last to the first, so that the indices that are still needed hold. Outer loops wait for the next round.
    let mut first_changed = usize::MAX;
    for header in (0..function.blocks.len()).rev() {
        let Some(found) = find(function, &shape, header, first_changed) else { continue };
        if let Some(rounds) = count_rounds(context, &function.blocks[header..found.merge], &found) {
            unroll(context, function, &found, rounds)?;
            first_changed = header;
        }
    }
    if first_changed != usize::MAX {
        prune::run(function)?;
    }
    Ok(first_changed != usize::MAX)
}

fn find(function: &Function, shape: &Shape, header: usize, first_changed: usize) -> Option<Loop> {
    let block = &function.blocks[header];
    let continuing = shape.continue_of(block)?;
    let merge =
        shape.merge_of(block).filter(|merge| (header + 1..first_changed).contains(merge) && continuing < *merge)?;
    let &[before, last] = shape.graph.predecessors(header) else { return None };
    let body = block.branch_targets().find(|target| Some(*target) != block.merge_target())?;
    let fits = (header + 1..merge).contains(&last)
        && shape.is_reachable[last]
        && jump(&function.blocks[last]).is_some()
        && shape.graph.predecessors(merge) == [header]
        && shape.is_only_run_into(function, continuing, header);
    fits.then(|| Loop { header, merge, before: function.blocks[before].label, body, last: function.blocks[last].label })
}

/// Runs the loop's counters until the condition fails. `None` if it cannot, or if the copies would be too many.
fn count_rounds(context: &Context, blocks: &[Block], found: &Loop) -> Option<usize> {
    let header = blocks.first()?;
    let control =
        header.merge()?.enumerant::<LoopControl>(2).ok().filter(|it| !it.contains(LoopControl::DONT_UNROLL))?;
    let most = if control.contains(LoopControl::UNROLL) { MOST_ASKED } else { MOST_UNASKED } / size(blocks);
    let [condition, yes, _] =
        header.terminator().filter(|it| it.op == Op::BranchConditional && context.has_room())?.ids().ok()?;

    let instructions = blocks.iter().flat_map(|block| &block.instructions);
    let mut run = Run {
        context,
        definitions: instructions.filter_map(|it| Some((it.result?, it))).collect(),
        counters: FxHashMap::default(),
    };
    let mut from = found.before;
    for round in 0..=most {
        run.counters =
            phis(header).filter_map(|phi| Some((phi.result?, run.value(value_from(phi, from)?, DEEPEST)?))).collect();
        if (run.value(condition, DEEPEST)? != [0]) != (yes == found.body) {
            return Some(round);
        }
        from = found.last;
    }
    None
}

struct Run<'a> {
    context: &'a Context,
    definitions: FxHashMap<Id, &'a Instruction>,
    /// The phis of the header whose values are known in this round.
    counters: FxHashMap<Id, Vec<u64>>,
}

impl Run<'_> {
    fn value(&self, id: Id, depth: u32) -> Option<Vec<u64>> {
        let computed = || {
            let depth = depth.checked_sub(1).filter(|_| self.context.is_plain(id))?;
            evaluate(self.context, self.definitions.get(&id).filter(|it| it.op != Op::Phi)?, &|operand| {
                self.value(operand, depth)
            })
        };
        self.counters.get(&id).cloned().or_else(|| self.context.module.constant_components(id)).or_else(computed)
    }
}

/// The first copy of the header keeps its label, for what comes before. The last keeps its values, for what follows.
fn unroll(context: &mut Context, function: &mut Function, found: &Loop, rounds: usize) -> Result<()> {
    let original = &function.blocks[found.header..found.merge];
    let (header, onward) = (&original[0], function.blocks[found.merge].label);
    let carried = |from: Id| phis(header).map(move |phi| value_from(phi, from).ok_or_else(|| phi.malformed()));
    let mut values = carried(found.before).collect::<Result<Vec<Id>>>()?;

    let mut label = header.label;
    let mut blocks = Vec::new();
    for _ in 0..rounds {
        let mut ids = FxHashMap::from_iter([(header.label, label)]);
        let mut copies = copy_blocks(context, original, &mut ids);
        let new = |id: Id| ids.get(&id).copied().unwrap_or(id);
        straighten(&mut copies[0], &values, new(found.body));
        label = context.module.fresh_id();
        copies.iter_mut().filter(|copy| copy.label == new(found.last)).for_each(|last| set_jump(last, label));
        values = carried(found.last).map(|value| value.map(new)).collect::<Result<_>>()?;
        blocks.extend(copies);
    }
    let mut last = header.clone();
    let first_label = std::mem::replace(&mut last.label, label);
    straighten(&mut last, &values, onward);
    blocks.push(last);

    for phi in phis_mut(&mut function.blocks[found.merge]) {
        phi.replace_ids(|id| if id == first_label { label } else { id });
    }
    function.blocks.splice(found.header..found.merge, blocks);
    Ok(())
}

/// Makes a copy of the header an ordinary block, whose phis have these values.
fn straighten(header: &mut Block, values: &[Id], onward: Id) {
    for (phi, value) in phis_mut(header).zip(values) {
        make_copy(phi, *value);
    }
    remove_merge(header);
    set_jump(header, onward);
}
