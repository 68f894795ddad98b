//! Keeps each value within its block. In SPIR-V a value can be used wherever it dominates, such as after the loop
//! that made it, but in WGSL only within its braces. Drivers turn the new variables back into registers.

use rustc_hash::FxHashMap;
use triptych_spirv::Id;

use crate::error::{Error, Result};
use crate::ir::{Block, Builder, Instruction, Module};

pub fn run(module: &mut Module) -> Result<()> {
    module.rebuild(&mut |builder, blocks| {
        let carriers = find_carriers(builder, &blocks)?;
        for block in blocks {
            builder.start(block.label);
            let mut here: FxHashMap<Id, Id> = FxHashMap::default();
            let mut merge = None;
            let body_length = block.body().len();
            let has_merge = block.merge().is_some();
            for (index, mut instruction) in block.instructions.into_iter().enumerate() {
                // Nothing may come between a merge and its branch.
                if has_merge && index == body_length {
                    merge = Some(instruction);
                    continue;
                }
                instruction.replace_ids(&mut |id| fetch(builder, &carriers, &mut here, id));
                let id = instruction.id;
                merge.take().into_iter().chain([instruction]).for_each(|instruction| builder.keep(instruction));
                here.insert(id, id);
                if let Some(Carrier::Variable(variable)) = carriers.get(&id) {
                    builder.store(*variable, id);
                }
            }
        }
        Ok(())
    })
}

/// How a value reaches another block.
enum Carrier {
    Variable(Id),
    /// A pointer cannot be stored, so it is made again.
    Repeat(Instruction),
}

fn find_carriers(builder: &mut Builder<'_>, blocks: &[Block]) -> Result<FxHashMap<Id, Carrier>> {
    // What the first block defines is in scope everywhere.
    let homes: FxHashMap<Id, (Id, &Instruction)> = (blocks.iter().skip(1))
        .flat_map(|block| block.instructions.iter().map(|instruction| (instruction.id, (block.label, instruction))))
        .filter(|(id, _)| *id != 0)
        .collect();
    let mut escaping: Vec<(Id, u32)> = Vec::new();
    for block in blocks {
        let used = block.instructions.iter().flat_map(Instruction::ids);
        escaping.extend(used.filter(|id| homes.get(id).is_some_and(|home| home.0 != block.label)).map(|id| (id, 0)));
    }
    let mut carriers = FxHashMap::default();
    while let Some((id, depth)) = escaping.pop() {
        let Some(&(_, definition)) = homes.get(&id) else { continue };
        if builder.pointer(id).is_none() {
            carriers.entry(id).or_insert_with(|| Carrier::Variable(builder.local(definition.ty)));
        } else if depth < 64 && definition.ids().skip(1).all(|index| builder.pointer(index).is_none()) {
            carriers.insert(id, Carrier::Repeat(definition.clone()));
            escaping.extend(definition.ids().map(|operand| (operand, depth + 1)));
        } else {
            return Err(Error::invalid("a pointer leads back to no variable").at(definition));
        }
    }
    Ok(carriers)
}

/// The id by which the current block knows a value.
fn fetch(builder: &mut Builder<'_>, carriers: &FxHashMap<Id, Carrier>, here: &mut FxHashMap<Id, Id>, id: Id) -> Id {
    let local = match (here.get(&id), carriers.get(&id)) {
        (Some(local), _) => return *local,
        (None, None) => return id,
        (None, Some(Carrier::Variable(variable))) => builder.load(*variable),
        (None, Some(Carrier::Repeat(pointer))) => {
            let mut pointer = pointer.clone();
            pointer.replace_ids(&mut |operand| fetch(builder, carriers, here, operand));
            builder.value(pointer.op, pointer.ty, &pointer.args)
        }
    };
    here.insert(id, local);
    local
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    fn escapes(shader: &Fixture) -> bool {
        let blocks = &shader.module.functions[0].blocks;
        blocks.iter().skip(1).any(|home| {
            let elsewhere =
                blocks.iter().filter(|block| block.label != home.label).flat_map(|block| &block.instructions);
            elsewhere.flat_map(|user| user.ids()).any(|id| home.instructions.iter().any(|made| made.id == id))
        })
    }

    #[test]
    fn values_and_pointers_used_after_their_loop_are_carried_out_of_it() {
        let source = "void main() { float a[4]; int i = 0; float x;
            do { a[i] = uv.x; x = sin(a[i & 1]); } while (x < float(++i)); a[i - 1] += x; color.x = a[int(uv.y)]; }";
        assert!(escapes(&Fixture::glsl(source).optimised().after("loop_shape")));
        assert!(!escapes(&Fixture::glsl(source).optimised().after("block_local")));
    }
}
