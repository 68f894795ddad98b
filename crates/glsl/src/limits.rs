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
/// Scalars in all the constants of one program, counting those that folding makes on the way.
pub const CONSTANT_SCALARS: usize = 8 << 20;
/// Scalars in one constant: a table of 512 by 512 `vec4`s.
pub const ONE_CONSTANT_SCALARS: u32 = 1 << 20;
/// Parts that one SPIR-V instruction can make a composite of.
pub const COMPOSITE_PARTS: u32 = 65_532;
/// Scalars in an array or struct that is compared, or built when the shader runs, which may take an instruction for each.
pub const AGGREGATE_SCALARS: u32 = 65_000;
/// Structs within structs, and likewise the dimensions of an array.
pub const TYPE_DEPTH: u32 = 32;
/// Members of a struct or block, counting those of the structs within it.
pub const STRUCT_FIELDS: u32 = 16_000;
/// Functions with one name.
pub const OVERLOADS: usize = 256;
/// Samplers in one struct that `-R` makes separate variables of.
pub const SPLIT_SAMPLERS: usize = 4096;

/// The components of a long or cooperative vector. Each takes a word wherever a scalar is spread over it.
pub const VECTOR_COMPONENTS: u32 = 4096;
