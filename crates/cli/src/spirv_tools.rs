//! Runs the installed `spirv-opt` and `spirv-val`. A build that asks for them wants those very tools.

use std::io::{ErrorKind, Write};
use std::process::{Command, Output, Stdio};

use triptych_compiler::{Dialect, Options, Target};

const HOW_TO_GET: &str =
    "It comes with SPIRV-Tools: install the Vulkan SDK, or the package spirv-tools of apt, brew or conda-forge";

/// The module after `spirv-opt` with these flags, or else what that said.
pub fn optimise(words: &[u32], options: &Options, flags: &[&str]) -> Result<Result<Vec<u32>, String>, String> {
    let output = run("spirv-opt", options, &[flags, &["-o", "-"]].concat(), words)?;
    if !output.status.success() {
        return Ok(Err(String::from_utf8_lossy(&output.stderr).trim_end().into()));
    }
    triptych_spirv::words_from_bytes(&output.stdout)
        .map(Ok)
        .map_err(|error| format!("spirv-opt gave no module: {error}"))
}

/// What `spirv-val` says, which is nothing for a valid module.
pub fn validate(words: &[u32], options: &Options, flags: &[&str]) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&run("spirv-val", options, flags, words)?.stderr).into())
}

fn environment(options: &Options) -> String {
    let Target { vulkan, spirv } = options.target.unwrap_or_default();
    match (options.dialect, vulkan, spirv) {
        (Some(Dialect::OpenGl), _, 0) => "opengl4.5".into(),
        (Some(Dialect::Vulkan), 1, 4) => "vulkan1.1spv1.4".into(),
        (Some(Dialect::Vulkan), ..) if options.target.is_some() && spirv <= Target::vulkan(vulkan).spirv => {
            format!("vulkan1.{vulkan}")
        }
        _ => "spv1.6".into(),
    }
}

fn run(tool: &str, options: &Options, flags: &[&str], words: &[u32]) -> Result<Output, String> {
    let mut command = Command::new(tool);
    // The optimiser wants the environment joined to its flag, and the validator wants it apart.
    match tool {
        "spirv-opt" => command.arg(format!("--target-env={}", environment(options))),
        _ => command.args(["--target-env", &environment(options)]),
    };
    command.args(flags).arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("{tool} is needed, and is not on the PATH. {HOW_TO_GET}"),
        _ => format!("cannot run {tool}: {error}"),
    })?;
    // Both read all of the module before they write. One that stops sooner says why.
    _ = child.stdin.take().map(|mut stdin| stdin.write_all(&triptych_spirv::bytes_from_words(words)));
    child.wait_with_output().map_err(|error| format!("cannot run {tool}: {error}"))
}
