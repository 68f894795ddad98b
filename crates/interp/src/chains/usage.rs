//! Which registers hold a value for longer than one block.

use rustc_hash::FxHashSet;

use crate::code::{BUFFER, Code, Span};

/// The most registers of a value that are followed one by one: a 4×4 matrix.
pub const LONGEST_SPAN: u32 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Life {
    /// Each block that reads it has written it first, so what it holds in idle lanes never matters.
    #[default]
    Block,
    /// Another block reads it.
    Longer,
    /// It is part of a variable or of a large value, and may be read or written without being named.
    Memory,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub life: Life,
    /// How many operations write it.
    pub writers: u32,
}

pub fn is_short(span: &Span) -> bool {
    span.len <= LONGEST_SPAN
}

/// One for each register.
pub fn survey(code: &mut Code) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); code.register_count as usize];
    let variables = code.globals.iter().chain(code.functions.iter().flat_map(|function| &function.locals));
    let in_registers = variables.filter(|variable| variable.address < BUFFER);
    let mut memory = FxHashSet::from_iter(code.indexed.iter().copied());
    memory.extend(in_registers.map(|variable| Span { start: variable.address as u32, len: variable.len }));

    for block in &mut code.blocks {
        let mut written = FxHashSet::default();
        let accesses =
            code.operations[block.operations.clone()].iter().map(|it| (it.action.operands(), Some(it.result)));
        for (operands, result) in accesses.chain([(Vec::from_iter(block.exit.operand().copied()), None)]) {
            memory.extend(operands.iter().chain(&result).filter(|span| !is_short(span)));
            for register in operands.into_iter().filter(is_short).flat_map(Span::range) {
                if !written.contains(&register) {
                    usages[register].life = Life::Longer;
                }
            }
            for register in result.into_iter().filter(is_short).flat_map(Span::range) {
                written.insert(register);
                usages[register].writers += 1;
            }
        }
    }
    for register in memory.into_iter().flat_map(Span::range) {
        usages[register].life = Life::Memory;
    }
    usages
}
