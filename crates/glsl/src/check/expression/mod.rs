//! Expressions. This file holds the recursion; the others build one node each, from operands already checked.

mod access;
mod built_in_rules;
mod call;
mod constructor;
mod conversion;
mod cooperative;
mod cooperative_array;
mod cooperative_call;
mod cooperative_vector;
mod image_rules;
mod long_constant;
mod long_vector;
mod memory_semantics;
mod name;
mod operator;
mod overload;
mod place;
mod precision;
mod tensor;

use smallvec::SmallVec;

pub(super) use self::name::nearest;
pub(super) use self::overload::Candidate;
use super::Checker;
use crate::config::Dialect;
use crate::fold::{Rounding, Value, Values};
use crate::hir::{Expr, ExprId, ExprKind, Traits};
use crate::limits;
use crate::rules::{Offence, Rule};
use crate::syntax as ast;
use crate::tokens::Span;
use crate::types::{Contents, Precision, Scalar, Ty};

type Arguments = SmallVec<[ExprId; 6]>;

impl Checker<'_> {
    /// An expression that is about to be read.
    pub(super) fn value(&mut self, id: ast::ExprId) -> ExprId {
        let expr = self.expression(id);
        self.check_readable(expr);
        expr
    }

    pub(super) fn expression(&mut self, id: ast::ExprId) -> ExprId {
        use ast::ExprKind as Kind;
        let span = self.tree[id].span;
        self.reach(span.last());
        match self.tree[id].kind {
            Kind::Name(name) => self.name(name, span),
            Kind::Unary { op, operand, token } => {
                let operand = self.value(operand);
                self.unary(op, operand, span, token)
            }
            Kind::Binary { op, left, right, token } => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(op, left, right, span, token)
            }
            Kind::Assign { op, target, value, token } => {
                let (target, value) = (self.expression(target), self.value(value));
                self.check_writable(target, "assign to", token);
                self.assign(op, target, value, span, token)
            }
            Kind::Comma { left, right, token } => {
                let (left, right) = (self.expression(left), self.expression(right));
                self.forbid_combined_sampler(right);
                self.check_webgl_sequence([left, right]);
                self.comma(&[left, right], span, token)
            }
            Kind::Conditional { condition, then, otherwise, token } => {
                let condition = self.value(condition);
                self.body.branches += 1;
                let operands = [condition, self.value(then), self.value(otherwise)];
                self.body.branches -= 1;
                self.select(operands, span, token)
            }
            Kind::Index { base, index, token } => {
                let (base, index) = (self.expression(base), self.expression(index));
                self.check_readable_operand(index);
                let element = self.index(base, index, span, token);
                if self.is_relaxed() { self.redirect_to_opaque(element) } else { element }
            }
            Kind::Field { base, field } => {
                if self.config.dialect == Dialect::Shadertoy
                    && let Some(member) = self.channel_member(base, field, span)
                {
                    return member;
                }
                let base = self.expression(base);
                let member = self.field(base, field, span);
                if self.is_relaxed() { self.redirect_to_opaque(member) } else { member }
            }
            Kind::Method { base, method, arguments } => {
                let base = self.expression(base);
                self.method(base, method, arguments.len(), span)
            }
            Kind::Call { callee, arguments } => self.call(callee, arguments, span),
            Kind::Construct { ty, arguments } => {
                let value = self.constructor_call(ty, arguments, span);
                let is_cast = self.tree[ty].span.start > span.start;
                self.error_if(is_cast && self.program.ty(value).is_struct(), span, "nothing can be cast to a struct");
                value
            }
            Kind::NonUniform(arguments) => self.non_uniform(arguments, span),
            _ => self.literal(id),
        }
    }

    #[inline(never)]
    fn literal(&mut self, id: ast::ExprId) -> ExprId {
        let ast::Expr { kind, span } = self.tree[id];
        if matches!(kind, ast::ExprKind::Float(..)) && !self.version.at_least(120, 300) {
            self.check_float_suffix(span);
        }
        let (value, ty) = match kind {
            ast::ExprKind::Bool(value) => (Value::Bool(value), Ty::BOOL),
            ast::ExprKind::Int(bits, scalar) => (Value::Int(bits as i64).wrapped(scalar), Ty::scalar(scalar)),
            ast::ExprKind::Float(value, Scalar::F32)
                if self.version.is_es() && self.follows(Rule::EsslLiteralsHaveLowerRange) =>
            {
                (Value::Float(within_essl_range(value)), Ty::FLOAT)
            }
            ast::ExprKind::Float(value, scalar) => (Value::Float(value), Ty::scalar(scalar)),
            ast::ExprKind::String(spelling) => {
                self.program.strings.push(crate::lex::string_value(self.text(spelling)));
                return self.add(ExprKind::String(self.program.strings.len() as u32 - 1), Ty::String, span, span.start);
            }
            _ => return self.poison(span),
        };

        let literal = self.constant(&[value], ty, span);
        self.program.exprs[literal].traits = Traits::LITERAL;
        literal
    }

    fn check_float_suffix(&mut self, literal: Span) {
        let spelling = self.tokens.list[literal.start as usize].text(self.names);
        if spelling.ends_with(['f', 'F']) {
            self.offence(Offence::EarlyFloatSuffix, literal, "the suffix 'f' needs #version 120 or 300 es");
        }
    }

    fn values(&mut self, arguments: ast::List<ast::ExprId>) -> Arguments {
        let mut values = Arguments::new();
        self.tree[arguments].iter().for_each(|&argument| values.push(self.value(argument)));
        values
    }

    pub(super) fn add(&mut self, kind: ExprKind, ty: Ty, span: Span, anchor: u32) -> ExprId {
        let (precision, operation_precision) = (Precision::None, Precision::None);
        self.program.exprs.alloc(Expr {
            kind,
            ty,
            precision,
            operation_precision,
            traits: Traits::empty(),
            span,
            anchor,
        })
    }

    /// Stands for an expression whose fault was reported.
    pub(super) fn poison(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Error, Ty::Error, span, span.start)
    }

    #[cold]
    fn refuse(&mut self, span: Span, anchor: u32, message: impl Into<String>) -> ExprId {
        self.error(span, message).on_line_of(anchor);
        self.poison(span)
    }

    fn is_poisoned(&self, operands: &[ExprId]) -> bool {
        operands.iter().any(|&operand| self.program.ty(operand) == Ty::Error)
    }

    pub(super) fn constant(&mut self, values: &[Value], ty: Ty, span: Span) -> ExprId {
        if values.len() > 16 && self.program.values.total() + values.len() > limits::CONSTANT_SCALARS {
            return self.refuse(
                span,
                span.start,
                format!("the constants hold more than {} numbers in all", limits::CONSTANT_SCALARS),
            );
        }
        let list = match self.rounding(ty) {
            Rounding::Double => self.program.values.add(values),
            rounding => {
                let mut values = Values::from_slice(values);
                rounding.apply_to(&mut values);
                self.program.values.add(&values)
            }
        };
        self.add(ExprKind::Constant(list), ty, span, span.last())
    }

    /// What a call of one argument folds to stands where that argument does, as the call itself would.
    fn folded_call(&mut self, values: &[Value], ty: Ty, arguments: &[ExprId], span: Span) -> ExprId {
        let constant = self.constant(values, ty, span);
        if let [only] = *arguments {
            self.program.exprs[constant].anchor = self.program.exprs[only].anchor;
        }
        constant
    }

    /// How a folded value of this type is rounded. The parts of an array or struct have been rounded before.
    fn rounding(&self, ty: Ty) -> Rounding {
        let is_single = !self.follows(Rule::FloatsFoldAsDoubles) && ty.component() == Some(Scalar::F32);
        if is_single { Rounding::Single } else { Rounding::Double }
    }

    pub(super) fn integer(&mut self, value: i64, ty: Ty, span: Span) -> ExprId {
        self.constant(&[Value::Int(value)], ty, span)
    }

    pub(super) fn zero(&mut self, ty: Ty, span: Span) -> ExprId {
        let Some(numeric) = ty.numeric() else { return self.add(ExprKind::Zero, ty, span, span.start) };
        self.constant(&Values::from_elem(Value::zero(numeric.scalar), numeric.components() as usize), ty, span)
    }

    pub(super) fn expect_bool(&mut self, expr: ExprId, line_token: u32) -> bool {
        let Expr { ty, span, .. } = self.program.exprs[expr];
        if ty != Ty::BOOL && ty != Ty::Error {
            let message = format!("a condition must be a 'bool', not '{}'", self.spell(ty));
            self.error(span, message).on_line_of(line_token);
        }
        ty == Ty::BOOL
    }

    /// Whether an array or struct is small enough to be built or compared whole.
    fn require_modest(&mut self, ty: Ty, most_scalars: u32, span: Span) -> bool {
        let is_modest = self.program.types.components(ty) <= most_scalars;
        if !is_modest {
            let message = format!("'{}' has more than {most_scalars} numbers, too many to use whole", self.spell(ty));
            self.error(span, message);
        }
        is_modest
    }

    /// The storage extensions allow copying a small scalar or vector, but not an array or struct that holds one.
    pub(super) fn require_whole_arithmetic(&mut self, expr: ExprId, action: &str) {
        let Expr { ty, span, .. } = self.program.exprs[expr];
        if self.program.types.shape(ty).is_none() && self.program.types.contains(ty, Contents::SMALL) {
            self.require_arithmetic(ty, &format!("{action} an array or struct of"), span);
        }
    }

    /// Marks an operation as a specialisation constant if its operands make it one.
    fn specialize(&mut self, expr: ExprId, operands: &[ExprId]) {
        let program = &mut *self.program;
        if operands.iter().any(|&operand| program.is_specialized(operand))
            && operands.iter().all(|&operand| program.is_constant(operand))
        {
            program.exprs[expr].traits |= Traits::SPECIALIZED;
            self.warn_of_computed_operand(expr, operands);
        }
    }

    /// An element that a specialisation constant picks is loaded at run time, yet glslang computes with it as a constant.
    #[cold]
    fn warn_of_computed_operand(&mut self, expr: ExprId, operands: &[ExprId]) {
        let program = &*self.program;
        let is_picked =
            |part: ExprId| matches!(program.exprs[part].kind, ExprKind::Index(_, index) if !program.is_folded(index));
        if matches!(
            program.exprs[expr].kind,
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Select(..) | ExprKind::Convert(_)
        ) && operands.iter().any(|&operand| program.access_path(operand).any(is_picked))
        {
            self.diagnostics
                .warning(program.exprs[expr].span, "glslang's SPIR-V for this is not valid")
                .beyond_glslang()
                .note("first copy the element that a specialisation constant picks to a variable");
        }
    }

    fn inherit_non_uniform(&mut self, expr: ExprId, operands: &[ExprId]) {
        for &operand in operands {
            let inherited = self.program.exprs[operand].traits & Traits::NON_UNIFORM;
            self.program.exprs[expr].traits |= inherited;
        }
    }
}

/// Applies [`Rule::EsslLiteralsHaveLowerRange`].
fn within_essl_range(magnitude: f64) -> f64 {
    const TWO_TO_127: f64 = (1u128 << 127) as f64;
    match magnitude {
        TWO_TO_127.. => f64::INFINITY,
        _ if magnitude < 1.0 / TWO_TO_127 => 0.0,
        _ => magnitude,
    }
}
