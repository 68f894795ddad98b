//! GLSL to SPIR-V, word for word as glslang gives it.

mod api;
#[doc(hidden)]
pub mod assist;
mod builder;
mod check;
mod compile;
mod emit;
mod flags;
mod infer;
#[doc(hidden)]
pub mod outline;
mod preprocess;
mod read;
#[doc(hidden)]
pub mod reflection;

pub use api::*;
pub use compile::compile;
pub use preprocess::{Preprocessed, preprocess};
pub use triptych_glsl::config::{ChannelKind, Dialect, ShadertoyPass, Stage, Switches, Target};
pub use triptych_glsl::diagnostic::{Diagnostic, File, Location, Note, Severity};
pub use triptych_glsl::resources::{Backing, GatheredBlock, ResourceKind, Resources, Shift};
