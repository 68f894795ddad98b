//! Wraps the shader in an entry point that takes only a position and gives only the chosen output and a status.
//! The shader's outputs, and the built-ins that follow from the position, become private variables.

use rustc_hash::FxHashSet;
use triptych_inputs::SAMPLE_POSITIONS;
use triptych_spirv::reflect::{self, Class, Variable};
use triptych_spirv::{BuiltIn, GlslStd450Op, Id, Op, Reflection, Scalar, ScalarKind, StorageClass};

use super::discard::STOPPED;
use crate::error::Result;
use crate::ir::{Builder, Instruction, Module, State, Type};
use crate::{Output, Program, status};

const MAX_OUTPUTS: usize = 64;

/// A scalar or vector within an output variable.
struct Choice {
    name: String,
    variable: Id,
    path: Vec<u32>,
    ty: Id,
}

/// `shown` is the id that is drawn in place of the outputs, and the variable that holds it.
pub fn run(module: &mut Module, program: &mut Program, shown: Option<(Id, Id)>) -> Result<()> {
    let reflection = &program.reflection;
    let choices = match shown {
        Some((id, variable)) => {
            vec![Choice { name: format!("%{id}"), variable, path: Vec::new(), ty: module.pointee(variable) }]
        }
        None => find_choices(module, reflection),
    };
    let is_computed = |variable: &&Variable| {
        use BuiltIn::*;
        matches!(
            variable.decorations.built_in,
            Some(FragCoord | SampleId | SamplePosition | SampleMask | HelperInvocation)
        )
    };
    let is_present = |variable: &&Variable| module.global(variable.id).op == Op::Variable;
    let computed: Vec<&Variable> =
        reflection.variables_of(Class::Input).filter(is_computed).filter(is_present).collect();
    let outputs =
        module.find_globals(&|global| global.op == Op::Variable && global.arg(0) == StorageClass::Output as u32);
    make_private(module, outputs.into_iter().chain(computed.iter().map(|variable| variable.id)).collect())?;

    let describe = |choice: &Choice| {
        let (scalar, components) = module.numeric(choice.ty);
        Output { name: choice.name.clone(), scalar: widened(scalar), components }
    };
    program.outputs = choices.iter().map(describe).collect();

    let (inner, mut builder) = (module.entry, module.add_function("entry"));
    let controls = set_position(&mut builder, reflection.per_sample());
    computed.iter().for_each(|variable| set_built_in(&mut builder, variable, reflection));
    let budget = builder.extract(controls, 2);
    let budget = builder.bitcast(budget, Scalar::I32);
    builder.set(State::Fuel, budget);
    let void = builder.function.result;
    builder.value(Op::FunctionCall, void, &[inner]);
    let selector = builder.extract(controls, 3);
    let results = [chosen_bits(&mut builder, selector, &choices, shown.is_some()), status_bits(&mut builder)];
    for (location, value) in (0..).zip(results) {
        let ty = builder.type_of(value);
        let target = builder.add_variable("target", StorageClass::Output, ty);
        builder.bindings.insert(target, location);
        builder.store(target, value);
    }
    builder.statement(Op::Return, &[]);
    builder.entry = builder.function.id;
    builder.finish();
    Ok(())
}

fn widened(scalar: Scalar) -> Scalar {
    if scalar.kind == ScalarKind::Bool { Scalar::F32 } else { Scalar { width: 32, ..scalar } }
}

/// Colours by their location, and then the depth.
fn find_choices(module: &Module, reflection: &Reflection) -> Vec<Choice> {
    let is_drawn = |variable: &&Variable| {
        matches!(variable.decorations.built_in, None | Some(BuiltIn::FragDepth))
            && module.global(variable.id).op == Op::Variable
    };
    let mut variables: Vec<&Variable> = reflection.variables_of(Class::Output).filter(is_drawn).collect();
    variables.sort_by_key(|Variable { decorations: d, .. }| (d.built_in.is_some(), d.location, d.index, d.component));
    let mut choices = Vec::new();
    for variable in variables {
        let name = if variable.name.is_empty() { format!("_{}", variable.id) } else { variable.name.clone() };
        add_choices(
            module,
            reflection,
            Choice { name, variable: variable.id, path: Vec::new(), ty: variable.ty },
            &mut choices,
        );
    }
    choices
}

fn add_choices(module: &Module, reflection: &Reflection, whole: Choice, choices: &mut Vec<Choice>) {
    if let Type::Numeric(..) = module.ty(whole.ty) {
        return choices.extend((choices.len() < MAX_OUTPUTS).then_some(whole));
    }
    for index in 0..module.part_count(whole.ty) {
        let name = match reflection.ty(whole.ty) {
            _ if choices.len() == MAX_OUTPUTS => return,
            reflect::Type::Struct { members, .. } => format!("{}.{}", whole.name, members[index as usize].name),
            _ => format!("{}[{index}]", whole.name),
        };
        let (path, ty) = ([&whole.path[..], &[index]].concat(), module.part_type(whole.ty, index));
        add_choices(module, reflection, Choice { name, variable: whole.variable, path, ty }, choices);
    }
}

fn make_private(module: &mut Module, variables: Vec<Id>) -> Result<()> {
    for &id in &variables {
        let ty = module.pointer_type(StorageClass::Private, module.pointee(id));
        module.set_global(Instruction::new(Op::Variable, ty, id, vec![StorageClass::Private as u32]));
    }
    let mut pointers: FxHashSet<Id> = variables.into_iter().collect();
    module.rewrite(&mut |builder, mut instruction| {
        if instruction.derives_pointer() && pointers.contains(&instruction.arg(0)) {
            let pointee = builder.pointee(instruction.id);
            instruction.ty = builder.pointer_type(StorageClass::Private, pointee);
            pointers.insert(instruction.id);
        }
        builder.keep(instruction);
        Ok(())
    })
}

