//! Prototypes and definitions of functions.

use smallvec::SmallVec;
use spirv::FunctionControl;

use super::qualifier::{Site, desktop};
use crate::builtins::{NEVER, since};
use crate::check::scope::Symbol;
use crate::check::statement::Attributed;
use crate::check::{Body, Checker};
use crate::config::Switches;
use crate::hir::{Function, FunctionId, StmtId, StmtKind, Variable, VariableId};
use crate::lex::TokenKind;
use crate::limits;
use crate::rules::Offence;
use crate::syntax::{self as ast, Ident};
use crate::tokens::Span;
use crate::types::{Contents, Flags, Qualifiers, Storage, Ty};

impl Checker<'_> {
    pub(super) fn function(&mut self, id: ast::Id<ast::Function>) {
        let syntax = self.tree[id];
        let (name, span) = (syntax.name, syntax.name.span());
        let (result, result_qualifiers) = self.function_result(syntax.qualifiers, syntax.result);
        let parameters = self.parameters(syntax.parameters);
        let control = self.attributes(syntax.attributes, Attributed::Function);
        self.check_function_or_struct_name(name);
        if !self.scopes.is_global() {
            self.require(&desktop(0), "a prototype inside a function", span);
        }
        if name.name == self.entry_point && syntax.body.is_some() {
            let faults = [
                (self.config.has(Switches::NO_LINK), "with '--no-link' there can be no entry point"),
                (!parameters.is_empty(), "the entry point takes no parameters"),
                (!matches!(result, Ty::Void | Ty::Error), "the entry point must return 'void'"),
            ];
            self.on_line_of(syntax.close, |this| this.error_if_any(&faults, span));
        }
        let (unit, calls) = (self.unit, Vec::new());
        let function = Function {
            name: name.name,
            result,
            result_qualifiers,
            parameters,
            body: None,
            control,
            span,
            close: syntax.close,
            unit,
            calls,
            merged_into: None,
        };
        let function =
            self.on_line_of(syntax.close, |this| this.declare_function(name, function, syntax.body.is_some()));
        if self.version.number == 100 && syntax.body.is_none() && !self.prototyped.insert(function) {
            self.error(span, "in ESSL 100 a function can have only one prototype");
        }
        let both = (FunctionControl::INLINE | FunctionControl::DONT_INLINE).bits();
        self.error_if(
            self.program.functions[function].control.mask & both == both,
            span,
            "a function cannot be both 'inline' and 'noinline'",
        );
        let is_instruction = self.program.spirv_instruction(&result_qualifiers).is_some();
        self.error_if(is_instruction && syntax.body.is_some(), span, "a 'spirv_instruction' has no body");
        if let Some(body) = syntax.body {
            self.function_body(function, body, syntax.close);
        }
    }

    pub(super) fn function_result(
        &mut self,
        qualifiers: ast::List<ast::Qualifier>,
        result: ast::Id<ast::TypeSpec>,
    ) -> (Ty, Qualifiers) {
        let mut written = self.qualifiers(qualifiers, Site::Global);
        self.forbid_stage_layouts_but_redeclaring(&mut written);
        let (span, ty) = (self.tree[result].span, self.type_of(result));
        let mut qualifiers = written.qualifiers;
        let faults = [
            (qualifiers.storage != Storage::Global, "a function's result can have no storage qualifier"),
            (qualifiers.has(Flags::INVARIANT), "only an output can be 'invariant'"),
            (qualifiers.has(Flags::MEMORY) && !ty.is_reference(), "memory qualifiers are for images and buffers"),
        ];
        self.error_if_any(&faults, written.span);

        qualifiers.storage = Storage::Global;
        qualifiers.precision = self.resolve_precision(qualifiers.precision, ty, span);
        self.require_sizes(ty, false, span);
        if !ty.is_array() && self.program.types.contains(ty, Contents::ARRAY) {
            self.require(&since(300, 120), "returning a struct that holds an array", span);
        }
        (ty, qualifiers)
    }

    fn parameters(&mut self, list: ast::List<ast::Parameter>) -> Vec<VariableId> {
        let mut parameters = Vec::with_capacity(list.len());
        for parameter in &self.tree[list] {
            let mut written = self.qualifiers(parameter.qualifiers, Site::Parameter);
            self.forbid_stage_layouts_but_redeclaring(&mut written);
            let shared = self.parameter_type(parameter.ty);
            let mut ty = self.declared_type(shared, parameter.sizes);
            let span = parameter.name.map_or(parameter.span, Ident::span);
            if ty == Ty::Void && list.len() == 1 && parameter.name.is_none() {
                break;
            }
            if self.error_if(self.program.types.base(ty) == Ty::Void, span, "a parameter cannot be 'void'") {
                ty = Ty::Error;
            }
            let mut qualifiers = written.qualifiers;
            qualifiers.precision = self.resolve_precision(qualifiers.precision, ty, self.tree[parameter.ty].span);
            self.check_parameter(ty, &qualifiers, span);
            parameter.name.inspect(|&name| self.check_not_reserved(name));
            let mut parts = Vec::new();
            if self.is_relaxed() {
                parts = self.split_opaque_members(
                    parameter.name.map(|name| name.name).unwrap_or_default(),
                    ty,
                    Storage::InParameter,
                    span,
                );
                ty = self.without_opaque_members(ty);
            }
            parameters.push(self.program.variables.alloc(Variable::new(
                parameter.name.map(|name| name.name),
                ty,
                qualifiers,
                span,
                self.unit,
            )));
            parameters.append(&mut parts);
        }
        parameters
    }

    fn check_parameter(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let is_opaque = self.program.types.base(ty).is_opaque();
        let faults = [
            (
                qualifiers.has(Flags::INTERPOLATION | Flags::AUXILIARY | Flags::INVARIANT),
                "a qualifier of inputs and outputs cannot be used on a parameter",
            ),
            (!qualifiers.layout.is_empty(), "a parameter has no layout"),
            (is_opaque && qualifiers.storage.copies_out(), "an opaque type cannot be 'out' or 'inout'"),
        ];
        self.error_if_any(&faults, span);
        self.require_sizes(ty, false, span);
        self.require_arithmetic(ty, "a parameter of", span);
    }

    /// Gives the function that the declaration makes, or the earlier one that it repeats.
    fn declare_function(&mut self, name: Ident, function: Function, is_definition: bool) -> FunctionId {
        let span = name.span();
        let types: SmallVec<[Ty; 6]> =
            function.parameters.iter().map(|&parameter| self.program.variables[parameter].ty).collect();
        let earlier = self.function_taking(name.name, &types).filter(|_| !types.contains(&Ty::Error));
        if !matches!(self.scopes.in_current(name.name).map(|entry| entry.symbol), Some(Symbol::Function)) {
            self.declare(name, Symbol::Function);
        }
        let Some(earlier) = earlier else {
            self.check_against_built_ins(name, &function, &types);
            let id = self.program.functions.alloc(function);
            let overloads = self.overloads.entry(name.name).or_default();
            if overloads.len() < limits::OVERLOADS {
                overloads.push(id);
            } else {
                self.error(span, format!("this function has more than {} overloads", limits::OVERLOADS));
            }
            return id;
        };
        let (program, known) = (&*self.program, &self.program.functions[earlier]);
        let differ = |describe: fn(&Qualifiers) -> u8| {
            let describe = |&parameter: &VariableId| describe(&program.variables[parameter].qualifiers);
            !known.parameters.iter().map(describe).eq(function.parameters.iter().map(describe))
        };
        let is_redefined = is_definition && program.definitions.contains(&earlier);
        let faults = [
            (is_redefined, "this function already has a body"),
            (
                !program.same_type(known.result, function.result)
                    && ![known.result, function.result].contains(&Ty::Error),
                "this function was declared with another result",
            ),
            (
                differ(|qualifiers| qualifiers.storage as u8),
                "this function was declared with other 'in', 'out' or 'const' qualifiers",
            ),
            (
                differ(|qualifiers| qualifiers.precision as u8) && !self.tolerates(Offence::PrecisionUnlikePrototype),
                "this function was declared with other precisions",
            ),
        ];
        let (known_span, known_mask) = (known.span, known.control.mask);
        if let Some((_, message)) = faults.into_iter().find(|fault| fault.0) {
            let has_stages = name.name == self.entry_point
                && self.tokens.pragmas.iter().any(|pragma| pragma.text.starts_with("stage "));
            let report = self.error(span, message).note_at(known_span, "it was declared here");
            if has_stages {
                report.note("'#pragma stage' is not GLSL: delete the sections of the other stages");
            }
        }
        if is_redefined {
            return self.program.functions.alloc(function);
        }
        let mask = known_mask | function.control.mask;
        if is_definition {
            self.program.functions[earlier] = function;
        }
        self.program.functions[earlier].control.mask = mask;
        earlier
    }

    fn check_against_built_ins(&mut self, name: Ident, function: &Function, parameters: &[Ty]) {
        // From ESSL 300 the name itself was refused.
        if self.version.at_least(NEVER, 300) || function.result_qualifiers.spirv.is_some() {
            return;
        }
        let rows = self.builtin_rows(name.name, name.span());
        let Some(built_in) = self.builtin_taking(&rows, parameters) else { return };
        if self.version.is_es() {
            self.offence(Offence::RedefinedBuiltIn, name.span(), "in ESSL a built-in function cannot be redefined");
        } else if built_in.signature.result.ty != function.result && function.result != Ty::Error {
            self.offence(
                Offence::RedefinedBuiltIn,
                name.span(),
                "a built-in function takes these parameters, and has another result",
            );
        } else if self.defaults.obeys_precision {
            let own =
                function.parameters.iter().map(|&parameter| self.program.variables[parameter].qualifiers.precision);
            let differs = !own.eq(built_in.signature.parameters.iter().map(|parameter| parameter.precision));
            self.error_if(
                differs,
                name.span(),
                "a built-in function takes these parameters, and Vulkan does not let it be redefined",
            );
        }
    }

    fn function_body(&mut self, id: FunctionId, body: ast::StmtId, close: u32) {
        let Function { result, span, name, .. } = self.program.functions[id];
        self.program.definitions.push(id);
        self.body = Body { function: Some(id), ..Body::default() };
        let statements = self.scoped(|this| {
            let mut statements: SmallVec<[StmtId; 2]> = SmallVec::new();
            for parameter in this.program.functions[id].parameters.clone() {
                let Variable { name: Some(name), span, qualifiers, .. } = this.program.variables[parameter] else {
                    continue;
                };
                this.declare(Ident { name, token: span.start }, Symbol::Variable(parameter));
                if qualifiers.storage == Storage::OutParameter
                    && let Some(clear) = this.start_at_zero(parameter)
                {
                    statements.push(this.add_statement(StmtKind::Expr(clear), span));
                }
            }
            statements.extend(if this.bodies_have_own_scope() {
                this.scoped(|this| this.unscoped_statement(body))
            } else {
                this.unscoped_statement(body)
            });
            statements
        });
        let list = self.program.stmt_lists.add(&statements);
        self.program.functions[id].body = Some(self.add_statement(StmtKind::Block(list), self.tree[body].span));
        if !matches!(result, Ty::Void | Ty::Error)
            && !self.body.returns_value
            && !self.tree.has_skipped_within(self.tree[body].span)
            && self.tokens.list[self.tree[body].span.last() as usize].kind == TokenKind::RightBrace
        {
            self.error(
                span,
                format!("'{}' must return a '{}', and has no 'return'", self.text(name), self.spell(result)),
            )
            .on_line_of(close);
        }
        self.body = Body::default();
    }
}
