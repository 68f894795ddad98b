//! Precision flows up from operands, and then down into those that have none of their own.

use crate::check::Checker;
use crate::hir::{ExprId, ExprKind};
use crate::types::{Precision, Scalar};

impl Checker<'_> {
    fn takes_precision(&self, expr: ExprId) -> bool {
        let types = &self.program.types;
        types.shape(types.base(self.program.ty(expr))).is_some_and(|shape| shape.scalar.has_precision())
    }

    pub(super) fn highest_precision(&self, operands: &[ExprId]) -> Precision {
        operands.iter().map(|&operand| self.program.exprs[operand].precision).max().unwrap_or_default()
    }

    /// Gives an operation the highest precision of these operands.
    pub(super) fn derive_precision(&mut self, expr: ExprId, from: &[ExprId]) {
        if self.takes_precision(expr) {
            self.program.exprs[expr].precision = self.highest_precision(from);
        }
    }

    /// As [`Self::derive_precision`], and then passes it down.
    pub(super) fn share_precision(&mut self, expr: ExprId, from: &[ExprId]) {
        let precision = self.highest_precision(from);
        self.program.exprs[expr].precision = Precision::None;
        if self.takes_precision(expr) {
            self.propagate_precision(expr, precision);
        }
    }

    #[inline]
    pub(in crate::check) fn propagate_precision(&mut self, expr: ExprId, precision: Precision) {
        if precision != Precision::None && self.program.exprs[expr].precision == Precision::None {
            self.give_precision(expr, precision);
        }
    }

    fn give_precision(&mut self, expr: ExprId, precision: Precision) {
        // A half takes no precision from below, but does from above.
        let takes = self.takes_precision(expr) || self.program.ty(expr).component() == Some(Scalar::F16);
        if !takes {
            return;
        }
        self.program.exprs[expr].precision = precision;
        // The condition of a selection is a `bool`, so it stops this by itself.
        match self.program.exprs[expr].kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) => {}
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) => {
                self.propagate_precision(left, precision);
                self.propagate_precision(right, precision);
            }
            _ => self.program.operands(expr).iter().for_each(|&operand| self.propagate_precision(operand, precision)),
        }
    }
}
