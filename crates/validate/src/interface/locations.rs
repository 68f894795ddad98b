//! Vulkan's rules for the inputs and outputs that a shader declares itself.

use rustc_hash::FxHashMap;
use triptych_ir::{Id, Instruction, Result, Target};
use triptych_spirv::{Decoration, ExecutionModel, Op, StorageClass};

use super::EntryPoint;
use crate::Report;
use crate::declarations::variables;
use crate::subject::Subject;
use crate::ty::{Thing, Ty};

/// No device has this many, so overlaps are not looked for beyond it.
const LOCATIONS: u32 = 4096;

/// Variables can overlap only if they have the same direction, the same `Patch`, and the same `Index`.
type Space = (StorageClass, bool, u32);

struct Assignment<'a> {
    entry_point: &'a EntryPoint<'a>,
    /// The variable that has each component of each location.
    owners: FxHashMap<(Space, u32, u32), Id>,
}

pub fn check(entry_point: &EntryPoint<'_>, report: &mut Report) {
    use ExecutionModel::*;
    let mut assignment = Assignment { entry_point, owners: FxHashMap::default() };
    let has_locations =
        matches!(entry_point.model, Vertex | TessellationControl | TessellationEvaluation | Geometry | Fragment);
    for (variable, storage, ty) in entry_point.stage_variables() {
        report.note(check_interpolation(entry_point, variable, storage, ty));
        if has_locations {
            report.note(assignment.add(variable, storage, ty));
        }
    }
}

fn check_interpolation(
    entry_point: &EntryPoint<'_>,
    variable: &Instruction,
    storage: StorageClass,
    ty: Ty<'_>,
) -> Result<()> {
    let id = variable.result_id()?;
    let has = |decoration| entry_point.subject.annotations.has(id, decoration);
    match (entry_point.model, storage) {
        (ExecutionModel::Vertex, StorageClass::Input) | (ExecutionModel::Fragment, StorageClass::Output) => {
            let kinds = [Decoration::Flat, Decoration::NoPerspective, Decoration::Sample, Decoration::Centroid];
            if let Some(kind) = kinds.into_iter().find(|kind| has(*kind)) {
                return Err(variable.error(format!("this variable is not interpolated, so it cannot be {kind:?}")));
            }
        }
        (ExecutionModel::Fragment, _) if ty.component().is_some() => {
            let is_exact = ty.holds(Thing::Integer) || ty.holds(Thing::Float64);
            ensure!(
                variable,
                !is_exact || has(Decoration::Flat),
                "a fragment shader's input that is {ty} must be Flat"
            );
        }
        _ => {}
    }
    if has(Decoration::PerVertexKHR) {
        entry_point.allow(variable, "PerVertexKHR", &[ExecutionModel::Fragment])?;
        ensure!(variable, ty.is_array(), "a variable that is PerVertexKHR must be an array");
    }
    ensure!(variable, !ty.holds(Thing::Address), "an input or an output cannot hold an address");
    Ok(())
}

