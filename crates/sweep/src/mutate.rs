//! A module with one thing changed. Most changes keep each word a plausible one, so that they test the rules and not
//! the parser. A seed always gives the same change.

use fastrand::Rng;
use triptych_spirv::{HEADER_WORDS, Instruction, Module, Op, Operand, OperandKind};

pub fn mutate(words: &[u32], rng: &mut Rng) -> Vec<u32> {
    let Ok(module) = Module::parse(words) else { return words.to_vec() };
    let all = Vec::from_iter(module.instructions());
    loop {
        // Names are many, and little depends on them.
        let chosen = all[rng.usize(..all.len())];
        if (chosen.is(Op::Name) || chosen.is(Op::MemberName)) && rng.u8(..8) > 0 {
            continue;
        }
        let mut parts = Vec::from_iter(all.iter().map(|instruction| instruction.words.to_vec()));
        let index = chosen.index;
        match rng.u8(..20) {
            0..=2 => drop(parts.remove(index)),
            3 => parts.insert(index, chosen.words.to_vec()),
            4 => parts.swap(index, index.saturating_sub(1)),
            5 => {
                let moved = parts.remove(index);
                parts.insert(rng.usize(index.saturating_sub(20)..(index + 20).min(all.len())), moved);
            }
            6..=8 => parts[index][0] = chosen.words[0] & !0xffff | like_opcode(chosen, rng),
            9 if rng.bool() && chosen.words.len() > 1 => {
                parts[index].pop();
                parts[index][0] -= 1 << 16;
            }
            9 => {
                parts[index].push(rng.u32(..module.bound()));
                parts[index][0] += 1 << 16;
            }
            _ => {
                let mut operands = module.operands(chosen);
                operands.retain(|operand| !matches!(operand.kind, OperandKind::IdResult | OperandKind::LiteralString));
                let Some(operand) = rng.choice(operands) else { continue };
                parts[index][operand.offset] = other_word(&module, &all, operand, rng);
            }
        }
        let mutant = [&words[..HEADER_WORDS], &parts.concat()].concat();
        if mutant != words {
            return mutant;
        }
    }
}

/// Another instruction of the same chapter, with a result if this has one.
fn like_opcode(instruction: Instruction<'_>, rng: &mut Rng) -> u32 {
    let shape = |op: Op| (op.class(), op.grammar().has_result(), op.grammar().has_result_type(), op as u32 > 1000);
    let alike = Vec::from_iter(Op::all().filter(|op| Some(shape(*op)) == instruction.op().map(shape)));
    rng.choice(alike).map_or(0, |op| op as u32)
}

fn other_word(module: &Module<'_>, all: &[Instruction<'_>], operand: Operand<'_>, rng: &mut Rng) -> u32 {
    let word = operand.words[0];
    let enumerants = operand.kind.enumerants();
    if operand.kind.is_id() {
        let Some(old) = module.definition(word).filter(|_| rng.u8(..5) > 0) else { return rng.u32(1..module.bound()) };
        let sort = |each: &Instruction<'_>| (each.is(Op::Label), each.result_type().is_some());
        let alike = all.iter().filter(|each| each.result().is_some() && sort(each) == sort(&old));
        let is_near = |each: &&Instruction<'_>| old.is(Op::Label) || each.index < old.index + 8;
        let near = Vec::from_iter(alike.filter(is_near).filter_map(Instruction::result));
        rng.choice(near).unwrap_or(word)
    } else if enumerants.is_empty() {
        [word.wrapping_add(1), word.wrapping_sub(1), word.wrapping_mul(2), word / 2, rng.u32(..5), rng.u32(..80)]
            [rng.usize(..6)]
    } else {
        // The first enumerants are the core's.
        let count = if rng.bool() { enumerants.len() } else { enumerants.len().div_ceil(2) };
        let other = enumerants[rng.usize(..count)].value;
        if operand.kind.is_mask() { word ^ other } else { other }
    }
}
