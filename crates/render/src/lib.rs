//! Draws lowered shaders with wgpu, natively and in a browser. It knows no GLSL and no page.
//!
//! A frame takes two steps. The shader writes the exact bits of its output, and what became of each pixel, to targets
//! of its own. Those are then resolved: to colours, to [`Findings`] about the whole picture, or to one pixel's value.
//! A pass that others read is also stored in a surface, which `triptych-frame` keeps from frame to frame.

mod budget;
mod error;
mod flight;
mod gpu;
mod kernel;
mod mesh;
mod pace;
mod picture;
mod readback;
mod resolve;
mod shader;
mod shading;
mod slots;
mod stage;
mod surface;
mod target;
mod textures;
mod timer;

pub use error::Error;
pub use gpu::Gpu;
pub use picture::Picture;
pub use resolve::COLOUR_FORMAT;
pub use triptych_backend::Findings;
