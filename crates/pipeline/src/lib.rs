//! From a scene's program to SPIR-V, whether it is GLSL, a listing or a binary. The command and the worker share it.

mod assist;
mod command;
mod embedded;
mod glsl;
mod opened;
mod options;
pub mod outline;
pub mod pair;
mod validation;

pub use assist::assist;
pub use command::command_line;
pub use embedded::embedded_source;
pub use glsl::{build_glsl, gather_includes, visit_includes};
pub use opened::build as build_opened;
pub use triptych_compiler::assist::{Insight, defines_entry_point};
pub use triptych_compiler::{Include, Location, Severity};

use triptych_scene::{File, Parameter, Program, Resolved};
use triptych_spirv::listing::is_listing;

/// What a program turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Glsl,
    Listing,
    Binary,
}

/// The `file` of each [`Location`] in here is an index into the scene's files.
#[derive(Clone, Debug)]
pub struct Built {
    pub form: Form,
    /// `None` if there is an error among the problems.
    pub words: Option<Vec<u32>>,
    /// For each instruction, the text that gave it. For a binary, the line of the source that it embeds.
    pub source_map: Vec<Option<Location>>,
    pub problems: Vec<Problem>,
    /// `None` unless the program is GLSL. A link stores these in place of each `auto`.
    pub resolved: Option<Resolved>,
    /// For the pass's [`triptych_scene::Inputs`].
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub location: Option<Location>,
    pub notes: Vec<(String, Option<Location>)>,
    /// The missing extension or version, by which repeated reports can be grouped.
    pub missing: Option<String>,
    /// The index of the define that is at fault, among those of the options.
    pub define: Option<u32>,
}

/// A listing or a binary that is not valid gives its faults, and no words.
pub fn build(program: &Program) -> Built {
    let mut built = build_unchecked(program);
    if built.form != Form::Glsl && built.validate(None).is_some_and(|report| !report.can_run()) {
        built.words = None;
    }
    built
}

/// Gives the words of any module that can be read.
pub fn build_unchecked(program: &Program) -> Built {
    build_if_glsl(program).unwrap_or_else(|| build_opened(program))
}

/// The two halves of [`build_unchecked`] can be linked apart, so that the page fetches the second on first use.
pub fn build_if_glsl(program: &Program) -> Option<Built> {
    let main = program.main();
    (main.module.is_none() && !is_listing(&main.text)).then(|| glsl::build(program))
}

impl Built {
    /// Whether globals and outputs start at zero, as they do in the web's dialects.
    pub fn zeroes_globals(&self, program: &Program) -> bool {
        let dialect = self.resolved.map(|resolved| resolved.dialect).or(program.options.dialect);
        dialect.is_some_and(|dialect| dialect.zeroes_globals())
    }

    fn empty(form: Form) -> Built {
        Built {
            form,
            words: None,
            source_map: Vec::new(),
            problems: Vec::new(),
            resolved: None,
            parameters: Vec::new(),
        }
    }

    fn failed(form: Form, message: String, location: Option<Location>) -> Built {
        Built { problems: vec![Problem::new(Severity::Error, message, location)], ..Built::empty(form) }
    }
}

impl Problem {
    fn new(severity: Severity, message: String, location: Option<Location>) -> Problem {
        Problem { severity, message, location, notes: Vec::new(), missing: None, define: None }
    }
}

/// `NAME:LINE:COLUMN`, as a terminal links it.
pub fn describe_location(files: &[File], location: Location) -> Option<String> {
    let file = files.get(location.file as usize)?;
    let before = file.text.get(..location.start as usize)?;
    let column = before.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
    Some(format!("{}:{}:{column}", file.name, before.matches('\n').count() + 1))
}
