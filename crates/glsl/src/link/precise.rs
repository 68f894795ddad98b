//! Marks the arithmetic that contributes to a `precise` value, following assignments backwards from it.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::hir::{BinaryOp, ExprId, ExprKind, Program, StmtId, StmtKind, Traits, UnaryOp, VariableId};
use crate::types::{Flags, Qualifiers, Scalar};

/// Members within members, outermost first. The elements of an array are not told apart.
type Members = SmallVec<[u32; 4]>;

/// All that lies in no variable, such as the block behind a cast, is one object.
type Object = (Option<VariableId>, Members);

/// glslang takes a part of a computed value for a part of the variable that the computation names last, if any.
fn object(program: &Program, expr: ExprId) -> Object {
    let operands = program.operands(expr);
    let (inner, member) = match program.exprs[expr].kind {
        ExprKind::Variable(variable) => return (Some(program.merged_variable(variable)), Members::new()),
        ExprKind::Member(base, index) => (Some(base), Some(index)),
        ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => (Some(base), None),
        ExprKind::Select(..) => (operands.into_iter().rfind(|&operand| !program.is_folded(operand)), None),
        ExprKind::Construct(_) | ExprKind::Call(..) => (operands.last().copied(), None),
        _ => (operands.last().copied().filter(|_| operands.len() > 1), None),
    };
    let (variable, mut members) = inner.map(|inner| object(program, inner)).unwrap_or_default();
    members.extend(member);
    (variable, members)
}

/// The operand whose type, with its qualifiers, an operator gives its result.
fn model_operand(program: &Program, expr: ExprId) -> Option<ExprId> {
    match program.exprs[expr].kind {
        ExprKind::Unary(_, operand) | ExprKind::Step { target: operand, .. } => Some(operand),
        ExprKind::Binary(op, left, right) if program.ty(left).is_scalar() && !program.ty(right).is_scalar() => {
            (op != BinaryOp::Multiply).then_some(right)
        }
        _ => None,
    }
}

/// Whether its type is `precise`.
fn is_declared_precise(program: &Program, expr: ExprId) -> bool {
    let is_precise = |qualifiers: &Qualifiers| qualifiers.has(Flags::PRECISE);
    let expr = std::iter::successors(Some(expr), |&expr| model_operand(program, expr)).last().unwrap_or(expr);
    match program.exprs[expr].kind {
        ExprKind::Select(_, operand, _) => is_declared_precise(program, operand),
        ExprKind::Comma(list) => {
            program.expr_lists[list].last().is_some_and(|&last| is_declared_precise(program, last))
        }
        ExprKind::Call(callee, _) => is_precise(&program.functions[callee].result_qualifiers),
        _ => program.access_path(expr).any(|part| program.declared_qualifiers(part).is_some_and(is_precise)),
    }
}

/// Visits the expressions in which glslang looks for assignments: all but indices and returned values.
fn visit_effects(program: &Program, statement: StmtId, visit: &mut dyn FnMut(ExprId)) {
    program.visit_stmts(statement, false, &mut |kind| {
        let mut pending = if matches!(kind, StmtKind::Return(_)) { SmallVec::new() } else { kind.exprs() };
        while let Some(expr) = pending.pop() {
            visit(expr);
            match program.exprs[expr].kind {
                ExprKind::Index(base, _) => pending.push(base),
                _ => pending.extend(program.operands(expr)),
            }
        }
    });
}

