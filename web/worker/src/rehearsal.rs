//! What the page asks on the way to a shader's first picture. The build asks the same, to learn which code is rare.

use std::collections::BTreeMap;
use triptych_protocol::{Compile, ListInputs, Lower, Question, Run, encode};
use triptych_scene::{Inputs, Scene, View};

/// `None` if the shader has errors.
pub fn first_requests(source: String) -> Option<[Vec<u8>; 3]> {
    let compile = Compile { program: Scene::new("shader.glsl", source).program(0) };
    let module = crate::compile::compile(&compile)?.module?;
    let words = module.words.clone();
    let lower = Lower {
        words: words.clone(),
        is_kernel: false,
        show: None,
        specialisation: BTreeMap::new(),
        textures: BTreeMap::new(),
        vertex: None,
    };
    let inputs = Inputs { parameters: module.parameters.clone(), ..Inputs::default() };
    let run = Run { words, zeroed_globals: module.zeroed_globals, inputs, view: View::default(), size: [1, 1] };
    Some([request(&compile)?, request(&lower)?, request(&ListInputs { run })?])
}

fn request(question: &impl Question) -> Option<Vec<u8>> {
    encode(&question.to_request().ok()?).ok()
}
