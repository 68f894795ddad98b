//! Wraps a vertex shader in a function that takes attributes as bits, and gives WebGPU's clip coordinates.

use triptych_ir::reflect::{Class, Origin};
use triptych_ir::{Builder, Id, Module, Reflection, operands};
use triptych_mesh::{MAX_POINT_SIZE, Port, attribute_ports, ports};
use triptych_scene::{Convention, Interpolation};
use triptych_spirv::StorageClass::{Input, Output};
use triptych_spirv::{BuiltIn, Capability, GlslStd450Op, Op, Scalar};

use super::super::outputs::status_bits;
use super::super::{Header, make_private};
use super::{
    Carried, Varyings, component, end_of_wire, located_variable, port_variable, store_bits, store_number, widened,
};
use crate::error::{Error, Result};
use crate::passes::Lowering;
use crate::passes::simplify::set_entry_point;
use crate::passes::state::State;

pub fn run(lowering: &mut Lowering<'_>, varyings: &Varyings, convention: Convention) -> Result<()> {
    let Lowering { module, entry, program, state, .. } = lowering;
    check(module)?;
    let reflection = &program.reflection;
    make_private(module, &Vec::from_iter(reflection.variables_of(Class::Input)))?;

    let mut builder = module.add_function("entry");
    let header = Header::load(&mut builder, *state);
    builder.store(state.fuel, header.budget);
    set_inputs(&mut builder, reflection);
    let void = builder.void_type();
    builder.value(Op::FunctionCall, void, operands![*entry]);

    let outputs = ports(reflection, Class::Output);
    let corner = port_variable(&mut builder, "corner", Input, Scalar::F32, 2);
    let corner = builder.load(corner);
    let is_top_down = reflection.entry_point.origin == Origin::UpperLeft;
    let position = clip_position(&mut builder, &outputs, convention, is_top_down);
    let position = spread_point(&mut builder, *state, &outputs, position, corner);
    let target = port_variable(&mut builder, "position", Output, Scalar::F32, 4);
    builder.store(target, position);
    let vertex = Vertex { outputs: &outputs, w: builder.extract(position, 3), corner, is_top_down };
    vertex.write_varyings(&mut builder, varyings);
    let status = status_bits(&mut builder, *state);
    let target = port_variable(&mut builder, "status", Output, Scalar::U32, 1);
    builder.store(target, status);
    builder.statement(Op::Return, Vec::new());
    *entry = builder.function.id;
    builder.finish()?;
    set_entry_point(module, *entry);
    Ok(())
}

fn check(module: &Module) -> Result<()> {
    let mut declared = module.preamble.capabilities.iter().filter_map(|capability| capability.enumerant(0).ok());
    if declared.any(|capability| matches!(capability, Capability::ClipDistance | Capability::CullDistance)) {
        return Err(Error::lacks("clip and cull distances"));
    }
    Ok(())
}

fn set_inputs(builder: &mut Builder<'_>, reflection: &Reflection) {
    for (location, port) in (0..).zip(attribute_ports(reflection)) {
        let attribute = located_variable(builder, "attribute", Input, Scalar::U32, location);
        let bits = builder.load(attribute);
        for index in 0..port.components {
            if let Some(pointer) = component(builder, &port, index) {
                let word = builder.extract(bits, index);
                store_bits(builder, pointer, word);
            }
        }
    }
    let numbers = port_variable(builder, "numbers", Input, Scalar::U32, 2);
    let numbers = builder.load(numbers);
    for port in ports(reflection, Class::Input) {
        let which = match port.built_in {
            Some(BuiltIn::VertexIndex | BuiltIn::VertexId) => 0,
            Some(BuiltIn::InstanceIndex | BuiltIn::InstanceId) => 1,
            _ => continue,
        };
        if let Some(pointer) = component(builder, &port, 0) {
            let number = builder.extract(numbers, which);
            store_number(builder, pointer, number);
        }
    }
}

