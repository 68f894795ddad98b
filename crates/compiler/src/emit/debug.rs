//! What `-gV` says of the source's functions, scopes, variables and named types.

use spirv::{Op, StorageClass};
use triptych_glsl::hir::{ExprKind, FunctionId, StmtId, StmtKind, Variable, VariableId};
use triptych_glsl::types::{ArraySize, Image, ImageClass, Member, Scalar, Storage, Struct, StructId, Ty};

use super::Emitter;
use super::types::Setting;
use crate::Stage;
use crate::builder::{DescribedMember, Id};

/// Debuggers know by this name which compiler's instructions they read, and these are glslang's.
const SIGNATURE: &str = "glslang";

impl<'a> Emitter<'a> {
    fn name_of(&self, variable: &Variable) -> &'a str {
        variable.name.map_or("", |name| self.input.names.text(name))
    }

    /// Its first block starts with the declarations of its parameters.
    #[cold]
    pub(super) fn describe_function(&mut self, id: FunctionId, name: &str) {
        let (function, index, options) = (&self.program.functions[id], self.index_of(id), self.input.options);
        self.module.describe_function(index, name);
        self.module.enter_function(index);
        self.module.enter_function_scope(index);
        for ((number, id), parameter) in (1..).zip(self.module.parameters(index)).zip(self.kept_parameters(function)) {
            let (parameter, ty) =
                (&self.program.variables[parameter], self.module.parameter_target(self.module.type_of(id)));
            self.at(parameter.span, |this| this.module.describe_local(this.name_of(parameter), ty, id, Some(number)));
        }
        self.module.leave_scope();
        self.module.suspend_function();
        if self.program.entry_point == Some(id) {
            self.module.describe_entry_point(index, [SIGNATURE, &options.command_line, &options.working_directory]);
        }
    }

    /// A constant belongs to the scope in which it is first met.
    #[cold]
    pub(super) fn describe_variable(&mut self, id: Id, variable: &Variable) {
        let (name, is_constant) = (self.name_of(variable), variable.storage() == Storage::Const);
        let ty = if is_constant { self.module.type_of(id) } else { self.module.pointee(id) };
        let is_local =
            is_constant || matches!(variable.storage(), Storage::Local | Storage::ReadOnly | Storage::Global);
        let is_on_stack = !is_constant && self.module.storage_class(id) == StorageClass::Function;
        if is_on_stack || is_local && self.module.is_in_function_scope() {
            self.module.describe_local(name, ty, id, None);
        } else if let Some(names) = self.synonyms().iter().find(|names| names.contains(&name)) {
            names.iter().for_each(|name| self.module.describe_global(name, ty, id));
        } else {
            self.module.describe_global(name, ty, id);
        }
    }

    /// The built-ins that have two names here, and are described under both.
    fn synonyms(&self) -> &'static [[&'static str; 2]] {
        match self.input.config.stage {
            Stage::AnyHit | Stage::ClosestHit => &[["gl_RayTmaxEXT", "gl_HitTEXT"], ["gl_RayTmaxNV", "gl_HitTNV"]],
            Stage::Vertex if self.input.config.relaxed => {
                &[["gl_VertexIndex", "gl_VertexID"], ["gl_InstanceIndex", "gl_InstanceID"]]
            }
            _ => &[],
        }
    }

    /// A local that is stored as `Private`, such as a ray query, is in the entry point's list only if code names it.
    #[cold]
    pub(super) fn declare_described(&mut self, variable: VariableId) {
        let (program, listed) = (self.program, self.interface.len());
        self.variable(variable);
        let is_named =
            || program.exprs.values().any(|expr| matches!(expr.kind, ExprKind::Variable(named) if named == variable));
        if self.interface.len() > listed && program.variables[variable].storage() == Storage::Local && !is_named() {
            self.interface.pop();
        }
    }

    #[cold]
    pub(super) fn scope(&mut self, scope: StmtId, body: StmtId) {
        let (line, column) = self.first_token_of(scope).map_or((0, 0), |token| self.position(token));
        self.module.enter_lexical_block(line, column);
        self.statement(body);
        self.module.leave_scope();
    }

    /// A block is where its first statement is, and a loop is at its keyword. A struct's declaration is nowhere.
    fn first_token_of(&self, id: StmtId) -> Option<u32> {
        let (program, statement) = (self.program, &self.program.stmts[id]);
        match statement.kind {
            StmtKind::Scope(body) => self.first_token_of(body),
            StmtKind::Block(list) => match program.stmt_lists[list] {
                [] => None,
                [first, ..] if matches!(program.stmts[first].kind, StmtKind::Declare(_)) => Some(statement.span.start),
                // The first clause of a `for` comes before its loop, which spans both.
                [_, last] if program.stmts[last].span == statement.span => self.first_token_of(last),
                [first, ..] => self.first_token_of(first),
            },
            StmtKind::Expr(expr) => Some(self.line_token(&program.exprs[expr])),
            StmtKind::Loop { keyword, .. } => Some(keyword),
            _ => Some(statement.span.start),
        }
    }

    /// The type that a member is described as: a `bool` is one even where its block stores a `uint`.
    #[cold]
    pub(super) fn shown_type(&mut self, ty: Ty, stored: Id, setting: Setting<'_>) -> Id {
        let types = &self.program.types;
        if setting.packing.is_none() || types.base(ty).component() != Some(Scalar::Bool) {
            return stored;
        }
        let mut shown = self.ty(types.base(ty));
        let sizes: Vec<ArraySize> = types.dimensions(ty).collect();
        for &size in sizes.iter().rev() {
            let length = self.module.int(types.known_size(size).unwrap_or(0));
            shown = self.module.share(Op::TypeArray, 0, &[shown, length]);
        }
        shown
    }

    #[cold]
    pub(super) fn describe_struct(&mut self, id: StructId, ty: Id, shown: &[Id]) {
        let Struct { name, members, .. } = &self.program.types.structs[id];
        let member = |(member, &ty): (&Member, &Id)| {
            let is_built_in = member.qualifiers.built_in.is_some();
            let (line, column) = if is_built_in { (0, 0) } else { self.position(member.span.start) };
            DescribedMember { name: self.input.names.text(member.name), ty, line, column }
        };
        let members: Vec<DescribedMember<'_>> = members.iter().zip(shown).map(member).collect();
        self.module.describe_struct(ty, name.map_or("", |name| self.input.names.text(name)), &members);
    }

    /// Gives the type back. glslang describes a sampler again each time that it is asked for one.
    #[inline]
    pub(super) fn named_opaque(&mut self, id: Id, name: &str) -> Id {
        if self.module.is_describing() && (name == "sampler" || !self.module.is_described(id)) {
            self.module.describe_opaque(id, name);
        }
        id
    }

    /// Gives the type back. The image within a combined sampler is named as a texture.
    #[inline]
    pub(super) fn named_image(&mut self, id: Id, image: Image, is_combined: bool) -> Id {
        if !self.module.is_describing() {
            return id;
        }
        let class = match image.class {
            _ if is_combined => ImageClass::Combined,
            ImageClass::Combined => ImageClass::Texture,
            class => class,
        };
        let name = self.program.types.spell(Ty::Image(Image { class, ..image }), self.input.names);
        self.named_opaque(id, &name)
    }
}
