//! The bounds that keep any input within time, memory and the wasm stack. All are far above real shaders.

/// Bytes of source in one compile, counting a file each time it is included.
pub const SOURCE_BYTES: usize = 16 << 20;
/// Bytes in one name, number or string.
pub const TOKEN_BYTES: usize = 1024;
/// Files open at once through `#include`.
pub const INCLUDE_DEPTH: usize = 64;
/// `#include` lines read in one unit.
pub const INCLUDES: usize = 10_000;
/// Tokens that the macros of one unit read as arguments or produce.
pub const EXPANDED_TOKENS: usize = 4 << 20;
/// Macro calls inside the arguments of macro calls, and operators inside operators in an `#if`.
pub const PREPROCESSOR_NESTING: usize = 200;
/// Statements, brackets and structs inside one another. Four `else if`s count as one level.
pub const NESTING: usize = 256;
/// Operators between an expression's root and its deepest operand, as in `a + b + c + …`.
pub const EXPRESSION_HEIGHT: usize = 1024;
/// Errors reported for one unit, and warnings likewise.
pub const DIAGNOSTICS: usize = 1000;