/// One of the two slots of the frame's header.
fn header(builder: &mut Builder<'_>, slot: u32) -> Id {
    let (frame, slot) = (builder.state(State::Frame), builder.uint(slot));
    let pointer = builder.access(frame, &[slot]);
    builder.load(pointer)
}

/// Where a sample lies within its pixel.
pub(super) fn sample_position(builder: &mut Builder<'_>, sample: Id) -> Id {
    let sample = builder.convert(sample, Scalar::U32);
    let sample = builder.op_with(Op::BitwiseAnd, sample, 3.0);
    let coordinates = [0, 1].map(|axis| {
        let (ty, places) =
            (builder.vector_type(Scalar::F32, 4), SAMPLE_POSITIONS.map(|place| builder.float(place[axis])));
        let (places, float) = (builder.intern(Op::ConstantComposite, ty, &places), builder.scalar_type(Scalar::F32));
        builder.value(Op::VectorExtractDynamic, float, &[places, sample])
    });
    builder.join(&coordinates)
}

/// Sets the position and the sample, and gives the header's second slot.
fn set_position(builder: &mut Builder<'_>, per_sample: bool) -> Id {
    let vec4 = builder.vector_type(Scalar::F32, 4);
    let input = builder.add_variable("target_position", StorageClass::Input, vec4);
    builder.bindings.insert(input, 0);
    let (sizes, controls, pixel) = (header(builder, 0), header(builder, 1), builder.load(input));
    let pixel = builder.truncate(pixel, 2);
    let mut pixel = builder.glsl(GlslStd450Op::Floor, &[pixel]);
    let mut within = builder.like(pixel, 0.5);
    if per_sample {
        let tile_size = builder.truncate(controls, 2);
        let tile_size = builder.convert(tile_size, Scalar::F32);
        let tile = builder.glsl(GlslStd450Op::Step, &[tile_size, pixel]);
        let corner = builder.op(Op::FMul, &[tile, tile_size]);
        pixel = builder.op(Op::FSub, &[pixel, corner]);
        let tile = builder.convert(tile, Scalar::U32);
        let (column, row) = (builder.extract(tile, 0), builder.extract(tile, 1));
        let sample = builder.op_with(Op::IMul, row, 2.0);
        let sample = builder.op(Op::IAdd, &[sample, column]);
        builder.set(State::Sample, sample);
        within = sample_position(builder, sample);
    }
    let stride = [2, 3].map(|index| builder.extract(sizes, index));
    let stride = builder.join(&stride);
    let stride = builder.convert(stride, Scalar::F32);
    let pixel = builder.op(Op::FMul, &[pixel, stride]);
    let position = builder.op(Op::FAdd, &[pixel, within]);
    builder.set(State::Position, position);
    controls
}

fn set_built_in(builder: &mut Builder<'_>, variable: &Variable, reflection: &Reflection) {
    let (mut target, sample) = (variable.id, builder.get(State::Sample));
    let value = match variable.decorations.built_in {
        Some(BuiltIn::FragCoord) => {
            let position = builder.get(State::Position);
            let shift = if reflection.entry_point.pixel_center_integer { 0.5 } else { 0.0 };
            let parts = [builder.op_with(Op::FSub, position, shift), builder.float(0.5), builder.float(1.0)];
            builder.join(&parts)
        }
        Some(BuiltIn::SampleId) => sample,
        Some(BuiltIn::SamplePosition) => sample_position(builder, sample),
        Some(BuiltIn::SampleMask) => {
            let [zero, one] = [0, 1].map(|value| builder.uint(value));
            target = builder.access(target, &[zero]);
            builder.op(Op::ShiftLeftLogical, &[one, sample])
        }
        _ => return,
    };
    let scalar = builder.numeric(builder.pointee(target)).0;
    let value = builder.convert(value, scalar);
    builder.store(target, value);
}

/// A scalar id is grey, where a scalar output is red.
fn chosen_bits(builder: &mut Builder<'_>, selector: Id, choices: &[Choice], is_id: bool) -> Id {
    if choices.is_empty() {
        return builder.constant(Scalar::U32, 4, 0);
    }
    builder.choose(selector, &Vec::from_iter(0..choices.len() as u32), &mut |builder, index| {
        let choice = &choices[index as usize];
        let path: Vec<Id> = choice.path.iter().map(|index| builder.uint(*index)).collect();
        let pointer = builder.access(choice.variable, &path);
        let (value, (scalar, size)) = (builder.load(pointer), builder.numeric(choice.ty));
        let scalar = widened(scalar);
        let copies = if is_id && size == 1 { 3 } else { 1 };
        let mut parts = vec![builder.convert(value, scalar); copies as usize];
        parts.extend(
            (size * copies..4).map(|index| builder.constant(scalar, 1, scalar.from_f64((index == 3).into()) as u32)),
        );
        let whole = builder.join(&parts);
        builder.bitcast(whole, Scalar::U32)
    })
}

fn status_bits(builder: &mut Builder<'_>) -> Id {
    let (fuel, empty, stopped) = (builder.get(State::Fuel), builder.int(0), builder.int(STOPPED));
    let conditions = [builder.compare(Op::SLessThan, fuel, empty), builder.compare(Op::SGreaterThan, fuel, stopped)];
    let flags = [
        (builder.get(State::Discarded), status::DISCARDED),
        (builder.op(Op::LogicalAnd, &conditions), status::OUT_OF_BUDGET),
    ];
    let bits = flags.map(|(is_set, bit)| {
        let (bit, zero) = (builder.uint(bit), builder.uint(0));
        builder.select(is_set, bit, zero)
    });
    builder.op(Op::BitwiseOr, &bits)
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
