//! Everything that decides what the three panes show, as one value.
//!
//! The JSON of a [`Scene`] is a stored format: links, drafts and scene files hold it (docs/links.md). Fields at their
//! default are left out, so a default can never change. A [`Program`] and [`Inputs`] are derived from it for one pass.

mod buffer;
mod bytes;
mod draft;
mod edit;
mod file;
mod image;
mod inputs;
mod kernel;
pub mod link;
mod live;
mod mesh;
mod number;
mod options;
mod pass;
mod program;
mod scene;
mod sparse;
mod stock;
mod stored;
mod view;
mod words;

pub use buffer::Buffer;
pub use bytes::Bytes;
pub use draft::Draft;
pub use edit::{RemovedFile, RemovedPass};
pub use file::{COMMON, COMMON_FILE, File, Role};
pub use image::{Image, ImageId, Texels};
pub use inputs::{Filter, Inputs, Parameter, Texture, TextureSource, Wrap};
pub use kernel::{Data, Fill, Kernel, Storage, parse_triple};
pub use live::{Keys, Live};
pub use mesh::{
    Attribute, Blend, Convention, Cull, Depth, Draw, Geometry, Interpolation, Mesh, OnMesh, Orbit, Primitive, Solid,
    VertexStage, Wire,
};
pub use number::{Number, parse_numbers};
pub use options::{DebugInfo, Dialect, Options, Resolved, Stage, Target};
pub use pass::{CHANNELS, MAX_PASSES, Pass, PassKind, Shader};
pub use program::Program;
pub use scene::{Credit, Scene};
pub use stock::{Shape, Stock};
pub use stored::{FORMAT, OpenError};
pub use view::{Lines, MAX_SIZE, Moment, Pointer, View, parse_size};
pub use words::{UnknownWord, parse_choice};

/// The release that this code belongs to.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
