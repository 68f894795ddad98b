//! `triptych profile`.

mod report;

use super::backend::{self, Backend, Runner, Stop};
use super::choices::live_frames;
use super::frames::{FrameArgs, Timeline};
use super::input::{SceneArgs, Wanted};
use super::opened::Opened;
use super::output::{cannot_write, file, spare_inputs};
use report::Report;
use std::io::{Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};
use triptych_backend::PassTime;
use triptych_frame::{Layout, face_inputs};
use triptych_interp::Frame;
use triptych_interp::profile::{Profiler, heat_colour};
use triptych_scene::{Buffer, Inputs};

/// Each pass's time is the median of this many frames.
const TIMINGS: usize = 5;

/// Print where a shader's instructions run, and how long the GPU takes for each pass
#[derive(clap::Args)]
pub struct Profile {
    /// Print the same as JSON, with the count of every pixel
    #[arg(long)]
    json: bool,
    /// Also write each pixel's count as a picture, from dark for the least to light for the most
    #[arg(long, value_name = "FILE.png")]
    heat_map: Option<PathBuf>,
    /// What draws the frames. With cpu there are no times
    #[arg(long)]
    backend: Option<Backend>,
    #[command(flatten)]
    frames: FrameArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Profile {
    pub fn run(self) -> Result<(), String> {
        let opened = self.scene.open(Wanted::Picture)?;
        self.heat_map.as_deref().map(|path| spare_inputs(path, &opened.files)).transpose()?;
        let timeline = self.frames.timeline(&opened.scene, self.scene.time);
        let (buffers, times) = self.draw(&opened, &timeline)?;

        let (pass, layout) = (&opened.shown().pass, Layout::new(opened.size));
        let view = timeline.view(timeline.last());
        let mut inputs = Inputs { buffers, ..face_inputs(pass.kind, &pass.inputs, layout.locate(pass.kind, [0, 0]).0) };
        inputs.refresh(&live_frames(&opened.scene, &view));
        let frame = Frame { size: layout.face(pass.kind), moment: layout.moment(pass.kind, view.moment) };
        let profiler = Profiler::new(&pass.program, &inputs, frame);
        let mut profiler = profiler.map_err(|error| opened.locate(&pass.name, error.instruction, &error.message))?;
        profiler.finish();

        let report = Report { opened: &opened, size: frame.size, times, counts: profiler.profile(), profiler };
        self.heat_map.as_deref().map(|path| write_heat_map(path, &report)).transpose()?;
        let text = if self.json { format!("{}\n", report.json()) } else { report.text() };
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string()),
            _ => Ok(()),
        }
    }

    /// What the shown pass read in the last frame, and the time of each pass.
    fn draw(&self, opened: &Opened, timeline: &Timeline) -> Result<(Vec<Buffer>, Vec<PassTime>), String> {
        if opened.passes.len() == 1 && self.backend == Some(Backend::Cpu) && !triptych_frame::has_state(&opened.scene) {
            return Ok(Default::default());
        }
        let take =
            |runner: &mut dyn Runner| Ok((runner.buffers_read_by(&opened.shown().pass.name)?, median_times(runner)?));
        backend::run(opened, self.backend, &|runner| {
            timeline.play(runner, opened.size, timeline.last(), take).next().unwrap_or(Ok(Default::default()))
        })
    }
}

fn median_times(runner: &mut dyn Runner) -> Result<Vec<PassTime>, Stop> {
    let frames = (0..TIMINGS).map(|_| runner.pass_times()).collect::<Result<Vec<_>, _>>()?;
    let median = |pass: usize| {
        let mut times = Vec::from_iter(frames.iter().filter_map(|frame| frame.get(pass)));
        times.sort_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds));
        times[times.len() / 2].clone()
    };
    Ok((0..frames[0].len()).map(median).collect())
}

fn write_heat_map(path: &Path, Report { size, counts, profiler, .. }: &Report<'_>) -> Result<(), String> {
    if image::ImageFormat::from_path(path).ok() != Some(image::ImageFormat::Png) {
        return Err(cannot_write(path, "its name must end in .png"));
    }
    let rgba = Vec::from_iter(profiler.costs(*size).into_iter().flat_map(|cost| heat_colour(cost, counts.range)));
    let mut png = Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut png,
        &rgba,
        size[0],
        size[1],
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    )
    .map_err(|error| cannot_write(path, error))?;
    file::write(path, png.get_ref()).map_err(|error| cannot_write(path, error))
}
