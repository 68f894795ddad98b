//! Expressions. This file holds the recursion; the others emit one kind of operation each.

mod comparison;
mod constructor;
mod conversion;
mod logic;
mod operator;

use smallvec::SmallVec;
use spirv::{Decoration, Op};
use triptych_glsl::hir::{Expr, ExprId, ExprKind, Traits};
use triptych_glsl::types::{Scalar, Ty};

use super::Emitter;
use super::place::Place;
use crate::builder::Id;

pub(super) type Values = SmallVec<[Id; 8]>;

/// The decorations that the instructions of an operation get.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub relaxed: bool,
    pub precise: bool,
    pub non_uniform: bool,
}

impl Marks {
    pub fn of(expr: &Expr) -> Marks {
        Marks {
            relaxed: expr.operation_precision.or(expr.precision).is_relaxed(),
            precise: expr.traits.contains(Traits::PRECISE),
            non_uniform: expr.traits.contains(Traits::NON_UNIFORM),
        }
    }
}

impl Emitter<'_> {
    pub(super) fn value(&mut self, id: ExprId) -> Id {
        let expr = &self.program.exprs[id];
        self.at(expr.span, |this| match expr.kind {
            ExprKind::Constant(values) => this.whole_constant(&this.program.values[values], expr.ty),
            ExprKind::Variable(_)
            | ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Select(..)
            | ExprKind::Comma(_) => this.read(id),
            _ => this.specializing(expr.traits.contains(Traits::SPECIALIZED), |this| this.operation(expr)),
        })
    }

    #[inline(never)]
    fn read(&mut self, id: ExprId) -> Id {
        let mut place = self.place(id);
        self.load(&mut place, id)
    }

    /// Finds where the value is, and loads it on this token's line.
    pub(super) fn value_on_line(&mut self, id: ExprId, token: u32) -> Id {
        if self.lines.is_none() {
            return self.value(id);
        }
        self.at(self.program.exprs[id].span, |this| {
            let mut place = this.place(id);
            this.mark_line(token);
            this.load(&mut place, id)
        })
    }

    pub(super) fn values(&mut self, exprs: &[ExprId]) -> Values {
        let mut values = Values::new();
        exprs.iter().for_each(|&expr| values.push(self.value(expr)));
        values
    }

    /// Constructors and image functions load a variable only once for adjacent arguments.
    pub(super) fn repeats_argument(&self, arguments: &[ExprId], index: usize) -> bool {
        let kind = |index: usize| arguments.get(index).map(|&argument| self.program.exprs[argument].kind);
        matches!((kind(index.wrapping_sub(1)), kind(index)), (Some(ExprKind::Variable(a)), Some(ExprKind::Variable(b))) if a == b)
    }

    fn operation(&mut self, expr: &Expr) -> Id {
        let lists = &self.program.expr_lists;
        if self.lines.is_some() && !self.marks_line_late(expr) {
            self.mark_line_of(expr);
        }
        match expr.kind {
            ExprKind::Unary(op, operand) => self.unary(expr, op, operand),
            ExprKind::Step { op, target, postfix } => self.step(expr, op, target, postfix),
            ExprKind::Binary(op, left, right) => self.binary(expr, op, left, right),
            ExprKind::Assign(op, target, value) => self.assign(expr, op, target, value),
            ExprKind::Convert(operand) => self.conversion(expr, operand),
            ExprKind::Construct(arguments) => self.constructor(expr, &lists[arguments]),
            ExprKind::Call(callee, arguments) => self.call(expr, callee, &lists[arguments]),
            ExprKind::Builtin(builtin, arguments) => self.builtin(expr, builtin.row(), &lists[arguments]),
            _ => self.rare_operation(expr),
        }
    }

    #[inline(never)]
    fn rare_operation(&mut self, expr: &Expr) -> Id {
        match expr.kind {
            ExprKind::NonUniform(operand) => {
                let value = self.value(operand);
                let copy = self.module.op(Op::CopyObject, self.module.type_of(value), &[value]);
                self.marked(copy, Marks::of(expr))
            }
            ExprKind::Function(function) => self.module.function_id(self.index_of(function)),
            ExprKind::Length(whole) => {
                let unsigned = Ty::scalar(Scalar::integer(self.scalar_of(expr.ty).bits(), false));
                let length = match self.program.ty(whole) {
                    Ty::Array(_) => self.runtime_length(whole, unsigned),
                    ty => self.parametric_length(ty),
                };
                self.convert(length, unsigned, expr.ty, Marks::default())
            }
            ExprKind::String(index) => self.module.string(&self.program.strings[index as usize]),
            _ => {
                let ty = self.ty(expr.ty);
                self.module.share(Op::ConstantNull, ty, &[])
            }
        }
    }

    fn runtime_length(&mut self, array: ExprId, ty: Ty) -> Id {
        let ExprKind::Member(block, member) = self.program.exprs[array].kind else { return self.module.int(0) };
        let mut place =
            if self.program.ty(block).is_reference() { Place::pointer(self.value(block)) } else { self.place(block) };
        if place.heap.is_some() {
            self.enter_buffer(&mut place, self.program.ty(block));
        }
        let (pointer, uint) = (self.path_pointer(&mut place), self.ty(ty));
        self.module.op_with(Op::ArrayLength, uint, &[pointer, member], 0)
    }

    pub(super) fn marked(&mut self, id: Id, marks: Marks) -> Id {
        if marks.precise {
            self.module.decorate(id, Decoration::NoContraction);
        }
        self.mark_non_uniform(id, marks.non_uniform);
        self.module.relax(id, marks.relaxed)
    }

    /// A vector of copies of a scalar, as long as `model`. Anything else is left as it is.
    pub(super) fn widened(&mut self, value: Id, model: Id, relaxed: bool) -> Id {
        if !self.module.is_scalar(value) || self.module.is_scalar(model) {
            return value;
        }
        let ty = self.module.with_component(self.module.type_of(model), self.module.type_of(value));
        self.splat(value, ty, relaxed)
    }

    fn splat(&mut self, scalar: Id, ty: Id, relaxed: bool) -> Id {
        let vector = self.module.construct(ty, &Values::from_elem(scalar, self.module.part_count(ty) as usize));
        self.module.relax(vector, relaxed)
    }

    /// Builds a matrix from what `column` gives for each index.
    pub(super) fn by_columns(&mut self, ty: Id, marks: Marks, column: &mut dyn FnMut(&mut Self, u32, Id) -> Id) -> Id {
        let mut columns = Values::new();
        for index in 0..self.module.part_count(ty) {
            let value = column(self, index, self.module.part_type(ty, 0));
            columns.push(self.marked(value, marks));
        }
        let matrix = self.module.construct(ty, &columns);
        self.marked(matrix, Marks { precise: false, ..marks })
    }
}
