//! `triptych reduce`.

mod saved;
mod test_command;

use super::backend::Prober;
use super::choices::texels;
use super::frames::FrameArgs;
use super::input::{SceneArgs, Wanted};
use super::inspect::parse_pixel;
use super::mesh::geometry;
use super::opened::DEFAULT_SIZE;
use indicatif::ProgressBar;
use saved::Saved;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use test_command::TestCommand;
use triptych_backend::agree;
use triptych_reduce::{Decoded, Fact, Reduction, Step, Trial, line_count};
use triptych_scene::Scene;

/// Shrink a shader for as long as a fact about it holds. Ctrl-C stops, and keeps the best so far
#[derive(clap::Args)]
pub struct Reduce {
    /// The file to write: a scene file if its name ends in .json, and otherwise the shader itself
    #[arg(short = 'o', value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    fact: FactArgs,
    /// The pixel, counted from 0,0 at the top left. Without this or a link's own, one that has the fact is searched for
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    pixel: Option<[u32; 2]>,
    #[command(flatten)]
    frames: FrameArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct FactArgs {
    /// An error or a warning contains this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
    /// The listing contains this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    lists: Option<String>,
    /// A finding of `inspect` at the pixel contains this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    finding: Option<String>,
    /// The GPU and the CPU differ at the pixel
    #[arg(long)]
    differs: bool,
    /// This shell command exits with 0. The file to test goes in place of {} or $1, or else at the end
    #[arg(long, value_name = "COMMAND")]
    test: Option<String>,
}

impl FactArgs {
    fn fact(&self) -> Fact {
        let of_text = [
            self.message.clone().map(Fact::Message),
            self.lists.clone().map(Fact::Lists),
            self.finding.clone().map(Fact::Finding),
        ];
        of_text.into_iter().flatten().next().unwrap_or(if self.differs { Fact::Differs } else { Fact::Tested })
    }
}

/// The first Ctrl-C sets the flag, and a second ends the command at once.
fn stop_flag() -> Result<Arc<AtomicBool>, String> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 1, flag.clone())
            .and_then(|_| signal_hook::flag::register(signal, flag.clone()))
            .map_err(|error| error.to_string())?;
    }
    Ok(flag)
}

impl Reduce {
    pub fn run(self) -> Result<(), String> {
        let (mut scene, inputs) = self.scene.assemble(Wanted::Picture)?;
        let timeline = self.frames.timeline(&scene, self.scene.time);
        scene.view = timeline.view(timeline.last());
        scene.view.size.get_or_insert(DEFAULT_SIZE);
        scene.view.pixel = self.pixel.or(scene.view.pixel);
        let fact = self.fact.fact();
        let is_about_pixel = matches!(fact, Fact::Finding(_) | Fact::Differs);
        let mut prober = Prober::default();
        if fact == Fact::Differs && scene.view.pixel.is_none() {
            scene.view.pixel = Some(prober.most_different_pixel(&self.scene.open(Wanted::Picture)?, &timeline)?);
        }
        let saved = Saved::new(&self.output, &scene, &inputs)?;
        let stop = stop_flag()?;
        let mut test = self.fact.test.as_deref().map(|command| TestCommand::new(command, &stop));
        let mut holds = |trial: &Trial| match &mut test {
            Some(test) => test.passes(&trial.scene),
            None => prober.value(&trial.scene, &trial.passes).map(|on_gpu| !agree(&on_gpu, &trial.on_cpu)),
        };

        let lines_before = line_count(&scene);
        let geometries = scene.passes.iter().filter_map(|pass| geometry(&pass.draw).transpose());
        let decoded = Decoded { texels: texels(&scene)?, geometries: geometries.collect::<Result<_, _>>()? };
        let mut reduction = Reduction::new(scene, fact, decoded);
        let is_done = reduce(&mut reduction, &mut holds, &saved, &stop)?;
        let written = saved.finish(reduction.best())?;
        let (lines, trials) = (line_count(reduction.best()), reduction.trials());
        let ending = if is_done { "Reduced" } else { "Stopped, having reduced" };
        eprintln!(
            "{ending} {lines_before} lines to {lines} in {trials} trials. The result is in {}.",
            written.display()
        );
        if is_about_pixel {
            remark_on_pixel(reduction.best(), if self.fact.differs { reduction.faults() } else { &[] });
        }
        Ok(())
    }
}

/// Gives whether it came to its end. OUT always has the best so far, however the command ends.
fn reduce(
    reduction: &mut Reduction,
    holds: &mut dyn FnMut(&Trial) -> Result<bool, String>,
    saved: &Saved<'_>,
    stop: &AtomicBool,
) -> Result<bool, String> {
    let unmet = |reason| format!("there is nothing to reduce, because {reason}");
    let spinner = ProgressBar::new_spinner();
    let mut lines = line_count(reduction.best());
    while !stop.load(Ordering::Relaxed) {
        let mut step = reduction.step().map_err(unmet)?;
        if let Step::Ask(trial) = &step {
            let verdict = holds(trial);
            if stop.load(Ordering::Relaxed) {
                break;
            }
            // What cannot be tested is not kept, but the original must be testable.
            let verdict = if reduction.trials() == 1 { verdict? } else { verdict.unwrap_or(false) };
            step = reduction.answer(verdict).map_err(unmet)?;
        }
        match step {
            Step::Done => return Ok(true),
            Step::Kept => {
                saved.update(reduction.best())?;
                lines = line_count(reduction.best());
            }
            Step::Refused | Step::Ask(_) => {}
        }
        spinner.set_message(format!("{lines} lines after {} trials. Ctrl-C keeps this.", reduction.trials()));
        spinner.tick();
    }
    Ok(false)
}

fn remark_on_pixel(scene: &Scene, faults: &[String]) {
    if let Some([x, y]) = scene.view.pixel {
        eprintln!("note: The fact holds at pixel {x},{y}.");
    }
    for fault in faults {
        eprintln!("warning: A GPU may give anything here, as it might for the original: {fault}");
    }
}
