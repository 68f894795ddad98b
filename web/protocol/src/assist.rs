//! What the compiler knows about one position in the source, also while that has errors.

use crate::{Position, Range};
use serde::{Deserialize, Serialize};
use triptych_scene::Program;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub program: Program,
    pub file: u32,
    pub position: Position,
}

/// All that may stand at the cursor. The editor filters it by what has been typed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Complete(pub Cursor);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    pub label: String,
    /// Its type or signature.
    pub detail: String,
    /// Whether the user declared it, which ranks it above the language's own names.
    pub is_declared: bool,
}

/// What the name or expression at the cursor is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Explain(pub Cursor);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub range: Range,
    /// Its declaration or type, in GLSL.
    pub code: String,
    /// What it folds to.
    pub value: Option<String>,
}

/// The overloads of the call around the cursor, the likeliest first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListOverloads(pub Cursor);

/// One overload, split at the parameter that the cursor is in: `float dot(vec2 x, `, `vec2 y` and `)`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Overload {
    pub before: String,
    pub active: String,
    pub after: String,
}

/// Where the name at the cursor is declared.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindDefinition(pub Cursor);
