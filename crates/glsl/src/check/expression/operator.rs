//! Unary, binary, assignment, selection and sequence operators.

use crate::builtins::{Availability, since};
use crate::check::Checker;
use crate::extension::Extension::*;
use crate::fold::{self, Value};
use crate::hir::{BinaryOp, Expr, ExprId, ExprKind, Traits, UnaryOp};
use crate::limits;
use crate::rules::Offence;
use crate::syntax as ast;
use crate::tokens::Span;
use crate::types::{Contents, Numeric, Scalar, Ty};

const INTEGER_OPERATORS: Availability = since(300, 130);
const WHOLE_ARRAYS: Availability = since(300, 120);

/// The type of an operation on two scalars, vectors or matrices, once they have been converted.
fn result_type(op: BinaryOp, left: Numeric, right: Numeric) -> Option<Ty> {
    let scalars = left.is_scalar() && right.is_scalar();
    let componentwise = || match () {
        _ if left.same_shape(right) || right.is_scalar() => Some(Ty::Numeric(left)),
        _ => left.is_scalar().then_some(Ty::Numeric(right)),
    };
    match op {
        _ if left.scalar.is_encoded() || right.scalar.is_encoded() => None,
        _ if op.is_equality() => left.same_shape(right).then_some(Ty::BOOL),
        _ if op.is_logical() => (scalars && left.scalar == Scalar::Bool).then_some(Ty::BOOL),
        _ if left.scalar == Scalar::Bool => None,
        _ if op.is_comparison() => scalars.then_some(Ty::BOOL),
        _ if op.is_shift() => {
            let fits =
                left.scalar.is_integer() && right.scalar.is_integer() && (right.is_scalar() || left.same_shape(right));
            fits.then_some(Ty::Numeric(left))
        }
        BinaryOp::Multiply if left.is_matrix() && !right.is_scalar() => {
            (left.columns == right.rows).then_some(Ty::matrix(left.scalar, right.columns, left.rows))
        }
        BinaryOp::Multiply if left.is_vector() && right.is_matrix() => {
            (left.rows == right.rows).then_some(Ty::vector(left.scalar, right.columns))
        }
        BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide => componentwise(),
        _ => componentwise().filter(|_| left.scalar.is_integer()),
    }
}

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn unary(&mut self, op: ast::UnaryOp, operand: ExprId, span: Span, token: u32) -> ExprId {
        use ast::UnaryOp::*;
        let ty = self.program.ty(operand);
        let fits = |numeric: &Numeric| match op {
            Not => ty == Ty::BOOL,
            BitNot => numeric.scalar.is_integer(),
            _ => numeric.scalar != Scalar::Bool && !numeric.scalar.is_encoded(),
        };
        if op == Plus && self.has_matrix_operators(ty) {
            return operand;
        }
        if op == Negate && self.has_matrix_operators(ty) {
            return self.add(ExprKind::Unary(UnaryOp::Negate, operand), ty, span, token);
        }
        let Some(numeric) = self.program.types.shape(ty).filter(fits) else {
            if ty == Ty::Error {
                return operand;
            }
            let message = format!("'{}' does not apply to '{}'", op.text(), self.spell(ty));
            if op != Plus {
                return self.refuse(span, token, message);
            }
            self.offence(Offence::PlusWithoutNumber, span, message);
            return operand;
        };
        self.require_arithmetic(ty, "computing with", Span::token(token));
        let simple = match op {
            Plus => None,
            Negate => Some(UnaryOp::Negate),
            Not => Some(UnaryOp::Not),
            BitNot => {
                self.require(&INTEGER_OPERATORS, "'~'", Span::token(token));
                Some(UnaryOp::Complement)
            }
            _ => {
                self.check_writable(operand, "change", token);
                let step = if matches!(op, PreIncrement | PostIncrement) { BinaryOp::Add } else { BinaryOp::Subtract };
                let expr = self.add(
                    ExprKind::Step { op: step, target: operand, postfix: matches!(op, PostIncrement | PostDecrement) },
                    ty,
                    span,
                    token,
                );
                self.derive_precision(expr, &[operand]);
                self.inherit_non_uniform(expr, &[operand]);
                return expr;
            }
        };
        let Some(op) = simple else { return operand };
        let expr = match self.program.constant(operand) {
            Some(values) => self.constant(&fold::unary(op, values, numeric.scalar), ty, span),
            None => self.add(ExprKind::Unary(op, operand), ty, span, token),
        };
        self.derive_precision(expr, &[operand]);
        self.inherit_non_uniform(expr, &[operand]);
        if !numeric.scalar.is_float() {
            self.specialize(expr, &[operand]);
        }
        expr
    }

    #[inline(never)]
    pub(in crate::check) fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
        token: u32,
    ) -> ExprId {
        if self.is_poisoned(&[left, right]) {
            return self.poison(span);
        }
        let types = (self.program.ty(left), self.program.ty(right));
        self.check_operator(op, types.0, types.1, token);
        let expr = match types {
            (Ty::Numeric(a), Ty::Numeric(b)) if a.scalar.is_encoded() || b.scalar.is_encoded() => None,
            (Ty::Numeric(a), Ty::Numeric(b)) => self.numeric_binary(op, (left, a), (right, b), span, token),
            (Ty::Reference(_), _) | (_, Ty::Reference(_)) => self.reference_binary(op, left, right, span, token),
            (a, b) if let Some(ty) = self.matrix_operation_type(op, a, b) => {
                Some(self.add(ExprKind::Binary(op, left, right), ty, span, token))
            }
            (a, b) if let Some((a, b)) = self.long_operands(op, a, b, span) => {
                self.numeric_binary(op, (left, a), (right, b), span, token)
            }
            (a, b) if op.is_equality() && self.program.same_type(a, b) => {
                self.compare_aggregates(op, left, right, span, token)
            }
            _ => None,
        };
        expr.unwrap_or_else(|| self.refuse_operands(op.text(), types, span, token))
    }

    fn check_operator(&mut self, op: BinaryOp, left: Ty, right: Ty, token: u32) {
        let at = Span::token(token);
        let is_integral = op == BinaryOp::Remainder || !(op.is_arithmetic() || op.is_comparison() || op.is_logical());
        if is_integral && !INTEGER_OPERATORS.core.reached_by(self.version) {
            self.require(&INTEGER_OPERATORS, &format!("'{}'", op.text()), at);
        }
        if self.require_arithmetic(left, "computing with", at) {
            self.require_arithmetic(right, "computing with", at);
        }
    }

    #[cold]
    fn refuse_operands(&mut self, symbol: &str, (left, right): (Ty, Ty), span: Span, token: u32) -> ExprId {
        let message = format!("'{symbol}' does not apply to '{}' and '{}'", self.spell(left), self.spell(right));
        let mixed = left
            .component()
            .zip(right.component())
            .filter(|&(a, b)| a != b && self.common_scalar(a, b, span).is_none());
        let report = self.error(span, message).on_line_of(token);
        if let Some((a, b)) = mixed {
            report.note(format!("there is no implicit conversion between '{}' and '{}' here", a.name(), b.name()));
            if matches!((a, b), (Scalar::F32, Scalar::I32) | (Scalar::I32, Scalar::F32)) {
                report.note("write a float with a point, as in '1.0', or convert with 'float(…)'");
            }
        } else if symbol.starts_with('%') && left.component().is_some_and(Scalar::is_float) {
            report.note("for floats, use 'mod(x, y)'");
        }
        self.poison(span)
    }

    fn numeric_binary(
        &mut self,
        op: BinaryOp,
        left: (ExprId, Numeric),
        right: (ExprId, Numeric),
        span: Span,
        token: u32,
    ) -> Option<ExprId> {
        let ((mut left, mut a), (mut right, mut b)) = (left, right);
        if a.scalar != b.scalar && !op.is_shift() {
            let scalar = self.common_scalar(a.scalar, b.scalar, span)?;
            (left, right, a.scalar, b.scalar) =
                (self.convert(left, scalar), self.convert(right, scalar), scalar, scalar);
        }
        let mut ty = result_type(op, a, b)?;
        if matches!(ty, Ty::Numeric(Numeric { rows: Numeric::LONG, .. })) {
            ty = self.program.ty(if a.is_scalar() { right } else { left });
        }
        if op.is_equality() && self.program.is_folded(left) && self.program.is_folded(right) {
            return Some(self.fold_equality(op, [left, right], span));
        }
        let expr = self.add(ExprKind::Binary(op, left, right), ty, span, token);
        if op.is_shift() {
            self.derive_precision(expr, &[left]);
        } else {
            self.share_precision(expr, &[left, right]);
        }
        if let (Some(first), Some(second)) = (self.program.constant(left), self.program.constant(right)) {
            let mut values = fold::binary(op, (first, a), (second, b));
            self.rounding(ty).apply_to(&mut values);
            self.program.exprs[expr].kind = ExprKind::Constant(self.program.values.add(&values));
            self.derive_precision(expr, &[left]);
            return Some(expr);
        }
        // glslang passes it on through every operator but the product of two matrices.
        if !(op == BinaryOp::Multiply && a.is_matrix() && b.is_matrix()) {
            self.inherit_non_uniform(expr, &[left, right]);
        }
        if !a.scalar.is_float() {
            self.specialize(expr, &[left, right]);
        }
        Some(expr)
    }

    fn fold_equality(&mut self, op: BinaryOp, [left, right]: [ExprId; 2], span: Span) -> ExprId {
        let are_equal = self.program.constant(left) == self.program.constant(right);
        self.constant(&[Value::Bool(are_equal == (op == BinaryOp::Equal))], Ty::BOOL, span)
    }

    fn compare_aggregates(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
        token: u32,
    ) -> Option<ExprId> {
        let ty = self.program.ty(left);
        if !(ty.is_array() || ty.is_struct())
            || self.program.types.contains(ty, Contents::REFERENCE | Contents::COOPERATIVE | Contents::SPIRV_TYPE)
        {
            return None;
        }
        self.check_whole_use(ty, "compare", span, token);
        if !self.require_modest(ty, limits::AGGREGATE_SCALARS, span) {
            return Some(self.poison(span));
        }
        if self.program.is_folded(left) && self.program.is_folded(right) {
            return Some(self.fold_equality(op, [left, right], span));
        }
        Some(self.add(ExprKind::Binary(op, left, right), Ty::BOOL, span, token))
    }

    /// What limits assigning and comparing whole arrays, structs and opaque values.
    fn check_whole_use(&mut self, ty: Ty, verb: &str, span: Span, token: u32) {
        let types = &self.program.types;
        let contents = types.contents(ty);
        let fault = match () {
            _ if contents.intersects(Contents::OPAQUE) => "a sampler or another opaque value",
            _ if types.is_block(ty) => "a block",
            _ if contents.intersects(Contents::SPECIALIZED_ARRAY) => {
                "an array that is sized by a specialisation constant"
            }
            _ if types.contains_unsized(ty) => "an array whose size is not known",
            _ if contents.intersects(Contents::ARRAY) => {
                self.require(&WHOLE_ARRAYS, "using a whole array", Span::token(token));
                return;
            }
            _ => return,
        };
        self.error(span, format!("cannot {verb} {fault}")).on_line_of(token);
    }

    /// `reference ± n` moves by whole blocks, and the difference of two references counts them.
    fn reference_binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
        token: u32,
    ) -> Option<ExprId> {
        let (a, b) = (self.program.ty(left), self.program.ty(right));
        let is_difference = op == BinaryOp::Subtract && self.program.same_type(a, b);
        let is_offset = op == BinaryOp::Add && a.is_integer_scalar()
            || matches!(op, BinaryOp::Add | BinaryOp::Subtract) && b.is_integer_scalar();
        let reference = if a.is_reference() { a } else { b };
        let is_sized =
            !self.program.types.members(reference).iter().any(|member| self.program.types.contains_unsized(member.ty));
        if !(is_difference || is_offset) || !is_sized {
            return None;
        }
        self.require_extension(&[EXT_buffer_reference2], "arithmetic on a buffer reference", Span::token(token));
        let stride = self.program.types.reference_stride(reference);
        let (unsigned, signed) = (Ty::scalar(Scalar::U64), Ty::scalar(Scalar::I64));
        let [left, right] = [left, right].map(|operand| {
            if self.program.ty(operand).is_reference() {
                let address = self.cast(operand, unsigned, span);
                return if is_difference { self.convert(address, Scalar::I64) } else { address };
            }
            let count = self.convert(operand, Scalar::I64);
            let (count, stride) = (self.convert(count, Scalar::U64), self.integer(stride.into(), unsigned, span));
            self.binary(BinaryOp::Multiply, count, stride, span, token)
        });
        let result = self.binary(op, left, right, span, token);
        if !is_difference {
            return Some(self.cast(result, reference, span));
        }
        let stride = self.integer(stride.into(), signed, span);
        Some(self.binary(BinaryOp::Divide, result, stride, span, token))
    }

    /// The caller has checked that the target can be written, unless this initialises it.
    #[inline(never)]
    pub(in crate::check) fn assign(
        &mut self,
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
        span: Span,
        token: u32,
    ) -> ExprId {
        if self.is_poisoned(&[target, value]) {
            return self.poison(span);
        }
        let types = (self.program.ty(target), self.program.ty(value));
        let value = match (op, types) {
            (None, (ty, _)) => {
                if self.program.types.shape(ty).is_none() {
                    self.check_whole_use(ty, "assign", span, token);
                    self.require_whole_arithmetic(target, "assigning");
                }
                self.coerce(value, ty, |from, to| format!("cannot assign '{from}' to '{to}'"), span, token)
            }
            (Some(op), (Ty::Reference(_), _)) => {
                let moved = self.binary(op, target, value, span, token);
                return self.assign(None, target, moved, span, token);
            }
            (Some(op), (a, b)) if self.matrix_operation_type(op, a, b) == Some(a) => value,
            // Unlike `*`, `*=` converts the scalar.
            (Some(BinaryOp::Multiply), (a, b)) if self.has_matrix_operators(a) && b.is_scalar() => {
                let component = self.program.types.element(a).unwrap_or(Ty::Error);
                self.coerce(
                    value,
                    component,
                    |from, to| format!("cannot scale a matrix of '{to}' by '{from}'"),
                    span,
                    token,
                )
            }
            (Some(op), (a, b)) => {
                self.check_readable_operand(target);
                self.check_operator(op, a, b, token);
                let shapes = a.numeric().zip(b.numeric()).or_else(|| self.long_operands(op, a, b, span));
                let fits = shapes.filter(|&(left, right)| {
                    let scalar = if op.is_shift() { right.scalar } else { left.scalar };
                    self.promotes(right.scalar, scalar, span)
                        && result_type(op, left, Numeric { scalar, ..right }) == Some(Ty::Numeric(left))
                });
                match fits {
                    Some(_) if op.is_shift() => value,
                    Some((left, _)) => self.convert(value, left.scalar),
                    None => return self.refuse_operands(&format!("{}=", op.text()), types, span, token),
                }
            }
        };
        if self.is_poisoned(&[value]) {
            return value;
        }
        let expr = self.add(ExprKind::Assign(op, target, value), types.0, span, token);
        self.share_precision(expr, &[target, value]);

        expr
    }

    #[inline(never)]
    pub(in crate::check) fn select(
        &mut self,
        [condition, mut then, mut otherwise]: [ExprId; 3],
        span: Span,
        token: u32,
    ) -> ExprId {
        if !self.expect_bool(condition, token) || self.is_poisoned(&[then, otherwise]) {
            return self.poison(span);
        }
        let (a, b) = (self.program.ty(then), self.program.ty(otherwise));
        if let Some(scalar) = a.component().zip(b.component()).and_then(|(a, b)| self.common_scalar(a, b, span)) {
            (then, otherwise) = (self.convert(then, scalar), self.convert(otherwise, scalar));
        }
        let ty = self.program.ty(then);
        if !self.program.same_type(ty, self.program.ty(otherwise)) {
            return self.refuse(
                span,
                token,
                format!("the two sides of '?:' are '{}' and '{}'", self.spell(a), self.spell(b)),
            );
        }
        if ty == Ty::String
            || self.program.types.contains(ty, Contents::OPAQUE)
            || self.program.types.is_block(ty)
            || self.program.types.contains_unsized(ty)
        {
            return self.refuse(span, token, format!("'?:' cannot choose a '{}'", self.spell(ty)));
        }
        self.check_webgl_choice(ty, span);
        let operands = [condition, then, otherwise];
        if operands.iter().all(|&operand| self.program.is_folded(operand)) {
            let chosen = if self.program.constant(condition) == Some(&[Value::Bool(true)]) { then } else { otherwise };
            return self.program.exprs.alloc(Expr { span, ..self.program.exprs[chosen] });
        }
        let expr = self.add(ExprKind::Select(condition, then, otherwise), ty, span, token);
        self.program.exprs[expr].precision = self.highest_precision(&[then, otherwise]);
        self.specialize(expr, &operands);
        expr
    }

    #[inline(never)]
    pub(in crate::check) fn comma(&mut self, operands: &[ExprId], span: Span, token: u32) -> ExprId {
        let last = self.program.exprs[operands[operands.len() - 1]];
        let kind = ExprKind::Comma(self.program.expr_lists.add(operands));
        self.program.exprs.alloc(Expr { kind, span, anchor: token, traits: Traits::empty(), ..last })
    }
}
