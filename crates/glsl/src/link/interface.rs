//! Whether two declarations of one name agree, in two units of a stage or in two stages.

use rustc_hash::FxHashMap;

use crate::config::{Config, Stage};
use crate::hir::{Program, VariableId};
use crate::name::{Name, Names};
use crate::report::Diagnostics;
use crate::types::{Flags, Qualifiers, Slot, Storage, Ty, Types};

/// What a global is matched by: its name, or a block's name and storage.
pub(super) type Key = (Name, Option<Storage>);

pub(super) fn key(program: &Program, variable: VariableId) -> Key {
    let variable = &program.variables[variable];
    match program.types.as_struct(program.types.base(variable.ty)).filter(|found| found.block.is_some()) {
        Some(block) => (block.name.unwrap_or_default(), Some(variable.storage())),
        None => (variable.name.unwrap_or_default(), None),
    }
}

pub(super) fn same_type((first, a): (&Types, Ty), (second, b): (&Types, Ty)) -> bool {
    match (a, b) {
        (Ty::Array(_), Ty::Array(_)) => {
            let elements = first.element(a).zip(second.element(b));
            first.length(a).zip(second.length(b)).is_none_or(|(a, b)| a == b)
                && elements.is_some_and(|(a, b)| same_type((first, a), (second, b)))
        }
        (Ty::Struct(a), Ty::Struct(b)) => {
            let (a, b) = (&first.structs[a], &second.structs[b]);
            (a.name, a.members.len()) == (b.name, b.members.len())
                && a.members
                    .iter()
                    .zip(&b.members)
                    .all(|(a, b)| a.name == b.name && same_type((first, a.ty), (second, b.ty)))
        }
        (Ty::Reference(a), Ty::Reference(b)) => first.structs[a].name == second.structs[b].name,
        _ => a == b,
    }
}

fn same_layout(a: &Qualifiers, b: &Qualifiers) -> bool {
    let (a, b) = (&a.layout, &b.layout);
    let agree = |slot| a.get(slot).zip(b.get(slot)).is_none_or(|(a, b)| a == b);
    (a.packing, a.matrix, a.format) == (b.packing, b.matrix, b.format)
        && [Slot::Location, Slot::Component, Slot::Index, Slot::Set, Slot::Binding, Slot::Offset].into_iter().all(agree)
}

/// How the second declaration differs from the first. `stages` are theirs, if they are not of one stage.
pub(super) fn difference(
    first: (&Program, VariableId),
    second: (&Program, VariableId),
    stages: Option<[Stage; 2]>,
) -> Option<&'static str> {
    let (a, b) = (&first.0.variables[first.1], &second.0.variables[second.1]);
    // The dimension that runs over vertices is no part of what passes between stages.
    let [a_ty, b_ty] = [(first.0, a, 0), (second.0, b, 1)].map(|(program, variable, side)| {
        let is_arrayed = stages.is_some_and(|stages| variable.qualifiers.is_arrayed_io(stages[side]));
        program.types.element(variable.ty).filter(|_| is_arrayed).unwrap_or(variable.ty)
    });
    let is_varying = stages.is_some() && a.storage().is_varying();
    let compared = if is_varying {
        Flags::PATCH | Flags::PER_PRIMITIVE
    } else {
        Flags::all() - Flags::SMOOTH - Flags::SPECIALIZED
    };
    let values =
        a.value.and_then(|value| first.0.constant(value)).zip(b.value.and_then(|value| second.0.constant(value)));
    let members =
        first.0.types.members(first.0.types.base(a_ty)).iter().zip(second.0.types.members(second.0.types.base(b_ty)));
    let differences = [
        (!same_type((&first.0.types, a_ty), (&second.0.types, b_ty)), "another type"),
        (!is_varying && a.storage() != b.storage(), "other storage"),
        (!is_varying && a.qualifiers.precision != b.qualifiers.precision, "another precision"),
        (a.qualifiers.flags & compared != b.qualifiers.flags & compared, "other qualifiers"),
        (!same_layout(&a.qualifiers, &b.qualifiers), "another layout"),
        (members.into_iter().any(|(a, b)| !same_layout(&a.qualifiers, &b.qualifiers)), "another layout of its members"),
        (values.is_some_and(|(a, b)| a != b), "another initialiser"),
        (!is_varying && a.name.is_some() != b.name.is_some(), "an instance name in only one of the two"),
    ];
    differences.into_iter().find(|difference| difference.0).map(|difference| difference.1)
}

pub(super) fn check_stages(stages: &[(Config, Program)], names: &Names, diagnostics: &mut [Diagnostics]) {
    for (index, (config, program)) in stages.iter().enumerate() {
        for (earlier_index, (earlier_config, earlier)) in stages[..index].iter().enumerate() {
            // An output is matched as the input that it becomes.
            let as_input = |(name, storage): Key| {
                (name, storage.map(|storage| if storage == Storage::Out { Storage::In } else { storage }))
            };
            let is_offered =
                |storage: Storage| storage.is_resource() || storage == Storage::Out && earlier_index + 1 == index;
            let offered = earlier.globals.iter().filter(|&&global| is_offered(earlier.variables[global].storage()));
            let offered: FxHashMap<Key, VariableId> =
                offered.map(|&global| (as_input(key(earlier, global)), global)).collect();
            for &global in &program.globals {
                let (variable, key) = (&program.variables[global], key(program, global));
                let Some(&other) = offered.get(&key).filter(|_| !variable.is_built_in) else { continue };
                let is_paired = match earlier.variables[other].storage() {
                    Storage::Out => variable.storage() == Storage::In,
                    _ => variable.storage().is_resource(),
                };
                let difference =
                    difference((earlier, other), (program, global), Some([earlier_config.stage, config.stage]));
                if let Some(what) = difference.filter(|_| is_paired) {
                    let message = format!(
                        "the {} stage declares '{}' with {what}",
                        earlier_config.stage.name(),
                        names.text(key.0)
                    );
                    diagnostics[usize::from(variable.unit.0)].error(variable.span, message);
                }
            }
        }
    }
}

/// The members of a uniform or buffer block without an instance name are names of the whole program.
pub(super) fn check_member_names(stages: &[(Config, Program)], names: &Names, diagnostics: &mut [Diagnostics]) {
    let mut owners: FxHashMap<Name, (Key, bool)> = FxHashMap::default();
    for (_, program) in stages {
        for &global in program.globals.iter().filter(|&&global| program.variables[global].storage().is_resource()) {
            let (variable, key) = (&program.variables[global], key(program, global));
            let is_anonymous = variable.name.is_none();
            let members = if is_anonymous { program.types.members(variable.ty) } else { &[] };
            for name in members.iter().map(|member| member.name).chain(variable.name) {
                let (owner, was_anonymous) = *owners.entry(name).or_insert((key, is_anonymous));
                if owner != key && (is_anonymous || was_anonymous) {
                    let message = format!("another source also has a global named '{}'", names.text(name));
                    diagnostics[usize::from(variable.unit.0)].error(variable.span, message);
                }
            }
        }
    }
}
