//! How a scene is being looked at.

use crate::sparse::sparse;
use crate::{Keys, Orbit};

/// The largest width and height of a picture.
pub const MAX_SIZE: u32 = 8192;

sparse! {
    pub struct View {
        /// The picture's width and height in pixels. `None` fits its pane.
        pub size: Option<[u32; 2]>,
        pub moment: Moment,
        /// The keyboard at that moment.
        pub keys: Keys,
        pub paused: bool,
        /// Whether the picture keeps the shader's alpha.
        pub alpha: bool,
        /// The name of the pass that is drawn and inspected. `None` is the final image.
        pub pass: Option<String>,
        /// The name of the output that is drawn. `None` is the first.
        pub output: Option<String>,
        /// An id that is drawn in place of the output.
        pub drawn_id: Option<u32>,
        /// The values that are drawn as black and as full intensity. `None` suits the output's type.
        pub range: Option<[f64; 2]>,
        /// The inspected pixel, from the top left.
        pub pixel: Option<[u32; 2]>,
        /// The inspected vertex of a mesh, and its instance.
        pub vertex: Option<[u32; 2]>,
        /// The inspected invocation of a kernel, as `gl_GlobalInvocationID`.
        pub invocation: Option<[u32; 3]>,
        /// How far into its trace the inspector has stepped. `None` is its end.
        pub step: Option<u32>,
        pub highlights: Vec<Lines>,
        /// The index of the file that the editor shows.
        pub file: u32,
        /// The middle pane's tab, if it is not the listing.
        pub tab: Option<String>,
    }
}

sparse! {
    /// What changes from frame to frame.
    #[derive(Copy)]
    pub struct Moment {
        /// In seconds.
        pub time: f64,
        /// Seconds since the frame before. Zero stands for a sixtieth.
        pub delta: f64,
        pub frame: u32,
        /// The year, month (from 0), day (from 1) and seconds since midnight. `None` is 1 January 2000 plus `time`.
        pub date: Option<[f64; 4]>,
        pub pointer: Pointer,
    }
}

impl Moment {
    /// The moment that sixty frames a second reach after `time` seconds.
    pub fn at(time: f64) -> Moment {
        Moment { time, frame: (time * 60.0).round() as u32, ..Moment::default() }
    }
}

sparse! {
    /// Positions are in the picture's pixels from its top left, and `None` until there has been one.
    #[derive(Copy)]
    pub struct Pointer {
        /// Where it last was over the picture.
        pub hover: Option<[f64; 2]>,
        /// Where it last was while down.
        pub drag: Option<[f64; 2]>,
        /// Where it last went down.
        pub click: Option<[f64; 2]>,
        pub down: bool,
        /// Whether this is the first frame since it went down.
        pub pressed: bool,
        /// Where its drags have taken the camera of a mesh.
        pub orbit: Orbit,
    }
}

sparse! {
    /// Lines `first` to `last`, counted from 1, of the file at index `file`.
    #[derive(Copy, Eq)]
    pub struct Lines {
        pub file: u32,
        pub first: u32,
        pub last: u32,
    }
}

impl Lines {
    /// Reads lines of a file, such as `3,7-9`.
    pub fn parse_list(text: &str, file: u32) -> Result<Vec<Lines>, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1..=last).contains(&first).then_some(Lines { file, first, last })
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

impl View {
    /// Whether a pixel, a vertex or an invocation is inspected.
    pub fn is_inspecting(&self) -> bool {
        self.pixel.is_some() || self.vertex.is_some() || self.invocation.is_some()
    }
}
