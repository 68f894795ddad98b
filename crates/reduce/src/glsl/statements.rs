//! Statements.

use triptych_glsl::syntax::{
    Condition, DeclarationKind, ExprId, Id, List, Stmt, StmtId, StmtKind, TypeKind, TypeSpec, Variables,
};
use triptych_glsl::tokens::Span;

use super::source::{Listed, holds, inside, length};
use super::{Edit, Source, constants};

/// Takes each statement's work away in a manner that still compiles. So a variable that is used later is given a
/// constant, as is a `return` that ends a function, and anything else is dropped.
pub fn drop_or_fix(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let mut edits = Vec::new();
    for Listed { statement, span, rest } in source.listed_statements() {
        match statement.kind {
            StmtKind::Declaration(id)
                if let DeclarationKind::Variables(variables) = tree[id].kind
                    && is_used(source, variables, rest) =>
            {
                let plain = tree[variables.declarators].iter().filter(|declarator| declarator.sizes.is_empty());
                edits.extend(plain.filter_map(|declarator| fix(source, declarator.initializer?, variables.ty)));
            }
            StmtKind::Return(Some(value)) if let Some(result) = result_ended_by(source, span) => {
                edits.extend(fix(source, value, result));
            }
            _ => edits.push(source.remove(span)),
        }
    }
    edits
}

fn is_used(source: &Source, variables: Variables, scope: Span) -> bool {
    let tree = source.tree();
    let struct_name = match tree[variables.ty].kind {
        TypeKind::Struct { name, .. } => name,
        _ => None,
    };
    let mut names = tree[variables.declarators].iter().map(|declarator| declarator.name).chain(struct_name);
    names.any(|name| !source.mentions(name.name, scope).is_empty())
}

/// The result type of the function whose last statement this is.
fn result_ended_by(source: &Source, statement: Span) -> Option<Id<TypeSpec>> {
    source.functions().find(|(_, span)| span.last() == statement.end).map(|(function, _)| function.result)
}

fn fix(source: &Source, value: ExprId, ty: Id<TypeSpec>) -> Option<Edit> {
    let (span, ty) = (source.tree()[value].span, source.declared_type(ty)?);
    source.names_in(span).next()?;
    Some(source.replace(span, source.observed(span, ty).unwrap_or_else(|| constants::simple(ty, 0))))
}

/// Puts a part of a branch, a loop or a block in place of the whole.
pub fn unwrap(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let listed = source.listed_statements();
    let mut edits = Vec::new();
    for statement in tree.all::<Stmt>() {
        let in_list = listed.iter().find(|listed| listed.statement.span == statement.span);
        let span = in_list.map_or(statement.span, |listed| listed.span);
        let is_body = || source.functions().any(|(_, whole)| whole.end == span.end && holds(whole, span));
        let parts = match statement.kind {
            StmtKind::Block(_) if in_list.is_some() => vec![source.spell(inside(span))],
            StmtKind::Block(body) if body.len() == 1 && !is_body() => vec![source.spell(inside(span))],
            _ if span != statement.span => vec![source.spell(statement.span)],
            _ => parts(source, statement),
        };
        edits.extend(parts.into_iter().map(|text| source.replace(span, text)));
    }
    edits
}

/// The likeliest is the last.
fn parts(source: &Source, statement: &Stmt) -> Vec<String> {
    let tree = source.tree();
    let spell = |id: StmtId| source.spell(tree[id].span);
    let alone = |id: ExprId| source.spell(tree[id].span) + ";";
    let test = |condition| match condition {
        Condition::Expr(id) => alone(id),
        Condition::Declaration(id) => source.spell(tree[id].span) + ";",
    };
    let up_to = |end: u32| source.spell(Span { end, ..statement.span });
    let without = |body: StmtId| (length(tree[body].span) > 2).then(|| up_to(tree[body].span.start) + "{}");
    match statement.kind {
        StmtKind::If { condition, then, otherwise } => {
            let mut parts = vec![alone(condition)];
            parts.extend(otherwise.into_iter().flat_map(|otherwise| [up_to(tree[then].span.end), spell(otherwise)]));
            parts.push(spell(then));
            parts
        }
        StmtKind::For { init, condition, step, body } => {
            let once = condition.map(test).into_iter().chain(step.map(alone)).chain([spell(body)]);
            without(body).into_iter().chain(once.map(|part| format!("{{ {} {part} }}", spell(init)))).collect()
        }
        StmtKind::While { condition, body } => {
            without(body).into_iter().chain([test(condition), spell(body)]).collect()
        }
        StmtKind::DoWhile { body, condition, .. } => vec![alone(condition), spell(body)],
        StmtKind::Switch { selector, body } => vec![alone(selector), without_cases(source, body)],
        StmtKind::Return(Some(value)) if result_ended_by(source, statement.span).is_none() => vec![alone(value)],
        _ => Vec::new(),
    }
}

fn without_cases(source: &Source, body: List<StmtId>) -> String {
    let statements = source.tree()[body].iter().map(|id| &source.tree()[*id]);
    let kept = statements.filter(|each| !matches!(each.kind, StmtKind::Case(_) | StmtKind::Default | StmtKind::Break));
    format!("{{ {} }}", String::from_iter(kept.map(|each| source.spell(each.span))))
}
