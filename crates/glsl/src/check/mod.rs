//! Turns the syntax tree of one unit into part of a [`Program`]: resolves names, checks types and folds constants.
//!
//! A fault is reported once. What it spoils gets [`Ty::Error`], which every later check lets through.

mod advice;
pub mod assist;
mod availability;
mod built_in;
mod declaration;
mod expression;
mod fixed_function;
mod invert_y;
mod relaxed;
mod scope;
mod shadertoy;
mod statement;
mod web;
mod webgl_limits;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::declaration::{Claims, Defaults};
use self::expression::Candidate;
use self::scope::{Scopes, Symbol};
use crate::config::Config;
use crate::diagnostic::Severity;
use crate::fold::Value;
use crate::hir::{ExprId, Features, FunctionId, List, Modes, Program, Unit, VariableId};
use crate::name::{Name, Names};
use crate::report::{Diagnostics, Report};
use crate::resources::Resources;
use crate::rules::{Offence, Rule};
use crate::syntax::Tree;
use crate::tokens::{Span, Tokens};
use crate::types::{Flags, Ty};
use crate::version::Version;

/// One parsed unit.
#[derive(Clone, Copy)]
pub struct Parsed<'a> {
    pub unit: Unit,
    pub tokens: &'a Tokens,
    pub tree: &'a Tree,
    /// The name of the function that runs first.
    pub entry_point: &'a str,
    pub resources: &'a Resources,
}

/// Adds a unit to the program.
pub fn check(
    parsed: Parsed<'_>,
    config: &Config,
    program: &mut Program,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) {
    let Parsed { unit, tokens, .. } = parsed;
    program.extensions = program.extensions.union(tokens.requested);
    program.version =
        program.version.filter(|version| version.number >= tokens.version.number).or(Some(tokens.version));
    let mut checker = Checker::new(parsed, config, program, names, diagnostics);
    checker.unit();
    checker.program.units.push((unit, tokens.version, checker.modes));
}

/// What to call, once, when the checker comes to a token.
type Observer<'a> = (u32, &'a mut dyn FnMut(&mut Checker<'_>));

struct Checker<'a> {
    config: &'a Config,
    resources: &'a Resources,
    version: Version,
    unit: Unit,
    tokens: &'a Tokens,
    tree: &'a Tree,
    entry_point: Name,
    program: &'a mut Program,
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    scopes: Scopes,
    /// The built-in variables met so far. Each is declared when it is first named.
    built_ins: FxHashMap<Name, Symbol>,
    overloads: FxHashMap<Name, SmallVec<[FunctionId; 2]>>,
    /// The built-in that last matched exactly, by its name and its first argument's type.
    recent_builtins: FxHashMap<(Name, Ty), Candidate>,
    /// Every flag that the unit has written so far, which spares the checks of those that it never does.
    written_flags: Flags,
    defaults: Defaults,
    modes: Modes,
    claims: Claims,
    /// The inputs and outputs whose outer size a layout of the stage gives.
    arrayed_io: Vec<VariableId>,
    /// The built-in ones that have been neither indexed nor redeclared.
    untouched_io: Vec<VariableId>,
    /// The scalars of each constant array that is kept as rows, and those rows.
    long_constants: Vec<(List<Value>, ExprId)>,
    /// The functions that have a prototype, in ESSL 100.
    prototyped: FxHashSet<FunctionId>,
    /// Which of Shadertoy's assertions has failed, once one is made.
    failed_assertion: Option<VariableId>,
    channels: shadertoy::Channels,
    body: Body,
    observer: Option<Observer<'a>>,
}

/// Where in a function's body the checker is.
#[derive(Default)]
struct Body {
    function: Option<FunctionId>,
    loops: u32,
    switches: u32,
    /// All the selections, loops and switches around it.
    branches: u32,
    has_returned: bool,
    returns_value: bool,
    interlock_calls: u32,
    /// The variables of the loops around it, in WebGL 1.
    loop_variables: Vec<VariableId>,
    /// Where `--invert-y` keeps a position while it negates its y.
    position: Option<VariableId>,
}