/// One float of a built-in output, which is zero if the shader does not have it.
fn built_in(builder: &mut Builder<'_>, outputs: &[Port], built_in: BuiltIn, index: u32) -> Id {
    let port = outputs.iter().find(|port| port.built_in == Some(built_in) && index < port.components);
    let Some(pointer) = port.and_then(|port| component(builder, port, index)) else { return builder.float(0.0) };
    let value = builder.load(pointer);
    builder.convert(value, Scalar::F32)
}

/// The target's rows count as `gl_FragCoord.y` does, and WebGPU's y is 1 at row 0.
fn clip_position(builder: &mut Builder<'_>, outputs: &[Port], convention: Convention, is_top_down: bool) -> Id {
    let [x, mut y, mut z, w] = [0, 1, 2, 3].map(|axis| built_in(builder, outputs, BuiltIn::Position, axis));
    if is_top_down == (convention == Convention::Vulkan) {
        y = builder.op(Op::FNegate, &[y]);
    }
    if convention == Convention::OpenGl {
        let sum = builder.op(Op::FAdd, &[z, w]);
        z = builder.op_with(Op::FMul, sum, 0.5);
    }
    builder.join(&[x, y, z, w])
}

/// WebGPU's points are one pixel wide, so a point is drawn as a square. `corner` is zero for any other primitive.
fn spread_point(builder: &mut Builder<'_>, state: State, outputs: &[Port], position: Id, corner: Id) -> Id {
    let size = built_in(builder, outputs, BuiltIn::PointSize, 0);
    let (least, most) = (builder.float(1.0), builder.float(MAX_POINT_SIZE));
    let is_wider = builder.compare(Op::FOrdGreaterThan, size, least);
    let size = builder.select(is_wider, size, least);
    let size = builder.glsl(GlslStd450Op::FMin, &[size, most]);
    // The header starts with the picture's size.
    let header = builder.access_at(state.frame, &[0]);
    let header = builder.load(header);
    let picture = builder.truncate(header, 2);
    let picture = builder.convert(picture, Scalar::F32);
    let w = builder.extract(position, 3);
    let reach = builder.op(Op::FMul, &[size, w]);
    let offset = builder.op(Op::FDiv, &[corner, picture]);
    let offset = builder.op(Op::VectorTimesScalar, &[offset, reach]);
    let zero = builder.number(Scalar::F32, 2, 0.0);
    let offset = builder.join(&[offset, zero]);
    builder.op(Op::FAdd, &[position, offset])
}

struct Vertex<'a> {
    outputs: &'a [Port],
    w: Id,
    corner: Id,
    is_top_down: bool,
}

impl Vertex<'_> {
    fn write_varyings(&self, builder: &mut Builder<'_>, varyings: &Varyings) {
        for (location, (scalar, carried)) in (0..).zip(&varyings.locations) {
            let parts = [0, 1, 2, 3].map(|at| {
                let value = carried.get(at).and_then(|carried| self.carried(builder, *carried));
                value.unwrap_or_else(|| builder.number(*scalar, 1, 0))
            });
            let value = builder.join(&parts);
            let varying = located_variable(builder, "varying", Output, *scalar, location);
            builder.store(varying, value);
        }
    }

    fn carried(&self, builder: &mut Builder<'_>, carried: Carried) -> Option<Id> {
        let wire = match carried {
            Carried::Wire(wire) => wire,
            Carried::PointCoordinate(axis) => {
                let along = builder.extract(self.corner, axis);
                let half = builder.op_with(Op::FMul, along, if axis == 1 && self.is_top_down { -0.5 } else { 0.5 });
                return Some(builder.op_with(Op::FAdd, half, 0.5));
            }
        };
        let pointer = end_of_wire(builder, self.outputs, wire.output)?;
        let value = builder.load(pointer);
        let (scalar, _) = builder.shape_of(value);
        let is_flat = wire.interpolation == Interpolation::Flat;
        let value = builder.convert(value, if is_flat { widened(scalar) } else { Scalar::F32 });
        Some(match wire.interpolation {
            Interpolation::Perspective => value,
            // WebGL 2 has no `noperspective`. The fragment shader divides by w again.
            Interpolation::Linear => builder.op(Op::FMul, &[value, self.w]),
            Interpolation::Flat => builder.bitcast(value, Scalar::U32),
        })
    }
}
