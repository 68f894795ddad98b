//! What feeds each input of a vertex shader.

use crate::geometry::Vertex;
use crate::ports::{Port, of_variable};
use crate::setup::Setup;
use glam::{DVec3, Vec3};
use std::array::from_fn;
use triptych_inputs::{Words, to_bits};
use triptych_ir::Reflection;
use triptych_ir::reflect::Class;
use triptych_scene::{Attribute, Draw, Inputs, Number};
use triptych_spirv::ScalarKind;

/// The distance between instances, in radii of the mesh.
pub(crate) const SPACING: f64 = 2.2;

/// The words in an input's name, and what feeds it. The first match wins, because many names also say "vertex".
const NAMES: [(&str, Attribute); 9] = [
    ("weight weights joint joints bone bones skin morph size scale rotation rot angle alpha", Attribute::Constant),
    ("bitangent bitangents binormal bitan", Attribute::Bitangent),
    ("tangent tangents tan", Attribute::Tangent),
    ("normal normals norm nrm nor n", Attribute::Normal),
    ("color colour colors col rgb rgba tint", Attribute::Colour),
    ("uv uvs texcoord texcoords tex texture st tc", Attribute::Uv),
    ("instance instanced offset translate translation", Attribute::Instance),
    ("id index vertexid", Attribute::Index),
    ("position positions pos vertex vert vertices point coord coords coordinates xyz xy p", Attribute::Position),
];

/// What feeds an input whose name says nothing, by its location.
const LOCATIONS: [Attribute; 5] =
    [Attribute::Position, Attribute::Normal, Attribute::Uv, Attribute::Tangent, Attribute::Colour];

/// What a value changes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Vertex,
    Instance,
    Never,
}

/// A port of an input that the vertex shader reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub port: Port,
    /// That of its variable, which is its key in [`Draw::attributes`].
    pub name: String,
    pub attribute: Attribute,
    /// What feeds it while the user has chosen nothing.
    pub suggested: Attribute,
    /// Its value if it is a constant.
    pub(crate) constant: [Number; 4],
}

fn suggest(words: &Words, port: &Port) -> Option<Attribute> {
    let named = NAMES.iter().find(|row| words.include(row.0)).map(|row| row.1);
    match named {
        _ if port.column.is_some() => Some(Attribute::Instance),
        Some(Attribute::Index) if port.components == 1 => named,
        Some(Attribute::Index) => Some(Attribute::Constant),
        _ if port.scalar.kind != ScalarKind::Float || port.components == 1 => Some(Attribute::Constant),
        _ => named,
    }
}

fn by_location(port: &Port) -> Attribute {
    match LOCATIONS.get(port.location as usize) {
        Some(Attribute::Normal) if port.components == 2 => Attribute::Uv,
        Some(Attribute::Uv) if port.components > 2 => Attribute::Colour,
        attribute => attribute.copied().unwrap_or(Attribute::Constant),
    }
}

/// As an attribute that is not enabled, but for a first weight of 1 and scales of 1, without which nothing would be seen.
fn default_constant(words: &Words, port: &Port) -> [f64; 4] {
    match port.column {
        Some(column) => from_fn(|row| f64::from(row as u32 == column)),
        None if words.include("weight weights") => [1.0, 0.0, 0.0, 0.0],
        None if words.include("size scale alpha") => [1.0; 4],
        None => [0.0, 0.0, 0.0, f64::from(port.scalar.kind == ScalarKind::Float)],
    }
}

/// The ports of the inputs that a vertex shader reads, in the order of [`Setup::bindings`].
pub fn attribute_ports(vertex: &Reflection) -> Vec<Port> {
    let read = vertex.variables_of(Class::Input).filter(|input| input.used);
    read.flat_map(|input| of_variable(vertex, input)).filter(|port| port.built_in.is_none()).collect()
}

pub(crate) fn bindings(vertex: &Reflection, draw: &Draw, inputs: &Inputs) -> Vec<Binding> {
    let bind = |port: Port| {
        let name = port.name.split(['[', '.']).next().unwrap_or_default().to_string();
        let words = Words::new(&name);
        let set = inputs.values.get(&name);
        let suggested = suggest(&words, &port).unwrap_or_else(|| by_location(&port));
        let chosen = draw.attributes.get(&name).copied().or(set.map(|_| Attribute::Constant));
        let default = default_constant(&words, &port);
        let constant = from_fn(|at| match set.map(Vec::as_slice).unwrap_or_default() {
            [only] if port.column.is_none_or(|column| column == at as u32) => *only,
            numbers => numbers.get(port.offset as usize + at).copied().unwrap_or(default[at].into()),
        });
        Binding { port, name, attribute: chosen.unwrap_or(suggested), suggested, constant }
    };
    attribute_ports(vertex).into_iter().map(bind).collect()
}

impl Setup {
    pub fn step(&self, binding: &Binding) -> Step {
        match binding.attribute {
            Attribute::Index => Step::Vertex,
            Attribute::Instance => Step::Instance,
            Attribute::Constant => Step::Never,
            _ if self.geometry.is_some() => Step::Vertex,
            _ => Step::Never,
        }
    }

    /// The bits of the port's components, in its own type.
    pub fn attribute(&self, binding: &Binding, vertex: u32, instance: u32) -> [u64; 4] {
        let numbers = match (binding.attribute, &self.geometry) {
            (Attribute::Index, _) => Some([vertex.into(), 0.0, 0.0, 1.0]),
            (Attribute::Instance, _) if binding.port.column.is_some_and(|column| column < 3) => {
                Some(from_fn(|row| f64::from(binding.port.column == Some(row as u32))))
            }
            (Attribute::Instance, _) => Some(self.place_of(instance).extend(1.0).into()),
            (attribute, Some(geometry)) => self.of_vertex(attribute, Vertex::of(geometry, vertex)),
            (_, None) => None,
        };
        let scalar = binding.port.scalar;
        match numbers {
            Some(numbers) => numbers.map(|number| scalar.from_f64(number)),
            None => binding.constant.map(|number| to_bits(number, scalar)),
        }
    }

    fn of_vertex(&self, attribute: Attribute, vertex: Vertex) -> Option<[f64; 4]> {
        let Vertex { position, normal, uv: [u, v], tangent, colour } = vertex;
        let [x, y, z, side] = tangent;
        let numbers = match attribute {
            Attribute::Position => Vec3::from(position).extend(1.0).into(),
            Attribute::Normal => Vec3::from(normal).extend(0.0).into(),
            Attribute::Uv => [u, if self.is_v_down { 1.0 - v } else { v }, 0.0, 1.0],
            Attribute::Tangent => tangent,
            Attribute::Bitangent => (Vec3::from(normal).cross(Vec3::new(x, y, z)) * side).extend(0.0).into(),
            Attribute::Colour => colour,
            Attribute::Index | Attribute::Instance | Attribute::Constant => return None,
        };
        Some(numbers.map(f64::from))
    }

    /// Instances stand in a square that faces the camera.
    fn place_of(&self, instance: u32) -> DVec3 {
        let side = grid_side(self.instances);
        let [x, y] = [instance % side, instance / side].map(|at| f64::from(at) - f64::from(side - 1) / 2.0);
        let radius = self.geometry.as_ref().map_or(1.0, |geometry| geometry.bounds.1);
        DVec3::new(x, y, 0.0) * SPACING * f64::from(radius)
    }
}

pub(crate) fn grid_side(instances: u32) -> u32 {
    instances.saturating_sub(1).isqrt() + 1
}
