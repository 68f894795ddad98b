//! The steps that `OpModuleProcessed` records: how the compiler was set, in glslang's words and order.

use triptych_glsl::hir::{Features, VariableId};

use super::Emitter;
use crate::{ResourceKind, Switches, Target};

const PRAGMAS: [(Features, &str); 2] = [
    (Features::VULKAN_MEMORY_MODEL, "use-vulkan-memory-model"),
    (Features::VARIABLE_POINTERS, "use-variable-pointers"),
];

impl Emitter<'_> {
    pub(super) fn processes(&self, entry_point: &str) -> Vec<String> {
        let (config, options) = (self.input.config, self.input.options);
        let (is_vulkan, Target { vulkan, spirv }) = (config.dialect.is_vulkan(), config.target);
        let mut steps: Vec<String> = options.entry_point.iter().map(|name| format!("entry-point {name}")).collect();
        steps.extend_from_slice(&options.processes);
        // A caller that wants a step sooner gives it itself.
        let mut record = |is_taken: bool, step: &str| {
            if is_taken && !options.processes.iter().any(|given| given == step) {
                steps.push(step.into());
            }
        };
        self.shift_steps().iter().for_each(|step| record(true, step));
        record(self.is_on(Switches::NO_STORAGE_FORMAT), "no-storage-format");
        let set_words = options.resources.set_words_of(config.stage);
        record(!set_words.is_empty(), &format!("resource-set-binding {}", set_words.join(" ")));
        record(config.auto_map_bindings, "auto-map-bindings");
        record(config.auto_map_locations, "auto-map-locations");
        record(self.is_on(Switches::INVERT_Y), "invert-y");
        record(self.is_on(Switches::BINDINGS_PER_KIND), "bindings-per-resource-type");
        record(self.is_on(Switches::DISCARD_IS_TERMINATE), "discard-is-terminate");
        record(true, if is_vulkan { "client vulkan100" } else { "client opengl100" });
        record(spirv > 0, &format!("target-env spirv1.{spirv}"));
        record(is_vulkan, &format!("target-env vulkan1.{vulkan}"));
        record(!is_vulkan, "target-env opengl");
        record(self.is_on(Switches::RELAXED_ERRORS), "relaxed-errors");
        record(options.suppress_warnings, "suppress-warnings");
        record(self.is_on(Switches::KEEP_UNCALLED), "keep-uncalled");
        record(self.is_on(Switches::LARGE_BINDINGS), "relax-set-binding-limits");
        options.source_entry_point.iter().for_each(|name| record(true, &format!("source-entrypoint {name}")));
        record(self.is_on(Switches::HLSL_OFFSETS), "hlsl-offsets");
        record(options.source_entry_point.is_none(), &format!("entry-point {entry_point}"));
        // glslang records the memory model again at each declaration of a cooperative matrix or vector.
        steps.extend((1..self.declared_matrices()).map(|_| PRAGMAS[0].1.into()));
        steps.extend(PRAGMAS.iter().filter(|pragma| self.has(pragma.0)).map(|pragma| pragma.1.into()));
        steps
    }

    /// For each kind of resource, its shift for every set and then those for single sets.
    fn shift_steps(&self) -> Vec<String> {
        let (resources, stage) = (&self.input.options.resources, self.input.config.stage);
        let mut sets: Vec<u32> = resources.shifts.iter().filter_map(|shift| shift.set).collect();
        sets.sort_unstable();
        sets.dedup();
        let mut steps = Vec::new();
        for (kind, word, _) in ResourceKind::ALL {
            steps.extend(resources.shift(kind, stage, None).map(|by| format!("shift-{word}-binding {by}")));
            for &set in &sets {
                steps.extend(
                    resources.shift(kind, stage, Some(set)).map(|by| format!("shift-{word}-binding {by} {set}")),
                );
            }
        }
        steps
    }

    fn declared_matrices(&self) -> usize {
        let (program, types) = (self.program, &self.program.types);
        let is_matrix = |variable: &VariableId| {
            let (base, name) = (types.base(program.variables[*variable].ty), program.variables[*variable].name);
            let is_vector = types.long_vector(base).is_some_and(|vector| vector.is_cooperative);
            types.cooperative_matrix(base).is_some() || is_vector && name != self.input.names.get("tempArg")
        };
        let parameters = program.functions.values().flat_map(|function| function.parameters.iter().copied());
        program.variables.iter().map(|(id, _)| id).filter(is_matrix).count() - parameters.filter(is_matrix).count()
    }
}
