//! GLSL to SPIR-V, word for word as glslang gives it.

mod api;

pub use api::*;
pub use triptych_glsl::config::{Dialect, Stage, Target};
pub use triptych_glsl::diagnostic::{Diagnostic, File, Location, Note, Severity};
