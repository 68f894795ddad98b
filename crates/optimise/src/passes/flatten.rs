//! Turns a branch that only chooses between cheap values into selections.

use triptych_ir::{Block, Function, Id, Instruction, Operand, Result, operands};
use triptych_spirv::{Op, Scalar, SelectionControl};

use super::prune;
use crate::context::Context;
use crate::effect::Freedom;
use crate::shape::{Shape, append, jump, phis, remove_merge, set_jump, value_from};

/// The instructions of an arm, which will run whichever way the branch would have gone.
const MOST_INSTRUCTIONS: usize = 3;

struct Diamond {
    condition: Id,
    /// The block that each side reaches the merge from: an arm, or the header itself.
    sides: [usize; 2],
    merge: usize,
}

pub fn run(context: &mut Context, function: &mut Function) -> Result<bool> {
    let shape = Shape::new(function)?;
    let mut has_changed = false;
    for header in 0..function.blocks.len() {
        if let Some(diamond) = find(context, function, &shape, header) {
            flatten(context, function, header, &diamond)?;
            has_changed = true;
        }
    }
    if has_changed {
        prune::run(function)?;
    }
    Ok(has_changed)
}

fn find(context: &Context, function: &Function, shape: &Shape, header: usize) -> Option<Diamond> {
    let block = &function.blocks[header];
    let control = block.merge()?.operands.get(1)?.enumerant::<SelectionControl>()?;
    let [condition, yes, no] = block.terminator().filter(|it| it.op == Op::BranchConditional)?.ids().ok()?;
    let merge = shape.merge_of(block)?;
    let is_cheap = |arm: &Block| {
        arm.body().len() <= MOST_INSTRUCTIONS && arm.body().iter().all(|it| context.freedom(it) == Freedom::Move)
    };
    let side = |label: Id| match shape.graph.index_of(label)? {
        index if index == merge => Some(header),
        index => {
            let arm = &function.blocks[index];
            (shape.graph.predecessors(index) == [header]
                && arm.merge().is_none()
                && jump(arm) == block.merge_target()
                && is_cheap(arm))
            .then_some(index)
        }
    };
    let can_select = |phi: &Instruction| phi.ty.is_some_and(|ty| context.module.numeric(ty).is_some());
    let fits = !control.contains(SelectionControl::DONT_FLATTEN)
        && shape.graph.predecessors(merge).len() == 2
        && phis(&function.blocks[merge]).all(can_select);
    Some(Diamond { condition, sides: [side(yes)?, side(no)?], merge }).filter(|_| fits && yes != no)
}

fn flatten(context: &mut Context, function: &mut Function, header: usize, diamond: &Diamond) -> Result<()> {
    let Diamond { condition, sides, merge } = *diamond;
    let mut moved = Vec::new();
    for arm in sides.into_iter().filter(|side| *side != header) {
        let count = function.blocks[arm].body().len();
        moved.extend(function.blocks[arm].instructions.drain(..count));
    }

    let labels = sides.map(|side| function.blocks[side].label);
    let count = phis(&function.blocks[merge]).count();
    for phi in function.blocks[merge].instructions.drain(..count) {
        let [Some(yes), Some(no)] = labels.map(|label| value_from(&phi, label)) else { return Err(phi.malformed()) };
        let size = phi.ty.and_then(|ty| context.module.numeric(ty)).map_or(1, |(_, size)| size);
        let mut conditions = condition;
        // Before SPIR-V 1.4, each component needs its own condition.
        if size > 1 && context.module.header.version < 0x0001_0400 {
            let ty = context.module.vector_type(Scalar::BOOL, size);
            let (id, splat) =
                context.value(Op::CompositeConstruct, ty, vec![Operand::Id(condition); size as usize], &phi);
            conditions = id;
            moved.push(splat);
        }
        moved.push(Instruction { op: Op::Select, operands: operands![conditions, yes, no], ..phi });
    }

    let onward = function.blocks[merge].label;
    let block = &mut function.blocks[header];
    append(block, moved);
    remove_merge(block);
    set_jump(block, onward);
    Ok(())
}
