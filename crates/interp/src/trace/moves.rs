//! Which registers an operation fills with what other registers hold, as opposed to computing something.

use crate::code::{Action, Operation, Span};

/// Calls `visit` with each register that an operation writes, and the one that it copies there, if any. Either can be
/// out of range, where it stands for a buffer. `bits` reads a component of an operand.
pub fn for_each_write(
    operation: &Operation,
    bits: impl Fn(Span, usize) -> u64,
    mut visit: impl FnMut(usize, Option<usize>),
) {
    let through =
        |pointer, at: usize| usize::try_from(bits(pointer, 0)).map_or(usize::MAX, |start| start.saturating_add(at));
    if let Action::Store { pointer, value } = operation.action {
        for (at, register) in value.range().enumerate() {
            visit(through(pointer, at), Some(register));
        }
        return;
    }
    for (at, register) in operation.result.range().enumerate() {
        let source = match operation.action {
            Action::Copy(from) => Some(from.at(at)),
            Action::Select([condition, yes, no]) => Some(if bits(condition, at) != 0 { yes } else { no }.at(at)),
            Action::Load { pointer } => Some(through(pointer, at)),
            _ => None,
        };
        visit(register, source);
    }
}
