//! Gives locations, sets and bindings to what has none, as glslang's `--aml` and `--amb` do.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::config::{Config, Stage};
use crate::hir::{ExprId, ExprKind, Program, StmtId, StmtKind, Variable, VariableId};
use crate::types::{Contents, Flags, Slot, Storage, Ty};

pub(super) fn assign(config: &Config, program: &mut Program) {
    let is_resource = |variable: &Variable| {
        variable.storage().is_resource() && !variable.qualifiers.has(Flags::PUSH_CONSTANT | Flags::SHADER_RECORD)
    };
    let mut resources: Vec<VariableId> =
        program.globals.iter().copied().filter(|&global| is_resource(&program.variables[global])).collect();
    // What has a binding goes first, so that the rest can keep clear of it.
    resources.sort_by_key(|&resource| {
        let layout = &program.variables[resource].qualifiers.layout;
        Reverse((layout.has(Slot::Binding), layout.has(Slot::Set)))
    });
    if config.auto_map_locations {
        locate_varyings(config, program);
        locate_uniforms(config, program, &resources);
    }
    if config.auto_map_bindings {
        bind(config, program, &resources);
    }
    for resource in resources {
        let is_descriptor = is_descriptor(program, resource);
        let layout = &mut program.variables[resource].qualifiers.layout;
        if is_descriptor && !layout.has(Slot::Binding) {
            layout.set(Slot::Binding, 0);
        }
        if (is_descriptor || config.auto_map_locations || config.auto_map_bindings) && !layout.has(Slot::Set) {
            layout.set(Slot::Set, 0);
        }
    }
}

fn is_descriptor(program: &Program, resource: VariableId) -> bool {
    let base = program.types.base(program.variables[resource].ty);
    program.types.is_block(base) || matches!(base, Ty::Parametric(_)) || base.is_opaque() && base != Ty::AtomicCounter
}

/// glslang also gives a binding to a loose uniform that is a struct.
fn takes_binding(program: &Program, resource: VariableId) -> bool {
    is_descriptor(program, resource) || program.types.base(program.variables[resource].ty).is_struct()
}

/// Each direction counts from zero in the order of declaration, whatever locations the source has taken.
fn locate_varyings(config: &Config, program: &mut Program) {
    let is_old_built_in = |variable: &Variable| {
        variable.is_used
            && variable.merged_into.is_none()
            && !(variable.ty.is_array() && variable.storage() == Storage::Out)
            && variable
                .qualifiers
                .built_in
                .is_some_and(|id| id.row().decoration.is_none() && id.row().name != "gl_SecondaryFragColorEXT")
    };
    let old = program
        .variables
        .iter()
        .filter(|(_, variable)| variable.is_built_in && is_old_built_in(variable))
        .map(|(id, _)| id);
    let own = program.globals.iter().copied().filter(|&global| !program.variables[global].is_built_in);
    // `gl_FragColor` takes a location, but leaves it free.
    for variables in [old.collect::<Vec<_>>(), own.collect()] {
        number_varyings(config, program, &variables);
    }
}

fn number_varyings(config: &Config, program: &mut Program, variables: &[VariableId]) {
    let mut next = [0u32; 2];
    for &id in variables {
        let Variable { ty, qualifiers, .. } = &mut program.variables[id];
        if !qualifiers.storage.is_varying() || qualifiers.layout.has(Slot::Location) || qualifiers.spirv.is_some() {
            continue;
        }
        let ty = program.types.element(*ty).filter(|_| qualifiers.is_arrayed_io(config.stage)).unwrap_or(*ty);
        let (is_input, next) =
            (qualifiers.storage == Storage::In, &mut next[usize::from(qualifiers.storage == Storage::In)]);
        qualifiers.layout.set(Slot::Location, *next);
        *next = next.saturating_add(program.types.locations(ty, is_input && config.stage == Stage::Vertex));
    }
}

