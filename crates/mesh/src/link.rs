//! Which output of a vertex shader each input of a fragment shader is.

use crate::ports::{Port, of_variable};
use triptych_ir::reflect::{Class, Type, Variable};
use triptych_ir::{Id, Reflection};
use triptych_scene::{Convention, Interpolation, Stage, Wire};
use triptych_spirv::{Scalar, ScalarKind};

/// The inputs of old OpenGL whose outputs have other names.
const RENAMED: [(&str, &str); 2] = [("gl_Color", "gl_FrontColor"), ("gl_SecondaryColor", "gl_FrontSecondaryColor")];

/// A variable of the fragment shader that does not fit the vertex shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub variable: Id,
    /// The vertex shader's variable that it is at odds with.
    pub other: Option<Id>,
    pub message: String,
}

struct Linker<'a> {
    vertex: &'a Reflection,
    fragment: &'a Reflection,
    convention: Convention,
    is_located: &'a dyn Fn(Stage, Id) -> bool,
}

/// `is_located` says whether the author, and not the compiler, gave a variable its location. Such variables are matched by
/// location, and the others by name.
pub fn link(
    vertex: &Reflection,
    fragment: &Reflection,
    convention: Convention,
    is_located: &dyn Fn(Stage, Id) -> bool,
) -> Result<Vec<Wire>, Vec<Mismatch>> {
    let linker = Linker { vertex, fragment, convention, is_located };
    let mut wires = Vec::new();
    let mut mismatches = Vec::new();
    for input in fragment.variables_of(Class::Input).filter(|input| input.decorations.built_in.is_none()) {
        match linker.wires_of(input) {
            Ok(own) if input.used => wires.extend(own),
            // An input that is never read needs no output.
            Err(mismatch) if input.used || mismatch.other.is_some() => mismatches.push(mismatch),
            _ => {}
        }
    }
    // In Vulkan each stage has its own uniforms, whatever their names.
    if convention == Convention::OpenGl {
        mismatches.extend(fragment.variables.iter().filter_map(|uniform| linker.unlike_uniform(uniform)));
    }
    if mismatches.is_empty() { Ok(wires) } else { Err(mismatches) }
}

/// A block goes by the name of its type.
fn name<'a>(reflection: &'a Reflection, variable: &'a Variable) -> &'a str {
    match reflection.ty(reflection.innermost(variable.ty)) {
        Type::Struct { name, block: true, .. } => name,
        _ => &variable.name,
    }
}

/// The type, with the members of a struct.
fn described(reflection: &Reflection, ty: Id) -> String {
    let Type::Struct { members, .. } = reflection.ty(ty) else { return reflection.type_name(ty) };
    let members = members.iter().map(|member| format!(" {} {};", reflection.type_name(member.ty), member.name));
    format!("{{{} }}", String::from_iter(members))
}

/// One scalar of a port.
struct Pin {
    end: [u32; 2],
    /// Counted in components from location 0.
    place: u64,
    scalar: Scalar,
    interpolation: Interpolation,
}

fn pins(reflection: &Reflection, variable: &Variable) -> Vec<Pin> {
    let of_port = |port: Port| {
        let interpolation = match port.scalar.kind {
            ScalarKind::Float if !port.is_flat && port.is_linear => Interpolation::Linear,
            ScalarKind::Float if !port.is_flat => Interpolation::Perspective,
            _ => Interpolation::Flat,
        };
        let first = 4 * u64::from(port.location) + u64::from(port.component);
        (0..port.components).map(move |at| Pin {
            end: [port.variable.number(), port.offset + at],
            place: first + u64::from(at) * if port.scalar.width == 64 { 2 } else { 1 },
            scalar: port.scalar,
            interpolation,
        })
    };
    of_variable(reflection, variable).into_iter().filter(|port| port.built_in.is_none()).flat_map(of_port).collect()
}

fn wire(output: &Pin, input: &Pin) -> Wire {
    Wire { output: output.end, input: input.end, interpolation: input.interpolation }
}

