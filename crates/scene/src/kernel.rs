//! How a compute shader is dispatched, and what its buffers and images start from.

use crate::sparse::sparse;
use crate::words::words;
use crate::{Bytes, Image};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

sparse! {
    /// It applies to any pass whose shader is a compute shader.
    #[derive(Eq)]
    pub struct Kernel {
        /// `None` covers the image that the kernel writes, or else is one group.
        pub groups: Option<[u32; 3]>,
        /// `None` is whatever the GPU has.
        pub subgroup_size: Option<u32>,
        /// Whether each frame starts from what the last one left, and only frame 0 from the data.
        pub keeps_state: bool,
        /// By the name of a block, of a block's member, or of a storage image. Typed numbers are among the values.
        pub data: BTreeMap<String, Data>,
    }
}

sparse! {
    #[derive(Eq)]
    pub struct Data {
        pub fill: Fill,
        /// Of the noise.
        pub seed: u32,
        /// The elements of a runtime array that is filled.
        pub length: Option<u32>,
        /// It takes the place of the fill. It is stored as an image's file is.
        pub file: Option<Image>,
    }
}

words! {
    #[derive(Default)]
    pub enum Fill as "fill" {
        /// What suits the way in which the kernel uses it.
        #[default]
        Auto = "auto",
        Zeros = "zeros",
        Ramp = "ramp",
        Noise = "noise",
    }
}

impl Kernel {
    pub fn files(&self) -> impl Iterator<Item = &Image> {
        self.data.values().filter_map(|data| data.file.as_ref())
    }
}

/// What a kernel has left in one buffer or image. It is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Storage<T = Bytes> {
    /// Buffers of one name are one buffer in all of a scene's kernels.
    pub name: String,
    pub size: u32,
    pub bytes: T,
}

/// Reads `X[,Y[,Z]]`. What is left out is `rest`.
pub fn parse_triple(text: &str, rest: u32) -> Option<[u32; 3]> {
    let mut triple = [rest; 3];
    for (axis, part) in text.split(',').enumerate() {
        *triple.get_mut(axis)? = part.trim().parse().ok()?;
    }
    Some(triple)
}