fn locate_uniforms(config: &Config, program: &mut Program, resources: &[VariableId]) {
    let mut next = 0u32;
    for &id in resources {
        let Variable { ty, qualifiers, .. } = &mut program.variables[id];
        let types = &program.types;
        let is_bound = types.is_block(*ty)
            || matches!(types.base(*ty), Ty::AtomicCounter | Ty::Parametric(_))
            || config.dialect.is_vulkan() && types.contains(*ty, Contents::OPAQUE);
        if !is_bound && !qualifiers.layout.has(Slot::Location) {
            qualifiers.layout.set(Slot::Location, next);
            next = next.saturating_add(types.uniform_locations(*ty));
        }
    }
}

/// Only what live code uses gets a binding: the lowest that is free in its set.
fn bind(config: &Config, program: &mut Program, resources: &[VariableId]) {
    let is_unbound = |&resource: &VariableId| {
        !program.variables[resource].qualifiers.layout.has(Slot::Binding) && takes_binding(program, resource)
    };
    if !resources.iter().any(is_unbound) {
        return;
    }
    let live = live_variables(program);
    // For each set, the end of the run of taken bindings that starts at each key.
    let mut sets: FxHashMap<u32, BTreeMap<u32, u32>> = FxHashMap::default();
    // glslang gives a uniform block and a buffer block of one name the same binding.
    let mut blocks = FxHashMap::default();
    for &resource in resources {
        if !takes_binding(program, resource) {
            continue;
        }
        let Variable { ty, qualifiers, .. } = &mut program.variables[resource];
        let types = &program.types;
        // In OpenGL each element of an array takes a binding.
        let sizes =
            types.dimensions(*ty).filter_map(|size| types.known_size(size)).filter(|_| !config.dialect.is_vulkan());
        let count = sizes.fold(1, u32::saturating_mul);
        let taken = sets.entry(qualifiers.layout.get(Slot::Set).unwrap_or(0)).or_default();
        let free = || {
            taken.iter().fold(
                0,
                |first: u32, (&start, &end)| if start < first.saturating_add(count) { first.max(end) } else { first },
            )
        };
        let name = types
            .as_struct(types.base(*ty))
            .filter(|found| found.block.is_some())
            .and_then(|block| block.name)
            .filter(|_| !qualifiers.layout.has(Slot::Binding) && !qualifiers.layout.has(Slot::Set));
        let chosen = || name.and_then(|name| blocks.get(&name).copied()).unwrap_or_else(free);
        let Some(first) = qualifiers.layout.get(Slot::Binding).or_else(|| live.contains(&resource).then(chosen)) else {
            continue;
        };
        blocks.extend(name.map(|name| (name, first)));
        qualifiers.layout.set(Slot::Binding, first);
        let start = taken.range(..=first).next_back().filter(|run| *run.1 >= first).map_or(first, |run| *run.0);
        let end = taken.entry(start).or_default();
        *end = first.saturating_add(count).max(*end);
    }
}

/// The variables that the entry point can reach, leaving out branches that a constant rules out.
fn live_variables(program: &Program) -> FxHashSet<VariableId> {
    let mut initializers: FxHashMap<VariableId, StmtId> = FxHashMap::default();
    for &(_, statement) in &program.initializers {
        let mut assignments = SmallVec::<[ExprId; 2]>::new();
        program.visit_stmts(statement, false, &mut |kind| {
            if let StmtKind::Expr(expr) = *kind {
                assignments.push(expr);
            }
        });
        // glslang follows a declaration only if it initialises a single global.
        if let [only] = assignments[..]
            && let ExprKind::Assign(_, target, _) = program.exprs[only].kind
        {
            let global =
                program.root(target).filter(|&global| !program.variables[global].qualifiers.has(Flags::UNPLACED));
            initializers.extend(global.map(|global| (global, statement)));
        }
    }
    let (mut live, mut called) = (FxHashSet::default(), FxHashSet::default());
    let mut pending: Vec<StmtId> =
        program.entry_point.and_then(|main| program.functions[main].body).into_iter().collect();
    while let Some(statement) = pending.pop() {
        program.visit_exprs(statement, true, &mut |expr| match program.exprs[expr].kind {
            ExprKind::Variable(variable) if live.insert(program.merged_variable(variable)) => {
                pending.extend(initializers.remove(&program.merged_variable(variable)));
            }
            ExprKind::Call(callee, _) if called.insert(program.merged_function(callee)) => {
                pending.extend(program.functions[program.merged_function(callee)].body);
            }
            _ => {}
        });
    }
    live
}
