//! The entry points of a vertex shader and of the fragment shader that it feeds. Each takes the place of `interface`.
//!
//! The scalars that go between the two are packed into vectors: first the floats that are interpolated, and then the bits
//! of those that are flat. The variables that the WGSL's entry points fill and read are found by their names.

pub mod fragment;
pub mod vertex;

use triptych_ir::{Builder, Id};
use triptych_mesh::Port;
use triptych_scene::{Interpolation, Wire};
use triptych_spirv::{Decoration, Scalar, ScalarKind, StorageClass};

use crate::error::{Error, Result};
use crate::passes::pointers::decorate;
use crate::passes::state::named_variable;

/// What every WebGPU and WebGL 2 device has.
const MAX_LOCATIONS: usize = 15;

/// One scalar of a location.
#[derive(Clone, Copy)]
enum Carried {
    Wire(Wire),
    /// This axis of `gl_PointCoord`.
    PointCoordinate(u32),
}

pub struct Varyings {
    /// Each location's type of scalar, and up to four that it carries.
    locations: Vec<(Scalar, Vec<Carried>)>,
}

impl Varyings {
    pub fn new(wires: &[Wire], has_point_coordinate: bool) -> Result<Varyings> {
        let of_wires = |is_flat| {
            let wires = wires.iter().filter(move |wire| (wire.interpolation == Interpolation::Flat) == is_flat);
            wires.copied().map(Carried::Wire)
        };
        let point = (0..2).filter(|_| has_point_coordinate).map(Carried::PointCoordinate);
        let mut locations = Vec::new();
        for (scalar, all) in
            [(Scalar::F32, Vec::from_iter(of_wires(false).chain(point))), (Scalar::U32, of_wires(true).collect())]
        {
            locations.extend(all.chunks(4).map(|carried| (scalar, carried.to_vec())));
        }
        if locations.len() > MAX_LOCATIONS {
            return Err(Error::lacks(format_args!(
                "room for more than {MAX_LOCATIONS} vectors between the two shaders"
            )));
        }
        Ok(Varyings { locations })
    }
}

fn port_variable(builder: &mut Builder<'_>, name: &str, storage: StorageClass, scalar: Scalar, size: u32) -> Id {
    let ty = builder.vector_type(scalar, size);
    named_variable(builder, name, storage, ty)
}

fn located_variable(builder: &mut Builder<'_>, name: &str, storage: StorageClass, scalar: Scalar, location: u32) -> Id {
    let variable = port_variable(builder, name, storage, scalar, 4);
    decorate(builder, variable, Decoration::Location, location);
    variable
}

/// A pointer to one scalar of a port. `None` if the shader never mentions its variable.
fn component(builder: &mut Builder<'_>, port: &Port, index: u32) -> Option<Id> {
    builder.global(port.variable)?;
    let path = Vec::from_iter(port.path.iter().copied().chain((port.components > 1).then_some(index)));
    Some(if path.is_empty() { port.variable } else { builder.access_at(port.variable, &path) })
}

/// A pointer to one end of a wire.
fn end_of_wire(builder: &mut Builder<'_>, ports: &[Port], [variable, offset]: [u32; 2]) -> Option<Id> {
    let holds = |port: &&Port| {
        port.variable.number() == variable && (port.offset..port.offset + port.components).contains(&offset)
    };
    let port = ports.iter().find(holds)?;
    component(builder, port, offset - port.offset)
}

/// The type that a scalar has outside the shader.
fn widened(scalar: Scalar) -> Scalar {
    if scalar.kind == ScalarKind::Bool { Scalar::U32 } else { Scalar { width: 32, ..scalar } }
}

fn store_number(builder: &mut Builder<'_>, pointer: Id, number: Id) {
    let (scalar, _) = builder.shape(builder.pointee(pointer));
    let number = builder.convert(number, scalar);
    builder.store(pointer, number);
}

fn store_bits(builder: &mut Builder<'_>, pointer: Id, bits: Id) {
    let (scalar, _) = builder.shape(builder.pointee(pointer));
    let number = builder.bitcast(bits, widened(scalar));
    store_number(builder, pointer, number);
}
