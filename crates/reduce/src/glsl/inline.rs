//! Moves code to the one place that uses it, which saves the lines of a function or of a variable.

use rustc_hash::FxHashMap;
use triptych_glsl::lex::TokenKind;
use triptych_glsl::name::Name;
use triptych_glsl::syntax::{
    Declarator, ExprId, ExprKind, Function, Parameter, Qualifier, QualifierKind, QualifierWord, StmtKind, TypeKind,
};
use triptych_glsl::tokens::Span;

use super::expressions::is_compound;
use super::source::{Declared, Listed, holds, inside, length, statement_around};
use super::{Edit, Source};

/// Puts the body of a function that is called once before the statement that calls it.
pub fn function(source: &Source) -> Vec<Edit> {
    let listed = source.listed_statements();
    source.functions().filter_map(|(function, span)| inline_function(source, function, span, &listed)).collect()
}

fn inline_function(source: &Source, function: &Function, span: Span, listed: &[Listed<'_>]) -> Option<Edit> {
    let tree = source.tree();
    let parameters = Vec::from_iter(tree[function.parameters].iter().filter(|parameter| parameter.name.is_some()));
    let calls = Vec::from_iter(source.calls(function.name.name).filter(|call| call.1.len() == parameters.len()));
    let &[(call, arguments)] = &calls[..] else { return None };
    let (_, caller) = source.functions().find(|(_, caller)| holds(*caller, call) && *caller != span)?;
    let statement = statement_around(listed, call)?;

    let mut replacements = fresh_names(source, &parameters, span, caller);
    let mut text = String::new();
    for (parameter, argument) in parameters.into_iter().zip(arguments) {
        let argument = source.spell(tree[*argument].span);
        if is_copied(source, parameter) {
            text += &format!("{} = {argument};", as_variable(source, parameter, &replacements));
        } else {
            replacements.insert(parameter.name?.name, argument);
        }
    }

    let mut body = inside(tree[function.body?].span);
    let mut result = String::new();
    if let Some(last) = listed.iter().find(|each| each.span.end == body.end)
        && let StmtKind::Return(Some(value)) = last.statement.kind
    {
        result = format!("({})", source.spell_with(tree[value].span, &replacements));
        body.end = last.span.start;
    }
    text += &without_returns(source, body, &replacements);
    text += &source.spell(Span { end: call.start, ..statement });
    text += &result;
    text += &source.spell(Span { start: call.end, ..statement });
    Some(source.replace(statement, text).and(source.remove(span)))
}

/// Puts the body of a function that is never called into the entry point. Such a function is only left for its errors.
pub fn uncalled_function(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let Some((_, entry)) = source.functions().find(|(it, _)| source.is_entry_point(it) && it.body.is_some()) else {
        return Vec::new();
    };
    let is_uncalled = |function: &Function| source.calls(function.name.name).next().is_none();
    let moved = source.functions().filter(|(it, _)| !source.is_entry_point(it) && is_uncalled(it));
    let edits = moved.filter_map(|(function, span)| {
        let parameters = Vec::from_iter(tree[function.parameters].iter().filter(|parameter| parameter.name.is_some()));
        let fresh = fresh_names(source, &parameters, span, entry);
        let variables = parameters.iter().map(|parameter| as_variable(source, parameter, &fresh) + ";");
        let body = without_returns(source, inside(tree[function.body?].span), &fresh);
        let text = String::from_iter(variables) + &body + "}";
        Some(source.replace(Span::token(entry.last()), text).and(source.remove(span)))
    });
    edits.collect()
}

fn as_variable(source: &Source, parameter: &Parameter, replacements: &FxHashMap<Name, String>) -> String {
    source.spell_with(Span { start: source.tree()[parameter.ty].span.start, ..parameter.span }, replacements)
}

fn without_returns(source: &Source, body: Span, replacements: &FxHashMap<Name, String>) -> String {
    let tokens = (body.start..body.end).filter(|token| source.kind(*token) != TokenKind::Return);
    tokens.map(|token| source.spell_with(Span::token(token), replacements)).collect()
}

/// Whether a variable can stand for it. Otherwise its argument takes its place.
fn is_copied(source: &Source, parameter: &Parameter) -> bool {
    let tree = source.tree();
    let is_written = |qualifier: &Qualifier| {
        matches!(qualifier.kind, QualifierKind::Word(QualifierWord::Out | QualifierWord::InOut))
    };
    let is_data = source.declared_type(parameter.ty).is_some() || matches!(tree[parameter.ty].kind, TypeKind::Named(_));
    is_data && !tree[parameter.qualifiers].iter().any(is_written)
}

/// New names for those parameters and variables of a function that its caller uses too.
fn fresh_names(source: &Source, parameters: &[&Parameter], callee: Span, caller: Span) -> FxHashMap<Name, String> {
    let locals = source.tree().all::<Declarator>().iter().filter(|local| holds(callee, local.span));
    let names = parameters.iter().filter_map(|parameter| parameter.name).chain(locals.map(|local| local.name));
    let mut fresh: FxHashMap<Name, String> = FxHashMap::default();
    for name in names.map(|name| name.name).filter(|name| !source.mentions(*name, caller).is_empty()) {
        let stem = source.name(name).trim_end_matches(|letter: char| letter.is_ascii_digit());
        let text = source.free_names(stem).find(|text| fresh.values().all(|other| other != text)).unwrap_or_default();
        fresh.insert(name, text);
    }
    fresh
}

/// Each declaration of one variable.
fn single_variables(source: &Source) -> impl Iterator<Item = (Declared, &Declarator)> {
    source.declarations().into_iter().filter_map(|declared| match &source.tree()[declared.variables.declarators] {
        [only] => Some((declared, only)),
        _ => None,
    })
}

fn as_operand(source: &Source, value: ExprId) -> String {
    let value = &source.tree()[value];
    if is_compound(value) { format!("({})", source.spell(value.span)) } else { source.spell(value.span) }
}

/// Puts a variable's initialiser in place of its one use, or of all its uses if that is a name or a constant.
pub fn variable(source: &Source) -> Vec<Edit> {
    let inlined = single_variables(source).filter_map(|(declared, declarator)| {
        let value = &source.tree()[declarator.initializer?];
        let uses = source.mentions(declarator.name.name, declared.scope);
        let is_short =
            length(value.span) == 1 || source.names_in(value.span).next().is_none() && length(value.span) <= 4;
        let replace =
            |token: &u32| source.replace_operand(Span::token(*token), source.spell(value.span), is_compound(value));
        (uses.len() == 1 || is_short).then(|| uses.iter().map(replace).fold(source.remove(declared.span), Edit::and))
    });
    inlined.collect()
}

/// Joins a declaration with the assignment that is the next to name its variable.
pub fn first_assignment(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let listed = source.listed_statements();
    let joined = single_variables(source).filter_map(|(declared, declarator)| {
        let name = declarator.name.name;
        let first = *source.mentions(name, declared.scope).first()?;
        let statement = listed.iter().find(|each| each.span.start == first)?.statement;
        let StmtKind::Expr(assignment) = statement.kind else { return None };
        let ExprKind::Assign { op, target, value, .. } = tree[assignment].kind else { return None };
        if length(tree[target].span) > 1 {
            return None;
        }
        let earlier = FxHashMap::from_iter(declarator.initializer.map(|earlier| (name, as_operand(source, earlier))));
        let mut value = source.spell_with(tree[value].span, &earlier);
        if let Some(op) = op {
            value = format!("{} {} ({value})", earlier.get(&name)?, op.text());
        }
        let end = tree[declarator.sizes].last().map_or(declarator.name.token + 1, |last| last.span.end);
        let head = source.spell(Span { end, ..declared.span });
        Some(source.replace(statement.span, format!("{head} = {value};")).and(source.remove(declared.span)))
    });
    joined.collect()
}
