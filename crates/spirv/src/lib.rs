//! SPIR-V as words: checked parsing, the grammar, and glslang's listing. It knows no GLSL.
//!
//! The enumerants of the `spirv` crate (`Decoration` and so on) are re-exported. [`Op`] is our own, because that crate
//! lacks the newest instructions.

mod error;
pub mod grammar;
pub mod listing;
mod module;
mod operands;
mod scalar;
mod small_float;
mod words;

pub use error::Error;
pub use grammar::{Class as OpClass, Kind as OperandKind, Op};
pub use module::{HEADER_WORDS, Instruction, MAX_BOUND, Module};
pub use operands::Operand;
pub use scalar::{Scalar, ScalarKind};
pub use small_float::Encoding;
pub use spirv::*;
pub use words::{bytes_from_words, is_binary, push_string, read_string, string_length, words_from_bytes};

/// The name of a type, a value, a block or a function. 0 is never one.
pub type Id = u32;
