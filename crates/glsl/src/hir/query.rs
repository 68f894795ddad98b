//! Questions that the checker, the linker and the emitter all ask of a program.

use smallvec::{SmallVec, smallvec};

use super::{ExprId, ExprKind, FunctionId, Jump, Program, StmtId, StmtKind, Traits, Variable, VariableId};
use crate::config::Stage;
use crate::fold::Value;
use crate::types::{ArraySize, Flags, Qualifiers, Storage, Ty};

impl Program {
    pub fn ty(&self, expr: ExprId) -> Ty {
        self.exprs[expr].ty
    }

    /// The scalars of a folded expression.
    pub fn constant(&self, expr: ExprId) -> Option<&[Value]> {
        match self.exprs[expr].kind {
            ExprKind::Constant(values) => Some(&self.values[values]),
            _ => None,
        }
    }

    pub fn constant_integer(&self, expr: ExprId) -> Option<i64> {
        match self.constant(expr)? {
            [Value::Int(value)] => Some(*value),
            _ => None,
        }
    }

    pub fn is_folded(&self, expr: ExprId) -> bool {
        matches!(self.exprs[expr].kind, ExprKind::Constant(_))
    }

    pub fn is_specialized(&self, expr: ExprId) -> bool {
        self.exprs[expr].traits.contains(Traits::SPECIALIZED)
    }

    /// Whether it is known when compiling, or when specialising.
    pub fn is_constant(&self, expr: ExprId) -> bool {
        self.is_folded(expr) || self.is_specialized(expr)
    }

    /// The declaration that stands for this one after linking.
    pub fn merged_variable(&self, variable: VariableId) -> VariableId {
        self.variables[variable].merged_into.unwrap_or(variable)
    }

    pub fn merged_function(&self, function: FunctionId) -> FunctionId {
        self.functions[function].merged_into.unwrap_or(function)
    }

    /// The expression, then each that it is a part of, down to a variable or a temporary.
    pub fn access_path(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        std::iter::successors(Some(expr), |&expr| match self.exprs[expr].kind {
            ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => Some(base),
            _ => None,
        })
    }

    /// The variable that an expression is a part of.
    pub fn root(&self, expr: ExprId) -> Option<VariableId> {
        match self.exprs[self.access_path(expr).last()?].kind {
            ExprKind::Variable(variable) => Some(self.merged_variable(variable)),
            _ => None,
        }
    }

    /// The qualifiers of the nearest variable or member that an expression names, or is an element of.
    pub fn declared_qualifiers(&self, expr: ExprId) -> Option<&Qualifiers> {
        self.access_path(expr).find_map(|part| match self.exprs[part].kind {
            ExprKind::Variable(variable) => Some(&self.variables[self.merged_variable(variable)].qualifiers),
            ExprKind::Member(base, index) => Some(&self.types.members(self.ty(base))[index as usize].qualifiers),
            _ => None,
        })
    }

    /// The memory qualifiers of an expression: its own, and those of all that holds it.
    pub fn memory_flags(&self, expr: ExprId) -> Flags {
        let mut flags = Flags::empty();
        for part in self.access_path(expr) {
            match self.exprs[part].kind {
                ExprKind::Variable(variable) => flags |= self.variables[variable].qualifiers.flags,
                ExprKind::Member(base, index) => {
                    flags |= self.types.members(self.ty(base))[index as usize].qualifiers.flags;
                    // What holds a reference says nothing of the memory behind it.
                    if self.ty(base).is_reference() {
                        break;
                    }
                }
                _ => {}
            }
        }
        flags & Flags::MEMORY
    }

    /// Whether an access passes through a buffer reference.
    pub fn is_behind_reference(&self, expr: ExprId) -> bool {
        self.access_path(expr).skip(1).any(|part| self.ty(part).is_reference())
    }

    /// Whether two types are the same. Structs from different scopes or units are if their names and members are.
    pub fn same_type(&self, a: Ty, b: Ty) -> bool {
        a == b
            || match (a, b) {
                (Ty::Array(_), Ty::Array(_)) => (self.types.as_array(a).zip(self.types.as_array(b)))
                    .is_some_and(|(a, b)| self.same_size(a.size, b.size) && self.same_type(a.element, b.element)),
                (Ty::Struct(a), Ty::Struct(b)) => {
                    let (a, b) = (&self.types.structs[a], &self.types.structs[b]);
                    (a.name, a.members.len()) == (b.name, b.members.len())
                        && a.members.iter().zip(&b.members).all(|(a, b)| a.name == b.name && self.same_type(a.ty, b.ty))
                }
                (Ty::Reference(a), Ty::Reference(b)) => self.types.structs[a].name == self.types.structs[b].name,
                _ => false,
            }
    }

