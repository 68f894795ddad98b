//! A module as text: glslang's numbered listing (`glslang -H`) and the syntax of `spirv-dis`, each written and read.

mod assembly;
mod describe;
mod literal;
mod numbered;
mod page;
mod read;
mod spelling;
mod summaries;

pub use describe::{Description, constant_value, describe};
pub use page::{Listing, Role, Row, Span};
pub use read::{Note, ReadError, Reading, is_listing, read};

use crate::{Error, Module};
use page::Page;

/// The text of `glslang -H`.
pub fn text(words: &[u32]) -> Result<String, Error> {
    Ok(numbered::write(&Module::split(words)?, Page::plain(words)).into_text())
}

/// The text of `spirv-dis` and `glslang --spirv-dis`.
pub fn assembly_text(words: &[u32]) -> Result<String, Error> {
    Ok(assembly::write(&Module::split(words)?, Page::plain(words)).into_text())
}

impl Listing {
    /// The listing of `glslang -H`.
    pub fn numbered(module: &Module<'_>) -> Listing {
        numbered::write(module, Page::marked(module.words())).into_listing()
    }

    /// The listing of `spirv-dis`.
    pub fn assembly(module: &Module<'_>) -> Listing {
        assembly::write(module, Page::marked(module.words())).into_listing()
    }
}
