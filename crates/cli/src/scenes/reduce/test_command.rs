//! `--test`: the user's own command decides.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use triptych_scene::{Role, Scene};

/// A candidate may hang a driver. Its test is ended after this many times the original's, and this much more.
const PATIENCE: u32 = 10;
const SPARE_TIME: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(1);

pub struct TestCommand<'a> {
    command: &'a str,
    stop: &'a AtomicBool,
    /// `None` until the original has been tested.
    limit: Option<Duration>,
    /// Whether the command is given a scene file. The original decides, so that it always gets one kind of file.
    takes_scene: Option<bool>,
}

impl<'a> TestCommand<'a> {
    pub fn new(command: &'a str, stop: &'a AtomicBool) -> TestCommand<'a> {
        TestCommand { command, stop, limit: None, takes_scene: None }
    }

    pub fn passes(&mut self, scene: &Scene) -> Result<bool, String> {
        self.run(scene).map_err(|error| format!("cannot run the test: {error}"))
    }

    fn run(&mut self, scene: &Scene) -> io::Result<bool> {
        let folder = tempfile::tempdir()?;
        let takes_scene =
            *self.takes_scene.get_or_insert(scene.files.iter().filter(|file| file.role != Role::Include).count() > 1);
        let path = if takes_scene {
            write(folder.path(), "scene.json", scene.to_json().as_bytes())?
        } else {
            write_files(folder.path(), scene)?
        };
        // What it prints about the original helps to mend a test that does not pass.
        let sink = || if self.limit.is_none() { Stdio::from(io::stderr()) } else { Stdio::null() };
        let started = Instant::now();
        let mut child = shell(self.command, &path).stdin(Stdio::null()).stdout(sink()).stderr(sink()).spawn()?;
        loop {
            if let Some(status) = child.try_wait()? {
                self.limit.get_or_insert(started.elapsed() * PATIENCE + SPARE_TIME);
                return Ok(status.success());
            }
            if self.stop.load(Ordering::Relaxed) || self.limit.is_some_and(|limit| started.elapsed() > limit) {
                kill(&mut child)?;
                return child.wait().map(|_| false);
            }
            std::thread::sleep(POLL);
        }
    }
}

/// A name can come from a stranger's link, so it never leads out of the folder.
fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let inside = PathBuf::from_iter(Path::new(name).components().filter(|part| matches!(part, Component::Normal(_))));
    let path = folder.join(if inside.as_os_str().is_empty() { Path::new("shader") } else { &inside });
    path.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::write(&path, bytes).map(|()| path)
}

/// Writes the shader with the files that it includes, and gives its path.
fn write_files(folder: &Path, scene: &Scene) -> io::Result<PathBuf> {
    let mut main = PathBuf::new();
    for file in &scene.files {
        let path = write(folder, &file.name, file.module.as_deref().unwrap_or(file.text.as_bytes()))?;
        if file.name == scene.main_file().name {
            main = path;
        }
    }
    Ok(main)
}

/// The path reaches the shell as a value, and never as a part of its text.
fn shell(command: &str, path: &Path) -> Command {
    let (program, flag, file) = if cfg!(windows) { ("cmd", "/C", "%TRIPTYCH_FILE%") } else { ("sh", "-c", "\"$1\"") };
    let names_file = ["{}", "$1", "${1", "$@"].iter().any(|mark| command.contains(mark));
    let line = if names_file { command.replace("{}", file) } else { format!("{} {file}", command.trim_end()) };
    let mut shell = Command::new(program);
    shell.args([flag, &line]).env("TRIPTYCH_FILE", path);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(shell.arg("sh").arg(path), 0);
    shell
}

/// Ends the shell with all that it has started, which is in a process group of its own.
fn kill(shell: &mut Child) -> io::Result<()> {
    if cfg!(unix) {
        Command::new("sh").args(["-c", &format!("kill -KILL -{}", shell.id())]).stderr(Stdio::null()).status()?;
    }
    shell.kill()
}
