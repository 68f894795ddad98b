//! Calls of Qualcomm's conversions between arrays, and between arrays and cooperative matrices.

use spirv::{Op, Scope};

use super::cooperative_call::{Checked, ensure};
use crate::check::Checker;
use crate::hir::ExprId;
use crate::tokens::Span;
use crate::types::{ArraySize, Scalar, Ty, TypeArgument};

impl Checker<'_> {
    pub(super) fn check_array_conversion(
        &mut self,
        op: Op,
        source: ExprId,
        between: &mut [ExprId],
        result: ExprId,
        span: Span,
    ) -> Checked<()> {
        self.check_writable(result, "pass as 'out' or 'inout'", span.last());
        match (op, between) {
            (Op::BitCastArrayQCOM, []) => {
                let (from, to) = (self.array_argument(source)?, self.array_argument(result)?);
                let bits =
                    |(scalar, length): (Scalar, Option<u32>)| Some(u64::from(scalar.bits()) * u64::from(length?));
                ensure(
                    bits(from).zip(bits(to)).is_none_or(|(from, to)| from == to),
                    "the arrays must hold as many bits",
                )
            }
            (Op::ExtractSubArrayQCOM, [start]) => {
                self.pass_as(start, Ty::UINT)?;
                ensure(
                    self.array_argument(source)?.0 == self.array_argument(result)?.0,
                    "the arrays must have one element type",
                )
            }
            (Op::CompositeConstructCoopMatQCOM, []) => self.check_rows_as_arrays(result, source),
            (Op::CompositeExtractCoopMatQCOM, []) => self.check_rows_as_arrays(source, result),
            _ => Err("it does not take so many arguments".into()),
        }
    }

    /// Gives the element type, and the length unless that is specialised.
    fn array_argument(&self, argument: ExprId) -> Checked<(Scalar, Option<u32>)> {
        let (types, ty) = (&self.program.types, self.program.ty(argument));
        let array = types.as_array(ty).filter(|array| array.element.is_scalar() && !types.is_unsized(ty));
        let array = array.ok_or_else(|| self.misfit(argument, "an array of numbers"))?;
        let length = types.length(ty).filter(|_| !matches!(array.size, ArraySize::Specialized(..)));
        match array.element.component() {
            Some(scalar @ (Scalar::I32 | Scalar::U32 | Scalar::F32 | Scalar::F16 | Scalar::I8 | Scalar::U8)) => {
                Ok((scalar, length))
            }
            _ => Err("the array cannot hold numbers of this type".into()),
        }
    }

    fn check_rows_as_arrays(&self, matrix: ExprId, array: ExprId) -> Checked<()> {
        let (matrix, (element, _)) = (self.matrix_argument(matrix)?, self.array_argument(array)?);
        let subgroup = TypeArgument::Number(Scope::Subgroup as u32);
        ensure(!matrix.scope.contradicts(subgroup), "the matrix must have the scope of a subgroup")?;
        ensure(
            element == matrix.scalar || element == Scalar::U32,
            "the array must hold 'uint', or the matrix's component type",
        )
    }
}
