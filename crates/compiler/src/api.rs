//! What goes into a compile and what comes out.

use crate::{ChannelKind, Diagnostic, Dialect, File, Location, Resources, ShadertoyPass, Stage, Switches, Target};

/// One source unit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// `None` takes the stage that the text's built-ins and layouts imply.
    pub stage: Option<Stage>,
    /// The name and text of a file that is read first, as part of this unit: Shadertoy's Common tab.
    pub common: Option<(&'a str, &'a str)>,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Source { name, text, stage: None, common: None }
    }

    pub fn with_stage(self, stage: Stage) -> Self {
        Source { stage: Some(stage), ..self }
    }
}

/// How to compile. The default suits pasted text: everything is inferred, and locations and bindings are assigned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// `None` infers the dialect from the first unit.
    pub dialect: Option<Dialect>,
    /// `None` takes the lowest target that the source needs.
    pub target: Option<Target>,
    /// In the Shadertoy dialect, `None` takes the first of `mainImage`, `mainCubemap` and `mainSound` that is defined.
    pub shadertoy_pass: Option<ShadertoyPass>,
    /// The kinds of `iChannel0` to `iChannel3`. `None` is guessed from how the source uses that channel.
    pub channels: [Option<ChannelKind>; 4],
    /// `-R`.
    pub relaxed: bool,
    /// `--aml`.
    pub auto_map_locations: bool,
    /// `--amb`.
    pub auto_map_bindings: bool,
    /// Directives that are read before the source, one a line: `-D`, `-U` and `-P`.
    pub preamble: String,
    /// What `-g` records of how the preamble came about, such as `define-macro A=1`.
    pub processes: Vec<String>,
    /// `--glsl-version`: a number to use in place of the `#version` line's.
    pub version: Option<u16>,
    /// `-e`: the entry point's name in the module. As in glslang, it needs `source_entry_point` too.
    pub entry_point: Option<String>,
    /// `--source-entrypoint`: its name in the source.
    pub source_entry_point: Option<String>,
    pub switches: Switches,
    pub resources: Resources,
    pub debug_info: DebugInfo,
    /// The arguments of the command, which `-gV` records.
    pub command_line: String,
    /// The folder that the command ran in, which `-gV` records.
    pub working_directory: String,
    /// `-w`.
    pub suppress_warnings: bool,
    /// Whether to fill [`Module::source_map`].
    pub source_map: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            dialect: None,
            target: None,
            shadertoy_pass: None,
            channels: [None; 4],
            relaxed: false,
            auto_map_locations: true,
            auto_map_bindings: true,
            preamble: String::new(),
            processes: Vec::new(),
            version: None,
            entry_point: None,
            source_entry_point: None,
            switches: Switches::empty(),
            resources: Resources::default(),
            debug_info: DebugInfo::Names,
            command_line: String::new(),
            working_directory: String::new(),
            suppress_warnings: false,
            source_map: true,
        }
    }
}

/// How much of the source the module keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugInfo {
    /// `-g0`.
    Stripped,
    Names,
    /// `-g`: the text and its line numbers too.
    Lines,
    /// `-gV`: lines, scopes, types and variables, as instructions of `NonSemantic.Shader.DebugInfo`.
    Scopes,
    /// `-gVS`: those, and the text.
    ScopesAndSource,
}

impl DebugInfo {
    pub(crate) fn has_lines(self) -> bool {
        self == DebugInfo::Lines || self.has_scopes()
    }

    pub(crate) fn has_scopes(self) -> bool {
        matches!(self, DebugInfo::Scopes | DebugInfo::ScopesAndSource)
    }
}

/// An `#include` to resolve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Include<'a> {
    /// What stands between the quotes or angle brackets.
    pub path: &'a str,
    /// The name of the including file.
    pub from: &'a str,
    /// Whether angle brackets were used.
    pub system: bool,
}

/// Gives the name and text of an included file, or `None` if there is no such file.
pub type Includer<'a> = dyn FnMut(Include<'_>) -> Option<(String, String)> + 'a;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// One module for each stage, or why there are none.
    pub modules: Result<Vec<Module>, Failure>,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that locations refer to. The first is the first source unit.
    pub files: Vec<File>,
    /// The dialect that was given or inferred.
    pub dialect: Dialect,
    /// The first unit's stage, given or inferred.
    pub stage: Stage,
    /// The target that was given or inferred.
    pub target: Target,
    /// In the Shadertoy dialect, the pass that was given or inferred.
    pub shadertoy_pass: Option<ShadertoyPass>,
    /// What follows `#pragma` on each such line that was read.
    pub pragmas: Vec<String>,
}

/// The phase that refused the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Compile,
    Link,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    pub stage: Stage,
    pub words: Vec<u32>,
    /// For each instruction in order, the text that gave it: an expression, a statement or a declared name.
    pub source_map: Vec<Option<Location>>,
}
