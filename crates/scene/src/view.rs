//! How a scene is being looked at.

use crate::is_default;
use serde::{Deserialize, Serialize};

/// The largest width and height of a picture.
pub const MAX_SIZE: u32 = 8192;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The picture's width and height in pixels. `None` fits its pane.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub moment: Moment,
    #[serde(skip_serializing_if = "is_default")]
    pub paused: bool,
    /// Whether the picture keeps the shader's alpha.
    #[serde(skip_serializing_if = "is_default")]
    pub alpha: bool,
    /// The name of the output that is drawn. `None` is the first.
    #[serde(skip_serializing_if = "is_default")]
    pub output: Option<String>,
    /// An id that is drawn in place of the output.
    #[serde(skip_serializing_if = "is_default")]
    pub drawn_id: Option<u32>,
    /// The values that are drawn as black and as full intensity. `None` suits the output's type.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<[f64; 2]>,
    /// The inspected pixel, from the top left.
    #[serde(skip_serializing_if = "is_default")]
    pub pixel: Option<[u32; 2]>,
    /// How far into that pixel's trace the inspector has stepped. `None` is its end.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub highlights: Vec<Lines>,
    /// The index of the file that the editor shows.
    #[serde(skip_serializing_if = "is_default")]
    pub file: u32,
    /// The middle pane's tab, if it is not the listing.
    #[serde(skip_serializing_if = "is_default")]
    pub tab: Option<String>,
}

/// What changes from frame to frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    /// In seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub time: f64,
    /// Seconds since the frame before. Zero stands for a sixtieth.
    #[serde(skip_serializing_if = "is_default")]
    pub delta: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub frame: u32,
    /// The year, month (from 0), day (from 1) and seconds since midnight. `None` is 1 January 2000 plus `time`.
    #[serde(skip_serializing_if = "is_default")]
    pub date: Option<[f64; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    pub pointer: Pointer,
}

impl Moment {
    /// The moment that sixty frames a second reach after `time` seconds.
    pub fn at(time: f64) -> Moment {
        Moment { time, frame: (time * 60.0).round() as u32, ..Moment::default() }
    }
}

/// Positions are in the picture's pixels from its top left, and `None` until there has been one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pointer {
    /// Where it last was over the picture.
    #[serde(skip_serializing_if = "is_default")]
    pub hover: Option<[f64; 2]>,
    /// Where it last was while down.
    #[serde(skip_serializing_if = "is_default")]
    pub drag: Option<[f64; 2]>,
    /// Where it last went down.
    #[serde(skip_serializing_if = "is_default")]
    pub click: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub down: bool,
    /// Whether this is the first frame since it went down.
    #[serde(skip_serializing_if = "is_default")]
    pub pressed: bool,
}

/// Lines `first` to `last`, counted from 1, of the file at index `file`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lines {
    #[serde(skip_serializing_if = "is_default")]
    pub file: u32,
    pub first: u32,
    pub last: u32,
}

impl Lines {
    /// Reads lines of the main file, such as `3,7-9`.
    pub fn parse_list(text: &str) -> Result<Vec<Lines>, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1..=last).contains(&first).then_some(Lines { file: 0, first, last })
        };
        text.split(',')
            .map(|part| range(part).ok_or(format!("`{part}` is not a line or a range such as 7-9")))
            .collect()
    }
}

/// Reads `WxH`.
pub fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|n| (1..=MAX_SIZE).contains(n));
    text.split_once('x')
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or(format!("`{text}` is not a size such as 640x360, of at most {MAX_SIZE} a side"))
}
