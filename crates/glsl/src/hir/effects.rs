//! Whether computing an expression changes anything.

use rustc_hash::FxHashSet;

use super::{ExprId, ExprKind, Program, StmtKind, VariableId};
use crate::builtins::{Form, Instruction};
use crate::types::{Storage, Ty};

impl Program {
    /// It errs towards yes. What a called function does to its own variables does not count.
    pub fn has_side_effects(&self, expr: ExprId) -> bool {
        let (mut pending, mut entered) = (vec![(expr, false)], FxHashSet::default());
        while let Some((expr, is_in_callee)) = pending.pop() {
            if self.changes_something(expr, is_in_callee) {
                return true;
            }
            pending.extend(self.operands(expr).into_iter().map(|operand| (operand, is_in_callee)));
            if let ExprKind::Call(callee, _) = self.exprs[expr].kind
                && entered.insert(callee)
                && let Some(body) = self.functions[self.merged_function(callee)].body
            {
                let mut visit = |kind: &StmtKind| pending.extend(kind.exprs().into_iter().map(|expr| (expr, true)));
                self.visit_stmts(body, false, &mut visit);
            }
        }
        false
    }

    /// Only the operation itself is judged, and not its operands or the body that it calls.
    fn changes_something(&self, expr: ExprId, is_in_callee: bool) -> bool {
        match self.exprs[expr].kind {
            ExprKind::Assign(_, target, _) | ExprKind::Step { target, .. } => {
                let storage = self.root(target).map(|root| self.variables[root].storage());
                let is_own = matches!(storage, Some(Storage::Local | Storage::ReadOnly | Storage::InParameter));
                !(is_in_callee && is_own) || self.is_behind_reference(target)
            }
            ExprKind::Call(callee, _) => {
                let function = &self.functions[self.merged_function(callee)];
                let gives_back = |&parameter: &VariableId| self.variables[parameter].storage().copies_out();
                function.body.is_none() || function.parameters.iter().any(gives_back)
            }
            ExprKind::Builtin(id, arguments) => match (id.row().form, id.row().instruction) {
                _ if self.ty(expr) == Ty::Void => true,
                (Form::Generic(generic), _) => (0..arguments.len()).any(|index| generic.mode(index).is_pointer()),
                (_, instruction) => !matches!(instruction, Instruction::Cooperative(_)),
            },
            _ => false,
        }
    }
}
