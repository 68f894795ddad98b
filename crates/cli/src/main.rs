//! The `triptych` command.

mod compile;
mod diagnostics;
mod glslc;
mod limits;
#[cfg(feature = "scenes")]
mod scenes;
mod spirv_tools;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(arguments) = glslc::arguments() {
        return glslc::main(arguments);
    }
    #[cfg(feature = "scenes")]
    if std::env::args_os().nth(1).is_some_and(|first| scenes::is_subcommand(&first)) {
        return scenes::main();
    }
    compile::main()
}
