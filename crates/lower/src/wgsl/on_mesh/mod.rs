//! The entry points of a pair. In the two texts, `$name` is the variable that the passes gave that name, and `$NAME` is
//! filled in here.

use triptych_ir::{Id, Instruction};
use triptych_spirv::{Decoration, ScalarKind, StorageClass};

use super::{Wrapper, Writer};
use crate::error::Result;
use crate::pair::ATTRIBUTE_GROUP;
use crate::{TABLE_WIDTH, status};

impl Wrapper {
    pub const VERTEX: Wrapper = Wrapper(vertex);
    pub const FRAGMENT: Wrapper = Wrapper(fragment);
}

/// A variable that the entry point fills or reads.
struct Port {
    role: String,
    name: String,
    location: u32,
    is_flat: bool,
}

fn ports(writer: &Writer<'_>, variables: &[&Instruction]) -> Result<Vec<Port>> {
    let mut ports = Vec::new();
    for variable in variables {
        let id = variable.result_id()?;
        if let (StorageClass::Input | StorageClass::Output, ty) = writer.pointer(id)? {
            ports.push(Port {
                role: writer.annotations.name(id),
                name: writer.name(id),
                location: writer.annotations.literal(id, Decoration::Location).unwrap_or(0),
                is_flat: writer.shape(ty)?.0.kind != ScalarKind::Float,
            });
        }
    }
    Ok(ports)
}

fn each(ports: &[Port], role: &str, text: impl Fn(&Port) -> String) -> String {
    ports.iter().filter(|port| port.role == role).map(text).collect()
}

fn fill(writer: &mut Writer<'_>, text: &str, entry: Id, ports: &[Port], own: &[(&str, String)]) {
    let member = |port: &Port| {
        let (interpolation, ty) = if port.is_flat { ("@interpolate(flat) ", "vec4u") } else { ("", "vec4f") };
        format!("  @location({0}) {interpolation}m{0}: {ty},\n", port.location)
    };
    let common = [("ENTRY", writer.name(entry)), ("MEMBERS", each(ports, "varying", member))];
    let named = ports.iter().map(|port| (port.role.as_str(), port.name.clone()));
    let all = own.iter().cloned().chain(common).chain(named);
    writer.line("");
    writer.code += &all.fold(text.into(), |text: String, (key, value)| text.replace(&format!("${key}"), &value));
}

fn vertex(writer: &mut Writer<'_>, entry: Id, variables: &[&Instruction]) -> Result<()> {
    let ports = ports(writer, variables)?;
    let fetch = |port: &Port| format!("  {} = attribute_value({}u, numbers);\n", port.name, port.location);
    let own = [
        ("ATTRIBUTE_GROUP", ATTRIBUTE_GROUP.to_string()),
        ("TABLE_WIDTH", TABLE_WIDTH.to_string()),
        ("FETCHES", each(&ports, "attribute", fetch)),
        ("VARYINGS", each(&ports, "varying", |port| format!("{}, ", port.name))),
    ];
    fill(writer, include_str!("vertex.wgsl"), entry, &ports, &own);
    Ok(())
}

fn fragment(writer: &mut Writer<'_>, entry: Id, variables: &[&Instruction]) -> Result<()> {
    let ports = ports(writer, variables)?;
    let own = [
        ("DISCARDED", status::DISCARDED.to_string()),
        ("COPIES", each(&ports, "varying", |port| format!("  {} = varyings.m{};\n", port.name, port.location))),
        ("DEPTH_MEMBER", each(&ports, "depth", |_| "  @builtin(frag_depth) depth: f32,\n".into())),
        ("DEPTH_VALUE", each(&ports, "depth", |port| format!("saturate({})", port.name))),
    ];
    fill(writer, include_str!("fragment.wgsl"), entry, &ports, &own);
    Ok(())
}
