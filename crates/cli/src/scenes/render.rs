//! `triptych render`.

use super::input::{Opened, SceneArgs};
use std::path::PathBuf;
use std::rc::Rc;
use triptych_lower::{Options, lower_specialized};
use triptych_render::{Error, Gpu, Picture};

/// Draw a shader's picture to a PNG file
#[derive(clap::Args)]
pub struct Render {
    /// The PNG file to write
    #[arg(short = 'o', value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Render {
    pub fn run(self) -> Result<(), String> {
        let opened = self.scene.open()?;
        let pixels = on_gpu(&opened)?;
        let ([width, height], colour) = (opened.size, image::ColorType::Rgba8);
        image::save_buffer_with_format(
            &self.output,
            pixels.as_flattened(),
            width,
            height,
            colour,
            image::ImageFormat::Png,
        )
        .map_err(|error| format!("cannot write {}: {error}", self.output.display()))
    }
}

/// The picture, by rows from the top.
fn on_gpu(opened: &Opened) -> Result<Vec<[u8; 4]>, String> {
    let Opened { scene, words, size, .. } = opened;
    let program = lower_specialized(words, &Options { show: scene.view.drawn_id }, &scene.inputs)
        .map_err(|error| opened.at_instruction(error.instruction, &error.message))?;
    program.notes.iter().for_each(|note| eprintln!("note: {note}"));
    let has_output = !program.outputs.is_empty();
    let draw = async {
        let mut picture = Picture::new(Rc::new(Gpu::headless().await?), program, &scene.inputs).await?;
        Ok((picture.draw(*size, &scene.view).await?, picture.pixels().await?))
    };
    let (findings, pixels) = pollster::block_on(draw).map_err(|error: Error| match &error {
        Error::Refused { detail } => format!("{error} For a bug report, it said:\n{detail}"),
        _ => error.to_string(),
    })?;
    if findings.budget_hit {
        eprintln!("warning: A loop ran past its budget and was cut short. It may be endless.");
    }
    if !has_output {
        eprintln!("note: The shader has no output.");
    } else if findings.all_discarded {
        eprintln!("note: Every pixel is discarded.");
    }
    Ok(pixels)
}
