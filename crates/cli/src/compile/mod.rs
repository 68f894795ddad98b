//! The compile command, which stands in for glslang's.

mod flags;
mod input;
pub mod output;

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use triptych_compiler::{Diagnostic, Failure, File, Source, Switches, reflection};

use crate::{diagnostics, limits, spirv_tools};
use flags::{Action, Flags};
use input::{Includes, Unit};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// In glslang's own form, which build scripts split at its colons.
const GLSLANG_VERSION: &str = "11:16.6.0";

pub fn main() -> ExitCode {
    match flags::parse(std::env::args_os().skip(1).collect()).and_then(run) {
        Ok(None) => ExitCode::SUCCESS,
        Ok(Some(Failure::Compile)) => ExitCode::from(2),
        Ok(Some(Failure::Link)) => ExitCode::from(3),
        Err(message) => {
            _ = writeln!(std::io::stderr(), "triptych: {message} (see triptych --help)");
            ExitCode::from(1)
        }
    }
}

fn run(mut flags: Flags) -> Result<Option<Failure>, String> {
    let print = |text: &str| output::print(text).map(|()| None);
    let action = match flags.action {
        Action::Help => return print(include_str!("usage.txt")),
        Action::Version => return print(&format!("Triptych {VERSION}, matching Glslang Version: {GLSLANG_VERSION}\n")),
        Action::BareVersion => return print(&format!("{GLSLANG_VERSION}\n")),
        Action::Limits => return print(limits::DEFAULTS),
        Action::Preprocess => preprocess,
        Action::Check => check,
        Action::Generate => generate,
    };
    for path in &flags.limit_files {
        flags.options.resources.limits.extend(input::read_limits(path)?);
    }
    action(&input::read_units(&flags)?.iter().map(Unit::source).collect::<Vec<_>>(), &flags)
}

fn report(all: &[Diagnostic], files: &[File], flags: &Flags) {
    match flags.action {
        _ if flags.silent => {}
        // Editors that lint through glslang read this stream.
        Action::Check if !flags.link => diagnostics::print(all, files, flags.places, std::io::stdout().lock()),
        _ => diagnostics::print(all, files, flags.places, std::io::stderr().lock()),
    }
}

fn preprocess(units: &[Source<'_>], flags: &Flags) -> Result<Option<Failure>, String> {
    let mut failure = None;
    for unit in units {
        let mut includes = Includes::new(flags);
        let result = triptych_compiler::preprocess(unit, &flags.options, &mut |include| includes.resolve(include));
        report(&result.diagnostics, &result.files, flags);
        match result.text {
            Some(text) => output::print(&text)?,
            None => failure = Some(Failure::Compile),
        }
    }
    Ok(failure)
}

/// Without `-l` each file stands alone, and may lack a `main` or the bodies of its functions.
fn check(units: &[Source<'_>], flags: &Flags) -> Result<Option<Failure>, String> {
    let mut failure = None;
    for program in units.chunks(if flags.link { units.len() } else { 1 }) {
        let mut includes = Includes::new(flags);
        let result = triptych_compiler::compile(program, &flags.options, &mut |include| includes.resolve(include));
        if flags.link || !matches!(result.modules, Err(Failure::Link)) {
            report(&result.diagnostics, &result.files, flags);
            failure = failure.or(result.modules.err());
        }
    }
    reflect(units, flags)?;
    Ok(failure)
}

fn reflect(units: &[Source<'_>], flags: &Flags) -> Result<(), String> {
    if !flags.reflects {
        return Ok(());
    }
    let mut includes = Includes::new(flags);
    let report = reflection::report(units, &flags.options, flags.reflection, &mut |include| includes.resolve(include));
    output::print(&report.unwrap_or_default())
}

fn generate(units: &[Source<'_>], flags: &Flags) -> Result<Option<Failure>, String> {
    let mut stderr = std::io::stderr();
    if !flags.quiet && !flags.silent && !stderr.is_terminal() {
        units.iter().for_each(|unit| _ = writeln!(stderr, "{}", unit.name));
    }
    let options = &flags.options;
    let renames_nothing =
        options.source_entry_point.is_none() && options.entry_point.as_ref().is_some_and(|name| name != "main");
    if renames_nothing && !flags.silent && !options.suppress_warnings {
        _ = writeln!(stderr, "WARNING: as in glslang, -e renames nothing without --source-entrypoint main");
    }
    let mut includes = Includes::new(flags);
    let result = triptych_compiler::compile(units, &flags.options, &mut |include| includes.resolve(include));
    report(&result.diagnostics, &result.files, flags);
    match result.modules {
        Ok(mut modules) => {
            reflect(units, flags)?;
            let has_scalar_layout = result.files.iter().any(|file| file.text.contains("GL_EXT_scalar_block_layout"));
            for module in &mut modules {
                if !run_tools(&mut module.words, has_scalar_layout, flags)? {
                    return Ok(Some(Failure::Link));
                }
            }
            let included: BTreeSet<&str> = includes.found.iter().map(|found| found.1.as_str()).collect();
            let common = units.first().and_then(|unit| unit.common).map(|(name, _)| name);
            output::write_modules(&modules, units.iter().map(|unit| unit.name).chain(common).chain(included), flags)
                .map(|()| None)
        }
        Err(failure) => Ok(Some(failure)),
    }
}

/// Gives whether there is still a module. As in glslang, the validator's verdict is printed and fails nothing.
fn run_tools(words: &mut Vec<u32>, has_scalar_layout: bool, flags: &Flags) -> Result<bool, String> {
    let mut stderr = std::io::stderr();
    if let Some(level) = flags.optimisation {
        match spirv_tools::optimise(words, &flags.options, &[level, "--skip-validation"])? {
            Ok(optimised) => *words = optimised,
            Err(complaint) => {
                _ = writeln!(stderr, "ERROR: spirv-opt failed: {complaint}");
                return Ok(false);
            }
        }
    }
    if flags.validates {
        let layouts = [
            ("--scalar-block-layout", has_scalar_layout),
            ("--workgroup-scalar-block-layout", has_scalar_layout),
            ("--relax-block-layout", flags.options.switches.contains(Switches::HLSL_OFFSETS)),
        ];
        let layouts: Vec<&str> = layouts.into_iter().filter(|layout| layout.1).map(|layout| layout.0).collect();
        _ = write!(stderr, "{}", spirv_tools::validate(words, &flags.options, &layouts)?);
    }
    Ok(true)
}
