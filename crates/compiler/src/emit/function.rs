//! Functions and calls. A parameter is a pointer to a copy, unless it is `const` or opaque.

use smallvec::SmallVec;
use spirv::{FunctionControl, Op, StorageClass};
use triptych_glsl::hir::{Expr, ExprId, Features, Function, FunctionId, StmtKind, Traits, Variable};
use triptych_glsl::types::{Contents, Flags, Storage, Ty};

use super::Emitter;
use super::place::Place;
use crate::builder::{FunctionIndex, Id};

impl Emitter<'_> {
    pub(super) fn index_of(&self, function: FunctionId) -> FunctionIndex {
        self.functions[self.program.merged_function(function).into_raw().into_u32() as usize]
    }

    pub(super) fn is_passed_by_value(&self, parameter: &Variable) -> bool {
        parameter.storage() == Storage::ReadOnly && !self.is_passed_itself(parameter)
    }

    fn is_passed_itself(&self, parameter: &Variable) -> bool {
        self.program.types.contains(parameter.ty, Contents::OPAQUE)
    }

    pub(super) fn declare_entry_point(&mut self, name: &str) -> Id {
        let Some(entry_point) = self.program.entry_point else { return 0 };
        self.declare_function(entry_point, name)
    }

    fn declare_function(&mut self, id: FunctionId, name: &str) -> Id {
        let function = &self.program.functions[id];
        self.at_unit(function.unit, function.span, |this| {
            // The entry point's file is named after those of all other functions.
            let line = if this.program.entry_point == Some(id) { None } else { this.function_line(function.span) };
            let parameters = function.parameters.iter().map(|&parameter| &this.program.variables[parameter]);
            let types: SmallVec<[Id; 8]> = parameters.map(|parameter| this.parameter_type(parameter)).collect();
            let result = this.ty(function.result);
            let control = FunctionControl::from_bits_truncate(function.control.mask);
            let index = this.module.add_function(result, &types, control);
            this.module.set_function_line(index, line);
            this.functions[id.into_raw().into_u32() as usize] = index;
            let id = this.module.function_id(index);
            this.module.name(id, name);
            this.module.relax(id, function.result_qualifiers.precision.is_relaxed());
            for (id, &parameter) in this.module.parameters(index).zip(&function.parameters) {
                this.bind(parameter, id);
                let parameter = &this.program.variables[parameter];
                this.at(parameter.span, |this| this.describe_parameter(id, parameter));
            }
            id
        })
    }

    fn parameter_type(&mut self, parameter: &Variable) -> Id {
        let ty = self.declared_type(parameter.ty, &parameter.qualifiers);
        if self.is_passed_by_value(parameter) {
            return ty;
        }
        let class = self.storage_class(parameter.ty, &parameter.qualifiers);
        self.module.pointer_type(class, ty)
    }

    fn describe_parameter(&mut self, id: Id, parameter: &Variable) {
        let qualifiers = &parameter.qualifiers;
        self.module.attribute(id);
        self.module.name(id, parameter.name.map_or("", |name| self.input.names.text(name)));
        self.module.relax(id, qualifiers.precision.is_relaxed());
        if self.program.types.base(parameter.ty).is_reference() {
            self.decorate_aliasing(id, qualifiers, !self.is_passed_by_value(parameter));
        }
        self.decorate_flags(id.into(), qualifiers.flags & Flags::MEMORY);
        if self.program.types.contains(parameter.ty, Contents::SMALL) {
            let ty = self.ty(parameter.ty);
            self.module.require_arithmetic(ty);
        }
    }

    /// All are declared first. The initialisers of globals then start the entry point, and the bodies follow in order.
    pub(super) fn define_functions(&mut self) {
        let program = self.program;
        let Some(entry_point) = program.entry_point else { return };
        for &id in program.definitions.iter().filter(|&&id| id != entry_point) {
            self.declare_function(id, &self.mangled_name(&program.functions[id]));
        }
        let Function { unit, span, .. } = program.functions[entry_point];
        let line = self.at_unit(unit, span, |this| this.function_line(span));
        self.module.set_function_line(self.index_of(entry_point), line);
        self.function = Some(entry_point);
        self.module.enter_function(self.index_of(entry_point));
        for &(unit, initializer) in &program.initializers {
            self.enter_unit(unit);
            self.statement(initializer);
        }
        self.module.suspend_function();
        for &id in &program.definitions {
            self.function = Some(id);
            self.module.enter_function(self.index_of(id));
            self.define_function(&program.functions[id]);
        }
        self.function = None;
    }

    fn define_function(&mut self, function: &Function) {
        self.enter_unit(function.unit);
        self.mark_closing_line(function.span, ["(", ")"]);
        if let Some(body) = function
            .body
            .filter(|&body| !matches!(self.program.stmts[body].kind, StmtKind::Block(list) if list.is_empty()))
        {
            self.statement(body);
            self.mark_closing_line(function.span, ["{", "}"]);
        }
        self.at(function.span, |this| {
            if function.result == Ty::Void {
                return this.module.terminate(Op::Return as u32, &[], &[]);
            }
            let ty = this.module.result_type();
            let undefined = this.module.op(Op::Undef, ty, &[]);
            this.module.terminate(Op::ReturnValue as u32, &[undefined], &[]);
        });
    }

    pub(super) fn return_value(&mut self, expr: ExprId, keyword: u32) -> Id {
        let (value, expr) = (self.value_on_line(expr, keyword), &self.program.exprs[expr]);
        let ty = self.module.result_type();
        let precision = self.function.map(|function| self.program.functions[function].result_qualifiers.precision);
        let relaxed = precision.is_some_and(|precision| precision.is_relaxed());
        self.matched(value, expr, ty, relaxed, None)
    }

    /// Passes a value through a variable if its layout or precision is not the one that is wanted.
    fn matched(&mut self, value: Id, expr: &Expr, ty: Id, relaxed: bool, name: Option<&str>) -> Id {
        if self.module.type_of(value) == ty && expr.precision.is_relaxed() == relaxed {
            return value;
        }
        let variable = self.temporary(ty, relaxed, name);
        self.store(&mut Place::pointer(variable), value, expr.ty);
        let copy = self.module.load(variable);
        self.module.relax(copy, relaxed)
    }

    pub(super) fn temporary(&mut self, ty: Id, relaxed: bool, name: Option<&str>) -> Id {
        let variable = self.module.variable(StorageClass::Function, ty, None);
        if let Some(name) = name {
            self.module.name(variable, name);
        }
        if self.has(Features::BUFFER_REFERENCES) && self.module.holds(ty, Op::TypePointer) {
            self.module.decorate(variable, spirv::Decoration::AliasedPointer);
        }
        self.module.relax(variable, relaxed)
    }

    #[inline(never)]
    pub(super) fn call(&mut self, call: &Expr, callee: FunctionId, arguments: &[ExprId]) -> Id {
        let (program, index) = (self.program, self.index_of(callee));
        let function = &program.functions[program.merged_function(callee)];
        if let Some(instruction) = program.spirv_instruction(&function.result_qualifiers) {
            return self.spelt_instruction(call, function, instruction, arguments);
        }
        let pairs = || {
            function.parameters.iter().map(|&parameter| &program.variables[parameter]).zip(arguments.iter().copied())
        };
        let mut places = SmallVec::<[Place; 4]>::new();
        for (parameter, argument) in pairs() {
            let by_value = self.is_passed_by_value(parameter);
            places.push(if by_value { Place::value(self.value(argument)) } else { self.argument_place(argument) });
        }
        self.mark_line_of(call);

        let mut operands = SmallVec::<[Id; 8]>::from_slice(&[self.module.function_id(index)]);
        for (((parameter, argument), place), id) in pairs().zip(&places).zip(self.module.parameters(index)) {
            let (expr, relaxed) = (&program.exprs[argument], parameter.qualifiers.precision.is_relaxed());
            let operand = self.at(expr.span, |this| {
                if this.is_passed_itself(parameter) {
                    return this.pointer(&mut Place { flags: Flags::empty(), ..place.clone() });
                }
                if this.is_passed_by_value(parameter) {
                    return this.matched(place.base, expr, this.module.type_of(id), relaxed, Some("arg"));
                }
                let copy = this.temporary(this.module.pointee(id), relaxed, Some("param"));
                if parameter.storage().copies_in() {
                    let value = this.load(&mut place.clone(), argument);
                    // The copy is written as if it had the argument's memory qualifiers.
                    let mut target = Place::pointer(copy);
                    this.qualify(&mut target, argument);
                    this.store(&mut target, value, expr.ty);
                }
                copy
            });
            operands.push(operand);
        }
        let result = self.module.op(Op::FunctionCall, self.module.type_of(operands[0]), &operands);
        self.module.relax(result, function.result_qualifiers.precision.is_relaxed());
        self.mark_non_uniform(result, function.result_qualifiers.has(Flags::NON_UNIFORM));

        for (((parameter, argument), place), &copy) in pairs().zip(&mut places).zip(&operands[1..]) {
            if parameter.storage().copies_out() && !self.is_passed_itself(parameter) {
                let expr = &program.exprs[argument];
                self.at(expr.span, |this| {
                    let value = this.module.load(copy);
                    this.mark_non_uniform(value, expr.traits.contains(Traits::NON_UNIFORM));
                    this.qualify(place, argument);
                    this.store(place, value, expr.ty);
                });
            }
        }
        result
    }

    fn argument_place(&mut self, argument: ExprId) -> Place {
        self.at(self.program.exprs[argument].span, |this| this.place(argument))
    }
}
