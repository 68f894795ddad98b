//! Tests of everything before the checker.

mod directives;
mod lexing;
mod limits;
mod macros;
mod parsing;
mod recovery;

use triptych_glsl::config::{Config, Dialect, Stage, Target};
use triptych_glsl::diagnostic::{Diagnostic, Severity};
use triptych_glsl::name::Names;
use triptych_glsl::preprocess::{Input, preprocess};
use triptych_glsl::report::Diagnostics;
use triptych_glsl::source::Sources;
use triptych_glsl::syntax::{Tree, parse};
use triptych_glsl::tokens::Tokens;

struct Unit {
    names: Names,
    sources: Sources,
    tokens: Tokens,
    tree: Tree,
    diagnostics: Vec<Diagnostic>,
}

fn config(dialect: Dialect) -> Config {
    let (stage, target) = (Stage::Fragment, Target::default());
    Config {
        stage,
        dialect,
        target,
        relaxed: false,
        auto_map_locations: true,
        auto_map_bindings: true,
        shadertoy_pass: Default::default(),
        channels: Default::default(),
        switches: Default::default(),
        keeps_scopes: false,
    }
}

fn read_input(input: &Input, dialect: Dialect, and_parse: bool) -> Unit {
    let (mut names, mut sources, mut diagnostics) = (Names::default(), Sources::default(), Diagnostics::default());
    let include = &mut |path: &str, _: &str, _| {
        let text = match path {
            "two lines.h" => "first\n@ second",
            "self.h" => "#include \"self.h\"",
            _ => return None,
        };
        Some((path.to_string(), text.to_string()))
    };
    let tokens = preprocess(input, &config(dialect), include, &mut names, &mut sources, &mut diagnostics);
    let tree = if and_parse { parse(&tokens, &names, &mut diagnostics) } else { Tree::default() };
    let diagnostics = diagnostics.finish(&tokens, &sources, &names);
    Unit { names, sources, tokens, tree, diagnostics }
}

/// Without a `#version` line of its own, a text is version 450, and keeps its line numbers.
fn read(text: &str, dialect: Dialect, and_parse: bool) -> Unit {
    let version = (!text.contains("#version") && !dialect.is_web()).then(|| triptych_glsl::version::Version::new(450));
    read_input(&Input { name: "t", text, version, ..Input::default() }, dialect, and_parse)
}

fn preprocessed(text: &str) -> Unit {
    read(text, Dialect::Vulkan, false)
}

fn parsed(text: &str) -> Unit {
    read(text, Dialect::Vulkan, true)
}

impl Unit {
    fn errors(&self) -> Vec<String> {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        errors.map(|error| format!("{}: {}", error.reported_at.as_ref().map_or(0, |at| at.1), error.message)).collect()
    }

    /// Each error must start as the one in its place does.
    #[track_caller]
    fn has_errors(&self, expected: &[&str]) -> &Self {
        let errors = self.errors();
        let matches = errors.len() == expected.len() && errors.iter().zip(expected).all(|(a, b)| a.starts_with(b));
        assert!(matches, "got {errors:#?}, expected {expected:#?}");
        self
    }

    fn spelt(&self) -> String {
        let words: Vec<&str> = self.tokens.list.iter().map(|token| token.text(&self.names)).collect();
        words.join(" ").trim_end().to_string()
    }
}

#[track_caller]
fn expands(text: &str, expected: &str) {
    assert_eq!(preprocessed(text).has_errors(&[]).spelt(), expected);
}
