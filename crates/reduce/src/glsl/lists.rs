//! Parameters, members, elements, variables and qualifiers.

use triptych_glsl::name::Name;
use triptych_glsl::syntax::{
    Declaration, DeclarationKind, Expr, ExprKind, List, Qualifier, QualifierKind, QualifierWord, TypeKind, TypeSpec,
    Variables,
};
use triptych_glsl::tokens::Span;

use super::source::Declared;
use super::{Edit, Source};

/// Adds to an edit the removal of an argument from each call of `callee` that has `count` of them.
fn with_arguments(source: &Source, edit: Edit, callee: Name, index: usize, count: usize) -> Edit {
    let calls = source.calls(callee).filter(|(_, arguments)| arguments.len() == count);
    calls.fold(edit, |edit, (_, arguments)| edit.and(source.remove_item(source.tree()[arguments[index]].span)))
}

/// Drops a parameter that is not used, from the definition, its prototypes and its calls.
pub fn drop_parameter(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let mut edits = Vec::new();
    for (function, _) in source.functions().filter(|(function, _)| !source.is_entry_point(function)) {
        let Some(body) = function.body else { continue };
        let (name, count) = (function.name.name, function.parameters.len());
        for (index, parameter) in tree[function.parameters].iter().enumerate() {
            if parameter.name.is_some_and(|used| !source.mentions(used.name, tree[body].span).is_empty()) {
                continue;
            }
            let mut edit = source.remove_item(parameter.span);
            for (other, _) in source.functions() {
                if other.body.is_none() && other.name.name == name && other.parameters.len() == count {
                    edit = edit.and(source.remove_item(tree[other.parameters][index].span));
                }
            }
            edits.push(with_arguments(source, edit, name, index, count));
        }
    }
    edits
}

/// Drops a member of a struct or a block, and its argument from each constructor.
pub fn drop_member(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let structs = tree.all::<TypeSpec>().iter().filter_map(|ty| match ty.kind {
        TypeKind::Struct { name, members } => Some((name.map(|name| name.name), members)),
        _ => None,
    });
    let blocks = tree.all::<Declaration>().iter().filter_map(|declaration| match declaration.kind {
        DeclarationKind::Block { members, .. } => Some((None, members)),
        _ => None,
    });
    let mut edits = Vec::new();
    for (name, members) in structs.chain(blocks) {
        let removals = member_removals(source, members);
        let count = removals.len();
        for (index, edit) in removals.into_iter().enumerate().filter(|_| count > 1) {
            edits.push(match name {
                Some(name) => with_arguments(source, edit, name, index, count),
                None => edit,
            });
        }
    }
    edits
}

fn member_removals(source: &Source, members: List<Variables>) -> Vec<Edit> {
    let tree = source.tree();
    let of_row = |row: &Variables| match &tree[row.declarators] {
        [only] => {
            let start = tree[row.qualifiers].first().map_or(tree[row.ty].span, |first| first.span).start;
            vec![source.remove(Span { start, end: only.span.end + 1 })]
        }
        several => several.iter().map(|declarator| source.remove_item(declarator.span)).collect(),
    };
    tree[members].iter().flat_map(of_row).collect()
}

/// Drops an element of an array's constructor or of a list in braces. A size that the array states goes with it.
pub fn drop_element(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let mut edits = Vec::new();
    for list in tree.all::<Expr>() {
        let elements = match list.kind {
            ExprKind::InitializerList(elements) => elements,
            ExprKind::Construct { ty, arguments } if !tree[ty].sizes.is_empty() => {
                let stated = tree[tree[ty].sizes].iter().filter_map(|brackets| brackets.size);
                edits.extend(stated.map(|size| source.remove(tree[size].span)));
                arguments
            }
            _ => continue,
        };
        edits.extend(tree[elements].iter().skip(1).map(|element| source.remove_item(tree[*element].span)));
    }
    for Declared { variables, .. } in source.declarations() {
        for declarator in tree[variables.declarators].iter().filter(|declarator| declarator.initializer.is_some()) {
            let brackets = tree[declarator.sizes].iter().chain(&tree[tree[variables.ty].sizes]);
            edits.extend(brackets.filter_map(|brackets| Some(source.remove(tree[brackets.size?].span))));
        }
    }
    edits
}

/// Drops a variable, or leaves only its initialiser, or only its name.
pub fn drop_variable(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let mut edits = Vec::new();
    for Declared { variables, span, .. } in source.declarations() {
        let declarators = &tree[variables.declarators];
        for declarator in declarators {
            let value = declarator.initializer.map(|value| tree[value].span);
            // A plain number costs no line, and a variable without it would be read before it is set.
            if value.is_some() && source.declared_type(variables.ty).is_none() {
                let end = tree[declarator.sizes].last().map_or(declarator.name.token + 1, |last| last.span.end);
                edits.push(source.replace(declarator.span, source.spell(Span { end, ..declarator.span })));
            }
            if declarators.len() > 1 {
                edits.push(source.remove_item(declarator.span));
            } else {
                edits.extend(value.map(|value| source.replace(span, source.spell(value) + ";")));
                edits.push(source.remove(span));
            }
        }
    }
    edits
}

/// Storage and layouts stay, because other compilers need them where ours would choose for itself.
pub fn drop_qualifier(source: &Source) -> Vec<Edit> {
    use QualifierWord::{Attribute, Buffer, In, InOut, Out, Uniform, Varying};
    let is_optional = |qualifier: &&Qualifier| match qualifier.kind {
        QualifierKind::Word(word) => !matches!(word, In | Out | InOut | Attribute | Varying | Uniform | Buffer),
        _ => false,
    };
    source.tree().all::<Qualifier>().iter().filter(is_optional).map(|qualifier| source.remove(qualifier.span)).collect()
}
