//! Follows the values that were never set, in one lane. Moving one is harmless, and compilers do it all the time, so
//! it is a fault only once it is computed with or reaches an output.

use super::moves::for_each_write;
use crate::Shader;
use crate::code::{Action, BUFFER, Operation, Span};

/// How an unset value came to a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It is a variable's own, or an `OpUndef`.
    Unread,
    /// By way of the load at this site.
    Load(u32),
}

pub struct Unset {
    /// For each register; `None` if it is set.
    origins: Vec<Option<Origin>>,
    /// The registers below this one belong to globals that count as set.
    zeroed_below: u32,
}

impl Unset {
    pub fn new(shader: &Shader) -> Unset {
        let globals = shader.code.globals.iter().filter(|global| shader.zeroed_globals && global.address < BUFFER);
        let zeroed_below = globals.map(|global| global.address as u32 + global.len).max().unwrap_or(0);
        Unset { origins: vec![None; shader.code.register_count as usize], zeroed_below }
    }

    pub fn start(&mut self, shader: &Shader) {
        self.origins.fill(None);
        for span in &shader.code.undefined {
            self.origins[span.range()].fill(Some(Origin::Unread));
        }
    }

    pub fn origin(&self, register: usize) -> Option<Origin> {
        self.origins.get(register).copied().flatten()
    }

    pub fn is_set(&self, register: usize) -> bool {
        self.origin(register).is_none()
    }

    pub fn first(&self, span: Span) -> Option<Origin> {
        self.origins[span.range()].iter().find_map(|origin| *origin)
    }

    /// `bits` reads a component of an operand.
    pub fn follow(&mut self, operation: &Operation, bits: impl Fn(Span, usize) -> u64) {
        let forgets = matches!(operation.action, Action::Forget(_)) && operation.result.start >= self.zeroed_below;
        for_each_write(operation, bits, |target, source| {
            let origin = if forgets { Some(Origin::Unread) } else { source.and_then(|source| self.origin(source)) };
            if let Some(target) = self.origins.get_mut(target) {
                *target = origin;
            }
        });
    }

    /// Marks what a load is the first to fetch, and gives the place of the first such scalar in its result.
    pub fn attribute(&mut self, result: Span, site: u32) -> Option<u64> {
        let mut first = None;
        for (at, origin) in (0..).zip(&mut self.origins[result.range()]) {
            if *origin == Some(Origin::Unread) {
                *origin = Some(Origin::Load(site));
                first.get_or_insert(at);
            }
        }
        first
    }
}
