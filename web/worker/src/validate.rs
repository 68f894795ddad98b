//! A listing or a binary, with the validator's verdict on it.

use crate::compile::present;
use triptych_protocol::{Compile, Compiled, Validation};
use triptych_validate::Report;

pub fn open(Compile { program }: &Compile) -> Compiled {
    let mut built = triptych_pipeline::build_opened(program);
    let report = built.validate(None);
    let mut compiled = present(program, built);
    compiled.validation = report.map(|report| Validation {
        summary: summary(&report),
        refused: compiled.module.take_if(|_| !report.can_run()),
        faults: report.faults.into_iter().filter_map(|fault| Some((fault.instruction?, fault.message))).collect(),
    });
    compiled
}

fn summary(report: &Report) -> String {
    let environment = report.environment;
    let verdict = match (report.is_valid(), report.can_run()) {
        (true, _) => format!("Valid for {environment}."),
        (_, true) => format!("Valid for {environment} on a device with the features that the warnings name."),
        _ => format!("Not valid for {environment}, so it is not run."),
    };
    let unchecked = report.unchecked.iter().map(String::as_str).chain(["the limits of any one device"]);
    format!("{verdict} Not checked: {}.", Vec::from_iter(unchecked).join("; "))
}
