//! Statements. Unless scopes are kept, a declaration leaves only the assignment of its initialiser.

use la_arena::Idx;

use super::{ExprId, List, VariableId};
use crate::tokens::Span;

pub type StmtId = Idx<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Expr(ExprId),
    Block(List<StmtId>),
    /// A block in braces or a loop, where scopes are kept.
    Scope(StmtId),
    /// Where a variable or constant comes into scope, if scopes are kept.
    Declare(VariableId),
    If {
        condition: ExprId,
        then: Option<StmtId>,
        otherwise: Option<StmtId>,
        control: Control,
    },
    /// The labels stand directly in the body.
    Switch {
        selector: ExprId,
        body: List<StmtId>,
        control: Control,
    },
    /// `None` is `default`.
    Case(Option<i64>),
    Loop {
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: Option<StmtId>,
        test_first: bool,
        /// The token of its `for` or `while`.
        keyword: u32,
        /// The `Declare` of a variable that its condition declares.
        declaration: Option<StmtId>,
        control: Control,
    },
    Return(Option<ExprId>),
    Jump(Jump),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Discard,
    Demote,
    TerminateInvocation,
    IgnoreIntersection,
    TerminateRay,
}

/// What attributes ask of a selection, loop or function: bits of SPIR-V's control mask, some with an operand.
#[derive(Clone, Debug, Default)]
pub struct Control {
    pub mask: u32,
    /// Each with its bit, in the order of the bits.
    pub operands: Vec<(u32, u32)>,
}
