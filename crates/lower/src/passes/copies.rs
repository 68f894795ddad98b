//! Spells initialisers and `CopyMemory` as loads and stores, which are then all that later passes need to know.
//! WGSL could not take the initialisers anyway, since they may be infinite or specialised.

use rustc_hash::FxHashSet;
use triptych_spirv::{Id, Op, StorageClass};

use crate::error::Result;
use crate::ir::{Builder, Instruction, Module, Type};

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
        } else if instruction.op == Op::CopyLogical {
            let copy = copy_as(builder, instruction.arg(0), instruction.ty);
            builder.define(instruction.id, copy);
        } else {
            builder.keep(instruction);
        }
        Ok(())
    })
}

/// glslang copies a block's array of `uint` to an array of `bool` as if they were alike. That takes a conversion.
fn copy_as(builder: &mut Builder<'_>, value: Id, ty: Id) -> Id {
    let (from, count) = (builder.type_of(value), builder.part_count(ty));
    match builder.ty(ty) {
        Type::Numeric(scalar, _) => builder.convert(value, scalar),
        _ if from == ty => value,
        _ if are_alike(builder, from, ty, &mut FxHashSet::default()) => builder.value(Op::CopyLogical, ty, &[value]),
        _ => {
            let copy_part = |index| {
                let part = builder.extract(value, index);
                copy_as(builder, part, builder.part_type(ty, index))
            };
            let parts: Vec<Id> = (0..count).map(copy_part).collect();
            builder.value(Op::CompositeConstruct, ty, &parts)
        }
    }
}

/// `seen` holds the pairs that need no second look.
fn are_alike(module: &Module, a: Id, b: Id, seen: &mut FxHashSet<(Id, Id)>) -> bool {
    match (module.ty(a), module.ty(b)) {
        _ if a == b || !seen.insert((a, b)) => true,
        (Type::Array { element: a, .. }, Type::Array { element: b, .. }) => are_alike(module, a, b, seen),
        (Type::Struct(a), Type::Struct(b)) => a.iter().zip(b).all(|(a, b)| are_alike(module, *a, *b, seen)),
        (a, b) => a == b,
    }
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
    fn a_blocks_booleans_are_converted_as_they_are_copied() {
        let source = "uniform Block { bool flags[2]; float gains[2]; };
            void main() { bool on[2] = flags; float by[2] = gains; color.x = on[int(uv.x)] ? by[int(uv.y)] : 0.0; }";
        // The module is not valid before this pass.
        let mut module =
            crate::start(&Fixture::vulkan(source).words, &Default::default(), &Default::default()).unwrap().module;
        super::run(&mut module).unwrap();
        let shader = Fixture::new(module.to_words()).after("copies");
        assert_eq!([Op::CopyLogical, Op::INotEqual].map(|op| shader.count(op)), [1, 2]);
    }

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
