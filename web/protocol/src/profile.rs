//! Where a frame's instructions run.

use crate::Run;
use serde::{Deserialize, Serialize};
use triptych_scene::Bytes;

pub use triptych_interp::profile::{COUNTS_ARE_NOT_TIME, Profile};

/// Counts the instructions of more of a frame's pixels. It is asked again until it is done.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub run: Run,
}

#[derive(Serialize, Deserialize)]
pub struct Counted {
    pub profile: Profile,
    /// The heat map as RGBA. It may be smaller than the picture.
    pub map: Bytes,
    pub map_size: [u32; 2],
    pub is_done: bool,
}
