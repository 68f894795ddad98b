//! What an editor asks about one place in the source, which may have errors.
//!
//! The unit is checked as usual, and when the checker comes to the cursor it is asked with its scopes as they then are.
//! The expressions around the cursor are parsed on their own, so a statement that is half written does not hide them.

mod complete;
mod constructor;
mod explain;
mod macro_call;
mod signature;
mod surroundings;

use self::surroundings::Surroundings;
use super::{Checker, Parsed};
use crate::config::Config;
use crate::diagnostic::Location;
use crate::hir::{Program, Unit};
use crate::name::Names;
use crate::report::Diagnostics;
use crate::resources::Resources;
use crate::source::Sources;
use crate::syntax::Tree;
use crate::tokens::Tokens;

#[derive(Debug, Default)]
pub struct Insight {
    /// All that may stand at the cursor, whatever has been typed of it.
    pub completions: Vec<Completion>,
    pub explanation: Option<Explanation>,
    /// Those of the call around the cursor, the likeliest first.
    pub overloads: Vec<Overload>,
}

#[derive(Debug)]
pub struct Completion {
    pub label: String,
    /// Its type or signature.
    pub detail: String,
    /// Whether the source declares it.
    pub is_declared: bool,
}

/// What the name or expression at the cursor is.
#[derive(Debug)]
pub struct Explanation {
    pub location: Location,
    /// Its declaration or its type, in GLSL.
    pub code: String,
    /// What it folds to.
    pub value: Option<String>,
    pub definition: Option<Location>,
}

/// A signature, split at the parameter that the cursor is in.
#[derive(Debug)]
pub struct Overload {
    pub before: String,
    pub active: String,
    pub after: String,
}

/// The cursor is at the byte `offset` of one of the files in `sources`.
pub fn assist(
    tokens: &Tokens,
    mut tree: Tree,
    config: &Config,
    names: &mut Names,
    sources: &Sources,
    (file, offset): (u32, u32),
) -> Insight {
    let around = Surroundings::new(tokens, &mut tree, names, sources, file, offset);
    let mut insight = Insight::default();
    let mut ask = |checker: &mut Checker<'_>| {
        insight.completions = checker.completions(&around);
        insight.overloads = checker.overloads_around(&around);
        insight.explanation = checker.explain_use(&around);
    };
    let (mut program, mut diagnostics) = (Program::default(), Diagnostics::default());
    let parsed = Parsed { unit: Unit(0), tokens, tree: &tree, entry_point: "main", resources: &Resources::default() };
    let mut checker = Checker::new(parsed, config, &mut program, names, &mut diagnostics);
    checker.observer = Some((around.token, &mut ask));
    checker.unit();
    let declared = checker.explain_macro(&around).or_else(|| checker.explain_declaration(&around));
    let operation = checker.explain_operation(&around);
    let overloads = checker.macro_overload(&around).map_or(insight.overloads, |overload| vec![overload]);
    Insight { explanation: declared.or(insight.explanation).or(operation), overloads, completions: insight.completions }
}
