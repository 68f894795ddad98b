//! Adds a variable that holds the last value of some id, so that the id can be drawn as the picture.

use triptych_spirv::{Id, Op, StorageClass};

use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Builder, Module, Type};

/// Gives the new variable. A pointer shows what it points to: as it is made, or for a variable as its life ends.
pub fn run(module: &mut Module, shown: Id) -> Result<Id> {
    let is_pointer = module.pointer(shown).is_some();
    let ty = if is_pointer { module.pointee(shown) } else { module.type_of(shown) };
    if !matches!(module.ty(ty), Type::Numeric(..)) {
        let message = format!("Id {shown} is not a scalar or a vector, so it cannot be drawn.");
        return Err(Error { kind: ErrorKind::Invalid, instruction: None, message });
    }
    let output = module.add_variable("shown", StorageClass::Private, ty);
    let is_global = module.global(shown).op != Op::Nop;
    let owner = module.functions.iter().find(|function| {
        let mut lasting = function.parameters.iter().chain(&function.variables);
        if is_global { function.id == module.entry } else { lasting.any(|declaration| declaration.id == shown) }
    });
    let owner = owner.map(|function| function.id);
    let record = |builder: &mut Builder<'_>| {
        let value = if is_pointer { builder.load(shown) } else { shown };
        builder.store(output, value);
    };
    module.rewrite(&mut |builder, instruction| {
        let leaves_owner = matches!(instruction.op, Op::Return | Op::ReturnValue) && owner == Some(builder.function.id);
        let defines = instruction.id == shown;
        if leaves_owner {
            record(builder);
        }
        builder.keep(instruction);
        if defines {
            record(builder);
        }
        Ok(())
    })?;
    Ok(output)
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use crate::{Options, lower};
    use triptych_spirv::{Module, Op};

    #[test]
    fn every_scalar_and_vector_id_can_be_shown() {
        let shader = Fixture::glsl(
            "uniform bool flip; float half_of(float x) { return x * 0.5; }
            void main() { ivec2 p = ivec2(uv * 8.0); color = vec4(flip && p.x > 2 ? half_of(uv.y) : 1.0); }",
        );
        let module = Module::parse(&shader.words).unwrap();
        let mut shown = 0;
        for instruction in module.instructions().filter(|instruction| !instruction.is(Op::Function)) {
            if let Some(id) = instruction.result().filter(|_| instruction.result_type().is_some()) {
                let program = shader.lowered_with(&Options { show: Some(id) });
                assert_eq!(program.outputs[0].name, format!("%{id}"));
                shown += 1;
            }
        }
        assert!(shown > 20);
    }

    #[test]
    fn a_type_cannot() {
        let error = lower(&Fixture::glsl("void main() {}").words, &Options { show: Some(2) }).unwrap_err();
        assert_eq!(error.message, "Id 2 is not a scalar or a vector, so it cannot be drawn.");
    }
}
