//! How the cases of a switch may fall into each other.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::Result;

use super::constructs::{Construct, Kind, Structure};

pub fn check(structure: &Structure<'_>) -> Result<()> {
    let mut falls = FxHashMap::default();
    let mut fallen_into = FxHashSet::default();
    for &block in structure.graph.order() {
        let Some(Construct { kind: Kind::Case(case), header }) = structure.construct(block) else { continue };
        let Some(branch) = structure.terminator(block) else { continue };
        let is_other_case = |target: &usize| {
            *target != case
                && Some(*target) != structure.merge(header)
                && structure.graph.predecessors(*target).contains(&header)
        };
        for next in structure.targets(block).filter(is_other_case) {
            let known = falls.insert(case, next);
            ensure!(branch, known.is_none_or(|known| known == next), "a case can fall into only one other");
            ensure!(
                branch,
                known.is_some() || fallen_into.insert(next),
                "two cases fall into block {}",
                structure.label(next)
            );
        }
    }

    for &header in structure.graph.order() {
        if structure.construct(header) == Some(Construct { kind: Kind::Switch, header }) {
            check_order(structure, header, &falls)?;
        }
    }
    Ok(())
}

fn check_order(structure: &Structure<'_>, header: usize, falls: &FxHashMap<usize, usize>) -> Result<()> {
    let Some(switch) = structure.terminator(header) else { return Ok(()) };
    let targets = Vec::from_iter(structure.targets(header));
    for &target in &targets {
        ensure!(
            switch,
            structure.dominators.dominates(header, target),
            "block {} is a case, but can be reached without this Switch",
            structure.label(target)
        );
    }
    let Some((default, cases)) = targets.split_first() else { return Ok(()) };
    let mut cases = cases.to_vec();
    cases.dedup();
    // The default has no place in the order, unless it is a case too.
    let is_default_apart = !cases.contains(default);
    for (index, case) in cases.iter().enumerate() {
        let mut next = falls.get(case);
        if is_default_apart && next == Some(default) {
            next = falls.get(default);
        }
        if let Some(next) = next.filter(|next| cases.get(index + 1) != Some(next)) {
            let [case, next] = [case, next].map(|block| structure.label(*block));
            return Err(
                switch.error(format!("block {case} falls into block {next}, so it must be listed just before it"))
            );
        }
    }
    Ok(())
}
