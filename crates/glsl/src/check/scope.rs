//! Nested scopes. Names are dense, so looking one up is indexing.

use crate::hir::VariableId;
use crate::name::Name;
use crate::tokens::Span;
use crate::types::Ty;

#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    Type(Ty),
    /// Its overloads are kept apart.
    Function,
    /// The name of a block, which nothing can use.
    Block,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub name: Name,
    pub symbol: Symbol,
    pub span: Span,
    /// The entry that this one hides.
    hidden: u32,
}

const NONE: u32 = u32::MAX;

pub struct Scopes {
    /// For each name, its innermost entry.
    innermost: Vec<u32>,
    entries: Vec<Entry>,
    /// Where the entries of each scope but the global one start.
    starts: Vec<usize>,
}

impl Scopes {
    pub fn new(names: usize) -> Self {
        Scopes { innermost: vec![NONE; names], entries: Vec::with_capacity(32), starts: Vec::new() }
    }

    pub fn is_global(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn enter(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub fn leave(&mut self) {
        let start = self.starts.pop().unwrap_or(self.entries.len());
        for entry in self.entries.drain(start..).rev() {
            self.innermost[entry.name.index()] = entry.hidden;
        }
    }

    pub fn get(&self, name: Name) -> Option<&Entry> {
        self.entries.get(*self.innermost.get(name.index())? as usize)
    }

    pub fn in_current(&self, name: Name) -> Option<Entry> {
        let index = *self.innermost.get(name.index())? as usize;
        self.entries.get(index).filter(|_| index >= self.starts.last().copied().unwrap_or(0)).copied()
    }

    pub fn insert(&mut self, name: Name, symbol: Symbol, span: Span) {
        if self.innermost.len() <= name.index() {
            self.innermost.resize(name.index() + 1, NONE);
        }
        let hidden = std::mem::replace(&mut self.innermost[name.index()], self.entries.len() as u32);
        self.entries.push(Entry { name, symbol, span, hidden });
    }

    /// Everything in scope, innermost first.
    pub fn visible(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().rev()
    }
}
