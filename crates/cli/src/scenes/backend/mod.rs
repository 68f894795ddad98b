//! What draws the frames of a subcommand.

mod cpu;
mod gpu;
mod prober;
mod process;

pub use prober::Prober;
pub use process::{GPU_PROCESS, serve};

use super::opened::Opened;
use cpu::OnCpu;
use gpu::OnGpu;
use triptych_backend::{PassTime, Refusal, Remedy};
use triptych_frame::{Fault, Pass};
use triptych_interp::Spirv;
use triptych_scene::{Buffer, Storage, View};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Backend {
    Gpu,
    Cpu,
}

/// Why a job did not come to its end.
pub enum Stop {
    Refused(Fault<Refusal>),
    /// No other back end would help, as when a file cannot be written.
    Failed(String),
}

impl From<String> for Stop {
    fn from(message: String) -> Stop {
        Stop::Failed(message)
    }
}

impl Stop {
    fn in_pass(pass: impl Into<String>, refusal: impl Into<Refusal>) -> Stop {
        Stop::Refused(Fault { pass: pass.into(), error: refusal.into() })
    }
}

/// The GPU or the CPU, with the buffers of the frames that it has drawn.
pub trait Runner {
    /// `view` is as those of the frames will be, but for its moment.
    fn set_passes(&mut self, passes: Vec<Pass<Spirv>>, view: &View) -> Result<(), Stop>;

    /// Draws the frame after the last.
    fn draw(&mut self, size: [u32; 2], view: &View) -> Result<(), Stop>;

    /// The shown pass as 8-bit RGBA, by rows from the top.
    fn pixels(&mut self) -> Result<Vec<u8>, Stop>;

    fn buffer(&mut self, pass: &str) -> Result<Option<Buffer>, Stop>;

    fn buffers_read_by(&mut self, pass: &str) -> Result<Vec<Buffer>, Stop>;

    /// What a kernel started from, and what it left.
    fn storage(&mut self, pass: &str) -> Result<Option<[Vec<Storage>; 2]>, Stop>;

    /// Draws the last frame again, and gives the time of each pass. Only a GPU's times say anything.
    fn pass_times(&mut self) -> Result<Vec<PassTime>, Stop> {
        Ok(Vec::new())
    }

    /// The warnings and notes about what it has drawn.
    fn remarks(&self) -> Vec<String>;
}

type Job<'a, T> = &'a dyn Fn(&mut dyn Runner) -> Result<T, Stop>;

/// Does a job on the chosen back end. Without a choice, a job that the GPU refuses at any frame is done again on the CPU,
/// from its start, so that all of its frames come from one of the two.
pub fn run<T>(opened: &Opened, chosen: Option<Backend>, job: Job<'_, T>) -> Result<T, String> {
    if chosen != Some(Backend::Cpu) {
        // A user who insists on the GPU gets its frame however long that takes, and hears what its driver says.
        let insists = chosen.is_some();
        match attempt(&mut OnGpu::new(opened, insists), opened, job) {
            Err(Stop::Refused(fault)) if !insists && fault.error.remedy != Remedy::None => {
                eprintln!("note: {} The CPU takes over.", describe(opened, Stop::Refused(fault)));
            }
            result => return result.map_err(|stop| describe(opened, stop)),
        }
    }
    attempt(&mut OnCpu::new(opened), opened, job).map_err(|stop| describe(opened, stop))
}

fn attempt<T>(runner: &mut dyn Runner, opened: &Opened, job: Job<'_, T>) -> Result<T, Stop> {
    runner.set_passes(opened.passes.iter().map(|compiled| compiled.pass.clone()).collect(), &opened.scene.view)?;
    let result = job(runner)?;
    runner.remarks().iter().for_each(|remark| eprintln!("{remark}"));
    Ok(result)
}

fn describe(opened: &Opened, stop: Stop) -> String {
    match stop {
        Stop::Refused(Fault { pass, error }) => opened.locate(&pass, error.instruction, &error.message),
        Stop::Failed(message) => message,
    }
}
