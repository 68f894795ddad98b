//! Calls of the built-ins whose types follow by rule: those of cooperative matrices and tensors.

use super::Arguments;
use crate::builtins::{BuiltinId, Cooperative, Instruction, Numbers};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::extension::Extension::*;
use crate::extension::ExtensionSet;
use crate::hir::{Expr, ExprId, ExprKind, FunctionId};
use crate::syntax::{self as ast, Ident};
use crate::tokens::Span;
use crate::types::{ArraySize, CooperativeMatrix, Edition, Family, Numeric, Scalar, Storage, Ty, TypeArgument};

const EXTENSIONS: ExtensionSet = ExtensionSet::of(&[
    KHR_cooperative_matrix,
    EXT_float_e5m2,
    EXT_float_e4m3,
    ARM_tensors,
    NV_cooperative_matrix,
    NV_cooperative_vector,
    QCOM_cooperative_matrix_conversion,
]);

/// The error says why the call is wrong.
pub(super) type Checked<T> = Result<T, String>;

pub(super) fn ensure(holds: bool, fault: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl Checker<'_> {
    #[inline]
    pub(super) fn ruled_built_in(&self, callee: Ident) -> Option<BuiltinId> {
        if !self.program.extensions.intersects(&EXTENSIONS) || self.scopes.get(callee.name).is_some() {
            return None;
        }
        BuiltinId::named(self.text(callee.name)).find(|id| {
            matches!(id.row().instruction, Instruction::Cooperative(_))
                && self.allows(id.row().availability, callee.span())
        })
    }

    #[inline(never)]
    pub(super) fn cooperative_call(&mut self, id: BuiltinId, list: ast::List<ast::ExprId>, span: Span) -> ExprId {
        let mut arguments: Arguments =
            self.tree[list].iter().map(|&argument| self.value_or_function(argument)).collect();
        let (Instruction::Cooperative(rule), false) = (id.row().instruction, self.is_poisoned(&arguments)) else {
            return self.poison(span);
        };
        let checked = self.check_edition(id, &arguments);
        match checked.and_then(|()| self.on_line_of(span.last(), |this| this.apply_rule(rule, &mut arguments, span))) {
            Ok(ty) => {
                let write_back = self.result_by_copy(rule, &mut arguments);
                let list = self.program.expr_lists.add(&arguments);
                let call = self.add(ExprKind::Builtin(id, list), ty, span, span.last());
                write_back.map_or(call, |write_back| self.write_back(call, &[write_back], span))
            }
            Err(fault) => self.refuse(span, span.last(), format!("cannot call '{}': {fault}", id.row().name)),
        }
    }

    /// NVIDIA's first matrices have functions of their own, which take no others.
    fn check_edition(&self, id: BuiltinId, arguments: &[ExprId]) -> Checked<()> {
        let is_first = id.row().availability.extensions.contains(&NV_cooperative_matrix);
        let mut matrices =
            arguments.iter().filter_map(|&argument| self.program.types.cooperative_matrix(self.program.ty(argument)));
        ensure(
            matrices.all(|matrix| matrix.is_first_edition() == is_first),
            "it is for the other kind of cooperative matrix",
        )
    }

    fn value_or_function(&mut self, argument: ast::ExprId) -> ExprId {
        let ast::Expr { kind: ast::ExprKind::Name(name), span } = self.tree[argument] else {
            return self.expression(argument);
        };
        let is_function = matches!(self.scopes.get(name).map(|entry| entry.symbol), Some(Symbol::Function));
        match self.overloads.get(&name).filter(|_| is_function).map(|overloads| &overloads[..]) {
            Some(&[function]) => {
                self.note_call(function, span);
                self.add(ExprKind::Function(function), Ty::Void, span, span.start)
            }
            Some(_) => self.refuse(span, span.start, "a function that is an argument cannot have overloads"),
            None => self.expression(argument),
        }
    }

    /// Converts the arguments in place, and gives the type of the result.
    fn apply_rule(&mut self, rule: Cooperative, arguments: &mut [ExprId], span: Span) -> Checked<Ty> {
        use Cooperative::*;
        if let (Load | LoadTensor | Reduce | PerElement | Transpose(_) | SaturatedConvert, Some(&result)) =
            (rule, arguments.first())
        {
            self.check_writable(result, "pass as 'out' or 'inout'", span.last());
        }
        match (rule, arguments) {
            (Load | Store, [matrix, buffer, element, stride, layout]) => {
                let matrix = self.matrix_argument(*matrix)?;
                let stored = self.buffer_argument(*buffer)?.numeric();
                let is_plain = stored
                    .is_some_and(|stored| stored.columns == 1 && stored.rows != 3 && stored.scalar != Scalar::Bool);
                ensure(is_plain, "the array must hold numbers, or vectors of two or four")?;
                let is_first = matrix.is_first_edition();
                ensure(
                    !is_first || stored.is_some_and(|stored| suits_first_matrix(stored, matrix.scalar)),
                    "the array must hold unsigned integers, or numbers of the matrix's kind",
                )?;
                self.pass_as_offset(element)?;
                self.pass_as(stride, Ty::UINT)?;
                self.pass_as(layout, if is_first { Ty::BOOL } else { Ty::INT })?;
                ensure(self.program.is_constant(*layout), "the layout must be constant")?;
            }
            (LoadTensor | StoreTensor, [matrix, buffer, element, layout, rest @ ..]) => {
                let matrix = self.matrix_argument(*matrix)?;
                self.buffer_argument(*buffer)?;
                self.pass_as_offset(element)?;
                self.check_tensor_access(rule, matrix, *layout, rest, span)?;
            }
            (MultiplyAdd, [a, b, c, operands @ ..]) if operands.len() < 2 => {
                self.check_product([*a, *b, *c])?;
                operands.iter_mut().try_for_each(|operands| self.pass_as_mask(operands).map(drop))?;
                return Ok(self.program.ty(*c));
            }
            (Reduce, [result, matrix, mask, combine]) => {
                let (result, matrix) = (self.matrix_argument(*result)?, self.matrix_argument(*matrix)?);
                let component = Ty::scalar(matrix.scalar);
                check_reduction(result, matrix, self.pass_as_mask(mask)?)?;
                ensure(
                    self.callback(*combine, &[component; 2])? == component,
                    "the function must return the component type",
                )?;
            }
            (PerElement, [result, matrix, function, extra @ ..]) => {
                self.check_per_element(*result, *matrix, *function, extra)?
            }
            (Transpose(edition), [result, matrix]) => {
                let (result, matrix) = (self.matrix_argument(*result)?, self.matrix_argument(*matrix)?);
                let is_operand = result.role == CooperativeMatrix::B
                    || result.role == CooperativeMatrix::A && edition == Edition::Ext;
                ensure(
                    matrix.role == CooperativeMatrix::ACCUMULATOR && is_operand,
                    "it turns an accumulator into a B matrix, or in its EXT form an A matrix",
                )?;
                let turned = CooperativeMatrix { rows: matrix.columns, columns: matrix.rows, ..matrix };
                ensure(result.may_share_shape(turned), "the result must have the rows and columns swapped")?;
            }
            (Coordinate, [matrix, index]) => {
                self.matrix_argument(*matrix)?;
                self.pass_as(index, Ty::UINT)?;
                return Ok(Ty::vector(Scalar::U32, 2));
            }
            (Vector(_, kinds), arguments) if kinds.len() == arguments.len() => {
                self.check_vector_call(kinds, arguments, span)?
            }
            (Array(op), [source, between @ .., result]) => {
                self.check_array_conversion(op, *source, between, *result, span)?
            }
            (SaturatedConvert, [result, value]) => self.check_saturation(*result, *value, span)?,
            (ReadTensor | WriteTensor | TensorSize, [tensor, rest @ ..]) => {
                return self.tensor_call(rule, *tensor, rest, span);
            }
            (Create(family), arguments) => {
                let arguments = arguments.iter().map(|&argument| self.type_argument(argument)).collect();
                return Ok(self.instantiate(family, arguments, span));
            }
            (Set(_, family, wanted), [target, numbers @ ..]) => {
                let count = match (wanted, self.tensor_dimensions(*target, family)?) {
                    (Numbers::Fixed(count), _) => count.into(),
                    (Numbers::PerDimension(count), dimensions) => u32::from(count) * dimensions,
                };
                ensure(numbers.len() == count as usize, &format!("this '{}' takes {count} numbers", family.name()))?;
                numbers.iter_mut().try_for_each(|number| self.pass_as(number, Ty::UINT))?;
                return Ok(self.program.ty(*target));
            }
            (_, arguments) => return Err(format!("it does not take {} arguments", arguments.len())),
        }
        Ok(Ty::Void)
    }

    pub(super) fn misfit(&self, argument: ExprId, wanted: &str) -> String {
        format!("it takes {wanted} where it is given '{}'", self.spell(self.program.ty(argument)))
    }

    pub(super) fn pass_as(&mut self, argument: &mut ExprId, ty: Ty) -> Checked<()> {
        if !self.converts(self.program.ty(*argument), ty, self.program.exprs[*argument].span) {
            return Err(self.misfit(*argument, &format!("'{}'", self.spell(ty))));
        }
        self.check_readable_operand(*argument);
        *argument = ty.component().map_or(*argument, |scalar| self.convert(*argument, scalar));
        Ok(())
    }

    pub(super) fn pass_as_offset(&mut self, argument: &mut ExprId) -> Checked<()> {
        let Expr { ty, span, .. } = self.program.exprs[*argument];
        let is_wide = matches!(ty.component(), Some(Scalar::I64 | Scalar::U64));
        if is_wide {
            self.require_extension(&[EXT_shader_64bit_indexing], "an offset of 64 bits", span);
        }
        self.pass_as(argument, Ty::scalar(if is_wide { Scalar::U64 } else { Scalar::U32 }))
    }

    fn pass_as_mask(&mut self, argument: &mut ExprId) -> Checked<i64> {
        self.pass_as(argument, Ty::INT)?;
        self.program.constant_integer(*argument).ok_or_else(|| "the mask must be known when compiling".into())
    }

    pub(super) fn matrix_argument(&self, argument: ExprId) -> Checked<CooperativeMatrix> {
        self.program
            .types
            .cooperative_matrix(self.program.ty(argument))
            .ok_or_else(|| self.misfit(argument, "a 'coopmat'"))
    }

    /// Gives the type of the array's elements.
    pub(super) fn buffer_argument(&mut self, buffer: ExprId) -> Checked<Ty> {
        let ty = self.program.ty(buffer);
        let array = self.program.types.as_array(ty).ok_or_else(|| self.misfit(buffer, "an array"))?;
        let storage = self.program.root(buffer).map(|root| self.program.variables[root].storage());
        let is_shared =
            matches!(storage, Some(Storage::Buffer | Storage::Shared)) || self.program.is_behind_reference(buffer);
        ensure(is_shared, "the array must be 'shared', or in a buffer")?;
        if let Some(slot) = self.program.types.open_slot(ty).filter(|_| storage != Some(Storage::Shared)) {
            slot.runtime = true;
        }
        Ok(array.element)
    }

    fn tensor_dimensions(&self, argument: ExprId, family: Family) -> Checked<u32> {
        match self.program.types.arguments_of(self.program.ty(argument), family) {
            Some(&[TypeArgument::Number(dimensions), ..]) => Ok(dimensions),
            _ => Err(self.misfit(argument, &format!("a '{}'", family.name()))),
        }
    }

    fn check_product(&self, [a, b, c]: [ExprId; 3]) -> Checked<()> {
        let (a, b, c) = (self.matrix_argument(a)?, self.matrix_argument(b)?, self.matrix_argument(c)?);
        let roles = [CooperativeMatrix::A, CooperativeMatrix::B, CooperativeMatrix::ACCUMULATOR];
        if c.is_first_edition() {
            ensure([a.scalar.kind(), b.scalar.kind()] == [c.scalar.kind(); 2], "the matrices must be of one kind")?;
        } else {
            ensure([a.role, b.role, c.role] == roles, "the uses of the matrices must be A, B and accumulator")?;
        }
        ensure(!a.scope.contradicts(b.scope) && !a.scope.contradicts(c.scope), "the matrices must have one scope")?;
        let sizes = [(a.rows, c.rows), (a.columns, b.rows), (b.columns, c.columns)];
        ensure(!sizes.iter().any(|(one, other)| one.contradicts(*other)), "the matrices must be M×K, K×N and M×N")
    }

    fn function_argument(&self, argument: ExprId) -> Checked<FunctionId> {
        let ExprKind::Function(function) = self.program.exprs[argument].kind else {
            return Err(self.misfit(argument, "a function"));
        };
        let mut parameters = self.program.functions[function].parameters.iter();
        let takes_values =
            parameters.all(|&parameter| self.program.variables[parameter].storage() == Storage::ReadOnly);
        ensure(takes_values, "each parameter of the function must be 'const in'").map(|()| function)
    }

    /// Gives the result of a function that must take these types.
    fn callback(&self, argument: ExprId, wanted: &[Ty]) -> Checked<Ty> {
        let function = &self.program.functions[self.function_argument(argument)?];
        let taken = function.parameters.iter().map(|&parameter| self.program.variables[parameter].ty);
        if taken.len() == wanted.len()
            && taken.zip(wanted).all(|(taken, &wanted)| self.program.same_type(taken, wanted))
        {
            return Ok(function.result);
        }
        let wanted: Vec<String> = wanted.iter().map(|&ty| self.spell(ty)).collect();
        Err(format!("'{}' must take ({})", self.text(function.name), wanted.join(", ")))
    }

    fn check_per_element(&self, result: ExprId, matrix: ExprId, function: ExprId, extra: &[ExprId]) -> Checked<()> {
        let (ty, component) = (self.program.ty(matrix), Ty::scalar(self.matrix_argument(matrix)?.scalar));
        ensure(self.program.ty(result) == ty, "the result must have the type of the matrix")?;
        let mut wanted = vec![Ty::UINT, Ty::UINT, component];
        for given in extra.iter().map(|&argument| self.program.ty(argument)) {
            ensure(
                given == ty || self.program.types.cooperative_matrix(given).is_none(),
                "all the matrices must have one type",
            )?;
            wanted.push(if given == ty { component } else { given });
        }
        ensure(self.callback(function, &wanted)? == component, "the function must return the component type")
    }

    /// What follows the layout is a view, then a function that decodes one component, then one that decodes several.
    fn check_tensor_access(
        &mut self,
        rule: Cooperative,
        matrix: CooperativeMatrix,
        layout: ExprId,
        mut rest: &[ExprId],
        span: Span,
    ) -> Checked<()> {
        let dimensions = self.tensor_dimensions(layout, Family::TensorLayout)?;
        if rest.first().is_some_and(|&view| self.tensor_dimensions(view, Family::TensorView).is_ok()) {
            rest = &rest[1..];
        }
        ensure(
            rest.len() <= if rule == Cooperative::LoadTensor { 2 } else { 0 },
            "it does not take what follows the layout",
        )?;
        let coordinates = self.program.types.array(Ty::UINT, ArraySize::Fixed(dimensions));
        for (index, &decode) in rest.iter().enumerate() {
            let first = self.program.functions[self.function_argument(decode)?].parameters.first();
            let block = first.map(|&first| self.program.variables[first].ty).filter(|ty| ty.is_reference());
            let block = block.ok_or("the function must first take a buffer reference")?;
            let result = self.callback(decode, &[block, coordinates, coordinates])?;
            if index == 0 {
                ensure(result == Ty::scalar(matrix.scalar), "the function must return the component type")?;
            } else {
                self.require_extension(&[NV_cooperative_matrix_decode_vector], "a function that decodes vectors", span);
                let types = &self.program.types;
                let is_vector = types.scalar_of(result) == Some(matrix.scalar)
                    && matches!(types.vector_size(result), Some(TypeArgument::Number(2 | 4 | 8)));
                ensure(is_vector, "the second function must return a vector of two, four or eight components")?;
            }
        }
        Ok(())
    }

    fn check_saturation(&self, result: ExprId, value: ExprId, span: Span) -> Checked<()> {
        let (types, to, from) = (&self.program.types, self.program.ty(result), self.program.ty(value));
        let is_float8 = |scalar: Scalar| matches!(scalar, Scalar::E5M2 | Scalar::E4M3);
        ensure(types.scalar_of(to).is_some_and(is_float8), "the result must be an 8-bit float")?;
        let is_wider = types.scalar_of(from).is_some_and(|scalar| !is_float8(scalar) && scalar != Scalar::Bool);
        ensure(is_wider, "the value must be a number that is no 8-bit float")?;
        match types.cooperative_matrix(from).zip(types.cooperative_matrix(to)) {
            Some((from, to)) => self.check_matrix_conversion(from, to, span),
            None => {
                let shapes = types.shape(from).zip(types.shape(to));
                let fits = shapes.is_some_and(|(from, to)| from.same_shape(to))
                    && types.vector_size(from) == types.vector_size(to);
                ensure(fits, "the two must have one shape")
            }
        }
    }
}

