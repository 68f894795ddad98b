//! What a canvas keeps from one job to the next.

use super::gpu::GpuShare;
use crate::model::Frame;
use std::cell::{Cell, RefCell};
use triptych_backend::PassTime;
use triptych_frame::Course;
use triptych_protocol::THUMBNAIL_SIZE;
use triptych_scene::Buffer;

thread_local! {
    static SURFACES_MADE: Cell<u32> = const { Cell::new(0) };
}

/// The name of a pass, and its pixels.
type Thumbnail = (String, Vec<u8>);

#[derive(Default)]
pub struct Surface {
    /// By this the worker tells the canvases apart.
    pub(super) number: u32,
    pub(super) gpu: GpuShare,
    /// The thumbnail of each pass, while it is the CPU that draws.
    pub(super) cpu_thumbnails: RefCell<Option<Vec<Thumbnail>>>,
    /// Whether the CPU is to give back the shown pass's buffer, and the last that it gave.
    pub(super) wants_output: Cell<bool>,
    pub(super) cpu_output: RefCell<Option<Buffer>>,
    /// The number of the frame that was drawn last.
    pub(super) reached: Cell<Option<u32>>,
    last: RefCell<Option<Frame>>,
    revision: Cell<u32>,
}

impl Surface {
    pub(super) fn new() -> Surface {
        SURFACES_MADE.set(SURFACES_MADE.get() + 1);
        Surface { number: SURFACES_MADE.get(), ..Surface::default() }
    }

    pub(super) fn take_up(&self, frame: &Frame) {
        if self.last.replace(Some(frame.clone())).is_none_or(|last| !last.runs_like(frame)) {
            self.disturb();
        }
    }

    /// The frames from here on are fed something that the earlier ones were not.
    pub(super) fn disturb(&self) {
        self.revision.set(self.revision.get().wrapping_add(1));
    }

    pub(super) fn course(&self, frame: &Frame) -> Course {
        Course { revision: self.revision.get(), ..frame.course }
    }

    /// Draws the last frame again to time it. `None` unless the GPU draws it.
    pub async fn pass_times(&self) -> Option<Vec<PassTime>> {
        self.gpu.picture()?.pass_times().await.ok().filter(|times| !times.is_empty())
    }

    /// What a pass gave in the last frame, as 8-bit RGBA of [`THUMBNAIL_SIZE`].
    pub async fn thumbnail(&self, pass: &str) -> Option<Vec<u8>> {
        if let Some(all) = &*self.cpu_thumbnails.borrow() {
            return all.iter().find(|(name, _)| name == pass).map(|(_, rgba)| rgba.clone());
        }
        self.gpu.picture()?.thumbnail(pass, THUMBNAIL_SIZE).await.ok().filter(|rgba| !rgba.is_empty())
    }
}
