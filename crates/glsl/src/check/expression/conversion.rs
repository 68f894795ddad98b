//! Conversions between scalar types: which are implicit, and the nodes that do them.

use crate::check::Checker;
use crate::extension::Extension::{self, *};
use crate::fold::Values;
use crate::hir::{Expr, ExprId, ExprKind};
use crate::tokens::Span;
use crate::types::{Scalar, Ty};

const EXPLICIT_TYPES: &[Extension] = &[
    EXT_shader_explicit_arithmetic_types_int8,
    EXT_shader_explicit_arithmetic_types_int16,
    EXT_shader_explicit_arithmetic_types_int32,
    EXT_shader_explicit_arithmetic_types_int64,
    EXT_shader_explicit_arithmetic_types_float16,
    EXT_shader_explicit_arithmetic_types_float32,
    EXT_shader_explicit_arithmetic_types_float64,
];

impl Checker<'_> {
    pub(super) fn has_explicit_types(&self, at: Span) -> bool {
        self.has(EXPLICIT_TYPES, at)
    }

    /// Whether a scalar converts implicitly.
    pub(super) fn promotes(&self, from: Scalar, to: Scalar, at: Span) -> bool {
        use Scalar::*;
        if from == to {
            return true;
        }
        if from == Bool || to == Bool || !self.version.at_least(120, 310) {
            return false;
        }
        if from.is_encoded() || to.is_encoded() {
            return match (from, to) {
                (E2M1, E5M2 | E4M3) => true,
                (UE8M0, _) => false,
                _ => from.is_encoded() && to.is_float() && to.bits() > from.bits().max(8),
            };
        }
        let widens = match (from.is_float(), to.is_float()) {
            (true, false) => false,
            (true, true) => to.bits() > from.bits(),
            (false, true) => to.bits() >= from.bits(),
            (false, false) => to.bits() > from.bits() || to.bits() == from.bits() && to.is_unsigned(),
        };
        if !widens {
            return false;
        }
        let is_400 = self.version.number >= 400;
        if self.has_explicit_types(at) && ((from, to) != (I32, U32) || is_400) {
            return true;
        }
        if to.bits() >= 32 && !(from.is_unsigned() && to.is_signed()) && self.has(&[NV_gpu_shader5], at) {
            return true;
        }
        if self.version.is_es() {
            return from.bits() == 32 && to.bits() == 32 && self.has(&[EXT_shader_implicit_conversions], at);
        }
        (to != F64 || is_400 || self.has(&[ARB_gpu_shader_fp64], at))
            && match (from, to) {
                (I8 | U8, _) | (U16 | U32, I32 | I64) => false,
                (I16 | U16, _) => self.has(&[AMD_gpu_shader_int16], at),
                (F16, _) => self.has(&[AMD_gpu_shader_half_float], at),
                (I32, U32) => is_400 || self.has(&[ARB_gpu_shader5], at),
                _ => true,
            }
    }

    /// Whether a value of one type can stand for another.
    pub(in crate::check) fn converts(&self, from: Ty, to: Ty, at: Span) -> bool {
        match (from, to) {
            (Ty::Numeric(from), Ty::Numeric(to)) => from.same_shape(to) && self.promotes(from.scalar, to.scalar, at),
            _ => self.program.same_type(from, to) || self.long_vector_converts(from, to, at),
        }
    }

    /// The scalar type that both operands of an operator convert to.
    pub(super) fn common_scalar(&self, a: Scalar, b: Scalar, at: Span) -> Option<Scalar> {
        if a != b && self.version.is_es() && !self.has(&[EXT_shader_implicit_conversions], at) {
            return None;
        }
        [(a, b), (b, a)].into_iter().find(|&(from, to)| self.promotes(from, to, at)).map(|(_, to)| to)
    }

    /// Converts implicitly, or reports the message made from the two types' names.
    pub(in crate::check) fn coerce(
        &mut self,
        expr: ExprId,
        to: Ty,
        message: fn(&str, &str) -> String,
        span: Span,
        anchor: u32,
    ) -> ExprId {
        let from = self.program.ty(expr);
        if from == Ty::Error || to == Ty::Error {
            return self.poison(span);
        }
        if self.converts(from, to, span) {
            return self.program.types.shape(to).map_or(expr, |shape| self.convert(expr, shape.scalar));
        }
        let (from_name, to_name) = (self.spell(from), self.spell(to));
        let report = self.error(span, message(&from_name, &to_name)).on_line_of(anchor);
        if from.numeric().zip(to.numeric()).is_some_and(|(from, to)| from.same_shape(to)) {
            report.note(format!("convert it with '{to_name}(…)'"));
        }
        self.poison(span)
    }

    /// Changes the scalar type of a scalar, vector or matrix.
    pub(super) fn convert(&mut self, expr: ExprId, to: Scalar) -> ExprId {
        let Expr { ty, span, anchor, .. } = self.program.exprs[expr];
        let Some(from) = self.program.types.shape(ty).filter(|from| from.scalar != to) else { return expr };
        let ty = self.program.types.with_scalar(ty, to);
        if self.program.types.long_vector(ty).is_some_and(|vector| vector.is_cooperative) {
            return self.add(ExprKind::Convert(expr), ty, span, anchor);
        }
        // A type that can only be stored has no constants.
        let can_fold = to.bits() >= 32 || !self.program.types.contains(ty, self.storage_only(span));
        if let Some(values) = self.program.constant(expr).filter(|_| can_fold) {
            let values: Values = values.iter().map(|value| value.convert(from.scalar, to)).collect();
            return self.constant(&values, ty, span);
        }
        let converted = self.add(ExprKind::Convert(expr), ty, span, anchor);
        if from.scalar.is_float() == to.is_float() {
            self.specialize(converted, &[expr]);
        }
        converted
    }

    /// Reinterprets a handle as a number, or the reverse.
    pub(super) fn cast(&mut self, expr: ExprId, to: Ty, span: Span) -> ExprId {
        let is_address = |ty: Ty| ty.is_reference() || ty.is_scalar();
        let kind = match self.program.exprs[expr].kind {
            constant @ ExprKind::Constant(_) if is_address(to) && is_address(self.program.ty(expr)) => constant,
            _ => ExprKind::Convert(expr),
        };
        self.add(kind, to, span, span.last())
    }
}
