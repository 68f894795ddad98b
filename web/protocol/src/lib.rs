//! What the page asks its worker, and the answers, which are ready to show: the page knows no GLSL and no SPIR-V.
//!
//! A question holds all that its answer depends on, so any number of pages and embeds can share one worker, and a
//! restarted worker has lost nothing. Both sides are always of one build, so this is not a stored format.

mod assist;
mod bulk;
mod compile;
mod includes;
mod inputs;
mod inspect;
mod kernel;
mod listing;
mod mesh;
mod optimise;
mod picture;
mod profile;
mod reduce;
mod shadertoy;
mod text;

pub use assist::*;
pub use bulk::*;
pub use compile::*;
pub use includes::*;
pub use inputs::*;
pub use inspect::*;
pub use kernel::*;
pub use listing::*;
pub use mesh::*;
pub use optimise::*;
pub use picture::*;
pub use profile::*;
pub use reduce::*;
pub use shadertoy::*;
pub use text::*;
pub use triptych_backend::Refusal;
pub use triptych_inputs::kernel::{MAX_BYTES as MAX_KERNEL_BYTES, SUBGROUP_SIZES};
pub use triptych_inputs::{Control, Controls, Group, Misfit, TextureControl, check_number};
pub use triptych_interp::{Access, Executed, Finding, FindingKind, Hazard, Lookup, Scope, Snapshot, Trace, Value};
pub use triptych_interp::{Covering, VertexRow, VertexTable};
pub use triptych_spirv::{Scalar, ScalarKind, is_binary};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::marker::PhantomData;
use std::rc::Rc;
use triptych_scene::{Bytes, File, Geometry, Texels};

pub trait Question: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
    const RANK: Rank;

    fn to_request(&self) -> postcard::Result<Request>;
}

/// A question that has yet to be decoded. So the code that reads and writes each kind loads with the code that uses it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Encoded<Q>(Bytes, PhantomData<Q>);

impl<Q: Question> Encoded<Q> {
    pub fn decode(&self) -> postcard::Result<Q> {
        decode(&self.0)
    }
}

/// Of the questions that wait for a worker, it takes the one whose rank comes first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// What each keystroke waits for.
    Typing,
    /// What the user has just asked to see.
    Help,
    /// What follows from a compile.
    Derived,
    Inspector,
    /// What runs a shader for as long as the shader likes.
    Interpreter,
}

macro_rules! questions {
    ($($rank:ident: $question:ident -> $answer:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum Request {
            $($question(Encoded<$question>),)*
        }

        $(impl Question for $question {
            type Answer = $answer;
            const RANK: Rank = Rank::$rank;

            fn to_request(&self) -> postcard::Result<Request> {
                Ok(Request::$question(Encoded(encode(self)?.into(), PhantomData)))
            }
        })*
    };
}

questions! {
    Typing: Compile -> Compiled;
    Help: Complete -> Vec<Completion>;
    Help: Explain -> Option<Explanation>;
    Help: ListOverloads -> Vec<Overload>;
    Help: FindDefinition -> Option<Place>;
    Help: Describe -> Option<Description>;
    Help: Disassemble -> Listing;
    Help: Unpack -> Vec<(String, String)>;
    Help: Reflect -> Vec<Table>;
    Derived: Lower -> Result<Rc<Lowered>, Refusal>;
    Derived: FindShaders -> Vec<bool>;
    Derived: ListIncludes -> Includes;
    Derived: ListInputs -> Controls;
    Derived: CheckInputs -> Vec<Misfit>;
    Derived: DecodeImage -> Result<Texels, Undecoded>;
    Derived: Import -> Result<Imported, String>;
    Derived: MakeStandIn -> Texels;
    Derived: ReadMesh -> Result<Geometry, String>;
    Derived: PackMesh -> Result<Bytes, String>;
    Derived: DescribeMesh -> Result<MeshSetup, String>;
    Help: WriteCompanion -> Result<File, String>;
    Inspector: ListVertices -> Result<VertexPage, String>;
    Interpreter: WhyNothingLands -> Option<String>;
    Derived: Compare -> Comparison;
    Derived: Optimise -> Result<Rc<Optimised>, String>;
    Inspector: Inspect -> Result<Trace, String>;
    Inspector: Seek -> Snapshot;
    Derived: OutlineKernel -> Result<KernelOutline, String>;
    Derived: Tabulate -> BufferTable;
    Derived: SaveMember -> Option<Bytes>;
    Interpreter: CheckKernel -> Result<KernelCheck, String>;
    Interpreter: TraceInvocation -> Result<Trace, String>;
    Interpreter: SeekInvocation -> Snapshot;
    Interpreter: FindStep -> Option<([u32; 3], Option<u32>)>;
    Interpreter: Count -> Result<Counted, String>;
    Interpreter: Reduce -> Result<Reduced, String>;
    Interpreter: Finishes -> bool;
    Interpreter: Paint -> Result<Painted, Refusal>;
}

pub fn encode<T: Serialize>(message: &T) -> postcard::Result<Vec<u8>> {
    postcard::to_allocvec(message)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> postcard::Result<T> {
    postcard::from_bytes(bytes)
}