pub(super) fn propagate(program: &mut Program) {
    let is_precise = |flags: Flags| flags.contains(Flags::PRECISE);
    let has_precise = program.variables.values().any(|variable| is_precise(variable.qualifiers.flags))
        || program.functions.values().any(|function| is_precise(function.result_qualifiers.flags))
        || program
            .types
            .structs
            .values()
            .flat_map(|found| &found.members)
            .any(|member| is_precise(member.qualifiers.flags));
    if !has_precise {
        return;
    }
    let mut walk = Walk { program, objects: Vec::new(), seen: FxHashSet::default(), marked: Vec::new() };
    let mut assignments: FxHashMap<Option<VariableId>, Vec<(Members, ExprId)>> = FxHashMap::default();
    // Functions that are never called count too.
    let bodies = program.functions.values().filter_map(|function| function.body);
    for statement in bodies.chain(program.initializers.iter().map(|initializer| initializer.1)) {
        visit_effects(program, statement, &mut |expr| {
            let (ExprKind::Assign(_, target, _) | ExprKind::Step { target, .. }) = program.exprs[expr].kind else {
                return;
            };
            let (variable, members) = object(program, target);
            if is_declared_precise(program, target) {
                walk.add((variable, members.clone()));
            }
            assignments.entry(variable).or_default().push((members, expr));
        });
    }
    for function in program.functions.values() {
        if let Some(body) = function.body.filter(|_| is_precise(function.result_qualifiers.flags)) {
            program.visit_stmts(body, false, &mut |kind| {
                if let StmtKind::Return(Some(value)) = *kind {
                    walk.value(value, &[]);
                }
            });
        }
    }
    while let Some((variable, precise)) = walk.objects.pop() {
        for (assigned, expr) in assignments.get(&variable).into_iter().flatten() {
            if assigned.iter().zip(&precise).all(|(a, b)| a == b) {
                walk.assignment(*expr, precise.get(assigned.len()..).unwrap_or_default());
            }
        }
    }
    let inherits = |&expr: &ExprId| model_operand(program, expr).is_some() && is_declared_precise(program, expr);
    walk.marked.extend(program.exprs.iter().map(|(expr, _)| expr).filter(inherits));
    for expr in walk.marked {
        program.exprs[expr].traits |= Traits::PRECISE;
    }
    // glslang negates y after all this, with the qualifiers that the position has by then.
    for (negation, position) in program.inversions.clone() {
        let is_precise =
            program.exprs[position].traits.contains(Traits::PRECISE) || is_declared_precise(program, position);
        program.exprs[negation].traits.set(Traits::PRECISE, is_precise);
    }
}

struct Walk<'a> {
    program: &'a Program,
    /// The precise objects whose assignments are still to be followed.
    objects: Vec<Object>,
    seen: FxHashSet<Object>,
    marked: Vec<ExprId>,
}

impl Walk<'_> {
    fn add(&mut self, object: Object) {
        if self.seen.insert(object.clone()) {
            self.objects.push(object);
        }
    }

    /// `part` is the member of the assigned value that is precise; it is empty where all of it is.
    fn assignment(&mut self, expr: ExprId, part: &[u32]) {
        match self.program.exprs[expr].kind {
            ExprKind::Assign(op, _, value) => {
                self.marked.extend(op.filter(|op| op.is_arithmetic()).map(|_| expr));
                self.value(value, part);
            }
            _ => self.marked.push(expr),
        }
    }

    fn value(&mut self, root: ExprId, part: &[u32]) {
        let program = self.program;
        let mut pending = vec![(root, part)];
        while let Some((expr, part)) = pending.pop() {
            let (kind, ty) = (program.exprs[expr].kind, program.ty(expr));
            match (kind, part) {
                (ExprKind::Variable(_) | ExprKind::Member(..) | ExprKind::Index(..) | ExprKind::Swizzle(..), _) => {
                    let (variable, mut members) = object(program, expr);
                    members.extend_from_slice(if program.types.base(ty).is_struct() { part } else { &[] });
                    self.add((variable, members));
                    continue;
                }
                (ExprKind::Construct(arguments), [first, rest @ ..]) if ty.is_struct() => {
                    pending
                        .extend(program.expr_lists[arguments].get(*first as usize).map(|&argument| (argument, rest)));
                    continue;
                }
                (ExprKind::Binary(op, ..) | ExprKind::Assign(Some(op), ..), _)
                    if op.is_arithmetic() && ty.component() != Some(Scalar::I32) =>
                {
                    self.marked.push(expr)
                }
                (ExprKind::Unary(UnaryOp::Negate, _) | ExprKind::Step { .. }, _) => self.marked.push(expr),
                (ExprKind::Builtin(builtin, _), _)
                    if matches!(builtin.row().name, "dot" | "mod" | "matrixCompMult") =>
                {
                    self.marked.push(expr)
                }
                _ => {}
            }
            let keeps_part = |operand| program.types.base(program.ty(operand)) == program.types.base(ty);
            pending.extend(
                program
                    .operands(expr)
                    .into_iter()
                    .map(|operand| (operand, if keeps_part(operand) { part } else { &[] })),
            );
        }
    }
}
