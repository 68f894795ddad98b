//! What the page asks its worker, and the answers, which are ready to show: the page knows no GLSL and no SPIR-V.
//!
//! A question holds all that its answer depends on, so any number of pages and embeds can share one worker, and a
//! restarted worker has lost nothing. Both sides are always of one build, so this is not a stored format.

mod assist;
mod bulk;
mod compile;
mod inspect;
mod listing;
mod picture;
mod text;

pub use assist::*;
pub use bulk::*;
pub use compile::*;
pub use inspect::*;
pub use listing::*;
pub use picture::*;
pub use text::*;
pub use triptych_inputs::{Control, Controls, TextureControl};
pub use triptych_interp::{Band, Executed, Finding, FindingKind, Scope, Snapshot, Trace, Value};
pub use triptych_spirv::{ScalarKind, is_binary};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::rc::Rc;

pub trait Question: Clone + PartialEq + Into<Request> + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
    /// Of the questions that wait, the worker takes the lowest first. Typing waits for none from 2 on.
    const RANK: u8;
}

macro_rules! questions {
    ($($rank:literal $question:ident -> $answer:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum Request {
            $($question($question),)*
        }

        $(impl Question for $question {
            type Answer = $answer;
            const RANK: u8 = $rank;
        }

        impl From<$question> for Request {
            fn from(question: $question) -> Request {
                Request::$question(question)
            }
        })*
    };
}

questions! {
    0 Compile -> Compiled;
    1 Complete -> Vec<Completion>;
    1 Explain -> Option<Explanation>;
    1 ListOverloads -> Vec<Overload>;
    1 FindDefinition -> Option<Place>;
    1 Describe -> Option<Description>;
    1 Disassemble -> Listing;
    1 Reflect -> Vec<Table>;
    2 Lower -> Result<Rc<Lowered>, Refusal>;
    2 ListInputs -> Controls;
    2 Compare -> Comparison;
    3 Inspect -> Result<Trace, String>;
    3 Seek -> Snapshot;
    4 Paint -> Result<Band, Refusal>;
}

pub fn encode<T: Serialize>(message: &T) -> postcard::Result<Vec<u8>> {
    postcard::to_allocvec(message)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> postcard::Result<T> {
    postcard::from_bytes(bytes)
}
