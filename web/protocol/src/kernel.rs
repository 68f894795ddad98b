//! A compute shader: what it has, what is wrong with it, its buffers, and one invocation's run.

use crate::{Run, Words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use triptych_interp::{Access, Hazard};
use triptych_scene::{Bytes, Number};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OutlineKernel(pub Run);

#[derive(Serialize, Deserialize)]
pub struct KernelOutline {
    pub group_size: [u32; 3],
    /// `None` if the dispatch is beyond a limit.
    pub groups: Option<[u32; 3]>,
    pub has_picture: bool,
    pub members: Vec<MemberOutline>,
}

/// A member of a buffer, or a storage image.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MemberOutline {
    pub path: String,
    /// Every key that gives it data, the strongest first.
    pub names: Vec<String>,
    pub type_name: String,
    /// The name of what holds it, as in [`triptych_scene::Storage`].
    pub storage: String,
    pub is_image: bool,
    pub is_written: bool,
    /// That of a runtime array.
    pub length: Option<u32>,
}

/// Runs some more groups, for as long as that holds up no other question.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckKernel(pub Run);

#[derive(Serialize, Deserialize)]
pub struct KernelCheck {
    pub hazards: Vec<Hazard>,
    /// In percent, until all groups have run.
    pub progress: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TraceInvocation {
    pub run: Run,
    pub invocation: [u32; 3],
}

/// The state just after a step, or at the end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SeekInvocation {
    pub trace: TraceInvocation,
    pub step: Option<u32>,
}

/// Is answered with an invocation and a step of it, or `None` if nothing wrote there.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindStep {
    pub run: Run,
    pub sought: Sought,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Sought {
    Access(Access),
    /// The last write to a byte of the storage of this name.
    Writer(String, u64),
    /// The last write to what a pixel shows, of the image that the view names.
    WriterOfPixel([u32; 2], Option<String>),
}

/// A member, with the bytes that hold it before and after the dispatch.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MemberBytes {
    pub words: Words,
    /// They may size its arrays.
    pub specialisation: BTreeMap<String, Vec<Number>>,
    pub path: String,
    pub before: Bytes,
    pub after: Bytes,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tabulate {
    pub member: MemberBytes,
    /// The element that the rows are to start with, or be near.
    pub first: u32,
}

/// One page of a member's elements.
#[derive(Default, Serialize, Deserialize)]
pub struct BufferTable {
    pub headings: Vec<String>,
    /// Each with the index of its first element.
    pub rows: Vec<(u32, Vec<BufferCell>)>,
    pub elements: u32,
    pub elements_in_page: u32,
    /// Of all its numbers, and not only this page's.
    pub count: u64,
    pub changed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct BufferCell {
    pub text: String,
    /// What it was, if it has changed.
    pub before: Option<String>,
    pub offset: u64,
}

/// Is answered with the file, whose name chooses its form.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SaveMember {
    pub member: MemberBytes,
    pub file_name: String,
}