fn suits_first_matrix(stored: Numeric, component: Scalar) -> bool {
    let is_packed = stored.is_scalar() || stored.scalar.is_integer() && stored.scalar.bits() == 32;
    is_packed && (stored.scalar.is_unsigned() || stored.scalar.is_float() == component.is_float())
}

fn check_reduction(result: CooperativeMatrix, matrix: CooperativeMatrix, mask: i64) -> Checked<()> {
    let are_accumulators = [result.role, matrix.role] == [CooperativeMatrix::ACCUMULATOR; 2];
    ensure(
        are_accumulators && result.scalar == matrix.scalar && !result.scope.contradicts(matrix.scope),
        "the matrices must be accumulators with one component type and scope",
    )?;
    let is_half = |sizes: (TypeArgument, TypeArgument)| match sizes {
        (TypeArgument::Number(half), TypeArgument::Number(whole)) => half * 2 == whole,
        _ => true,
    };
    match mask {
        1 => ensure(!result.rows.contradicts(matrix.rows), "the result must have as many rows"),
        2 => ensure(!result.columns.contradicts(matrix.columns), "the result must have as many columns"),
        3 => Ok(()),
        4 => ensure(
            is_half((result.rows, matrix.rows)) && is_half((result.columns, matrix.columns)),
            "the result must have half the rows and half the columns",
        ),
        _ => Err("the mask must reduce rows, columns, both, or 2×2 blocks".into()),
    }
}