impl Linker<'_> {
    fn wires_of(&self, input: &Variable) -> Result<Vec<Wire>, Mismatch> {
        let own_name = name(self.fragment, input);
        let wanted = RENAMED.iter().find(|row| row.0 == own_name).map_or(own_name, |row| row.1);
        let mut outputs = self.vertex.variables_of(Class::Output);
        let namesake = outputs.find(|output| !wanted.is_empty() && name(self.vertex, output) == wanted);
        let is_located = |output: Option<&Variable>| {
            (self.is_located)(Stage::Fragment, input.id)
                && output.is_none_or(|it| (self.is_located)(Stage::Vertex, it.id))
        };
        match namesake {
            _ if own_name.starts_with("gl_") => Ok(namesake.map(|it| self.in_order(it, input)).unwrap_or_default()),
            Some(output) if !is_located(namesake) || output.decorations.location == input.decorations.location => {
                self.check_types(output, input)?;
                Ok(self.in_order(output, input))
            }
            _ if is_located(None) || self.convention == Convention::Vulkan => self.by_location(input, namesake),
            _ => {
                Err(self.mismatch(input, None, "is read here, but the vertex shader has no output of that name".into()))
            }
        }
    }

    fn in_order(&self, output: &Variable, input: &Variable) -> Vec<Wire> {
        let (outputs, inputs) = (pins(self.vertex, output), pins(self.fragment, input));
        outputs.iter().zip(&inputs).map(|(output, input)| wire(output, input)).collect()
    }

    fn by_location(&self, input: &Variable, namesake: Option<&Variable>) -> Result<Vec<Wire>, Mismatch> {
        let is_offered =
            |output: &&Variable| self.convention == Convention::Vulkan || (self.is_located)(Stage::Vertex, output.id);
        let outputs = self.vertex.variables_of(Class::Output).filter(is_offered);
        let outputs = Vec::from_iter(outputs.map(|output| (output, pins(self.vertex, output))));
        let find = |is_wanted: &dyn Fn(&Pin) -> bool| {
            outputs.iter().find_map(|(output, pins)| Some((*output, pins.iter().find(|pin| is_wanted(pin))?)))
        };
        let wire_to = |pin: &Pin| {
            if let Some((_, output)) = find(&|output| output.place == pin.place && output.scalar == pin.scalar) {
                return Ok(wire(output, pin));
            }
            let location = pin.place / 4;
            let Some((output, _)) = find(&|output| output.place / 4 == location) else {
                let fault = format!("is at location {location}, where the vertex shader has no output");
                return Err(self.mismatch(input, namesake.filter(|_| input.used), fault));
            };
            let (ours, theirs) = (described(self.fragment, input.ty), described(self.vertex, output.ty));
            let fault = format!("is {ours} here, but the vertex shader gives {theirs} at location {location}");
            Err(self.mismatch(input, Some(output), fault))
        };
        pins(self.fragment, input).iter().map(wire_to).collect()
    }

    fn check_types(&self, theirs: &Variable, ours: &Variable) -> Result<(), Mismatch> {
        let (there, here) = (described(self.vertex, theirs.ty), described(self.fragment, ours.ty));
        if here == there {
            return Ok(());
        }
        Err(self.mismatch(ours, Some(theirs), format!("is {here} here, but {there} in the vertex shader")))
    }

    fn unlike_uniform(&self, ours: &Variable) -> Option<Mismatch> {
        let is_uniform = |it: &Variable| matches!(it.class, Class::Uniform | Class::UniformBlock | Class::Texture);
        let own_name = Some(name(self.fragment, ours)).filter(|name| is_uniform(ours) && !name.is_empty())?;
        let theirs = self.vertex.variables.iter().find(|it| is_uniform(it) && name(self.vertex, it) == own_name)?;
        self.check_types(theirs, ours).err()
    }

    fn mismatch(&self, variable: &Variable, other: Option<&Variable>, fault: String) -> Mismatch {
        let message = match name(self.fragment, variable) {
            "" => format!("id {} {fault}", variable.id),
            name => format!("'{name}' {fault}"),
        };
        Mismatch { variable: variable.id, other: other.map(|other| other.id), message }
    }
}
