//! Removes the functions and globals that the entry point does not reach, so that they need not be supported.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_spirv::Id;

use crate::error::Result;
use crate::ir::{Function, Module};

/// `kept` stays, whether or not it is reached.
pub fn run(module: &mut Module, kept: Option<Id>) -> Result<()> {
    let functions: FxHashMap<Id, &Function> = module.functions.iter().map(|function| (function.id, function)).collect();
    let mut reached = FxHashSet::default();
    let mut pending: Vec<Id> = kept.into_iter().chain([module.entry]).collect();
    while let Some(id) = pending.pop() {
        if !reached.insert(id) {
            continue;
        }
        let function = functions.get(&id);
        pending.extend(function.map(|function| function.result));
        for instruction in function.into_iter().flat_map(|function| function.instructions()).chain([module.global(id)])
        {
            pending.extend(instruction.ids().chain([instruction.ty]));
        }
    }
    module.functions.retain(|function| reached.contains(&function.id));
    for id in module.find_globals(&|global| !reached.contains(&global.id)) {
        module.remove_global(id);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn what_is_not_reached_goes() {
        let shader = Fixture::glsl("uniform double unused; uniform float used; void main() { color = vec4(used); }");
        let shader = shader.after("prune");
        assert_eq!(shader.count(Op::TypeFloat), 1);
        assert_eq!(shader.count(Op::Variable), 2);
    }
}
