//! Arithmetic and assignment.

use spirv::Op;
use triptych_glsl::builtins::ByKind;
use triptych_glsl::fold::Value;
use triptych_glsl::hir::{BinaryOp, Expr, ExprId, ExprKind, UnaryOp, VariableId};
use triptych_glsl::rules::Rule;
use triptych_glsl::types::{Scalar, ScalarKind, Ty};

use super::Marks;
use crate::builder::Id;
use crate::emit::Emitter;

/// For floats, signed and unsigned integers, and booleans.
pub(super) fn instruction(op: BinaryOp) -> ByKind<Op> {
    use Op::*;
    ByKind(match op {
        BinaryOp::Add => [FAdd, IAdd, IAdd, Nop],
        BinaryOp::Subtract => [FSub, ISub, ISub, Nop],
        BinaryOp::Multiply => [FMul, IMul, IMul, Nop],
        BinaryOp::Divide => [FDiv, SDiv, UDiv, Nop],
        BinaryOp::Remainder => [FMod, SMod, UMod, Nop],
        BinaryOp::ShiftLeft => [ShiftLeftLogical; 4],
        BinaryOp::ShiftRight => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
        BinaryOp::BitAnd => [BitwiseAnd; 4],
        BinaryOp::BitOr => [BitwiseOr; 4],
        BinaryOp::BitXor => [BitwiseXor; 4],
        BinaryOp::Less => [FOrdLessThan, SLessThan, ULessThan, Nop],
        BinaryOp::Greater => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
        BinaryOp::LessEqual => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
        BinaryOp::GreaterEqual => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop],
        BinaryOp::Equal => [FOrdEqual, IEqual, IEqual, LogicalEqual],
        BinaryOp::NotEqual => [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual],
        BinaryOp::And => [LogicalAnd; 4],
        BinaryOp::Or => [LogicalOr; 4],
        BinaryOp::Xor => [LogicalNotEqual; 4],
    })
}

