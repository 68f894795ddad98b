//! A module's interface: as controls, and as tables.

use triptych_inputs::{Controls, Frame, spec_value};
use triptych_ir::reflect::{Class, Decorations, Type, Variable};
use triptych_ir::{Id, Reflection};
use triptych_protocol::{CheckInputs, ListInputs, Misfit, Reflect, Table};
use triptych_spirv::Module;

/// Structs that nest many copies of each other would give rows without end.
const MOST_MEMBERS: usize = 1000;

fn reflect(words: &[u32]) -> Option<Reflection> {
    Reflection::of_words(&Module::split(words).ok()?, &|_| None).ok()
}

pub fn controls(ListInputs { run }: &ListInputs) -> Controls {
    let frame = Frame { size: run.size, moment: run.view.moment };
    reflect(&run.words)
        .map(|reflection| triptych_inputs::controls(&reflection, &run.inputs, &frame))
        .unwrap_or_default()
}

pub fn misfits(CheckInputs { words, inputs }: &CheckInputs) -> Vec<Misfit> {
    let specialise = |module| Reflection::of_words(&module, &|constant| spec_value(inputs, constant)).ok();
    let reflection = Module::split(words).ok().and_then(specialise);
    reflection.map(|reflection| triptych_inputs::misfits(&reflection, inputs)).unwrap_or_default()
}

fn number(value: Option<u32>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn location(decorations: &Decorations) -> String {
    match (decorations.built_in, decorations.component) {
        (Some(built_in), _) => format!("{built_in:?}"),
        (_, Some(component)) => format!("{}, component {component}", number(decorations.location)),
        _ => number(decorations.location),
    }
}

/// A block without an instance name goes by its type's.
fn name(reflection: &Reflection, variable: &Variable) -> String {
    if variable.name.is_empty() { reflection.type_name(variable.ty) } else { variable.name.clone() }
}

/// A row for each member, nested ones too. Those in an array are given for its first element.
fn members(reflection: &Reflection, ty: Id, prefix: &str, base: u32, rows: &mut Vec<Vec<String>>) {
    let Type::Struct { members: list, .. } = reflection.ty(reflection.innermost(ty)) else { return };
    for (index, member) in list.iter().enumerate() {
        if rows.len() >= MOST_MEMBERS {
            return;
        }
        let path = format!("{prefix}{}", if member.name.is_empty() { index.to_string() } else { member.name.clone() });
        let offset = member.decorations.offset.map(|offset| offset.saturating_add(base));
        let (stride, subscript) = match reflection.ty(member.ty) {
            Type::Array { stride, .. } => (*stride, "[0]"),
            _ => (member.decorations.matrix_stride, ""),
        };
        let order = if member.decorations.row_major { " row_major" } else { "" };
        rows.push(vec![path.clone(), reflection.type_name(member.ty) + order, number(offset), number(stride)]);
        members(reflection, member.ty, &format!("{path}{subscript}."), offset.unwrap_or(base), rows);
    }
}

pub fn tables(Reflect { words }: &Reflect) -> Vec<Table> {
    let Some(reflection) = reflect(words) else { return Vec::new() };
    let mut tables = Vec::new();
    let mut add = |title: &str, columns: &[&str], rows: Vec<Vec<String>>| {
        if !rows.is_empty() {
            tables.push(Table {
                title: title.into(),
                columns: columns.iter().map(|&name| name.into()).collect(),
                rows,
            });
        }
    };
    let of = |classes: &'static [Class]| reflection.variables.iter().filter(move |each| classes.contains(&each.class));
    let row = |variable: &Variable, more: &[String]| {
        [&[name(&reflection, variable), reflection.type_name(variable.ty)], more].concat()
    };

    let entry = &reflection.entry_point;
    add("Entry point", &["Name", "Stage"], vec![vec![entry.name.clone(), format!("{:?}", entry.model)]]);
    for (title, class) in
        [("Inputs", &[Class::Input]), ("Outputs", &[Class::Output]), ("Loose uniforms", &[Class::Uniform])]
    {
        add(
            title,
            &["Name", "Type", "Location"],
            of(class).map(|each| row(each, &[location(&each.decorations)])).collect(),
        );
    }
    let bound = of(&[Class::UniformBlock, Class::StorageBuffer, Class::Texture, Class::AtomicCounter]);
    let bound = bound.map(|each| row(each, &[number(each.decorations.set), number(each.decorations.binding)]));
    add("Bindings", &["Name", "Type", "Set", "Binding"], bound.collect());
    let blocks = [
        ("Uniform block", &[Class::UniformBlock]),
        ("Push constants", &[Class::PushConstant]),
        ("Storage block", &[Class::StorageBuffer]),
    ];
    for (title, class) in blocks {
        for block in of(class) {
            let mut rows = Vec::new();
            members(&reflection, block.ty, "", 0, &mut rows);
            add(&format!("{title}: {}", name(&reflection, block)), &["Member", "Type", "Offset", "Stride"], rows);
        }
    }
    let constants = reflection.spec_constants.iter();
    let constants =
        constants.map(|each| vec![each.name.clone(), each.spec_id.to_string(), each.scalar.format(each.default)]);
    add("Specialisation constants", &["Name", "Id", "Default"], constants.collect());
    tables
}
