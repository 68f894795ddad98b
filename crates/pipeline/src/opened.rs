//! Programs that are SPIR-V already.

use crate::{Built, Form};
use triptych_scene::Program;
use triptych_spirv::{Error, Module, words_from_bytes};

pub(crate) fn binary(program: &Program, bytes: &[u8]) -> Built {
    let read = || -> Result<_, Error> {
        let words = words_from_bytes(bytes)?;
        Module::parse(&words)?;
        Ok(words)
    };
    match read() {
        Ok(words) => Built { words: Some(words), ..Built::empty(Form::Binary, program) },
        Err(error) => Built::failed(Form::Binary, program, error.to_string(), None),
    }
}
