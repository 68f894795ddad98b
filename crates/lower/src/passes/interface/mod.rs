//! Wraps the shader in an entry point that takes only a position and gives only the chosen output and a status.
//! The shader's outputs, and the built-ins that follow from the position, become private variables.

mod inputs;
pub mod on_mesh;
mod outputs;

use triptych_ir::reflect::{Class, Variable};
use triptych_ir::{Builder, Id, Module, Reflection, operands};
use triptych_spirv::{BuiltIn, Op, Scalar, StorageClass};

use super::Lowering;
use super::pointers::{follow_base, global_variables, redeclare};
use super::simplify::set_entry_point;
use super::state::State;
use crate::error::Result;
use outputs::Choice;

pub use inputs::sample_position;

pub fn run(lowering: &mut Lowering<'_>) -> Result<()> {
    wrap(lowering, &Covering)
}

/// What the fragments are of.
trait Surface {
    /// Whether the entry point sets this input. Any other arrives among the constants.
    fn sets(&self, input: &Variable) -> bool;

    fn has_samples(&self) -> bool;

    /// Writes what comes before the shader's own function. `position` is the `vec4` that the GPU gives.
    fn enter(&self, _: &mut Builder<'_>, _: &Reflection, _position: Id) {}

    fn leave(&self, _: &mut Builder<'_>, _: &Reflection) {}
}

/// One triangle that covers the target.
struct Covering;

impl Surface for Covering {
    fn sets(&self, input: &Variable) -> bool {
        inputs::is_computed(input)
    }

    fn has_samples(&self) -> bool {
        true
    }
}

fn wrap(lowering: &mut Lowering<'_>, surface: &dyn Surface) -> Result<()> {
    let Lowering { module, entry, program, state, shown, shown_variable, .. } = lowering;
    let reflection = &program.reflection;
    let choices = match shown.zip(*shown_variable) {
        Some((id, variable)) => Vec::from_iter(Choice::of_id(module, id, variable)),
        None => Choice::of_outputs(module, reflection),
    };
    let is_present = |variable: &&Variable| module.global(variable.id).is_some();
    let present_inputs = reflection.variables_of(Class::Input).filter(is_present);
    let computed: Vec<&Variable> = present_inputs.filter(|variable| surface.sets(variable)).collect();
    let mut present_outputs = reflection.variables_of(Class::Output).filter(is_present);
    let mask = present_outputs.find(|variable| variable.decorations.built_in == Some(BuiltIn::SampleMask));
    make_private(module, &computed)?;

    let mut builder = module.add_function("entry");
    let header = Header::load(&mut builder, *state);
    let position =
        inputs::set_position(&mut builder, *state, &header, reflection.per_sample() && surface.has_samples());
    for variable in computed {
        inputs::set_built_in(&mut builder, *state, variable, reflection.entry_point.pixel_center_integer);
    }
    surface.enter(&mut builder, reflection, position);
    builder.store(state.fuel, header.budget);
    if let Some(mask) = mask {
        outputs::open_sample_mask(&mut builder, mask.id);
    }

    let void = builder.void_type();
    builder.value(Op::FunctionCall, void, operands![*entry]);

    if let Some(mask) = mask {
        outputs::apply_sample_mask(&mut builder, *state, mask.id);
    }
    surface.leave(&mut builder, reflection);
    outputs::write_targets(&mut builder, *state, header.output, &choices);
    builder.statement(Op::Return, Vec::new());
    *entry = builder.function.id;
    builder.finish()?;
    set_entry_point(module, *entry);
    program.may_discard |= mask.is_some();
    program.outputs = choices.into_iter().map(|choice| choice.output).collect();
    Ok(())
}

/// Makes these inputs private, and all outputs.
fn make_private(module: &mut Module, inputs: &[&Variable]) -> Result<()> {
    for (id, storage, ty) in global_variables(module) {
        if storage == StorageClass::Output || inputs.iter().any(|input| input.id == id) {
            redeclare(module, id, StorageClass::Private, ty);
        }
    }
    module.rewrite(&mut |builder, mut instruction| {
        follow_base(builder, &mut instruction);
        builder.keep(instruction);
        Ok(())
    })
}

/// The fields of the [`crate::FrameHeader`] that the entry point needs.
struct Header {
    /// Each is a `vec2`.
    stride: Id,
    tile: Id,
    /// An `int`.
    budget: Id,
    /// A `uint`.
    output: Id,
}

impl Header {
    fn load(builder: &mut Builder<'_>, state: State) -> Header {
        let [first, second] = [0, 1].map(|slot| {
            let pointer = builder.access_at(state.frame, &[slot]);
            builder.load(pointer)
        });
        let stride = [2, 3].map(|word| builder.extract(first, word));
        let stride = builder.join(&stride);
        let tile = builder.truncate(second, 2);
        let budget = builder.extract(second, 2);
        Header {
            stride: builder.convert(stride, Scalar::F32),
            tile: builder.convert(tile, Scalar::F32),
            budget: builder.bitcast(budget, Scalar::I32),
            output: builder.extract(second, 3),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Scalar;

    #[test]
    fn outputs_are_listed_by_location_with_the_depth_last() {
        let source = "layout(location = 3) out uvec2 ids; layout(location = 1) out float pair[2];
            void main() { gl_FragDepth = 0.5; ids = uvec2(1); pair[1] = 1.0; color = vec4(1); }";
        let outputs = Fixture::vulkan(source).lowered().outputs;
        let names: Vec<&str> = outputs.iter().map(|output| output.name.as_str()).collect();
        assert_eq!(names, ["color", "pair[0]", "pair[1]", "ids", "gl_FragDepth"]);
        assert_eq!((outputs[3].scalar, outputs[3].components), (Scalar::U32, 2));
    }

    #[test]
    fn a_shader_may_have_no_output() {
        assert_eq!(Fixture::vulkan("void main() {}").lowered().outputs, []);
    }

    #[test]
    fn built_ins_of_the_position_take_no_room_among_the_constants() {
        let source = "void main() { color = gl_FragCoord + vec4(gl_SamplePosition, gl_SampleID, gl_SampleMaskIn[0]); }";
        assert_eq!(Fixture::vulkan(source).lowered().constants.regions, []);
    }
}
