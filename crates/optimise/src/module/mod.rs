//! What is done to the module as a whole, before and after its functions.

pub mod calls;
pub mod debug;
pub mod unused;
pub mod zero;
