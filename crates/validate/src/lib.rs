//! Checks a module against the rules of SPIR-V and of its client. It changes nothing, and knows no GLSL and no GPU.
//!
//! The checks run in three rounds: the words and their order, then the ids, then all the rest. A round runs only if
//! those before it found nothing, so it may rely on them. For one, no type in the last round contains itself.

/// Blames the instruction unless the condition holds.
macro_rules! ensure {
    ($instruction:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($instruction.error(format!($($message)+)));
        }
    };
}

mod declarations;
mod decorations;
mod environment;
mod flow;
mod ids;
mod instructions;
mod interface;
mod report;
mod requirements;
mod sections;
mod subject;
mod ty;
mod want;

pub use environment::Environment;
pub use report::{Fault, Feature, Report};

use subject::Subject;
use triptych_ir::Module;
use triptych_spirv as spirv;

/// Walks over types recurse, and this keeps them within the stack.
const DEEPEST_TYPE: u32 = 400;

/// Without an environment, it is [inferred](Environment::infer) from the module.
pub fn validate(words: &[u32], environment: Option<Environment>) -> Report {
    let mut report = Report::new(environment.unwrap_or_else(|| Environment::infer(words)));
    let read = read(words, &mut report);
    match read.filter(|_| report.faults.is_empty()) {
        Some(module) => check(&module, &mut report),
        None => report.skip("ids, types, control flow and interfaces, until these faults are mended"),
    }
    report.finish()
}

fn read(words: &[u32], report: &mut Report) -> Option<Module> {
    match spirv::Module::parse(words) {
        Ok(module) => sections::check(&module, report),
        Err(error) => {
            let split = spirv::Module::split(words).ok();
            let holder = split.and_then(|module| {
                module.instructions().rfind(|each| each.offset <= error.word).map(|each| each.index)
            });
            report.add(holder.map(|index| index as u32), error.message);
            return None;
        }
    }
    Module::read(words).map_err(|error| report.note(Err(error))).ok()
}

fn check(module: &Module, report: &mut Report) {
    let mut instructions = Vec::new();
    module.visit(&mut |instruction| instructions.push(instruction.clone()));
    let subject = Subject::new(module, &instructions, report.environment);

    ids::check(&subject, report);
    if !report.faults.is_empty() {
        return report.skip("types, control flow and interfaces, until these faults are mended");
    }
    if subject.deepest_type() > DEEPEST_TYPE {
        return report.add(None, format!("types may nest {DEEPEST_TYPE} deep at most"));
    }

    requirements::check(&subject, report);
    for instruction in &instructions {
        let outcome = instructions::check(&subject, instruction, report);
        report.note(outcome);
    }
    flow::check(&subject, report);
    decorations::check(&subject, report);
    interface::check(&subject, report);
}
