//! Completes each stage's program from its checked units, and checks the stages against one another.

mod calls;
mod gathered;
mod interface;
mod merge;
mod numbering;
mod precise;
mod sizes;
mod stage;
mod varyings;

use crate::config::{Config, Switches};
use crate::hir::{Program, Unit, Variable, VariableId};
use crate::name::Names;
use crate::report::{Diagnostics, Report};
use crate::resources::Resources;

/// Links stages whose units were checked without errors. They are in the order of the pipeline, and `diagnostics` has
/// an entry for each [`Unit`] of any of them.
pub fn link(
    stages: &mut [(Config, Program)],
    entry_point: &str,
    resources: &Resources,
    names: &Names,
    diagnostics: &mut [Diagnostics],
) {
    gathered::unite(stages, names, diagnostics);
    for (config, program) in stages.iter_mut() {
        let mut linker = Linker { config, resources, program, names, diagnostics };
        linker.merge_units();
        linker.resolve_calls(entry_point);
        if !config.has(Switches::NO_LINK) {
            linker.complete_stage();
        }
    }
    if diagnostics.iter().any(Diagnostics::has_errors) {
        return;
    }
    if diagnostics.len() > 1 {
        interface::check_stages(stages, names, diagnostics);
        interface::check_member_names(stages, names, diagnostics);
        sizes::share(stages);
        varyings::match_stages(stages, names, diagnostics);
    }
    for (config, program) in stages {
        sizes::settle(program);
        Linker { config, resources, program, names, diagnostics }.assign_numbers();
        precise::propagate(program);
    }
}

struct Linker<'a> {
    config: &'a Config,
    resources: &'a Resources,
    program: &'a mut Program,
    names: &'a Names,
    diagnostics: &'a mut [Diagnostics],
}

impl Linker<'_> {
    /// An error of the whole stage, for which no text is at fault.
    fn error(&mut self, message: impl std::fmt::Display) -> &mut Report {
        let Unit(first) = self.program.units.first().map_or(Unit(0), |unit| unit.0);
        self.diagnostics[usize::from(first)]
            .error_without_place(format!("linking the {} stage: {message}", self.config.stage.name()))
    }

    fn error_at(&mut self, variable: VariableId, message: impl Into<String>) -> &mut Report {
        let Variable { unit, span, .. } = self.program.variables[variable];
        self.diagnostics[usize::from(unit.0)].error(span, message)
    }
}
