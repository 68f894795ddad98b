//! The GLSL front end: source text in, a checked and folded tree out. It builds no SPIR-V.

pub mod config;
pub mod diagnostic;
