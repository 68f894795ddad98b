//! Asks the `glslang` command itself, for the flags that its library does not offer to C. That takes a fifth of a
//! second for each shader, so the answers can be kept on disk.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::case::{Answer, Case};
use crate::glslang::refusal;

/// Where the command runs, which `-gV` records.
pub const FOLDER: &str = "/";

pub fn answer(case: &Case, cache: Option<&Path>) -> io::Result<Answer> {
    let mut hasher = DefaultHasher::new();
    (case.command_line(), &case.text).hash(&mut hasher);
    let file = cache.map(|cache| cache.join(format!("{:016x}", hasher.finish())));
    let reply = match file.as_ref().and_then(|file| std::fs::read(file).ok()) {
        Some(reply) => reply,
        None => {
            let reply = run(case)?;
            file.map(|file| std::fs::write(file, &reply)).transpose()?;
            reply
        }
    };
    Ok(match reply.split_first() {
        Some((0, bytes)) => triptych_spirv::words_from_bytes(bytes)
            .map_or_else(|error| Answer::Crashed(error.to_string()), Answer::Module),
        Some((&status @ (2 | 3), log)) => refusal(status.into(), &String::from_utf8_lossy(log)),
        _ => Answer::Crashed("glslang crashed".into()),
    })
}

/// The exit status, and then the module or the messages.
fn run(case: &Case) -> io::Result<Vec<u8>> {
    let mut command = Command::new("glslang");
    command.args(case.command_line().split_whitespace()).current_dir(FOLDER);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.stdin.take().expect("it is piped").write_all(case.text.as_bytes())?;
    let output = child.wait_with_output()?;
    let status = output.status.code().map_or(u8::MAX, |status| status as u8);
    Ok([vec![status], if status == 0 { output.stdout } else { output.stderr }].concat())
}
