//! Which pass runs when, and which frames lead up to a moment. It knows no GPU, and runs nothing itself.
//!
//! A frame runs each pass once, in order. Drawing it again changes no state: only advancing makes its outputs those of
//! the last frame.

mod buffers;
pub mod clip;
mod course;
mod history;
mod pass;
pub mod sound;
mod storages;

pub use buffers::{Buffers, Written};
pub use course::{Course, Reached};
pub use history::{FRAME_SECONDS, History, Start, next_moment, replayed_moment};
pub use pass::{Fault, Layout, Pass, Spot, face_count, face_inputs, needs_aside, shape};
pub use storages::Storages;

use triptych_scene::{PassKind, Scene};

/// Whether the pass at index `reader` sees the last frame's output of the pass at `writer`, and not this frame's.
pub fn is_from_last_frame(reader: usize, writer: usize) -> bool {
    writer >= reader
}

/// Whether a frame depends on the frames before it.
pub fn has_state(scene: &Scene) -> bool {
    let mut drawn = scene.passes.iter().enumerate().filter(|(_, pass)| pass.kind != PassKind::Sound);
    drawn.any(|(reader, pass)| {
        let mut writers = pass.reads().filter_map(|(_, name)| scene.pass_named(name));
        pass.kernel.keeps_state || writers.any(|writer| is_from_last_frame(reader, writer))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_scene::TextureSource;

    #[test]
    fn only_reading_oneself_or_a_later_pass_is_state() {
        let reading = |reader: usize, name: &str| {
            let mut scene = Scene::new("", "");
            scene.add_pass("A", PassKind::Buffer, "");
            scene.add_pass("B", PassKind::Buffer, "");
            scene.passes[reader].bind("t", TextureSource::Pass(name.into()));
            has_state(&scene)
        };
        assert_eq!([reading(0, "A"), reading(0, "B"), reading(1, "A"), reading(2, "B")], [true, true, false, false]);
    }
}
