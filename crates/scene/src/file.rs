//! The scene's source files.

use crate::Bytes;
use crate::sparse::sparse;
use serde::{Deserialize, Serialize};

/// The name that a new [`Role::Common`] file gets, after Shadertoy's tab.
pub const COMMON: &str = "Common";
/// The name under which that file is saved.
pub const COMMON_FILE: &str = "Common.glsl";

sparse! {
    #[derive(Eq, Hash)]
    pub struct File {
        /// Its path, as `#include` names it.
        pub name: String,
        pub role: Role,
        /// GLSL. A shader may also be a glslang listing.
        pub text: String,
        /// A shader that is an opened `.spv` file has this. Its text is then only the source that the module embeds.
        pub module: Option<Bytes>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It is the shader of one pass or more, and other shaders cannot include it.
    #[default]
    Shader,
    /// It is read before every shader. A scene has at most one.
    Common,
    /// It is read where a shader includes it.
    Include,
}

impl File {
    pub fn new(role: Role, name: impl Into<String>, text: impl Into<String>) -> File {
        File { name: name.into(), role, text: text.into(), module: None }
    }

    /// `path` as seen from the folder of the file `from`.
    pub fn path_beside(from: &str, path: &str) -> String {
        let mut parts: Vec<&str> = from.split('/').collect();
        parts.pop();
        for part in path.split('/') {
            match part {
                "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        if path.starts_with('/') { path.into() } else { parts.join("/") }
    }

    /// What stands in where an index names no file.
    pub(crate) fn empty() -> &'static File {
        static EMPTY: File = File { name: String::new(), role: Role::Shader, text: String::new(), module: None };
        &EMPTY
    }
}
