//! What the page asks of whatever holds its buffers, and what it hears back.

use crate::Spot;
use serde::{Deserialize, Serialize};
use triptych_scene::Moment;

/// How to get to a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    /// Another number is another scene, which inherits no buffers.
    pub scene: u32,
    /// Changes whenever the frames are fed something that earlier ones were not, as after an edit.
    pub revision: u32,
    pub has_state: bool,
    pub stops_at_nan: bool,
}

/// How far the frames have come. A long replay reports on its way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reached {
    pub moment: Moment,
    /// See [`crate::History::is_replayable`].
    pub is_replayable: bool,
    /// If the course stops at one: the first pass of that frame that holds a NaN, and a pixel that does.
    pub nan: Option<Spot>,
    /// A pixel whose loops the GPU cut short.
    pub cut: Option<Spot>,
}
