//! The scalars and vectors that a stage takes and gives, each with its location.

use triptych_ir::reflect::{Class, Decorations, Type, Variable};
use triptych_ir::{Id, Reflection};
use triptych_spirv::{BuiltIn, Scalar};

/// A larger variable has no ports. No GPU has room for a tenth of this.
pub(crate) const MAX_SCALARS: u64 = 4096;

/// A scalar, a vector, or a column of a matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct Port {
    pub variable: Id,
    /// As GLSL selects it: `shade.normal`.
    pub name: String,
    /// The indices that lead from the variable to it.
    pub path: Vec<u32>,
    /// How many of the variable's scalars come before it.
    pub offset: u32,
    pub scalar: Scalar,
    pub components: u32,
    /// Which column it is, if it is of a matrix.
    pub column: Option<u32>,
    pub location: u32,
    /// The first of its location's four that it takes.
    pub component: u32,
    pub built_in: Option<BuiltIn>,
    pub is_flat: bool,
    pub is_linear: bool,
}

/// Those of all inputs or all outputs, in the module's order.
pub fn ports(reflection: &Reflection, class: Class) -> Vec<Port> {
    reflection.variables_of(class).flat_map(|variable| of_variable(reflection, variable)).collect()
}

pub(crate) fn of_variable(reflection: &Reflection, variable: &Variable) -> Vec<Port> {
    let whole = Port {
        variable: variable.id,
        name: variable.name.clone(),
        path: Vec::new(),
        offset: 0,
        scalar: Scalar::F32,
        components: 0,
        column: None,
        location: 0,
        component: 0,
        built_in: None,
        is_flat: false,
        is_linear: false,
    };
    let mut walk = Walk { reflection, found: Vec::new(), offset: 0, location: 0 };
    if reflection.scalar_count(variable.ty) <= MAX_SCALARS {
        let whole = walk.decorate(whole, &variable.decorations);
        walk.visit(variable.ty, whole);
    }
    // A stripped module's variables go by their ids.
    walk.found.iter_mut().filter(|port| port.name.is_empty()).for_each(|port| port.name = format!("_{}", variable.id));
    walk.found
}

struct Walk<'a> {
    reflection: &'a Reflection,
    found: Vec<Port>,
    /// Those of the next port.
    offset: u32,
    location: u32,
}

impl Port {
    fn part(&self, index: u32, name: String) -> Port {
        Port { name, path: [&self.path[..], &[index]].concat(), ..self.clone() }
    }

    fn element(&self, index: u32) -> Port {
        self.part(index, format!("{}[{index}]", self.name))
    }
}

impl Walk<'_> {
    fn decorate(&mut self, port: Port, decorations: &Decorations) -> Port {
        self.location = decorations.location.unwrap_or(self.location);
        Port {
            component: decorations.component.unwrap_or(port.component),
            built_in: decorations.built_in.or(port.built_in),
            is_flat: port.is_flat || decorations.flat,
            is_linear: port.is_linear || decorations.no_perspective,
            ..port
        }
    }

    fn visit(&mut self, ty: Id, port: Port) {
        match *self.reflection.ty(ty) {
            Type::Scalar(scalar) => self.add(port, scalar, 1),
            Type::Vector { scalar, size } => self.add(port, scalar, size),
            Type::Matrix { scalar, columns, rows } => {
                (0..columns)
                    .for_each(|column| self.add(Port { column: Some(column), ..port.element(column) }, scalar, rows));
            }
            Type::Array { element, length: Some(length), .. } => {
                (0..length.min(MAX_SCALARS as u32)).for_each(|index| self.visit(element, port.element(index)));
            }
            Type::Struct { ref members, .. } if !members.is_empty() => {
                for (index, member) in (0..).zip(members) {
                    let name = format!("{}.{}", port.name, member.name).trim_matches('.').into();
                    let part = self.decorate(port.part(index, name), &member.decorations);
                    self.visit(member.ty, part);
                }
            }
            _ => self.offset += 1,
        }
    }

    fn add(&mut self, port: Port, scalar: Scalar, components: u32) {
        self.found.push(Port { offset: self.offset, location: self.location, scalar, components, ..port });
        self.offset += components;
        self.location = self.location.saturating_add(if scalar.width == 64 && components > 2 { 2 } else { 1 });
    }
}
