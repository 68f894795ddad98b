//! Gives a fragment shader its inputs from a vertex shader, and lets it set the depth.

use triptych_ir::reflect::{Class, Variable};
use triptych_ir::{Builder, Id, Instruction, Module, Reflection};
use triptych_mesh::{Port, ports};
use triptych_scene::Interpolation;
use triptych_spirv::StorageClass::{Input, Output};
use triptych_spirv::{BuiltIn, GlslStd450Op, Op, Scalar};

use super::super::{Surface, wrap};
use super::{Carried, Varyings, component, end_of_wire, located_variable, port_variable, store_bits, store_number};
use crate::error::{Error, Result};
use crate::passes::Lowering;

pub fn run(lowering: &mut Lowering<'_>, varyings: &Varyings) -> Result<()> {
    check(&mut lowering.module, &lowering.program.reflection)?;
    wrap(lowering, varyings)
}

fn check(module: &mut Module, reflection: &Reflection) -> Result<()> {
    for input in reflection.variables_of(Class::Input).filter(|input| module.global(input.id).is_some()) {
        match input.decorations.built_in {
            Some(BuiltIn::PrimitiveId) => return Err(Error::lacks("gl_PrimitiveID")),
            Some(BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR) => {
                return Err(Error::lacks("barycentric coordinates"));
            }
            Some(BuiltIn::ClipDistance | BuiltIn::CullDistance) => return Err(Error::lacks("clip and cull distances")),
            _ => {}
        }
    }
    let glsl = module.import_glsl();
    let is_at_offset = |it: &&Instruction| {
        it.op == Op::ExtInst && it.id(0) == Ok(glsl) && it.literal(1) == Ok(GlslStd450Op::InterpolateAtOffset as u32)
    };
    module.code().find(is_at_offset).map_or(Ok(()), |it| Err(Error::lacks("interpolateAtOffset on a mesh").at(it)))
}

/// A pointer to one scalar of a built-in that the shader has.
fn built_in(builder: &mut Builder<'_>, ports: &[Port], built_in: BuiltIn, index: u32) -> Option<Id> {
    component(builder, ports.iter().find(|port| port.built_in == Some(built_in) && index < port.components)?, index)
}

impl Surface for Varyings {
    fn sets(&self, _: &Variable) -> bool {
        true
    }

    fn has_samples(&self) -> bool {
        false
    }

    fn enter(&self, builder: &mut Builder<'_>, reflection: &Reflection, position: Id) {
        let inputs = ports(reflection, Class::Input);
        let [depth, inverse_w] = [2, 3].map(|axis| builder.extract(position, axis));
        let is_front = port_variable(builder, "is_front", Input, Scalar::BOOL, 1);
        let is_front = builder.load(is_front);
        let built_ins =
            [(BuiltIn::FragCoord, 2, depth), (BuiltIn::FragCoord, 3, inverse_w), (BuiltIn::FrontFacing, 0, is_front)];
        for (which, index, value) in built_ins {
            built_in(builder, &inputs, which, index).inspect(|pointer| store_number(builder, *pointer, value));
        }
        let written_depth = built_in(builder, &ports(reflection, Class::Output), BuiltIn::FragDepth, 0);
        written_depth.inspect(|pointer| store_number(builder, *pointer, depth));

        for (location, (scalar, carried)) in (0..).zip(&self.locations) {
            let varying = located_variable(builder, "varying", Input, *scalar, location);
            let varying = builder.load(varying);
            for (index, carried) in (0..).zip(carried) {
                let value = builder.extract(varying, index);
                set_input(builder, &inputs, *carried, value, inverse_w);
            }
        }
    }

    fn leave(&self, builder: &mut Builder<'_>, reflection: &Reflection) {
        if let Some(pointer) = built_in(builder, &ports(reflection, Class::Output), BuiltIn::FragDepth, 0) {
            let depth = builder.load(pointer);
            let target = port_variable(builder, "depth", Output, Scalar::F32, 1);
            store_number(builder, target, depth);
        }
    }
}

fn set_input(builder: &mut Builder<'_>, inputs: &[Port], carried: Carried, value: Id, inverse_w: Id) {
    let (pointer, interpolation) = match carried {
        Carried::Wire(wire) => (end_of_wire(builder, inputs, wire.input), wire.interpolation),
        Carried::PointCoordinate(axis) => {
            (built_in(builder, inputs, BuiltIn::PointCoord, axis), Interpolation::Perspective)
        }
    };
    let Some(pointer) = pointer else { return };
    match interpolation {
        Interpolation::Perspective => store_number(builder, pointer, value),
        Interpolation::Linear => {
            let value = builder.op(Op::FMul, &[value, inverse_w]);
            store_number(builder, pointer, value);
        }
        Interpolation::Flat => store_bits(builder, pointer, value),
    }
}
