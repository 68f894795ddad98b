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
mod output;
mod render;

use clap::{Parser, Subcommand};
use std::ffi::OsStr;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "triptych", disable_help_subcommand = true)]
enum Command {
    Render(render::Render),
    Inspect(inspect::Inspect),
    Run(kernel::Run),
    Link(link::Link),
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
        Command::Link(link) => link.run(),
        Command::GpuProcess => backend::serve(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
