//! From a scene's program to SPIR-V, whether it is GLSL, a listing or a binary. The command and the worker share it.

mod assist;
mod command;
mod glsl;
mod opened;
mod options;
pub mod pair;

pub use assist::assist;
pub use command::command_line;
pub use glsl::{build_glsl, gather_includes, visit_includes};
pub use opened::listing as build_listing;
pub use triptych_compiler::assist::Insight;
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
    /// For each instruction, the text that gave it. Empty for a binary.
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

pub fn build(program: &Program) -> Built {
    build_unless_listing(program).unwrap_or_else(|| build_listing(program))
}

/// The two halves of [`build`] can be linked apart, so that the page fetches the readers of listings on first use.
pub fn build_unless_listing(program: &Program) -> Option<Built> {
    match &program.main().module {
        Some(bytes) => Some(opened::binary(bytes)),
        None if is_listing(&program.main().text) => None,
        None => Some(glsl::build(program)),
    }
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
