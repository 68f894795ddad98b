//! The subcommands that work on a scene.

mod backend;
mod choices;
mod frames;
mod import;
mod input;
mod inspect;
mod kernel;
mod link;
mod mesh;
mod opened;
mod optimise;
mod output;
mod profile;
mod reduce;
mod render;
mod validate;

use clap::{Parser, Subcommand};
use std::ffi::OsStr;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "triptych", disable_help_subcommand = true)]
enum Command {
    Render(render::Render),
    Inspect(inspect::Inspect),
    Run(kernel::Run),
    Profile(profile::Profile),
    Reduce(reduce::Reduce),
    Link(link::Link),
    Validate(validate::Validate),
    Optimise(optimise::Optimise),
    #[command(name = backend::GPU_PROCESS, hide = true)]
    GpuProcess,
}

pub fn is_subcommand(argument: &OsStr) -> bool {
    argument.to_str().is_some_and(Command::has_subcommand)
}

pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(render) => render.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Run(run) => run.run(),
        Command::Profile(profile) => profile.run(),
        Command::Reduce(reduce) => reduce.run(),
        Command::Link(link) => link.run(),
        Command::Validate(validate) => return validate.run().unwrap_or_else(fail),
        Command::Optimise(optimise) => optimise.run(),
        Command::GpuProcess => backend::serve(),
    };
    result.map_or_else(fail, |()| ExitCode::SUCCESS)
}

fn fail(message: String) -> ExitCode {
    eprintln!("error: {message}");
    ExitCode::FAILURE
}
