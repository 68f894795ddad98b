//! Functions and calls. A parameter is a pointer to a copy, unless it is `const` or opaque.

use smallvec::SmallVec;
use spirv::{Decoration, FunctionControl, LinkageType, Op, StorageClass};
use triptych_glsl::hir::{
    Expr, ExprId, Features, Function, FunctionId, OperandForm, StmtKind, Traits, Variable, VariableId,
};
use triptych_glsl::types::{Contents, Flags, Storage, Ty};

use super::Emitter;
use super::place::Place;
use crate::Switches;
use crate::builder::{FunctionIndex, Id, string_words};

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
            let line = if this.program.entry_point == Some(id) { None } else { this.function_line(function.close) };
            let parameters =
                this.kept_parameters(function).into_iter().map(|parameter| &this.program.variables[parameter]);
            let types: SmallVec<[Id; 8]> = parameters.map(|parameter| this.parameter_type(parameter)).collect();
            let result = this.ty(function.result);
            let control = FunctionControl::from_bits_truncate(function.control.mask);
            let index = this.module.add_function(result, &types, control);
            this.module.set_function_line(index, line);
            this.functions[id.into_raw().into_u32() as usize] = index;
            let id = this.module.function_id(index);
            this.module.name(id, name);
            this.module.relax(id, function.result_qualifiers.precision.is_relaxed());
            for (id, parameter) in this.module.parameters(index).zip(this.kept_parameters(function)) {
                this.bind(parameter, id);
                let parameter = &this.program.variables[parameter];
                this.at(parameter.span, |this| this.describe_parameter(id, parameter));
            }
            id
        })
    }

    pub(super) fn kept_parameters(&self, function: &Function) -> SmallVec<[VariableId; 8]> {
        function.parameters.iter().copied().filter(|&id| !self.is_dropped(self.program.variables[id].ty)).collect()
    }

    /// A library exports every function.
    fn export(&mut self, id: Id, name: &str) {
        if !self.is_on(Switches::NO_LINK) {
            return;
        }
        let operands: Vec<u32> = string_words(name).chain([LinkageType::Export as u32]).collect();
        self.module.annotate_fully(id, None, (OperandForm::Literal, Decoration::LinkageAttributes as u32), &operands);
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
    pub(super) fn define_functions(&mut self, entry_point_name: &str) {
        let program = self.program;
        for &id in &program.definitions {
            let (function, is_entry_point) = (&program.functions[id], Some(id) == program.entry_point);
            let name = if is_entry_point { entry_point_name } else { self.input.names.text(function.name) };
            if self.module.is_describing() {
                self.enter_unit(function.unit);
                self.mark_line(function.close);
            }
            if !is_entry_point {
                let declared = self.declare_function(id, &self.mangled_name(function));
                self.export(declared, name);
            }
            if self.module.is_describing() {
                self.at(function.span, |this| this.describe_function(id, name));
            }
        }
        if let Some(entry_point) = program.entry_point {
            self.start_entry_point(entry_point);
        }
        for &id in &program.definitions {
            self.function = Some(id);
            self.module.enter_function(self.index_of(id));
            self.define_function(&program.functions[id], self.index_of(id));
        }
        self.function = None;
    }

    fn start_entry_point(&mut self, id: FunctionId) {
        let (function, index) = (&self.program.functions[id], self.index_of(id));
        let line = self.at_unit(function.unit, function.span, |this| this.function_line(function.close));
        self.module.set_function_line(index, line);
        self.function = Some(id);
        self.module.enter_function(index);
        for &(unit, initializer) in &self.program.initializers {
            self.enter_unit(unit);
            self.statement(initializer);
        }
        self.module.suspend_function();
    }

    fn define_function(&mut self, function: &Function, index: FunctionIndex) {
        self.enter_unit(function.unit);
        self.mark_line(function.close);
        if self.module.is_describing() {
            self.module.enter_function_scope(index);
            self.at(function.span, |this| this.module.state_definition());
        }
        if let Some(body) = function
            .body
            .filter(|&body| !matches!(self.program.stmts[body].kind, StmtKind::Block(list) if list.is_empty()))
        {
            self.statement(body);
            self.mark_line(self.program.stmts[body].span.last());
        }
        // glslang declares `void` here, which a library may not have yet.
        self.module.void_type();
        self.at(function.span, |this| {
            if function.result == Ty::Void {
                return this.module.terminate(Op::Return as u32, &[], &[]);
            }
            let ty = this.module.result_type();
            let undefined = this.module.op(Op::Undef, ty, &[]);
            this.module.terminate(Op::ReturnValue as u32, &[undefined], &[]);
        });
        if self.module.is_describing() {
            self.module.leave_scope();
        }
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
            self.module.decorate(variable, Decoration::AliasedPointer);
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
        let drops_samplers = self.is_on(Switches::AUTO_SAMPLED_TEXTURES);
        let pairs = || {
            let parameters = function.parameters.iter().map(|&parameter| &program.variables[parameter]);
            let is_sampler = |ty| matches!(program.types.base(ty), Ty::Sampler { .. });
            parameters.zip(arguments.iter().copied()).filter(move |pair| !(drops_samplers && is_sampler(pair.0.ty)))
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
