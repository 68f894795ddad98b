//! Operands that read the same in a removed and an added row, and yet stand for different things.

use super::Side;
use super::matching::Pair;
use std::collections::HashSet;
use triptych_protocol::{Change, ChangedOperand, Listing};
use triptych_spirv::listing::constant_value;
use triptych_spirv::{Id, Instruction};

/// What an id stands for: a constant's value, or else the instruction that defines it.
fn meaning(side: &Side<'_>, id: Id) -> Option<String> {
    constant_value(&side.module, id).or_else(|| {
        let row = side.listing.rows.get(side.listing.row_of(side.module.definition(id)?.index as u32))?;
        let (_, definition) = side.listing.row_text(*row).split_once(':')?;
        Some(definition.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}

/// The ids that an instruction takes, which are defined by instructions that have no partner in `kept`.
fn changed_ids(sides: [&Side<'_>; 2], kept: &HashSet<Pair>, instruction: Instruction<'_>) -> Vec<Id> {
    let operands = sides[0].module.operands(instruction);
    let ids =
        operands.iter().filter(|operand| operand.kind.is_id()).filter_map(|operand| operand.words.first().copied());
    let definition = |side: &Side<'_>, id| side.module.definition(id).map(|definition| definition.index as u32);
    let is_changed = |&id: &Id| !kept.contains(&(definition(sides[0], id), definition(sides[1], id)));
    ids.filter(|&id| Some(id) != instruction.result()).filter(is_changed).collect()
}

pub fn changed_operands(sides: [&Side<'_>; 2], pairs: &[Pair], listing: &Listing) -> Vec<ChangedOperand> {
    let kept: HashSet<Pair> = pairs.iter().copied().collect();
    let rows: Vec<_> = (0..).zip(&listing.rows).collect();
    let mut changed = Vec::new();
    for hunk in rows.split(|(_, row)| row.change == Change::None) {
        let instructions = |change, side: usize| {
            let rows = hunk.iter().filter(move |(_, row)| row.change == change);
            rows.filter_map(move |(at, row)| Some((*at, sides[side].module.instruction(row.instruction? as usize)?)))
        };
        for (old_row, old) in instructions(Change::Removed, 0) {
            let Some((new_row, _)) = instructions(Change::Added, 1).find(|(_, new)| new.words == old.words) else {
                continue;
            };
            for id in changed_ids(sides, &kept, old) {
                let mark = |(row, side)| Some(ChangedOperand { row, id, meaning: meaning(side, id)? });
                changed.extend([old_row, new_row].into_iter().zip(sides).filter_map(mark));
            }
        }
    }
    changed
}
