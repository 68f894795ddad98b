//! How the variables of a function are used.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Function, Id};
use triptych_spirv::Op;

use crate::context::Context;
use crate::effect::{is_chain, is_ordinary_access};

#[derive(Clone)]
pub struct Path {
    pub variable: Id,
    pub indices: Vec<Id>,
}

/// The variables that hold plain data and are only loaded and stored, whole or through access chains.
pub struct Locals {
    /// For those variables, and for each access chain into one.
    pub paths: FxHashMap<Id, Path>,
}

impl Locals {
    pub fn new(context: &Context, function: &Function) -> Locals {
        Locals::among(context, function, function.variables().filter_map(|variable| variable.result))
    }

    pub fn among(context: &Context, function: &Function, variables: impl Iterator<Item = Id>) -> Locals {
        let is_data = |id: &Id| {
            context.is_plain(*id) && context.module.pointer(*id).is_some_and(|(_, ty)| context.is_data(ty, true))
        };
        let mut paths: FxHashMap<Id, Path> =
            variables.filter(is_data).map(|variable| (variable, Path { variable, indices: Vec::new() })).collect();
        if paths.is_empty() {
            return Locals { paths };
        }
        for chain in function.instructions().filter(|instruction| is_chain(instruction.op)) {
            let mut ids = chain.operand_ids();
            if let Some((id, mut path)) = chain.result.zip(ids.next().and_then(|base| paths.get(&base).cloned())) {
                path.indices.extend(ids);
                paths.insert(id, path);
            }
        }

        let mut escaped = FxHashSet::default();
        for user in function.instructions() {
            let takes_pointer =
                is_chain(user.op) || matches!(user.op, Op::Load | Op::Store) && is_ordinary_access(user);
            escaped.extend(
                user.operand_ids().skip(takes_pointer.into()).filter_map(|id| paths.get(&id)).map(|path| path.variable),
            );
        }
        paths.retain(|_, path| !escaped.contains(&path.variable));
        Locals { paths }
    }

    /// Leaves out each variable that has a path which `is_wrong` accepts.
    pub fn exclude(&mut self, is_wrong: impl Fn(&Path) -> bool) {
        let wrong: FxHashSet<Id> =
            self.paths.values().filter(|path| is_wrong(path)).map(|path| path.variable).collect();
        self.paths.retain(|_, path| !wrong.contains(&path.variable));
    }
}

impl Path {
    /// The first `count` indices as numbers, if they are constants within their bounds.
    pub fn literals(&self, context: &Context, count: usize) -> Option<Vec<u32>> {
        let module = &context.module;
        let mut ty = module.pointer(self.variable)?.1;
        let mut literals = Vec::new();
        for id in self.indices.iter().take(count) {
            let index =
                module.constant_index(*id).filter(|index| module.part_count(ty).is_some_and(|count| *index < count))?;
            ty = module.part_type(ty, index)?;
            literals.push(index);
        }
        Some(literals)
    }
}
