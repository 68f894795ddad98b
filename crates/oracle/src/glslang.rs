//! Asks glslang, through `server.c` built against the library beside the `glslang` on the PATH.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use triptych_compiler::{Dialect, Failure};

use crate::case::{Answer, Case};

pub struct Glslang {
    program: PathBuf,
    server: Server,
    /// Where the answers of the command are kept.
    pub cache: Option<PathBuf>,
}

struct Server {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Glslang {
    pub fn start() -> io::Result<Glslang> {
        let program = std::env::current_exe()?.with_extension(format!("server-{}", std::process::id()));
        build(&program)?;
        Ok(Glslang { server: Server::start(&program)?, program, cache: None })
    }

    pub fn answer(&mut self, case: &Case) -> Answer {
        if !case.more.is_empty() {
            return crate::command::answer(case, self.cache.as_deref())
                .expect("glslang runs, and the cache can be written");
        }
        self.server.ask(case).unwrap_or_else(|error| {
            self.server = Server::start(&self.program).expect("the server started before");
            Answer::Crashed(error.to_string())
        })
    }
}

impl Drop for Glslang {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.program);
    }
}

fn build(program: &Path) -> io::Result<()> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let glslang = std::env::split_paths(&path).find_map(|folder| folder.join("glslang").canonicalize().ok());
    let prefix = glslang.as_deref().and_then(|glslang| glslang.ancestors().nth(2));
    let prefix =
        prefix.ok_or_else(|| io::Error::other("glslang is not on the PATH; scripts/test installs it"))?.display();
    let status = Command::new("cc")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/server.c"))
        .args([format!("-I{prefix}/include"), format!("-L{prefix}/lib"), format!("-Wl,-rpath,{prefix}/lib")])
        .args(["-lglslang", "-lglslang-default-resource-limits", "-Wall", "-Wextra", "-Werror", "-o"])
        .arg(program)
        .status()?;
    status.success().then_some(()).ok_or_else(|| io::Error::other("cannot build server.c"))
}

impl Server {
    fn start(program: &Path) -> io::Result<Server> {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Server { child, requests, replies: BufReader::new(replies) })
    }

    fn ask(&mut self, case: &Case) -> io::Result<Answer> {
        let Case { text, stage, dialect, target, relaxed, mapped, lines, .. } = case;
        let vulkan = if *dialect == Dialect::Vulkan { target.vulkan.into() } else { -1 };
        let [relaxed, mapped, lines] = [*relaxed, *mapped, *lines].map(u8::from);
        let request =
            format!("{} {vulkan} {} {relaxed} {mapped} {lines} {}\n{text}", *stage as u8, target.spirv, text.len());
        self.requests.write_all(request.as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let numbers: Vec<usize> = header.split_whitespace().map_while(|number| number.parse().ok()).collect();
        let [status, words, length] = numbers[..] else { return Err(io::Error::other("glslang crashed")) };
        let mut bytes = vec![0; 4 * words + length];
        self.replies.read_exact(&mut bytes)?;
        if status == 0 {
            return Ok(Answer::Module(bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect()));
        }
        Ok(refusal(status, &String::from_utf8_lossy(&bytes)))
    }
}

/// The first error in the log of a run with this exit status.
pub fn refusal(status: usize, log: &str) -> Answer {
    let error = log.lines().find_map(|line| line.strip_prefix("ERROR: ")).unwrap_or(log);
    let placed = error.split_once(':').and_then(|(_, rest)| rest.split_once(": "));
    let placed = placed.and_then(|(line, message)| Some((line.parse().ok()?, message)));
    Answer::Refused {
        failure: if status == 2 { Failure::Compile } else { Failure::Link },
        line: placed.filter(|_| status == 2).map(|placed| placed.0),
        message: placed.map_or(error, |placed| placed.1).into(),
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_answers_as_the_command_does() {
        let mut glslang = Glslang::start().unwrap();
        let folder = glslang.program.with_extension(format!("files-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        for seed in 0..12 {
            let case = Case { relaxed: seed == 4, lines: seed % 3 == 0, ..crate::generate::shader(seed) };
            std::fs::write(folder.join("0"), &case.text).unwrap();
            let mut command = Command::new("glslang");
            command.args(case.flags().split(' ')).args(["-S", case.stage.suffix(), "0", "-o", "out"]);
            let succeeded = command.current_dir(&folder).output().unwrap().status.success();
            let words = succeeded.then(|| std::fs::read(folder.join("out")).unwrap());
            match glslang.answer(&case) {
                Answer::Module(served) => assert!(words == Some(triptych_spirv::bytes_from_words(&served)), "{case}"),
                answer => assert!(!succeeded, "{answer:?}\n{case}"),
            }
        }
        std::fs::remove_dir_all(folder).unwrap();
    }
}
