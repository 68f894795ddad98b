//! `vector<T, N>` and `coopvecNV<T, N>`. Most of their rules are those of ordinary vectors, which they go through as
//! vectors of [`Numeric::LONG`] rows.

use smallvec::SmallVec;

use super::Arguments;
use super::overload::{Callee, Candidate};
use crate::builtins::{BuiltinId, Form, Instruction, Mode, Parameter, Special};
use crate::check::Checker;
use crate::fold::Values;
use crate::hir::{BinaryOp, ExprId, ExprKind};
use crate::tokens::Span;
use crate::types::{LongVector, Numeric, Precision, Ty};

/// The built-ins of ordinary vectors that take cooperative ones too.
const COOPERATIVE_FUNCTIONS: [&str; 9] = ["fma", "exp", "log", "tanh", "atan", "min", "max", "clamp", "step"];

impl Checker<'_> {
    /// A `vector` converts as an ordinary vector does, and to and from one of its size.
    pub(super) fn long_vector_converts(&self, from: Ty, to: Ty, at: Span) -> bool {
        let types = &self.program.types;
        let scalars = types.scalar_of(from).zip(types.scalar_of(to));
        !self.is_cooperative_vector(from)
            && !self.is_cooperative_vector(to)
            && self.have_one_size(from, to)
            && scalars.is_some_and(|(from, to)| self.promotes(from, to, at))
    }

    fn is_cooperative_vector(&self, ty: Ty) -> bool {
        self.program.types.long_vector(ty).is_some_and(|vector| vector.is_cooperative)
    }

    fn have_one_size(&self, a: Ty, b: Ty) -> bool {
        let size = self.program.types.vector_size(a);
        size.is_some() && size == self.program.types.vector_size(b)
    }

    /// The shapes by which two operands go through the rules of an operator, if one is a long vector and they fit.
    pub(super) fn long_operands(&self, op: BinaryOp, left: Ty, right: Ty, at: Span) -> Option<(Numeric, Numeric)> {
        let types = &self.program.types;
        let (vector, other) = if types.long_vector(left).is_some() { (left, right) } else { (right, left) };
        let LongVector { is_cooperative, scalar, .. } = types.long_vector(vector)?;
        let fits = match other.component().filter(|_| other.is_scalar()) {
            Some(factor) if is_cooperative => op == BinaryOp::Multiply && self.promotes(factor, scalar, at),
            Some(_) => true,
            None if is_cooperative => other == vector && !op.is_equality(),
            None if op.is_equality() => self.have_one_size(vector, other) && !other.is_vector(),
            None => self.have_one_size(vector, other) && !self.is_cooperative_vector(other),
        };
        let shape = |ty: Ty| {
            let rows = if ty.is_scalar() { 1 } else { Numeric::LONG };
            types.scalar_of(ty).map(|scalar| Numeric { scalar, columns: 1, rows })
        };
        shape(left).zip(shape(right)).filter(|_| fits)
    }

    pub(super) fn construct_long(
        &mut self,
        ty: Ty,
        target: LongVector,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<ExprId, String> {
        let (types, first) = (&self.program.types, self.program.ty(arguments[0]));
        let is_whole = arguments.len() == 1
            && types.vector_size(first).is_some_and(|size| !size.contradicts(target.size))
            && !(first.is_vector() && self.program.is_folded(arguments[0]));
        let wanted = if is_whole || first.is_scalar() && arguments.len() == 1 { 1 } else { target.default_size };
        let shape = Numeric { scalar: target.scalar, columns: 1, rows: Numeric::LONG };
        let needed = self.count_components(ty, shape, wanted, arguments, span)?;
        let mut converted = Arguments::new();
        for &argument in &arguments[..needed] {
            let argument = self.flatten_matrix(argument, shape, span);
            converted.push(self.convert(argument, target.scalar));
        }
        if is_whole {
            let is_done = self.program.ty(converted[0]) == ty;
            return Ok(if is_done {
                converted[0]
            } else {
                self.add(ExprKind::Convert(converted[0]), ty, span, span.last())
            });
        }
        let size = target.fixed_size().map(|size| size as usize);
        let scalars = self.all_scalars(&converted).filter(|scalars| size.is_some() || scalars.len() == 1);
        let Some(scalars) = scalars else { return Ok(self.add_construct(ty, &converted, span)) };
        let values: Values = scalars.iter().copied().cycle().take(size.unwrap_or(1)).collect();
        Ok(self.constant(&values, ty, span))
    }

    /// The overload that takes long vectors in place of ordinary ones. Only arguments of a fixed type may convert.
    pub(super) fn long_builtin(&mut self, rows: &[BuiltinId], arguments: &[Ty], at: Span) -> Option<Candidate> {
        let types = &self.program.types;
        let model = arguments.iter().copied().find(|&argument| types.long_vector(argument).is_some())?;
        let is_cooperative = self.is_cooperative_vector(model);
        let mut shapes = SmallVec::<[Ty; 6]>::new();
        for &argument in arguments {
            let fits = match types.long_vector(argument) {
                Some(vector) => vector.is_cooperative == is_cooperative && self.have_one_size(model, argument),
                None => !is_cooperative,
            };
            shapes.push(Ty::Numeric(types.shape(argument).filter(|_| fits)?));
        }
        let is_long = |ty: Ty| ty.numeric().is_some_and(|shape| shape.rows == Numeric::LONG);
        let mut candidates = Vec::new();
        for &id in rows.iter().filter(|&&id| takes_long_vectors(id, is_cooperative)) {
            self.builtin_candidates(id, &shapes, true, &mut candidates);
        }
        let mut chosen = candidates.into_iter().find(|candidate| {
            let Callee::Builtin(id) = candidate.callee else { return false };
            let Form::Generic(generic) = &id.row().form else { return false };
            (0..).zip(&candidate.signature.parameters).zip(&shapes).all(|((index, parameter), &shape)| {
                let may_convert = !is_long(shape) && !generic.is_generic_scalar(index);
                shape == parameter.ty || may_convert && self.converts(shape, parameter.ty, at)
            })
        })?;
        let signature = &mut chosen.signature;
        for Parameter { ty, precision, .. } in signature.parameters.iter_mut().chain([&mut signature.result]) {
            if let Some(scalar) = ty.component().filter(|_| is_long(*ty)) {
                *ty = self.program.types.with_scalar(model, scalar);
                *precision = Precision::None;
            }
        }
        Some(chosen)
    }
}

fn takes_long_vectors(id: BuiltinId, are_cooperative: bool) -> bool {
    let row = id.row();
    let Form::Generic(generic) = &row.form else { return false };
    match row.instruction {
        _ if are_cooperative => COOPERATIVE_FUNCTIONS.contains(&row.name),
        Instruction::Vendor(..)
        | Instruction::GroupByComponent(..)
        | Instruction::Special(Special::IntegerDot { .. }) => false,
        _ => generic.mode(0) != Mode::Ref,
    }
}