    fn same_size(&self, a: ArraySize, b: ArraySize) -> bool {
        match (a, b) {
            (ArraySize::Specialized(a, _), ArraySize::Specialized(b, _)) => {
                match (self.exprs[a].kind, self.exprs[b].kind) {
                    (ExprKind::Variable(a), ExprKind::Variable(b)) => {
                        self.merged_variable(a) == self.merged_variable(b)
                    }
                    _ => a == b,
                }
            }
            (ArraySize::Specialized(..), _) | (_, ArraySize::Specialized(..)) => false,
            _ => self.types.known_size(a) == self.types.known_size(b),
        }
    }

    pub fn operands(&self, expr: ExprId) -> SmallVec<[ExprId; 4]> {
        use ExprKind::*;
        match self.exprs[expr].kind {
            Error | Zero | Constant(_) | String(_) | Variable(_) | Function(_) => SmallVec::new(),
            Member(a, _)
            | Swizzle(a, _)
            | Unary(_, a)
            | Step { target: a, .. }
            | Convert(a)
            | NonUniform(a)
            | Length(a) => {
                smallvec![a]
            }
            Index(a, b) | Binary(_, a, b) | Assign(_, a, b) => smallvec![a, b],
            Select(a, b, c) => smallvec![a, b, c],
            Comma(list) | Construct(list) | Call(_, list) | Builtin(_, list) => {
                SmallVec::from_slice(&self.expr_lists[list])
            }
        }
    }

    /// Visits a statement and all those within it. A branch that a constant condition rules out is skipped if `live`.
    pub fn visit_stmts(&self, stmt: StmtId, live: bool, visit: &mut dyn FnMut(&StmtKind)) {
        let kind = &self.stmts[stmt].kind;
        visit(kind);
        let mut enter = |inner: StmtId| self.visit_stmts(inner, live, visit);
        match *kind {
            StmtKind::Block(body) => self.stmt_lists[body].iter().copied().for_each(enter),
            StmtKind::Switch { selector, body, .. } => {
                let (body, known) = (&self.stmt_lists[body], self.constant_integer(selector).filter(|_| live));
                known.map_or(body, |value| self.chosen_statements(body, value)).iter().copied().for_each(enter);
            }
            StmtKind::If { condition, then, otherwise, .. } => {
                let known = self.constant(condition).filter(|_| live).map(|values| values == [Value::Bool(true)]);
                then.filter(|_| known != Some(false)).map(&mut enter);
                otherwise.filter(|_| known != Some(true)).map(&mut enter);
            }
            StmtKind::Loop { body: Some(body), .. } | StmtKind::Scope(body) => enter(body),
            _ => {}
        }
    }

    /// The part of a switch's body from the label for this value to the next plain `break`.
    fn chosen_statements<'a>(&self, body: &'a [StmtId], value: i64) -> &'a [StmtId] {
        let label = |wanted| {
            body.iter().position(|&stmt| matches!(self.stmts[stmt].kind, StmtKind::Case(found) if found == wanted))
        };
        let rest = label(Some(value)).or_else(|| label(None)).map_or(&[][..], |start| &body[start..]);
        rest.split(|&stmt| matches!(self.stmts[stmt].kind, StmtKind::Jump(Jump::Break))).next().unwrap_or(rest)
    }

    /// Visits every expression within a statement.
    pub fn visit_exprs(&self, stmt: StmtId, live: bool, visit: &mut dyn FnMut(ExprId)) {
        let mut pending = Vec::new();
        self.visit_stmts(stmt, live, &mut |kind| {
            pending.extend(kind.exprs());
            while let Some(expr) = pending.pop() {
                visit(expr);
                match self.exprs[expr].kind {
                    ExprKind::Select(condition, then, otherwise) if live && self.is_folded(condition) => {
                        pending.push(if self.constant(condition) == Some(&[Value::Bool(true)]) {
                            then
                        } else {
                            otherwise
                        });
                    }
                    _ => pending.extend(self.operands(expr)),
                }
            }
        });
    }
}

impl StmtKind {
    /// Its own expressions, without those of the statements within it.
    pub fn exprs(&self) -> SmallVec<[ExprId; 4]> {
        match *self {
            StmtKind::Expr(expr)
            | StmtKind::If { condition: expr, .. }
            | StmtKind::Switch { selector: expr, .. }
            | StmtKind::Return(Some(expr)) => smallvec![expr],
            StmtKind::Loop { condition, step, .. } => condition.into_iter().chain(step).collect(),
            _ => SmallVec::new(),
        }
    }
}

impl Qualifiers {
    /// Whether the outer dimension of such a declaration runs over vertices or primitives, and takes no locations.
    pub fn is_arrayed_io(&self, stage: Stage) -> bool {
        let per_vertex = !self.has(Flags::PATCH);
        match (stage, self.storage) {
            (Stage::Geometry, Storage::In) | (Stage::Mesh, Storage::Out) => true,
            (Stage::TessControl, Storage::In | Storage::Out) | (Stage::TessEvaluation, Storage::In) => per_vertex,
            (Stage::Fragment, Storage::In) => self.has(Flags::PER_VERTEX),
            _ => false,
        }
    }
}

impl Variable {
    pub fn storage(&self) -> Storage {
        self.qualifiers.storage
    }
}
