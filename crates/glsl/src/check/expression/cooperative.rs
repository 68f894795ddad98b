//! The constructors and operators of cooperative matrices.

use crate::check::Checker;
use crate::extension::Extension::{EXT_cooperative_matrix_maintenance1, NV_cooperative_matrix2};
use crate::hir::{BinaryOp, ExprId, ExprKind};
use crate::tokens::Span;
use crate::types::{CooperativeMatrix, Ty};

impl Checker<'_> {
    /// From one scalar for all its components, or from another matrix.
    pub(super) fn construct_cooperative(
        &mut self,
        ty: Ty,
        target: CooperativeMatrix,
        argument: ExprId,
        span: Span,
    ) -> Result<ExprId, String> {
        let from = self.program.ty(argument);
        if let Some(source) = self.program.types.cooperative_matrix(from) {
            self.check_matrix_conversion(source, target, span)?;
            return Ok(if from == ty {
                argument
            } else {
                self.add(ExprKind::Convert(argument), ty, span, span.last())
            });
        }
        if !from.is_scalar() {
            return Err("it takes one scalar or one cooperative matrix".into());
        }
        let component = self.convert(argument, target.scalar);
        Ok(match self.program.exprs[component].kind {
            constant @ ExprKind::Constant(_) => self.add(constant, ty, span, span.last()),
            _ => self.add_construct(ty, &[component], span),
        })
    }

    pub(super) fn check_matrix_conversion(
        &self,
        from: CooperativeMatrix,
        to: CooperativeMatrix,
        at: Span,
    ) -> Result<(), String> {
        let may_change_role = match (from.role, to.role) {
            (CooperativeMatrix::ANY_USE, _) | (_, CooperativeMatrix::ANY_USE) => false,
            (CooperativeMatrix::ACCUMULATOR, _) => {
                self.has(&[NV_cooperative_matrix2, EXT_cooperative_matrix_maintenance1], at)
            }
            (_, role) => role == CooperativeMatrix::ACCUMULATOR && self.has(&[EXT_cooperative_matrix_maintenance1], at),
        };
        match () {
            _ if !from.may_share_shape(to) => Err("the matrices differ in scope or size".into()),
            _ if from.role != to.role && !may_change_role => {
                Err("a use changes only from or to an accumulator, with GL_EXT_cooperative_matrix_maintenance1".into())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn has_matrix_operators(&self, ty: Ty) -> bool {
        self.program.types.cooperative_matrix(ty).is_some_and(|matrix| !matrix.scalar.is_encoded())
    }

    /// Two matrices of one type combine a component at a time, and one can be scaled. Nothing converts implicitly.
    pub(super) fn matrix_operation_type(&self, op: BinaryOp, left: Ty, right: Ty) -> Option<Ty> {
        let (matrix, other) = if left.is_scalar() { (right, left) } else { (left, right) };
        let fits = match op {
            BinaryOp::Multiply if other == matrix => {
                self.program.types.cooperative_matrix(matrix).is_some_and(|matrix| !matrix.is_first_edition())
            }
            BinaryOp::Multiply => Some(other) == self.program.types.element(matrix),
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Divide => other == matrix,
            _ => false,
        };
        (fits && self.has_matrix_operators(matrix)).then_some(matrix)
    }
}
