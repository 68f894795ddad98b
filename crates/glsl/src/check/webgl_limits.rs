//! What WebGL's compilers refuse in ESSL 100 and 300, and glslang does not look for.

use super::Checker;
use crate::config::Stage;
use crate::hir::{BinaryOp, ExprId, ExprKind, StmtId, StmtKind, VariableId};
use crate::rules::Offence;
use crate::syntax::Ident;
use crate::tokens::Span;
use crate::types::{Contents, Storage, Ty};

const STRUCT_DEPTH: u32 = 4;
const LAYOUTS: [&str; 7] = ["location", "index", "std140", "shared", "packed", "row_major", "column_major"];

impl Checker<'_> {
    pub(super) fn is_for_webgl(&self) -> bool {
        self.config.dialect.is_web() && self.version.is_es() && self.version.number <= 300
    }

    fn is_for_webgl_1(&self) -> bool {
        self.is_for_webgl() && self.version.number == 100
    }

    pub(super) fn check_webgl_name(&mut self, name: Ident) {
        if self.is_for_webgl() && self.text(name.name).trim_start_matches('_').starts_with("webgl_") {
            self.offence(Offence::WebGlPrefix, name.span(), "WebGL refuses names that start with 'webgl_'");
        }
    }

    pub(super) fn check_webgl_struct(&mut self, ty: Ty, span: Span) {
        if self.is_for_webgl() && self.program.types.as_struct(ty).is_some_and(|found| found.depth > STRUCT_DEPTH) {
            let message = format!("WebGL refuses structs that are nested more than {STRUCT_DEPTH} deep");
            self.offence(Offence::DeepStruct, span, message);
        }
    }

    /// `known` is the layout's own spelling.
    pub(super) fn check_webgl_layout(&mut self, known: &str, written: Ident) {
        if !self.is_for_webgl() {
            return;
        }
        let (text, span) = (self.text(written.name), written.span());
        if matches!(text, "shared" | "packed") {
            self.offence(Offence::OpenPacking, span, "WebGL refuses every packing but 'std140'");
        } else if text != known || !LAYOUTS.contains(&known) && !known.starts_with("depth_") {
            self.offence(Offence::LayoutBeyondEssl300, span, format!("ESSL 300 has no layout '{text}'"));
        }
    }

    pub(super) fn check_webgl_choice(&mut self, ty: Ty, span: Span) {
        let is_refused = ty.is_struct() || ty.is_array() || ty == Ty::Void && self.version.number == 300;
        if is_refused && self.is_for_webgl() {
            self.offence(Offence::OperatorBeyondWebGl, span, format!("WebGL refuses '?:' on '{}'", self.spell(ty)));
        }
    }

    pub(super) fn check_webgl_sequence(&mut self, operands: [ExprId; 2]) {
        if !self.is_for_webgl() || self.is_for_webgl_1() {
            return;
        }
        let is_refused = |ty: Ty| ty == Ty::Void || self.program.types.contains(ty, Contents::ARRAY);
        if let Some(operand) = operands.into_iter().find(|&operand| is_refused(self.program.ty(operand))) {
            let message = format!("WebGL 2 refuses ',' on '{}'", self.spell(self.program.ty(operand)));
            self.offence(Offence::OperatorBeyondWebGl, self.program.exprs[operand].span, message);
        }
    }

    /// Only a uniform of a vertex shader can take any index in WebGL 1, unless it holds samplers.
    pub(super) fn check_webgl_index(&mut self, base: ExprId, index: ExprId) {
        if !self.is_for_webgl_1() {
            return;
        }
        let is_uniform =
            self.program.root(base).is_some_and(|root| self.program.variables[root].storage() == Storage::Uniform);
        let is_free = is_uniform
            && self.config.stage == Stage::Vertex
            && !self.program.types.contains(self.program.ty(base), Contents::OPAQUE);
        if !is_free && !self.is_constant_but_for(index, &self.body.loop_variables) {
            let message = "WebGL 1 refuses an index that is made of more than constants and the variables of loops";
            self.offence(Offence::ComputedIndex, self.program.exprs[index].span, message);
        }
    }

    /// Enters a loop in WebGL 1, whose variable can then index arrays. `keyword` is where to report its form.
    pub(super) fn enter_webgl_loop(
        &mut self,
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        keyword: Span,
        is_for: bool,
    ) {
        let needs_counted = self.resources.changed_limit("nonInductiveForLoops") == Some(0) && is_for;
        if !self.is_for_webgl_1() && !needs_counted {
            return;
        }
        let variable = init.and_then(|init| self.counter_of(init));
        self.body.loop_variables.extend(variable);
        let is_counted = match (variable, condition, step) {
            (Some(variable), Some(condition), Some(step)) => {
                self.is_bounded(variable, condition) && self.is_stepped(variable, step)
            }
            _ => false,
        };
        if !is_counted && needs_counted {
            self.error(keyword, "the limits allow a loop only if it is like 'for (int i = A; i < B; i += C)'");
        } else if !is_counted {
            let message = "WebGL 1 refuses a loop unless it is like 'for (int i = A; i < B; i += C)', with constants";
            self.offence(Offence::UnboundedLoop, keyword, message);
        }
    }

    /// The variable that a loop's first clause sets to a constant.
    fn counter_of(&self, init: StmtId) -> Option<VariableId> {
        let StmtKind::Expr(assignment) = self.program.stmts[self.without_declare(init).1].kind else { return None };
        let ExprKind::Assign(None, target, value) = self.program.exprs[assignment].kind else { return None };
        self.program.root(target).filter(|_| self.is_constant_but_for(value, &[]))
    }

    fn is_bounded(&self, variable: VariableId, condition: ExprId) -> bool {
        let ExprKind::Binary(op, left, right) = self.program.exprs[condition].kind else { return false };
        op.is_comparison() && self.program.root(left) == Some(variable) && self.is_constant_but_for(right, &[])
    }

    fn is_stepped(&self, variable: VariableId, step: ExprId) -> bool {
        let target = match self.program.exprs[step].kind {
            ExprKind::Step { target, .. } => target,
            ExprKind::Assign(Some(BinaryOp::Add | BinaryOp::Subtract), target, by)
                if self.is_constant_but_for(by, &[]) =>
            {
                target
            }
            _ => return false,
        };
        self.program.root(target) == Some(variable)
    }
}
