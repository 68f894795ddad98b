//! Spells initialisers and `CopyMemory` as loads and stores, which are then all that later passes need to know.
//! WGSL could not take the initialisers anyway, since they may be infinite or specialised.

use triptych_spirv::{Id, Op, StorageClass};

use crate::error::Result;
use crate::ir::{Instruction, Module};

pub fn run(module: &mut Module) -> Result<()> {
    let mut of_globals = Vec::new();
    for id in module.find_globals(&|global| global.op == Op::Variable) {
        let mut variable = module.global(id).clone();
        // A uniform's initialiser is its default, which arrives with the other inputs.
        let is_ours = matches!(module.pointer(id), Some((StorageClass::Private | StorageClass::Output, _)));
        of_globals.extend(take_initializer(&mut variable).filter(|_| is_ours));
        module.set_global(variable);
    }
    module.rebuild(&mut |builder, blocks| {
        let mut stores: Vec<_> = builder.function.variables.iter_mut().filter_map(take_initializer).collect();
        if builder.function.id == builder.entry {
            stores.append(&mut of_globals);
        }
        builder.keep_after(blocks, &mut |builder| stores.iter().for_each(|store| builder.store(store.0, store.1)));
        Ok(())
    })?;
    module.rewrite(&mut |builder, instruction| {
        if instruction.op == Op::CopyMemory {
            let value = builder.load(instruction.arg(1));
            builder.store(instruction.arg(0), value);
        } else {
            builder.keep(instruction);
        }
        Ok(())
    })
}

fn take_initializer(variable: &mut Instruction) -> Option<(Id, Id)> {
    let value = *variable.args.get(1)?;
    variable.args.truncate(1);
    Some((variable.id, value))
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn an_initialiser_becomes_a_store() {
        let source = "const float table[3] = float[](1, 2, 3); void main() { color = vec4(table[int(uv.x)]); }";
        let has_initializer =
            |shader: &Fixture| shader.all(Op::Variable).iter().any(|variable| variable.args.len() > 1);
        let before = Fixture::vulkan(source).after("support");
        assert!(has_initializer(&before));
        let after = Fixture::vulkan(source).after("copies");
        assert!(!has_initializer(&after));
        assert_eq!(after.count(Op::Store), before.count(Op::Store) + 1);
    }
}
