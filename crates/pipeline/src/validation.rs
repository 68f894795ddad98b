//! The validator's verdict on what a program gave, as problems.

use triptych_spirv::Module;
use triptych_validate::{Environment, Fault, Report, validate};

use crate::{Built, Problem, Severity};

impl Built {
    /// Adds a problem for each fault: a warning if an optional feature of a device allows it, and otherwise an error.
    /// `None` if there is no module.
    pub fn validate(&mut self, environment: Option<Environment>) -> Option<Report> {
        let words = self.words.as_deref()?;
        let report = validate(words, environment);
        let module = Module::split(words).ok();
        let problem = |fault: &Fault| {
            let severity = if fault.allowed_by.is_some() { Severity::Warning } else { Severity::Error };
            let location = fault.instruction.and_then(|index| *self.source_map.get(index as usize)?);
            let instruction = fault.instruction.and_then(|index| module.as_ref()?.instruction(index as usize));
            // Without a line to show, the message says which instruction it is.
            let place = instruction.filter(|_| location.is_none()).map(|instruction| match instruction.result() {
                Some(id) => format!("{} {id}: ", instruction.name()),
                None => format!("{} at word {}: ", instruction.name(), instruction.offset),
            });
            Problem::new(severity, place.unwrap_or_default() + &fault.message, location)
        };
        let problems = Vec::from_iter(report.faults.iter().map(problem));
        self.problems.extend(problems);
        Some(report)
    }
}
