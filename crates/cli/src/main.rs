//! The `triptych` command.

mod compile;
mod diagnostics;
#[cfg(feature = "scenes")]
mod scenes;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(feature = "scenes")]
    if std::env::args_os().nth(1).is_some_and(|first| scenes::is_subcommand(&first)) {
        return scenes::main();
    }
    compile::main()
}
