//! The value of every input of a shader: the user's choice, or else a default that makes the picture informative.
//! The GPU and the interpreter both take their inputs from a [`Plan`], and so they agree.
//!
//! A variable's value is its scalars in order, as [`triptych_spirv::Scalar`] holds them: members and elements in turn,
//! matrices by columns, and a runtime array at [`runtime_length`]. An image, a sampler, a pointer and an empty struct
//! each take one place, which holds 0.

mod built_in;
mod control;
mod defaults;
mod feed;
pub mod kernel;
mod misfit;
mod number;
mod parameter;
mod plan;
mod preferred;
mod texel_format;
mod texture;
mod walk;

pub use built_in::BuiltInScalar;
pub use control::{Control, Controls, Group, TextureControl, controls};
pub use defaults::Words;
pub use feed::Frame;
pub use misfit::{Misfit, misfits};
pub use number::{check_number, to_bits};
pub use parameter::parameters;
pub use plan::{Plan, Slot, TooLarge, Varying, spec_value};
pub use preferred::{Computed, input_leaves};
pub use texel_format::{Encoding, TexelFormat, stored_texel};
pub use texture::{Level, LevelTexels, Reading, Texture, mix};
pub use walk::{Kind, Leaf, runtime_length, scalar_count};

/// Where the samples of a pixel lie, from its top left: Vulkan's standard positions for four.
pub const SAMPLE_POSITIONS: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];
