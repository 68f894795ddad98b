//! The GLSL front end: source text in, a checked and folded tree out. It builds no SPIR-V.

pub mod config;
pub mod diagnostic;
pub mod extension;
pub mod lex;
pub mod limits;
pub mod name;
pub mod preprocess;
pub mod report;
pub mod source;
pub mod syntax;
pub mod tokens;
pub mod version;
