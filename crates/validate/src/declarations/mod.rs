//! The rules for declaring types, constants and variables.

pub mod constants;
pub mod narrow;
pub mod types;
pub mod variables;
