//! `triptych render`.

use super::backend::{self, Backend, Runner, Stop};
use super::frames::{FrameArgs, Timeline, progress_bar};
use super::input::{SceneArgs, Wanted};
use super::opened::Opened;
use super::output::{self, Form, MOST_GIF_FPS, Output};
use std::path::PathBuf;
use triptych_frame::sound::{self, SAMPLE_RATE};
use triptych_scene::View;

/// An hour of sound takes 1.3 GB while it is made.
const MAX_SOUND_SECONDS: f64 = 3600.0;

/// Draw a shader's picture to a file
#[derive(clap::Args)]
pub struct Render {
    /// The file to write. Its name chooses the format: .png, .jpg, .webp or .bmp for the last frame, a name such as
    /// frame-%04d.png for every frame, .gif for a clip, or .wav for the Sound pass
    #[arg(short = 'o', value_name = "OUT")]
    output: PathBuf,
    /// What draws it. Without this it is the GPU, or the CPU where the GPU cannot give the defined result
    #[arg(long)]
    backend: Option<Backend>,
    #[command(flatten)]
    frames: FrameArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Render {
    pub fn run(self) -> Result<(), String> {
        let opened = self.scene.open(if output::is_sound(&self.output) { Wanted::Sound } else { Wanted::Picture })?;
        if super::kernel::interface_of(&opened.shown().pass).is_some_and(|kernel| kernel.picture(None).is_none()) {
            return Err("the kernel writes no image, so it has no picture; `triptych run` prints its buffers".into());
        }
        let timeline = self.frames.timeline(&opened.scene, self.scene.time);
        let output = Output::new(&self.output, &opened, timeline.wanted.clone())?;
        if matches!(output.form, Form::Gif) && timeline.fps > MOST_GIF_FPS && timeline.wanted.len() > 1 {
            eprintln!(
                "note: A GIF shows at most {MOST_GIF_FPS} frames a second. With --fps {MOST_GIF_FPS} it keeps time."
            );
        }
        backend::run(&opened, self.backend, &|runner| self.write(runner, &opened, &timeline, &output))
    }

    fn write(
        &self,
        runner: &mut dyn Runner,
        opened: &Opened,
        timeline: &Timeline,
        output: &Output,
    ) -> Result<(), Stop> {
        let first = if matches!(output.form, Form::Still(_)) { timeline.last() } else { timeline.wanted.start };
        match output.form {
            Form::Still(format) | Form::Numbered(format, _) => {
                let pictures = timeline.play(runner, opened.size, first, |runner| runner.pixels());
                for (rgba, frame) in pictures.zip(first..timeline.wanted.end) {
                    output.write_still(format, frame, rgba?)?;
                }
                Ok(())
            }
            Form::Gif => {
                output.write_gif(timeline.fps, timeline.play(runner, opened.size, first, |runner| runner.pixels()))
            }
            Form::Wav => {
                let seconds = self.frames.seconds(timeline).unwrap_or(sound::SECONDS.into());
                Ok(output.write_wav(&samples(runner, opened, seconds)?)?)
            }
        }
    }
}

fn samples(runner: &mut dyn Runner, opened: &Opened, seconds: f64) -> Result<Vec<[f32; 2]>, Stop> {
    if seconds > MAX_SOUND_SECONDS {
        return Err(format!("the sound would last {seconds} seconds, and the most is {MAX_SOUND_SECONDS}").into());
    }
    let pass = &opened.shown().pass;
    let blocks = Vec::from_iter(sound::blocks(0, (seconds * f64::from(SAMPLE_RATE)).round() as u32));
    let mut samples = Vec::new();
    for block in progress_bar(blocks.len() as u64, "blocks of sound").wrap_iter(blocks.into_iter()) {
        runner.set_passes(vec![block.pass(pass)], &View::default())?;
        runner.draw(block.size(), &View::default())?;
        samples.extend(runner.buffer(&pass.name)?.iter().flat_map(|buffer| block.samples(buffer)));
    }
    Ok(samples)
}
