//! glslang, as the oracle.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

/// The module that glslang makes of a fragment shader, and what it prints.
pub fn glslang(flags: &str, source: &str) -> (Vec<u32>, String) {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let name = format!("{}-{}.spv", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut child = Command::new("glslang")
        .args(["--stdin", "-S", "frag", "--aml", "--amb", "--quiet"])
        .args(flags.split(' '))
        .arg("-o")
        .arg(&path)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("glslang is on the PATH, as scripts/test arranges");
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let bytes = std::fs::read(&path).unwrap_or_else(|_| panic!("glslang refused the shader:\n{printed}"));
    std::fs::remove_file(path).unwrap();
    (triptych_spirv::words_from_bytes(&bytes).unwrap(), printed)
}
