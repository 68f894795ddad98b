//! The state, which one reducer changes, and all that follows from it.

mod build;
mod clock;
mod focus;
mod focusing;
mod frame;
mod loss;
mod marks;
mod mesh;
mod passes;
mod shared;
mod state;
mod texels;
mod workbench;

pub use build::{Build, use_builds};
pub use clock::Clock;
pub use focus::{Focus, Link, WHOLE_LINE};
pub use focusing::{FocusProvider, Focused, use_caret, use_focus};
pub use frame::{Frame, Reading, Ready, inspection, sound_pass};
pub use loss::Loss;
pub use marks::follow_edit;
pub use passes::PassAction;
pub use shared::Shared;
pub use state::{Action, Dispatch, LineShare, Panel, State, Tab};
pub use texels::decode;
pub use workbench::{Workbench, use_bench, use_workbench};
