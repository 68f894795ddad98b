//! The checked program: typed, folded, with every name resolved and every conversion explicit.

mod effects;
mod expr;
mod intrinsics;
mod modes;
mod query;
mod stmt;

use std::marker::PhantomData;
use std::ops::Range;

use la_arena::{Arena, Idx};

pub use self::expr::*;
pub use self::intrinsics::*;
pub use self::modes::*;
pub use self::stmt::*;
use crate::extension::ExtensionSet;
use crate::fold::Value;
use crate::name::Name;
use crate::syntax::{self as ast, Tree};
use crate::tokens::Span;
use crate::types::{Qualifiers, Ty, Types};
use crate::version::Version;

pub type VariableId = Idx<Variable>;
pub type FunctionId = Idx<Function>;

/// Which source unit a span counts the tokens of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit(pub u16);

/// All the units of one stage.
#[derive(Debug, Default)]
pub struct Program {
    pub types: Types,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    pub variables: Arena<Variable>,
    pub functions: Arena<Function>,
    pub expr_lists: Pool<ExprId>,
    pub stmt_lists: Pool<StmtId>,
    pub values: Pool<Value>,
    pub strings: Vec<String>,
    /// Every global, used or not, in the order of declaration.
    pub globals: Vec<VariableId>,
    /// The assignments that initialise globals, and their declarations if scopes are kept.
    pub initializers: Vec<(Unit, StmtId)>,
    /// The calls in those assignments, which count as the entry point's.
    pub global_calls: Vec<(FunctionId, Span, Unit)>,
    /// The functions with bodies, in order. Linking drops those that the entry point never reaches.
    pub definitions: Vec<FunctionId>,
    pub entry_point: Option<FunctionId>,
    /// What each unit says of the whole stage. Linking merges that into `modes`.
    pub units: Vec<(Unit, Version, Modes)>,
    pub modes: Modes,
    /// The highest among the units.
    pub version: Option<Version>,
    /// The extensions that the source asked for.
    pub extensions: ExtensionSet,
    /// `gl_EnableOpacityMicromapEXT`, if its extension is asked for.
    pub micromap_switch: Option<VariableId>,
    /// Each negation that `--invert-y` has added, with the position whose y it negates.
    pub inversions: Vec<(ExprId, ExprId)>,
    pub intrinsics: Intrinsics,
}

impl Program {
    /// With room for what a tree usually gives.
    pub fn sized_for(tree: &Tree) -> Program {
        let (exprs, declarators) = (tree.all::<ast::Expr>().len(), tree.all::<ast::Declarator>().len());
        let stmts = tree.all::<ast::Stmt>().len() + declarators;
        Program {
            exprs: Arena::with_capacity(exprs + exprs / 8 + 2 * declarators),
            stmts: Arena::with_capacity(stmts),
            variables: Arena::with_capacity(declarators + tree.all::<ast::Parameter>().len() + 8),
            functions: Arena::with_capacity(tree.all::<ast::Function>().len()),
            expr_lists: Pool(Vec::with_capacity(tree.all::<ast::ExprId>().len())),
            stmt_lists: Pool(Vec::with_capacity(stmts)),
            values: Pool(Vec::with_capacity(exprs / 2)),
            ..Program::default()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// `None` for a block without an instance name, and for an unnamed parameter.
    pub name: Option<Name>,
    pub ty: Ty,
    pub qualifiers: Qualifiers,
    /// A constant's value, or a uniform's initialiser.
    pub value: Option<ExprId>,
    /// Its name in its declaration. A built-in has that of its first use.
    pub span: Span,
    pub unit: Unit,
    /// Whether the language declares it, even if the source does so again.
    pub is_built_in: bool,
    pub is_used: bool,
    /// The declaration in an earlier unit that this one repeats.
    pub merged_into: Option<VariableId>,
}

impl Variable {
    pub fn new(name: Option<Name>, ty: Ty, qualifiers: Qualifiers, span: Span, unit: Unit) -> Self {
        Variable {
            name,
            ty,
            qualifiers,
            value: None,
            span,
            unit,
            is_built_in: false,
            is_used: false,
            merged_into: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub result: Ty,
    pub result_qualifiers: Qualifiers,
    pub parameters: Vec<VariableId>,
    pub body: Option<StmtId>,
    pub control: Control,
    /// Its name, in its definition if it has one.
    pub span: Span,
    /// The token of the `)` that ends its parameters there.
    pub close: u32,
    pub unit: Unit,
    /// Each call that it makes.
    pub calls: Vec<(FunctionId, Span)>,
    /// The definition in another unit that this prototype stands for.
    pub merged_into: Option<FunctionId>,
}

/// Many short lists in one allocation.
#[derive(Debug)]
pub struct Pool<T>(Vec<T>);

#[derive(Debug, PartialEq)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    pub fn add(&mut self, items: &[T]) -> List<T> {
        let start = self.0.len() as u32;
        self.0.extend_from_slice(items);
        List { start, len: items.len() as u32, item: PhantomData }
    }

    pub fn total(&self) -> usize {
        self.0.len()
    }
}

impl<T> std::ops::Index<List<T>> for Pool<T> {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> List<T> {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Part of the list, without a copy.
    pub fn slice(self, start: u32, len: u32) -> List<T> {
        let start = start.min(self.len);
        List { start: self.start + start, len: len.min(self.len - start), item: PhantomData }
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}
