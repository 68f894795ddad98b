//! The built-in functions, variables and constants, as static tables. Nothing here is built at start-up.

mod availability;
pub mod constants;
mod functions;
pub mod image;
mod index;
mod instruction;
mod signature;
pub mod variables;

pub use self::availability::*;
pub use self::functions::{Builtin, BuiltinId, Form};
pub use self::instruction::*;
pub use self::signature::{Mode, Parameter, Signature};
