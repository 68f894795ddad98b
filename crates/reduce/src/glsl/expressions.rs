//! Expressions.

use rustc_hash::FxHashSet;
use triptych_glsl::syntax::{Expr, ExprId, ExprKind, Tree};
use triptych_glsl::tokens::Span;
use triptych_glsl::types::Numeric;

use super::constants::{simple, type_name};
use super::pieces::pieces;
use super::source::{length, statement_around};
use super::{Edit, Source};

/// Whether it has an operator outside any brackets.
pub fn is_compound(expression: &Expr) -> bool {
    use ExprKind::{Assign, Binary, Comma, Conditional, Unary};
    matches!(expression.kind, Unary { .. } | Binary { .. } | Assign { .. } | Comma { .. } | Conditional { .. })
}

fn operands(tree: &Tree, expression: &Expr) -> Vec<ExprId> {
    match expression.kind {
        ExprKind::Unary { operand, .. } => vec![operand],
        ExprKind::Field { base, .. } | ExprKind::Method { base, .. } => vec![base],
        ExprKind::Binary { left, right, .. } | ExprKind::Comma { left, right, .. } => vec![left, right],
        ExprKind::Assign { target, value, .. } => vec![target, value],
        ExprKind::Index { base, index, .. } => vec![base, index],
        ExprKind::Conditional { condition, then, otherwise, .. } => vec![condition, otherwise, then],
        ExprKind::Call { arguments, .. } | ExprKind::Construct { arguments, .. } | ExprKind::NonUniform(arguments) => {
            tree[arguments].to_vec()
        }
        _ => Vec::new(),
    }
}

/// Whether the text, which has this many names, has fewer names than the span, or as many and fewer tokens.
fn is_smaller(source: &Source, text: &str, names: usize, span: Span) -> bool {
    (names, pieces(text).len()) < (source.names_in(span).count(), length(span))
}

/// Replaces an expression by zero, by one, or by the value that it had.
pub fn to_constant(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let targets = FxHashSet::from_iter(tree.all::<Expr>().iter().filter_map(|expression| match expression.kind {
        ExprKind::Assign { target, .. } => Some(tree[target].span.start),
        _ => None,
    }));
    let mut edits = Vec::new();
    for &Expr { kind, span } in tree.all::<Expr>().iter().filter(|each| !targets.contains(&each.span.start)) {
        let Some(ty) = source.type_of(span) else { continue };
        let is_odd_number = match kind {
            ExprKind::Int(number, _) => number > 1,
            ExprKind::Float(number, _) => number != 0.0 && number != 1.0,
            _ => false,
        };
        let observed = source.observed(span, ty).filter(|_| !is_odd_number);
        for text in observed.into_iter().chain([simple(ty, 1), simple(ty, 0)]) {
            if is_odd_number || is_smaller(source, &text, 0, span) {
                let is_negative = text.starts_with('-');
                edits.push(source.replace_operand(span, text, is_negative));
            }
        }
    }
    edits
}

/// Replaces an expression by a new variable with the value that it had. The compiler folds what is computed from a
/// constant, which often loses the fact, but it does not look into a variable.
pub fn to_variable(source: &Source) -> Vec<Edit> {
    let listed = source.listed_statements();
    let name = source.free_names("value").next().unwrap_or_default();
    let long = source.tree().all::<Expr>().iter().filter(|each| source.names_in(each.span).count() > 1);
    let edits = long.filter_map(|&Expr { span, .. }| {
        let ty = source.type_of(span)?;
        let value = source.observed(span, ty)?;
        let statement = statement_around(&listed, span).filter(|statement| statement.start < span.start)?;
        let first = Span::token(statement.start);
        let declaration = format!("{} {name} = {value}; {}", type_name(ty), source.spell(first));
        Some(source.replace(span, &name).and(source.replace(first, declaration)))
    });
    edits.collect()
}

/// Replaces an expression by one of its operands, as it is or converted to the type of the whole.
pub fn to_operand(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let mut edits = Vec::new();
    for whole in tree.all::<Expr>() {
        for operand in operands(tree, whole).into_iter().map(|id| &tree[id]) {
            let text = source.spell(operand.span);
            let types = source.type_of(operand.span).zip(source.type_of(whole.span));
            let is_selection = matches!(whole.kind, ExprKind::Field { .. });
            if let Some((from, to)) = types.filter(|(from, to)| from != to && !is_selection) {
                let converted = convert(&text, from, to);
                if is_smaller(source, &converted, source.names_in(operand.span).count(), whole.span) {
                    edits.push(source.replace(whole.span, converted));
                }
            }
            edits.push(source.replace_operand(whole.span, text, is_compound(operand)));
        }
    }
    edits
}

fn convert(text: &str, from: Numeric, to: Numeric) -> String {
    let lacking = if from.is_vector() { to.components().saturating_sub(from.components()) } else { 0 };
    format!("{}({text}{})", type_name(to), ", 0".repeat(lacking as usize))
}
