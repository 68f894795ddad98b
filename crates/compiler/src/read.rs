//! Preprocesses and parses each unit, and settles what the options leave open.

use triptych_glsl::config::Config;
use triptych_glsl::name::Names;
use triptych_glsl::preprocess::{Input, preprocess};
use triptych_glsl::report::Diagnostics;
use triptych_glsl::source::Sources;
use triptych_glsl::syntax::{Tree, parse};
use triptych_glsl::tokens::Tokens;
use triptych_glsl::version::Version;

use crate::{Diagnostic, Dialect, Include, Includer, Options, Severity, Source, Stage, Target, infer};

pub struct Reader<'a, 'b> {
    pub names: Names,
    pub sources: Sources,
    options: &'a Options,
    include: &'a mut Includer<'b>,
    /// `None` if it is to be inferred from the text.
    dialect: Option<Dialect>,
    /// The first unit decides the dialect and the target of all.
    first: Option<Config>,
}

pub struct Read {
    pub config: Config,
    pub tokens: Tokens,
    pub tree: Tree,
    pub diagnostics: Diagnostics,
}

impl Options {
    pub(crate) fn config(&self, stage: Stage, dialect: Dialect, target: Target) -> Config {
        let Options { relaxed, auto_map_locations, auto_map_bindings, channels, switches, .. } = *self;
        let shadertoy_pass = self.shadertoy_pass.unwrap_or_default();
        Config {
            stage,
            dialect,
            target,
            relaxed,
            auto_map_locations,
            auto_map_bindings,
            shadertoy_pass,
            channels,
            switches,
            keeps_scopes: self.debug_info.has_scopes(),
        }
    }

    pub(crate) fn entry_point_in_source(&self) -> &str {
        self.source_entry_point.as_deref().unwrap_or("main")
    }

    pub(crate) fn wants(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity == Severity::Error || !self.suppress_warnings
    }

    pub(crate) fn input<'a>(&'a self, source: &Source<'a>) -> Input<'a> {
        let version = self.version.map(Version::new);
        Input { name: source.name, text: source.text, preamble: &self.preamble, common: source.common, version }
    }
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(options: &'a Options, dialect: Option<Dialect>, include: &'a mut Includer<'b>) -> Self {
        Reader { names: Names::default(), sources: Sources::default(), options, dialect, include, first: None }
    }

    pub fn first_config(&self) -> Config {
        let (dialect, target) = (self.dialect.unwrap_or(Dialect::Vulkan), self.options.target.unwrap_or_default());
        self.first.unwrap_or(self.options.config(Stage::Fragment, dialect, target))
    }

    /// Inference needs preprocessed text, and preprocessing depends on the result. So a wrong guess is read again.
    pub fn read(&mut self, source: &Source<'_>) -> Read {
        let input = self.options.input(source);
        let dialect = self.first.map(|first| first.dialect).or(self.dialect);
        let target = self.first.map(|first| first.target).or(self.options.target);
        let guess = self.options.config(
            source.stage.unwrap_or(Stage::Fragment),
            dialect.unwrap_or_else(|| infer::likely_dialect(&input)),
            target.unwrap_or(Target::vulkan(4)),
        );
        let mut read = self.read_as(&input, guess);
        let config = Config {
            stage: source.stage.unwrap_or_else(|| infer::stage(&read.tree, &self.names)),
            dialect: dialect.unwrap_or_else(|| infer::dialect(&read, &self.names)),
            ..guess
        };
        if config != guess {
            if self.first.is_none() {
                self.sources = Sources::default();
            }
            read = self.read_as(&input, config);
        }
        read.config.target = target.unwrap_or_else(|| infer::target(&read.tokens));
        if config.dialect == Dialect::Shadertoy && self.options.shadertoy_pass.is_none() {
            read.config.shadertoy_pass = infer::shadertoy_pass(&read.tree, &self.names).unwrap_or_default();
        }
        self.first.get_or_insert(read.config);
        read
    }

    fn read_as(&mut self, input: &Input<'_>, config: Config) -> Read {
        let mut diagnostics = Diagnostics::default();
        let include = &mut |path: &str, from: &str, system| (self.include)(Include { path, from, system });
        let tokens = preprocess(input, &config, include, &mut self.names, &mut self.sources, &mut diagnostics);
        let tree = parse(&tokens, &self.names, &mut diagnostics);
        Read { config, tokens, tree, diagnostics }
    }
}
