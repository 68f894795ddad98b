//! `--invert-y`: a statement `gl_Position = p` becomes `t = p; t.y = -t.y; gl_Position = t`.

use spirv::BuiltIn;

use super::Checker;
use crate::config::{Stage, Switches};
use crate::hir::{Expr, ExprId, ExprKind, StmtKind, UnaryOp};
use crate::tokens::Span;
use crate::types::{Qualifiers, Ty};

impl Checker<'_> {
    /// The statement that consists of an expression.
    #[inline]
    pub(super) fn expression_statement(&mut self, expr: ExprId) -> StmtKind {
        let inverted = self.config.has(Switches::INVERT_Y).then(|| self.inverted_assignment(expr));
        inverted.flatten().unwrap_or(StmtKind::Expr(expr))
    }

    #[cold]
    fn inverted_assignment(&mut self, expr: ExprId) -> Option<StmtKind> {
        let Expr { kind: ExprKind::Assign(None, target, value), ty, span, anchor, .. } = self.program.exprs[expr]
        else {
            return None;
        };
        let is_whole = matches!(self.program.exprs[target].kind, ExprKind::Variable(_) | ExprKind::Member(..));
        let is_position =
            self.program.declared_qualifiers(target)?.built_in?.row().decoration == Some(BuiltIn::Position);
        if !is_whole
            || !is_position
            || !matches!(self.config.stage, Stage::Vertex | Stage::TessEvaluation | Stage::Geometry)
        {
            return None;
        }
        let qualifiers = Qualifiers { precision: self.program.exprs[value].precision, ..Qualifiers::default() };
        let at = Span::token(anchor);
        let position = self.body.position.unwrap_or_else(|| self.temporary("", ty, qualifiers, at));
        self.body.position = Some(position);

        let whole = self.variable(position, at);
        let y = self.swizzle(whole, [1].into_iter().collect(), at);
        let negated = self.add(ExprKind::Unary(UnaryOp::Negate, y), Ty::FLOAT, span, anchor);
        self.program.exprs[negated].precision = self.program.exprs[y].precision;
        self.program.inversions.push((negated, value));
        let steps = [(whole, value), (y, negated), (target, whole)].map(|(target, value)| {
            let step = self.add(ExprKind::Assign(None, target, value), self.program.ty(target), span, anchor);
            self.add_statement(StmtKind::Expr(step), span)
        });
        Some(StmtKind::Block(self.program.stmt_lists.add(&steps)))
    }
}
