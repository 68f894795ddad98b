//! Text in a CodeMirror view. CodeMirror scrolls, selects and searches; a [`Guide`] says what the text means.

mod guide;
mod view;

pub use guide::{Guide, Later, Paint, Silent, Suggestion, Tip, to_json};
pub use view::{CodeHandle, CodeView, Language, Underline};

const BANDS: [&str; 7] =
    ["band band-0", "band band-1", "band band-2", "band band-3", "band band-4", "band band-5", "band band-6"];

/// The colour that a source line shares with its instructions.
pub fn band(file: u32, line: u32) -> &'static str {
    BANDS[(line as usize + 3 * file as usize) % BANDS.len()]
}
