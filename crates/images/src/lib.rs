//! An image file to its texels. The page and the command both use this, and so they see the same ones.
//!
//! The texels are the numbers in the file: alpha is not multiplied in, and colour profiles and gamma are ignored. Only
//! the EXIF orientation is applied, since it says which way is up.

mod jpeg;

use image::codecs::hdr::HdrDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb};
use std::fmt;
use std::io::{Cursor, ErrorKind};
use triptych_scene::{ImageId, Texels};

/// Displays as what follows the file's name in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    UnknownFormat,
    Truncated,
    Damaged(String),
    TooWide([u32; 2]),
    NoRoom([u32; 2]),
    NoRoomForFloats([u32; 2]),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::UnknownFormat => {
                write!(f, "is not an image in PNG, JPEG, WebP, GIF, BMP, ICO or Radiance HDR format")
            }
            Error::Truncated => write!(f, "is truncated: the file ends before the image does"),
            Error::Damaged(what) => write!(f, "is damaged: {}", what.trim().trim_end_matches('.')),
            Error::TooWide([width, height]) => {
                write!(f, "is too large at {width}×{height}: an image may have {} pixels a side", Texels::MAX_SIDE)
            }
            Error::NoRoom([width, height]) => {
                let side = Texels::MAX_COUNT.isqrt();
                write!(f, "is too large at {width}×{height}: a scene's images may have {side}×{side} pixels in all")
            }
            Error::NoRoomForFloats([width, height]) => {
                let side = (Texels::MAX_COUNT / Texels::FLOAT_WEIGHT).isqrt();
                write!(f, "is too large at {width}×{height}: a scene has room for {side}×{side} HDR pixels in all")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Error {
        match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
            ImageError::Unsupported(_) => Error::UnknownFormat,
            error => Error::Damaged(error.to_string()),
        }
    }
}

/// Refuses an image of more than `room` texels before it allocates them. An animation gives its first frame.
pub fn decode(file: &[u8], room: u64) -> Result<Texels, Error> {
    let (mut image, orientation) = match format_of(file)? {
        ImageFormat::Jpeg => jpeg::decode(file, room)?,
        ImageFormat::Hdr => return decode_radiance(file, room),
        format => decode_as(format, file, room)?,
    };
    image.apply_orientation(orientation);
    let size = [image.width(), image.height()];
    Ok(Texels::new(ImageId::of(file), size, image.into_rgba8().into_raw()))
}

/// A Radiance file starts with `#?` and the name of whatever program wrote it.
fn format_of(file: &[u8]) -> Result<ImageFormat, Error> {
    if file.starts_with(b"#?") { Ok(ImageFormat::Hdr) } else { Ok(image::guess_format(file)?) }
}

fn decode_radiance(file: &[u8], room: u64) -> Result<Texels, Error> {
    let decoder = HdrDecoder::new_nonstrict(Cursor::new(file))?;
    let size = decoder.dimensions().into();
    check_size(size, room / Texels::FLOAT_WEIGHT).map_err(|error| match error {
        Error::NoRoom(size) => Error::NoRoomForFloats(size),
        error => error,
    })?;
    let colours = DynamicImage::from_decoder(decoder)?.into_rgb32f();
    let channels = colours.pixels().flat_map(|&Rgb([red, green, blue])| [red, green, blue, 1.0]);
    let rgba = channels.flat_map(f32::to_le_bytes).collect();
    Ok(Texels { is_float: true, ..Texels::new(ImageId::of(file), size, rgba) })
}

fn decode_as(format: ImageFormat, file: &[u8], room: u64) -> Result<(DynamicImage, Orientation), Error> {
    if format == ImageFormat::WebP && is_shorter_than_its_riff_header_says(file) {
        return Err(Error::Truncated);
    }
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    check_size(decoder.dimensions().into(), room)?;
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// The lossy WebP decoder makes up the last few bytes if they are missing.
fn is_shorter_than_its_riff_header_says(file: &[u8]) -> bool {
    let length = file.get(4..).and_then(|rest| rest.split_first_chunk());
    length.is_none_or(|(length, content)| content.len() < u32::from_le_bytes(*length) as usize)
}

fn check_size(size @ [width, height]: [u32; 2], room: u64) -> Result<(), Error> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::Damaged("it has no pixels".into())),
        _ if width.max(height) > Texels::MAX_SIDE => Err(Error::TooWide(size)),
        count if count > room => Err(Error::NoRoom(size)),
        _ => Ok(()),
    }
}
