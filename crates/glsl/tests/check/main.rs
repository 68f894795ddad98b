//! Tests of the checker and the linker.
//!
//! A line that ends in `// error: TEXT` or `// warning: TEXT` must give one such diagnostic that holds the text, and no
//! other line may give any. A line `+NAME` stands for `#extension GL_NAME : enable`.

mod assist;
mod blocks;
mod built_ins;
mod diagnostics;
mod dialects;
mod expressions;
mod functions;
mod layouts;
mod linking;
mod relaxed;
mod stages;
mod statements;
mod variables;

use triptych_glsl::check::Parsed;
use triptych_glsl::config::{Config, Dialect, Stage, Target};
use triptych_glsl::diagnostic::{Diagnostic, Severity};
use triptych_glsl::hir::{Program, Unit, Variable};
use triptych_glsl::name::Names;
use triptych_glsl::preprocess::{Input, preprocess};
use triptych_glsl::report::Diagnostics;
use triptych_glsl::source::Sources;
use triptych_glsl::syntax::parse;
use triptych_glsl::types::Slot;
use triptych_glsl::version::Version;

/// A stage's suffix, then any of: a dialect, `relaxed`, `manual` for no `--aml --amb`, and `old` for Vulkan 1.0.
fn config(options: &str) -> Config {
    let words = || options.split(' ');
    let has = |word| words().any(|other| other == word);
    Config {
        stage: words().find_map(Stage::from_suffix).unwrap(),
        dialect: words().find_map(Dialect::from_name).unwrap_or(Dialect::Vulkan),
        target: Target::vulkan(if has("old") { 0 } else { 3 }),
        relaxed: has("relaxed"),
        auto_map_locations: !has("manual"),
        auto_map_bindings: !has("manual"),
        shadertoy_pass: Default::default(),
        channels: Default::default(),
        switches: Default::default(),
        keeps_scopes: false,
    }
}

/// Without a `#version` line of its own, a text is version 460, or what a browser makes it.
fn input<'a>(name: &'a str, text: &'a str, config: &Config) -> Input<'a> {
    let version = (!text.contains("#version") && !config.dialect.is_web()).then(|| Version::new(460));
    Input { name, text, version, ..Input::default() }
}

struct Linked {
    stages: Vec<(Config, Program)>,
    names: Names,
    /// For each unit.
    diagnostics: Vec<Vec<Diagnostic>>,
}

/// Checks units in the order of their stages, and links them if they have no errors.
fn build(units: &[(&str, &str)]) -> Linked {
    let (mut names, mut sources) = (Names::default(), Sources::default());
    let (mut stages, mut all_tokens, mut reports) = (Vec::<(Config, Program)>::new(), Vec::new(), Vec::new());
    for (unit, &(options, text)) in (0..).map(Unit).zip(units) {
        let spell = |line: &str| match line.trim().strip_prefix('+').filter(|name| name.starts_with(char::is_uppercase))
        {
            Some(extension) => format!("#extension GL_{extension} : enable\n"),
            None => format!("{line}\n"),
        };
        let (config, text) = (config(options), text.lines().map(spell).collect::<String>());
        let mut report = Diagnostics::default();
        let tokens = preprocess(
            &input("t", &text, &config),
            &config,
            &mut |_, _, _| None,
            &mut names,
            &mut sources,
            &mut report,
        );
        let tree = parse(&tokens, &names, &mut report);
        if stages.last().is_none_or(|last| last.0.stage != config.stage) {
            stages.push((config, Program::default()));
        }
        let parsed = Parsed { unit, tokens: &tokens, tree: &tree, entry_point: "main", resources: &Default::default() };
        triptych_glsl::check::check(parsed, &config, &mut stages.last_mut().unwrap().1, &mut names, &mut report);
        all_tokens.push(tokens);
        reports.push(report);
    }
    if !reports.iter().any(Diagnostics::has_errors) {
        triptych_glsl::link::link(&mut stages, "main", &Default::default(), &names, &mut reports);
    }
    let diagnostics =
        reports.into_iter().zip(&all_tokens).map(|(report, tokens)| report.finish(tokens, &sources, &names)).collect();
    Linked { stages, names, diagnostics }
}

/// A diagnostic without a line is expected on the first.
#[track_caller]
fn check_all(units: &[(&str, &str)]) -> Linked {
    let linked = build(units);
    for ((_, text), diagnostics) in units.iter().zip(&linked.diagnostics) {
        let mut given: Vec<(u32, String)> = diagnostics
            .iter()
            .map(|found| (found.reported_at.as_ref().map_or(1, |at| at.1), describe(found)))
            .collect();
        for (number, line) in (1..).zip(text.lines()) {
            let Some((kind, words)) = line.split_once("// ").and_then(|(_, mark)| mark.split_once(": ")) else {
                continue;
            };
            let found = given
                .iter()
                .position(|(at, message)| *at == number && message.starts_with(kind) && message.contains(words));
            given.remove(found.unwrap_or_else(|| panic!("not reported: {}\nleft: {given:#?}", line.trim())));
        }
        assert!(given.is_empty(), "not expected: {given:#?}");
    }
    linked
}

fn describe(diagnostic: &Diagnostic) -> String {
    let kind = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
    let notes: String = diagnostic.notes.iter().map(|note| format!(" ({})", note.message)).collect();
    format!("{kind}: {}{notes}", diagnostic.message)
}

/// One unit, which gets an empty `main` if it has none.
#[track_caller]
fn check(options: &str, text: &str) -> Linked {
    check_all(&[(options, &format!("{text}\n{}", if text.contains("main") { "" } else { "void main() {}" }))])
}

impl Linked {
    /// That of the last stage.
    fn program(&self) -> &Program {
        &self.stages.last().unwrap().1
    }

    /// By its name, or by its block's.
    #[track_caller]
    fn variable(&self, name: &str) -> &Variable {
        let (program, name) = (self.program(), self.names.get(name));
        let block =
            |variable: &Variable| program.types.as_struct(variable.ty).filter(|found| found.block.is_some())?.name;
        program
            .variables
            .values()
            .find(|variable| name.is_some() && (variable.name == name || block(variable) == name))
            .unwrap()
    }

    #[track_caller]
    fn ty(&self, name: &str) -> String {
        self.program().types.spell(self.variable(name).ty, &self.names)
    }

    /// A number of each variable's layout, with `-` for none.
    fn numbers(&self, slot: Slot, names: &str) -> String {
        spell_numbers(names.split(' ').map(|name| self.variable(name).qualifiers.layout.get(slot)))
    }

    fn member_numbers(&self, slot: Slot, block: &str) -> String {
        spell_numbers(
            self.program()
                .types
                .members(self.variable(block).ty)
                .iter()
                .map(|member| member.qualifiers.layout.get(slot)),
        )
    }

    fn members(&self, block: &str) -> String {
        let members = self.program().types.members(self.variable(block).ty).iter();
        members.map(|member| self.names.text(member.name)).collect::<Vec<_>>().join(" ")
    }
}

fn spell_numbers(numbers: impl Iterator<Item = Option<u32>>) -> String {
    numbers.map(|number| number.map_or("-".into(), |number| number.to_string())).collect::<Vec<_>>().join(" ")
}
