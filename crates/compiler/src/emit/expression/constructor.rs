//! Constructors. The checker has already converted their arguments.

use triptych_glsl::fold::Value;
use triptych_glsl::hir::{Expr, ExprId, ExprKind};
use triptych_glsl::types::{Numeric, Ty};

use super::{Marks, Values};
use crate::builder::Id;
use crate::emit::Emitter;

impl Emitter<'_> {
    #[inline(never)]
    pub(super) fn constructor(&mut self, expr: &Expr, arguments: &[ExprId]) -> Id {
        let (mut values, marks) = (Values::new(), Marks::of(expr));
        if let [texture, sampler] = *arguments
            && self.program.ty(sampler) == (Ty::Sampler { shadow: true })
            && let ExprKind::Variable(texture) = self.program.exprs[texture].kind
        {
            self.declare_as_depth(texture);
        }
        if let [texture, sampler] = *arguments
            && self.is_dropped(self.program.ty(sampler))
        {
            return self.value(texture);
        }
        for (index, &argument) in arguments.iter().enumerate() {
            let repeats = self.repeats_argument(arguments, index);
            // It is still named, which reshapes a built-in again.
            repeats.then(|| self.place(argument));
            values.push(if repeats { values[index - 1] } else { self.value(argument) });
        }
        let ty = self.ty(expr.ty);
        self.mark_line_of(expr);
        let result = match expr.ty {
            Ty::Numeric(target) if target.is_matrix() => self.matrix(target, &values, marks.relaxed),
            Ty::Numeric(target) => self.vector(ty, target.rows.into(), &values, marks.relaxed),
            Ty::Parametric(_) if let Some(target) = self.program.types.long_vector(expr.ty) => {
                self.vector(ty, target.default_size as usize, &values, marks.relaxed)
            }
            Ty::Parametric(_) => self.module.construct(ty, &values),
            Ty::Image(_) => self.module.sampled_image(ty, [values[0], values[1]]),
            _ => self.construct_aggregate(ty, &values),
        };
        self.mark_non_uniform(result, marks.non_uniform)
    }

    /// Also a scalar, if the type is one.
    fn vector(&mut self, ty: Id, size: usize, values: &[Id], relaxed: bool) -> Id {
        match *values {
            [only] if self.module.type_of(only) == ty => return only,
            [only] if self.module.is_scalar(only) => return self.splat(only, ty, relaxed),
            _ => {}
        }
        match self.components(values, size, relaxed)[..] {
            [only] if self.module.type_of(only) == ty => only,
            ref components => {
                let vector = self.module.construct(ty, components);
                self.module.relax(vector, relaxed)
            }
        }
    }

    /// The first `count` scalars of some values.
    fn components(&mut self, values: &[Id], count: usize, relaxed: bool) -> Values {
        let mut components = Values::new();
        for &value in values {
            if self.module.is_scalar(value) {
                components.push(value);
                continue;
            }
            let is_matrix = self.module.is_matrix(value);
            let rows = self.module.part_count(self.module.part_type(self.module.type_of(value), 0));
            let is_open = self.module.has_specialized_size(self.module.type_of(value));
            let size = if is_open { u32::MAX } else { self.module.size_of(value) * rows };
            for index in (0..size).take(count.saturating_sub(components.len())) {
                let component = self.module.extract(value, &[index / rows, index % rows][..1 + usize::from(is_matrix)]);
                components.push(self.module.relax(component, relaxed && !is_matrix));
            }
        }
        components
    }

    fn matrix(&mut self, target: Numeric, values: &[Id], relaxed: bool) -> Id {
        let (ty, marks) = (self.numeric_type(target), Marks { relaxed, ..Marks::default() });
        let (columns, rows, first) = (u32::from(target.columns), u32::from(target.rows), values[0]);
        let source = self.module.is_matrix(first).then(|| {
            (self.module.size_of(first), self.module.part_count(self.module.part_type(self.module.type_of(first), 0)))
        });
        if let Some((_, source_rows)) = source.filter(|source| source.0 >= columns && source.1 >= rows) {
            return self.by_columns(ty, marks, &mut |this, index, _| {
                let column = this.module.extract(first, &[index]);
                let kept = if source_rows == rows { 0 } else { rows as usize };
                this.module.relax(column, relaxed);
                this.swizzle(column, &[0, 1, 2, 3][..kept], relaxed)
            });
        }
        // Only where one value is every column does glslang keep the columns whole.
        let is_column = self.module.type_of(first) == self.module.part_type(ty, 0);
        if is_column && values.len() == columns as usize && values.iter().all(|&value| value == first) {
            let matrix = self.module.construct(ty, values);
            return self.module.relax(matrix, relaxed);
        }
        // The identity's numbers are declared even if every cell is given.
        let [one, zero] =
            [Value::one, Value::zero].map(|number| self.scalar_constant(number(target.scalar), target.scalar));
        let is_diagonal = values.len() == 1 && self.module.is_scalar(first);
        let given = if source.is_some() || is_diagonal { 0 } else { (columns * rows) as usize };
        let mut cells = if given == 0 { Values::new() } else { self.components(values, given, relaxed) };
        for (column, row) in (cells.len() as u32..columns * rows).map(|cell| (cell / rows, cell % rows)) {
            cells.push(match source {
                Some(source) if column < source.0 && row < source.1 => {
                    let cell = self.module.extract(first, &[column, row]);
                    self.module.relax(cell, relaxed)
                }
                _ if column != row => zero,
                _ if is_diagonal => first,
                _ => one,
            });
        }
        self.by_columns(ty, marks, &mut |this, index, column| {
            this.module.construct(column, &cells[(index * rows) as usize..][..rows as usize])
        })
    }
}
