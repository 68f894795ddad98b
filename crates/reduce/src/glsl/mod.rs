//! Makes GLSL smaller. The syntax tree says where the parts are, an edit replaces their text, and `format` lays the
//! tokens out again. So nothing here has to know every kind of node.

mod constants;
mod edit;
pub mod expressions;
pub mod format;
pub mod inline;
pub mod items;
pub mod lists;
pub mod pieces;
mod source;
pub mod statements;
pub mod text;

pub use edit::{Edit, in_order};
pub use source::Source;
