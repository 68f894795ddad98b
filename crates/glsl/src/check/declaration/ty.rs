//! Types as they are written: names, array sizes and structs.

use rustc_hash::FxHashSet;

use super::qualifier::{Site, desktop};
use crate::builtins::{ALWAYS, Api, since};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::hir::ExprKind;
use crate::limits;
use crate::rules::Offence;
use crate::syntax::{self as ast, Ident, TypeKind, TypeName};
use crate::tokens::Span;
use crate::types::{ArraySize, Flags, ImageClass, Member, Scalar, Storage, Ty};

impl Checker<'_> {
    pub(in crate::check) fn type_of(&mut self, id: ast::Id<ast::TypeSpec>) -> Ty {
        let ty = self.written_type(id);
        self.require_array_type(id);
        ty
    }

    pub(super) fn parameter_type(&mut self, id: ast::Id<ast::TypeSpec>) -> Ty {
        let ast::TypeSpec { kind, span, .. } = self.tree[id];
        if matches!(kind, TypeKind::Struct { .. }) && self.is_for_webgl() {
            self.offence(Offence::StructDefinedInParameter, span, "a struct cannot be defined in a parameter");
        }
        if self.tolerates(Offence::EarlyArrayTypeOfParameter) { self.written_type(id) } else { self.type_of(id) }
    }

    fn require_array_type(&mut self, id: ast::Id<ast::TypeSpec>) {
        let ast::TypeSpec { sizes, span, .. } = self.tree[id];
        if !sizes.is_empty() {
            self.require(&since(300, 120), "an array as a type", span);
        }
    }

    fn written_type(&mut self, id: ast::Id<ast::TypeSpec>) -> Ty {
        let ast::TypeSpec { kind, sizes, span } = self.tree[id];
        let base = match kind {
            TypeKind::Error => Ty::Error,
            TypeKind::BuiltIn(name) => self.built_in_type(name, Span::token(span.start)),
            TypeKind::Parametric(family, arguments) => self.parametric_type(family, arguments, span),
            TypeKind::Named(name) => self.named_type(name),
            TypeKind::Struct { name, members } => self.struct_type(name, members, span),
        };
        self.with_sizes(base, sizes)
    }

    fn built_in_type(&mut self, name: TypeName, span: Span) -> Ty {
        match name {
            TypeName::Void => Ty::Void,
            // The parser gives it with its arguments.
            TypeName::Parametric(_) => Ty::Error,
            TypeName::Numeric { scalar, columns, rows } => {
                let word = self.tokens.list[span.start as usize].name;
                if scalar.bits() == 64 && self.text(word).contains("64") {
                    self.require(
                        &desktop(400).or(crate::builtins::NEVER, 150, &[crate::extension::Extension::NV_gpu_shader5]),
                        "a 64-bit type",
                        span,
                    );
                }
                Ty::matrix(scalar, columns, rows)
            }
            TypeName::Opaque(image) => {
                if image.class == ImageClass::SubpassInput {
                    self.require(&ALWAYS.only(crate::builtins::Stages::FRAGMENT), "a subpass input", span);
                }
                if image.scalar == Scalar::F16 {
                    self.require(&desktop(400), "a texture of halves", span);
                }
                Ty::Image(image)
            }
            TypeName::Sampler { shadow } => Ty::Sampler { shadow },
            TypeName::AtomicUint => {
                self.require(&ALWAYS.api(Api::OpenGl), "'atomic_uint'", span);
                Ty::AtomicCounter
            }
            TypeName::HitObject(edition) => {
                self.require(&desktop(460), "a hit object", span);
                Ty::HitObject(edition)
            }
            TypeName::AccelerationStructure => Ty::AccelerationStructure,
            TypeName::RayQuery => {
                self.require(&desktop(460), "'rayQueryEXT'", span);
                Ty::RayQuery
            }
        }
    }

    fn named_type(&mut self, name: Ident) -> Ty {
        match self.scopes.get(name.name).map(|entry| entry.symbol) {
            Some(Symbol::Type(ty)) => return ty,
            Some(Symbol::Variable(variable)) if self.program.variables[variable].ty == Ty::Error => {}
            Some(_) => _ = self.error(name.span(), format!("'{}' is not a type", self.text(name.name))),
            None if self.undeclared(name.name, name.span()) => {
                self.scopes.insert(name.name, Symbol::Type(Ty::Error), name.span())
            }
            None => {}
        }
        Ty::Error
    }

    /// The type of one declared name. Sizes that the shared type leaves out are this name's own to fill.
    pub(super) fn declared_type(&mut self, shared: Ty, sizes: ast::List<ast::ArraySize>) -> Ty {
        let mut ty = shared;
        if let Some(array) = self.program.types.as_array(ty).filter(|array| matches!(array.size, ArraySize::Open(_))) {
            let size = self.program.types.open_size();
            ty = self.program.types.array(array.element, size);
        }
        self.with_sizes(ty, sizes)
    }

    fn with_sizes(&mut self, mut ty: Ty, sizes: ast::List<ast::ArraySize>) -> Ty {
        let sizes = &self.tree[sizes];
        let Some(first) = sizes.first() else { return ty };
        let dimensions = sizes.len() + self.program.types.dimensions(ty).count();
        if dimensions > limits::TYPE_DEPTH as usize {
            self.error(first.span, format!("the array has more than {} dimensions", limits::TYPE_DEPTH));
            return Ty::Error;
        }
        if dimensions > 1 {
            self.require(&since(310, 430), "an array of arrays", first.span);
        }
        for size in sizes.iter().rev() {
            let size = match size.size {
                Some(size) => self.array_size(size),
                None => Some(self.program.types.open_size()),
            };
            ty = size.map_or(Ty::Error, |size| self.program.types.array(ty, size));
        }
        ty
    }

    fn array_size(&mut self, size: ast::ExprId) -> Option<ArraySize> {
        let size = self.value(size);
        let crate::hir::Expr { ty, span, kind, .. } = self.program.exprs[size];
        let is_valid = matches!(ty, Ty::INT | Ty::UINT) && self.program.is_constant(size);
        if ty == Ty::Error || self.error_if(!is_valid, span, "an array's size must be a constant 'int' or 'uint'") {
            return None;
        }
        let default = match kind {
            ExprKind::Variable(variable) => self.program.variables[variable].value,
            _ => Some(size),
        };
        let length = default.and_then(|default| self.program.constant_integer(default)).unwrap_or(1) as i32;
        if self.error_if(length <= 0, span, "an array's size must be positive") {
            return None;
        }
        Some(if self.program.is_folded(size) {
            ArraySize::Fixed(length as u32)
        } else {
            ArraySize::Specialized(size, length as u32)
        })
    }

    /// Reports the sizes that are left out where nothing could give them later.
    pub(in crate::check) fn require_sizes(&mut self, ty: Ty, outer_may_be_open: bool, span: Span) {
        let types = &self.program.types;
        let is_inner_open = types.dimensions(ty).skip(1).any(|size| types.known_size(size).is_none());
        let is_open = types.is_unsized(ty) && !outer_may_be_open;
        let faults =
            [(is_inner_open, "only an array's outermost size can be left out"), (is_open, "this array needs a size")];
        self.error_if_any(&faults, span);
    }

    fn struct_type(&mut self, name: Option<Ident>, members: ast::List<ast::Variables>, span: Span) -> Ty {
        let mut members = self.members(members);
        for member in &mut members {
            let qualifiers = &mut member.qualifiers;
            let allowed = Flags::PRECISE;
            let is_plain = qualifiers.storage == Storage::Local
                && qualifiers.layout.is_empty()
                && allowed.contains(qualifiers.flags);
            (qualifiers.storage, qualifiers.layout) = (Storage::Local, Default::default());
            qualifiers.flags &= allowed;
            self.error_if(!is_plain, member.span, "a struct's member can have no qualifier but a precision");
            self.require_sizes(member.ty, false, member.span);
        }
        let id = self.program.types.add_struct(name.map(|name| name.name), members, name.map_or(span, Ident::span));
        let mut ty = Ty::Struct(id);
        if !self.require_tractable(ty, span) {
            ty = Ty::Error;
        }
        self.check_webgl_struct(ty, span);
        if let Some(name) = name {
            self.check_function_or_struct_name(name);
            self.declare(name, Symbol::Type(ty));
        }
        ty
    }

    /// Whether a struct or block is small enough for the many passes that visit each of its members, nested ones too.
    pub(in crate::check) fn require_tractable(&mut self, ty: Ty, span: Span) -> bool {
        let Some(found) = self.program.types.as_struct(ty) else { return true };
        let message = match () {
            _ if found.depth > limits::TYPE_DEPTH => {
                format!("structs are nested more than {} deep", limits::TYPE_DEPTH)
            }
            _ if found.fields > limits::STRUCT_FIELDS => {
                format!("the type has more than {} members, counting nested ones", limits::STRUCT_FIELDS)
            }
            _ => return true,
        };
        self.error(span, message);
        false
    }

    /// The members of a struct or block, each with the qualifiers that it is written with.
    pub(super) fn members(&mut self, lines: ast::List<ast::Variables>) -> Vec<Member> {
        let (mut members, mut names) = (Vec::with_capacity(lines.len()), FxHashSet::default());
        for line in &self.tree[lines] {
            let mut written = self.qualifiers(line.qualifiers, Site::Member);
            self.forbid_stage_layouts(&written);
            let ast::TypeSpec { kind, span, .. } = self.tree[line.ty];
            let shared = match kind {
                TypeKind::Struct { name: None, members } if written.qualifiers.has(Flags::BUFFER_REFERENCE) => {
                    self.inline_reference(std::mem::take(&mut written.qualifiers), members, span)
                }
                TypeKind::Struct { .. } => {
                    self.error(Span::token(span.start), "a struct cannot be defined inside a struct or block");
                    self.type_of(line.ty)
                }
                _ => self.type_of(line.ty),
            };
            let mut qualifiers = written.qualifiers;
            qualifiers.precision = self.resolve_precision(qualifiers.precision, shared, span);
            for declarator in &self.tree[line.declarators] {
                let (name, span) = (declarator.name.name, declarator.name.span());
                let mut ty = self.declared_type(shared, declarator.sizes);
                if self.error_if(self.program.types.base(ty) == Ty::Void, span, "a member cannot be 'void'") {
                    ty = Ty::Error;
                }
                if !names.insert(name) {
                    self.error(span, format!("there is already a member '{}'", self.text(name)));
                    continue;
                }
                members.push(Member { name, ty, qualifiers, span });
            }
        }
        members
    }
}
