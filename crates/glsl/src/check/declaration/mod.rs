//! Declarations. This file dispatches them and enters names; the others each check one kind, or one family of rules.

mod block;
mod claims;
mod function;
mod heap;
mod intrinsics;
mod layout_id;
mod layout_rules;
mod parametric;
mod precision;
mod qualifier;
mod redeclaration;
mod stage;
mod storage_rules;
mod ty;
mod variable;

pub(super) use self::claims::Claims;
use super::Checker;
use super::scope::Symbol;
use crate::builtins::{NEVER, Stages};
use crate::config::{Config, Stage};
use crate::hir::StmtId;
use crate::rules::Offence;
use crate::syntax::{self as ast, DeclarationKind, Ident};
use crate::tokens::Span;
use crate::types::{Layout, MatrixOrder, Packing, Precision, Slot, Storage, Ty};
use crate::version::Version;

/// The stages whose outputs transform feedback can capture.
const CAPTURED: Stages = Stages::TESSELLATION.and(&[Stage::Vertex, Stage::Geometry]);

const RESERVED_PREFIX: &str = "names that start with 'gl_' are reserved";

/// What holds for a declaration that does not say otherwise.
pub(super) struct Defaults {
    /// Desktop OpenGL takes precision qualifiers and ignores them.
    pub obeys_precision: bool,
    /// The `precision` statements in scope, oldest first.
    pub precisions: Vec<(Ty, Precision)>,
    uniform: Layout,
    buffer: Layout,
    shared: Layout,
    pub output: Layout,
}

impl Defaults {
    pub fn new(config: &Config, version: Version) -> Self {
        let packed = |packing| {
            let mut layout = Layout::default();
            (layout.packing, layout.matrix) = (Some(packing), Some(MatrixOrder::ColumnMajor));
            layout.is_open = !config.dialect.is_for_spirv();
            layout
        };
        let mut output = Layout::default();
        if CAPTURED.contains(config.stage) {
            output.set(Slot::XfbBuffer, 0);
        }
        if config.stage == Stage::Geometry {
            output.set(Slot::Stream, 0);
        }
        Defaults {
            obeys_precision: version.is_es() || config.dialect.is_vulkan(),
            precisions: Vec::new(),
            uniform: packed(Packing::Std140),
            buffer: packed(Packing::Std430),
            shared: packed(Packing::Std430),
            output,
        }
    }

    fn layout(&mut self, storage: Storage) -> Option<&mut Layout> {
        match storage {
            Storage::Uniform => Some(&mut self.uniform),
            Storage::Buffer => Some(&mut self.buffer),
            Storage::Shared => Some(&mut self.shared),
            Storage::Out => Some(&mut self.output),
            _ => None,
        }
    }
}

impl Checker<'_> {
    /// Gives the assignments of its initialisers, if it has any.
    #[inline(never)]
    pub(super) fn declaration(&mut self, id: ast::Id<ast::Declaration>) -> Option<StmtId> {
        let ast::Declaration { kind, span } = self.tree[id];
        match kind {
            DeclarationKind::Error => {}
            DeclarationKind::Unfinished { qualifiers, result: Some(result) } => {
                _ = self.function_result(qualifiers, result)
            }
            DeclarationKind::Unfinished { qualifiers, result: None } => _ = self.qualifiers(qualifiers, self.site()),
            DeclarationKind::Empty if self.version.at_least(460, NEVER) => {}
            DeclarationKind::Empty => {
                self.offence(Offence::LoneSemicolon, span, "a lone ';' outside a function needs #version 460");
            }
            DeclarationKind::Variables(variables) => return self.variables(variables, span),
            DeclarationKind::Function(function) => self.function(function),
            DeclarationKind::Block { qualifiers, name, members, instance } => {
                // What concerns the whole block is marked at its name, and reported on the line where it starts.
                self.moving_line(name.token, span.start, |this| this.block(qualifiers, name, members, instance))
            }
            DeclarationKind::Precision { precision, ty } => self.precision_statement(precision, ty),
            DeclarationKind::Qualifiers { qualifiers, names } => self.lone_qualifiers(qualifiers, names),
        }
        None
    }

    /// Enters a name in the current scope, unless it is taken there.
    pub(super) fn declare(&mut self, name: Ident, symbol: Symbol) -> bool {
        let is_placeholder = |symbol| match symbol {
            Symbol::Variable(id) => self.program.variables[id].ty == Ty::Error,
            _ => matches!(symbol, Symbol::Type(Ty::Error)),
        };
        if let Some(earlier) = self.scopes.in_current(name.name).filter(|entry| !is_placeholder(entry.symbol)) {
            self.refuse_redefinition(name, earlier.span);
            return false;
        }
        // From ESSL 300 the built-in functions are in the global scope.
        if self.scopes.is_global()
            && self.version.at_least(NEVER, 300)
            && !self.builtin_rows(name.name, name.span()).is_empty()
        {
            let message = format!("'{}' is the name of a built-in function", self.text(name.name));
            let is_function = matches!(symbol, Symbol::Function);
            self.offence(
                if is_function { Offence::RedefinedBuiltIn } else { Offence::GlobalHidesBuiltIn },
                name.span(),
                message,
            );
        }
        self.check_webgl_name(name);
        // The word is also a layout, so it is no keyword.
        if !self.version.at_least(140, 300) && self.text(name.name) == "packed" {
            self.error(name.span(), format!("'packed' is a reserved word in version {}", self.version));
        }
        self.scopes.insert(name.name, symbol, name.span());
        true
    }

    #[cold]
    fn refuse_redefinition(&mut self, name: Ident, earlier: Span) {
        let message = format!("'{}' is already declared in this scope", self.text(name.name));
        self.error(name.span(), message).note_at(earlier, "it was declared here");
    }

    fn check_function_or_struct_name(&mut self, name: Ident) {
        if self.text(name.name).starts_with("gl_") && !self.has_intrinsics(name.span()) {
            self.offence(Offence::ReservedFunctionOrStructName, name.span(), RESERVED_PREFIX);
        }
    }

    fn check_not_reserved(&mut self, name: Ident) {
        let text = self.text(name.name);
        if text.starts_with("gl_") && !self.has_intrinsics(name.span()) {
            self.error(name.span(), RESERVED_PREFIX);
        } else if crate::lex::has_double_underscore(text) && !self.has_intrinsics(name.span()) {
            self.diagnostics.warning(name.span(), "names that contain '__' are reserved");
        }
    }
}
