//! Finds the local variables that only ever hold one constant. SPIR-V can index nothing but a variable, so each lookup
//! in a constant table copies it first. WGSL can index the constant itself.

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op};

use crate::ir::{Function, Module, Type};

/// The constant of each such variable.
pub(super) fn find(module: &Module, function: &Function) -> FxHashMap<Id, Id> {
    let is_array = |variable: &Id| matches!(module.ty(module.pointee(*variable)), Type::Array { .. });
    let variables = function.variables.iter().map(|variable| variable.id).filter(is_array);
    let mut roots: FxHashMap<Id, Id> = variables.map(|variable| (variable, variable)).collect();
    let mut contents: FxHashMap<Id, Option<Id>> = FxHashMap::default();
    for instruction in function.instructions().filter(|instruction| instruction.op != Op::Load) {
        for pointer in instruction.ids() {
            let Some(&root) = roots.get(&pointer) else { continue };
            if instruction.derives_pointer() {
                roots.insert(instruction.id, root);
                continue;
            }
            let is_filled = instruction.op == Op::Store && pointer == root && module.is_constant(instruction.arg(1));
            let constant = is_filled.then(|| instruction.arg(1));
            contents.entry(root).and_modify(|before| *before = None).or_insert(constant);
        }
    }
    contents.into_iter().filter_map(|(variable, constant)| Some((variable, constant?))).collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    #[test]
    fn a_table_is_copied_only_if_it_may_change() {
        let is_copied = |change: &str| {
            let source = format!(
                "void spoil(inout float x) {{ x++; }}
                void main() {{ float table[] = float[](1, 2, 3); {change} color.x = table[int(uv.x)]; }}"
            );
            Fixture::glsl(&source).lowered().wgsl.contains("var table")
        };
        let changes = ["", "table[1] = 0.0;", "table = float[](3, 2, 1);", "spoil(table[0]);", "modf(uv.y, table[2]);"];
        assert_eq!(changes.map(is_copied), [false, true, true, true, true]);
    }
}
