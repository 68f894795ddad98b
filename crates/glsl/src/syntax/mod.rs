//! The parser. It knows no symbols, and always gives a tree, with error nodes where it reported something.
//!
//! After a syntax error the parser sees only the end of input. Every rule then returns what it has, up to the
//! nearest statement, member or declaration, which skips to a safe token and goes on.

mod argument;
mod declaration;
mod expression;
mod literal;
mod parser;
mod statement;
mod tree;
mod type_name;

pub(crate) use expression::binary_operator;
pub use parser::parse;
pub(crate) use parser::parse_fragment;
pub use tree::*;
pub use type_name::{Dim, Edition, Family, Opaque, OpaqueClass, Scalar, TypeName, YUV_SAMPLER};