impl Emitter<'_> {
    pub(in crate::emit) fn scalar_of(&self, ty: Ty) -> Scalar {
        self.program.types.scalar_of(ty).unwrap_or(Scalar::Bool)
    }

    #[inline(never)]
    pub(super) fn unary(&mut self, expr: &Expr, op: UnaryOp, operand: ExprId) -> Id {
        let (value, ty, marks) = (self.value(operand), self.ty(expr.ty), Marks::of(expr));
        let op = match op {
            UnaryOp::Negate if self.scalar_of(expr.ty).is_float() => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::Not => Op::LogicalNot,
            UnaryOp::Complement => Op::Not,
        };
        self.componentwise(op, ty, value, marks)
    }

    /// An instruction of one operand, which takes a matrix a column at a time.
    pub(super) fn componentwise(&mut self, op: Op, ty: Id, value: Id, marks: Marks) -> Id {
        if !self.module.is_matrix(value) {
            let result = self.module.op(op, ty, &[value]);
            return self.marked(result, marks);
        }
        self.by_columns(ty, marks, &mut |this, index, ty| {
            let column = this.module.extract(value, &[index]);
            this.module.op(op, ty, &[column])
        })
    }

    #[inline(never)]
    pub(super) fn binary(&mut self, expr: &Expr, op: BinaryOp, left: ExprId, right: ExprId) -> Id {
        if matches!(op, BinaryOp::And | BinaryOp::Or) && self.must_skip(right) {
            return self.short_circuit(op, left, right);
        }
        let early = self.is_read_late(left, right).then(|| self.value(right));
        let operands = [self.value(left), early.unwrap_or_else(|| self.value(right))];
        self.ty(expr.ty);
        let operand_type = self.program.ty(left);
        if op.is_equality() && !operand_type.is_scalar() {
            let result = self.compare(op, operands, Marks::of(expr).relaxed);
            return self.mark_non_uniform(result, Marks::of(expr).non_uniform);
        }
        self.arithmetic(op, expr.ty, self.scalar_of(operand_type), operands, Marks::of(expr))
    }

    fn is_read_late(&self, left: ExprId, right: ExprId) -> bool {
        self.follows(Rule::LeftOperandIsReadLate)
            && self.program.root(left).is_some_and(|root| self.changes(right, root))
    }

    fn changes(&self, expr: ExprId, variable: VariableId) -> bool {
        match self.program.exprs[expr].kind {
            ExprKind::Assign(_, target, _) | ExprKind::Step { target, .. }
                if self.program.root(target) == Some(variable) =>
            {
                true
            }
            _ => self.program.operands(expr).into_iter().any(|operand| self.changes(operand, variable)),
        }
    }

    fn arithmetic(
        &mut self,
        op: BinaryOp,
        result: Ty,
        scalar: Scalar,
        [mut left, mut right]: [Id; 2],
        marks: Marks,
    ) -> Id {
        let ty = self.ty(result);
        // glslang scales a `vector` by a vector of copies.
        let is_long = self.program.types.long_vector(result).is_some_and(|vector| !vector.is_cooperative);
        let mut instruction = instruction(op).of(scalar.kind());
        let matrices = [left, right].map(|value| self.module.is_matrix(value));
        let scalars = [left, right].map(|value| self.module.is_scalar(value));
        if instruction == Op::FDiv && matrices[0] && scalars[1] {
            let one = self.scalar_constant(Value::one(scalar), scalar);
            (instruction, right) = (Op::FMul, self.module.op(Op::FDiv, self.module.type_of(right), &[one, right]));
        }
        if scalars[0] != scalars[1] && self.program.types.cooperative_matrix(result).is_some() {
            (left, right) = if scalars[0] { (right, left) } else { (left, right) };
            instruction = Op::MatrixTimesScalar;
        } else if instruction == Op::FMul && !is_long {
            if scalars == [true, false] {
                (left, right) = (right, left);
            }
            instruction = match (matrices, scalars) {
                ([false, false], [true, true] | [false, false]) => Op::FMul,
                ([false, false], _) => Op::VectorTimesScalar,
                (_, [true, _] | [_, true]) => Op::MatrixTimesScalar,
                ([true, true], _) => Op::MatrixTimesMatrix,
                ([true, false], _) => Op::MatrixTimesVector,
                ([false, true], _) => Op::VectorTimesMatrix,
            };
        } else if matrices.contains(&true) {
            return self.columnwise(instruction, ty, [left, right], marks);
        } else if scalars[0] != scalars[1] {
            left = self.widened(left, right, marks.relaxed);
            right = self.widened(right, left, marks.relaxed);
        }
        let result = self.module.op(instruction, ty, &[left, right]);
        self.marked(result, marks)
    }

    /// Each operand is a matrix or a scalar.
    pub(in crate::emit) fn columnwise(&mut self, op: Op, ty: Id, operands: [Id; 2], marks: Marks) -> Id {
        let column = self.module.part_type(ty, 0);
        let operands = operands
            .map(|value| if self.module.is_scalar(value) { self.splat(value, column, marks.relaxed) } else { value });
        self.by_columns(ty, marks, &mut |this, index, ty| {
            let columns = operands
                .map(|value| if this.module.is_matrix(value) { this.module.extract(value, &[index]) } else { value });
            this.module.op(op, ty, &columns)
        })
    }

    #[inline(never)]
    pub(super) fn assign(&mut self, expr: &Expr, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> Id {
        let mut place = self.place(target);
        let non_uniform = [target, value].iter().any(|&side| Marks::of(&self.program.exprs[side]).non_uniform);
        let mut value = self.value(value);
        self.mark_line_of(expr);
        if let Some(op) = op {
            // The access chain is emitted again for the store.
            let old = self.load(&mut place.clone(), target);
            value = self.arithmetic(
                op,
                expr.ty,
                self.scalar_of(expr.ty),
                [old, value],
                Marks { non_uniform, ..Marks::of(expr) },
            );
        }
        self.qualify(&mut place, target);
        self.store(&mut place, value, expr.ty);
        value
    }

    #[inline(never)]
    pub(super) fn step(&mut self, expr: &Expr, op: BinaryOp, target: ExprId, postfix: bool) -> Id {
        let (mut place, scalar) = (self.place(target), self.scalar_of(expr.ty));
        let flags = place.flags;
        let old = self.load(&mut place, target);
        // glslang forgets the memory qualifiers at this store, and the alignment of the reference.
        (place.flags, place.alignment) = (flags, 0);
        // glslang adds a signed one to an unsigned integer.
        let unit = if scalar.kind() == ScalarKind::Unsigned { Scalar::integer(scalar.bits(), true) } else { scalar };
        let one = self.scalar_constant(Value::one(unit), unit);
        let new = self.arithmetic(op, expr.ty, scalar, [old, one], Marks::of(expr));
        self.store(&mut place, new, expr.ty);
        if postfix { old } else { new }
    }
}
