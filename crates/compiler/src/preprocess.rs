//! Preprocessing alone, as with `-E`.

use triptych_glsl::config::Config;
use triptych_glsl::preprocess::{self, Input};
use triptych_glsl::version::Version;

use crate::{Diagnostic, Dialect, File, Include, Includer, Options, Source, Stage, Target};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preprocessed {
    /// Absent after an error.
    pub text: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that locations refer to.
    pub files: Vec<File>,
}

/// The text that `glslang -E` prints. Without a dialect, neither `VULKAN` nor `GL_SPIRV` is defined.
pub fn preprocess(unit: &Source<'_>, options: &Options, include: &mut Includer<'_>) -> Preprocessed {
    let version = options.version.map(|(number, _)| Version::new(number));
    let input = Input { name: unit.name, text: unit.text, preamble: &options.preamble, common: unit.common, version };
    let config = Config {
        stage: unit.stage.unwrap_or(Stage::Fragment),
        dialect: options.dialect.unwrap_or(Dialect::OpenGl),
        target: options.target.unwrap_or(Target::vulkan(4)),
        relaxed: options.relaxed,
        auto_map_locations: options.auto_map_locations,
        auto_map_bindings: options.auto_map_bindings,
    };
    let include = &mut |path: &str, from: &str, system| include(Include { path, from, system });
    let (text, diagnostics, files) = preprocess::print(&input, &config, options.dialect.is_none(), include);
    Preprocessed { text, diagnostics, files }
}
