//! The GLSL front end: source text in, a checked and folded tree out. It builds no SPIR-V.

pub mod builtins;
pub mod check;
pub mod config;
pub mod diagnostic;
pub mod extension;
pub mod fold;
pub mod hir;
pub mod lex;
pub mod limits;
pub mod link;
pub mod name;
pub mod preprocess;
pub mod report;
pub mod resources;
pub mod rules;
pub mod source;
pub mod syntax;
pub mod tokens;
pub mod types;
pub mod version;
