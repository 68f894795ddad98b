//! The `triptych` command.

#[cfg(feature = "scenes")]
mod scenes;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(feature = "scenes")]
    if std::env::args_os().nth(1).is_some_and(|first| scenes::is_subcommand(&first)) {
        return scenes::main();
    }
    println!("triptych {}", env!("CARGO_PKG_VERSION"));
    ExitCode::SUCCESS
}