impl<'a> Checker<'a> {
    fn new(
        parsed: Parsed<'a>,
        config: &'a Config,
        program: &'a mut Program,
        names: &'a mut Names,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let Parsed { unit, tokens, tree, entry_point, resources } = parsed;
        Checker {
            entry_point: names.intern(entry_point),
            scopes: Scopes::new(names.len()),
            defaults: Defaults::new(config, tokens.version),
            version: tokens.version,
            config,
            resources,
            unit,
            tokens,
            tree,
            program,
            names,
            diagnostics,
            built_ins: FxHashMap::default(),
            overloads: FxHashMap::default(),
            recent_builtins: FxHashMap::default(),
            written_flags: Flags::empty(),
            modes: Modes::default(),
            claims: Claims::default(),
            arrayed_io: Vec::new(),
            untouched_io: Vec::new(),
            long_constants: Vec::new(),
            prototyped: FxHashSet::default(),
            failed_assertion: None,
            channels: shadertoy::Channels::default(),
            body: Body::default(),
            observer: None,
        }
    }

    /// Says that the scopes are now as they are at every token up to this one that is still to come.
    fn reach(&mut self, token: u32) {
        if let Some((_, observe)) = self.observer.take_if(|observer| observer.0 <= token) {
            observe(self);
        }
    }

    fn unit(&mut self) {
        self.settle_channels();
        self.read_pragmas();
        self.declare_for_extensions();
        for &item in &self.tree.items {
            self.reach(self.tree[item].span.start);
            if let Some(initializer) = self.declaration(item) {
                self.program.initializers.push((self.unit, initializer));
            }
        }
        self.reach(u32::MAX);
        self.add_shadertoy_main();
        self.declare_implicit_inputs();
        self.shrink_untouched_io();
        self.require_stage();
    }

    fn read_pragmas(&mut self) {
        for pragma in &self.tokens.pragmas {
            let words: SmallVec<[&str; 6]> = pragma.words.iter().map(String::as_str).collect();
            self.modes.features |= match words[..] {
                ["use_storage_buffer", ..] => Features::STORAGE_BUFFER_CLASS,
                ["use_vulkan_memory_model", ..] => Features::VULKAN_MEMORY_MODEL,
                ["use_variable_pointers", ..] => Features::VARIABLE_POINTERS,
                ["use_replicated_composites", ..] => Features::REPLICATED_COMPOSITES,
                ["promote_uint32_indices", ..] => Features::PROMOTED_INDICES,
                ["shader_64bit_indexing", ..] => Features::WIDE_INDICES,
                ["STDGL", "invariant", "(", "all", ..] => Features::INVARIANT_ALL,
                _ => Features::empty(),
            };
        }
    }

    #[cold]
    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.diagnostics.error(span, message)
    }

    /// Reports an error if there is a fault, and gives whether there is.
    fn error_if(&mut self, is_fault: bool, span: Span, message: &str) -> bool {
        if is_fault {
            self.error(span, message);
        }
        is_fault
    }

    /// Reports the first of these faults that is there, and gives whether there is one.
    fn error_if_any(&mut self, faults: &[(bool, &str)], span: Span) -> bool {
        faults.iter().any(|&(is_fault, message)| self.error_if(is_fault, span, message))
    }

    /// Reports an offence as the dialect judges it. There is no report where it is allowed.
    #[cold]
    fn offence(&mut self, offence: Offence, span: Span, message: impl Into<String>) -> Option<&mut Report> {
        let severity = offence.severity_under(self.config)?;
        let report = self.diagnostics.report(severity, span, message);
        Some(if offence.severity(self.config.dialect) == Some(severity) { report.beyond_glslang() } else { report })
    }

    fn tolerates(&self, offence: Offence) -> bool {
        offence.severity_under(self.config) != Some(Severity::Error)
    }

    fn follows(&self, rule: Rule) -> bool {
        self.config.dialect.follows(rule)
    }

    /// Gives what `check` reports the line of one token, as glslang does for a construct that may span several.
    fn on_line_of<T>(&mut self, token: u32, check: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.diagnostics.len();
        let result = check(self);
        self.diagnostics.since(first).iter_mut().for_each(|report| _ = report.on_line_of(token));
        result
    }

    /// As [`Self::on_line_of`], for only what would be on the line of `from`.
    fn moving_line(&mut self, from: u32, to: u32, check: impl FnOnce(&mut Self)) {
        let first = self.diagnostics.len();
        check(self);
        for report in self.diagnostics.since(first).iter_mut().filter(|report| report.is_on_line_of(from)) {
            report.on_line_of(to);
        }
    }

    fn spell(&self, ty: Ty) -> String {
        self.program.types.spell(ty, self.names)
    }

    fn text(&self, name: Name) -> &str {
        self.names.text(name)
    }
}
