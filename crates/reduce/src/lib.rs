//! Shrinks a scene for as long as a fact about it holds. It does no I/O and keeps no clock.
//!
//! A [`Reducer`] offers smaller and smaller scenes, and is told which of them to keep. A [`Reduction`] adds the judge of
//! a [`Fact`]. Either does a little at each call, so its caller may stop at any time, and another that starts from the
//! best scene so far goes on where it ended.

mod glsl;
mod judge;
mod module;
mod observed;
mod reducer;
mod reduction;
mod rules;
mod scene;

pub use judge::{Decoded, Fact, Trial};
pub use observed::Observed;
pub use reducer::Reducer;
pub use reduction::{Reduction, Step};
pub use scene::line_count;
