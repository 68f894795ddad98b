//! Makes each specialisation constant a uniform, and computes what depends on it at run time, so that a new value
//! needs no new pipeline. One that decides an array's length is frozen at the value that the inputs give it.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_inputs::spec_value;
use triptych_scene::Inputs;
use triptych_spirv::{Id, Op, Reflection, Scalar, ScalarKind, StorageClass, reflect};

use crate::error::Result;
use crate::ir::{Builder, Instruction, Module};

/// The uniform variable of a constant keeps its id.
pub fn run(module: &mut Module, reflection: &Reflection, inputs: &Inputs) -> Result<()> {
    let sizing = fix_array_lengths(module, reflection);
    for constant in reflection.spec_constants.iter().filter(|constant| sizing.contains(&constant.id)) {
        let bits = spec_value(inputs, constant).unwrap_or(constant.default);
        freeze(module, constant.id, constant.scalar, bits);
    }
    let mut recipes = FxHashMap::default();
    for id in module.find_globals(&|global| global.name().starts_with("SpecConstant")) {
        let mut constant = module.global(id).clone();
        let is_input = reflection.spec_constants.iter().any(|input| input.id == id);
        module.remove_global(id);
        constant.op = match constant.op {
            Op::SpecConstantOp => Op::from_u32(constant.args.remove(0)).unwrap_or(Op::Nop),
            Op::SpecConstantComposite => Op::CompositeConstruct,
            _ if is_input => {
                let pointer = module.pointer_type(StorageClass::UniformConstant, constant.ty);
                let class = vec![StorageClass::UniformConstant as u32];
                module.set_global(Instruction::new(Op::Variable, pointer, id, class));
                constant.args.clear();
                Op::Load
            }
            op => {
                let bits = if op == Op::SpecConstantTrue { 1 } else { constant.arg(0) };
                freeze(module, id, module.numeric(constant.ty).0, bits.into());
                continue;
            }
        };
        recipes.insert(id, constant);
    }
    module.rebuild(&mut |builder, mut blocks| {
        let mut computed = Computed { recipes: &recipes, values: FxHashMap::default() };
        builder.start(blocks[0].label);
        for instruction in blocks.iter_mut().flat_map(|block| &mut block.instructions) {
            instruction.replace_ids(&mut |id| computed.value(builder, id));
        }
        blocks.remove(0).instructions.into_iter().for_each(|instruction| builder.keep(instruction));
        builder.function.blocks.append(&mut blocks);
        Ok(())
    })
}

fn freeze(module: &mut Module, id: Id, scalar: Scalar, bits: u64) {
    let (op, args) = match scalar.kind {
        ScalarKind::Bool => (if bits == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, Vec::new()),
        ScalarKind::Int => (Op::Constant, vec![scalar.to_i64(bits) as u32]),
        _ => (Op::Constant, vec![bits as u32]),
    };
    module.set_global(Instruction::new(op, module.type_of(id), id, args));
}

/// Gives the constants on which the lengths depended.
fn fix_array_lengths(module: &mut Module, reflection: &Reflection) -> FxHashSet<Id> {
    let mut pending = Vec::new();
    for id in module.find_globals(&|global| global.op == Op::TypeArray && !module.is_constant(global.arg(1))) {
        if let reflect::Type::Array { element, length: Some(length), .. } = *reflection.ty(id) {
            pending.push(module.global(id).arg(1));
            let length = module.uint(length);
            module.set_global(Instruction::new(Op::TypeArray, 0, id, vec![element, length]));
        }
    }
    let mut sizing = FxHashSet::default();
    while let Some(id) = pending.pop() {
        if sizing.insert(id) {
            pending.extend(module.global(id).ids());
        }
    }
    sizing
}

/// The specialisation constants that one function has computed at its start.
struct Computed<'a> {
    recipes: &'a FxHashMap<Id, Instruction>,
    values: FxHashMap<Id, Id>,
}

impl Computed<'_> {
    fn value(&mut self, builder: &mut Builder<'_>, id: Id) -> Id {
        let Some(recipe) = self.recipes.get(&id) else { return id };
        if let Some(value) = self.values.get(&id) {
            return *value;
        }
        let mut recipe = recipe.clone();
        recipe.replace_ids(&mut |operand| self.value(builder, operand));
        let value =
            if recipe.op == Op::Load { builder.load(id) } else { builder.value(recipe.op, recipe.ty, &recipe.args) };
        self.values.insert(id, value);
        value
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn a_constant_becomes_a_uniform_and_its_expressions_run() {
        let source = "layout(constant_id = 0) const int n = 3; const ivec2 both = ivec2(n, n * 2);
            void main() { color.xy = vec2(both) * uv; }";
        let shader = Fixture::vulkan(source).after("spec_constants");
        assert_eq!([Op::SpecConstant, Op::SpecConstantOp, Op::IMul].map(|op| shader.count(op)), [0, 0, 1]);
    }

    #[test]
    fn a_constant_that_sizes_an_array_is_frozen() {
        let source =
            "layout(constant_id = 0) const int n = 3; void main() { float a[n + 1]; a[n] = uv.x; color.x = a[3]; }";
        let program = Fixture::vulkan(source).lowered();
        assert!(program.wgsl.contains("array<f32, 4>"));
        assert!(program.constants.regions.iter().all(|region| region.is_varying));
    }
}
