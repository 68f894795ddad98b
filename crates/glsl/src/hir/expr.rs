//! Expressions.

use la_arena::Idx;

use super::{FunctionId, List, VariableId};
use crate::builtins::BuiltinId;
use crate::fold::Value;
pub use crate::syntax::BinaryOp;
use crate::tokens::Span;
use crate::types::{Precision, Ty};

pub type ExprId = Idx<Expr>;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub precision: Precision,
    /// The precision that a built-in computes at, where that is not its result's.
    pub operation_precision: Precision,
    pub traits: Traits,
    pub span: Span,
    /// The token whose line stands for the expression: its operator, or its closing bracket.
    pub anchor: u32,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// Constant once specialisation constants are set.
        const SPECIALIZED = 1;
        const NON_UNIFORM = 2;
        /// It contributes to a `precise` value.
        const PRECISE = 4;
        /// A number as written, not a folded one.
        const LITERAL = 8;
        /// A conversion to a type that can only be stored, which has no instruction for a change of sign.
        const RESIZES_ONLY = 16;
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Error,
    /// All its scalars, in order.
    Constant(List<Value>),
    /// An array or struct that is zero throughout.
    Zero,
    /// An index into the program's strings.
    String(u32),
    Variable(VariableId),
    /// A function that a built-in is given to call.
    Function(FunctionId),
    /// A member of a struct, of a block, or of the block behind a reference.
    Member(ExprId, u32),
    Index(ExprId, ExprId),
    Swizzle(ExprId, Swizzle),
    Unary(UnaryOp, ExprId),
    /// `++` or `--`.
    Step {
        op: BinaryOp,
        target: ExprId,
        postfix: bool,
    },
    Binary(BinaryOp, ExprId, ExprId),
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Select(ExprId, ExprId, ExprId),
    Comma(List<ExprId>),
    /// Changes the component type and keeps the shape, or casts to or from a handle.
    Convert(ExprId),
    /// `nonuniformEXT(x)`.
    NonUniform(ExprId),
    /// The arguments already have the component types that they fill.
    Construct(List<ExprId>),
    Call(FunctionId, List<ExprId>),
    Builtin(BuiltinId, List<ExprId>),
    /// The length of an array that is sized at run time, of a long vector, or of one invocation's share of a cooperative matrix.
    Length(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    Complement,
}

impl BinaryOp {
    pub fn is_arithmetic(self) -> bool {
        self as u8 <= BinaryOp::Remainder as u8
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
    }

    pub fn is_comparison(self) -> bool {
        (BinaryOp::Less as u8..=BinaryOp::NotEqual as u8).contains(&(self as u8))
    }

    pub fn is_equality(self) -> bool {
        matches!(self, BinaryOp::Equal | BinaryOp::NotEqual)
    }
}

/// Up to four components of a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swizzle {
    components: [u8; 4],
    len: u8,
}

impl Swizzle {
    pub fn components(&self) -> &[u8] {
        &self.components[..usize::from(self.len)]
    }

    pub fn repeats(&self) -> bool {
        let components = self.components();
        (1..components.len()).any(|index| components[..index].contains(&components[index]))
    }
}

impl FromIterator<u8> for Swizzle {
    fn from_iter<I: IntoIterator<Item = u8>>(components: I) -> Self {
        let mut swizzle = Swizzle::default();
        for (slot, component) in swizzle.components.iter_mut().zip(components) {
            *slot = component;
            swizzle.len += 1;
        }
        swizzle
    }
}
