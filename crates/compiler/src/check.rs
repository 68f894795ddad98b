//! Reads and checks all units, in the dialect that suits them.

use triptych_glsl::check::Parsed;
use triptych_glsl::config::Config;
use triptych_glsl::hir::{Program, Unit};
use triptych_glsl::name::Names;
use triptych_glsl::report::Diagnostics;
use triptych_glsl::source::Sources;
use triptych_glsl::tokens::Tokens;

use crate::read::{Read, Reader};
use crate::{Dialect, Includer, Options, Source};

pub struct Checked {
    /// What the first unit was read as.
    pub first: Config,
    pub stages: Vec<(Config, Program)>,
    /// For each unit.
    pub all_tokens: Vec<Tokens>,
    pub reports: Vec<Diagnostics>,
    pub names: Names,
    pub sources: Sources,
}

impl Checked {
    fn error_count(&self) -> usize {
        self.reports.iter().map(Diagnostics::error_count).sum()
    }

    /// The dialects that take more of OpenGL than the one that was inferred, the strictest first.
    fn looser_dialects(&self) -> &'static [Dialect] {
        match self.first.dialect {
            // Another dialect would hide an error under `#ifdef VULKAN` by skipping it.
            Dialect::Vulkan if self.first.relaxed || self.names.get("VULKAN").is_some() => &[],
            Dialect::Vulkan => &[Dialect::OpenGl, Dialect::Driver],
            Dialect::OpenGl => &[Dialect::Driver],
            _ => &[],
        }
    }
}

/// Much that only OpenGL has shows only as errors under Vulkan: `gl_VertexID`, `texture2D`, a variable named `sampler`.
/// So an inferred dialect gives way to a looser one in which the text has fewer errors.
pub fn check(units: &[Source<'_>], options: &Options, include: &mut Includer<'_>) -> Checked {
    let mut best = check_as(units, options, options.dialect, include);
    if options.dialect.is_some() || best.error_count() == 0 {
        return best;
    }
    for &dialect in best.looser_dialects() {
        let other = check_as(units, options, Some(dialect), include);
        if other.error_count() < best.error_count() {
            best = other;
        }
        if best.error_count() == 0 {
            break;
        }
    }
    best
}

fn check_as(units: &[Source<'_>], options: &Options, dialect: Option<Dialect>, include: &mut Includer<'_>) -> Checked {
    let mut reader = Reader::new(options, dialect, include);
    let mut stages: Vec<(Config, Program)> = Vec::new();
    let mut all_tokens = Vec::with_capacity(units.len());
    let mut reports = Vec::with_capacity(units.len());
    for (unit, source) in (0..u16::MAX).map(Unit).zip(units) {
        let Read { config, tokens, tree, mut diagnostics } = reader.read(source);
        let index = stages.iter().position(|stage| stage.0.stage == config.stage).unwrap_or_else(|| {
            stages.push((config, Program::sized_for(&tree)));
            stages.len() - 1
        });
        if !tokens.abandoned {
            let (entry_point, resources) = (options.entry_point_in_source(), &options.resources);
            let parsed = Parsed { unit, tokens: &tokens, tree: &tree, entry_point, resources };
            triptych_glsl::check::check(parsed, &config, &mut stages[index].1, &mut reader.names, &mut diagnostics);
        }
        all_tokens.push(tokens);
        reports.push(diagnostics);
    }
    Checked { first: reader.first_config(), stages, all_tokens, reports, names: reader.names, sources: reader.sources }
}
