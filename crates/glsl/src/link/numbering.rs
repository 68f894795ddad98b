//! Gives locations, sets and bindings to what has none, as glslang's `--aml` and `--amb` do, and shifts bindings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Linker;
use super::interface::key;
use crate::config::{Config, Stage, Switches};
use crate::hir::{ExprKind, Program, StmtId, StmtKind, Variable, VariableId};
use crate::resources::{BINDINGS, ResourceKind, SETS};
use crate::types::{Contents, Flags, ImageClass, Slot, Storage, Ty};

impl Linker<'_> {
    pub(super) fn assign_numbers(&mut self) {
        let (config, program) = (self.config, &*self.program);
        let is_resource = |variable: &Variable| {
            variable.storage().is_resource()
                && !variable.qualifiers.has(Flags::PUSH_CONSTANT | Flags::SHADER_RECORD | Flags::HEAP)
        };
        let mut resources: Vec<VariableId> =
            program.globals.iter().copied().filter(|&global| is_resource(&program.variables[global])).collect();
        // What has a binding goes first, so that the rest can keep clear of it.
        resources.sort_by_key(|&resource| {
            let layout = &program.variables[resource].qualifiers.layout;
            Reverse((layout.has(Slot::Binding), layout.has(Slot::Set)))
        });
        let set_words = self.resources.set_words_of(config.stage);
        let default_set = if let [only] = set_words[..] { only.parse().unwrap_or(0) } else { 0 };
        let is_shifted = self.resources.shifts.iter().any(|shift| shift.by != 0);
        let is_mapped = !config.has(Switches::NO_LINK)
            && (config.auto_map_locations || config.auto_map_bindings || is_shifted || !set_words.is_empty());
        if config.auto_map_locations {
            locate_old_built_ins(config, self.program);
        }
        if is_mapped && config.auto_map_locations {
            locate_own_varyings(config, self.program);
            self.locate_uniforms(&resources);
        }
        if is_mapped && is_shifted {
            self.shift_bindings(&resources);
        }
        if is_mapped && config.auto_map_bindings {
            self.bind(&resources, default_set);
        }
        for resource in resources {
            let is_descriptor = is_descriptor(self.program, resource);
            let layout = &mut self.program.variables[resource].qualifiers.layout;
            if (is_descriptor || is_mapped) && !layout.has(Slot::Set) {
                layout.set(Slot::Set, if is_mapped { default_set } else { 0 });
            }
            let is_beyond = layout.get(Slot::Binding) >= Some(BINDINGS) || layout.get(Slot::Set) >= Some(SETS);
            if is_beyond && !config.has(Switches::LARGE_BINDINGS) {
                let message = format!("the flags give this a binding or set past {} or {}", BINDINGS - 1, SETS - 1);
                self.error_at(resource, message).note("'--relax-set-binding-limits' allows that");
            }
        }
    }

    fn kind_of(&self, resource: VariableId) -> Option<ResourceKind> {
        let variable = &self.program.variables[resource];
        Some(match self.program.types.base(variable.ty) {
            Ty::Sampler { .. } => ResourceKind::Sampler,
            Ty::Image(image) => match image.class {
                ImageClass::Combined => ResourceKind::CombinedSampler,
                ImageClass::Texture if self.config.has(Switches::AUTO_SAMPLED_TEXTURES) => {
                    ResourceKind::CombinedSampler
                }
                ImageClass::Image => ResourceKind::Image,
                _ => ResourceKind::Texture,
            },
            Ty::AccelerationStructure => ResourceKind::AccelerationStructure,
            Ty::Struct(_) if variable.storage() == Storage::Buffer => ResourceKind::StorageBuffer,
            Ty::Struct(_) => ResourceKind::UniformBuffer,
            _ => return None,
        })
    }

    /// The shift of the set that the source names, even where a flag gives the resource another.
    fn shift_of(&self, resource: VariableId) -> u32 {
        let set = self.program.variables[resource].qualifiers.layout.get(Slot::Set).unwrap_or(0);
        let shift = |set| self.resources.shift(self.kind_of(resource)?, self.config.stage, set);
        shift(Some(set)).or_else(|| shift(None)).unwrap_or(0)
    }

    fn shift_bindings(&mut self, resources: &[VariableId]) {
        for &resource in resources {
            let shift = self.shift_of(resource);
            let layout = &mut self.program.variables[resource].qualifiers.layout;
            if let Some(binding) = layout.get(Slot::Binding) {
                layout.set(Slot::Binding, binding.saturating_add(shift));
            }
        }
    }

    fn locate_uniforms(&mut self, resources: &[VariableId]) {
        let mut next = self.resources.first_uniform_location;
        for &id in resources {
            let name = self.names.text(key(self.program, id).0);
            let Variable { ty, qualifiers, .. } = &mut self.program.variables[id];
            let types = &self.program.types;
            let is_bound = types.is_block(*ty)
                || matches!(types.base(*ty), Ty::AtomicCounter | Ty::Parametric(_))
                || self.config.dialect.is_vulkan() && types.contains(*ty, Contents::OPAQUE);
            if is_bound || qualifiers.layout.has(Slot::Location) {
                continue;
            }
            match self.resources.uniform_locations.iter().rfind(|given| given.0 == name) {
                Some(given) => qualifiers.layout.set(Slot::Location, given.1),
                None => {
                    qualifiers.layout.set(Slot::Location, next);
                    next = next.saturating_add(types.uniform_locations(*ty));
                }
            }
        }
    }

    /// Only what live code uses gets a binding: the lowest that is free in its set, from its shift on.
    fn bind(&mut self, resources: &[VariableId], default_set: u32) {
        let is_unbound = |&resource: &VariableId| {
            !self.program.variables[resource].qualifiers.layout.has(Slot::Binding)
                && takes_binding(self.program, resource)
        };
        if !resources.iter().any(is_unbound) {
            return;
        }
        let live = live_variables(self.program);
        // For each set, and each kind if those are apart, the end of the run of taken bindings that starts at each key.
        let mut sets: FxHashMap<(u32, Option<ResourceKind>), BTreeMap<u32, u32>> = FxHashMap::default();
        // glslang gives a uniform block and a buffer block of one name the same binding.
        let mut blocks = FxHashMap::default();
        for &resource in resources {
            let (kind, shift) = (self.kind_of(resource), self.shift_of(resource));
            let is_dropped = kind == Some(ResourceKind::Sampler) && self.config.has(Switches::AUTO_SAMPLED_TEXTURES);
            if is_dropped || !takes_binding(self.program, resource) {
                continue;
            }
            let Variable { ty, qualifiers, .. } = &mut self.program.variables[resource];
            let types = &self.program.types;
            // In OpenGL each element of an array takes a binding.
            let sizes = types.dimensions(*ty).filter_map(|size| types.known_size(size));
            let count = if self.config.dialect.is_vulkan() { 1 } else { sizes.fold(1, u32::saturating_mul) };
            let set = qualifiers.layout.get(Slot::Set).unwrap_or(default_set);
            let taken = sets.entry((set, kind.filter(|_| self.config.has(Switches::BINDINGS_PER_KIND)))).or_default();
            let skip_run = |first: u32, (&start, &end): (&u32, &u32)| {
                if start < first.saturating_add(count) { first.max(end) } else { first }
            };
            let free = || taken.iter().fold(shift, skip_run);
            let name = types
                .as_struct(types.base(*ty))
                .filter(|found| found.block.is_some())
                .and_then(|block| block.name)
                .filter(|_| !qualifiers.layout.has(Slot::Binding) && !qualifiers.layout.has(Slot::Set));
            let chosen = || name.and_then(|name| blocks.get(&name).copied()).unwrap_or_else(free);
            let Some(first) = qualifiers.layout.get(Slot::Binding).or_else(|| live.contains(&resource).then(chosen))
            else {
                continue;
            };
            blocks.extend(name.map(|name| (name, first)));
            qualifiers.layout.set(Slot::Binding, first);
            let start = taken.range(..=first).next_back().filter(|run| *run.1 >= first).map_or(first, |run| *run.0);
            let end = taken.entry(start).or_default();
            *end = first.saturating_add(count).max(*end);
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

/// `gl_FragColor` takes a location, but leaves it free.
fn locate_old_built_ins(config: &Config, program: &mut Program) {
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
    let old = Vec::from_iter(old);
    number_varyings(config, program, &old);
}

fn locate_own_varyings(config: &Config, program: &mut Program) {
    let own = Vec::from_iter(program.globals.iter().copied().filter(|&global| !program.variables[global].is_built_in));
    number_varyings(config, program, &own);
}

/// Each direction counts from zero in the order of declaration, whatever locations the source has taken.
fn number_varyings(config: &Config, program: &mut Program, variables: &[VariableId]) {
    let mut next = [0u32; 2];
    for &id in variables {
        let Variable { ty, qualifiers, .. } = &mut program.variables[id];
        if !qualifiers.storage.is_varying() || qualifiers.layout.has(Slot::Location) || qualifiers.spirv.is_some() {
            continue;
        }
        let ty = program.types.element(*ty).filter(|_| qualifiers.is_arrayed_io(config.stage)).unwrap_or(*ty);
        let ty = program.types.in_one_view(ty, qualifiers);
        let (is_input, next) =
            (qualifiers.storage == Storage::In, &mut next[usize::from(qualifiers.storage == Storage::In)]);
        qualifiers.layout.set(Slot::Location, *next);
        *next = next.saturating_add(program.types.locations(ty, is_input && config.stage == Stage::Vertex));
    }
}

/// The variables that the entry point can reach, leaving out branches that a constant rules out.
fn live_variables(program: &Program) -> FxHashSet<VariableId> {
    let mut initializers: FxHashMap<VariableId, StmtId> = FxHashMap::default();
    for &(_, statement) in &program.initializers {
        // glslang follows a declaration only if it is one assignment and no more, which under `-gV` none is.
        if let StmtKind::Expr(only) = program.stmts[statement].kind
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
