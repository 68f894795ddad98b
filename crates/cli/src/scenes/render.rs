//! `triptych render`.

use super::input::{Opened, SceneArgs};
use std::path::PathBuf;
use std::rc::Rc;
use triptych_lower::{ErrorKind, Options, lower_specialized};
use triptych_render::{Error, Gpu, Picture};

/// Draw a shader's picture to a PNG file
#[derive(clap::Args)]
pub struct Render {
    /// The PNG file to write
    #[arg(short = 'o', value_name = "OUT.png")]
    output: PathBuf,
    /// What draws it. Without this it is the GPU, or the CPU where there is no GPU or WebGPU cannot express the shader
    #[arg(long)]
    backend: Option<Backend>,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Backend {
    Gpu,
    Cpu,
}

/// Why the GPU drew nothing.
struct Refusal {
    message: String,
    try_cpu: bool,
}

impl Render {
    pub fn run(self) -> Result<(), String> {
        let opened = self.scene.open()?;
        let rgba = match (self.backend != Some(Backend::Cpu)).then(|| on_gpu(&opened)) {
            None => on_cpu(&opened)?,
            Some(Ok(pixels)) => pixels.into_flattened(),
            Some(Err(Refusal { message, try_cpu: true })) if self.backend.is_none() => {
                eprintln!("note: {message} The CPU takes over.");
                on_cpu(&opened)?
            }
            Some(Err(refusal)) => return Err(refusal.message),
        };
        let ([width, height], colour) = (opened.size, image::ColorType::Rgba8);
        image::save_buffer_with_format(&self.output, &rgba, width, height, colour, image::ImageFormat::Png)
            .map_err(|error| format!("cannot write {}: {error}", self.output.display()))
    }
}

fn warn_of_budget(is_hit: bool) {
    if is_hit {
        eprintln!("warning: A loop ran past its budget and was cut short. It may be endless.");
    }
}

fn on_cpu(opened: &Opened) -> Result<Vec<u8>, String> {
    let (shader, frame) = opened.interpreter()?;
    let picture = shader.paint(&frame, &opened.scene.view).map_err(|error| error.message)?;
    warn_of_budget(picture.budget_hit);
    Ok(picture.rgba)
}

/// The picture, by rows from the top.
fn on_gpu(opened: &Opened) -> Result<Vec<[u8; 4]>, Refusal> {
    let Opened { scene, words, size, .. } = opened;
    let program =
        lower_specialized(words, &Options { show: scene.view.drawn_id }, &scene.inputs).map_err(|error| Refusal {
            message: opened.at_instruction(error.instruction, &error.message),
            try_cpu: error.kind == ErrorKind::Lacks,
        })?;
    program.notes.iter().for_each(|note| eprintln!("note: {note}"));
    let has_output = !program.outputs.is_empty();
    let draw = async {
        let mut picture = Picture::new(Rc::new(Gpu::headless().await?), program, &scene.inputs).await?;
        Ok((picture.draw(*size, &scene.view).await?, picture.pixels().await?))
    };
    let (findings, pixels) = pollster::block_on(draw).map_err(|error: Error| Refusal {
        try_cpu: matches!(error, Error::NoAdapter | Error::Lacks { .. }),
        message: match &error {
            Error::Refused { detail } => format!("{error} For a bug report, it said:\n{detail}"),
            _ => error.to_string(),
        },
    })?;
    warn_of_budget(findings.budget_hit);
    if !has_output {
        eprintln!("note: The shader has no output.");
    } else if findings.all_discarded {
        eprintln!("note: Every pixel is discarded.");
    }
    Ok(pixels)
}
