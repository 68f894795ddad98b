//! Variables and their initialisers.

use smallvec::SmallVec;

use super::qualifier::{Written, desktop};
use crate::builtins::{NEVER, extension, since};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::extension::Extension::*;
use crate::hir::{ExprId, StmtId, StmtKind, Variable, VariableId};
use crate::rules::Offence;
use crate::syntax::{self as ast, Declarator};
use crate::tokens::Span;
use crate::types::{Contents, Flags, Qualifiers, Slot, Storage, Ty};

impl Checker<'_> {
    pub(super) fn variables(&mut self, line: ast::Variables, span: Span) -> Option<StmtId> {
        let mut written = self.qualifiers(line.qualifiers, self.site());
        let shared = self.type_of(line.ty);
        let type_span = self.tree[line.ty].span;
        written.qualifiers.precision = self.resolve_precision(written.qualifiers.precision, shared, type_span);
        if line.declarators.is_empty() {
            self.forbid_stage_layouts(&written);
            self.error_if(shared.is_array(), type_span, "this array needs a name");

            self.check_interface(shared, &written, type_span);
            if shared == Ty::AtomicCounter {
                self.claim_counter(shared, &mut written.qualifiers, false, span);
            }
        }
        let mut statements: SmallVec<[StmtId; 4]> = SmallVec::new();
        for declarator in &self.tree[line.declarators] {
            let ty = self.declared_type(shared, declarator.sizes);
            let assignment = self.declare_variable(declarator, ty, &written);
            if self.config.keeps_scopes
                && let Some(Symbol::Variable(variable)) = self.look_up(declarator.name.name, declarator.name.span())
            {
                statements.push(self.add_statement(StmtKind::Declare(variable), declarator.name.span()));
            }
            if let Some(assignment) = assignment {
                statements.push(self.add_statement(StmtKind::Expr(assignment), declarator.span));
            }
        }
        if self.config.keeps_scopes {
            return Some(self.declaration_block(&statements, line));
        }
        self.sequence(&statements, span)
    }

    /// glslang places a declaration at its last name, or at the `=` after that unless it is also the first.
    #[cold]
    fn declaration_block(&mut self, statements: &[StmtId], line: ast::Variables) -> StmtId {
        let span = match &self.tree[line.declarators] {
            [] => Span::default(),
            [_, .., last] if last.initializer.is_some() => {
                Span::token(self.tree[last.sizes].last().map_or(last.name.span(), |size| size.span).end)
            }
            [.., last] => last.name.span(),
        };
        let list = self.program.stmt_lists.add(statements);
        self.add_statement(StmtKind::Block(list), span)
    }

    /// Gives the assignment that initialises the variable when the code runs.
    fn declare_variable(&mut self, declarator: &Declarator, mut ty: Ty, written: &Written) -> Option<ExprId> {
        let (name, span) = (declarator.name, declarator.name.span());
        if self.scopes.is_global() && self.redeclare_built_in(declarator, ty, written) {
            return None;
        }
        self.check_not_reserved(name);
        self.on_line_of(name.token, |this| this.forbid_stage_layouts(written));
        if self.error_if(self.program.types.base(ty) == Ty::Void, span, "a variable cannot be 'void'") {
            ty = Ty::Error;
        }
        let mut qualifiers = written.qualifiers;
        if self.is_relaxed() && qualifiers.storage == Storage::Uniform && self.gather_uniform(name, ty, &qualifiers) {
            self.check_memory_qualifiers(ty, &qualifiers, span);
            if declarator.initializer.is_some() || qualifiers.layout.has(Slot::Location) {
                self.diagnostics.warning(
                    span,
                    "with '-R' this uniform goes into a block, and its initialiser and location are ignored",
                );
            }
            return None;
        }
        let value = self.initial_value(declarator, &mut ty, &mut qualifiers);
        if let Some(earlier) = self.size_earlier_array(name, ty) {
            return self.on_line_of(name.token, |this| this.initialize(earlier, value?, declarator));
        }
        if declarator.initializer.is_none() {
            self.size_views(self.program.types.as_array(ty).map(|array| array.element), &qualifiers, span);
            self.require_sizes(ty, !self.version.is_es() || qualifiers.is_arrayed_io(self.config.stage), span);
            if self.error_if(qualifiers.storage == Storage::Const, span, "a constant needs an initialiser") {
                ty = Ty::Error;
            }
        }
        self.check_interface(ty, written, span);
        self.check_variable(ty, &mut qualifiers, span);
        qualifiers.flags.set(Flags::UNPLACED, written.ends_in_flag && qualifiers.storage == Storage::Global);
        let variable = self.program.variables.alloc(Variable::new(Some(name.name), ty, qualifiers, span, self.unit));
        if !self.declare(name, Symbol::Variable(variable)) {
            return None;
        }
        // The module declares every global, even an unused constant.
        let is_kept_as_rows = qualifiers.storage == Storage::Const && self.is_too_long_for_one_constant(ty);
        if self.scopes.is_global() && !is_kept_as_rows {
            self.program.globals.push(variable);
            self.track_arrayed_io(variable);
        }
        match value {
            Some(value) => self.on_line_of(name.token, |this| this.initialize(variable, value, declarator)),
            None if qualifiers.storage == Storage::Local => self.start_at_zero(variable),
            None => None,
        }
    }

    fn check_variable(&mut self, ty: Ty, qualifiers: &mut Qualifiers, span: Span) {
        if ty == Ty::Error {
            return;
        }
        self.check_storage(ty, qualifiers, span);
        if *qualifiers == (Qualifiers { precision: qualifiers.precision, ..Qualifiers::default() }) {
            return;
        }
        let layout = qualifiers.layout;
        let is_counter = self.program.types.base(ty) == Ty::AtomicCounter;
        let is_for_blocks = layout.packing.is_some()
            || layout.matrix.is_some()
            || layout.has(Slot::Align)
            || layout.has(Slot::Offset) && !is_counter
            || qualifiers.has(Flags::PUSH_CONSTANT | Flags::SHADER_RECORD | Flags::BUFFER_REFERENCE);
        if !self.error_if(is_for_blocks, span, "this layout is for blocks and their members") {
            self.check_layout_storage(qualifiers, span);
        }
        self.check_layout_type(ty, qualifiers, span);
        self.require_io_array(ty, qualifiers, span);
        self.check_heap(ty, qualifiers, span);
        self.require_numbering(ty, qualifiers, span);
        if qualifiers.storage == Storage::Out {
            qualifiers.layout.inherit(&self.defaults.output);
            self.claim_capture(ty, qualifiers, span);
        }
        if is_counter {
            self.error_if(self.program.types.is_unsized(ty), span, "an array of atomic counters needs a size");
            self.claim_counter(ty, qualifiers, true, span);
        }
        // A decoration that is only a number here may tell two variables at one location apart.
        if !self.has_intrinsics(span) {
            self.claim_locations(ty, qualifiers, false, span);
        }
        qualifiers.flags.set(Flags::SPECIALIZED, layout.has(Slot::ConstantId));
    }

    /// `float a[]; float a[4];`. Gives the array, if the declaration is such a second one.
    fn size_earlier_array(&mut self, name: ast::Ident, ty: Ty) -> Option<VariableId> {
        let entry = self.scopes.in_current(name.name).filter(|_| ty.is_array())?;
        let Symbol::Variable(variable) = entry.symbol else { return None };
        let earlier = self.program.variables[variable].ty;
        let is_open = self.program.types.is_unsized(earlier) || self.arrayed_io.contains(&variable);
        if is_open {
            self.resize(earlier, ty, name.span());
            if self.arrayed_io.contains(&variable) {
                self.size_arrayed_io(variable, name.span());
            }
        }
        is_open.then_some(variable)
    }

    /// Gives an array the size that a redeclaration of it has.
    pub(super) fn resize(&mut self, array: Ty, redeclared: Ty, span: Span) {
        let types = &self.program.types;
        let is_same = types
            .as_array(array)
            .zip(types.as_array(redeclared))
            .is_some_and(|(a, b)| self.program.same_type(a.element, b.element));
        if !is_same {
            self.error(
                span,
                format!("this was declared as '{}', and cannot become '{}'", self.spell(array), self.spell(redeclared)),
            );
            return;
        }
        let Some(size) = types.length(redeclared) else { return };
        let known = types.length(array);
        match self.program.types.open_slot(array).filter(|_| known.is_none()) {
            Some(slot) => {
                slot.size = Some(size);
                let used = slot.used;
                if used > size {
                    let message = format!("this size is too small: the index {} has been used", used - 1);
                    self.offence(Offence::SizeBelowUsedIndex, span, message);
                }
            }
            None => _ = self.error_if(known != Some(size), span, "this array already has another size"),
        }
    }

    /// Checks an initialiser, and takes the sizes that the type leaves out from it. `{}` has no value.
    pub(super) fn initial_value(
        &mut self,
        declarator: &Declarator,
        ty: &mut Ty,
        qualifiers: &mut Qualifiers,
    ) -> Option<ExprId> {
        let initializer = declarator.initializer?;
        let ast::Expr { kind, span } = self.tree[initializer];
        let is_private = matches!(qualifiers.storage, Storage::Local | Storage::Global);
        if matches!(kind, ast::ExprKind::InitializerList(items) if items.is_empty()) {
            self.require(&extension(0, 0, &[EXT_null_initializer]), "the initialiser '{}'", span);
            let faults = [
                (
                    !is_private && qualifiers.storage != Storage::Shared,
                    "'{}' initialises only plain and 'shared' variables",
                ),
                (self.program.types.contains_unsized(*ty), "'{}' cannot give an array its size"),
                (self.program.types.contains(*ty, Contents::OPAQUE), "'{}' cannot initialise an opaque type"),
            ];
            if self.error_if_any(&faults, span) {
                *ty = Ty::Error;
            }
            qualifiers.flags |= Flags::ZEROED;
            return None;
        }
        let value = self.initializer(initializer, *ty, declarator.name.token);
        if ty.is_array() {
            self.require(&since(300, 120), "an array's initialiser", span);
            let is_open = self.program.types.contains_unsized(*ty);
            *ty = if is_open && self.program.ty(value) == Ty::Error {
                Ty::Error
            } else {
                self.sized_like(*ty, self.program.ty(value))
            };
        }
        let is_allowed = self.on_line_of(declarator.name.token, |this| match qualifiers.storage {
            Storage::Uniform => this.require(&desktop(120), "a uniform's initialiser", span),
            Storage::Local | Storage::Global | Storage::Const => true,
            Storage::Shared => {
                this.error(span, "a 'shared' variable can only be initialised with '{}'");
                false
            }
            storage => {
                this.error(span, format!("what is '{}' cannot have an initialiser", storage.keyword()));
                false
            }
        });
        is_allowed.then_some(value)
    }

    fn initialize(&mut self, variable: VariableId, value: ExprId, declarator: &Declarator) -> Option<ExprId> {
        let Variable { ty, qualifiers, span: name, .. } = self.program.variables[variable];
        let (span, at) = (declarator.span, self.program.exprs[value].span);
        let (is_constant, was_specialized) = (qualifiers.storage == Storage::Const, self.program.is_specialized(value));
        let value =
            self.coerce(value, ty, |from, to| format!("cannot initialise '{to}' with '{from}'"), span, span.start);
        if self.program.ty(value) == Ty::Error {
            // Whatever needs the constant's value would report that it has none.
            if is_constant {
                self.program.variables[variable].ty = Ty::Error;
            }
            return None;
        }
        let (is_folded, is_known) = (self.program.is_folded(value), self.program.is_constant(value));
        if is_constant && is_known || qualifiers.storage == Storage::Uniform {
            let needs_folded = !is_constant || qualifiers.layout.has(Slot::ConstantId);
            self.error_if(needs_folded && !is_folded, at, "this initialiser must be known when compiling");
            let variable = &mut self.program.variables[variable];
            variable.value = Some(value);
            if !is_folded {
                variable.qualifiers.flags |= Flags::SPECIALIZED;
            }
            return None;
        }
        if is_constant {
            let message = "a specialisation constant of another type cannot initialise a constant";
            let is_allowed =
                !self.error_if(was_specialized, at, message) && self.require_computed_constant(value, name, span);
            let variable = &mut self.program.variables[variable];
            variable.qualifiers.storage = Storage::ReadOnly;
            if !is_allowed {
                variable.ty = Ty::Error;
            }
        } else if self.scopes.is_global() && !is_known && self.version.is_es() {
            self.check_computed_global(value, span);
        }
        let target = self.variable(variable, name);
        Some(self.assign(None, target, value, span, span.start))
    }

    /// Whether a constant may hold a value that is computed when the shader runs.
    fn require_computed_constant(&mut self, value: ExprId, name: Span, declarator: Span) -> bool {
        let has_extension =
            self.version.is_es() && self.has(&[EXT_shader_non_constant_global_initializers], declarator);
        if has_extension || self.is_constant_in_browsers(value) {
            return true;
        }
        let at = self.program.exprs[value].span;
        if self.scopes.is_global() {
            self.error(at, "a global constant's initialiser must be constant");
            false
        } else if self.version.is_es() {
            self.error(at, "a constant's initialiser must be constant");
            false
        } else {
            let availability = desktop(420).or(NEVER, 0, &[ARB_shading_language_420pack]);
            self.require(&availability, "a constant that is computed when run", name)
        }
    }

    fn check_computed_global(&mut self, value: ExprId, declarator: Span) {
        let extensions = &[EXT_shader_non_constant_global_initializers];
        if self.has(extensions, declarator) || self.is_constant_in_browsers(value) {
            return;
        }
        let (at, message) = (self.program.exprs[value].span, "in ESSL a global's initialiser must be constant");
        if let Some(report) = self.offence(Offence::ComputedGlobalInitializer, at, message) {
            report.needs_one_of(extensions);
        }
    }
}
