//! GLSL to SPIR-V, word for word as glslang gives it.

mod api;
mod preprocess;

pub use api::*;
pub use preprocess::{Preprocessed, preprocess};
pub use triptych_glsl::config::{Dialect, Stage, Target};
pub use triptych_glsl::diagnostic::{Diagnostic, File, Location, Note, Severity};
