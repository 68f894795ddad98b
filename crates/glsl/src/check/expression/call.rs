//! Calls of functions, built-in or not.

use smallvec::SmallVec;

use super::Arguments;
use super::overload::{Callee, Candidate};
use crate::builtins::image::{Access, Options};
use crate::builtins::{BuiltinId, Form, Instruction, Mode, Signature, Special};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::check::web::is_derivative;
use crate::config::Dialect;
use crate::fold::{Folder, Value, Values};
use crate::hir::{ExprId, ExprKind, FunctionId, Traits, VariableId};
use crate::name::Name;
use crate::rules::Rule;
use crate::syntax::{self as ast, Ident};
use crate::tokens::Span;
use crate::types::{Flags, Precision, Qualifiers, Scalar, Storage, Ty};

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn call(&mut self, callee: Ident, list: ast::List<ast::ExprId>, span: Span) -> ExprId {
        if let Some(id) = self.ruled_built_in(callee) {
            return self.cooperative_call(id, list, span);
        }
        let mut arguments = Arguments::new();
        self.tree[list].iter().for_each(|&argument| arguments.push(self.expression(argument)));
        match self.scopes.get(callee.name).map(|entry| entry.symbol) {
            Some(Symbol::Type(ty)) => {
                arguments.iter().for_each(|&argument| self.check_readable(argument));
                self.construct(ty, &arguments, span)
            }
            Some(Symbol::Variable(variable)) if self.program.variables[variable].ty == Ty::Error => self.poison(span),
            Some(Symbol::Variable(_) | Symbol::Member(..)) => self.refuse(
                callee.span(),
                span.last(),
                format!("'{}' is a variable here, so it cannot be called", self.text(callee.name)),
            ),
            Some(Symbol::Block) => self.refuse(
                callee.span(),
                span.last(),
                format!("'{}' is the name of a block here, so it cannot be called", self.text(callee.name)),
            ),
            _ if self.is_relaxed() => self.relaxed_call(callee, &arguments, span),
            None if let Some(call) = self.provided_call(callee, &arguments, span) => call,
            _ => self.call_function(callee.name, &mut arguments, callee.span(), span),
        }
    }

    /// A call of a function that the dialect provides, and that no instruction stands for.
    fn provided_call(&mut self, callee: Ident, arguments: &[ExprId], span: Span) -> Option<ExprId> {
        match self.config.dialect {
            Dialect::Shadertoy => self.shadertoy_call(callee, arguments, span),
            dialect if dialect.follows(Rule::LegacyOpenGl) => self.fixed_function_call(callee, arguments, span),
            _ => None,
        }
    }

    #[inline(never)]
    pub(in crate::check) fn call_function(
        &mut self,
        name: Name,
        arguments: &mut [ExprId],
        at: Span,
        span: Span,
    ) -> ExprId {
        if self.is_poisoned(arguments) {
            if !self.overloads.contains_key(&name) && self.builtin_rows(name, at).is_empty() {
                self.on_line_of(span.last(), |this| this.undeclared(name, at));
            }
            return self.poison(span);
        }
        self.note_channels(name, arguments);
        let mut types = SmallVec::<[Ty; 6]>::new();
        arguments.iter().for_each(|&argument| types.push(self.program.ty(argument)));
        let resolved = self.on_line_of(span.last(), |this| this.resolve(name, &types, at, span));
        let Some(Candidate { callee, signature }) = resolved else { return self.poison(span) };
        let write_backs = self.pass_arguments(callee, &signature, arguments, span);
        let call = match callee {
            Callee::Builtin(id) => {
                self.on_line_of(span.last(), |this| this.call_builtin(id, name, &signature, arguments, span))
            }
            Callee::Function(function) => {
                for (index, &argument) in arguments.iter().enumerate() {
                    self.require_whole_arithmetic(argument, "passing");
                    self.check_opaque_argument(argument, self.program.functions[function].parameters[index]);
                }
                let list = self.program.expr_lists.add(arguments);
                let call = self.add(ExprKind::Call(function, list), signature.result.ty, span, span.last());
                self.program.exprs[call].precision = signature.result.precision;
                let is_non_uniform = self.program.functions[function].result_qualifiers.has(Flags::NON_UNIFORM);
                self.program.exprs[call].traits.set(Traits::NON_UNIFORM, is_non_uniform);
                match self.program.spirv_instruction(&self.program.functions[function].result_qualifiers) {
                    Some(_) => self.check_instruction_call(function, arguments),
                    None => self.note_call(function, span),
                }
                call
            }
        };
        if write_backs.is_empty() { call } else { self.write_back(call, &write_backs, span) }
    }

    pub(super) fn note_call(&mut self, function: FunctionId, span: Span) {
        match self.body.function {
            Some(caller) => self.program.functions[caller].calls.push((function, span)),
            None => self.program.global_calls.push((function, span, self.unit)),
        }
    }

    /// The token on whose line a fault in any argument is reported: the last comma, or the only argument's own.
    pub(super) fn line_of_arguments(&self, arguments: &[ExprId], call: Span) -> u32 {
        match *arguments {
            [] => call.last(),
            [only] => self.program.exprs[only].anchor,
            [.., last] => self.program.exprs[last].span.start.saturating_sub(1),
        }
    }

    /// Converts the arguments in place. One that receives a value of another type is replaced by a temporary, and given with it.
    fn pass_arguments(
        &mut self,
        callee: Callee,
        signature: &Signature,
        arguments: &mut [ExprId],
        span: Span,
    ) -> Vec<(ExprId, VariableId)> {
        // glslang's built-ins take one type for all long vectors, which is never the argument's. Its `frexp` has no `out`.
        let copies_long_vectors = matches!(callee, Callee::Builtin(id) if !matches!(id.row().instruction, Instruction::Special(Special::Frexp)));
        let mut write_backs = Vec::new();
        let line_token = self.line_of_arguments(arguments, span);
        for (argument, parameter) in arguments.iter_mut().zip(&signature.parameters) {
            if !matches!(parameter.mode, Mode::Out | Mode::Ref) {
                self.check_readable_operand(*argument);
            }
            if parameter.mode.writes() {
                self.check_writable(*argument, "pass as 'out' or 'inout'", line_token);
            }
            let at = self.program.exprs[*argument].span;
            let differs = parameter.ty != self.program.ty(*argument)
                || copies_long_vectors && matches!(parameter.ty, Ty::Parametric(_));
            match self.program.types.shape(parameter.ty).filter(|_| differs) {
                Some(_) if parameter.mode.writes() => {
                    let temporary = self.temporary(
                        "tempArg",
                        parameter.ty,
                        Qualifiers { precision: parameter.precision, ..Qualifiers::default() },
                        at,
                    );
                    write_backs.push((*argument, temporary));
                    *argument = self.variable(temporary, at);
                }
                Some(shape) => *argument = self.convert(*argument, shape.scalar),
                None => {}
            }
            if parameter.mode == Mode::Const && !self.program.is_folded(*argument) {
                self.error(at, "this argument must be constant").on_line_of(span.last());
            }
        }
        write_backs
    }

    /// `(tempReturn = call, argument = tempArg, tempReturn)`
    pub(super) fn write_back(&mut self, call: ExprId, write_backs: &[(ExprId, VariableId)], span: Span) -> ExprId {
        let crate::hir::Expr { ty, precision, anchor, .. } = self.program.exprs[call];
        let result = (ty != Ty::Void).then(|| {
            let storage = if self.program.types.long_vector(ty).is_some() { Storage::Local } else { Storage::Global };
            self.temporary("tempReturn", ty, Qualifiers { precision, ..Qualifiers::new(storage) }, span)
        });
        let mut sequence = vec![result.map_or(call, |result| {
            let target = self.variable(result, span);
            self.assign(None, target, call, span, anchor)
        })];
        for &(target, temporary) in write_backs {
            let value = self.variable(temporary, span);
            sequence.push(self.assign(None, target, value, span, anchor));
        }
        sequence.extend(result.map(|result| self.variable(result, span)));
        let sequence = self.comma(&sequence, span, anchor);
        self.program.exprs[sequence].ty = ty;
        sequence
    }

    fn call_builtin(
        &mut self,
        id: BuiltinId,
        name: Name,
        signature: &Signature,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let (row, ty) = (id.row(), signature.result.ty);
        self.require_named(row.availability, name, span);
        self.check_built_in_call(row, arguments, span);
        if let Some(values) = self.fold_builtin(id, ty, arguments) {
            return self.folded_call(&values, ty, arguments, span);
        }
        let list = self.program.expr_lists.add(arguments);
        let call = self.add(ExprKind::Builtin(id, list), ty, span, span.last());
        if self.defaults.obeys_precision {
            self.builtin_precision(call, id, signature, arguments);
        }
        match row.form {
            Form::Image(form) if form.has(Options::SHADOW) => self.as_luminance(call, span),
            _ => call,
        }
    }

    fn fold_builtin(&self, id: BuiltinId, result: Ty, arguments: &[ExprId]) -> Option<Values> {
        let folder = id.row().folder.filter(|_| arguments.iter().all(|&argument| self.program.is_folded(argument)))?;
        let is_derivative = matches!(id.row().instruction, Instruction::Core(ops) if is_derivative(ops.0[0]));
        if is_derivative && self.is_for_webgl() {
            return None;
        }
        if matches!(folder, Folder::InBrowsers(_)) && !self.follows(Rule::BuiltInsOfConstantsAreConstant) {
            return None;
        }
        let values: SmallVec<[&[Value]; 3]> =
            arguments.iter().map(|&argument| self.program.constant(argument)).collect::<Option<_>>()?;
        let (types, first) = (&self.program.types, self.program.ty(arguments[0]));
        // The one number that stands for a vector of unknown size has neither its length nor its products.
        if matches!(folder, Folder::Whole(_)) && types.element_count(first).is_none() {
            return None;
        }
        Some(folder.apply(&values, types.scalar_of(first)?, types.shape(result)?, self.rounding(result)))
    }

    /// A built-in computes at the highest precision of its arguments and parameters.
    fn builtin_precision(&mut self, call: ExprId, id: BuiltinId, signature: &Signature, arguments: &[ExprId]) {
        let count = arguments.len().min(id.row().precision_arguments.into());
        let declared =
            signature.parameters[..count].iter().map(|parameter| parameter.precision).max().unwrap_or_default();
        let operation = self.highest_precision(&arguments[..count]).max(declared);
        let reads_texels = matches!(id.row().form, Form::Image(form)
            if matches!(form.access, Access::Sample | Access::Fetch | Access::Gather | Access::Load | Access::Store | Access::Fragment | Access::FragmentMask));
        let result = match signature.result.precision {
            _ if reads_texels => self.program.exprs[arguments[0]].precision,
            _ if self.program.types.scalar_of(signature.result.ty) == Some(Scalar::Bool) => Precision::None,
            // Desktop GLSL declares no result lower than its arguments.
            declared if declared.is_relaxed() && !self.version.is_es() && count > 0 => operation,
            declared => declared.or(operation),
        };
        self.propagate_precision(call, operation);
        let call = &mut self.program.exprs[call];
        (call.precision, call.operation_precision) = (result, operation);
    }
}
