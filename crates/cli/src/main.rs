//! The `triptych` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    println!("triptych {}", env!("CARGO_PKG_VERSION"));
    ExitCode::SUCCESS
}
