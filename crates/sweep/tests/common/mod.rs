use std::path::{Path, PathBuf};
use std::process::Command;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Fails unless the sweep passes. Returns the counts on its line for the modules, and on that for the seeds.
pub fn sweep(arguments: &str, paths: &[PathBuf]) -> [Vec<usize>; 2] {
    let output = Command::new(env!("CARGO_BIN_EXE_sweep")).args(arguments.split(' ')).args(paths).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
    let totals = report.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let counts = totals.map(|line| line.split(' ').filter_map(|word| word.parse().ok()).collect());
    Vec::from_iter(counts).try_into().unwrap()
}
