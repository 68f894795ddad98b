//! What can be written, and what can be read.

use spirv::{BuiltIn, ExecutionMode};

use crate::check::Checker;
use crate::config::Stage;
use crate::hir::{Choice, Expr, ExprId, ExprKind};
use crate::rules::Offence;
use crate::types::{Flags, Storage, Ty};

const UNREADABLE: Flags = Flags::WRITE_ONLY.union(Flags::EXPLICIT_INTERPOLATION);

impl Checker<'_> {
    pub(super) fn built_in_of(&self, expr: ExprId) -> Option<BuiltIn> {
        self.program.declared_qualifiers(expr)?.built_in?.row().decoration
    }

    #[inline(never)]
    pub(super) fn check_writable(&mut self, target: ExprId, verb: &str, token: u32) {
        if let Some(what) = self.unwritable(target) {
            self.error(self.program.exprs[target].span, format!("cannot {verb} {what}")).on_line_of(token);
        } else if self.program.is_behind_reference(target)
            && self.program.memory_flags(target).contains(Flags::READ_ONLY)
        {
            self.offence(
                Offence::WriteThroughReadOnlyReference,
                self.program.exprs[target].span,
                "this buffer is 'readonly'",
            );
        }
        match self.built_in_of(target) {
            Some(BuiltIn::FragDepth) => _ = self.modes.choose(Choice::DepthReplacing, ExecutionMode::DepthReplacing),
            Some(BuiltIn::FragStencilRefEXT) => {
                _ = self.modes.choose(Choice::StencilReplacing, ExecutionMode::StencilRefReplacingEXT)
            }
            _ => {}
        }
    }

    /// What an expression is, if that is something that cannot be written.
    fn unwritable(&self, target: ExprId) -> Option<&'static str> {
        let program = &*self.program;
        if program.ty(target) == Ty::Error {
            return None;
        }
        if program.memory_flags(target).contains(Flags::READ_ONLY)
            && !program.ty(target).is_opaque()
            && !program.is_behind_reference(target)
        {
            return Some("a 'readonly' buffer");
        }
        for part in program.access_path(target) {
            match program.exprs[part].kind {
                ExprKind::Swizzle(_, swizzle) if swizzle.repeats() => {
                    return Some("a swizzle that repeats a component");
                }
                ExprKind::Member(base, _) if program.ty(base).is_reference() => return None,
                ExprKind::Member(base, _) if program.types.buffer_type(program.ty(base)) == Some(Storage::Buffer) => {
                    return None;
                }
                ExprKind::Index(base, index)
                    if self.is_control_point_array(base) && self.built_in_of(index) != Some(BuiltIn::InvocationId) =>
                {
                    return Some("another invocation's control point: the index must be 'gl_InvocationID'");
                }
                ExprKind::Member(..) | ExprKind::Index(..) | ExprKind::Swizzle(..) => {}
                ExprKind::Variable(variable) => {
                    let qualifiers = &program.variables[variable].qualifiers;
                    let is_depth = self.built_in_of(part) == Some(BuiltIn::FragDepth);
                    return match qualifiers.storage {
                        Storage::Const | Storage::ReadOnly => Some("a constant"),
                        Storage::Uniform => Some("a uniform"),
                        Storage::In => Some("an input of the shader"),
                        Storage::Buffer if qualifiers.has(Flags::SHADER_RECORD) => Some("a shader record"),
                        Storage::TaskPayload if self.config.stage == Stage::Mesh => {
                            Some("the task payload in a mesh shader")
                        }
                        Storage::HitAttribute if self.config.stage != Stage::Intersection => {
                            Some("a hit attribute in this stage")
                        }
                        Storage::Out
                            if is_depth && self.version.is_es() && self.modes.choice(Choice::EarlyTests).is_some() =>
                        {
                            Some("the depth, after 'early_fragment_tests'")
                        }
                        _ => None,
                    };
                }
                ExprKind::Constant(_) => return Some("a constant"),
                _ => return Some("the result of an expression"),
            }
        }
        None
    }

    fn is_control_point_array(&self, expr: ExprId) -> bool {
        let ExprKind::Variable(variable) = self.program.exprs[expr].kind else { return false };
        let qualifiers = &self.program.variables[variable].qualifiers;
        self.config.stage == Stage::TessControl && qualifiers.storage == Storage::Out && !qualifiers.has(Flags::PATCH)
    }

    #[inline]
    pub(super) fn check_readable(&mut self, expr: ExprId) {
        if self.written_flags.intersects(UNREADABLE)
            && let Some(message) = self.unreadable(expr)
        {
            self.error(self.program.exprs[expr].span, message);
        }
    }

    /// For an argument, an index and the target of a compound assignment.
    pub(super) fn check_readable_operand(&mut self, expr: ExprId) {
        if self.written_flags.intersects(UNREADABLE)
            && let Some(message) = self.unreadable(expr)
        {
            self.offence(Offence::UncheckedRead, self.program.exprs[expr].span, message);
        }
    }

    fn unreadable(&self, expr: ExprId) -> Option<&'static str> {
        let Expr { kind, ty, .. } = self.program.exprs[expr];
        let is_place =
            matches!(kind, ExprKind::Variable(_) | ExprKind::Member(..) | ExprKind::Index(..) | ExprKind::Swizzle(..));
        let is_explicit =
            |root: crate::hir::VariableId| self.program.variables[root].qualifiers.has(Flags::EXPLICIT_INTERPOLATION);
        match () {
            _ if !is_place || ty.is_opaque() => None,
            _ if self.program.memory_flags(expr).contains(Flags::WRITE_ONLY) => {
                Some("cannot read a 'writeonly' buffer")
            }
            _ if self.config.stage == Stage::Fragment && self.program.root(expr).is_some_and(is_explicit) => {
                Some("an '__explicitInterpAMD' input can only be read with 'interpolateAtVertexAMD'")
            }
            _ => None,
        }
    }
}
