//! Calls of the functions of `coopvecNV`.

use super::cooperative_call::{Checked, ensure};
use crate::builtins::{Cooperative, VectorArgument};
use crate::check::Checker;
use crate::hir::{Expr, ExprId, VariableId};
use crate::tokens::Span;
use crate::types::{Qualifiers, Ty};

impl Checker<'_> {
    pub(super) fn check_vector_call(
        &mut self,
        kinds: &[VectorArgument],
        arguments: &mut [ExprId],
        span: Span,
    ) -> Checked<()> {
        let mut factor = None;
        for (&kind, argument) in kinds.iter().zip(arguments) {
            match kind {
                VectorArgument::Result | VectorArgument::Vector => {
                    let vector = self.program.types.long_vector(self.program.ty(*argument));
                    let vector = vector.filter(|vector| vector.is_cooperative);
                    let scalar = vector.ok_or_else(|| self.misfit(*argument, "a 'coopvecNV'"))?.scalar;
                    if kind == VectorArgument::Result {
                        self.check_writable(*argument, "pass as 'out' or 'inout'", span.last());
                    } else {
                        ensure(*factor.get_or_insert(scalar) == scalar, "the vectors must have one component type")?;
                    }
                }
                VectorArgument::Scalars => {
                    ensure(self.buffer_argument(*argument)?.is_scalar(), "the array must hold scalars")?
                }
                VectorArgument::Numbers => {
                    let element = self.buffer_argument(*argument)?;
                    ensure(element.is_scalar() || element.is_vector(), "the array must hold scalars or vectors")?;
                }
                VectorArgument::Offset => self.pass_as_offset(argument)?,
                VectorArgument::Stride => self.pass_as(argument, Ty::UINT)?,
                VectorArgument::Constant(scalar) => {
                    self.pass_as(argument, Ty::scalar(scalar))?;
                    let fault = "its interpretations, sizes, layout and 'transpose' must be constant";
                    ensure(self.program.is_constant(*argument), fault)?;
                }
            }
        }
        Ok(())
    }

    /// glslang takes a vector from a built-in through a temporary. This puts it in place, and gives it with the target.
    pub(super) fn result_by_copy(
        &mut self,
        rule: Cooperative,
        arguments: &mut [ExprId],
    ) -> Option<(ExprId, VariableId)> {
        let Cooperative::Vector(_, [VectorArgument::Result, ..]) = rule else { return None };
        let target = arguments[0];
        let Expr { ty, span, .. } = self.program.exprs[target];
        let temporary = self.temporary("tempArg", ty, Qualifiers::default(), span);
        arguments[0] = self.variable(temporary, span);
        Some((target, temporary))
    }
}