impl Assignment<'_> {
    fn add(&mut self, variable: &Instruction, storage: StorageClass, mut ty: Ty<'_>) -> Result<()> {
        let annotations = &self.entry_point.subject.annotations;
        let id = variable.result_id()?;
        let location = annotations.literal(id, Decoration::Location);
        if annotations.has(id, Decoration::BuiltIn) || ty.holds(Thing::BuiltIn) {
            let has_place = location.is_some() || annotations.has(id, Decoration::Component);
            ensure!(variable, !has_place, "a built-in cannot have a Location or a Component");
            return Ok(());
        }
        let is_patch = annotations.has(id, Decoration::Patch)
            || ty.without_arrays().members().any(|(member, _)| annotations.has(member, Decoration::Patch));
        let is_per_vertex = match (self.entry_point.model, storage) {
            (ExecutionModel::TessellationControl, _)
            | (ExecutionModel::TessellationEvaluation, StorageClass::Input) => !is_patch,
            (ExecutionModel::Geometry, StorageClass::Input) => true,
            _ => annotations.has(id, Decoration::PerVertexKHR),
        };
        if is_per_vertex {
            ty = ty.element().unwrap_or(ty);
        }
        let space = (storage, is_patch, annotations.literal(id, Decoration::Index).unwrap_or(0));
        let component = |target: Target| annotations.literal(target, Decoration::Component).unwrap_or(0);

        if let Some(location) = location {
            let is_twice = ty.members().any(|(member, _)| annotations.has(member, Decoration::Location));
            ensure!(variable, !is_twice, "this variable has a Location, so its members cannot have one");
            return self.take(variable, space, ty, location, component(id.into())).map(drop);
        }
        ensure!(
            variable,
            ty.has(Decoration::Block),
            "this {} needs a Location",
            if storage == StorageClass::Input { "input" } else { "output" }
        );
        for (index, (member, ty)) in ty.members().enumerate() {
            let location = annotations.literal(member, Decoration::Location);
            let location = location
                .ok_or_else(|| variable.error(format!("this block has no Location, so member {index} needs one")))?;
            self.take(variable, space, ty, location, component(member))?;
        }
        Ok(())
    }

    /// Returns the next free location.
    fn take(
        &mut self,
        variable: &Instruction,
        space: Space,
        ty: Ty<'_>,
        mut location: u32,
        component: u32,
    ) -> Result<u32> {
        if location >= LOCATIONS {
            return Ok(location);
        }
        if matches!(ty.op(), Op::TypeArray | Op::TypeMatrix | Op::TypeStruct) {
            let start = location;
            for part in (0..ty.part_count().unwrap_or(1).min(LOCATIONS.into())).filter_map(|index| ty.part(index)) {
                location = self.take(variable, space, part, location, component)?;
            }
            // Even an empty struct moves on, so that the walk ends soon.
            return Ok(location.max(start + 1));
        }
        let words = words(ty).ok_or_else(|| variable.error(format!("{ty} cannot be given a Location")))?.min(LOCATIONS);
        let (id, component) = (variable.result_id()?, component.min(3));
        for word in component..component + words {
            let (location, component) = (location + word / 4, word % 4);
            if let Some(other) = self.owners.insert((space, location, component), id) {
                return Err(variable
                    .error(format!("component {component} of location {location} is already taken by id {other}")));
            }
        }
        Ok(location + words.div_ceil(4))
    }
}

/// How many components of a location a scalar or a vector takes.
fn words(ty: Ty<'_>) -> Option<u32> {
    Some(ty.size()?.saturating_mul(if ty.width()? == 64 { 2 } else { 1 }))
}

pub fn check_components(subject: &Subject<'_>, report: &mut Report) {
    for decoration in subject.module.preamble.decorations.iter().filter(|_| subject.is_vulkan()) {
        report.note(check_component(subject, decoration));
    }
}

/// The type of the variable or the member that a decoration is on, and the index of the decoration's name.
pub fn decorated<'a>(subject: &'a Subject<'a>, decoration: &Instruction) -> Option<(Ty<'a>, usize)> {
    let id = decoration.operands.first()?.id()?;
    match decoration.op {
        Op::MemberDecorate => Some((subject.ty(id)?.part(decoration.operands.get(1)?.literal()?.into())?, 2)),
        Op::Decorate if subject.is_constant(id) => Some((subject.type_of(id)?, 1)),
        Op::Decorate => Some((variables::contents(subject, subject.definition(id)?)?.1, 1)),
        _ => None,
    }
}

fn check_component(subject: &Subject<'_>, decoration: &Instruction) -> Result<()> {
    let Some((ty, index)) = decorated(subject, decoration) else { return Ok(()) };
    if decoration.enumerant(index) != Ok(Decoration::Component) {
        return Ok(());
    }
    let (ty, component) = (ty.without_arrays(), decoration.literal(index + 1)?);
    let words = words(ty).ok_or_else(|| decoration.error(format!("{ty} cannot have a Component")))?;
    ensure!(
        decoration,
        component.saturating_add(words) <= 4,
        "{ty} does not fit in a location from component {component} on"
    );
    ensure!(decoration, ty.width() != Some(64) || component % 2 == 0, "a 64-bit type starts at component 0 or 2");
    Ok(())
}
