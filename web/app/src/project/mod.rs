//! A shader with many files: opening and saving them together, and finding those that it includes.

mod archive;
mod computer;
mod includes;
mod library;
mod list;
mod missing;
mod opening;

pub use computer::FromComputer;
pub use includes::{TYPING_PAUSE_MS, gather, has_includes, unused_files, watch_unused_files};
pub use list::FileList;
pub use missing::missing_includes;
pub use opening::open;
