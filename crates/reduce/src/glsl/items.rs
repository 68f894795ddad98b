//! What stands outside functions.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_glsl::name::Name;
use triptych_glsl::syntax::{Declaration, DeclarationKind, TypeKind, TypeName, Variables};

use super::source::length;
use super::{Edit, Source, constants};

/// Empty for what has an effect without being named, such as `main` or a default precision.
fn declared_names(source: &Source, item: &Declaration) -> Vec<Name> {
    let tree = source.tree();
    let names_of = |variables: Variables| tree[variables.declarators].iter().map(|declarator| declarator.name.name);
    match item.kind {
        DeclarationKind::Function(id) if !source.is_entry_point(&tree[id]) => vec![tree[id].name.name],
        DeclarationKind::Variables(variables) => match tree[variables.ty].kind {
            TypeKind::Struct { name: Some(name), .. } => names_of(variables).chain([name.name]).collect(),
            _ => names_of(variables).collect(),
        },
        DeclarationKind::Block { name, instance: Some(instance), .. } => vec![name.name, instance.name.name],
        DeclarationKind::Block { name, members, .. } => {
            tree[members].iter().copied().flat_map(names_of).chain([name.name]).collect()
        }
        _ => Vec::new(),
    }
}

/// Drops what the entry point does not lead to.
pub fn drop_unreached(source: &Source) -> Vec<Edit> {
    let items = Vec::from_iter(source.tree().items.iter().map(|id| &source.tree()[*id]));
    let mut declarers: FxHashMap<Name, Vec<usize>> = FxHashMap::default();
    let mut waiting = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let names = declared_names(source, item);
        waiting.extend(names.is_empty().then_some(index));
        names.into_iter().for_each(|name| declarers.entry(name).or_default().push(index));
    }
    let mut reached = FxHashSet::default();
    while let Some(index) = waiting.pop() {
        if reached.insert(index) {
            waiting.extend(source.names_in(items[index].span).filter_map(|name| declarers.remove(&name)).flatten());
        }
    }
    (0..items.len()).filter(|index| !reached.contains(index)).map(|index| source.remove(items[index].span)).collect()
}

/// Finds what only seems to be used, such as an overload, and what is not used by name. The entry point stays.
pub fn drop_any(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let is_entry_point = |item: &Declaration| matches!(item.kind, DeclarationKind::Function(id) if source.is_entry_point(&tree[id]) && tree[id].body.is_some());
    let items = tree.items.iter().map(|id| &tree[*id]);
    items.filter(|item| !is_entry_point(item)).map(|item| source.remove(item.span)).collect()
}

/// Leaves a function nothing but a constant to return.
pub fn empty_function(source: &Source) -> Vec<Edit> {
    let tree = source.tree();
    let emptied = source.functions().filter_map(|(function, _)| {
        let body = tree[function.body?].span;
        if matches!(tree[function.result].kind, TypeKind::BuiltIn(TypeName::Void)) {
            return (length(body) > 2).then(|| source.replace(body, "{}"));
        }
        let zero = constants::simple(source.declared_type(function.result)?, 0);
        source.names_in(body).next().map(|_| source.replace(body, format!("{{ return {zero}; }}")))
    });
    emptied.collect()
}
