//! Pairs the instructions of two modules that are the same but for the numbers of their ids.
//!
//! Declarations are paired by what they are, in any order, and code by its sequence. That maps ids to ids, and a pair
//! is kept only if its words agree under the map. So where nothing is left unpaired, the modules are the same.

use imara_diff::{Algorithm, Diff, InternedInput};
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use triptych_spirv::{Id, Instruction, Module, Op, OperandKind};

/// The index of an instruction before and after. One that was added or removed has only one.
pub type Pair = (Option<u32>, Option<u32>);

/// A module with keys that do not depend on the numbers of its ids.
struct Keyed<'a> {
    module: &'a Module<'a>,
    /// The first instruction of the first function.
    code: usize,
    /// For each instruction, a key that covers the whole expression that leads to it, and one for itself alone.
    keys: [Vec<u64>; 2],
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The opcode and the operands, less the result, with each id replaced.
fn spelled(module: &Module<'_>, instruction: Instruction<'_>, replace: impl Fn(Id) -> u64) -> Vec<u64> {
    let mut words = vec![instruction.opcode().into()];
    let operands = module.operands(instruction);
    for operand in operands.iter().filter(|operand| operand.kind != OperandKind::IdResult) {
        words.extend(operand.words.iter().map(|&word| if operand.kind.is_id() { replace(word) } else { word.into() }));
    }
    // The interface, which follows a model, a function and a name, is listed in the order of its ids.
    if instruction.is(Op::EntryPoint) {
        let interface = words.len() - operands.len().saturating_sub(3);
        words[interface..].sort_unstable();
    }
    words
}

impl<'a> Keyed<'a> {
    fn new(module: &'a Module<'a>) -> Self {
        let named = module.instructions().filter(|each| each.is(Op::Name));
        let names = named.map(|each| (each.argument(0), each.string(1))).filter(|(_, name)| !name.is_empty());
        let names: HashMap<Id, u64> = names.map(|(id, name)| (id, hash(name))).collect();
        let code = module.instructions().take_while(|each| !each.is(Op::Function)).count();
        let mut keys = [Vec::new(), Vec::new()];
        for instruction in module.instructions() {
            let name = instruction.result().and_then(|id| names.get(&id));
            let both = [true, false].map(|is_deep| {
                let operand = |id| {
                    let at =
                        module.definition(id).map(|definition| definition.index).filter(|at| is_deep || *at < code);
                    names.get(&id).or(at.and_then(|at| keys[0].get(at))).copied().unwrap_or(0)
                };
                name.map_or_else(
                    || hash(spelled(module, instruction, operand)),
                    |name| hash((instruction.opcode(), name)),
                )
            });
            keys.iter_mut().zip(both).for_each(|(keys, key)| keys.push(key));
        }
        Keyed { module, code, keys }
    }

    fn declarations(&self, with_result: bool) -> impl Iterator<Item = Instruction<'a>> {
        self.module.instructions().take(self.code).filter(move |each| each.result().is_some() == with_result)
    }
}

/// Pairs equal keys in the order in which they come.
fn by_key<K: Hash + Eq>(
    before: impl Iterator<Item = (K, usize)>,
    after: impl Iterator<Item = (K, usize)>,
) -> Vec<[usize; 2]> {
    let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
    before.for_each(|(key, old)| waiting.entry(key).or_default().push_back(old));
    after.filter_map(|(key, new)| Some([waiting.get_mut(&key)?.pop_front()?, new])).collect()
}

/// Pairs by the deep keys, and what they leave by the shallow ones.
fn by_sequence(sides: &[Keyed<'_>; 2], [old, new]: [Range<usize>; 2], depth: usize, pairs: &mut Vec<[usize; 2]>) {
    let (Some(before), Some(after)) = (sides[0].keys.get(depth), sides[1].keys.get(depth)) else { return };
    let mut input = InternedInput::default();
    input.update_before(before[old.clone()].iter().copied());
    input.update_after(after[new.clone()].iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let mut next = [old.start, new.start];
    for hunk in diff.hunks() {
        let gaps = [(hunk.before, old.start), (hunk.after, new.start)];
        let gaps = gaps.map(|(gap, start)| start + gap.start as usize..start + gap.end as usize);
        pairs.extend((next[0]..gaps[0].start).zip(next[1]..).map(<[usize; 2]>::from));
        next = [gaps[0].end, gaps[1].end];
        by_sequence(sides, gaps, depth + 1, pairs);
    }
    pairs.extend((next[0]..old.end).zip(next[1]..).map(<[usize; 2]>::from));
}

/// Which id of the later module each one of the earlier has become.
#[derive(Default)]
struct Renumbering {
    new_of: HashMap<Id, Id>,
    taken: HashSet<Id>,
}

impl Renumbering {
    /// Two ids that have no partner become partners: the user of a changed instruction has not changed itself.
    fn relate(&mut self, old: Id, new: Id) -> bool {
        if !self.new_of.contains_key(&old) && self.taken.insert(new) {
            self.new_of.insert(old, new);
        }
        self.new_of.get(&old) == Some(&new)
    }

    fn agree(&mut self, before: &Module<'_>, [old, new]: [Instruction<'_>; 2]) -> bool {
        old.words[0] == new.words[0]
            && before.operands(old).iter().all(|operand| match &new.words[operand.offset..][..operand.words.len()] {
                [id] if operand.kind.is_id() => self.relate(operand.words[0], *id),
                words => words == operand.words,
            })
    }
}

/// Every instruction of both modules, in the later one's order. What was removed follows what it used to.
pub fn pair_up(before: &Module<'_>, after: &Module<'_>) -> Vec<Pair> {
    let sides = [Keyed::new(before), Keyed::new(after)];
    let [old, new] =
        sides.each_ref().map(|side| side.declarations(true).map(|each| (side.keys[0][each.index], each.index)));
    let mut pairs = by_key(old, new);
    by_sequence(&sides, sides.each_ref().map(|side| side.code..side.keys[0].len()), 0, &mut pairs);

    let instructions = |&[old, new]: &[usize; 2]| Some([before.instruction(old)?, after.instruction(new)?]);
    let mut ids = Renumbering::default();
    for (old, new) in pairs.iter().filter_map(instructions).filter_map(|[old, new]| old.result().zip(new.result())) {
        ids.relate(old, new);
    }
    pairs.retain(|pair| instructions(pair).is_some_and(|pair| ids.agree(before, pair)));

    // Names, decorations and modes follow the ids that they speak of.
    let renumbered = |id| ids.new_of.get(&id).copied().unwrap_or(0).into();
    let old = sides[0].declarations(false).map(|each| (spelled(before, each, renumbered), each.index));
    pairs.extend(by_key(old, sides[1].declarations(false).map(|each| (spelled(after, each, u64::from), each.index))));
    merge(&pairs, sides.each_ref().map(|side| side.keys[0].len()))
}

fn merge(pairs: &[[usize; 2]], [old_count, new_count]: [usize; 2]) -> Vec<Pair> {
    let (mut is_kept, mut old_of) = (vec![false; old_count], vec![None; new_count]);
    for &[old, new] in pairs {
        (is_kept[old], old_of[new]) = (true, Some(old as u32));
    }
    let removed_from =
        |first: u32| (first..old_count as u32).take_while(|old| !is_kept[*old as usize]).map(|old| (Some(old), None));
    let mut merged: Vec<Pair> = removed_from(0).collect();
    for (new, old) in (0..).zip(old_of) {
        merged.push((old, Some(new)));
        merged.extend(old.into_iter().flat_map(|old| removed_from(old + 1)));
    }
    merged
}
