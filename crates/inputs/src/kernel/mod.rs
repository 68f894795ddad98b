//! What a compute shader runs on: its groups, and its buffers and images as bytes in their own layout.
//!
//! A [`Usage`] is read from the module. With the reflection it gives the [`Interface`], which names each region of
//! memory. With a scene's choices that gives the [`Dispatch`], which has their sizes and what they start from.

mod contents;
mod dispatch;
mod given;
mod interface;
mod layout;
mod numbers;
mod start;
mod usage;

pub use contents::{Contents, is_text_file};
pub use dispatch::{Dispatch, Extent};
pub use interface::{Holder, Interface, Link, Member, Region, RegionKind};
pub use layout::{Form, Layout, Layouts};
pub use usage::Usage;

/// The most invocations in a group. No GPU has more.
pub const MAX_GROUP_SIZE: u32 = 1024;
pub const MAX_INVOCATIONS: u64 = 1 << 28;
/// The most bytes in all of a kernel's buffers and images, and in its shared memory.
pub const MAX_BYTES: u64 = 256 << 20;
pub const MAX_SHARED_BYTES: u64 = 1 << 20;
/// The most buffers, images and shared variables.
pub const MAX_REGIONS: usize = 256;
pub const SUBGROUP_SIZES: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
/// A texel of a storage image has four channels of 32 bits, whatever its format keeps of them.
pub const TEXEL_BYTES: u32 = 16;

/// `X,Y,Z`, as the command takes it.
pub fn triple([x, y, z]: [u32; 3]) -> String {
    format!("{x},{y},{z}")
}
