//! Which files a scene's shaders include.

use serde::{Deserialize, Serialize};
use triptych_scene::{Program, Scene};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListIncludes(pub Vec<Program>);

impl ListIncludes {
    pub fn of(scene: &Scene) -> ListIncludes {
        let shaders = scene.passes.iter().flat_map(|pass| pass.shaders.iter().map(move |shader| (pass, *shader)));
        ListIncludes(shaders.map(|(pass, shader)| scene.program_of(pass, shader)).collect())
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Includes {
    /// The indices of the files that are read.
    pub read: Vec<u32>,
    pub missing: Vec<MissingInclude>,
}

/// The two names that a file could have.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MissingInclude {
    /// In the folder of the file that includes it.
    pub beside: String,
    /// As it is written.
    pub path: String,
}

/// Which of these texts define an entry point.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindShaders(pub Vec<String>);
