//! What `render` writes, as the name of OUT chooses.

pub mod file;
mod numbered;

use super::opened::Opened;
use file::{Pending, is_stream};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, ImageFormat, RgbaImage};
use numbered::Numbered;
use std::fmt::Display;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use triptych_frame::sound::SAMPLE_RATE;

const STILL_FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp];
/// Browsers show a frame for a tenth of a second if it asks for less than two hundredths.
pub const MOST_GIF_FPS: f64 = 50.0;
/// From 1 to 30. The encoder's own advice for a balance of quality and time.
const GIF_SPEED: i32 = 10;

pub enum Form {
    /// The last frame.
    Still(ImageFormat),
    /// A file for each frame.
    Numbered(ImageFormat, Numbered),
    Gif,
    Wav,
}

pub struct Output<'a> {
    path: &'a Path,
    pub form: Form,
    opened: &'a Opened,
}

pub fn is_sound(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"))
}

pub fn cannot_write(path: &Path, why: impl Display) -> String {
    format!("cannot write {}: {why}", path.display())
}

impl<'a> Output<'a> {
    /// Refuses a name that cannot be written, before the time is spent on drawing.
    pub fn new(path: &'a Path, opened: &'a Opened, frames: std::ops::Range<u32>) -> Result<Output<'a>, String> {
        let form = match (ImageFormat::from_path(path), Numbered::of(path)) {
            _ if is_sound(path) => Form::Wav,
            (Ok(ImageFormat::Gif), _) => Form::Gif,
            (Ok(format), Some(names)) if STILL_FORMATS.contains(&format) => Form::Numbered(format, names),
            (Ok(format), None) if STILL_FORMATS.contains(&format) => Form::Still(format),
            _ if path.extension().is_none() && is_stream(path) => Form::Still(ImageFormat::Png),
            _ => return Err(cannot_write(path, "its name must end in .png, .jpg, .webp, .bmp, .gif or .wav")),
        };
        if matches!(form, Form::Still(ImageFormat::Jpeg) | Form::Numbered(ImageFormat::Jpeg, _))
            && opened.scene.view.alpha
        {
            return Err(cannot_write(path, "JPEG cannot keep the shader's alpha"));
        }
        match &form {
            Form::Numbered(_, names) => {
                frames.into_iter().try_for_each(|frame| spare_inputs(&names.path(frame), &opened.files))?
            }
            _ => spare_inputs(path, &opened.files)?,
        }
        Ok(Output { path, form, opened })
    }

    fn image(&self, rgba: Vec<u8>) -> Result<RgbaImage, String> {
        let [width, height] = self.opened.sheet();
        RgbaImage::from_raw(width, height, rgba).ok_or_else(|| cannot_write(self.path, "the picture is incomplete"))
    }

    /// Writes one frame, to its own file if the files are numbered.
    pub fn write_still(&self, format: ImageFormat, frame: u32, rgba: Vec<u8>) -> Result<(), String> {
        let path = &match &self.form {
            Form::Numbered(_, names) => names.path(frame),
            _ => self.path.into(),
        };
        let mut bytes = Vec::new();
        let image = DynamicImage::from(self.image(rgba)?);
        image.write_to(Cursor::new(&mut bytes), format).map_err(|error| cannot_write(path, error))?;
        file::write(path, &bytes).map_err(|error| cannot_write(path, error))
    }

    /// Each frame is written as it comes, so a long clip takes no more memory than a short one.
    pub fn write_gif<E: From<String>>(
        &self,
        fps: f64,
        frames: impl Iterator<Item = Result<Vec<u8>, E>>,
    ) -> Result<(), E> {
        let mut file = Pending::new(self.path).map_err(|error| cannot_write(self.path, error))?;
        let mut encoder = GifEncoder::new_with_speed(&mut file.content, GIF_SPEED);
        encoder.set_repeat(Repeat::Infinite).map_err(|error| cannot_write(self.path, error))?;
        // A GIF counts in hundredths of a second. Rounding each frame's start keeps the whole at its length.
        let start = |frame: u32| (f64::from(frame) * 100.0 / fps.min(MOST_GIF_FPS)).round();
        for (index, rgba) in (0..).zip(frames) {
            let delay = Delay::from_numer_denom_ms(((start(index + 1) - start(index)) * 10.0) as u32, 1);
            let frame = image::Frame::from_parts(self.image(rgba?)?, 0, 0, delay);
            encoder.encode_frame(frame).map_err(|error| cannot_write(self.path, error))?;
        }
        drop(encoder);
        Ok(file.commit().map_err(|error| cannot_write(self.path, error))?)
    }

    pub fn write_wav(&self, samples: &[[f32; 2]]) -> Result<(), String> {
        let bytes =
            triptych_media::sound::to_wav(samples, SAMPLE_RATE).map_err(|error| cannot_write(self.path, error))?;
        file::write(self.path, &bytes).map_err(|error| cannot_write(self.path, error))
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    file::write(path, bytes).map_err(|error| cannot_write(path, error))
}

pub fn spare_inputs(path: &Path, inputs: &[PathBuf]) -> Result<(), String> {
    let is_same = |input: &Path| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
    if path.is_file() && inputs.iter().any(|input| is_same(input)) {
        return Err(cannot_write(path, "it is one of the inputs"));
    }
    Ok(())
}
