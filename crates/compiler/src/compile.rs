//! The whole road from text to modules.

use triptych_glsl::config::Config;
use triptych_glsl::hir::Program;
use triptych_glsl::link::link;
use triptych_glsl::report::Diagnostics;
use triptych_glsl::source::Sources;
use triptych_glsl::tokens::{Span, Tokens};

use crate::check::{Checked, check};
use crate::emit::{Input, emit};
use crate::{Diagnostic, Dialect, Failure, Includer, Location, Module, Options, Output, Severity, Source};

/// Compiles source units, and links those of each stage into one module.
///
/// ```
/// use triptych_compiler::{Dialect, Options, Source, compile};
///
/// let text = "void mainImage(out vec4 color, vec2 place) { color = vec4(sin(iTime)); }";
/// let output = compile(&[Source::new("pulse.frag", text)], &Options::default(), &mut |_| None);
/// assert_eq!(output.dialect, Dialect::Shadertoy);
/// assert_eq!(output.modules.unwrap()[0].words[0], 0x0723_0203);
/// ```
pub fn compile(units: &[Source<'_>], options: &Options, include: &mut Includer<'_>) -> Output {
    let Checked { first, mut stages, all_tokens, mut reports, names, sources } = check(units, options, include);

    let has_errors = |reports: &[Diagnostics]| reports.iter().any(Diagnostics::has_errors);
    let mut failure = has_errors(&reports).then_some(Failure::Compile);
    if failure.is_none() {
        stages.sort_by_key(|stage| stage.0.stage);
        link(&mut stages, options.entry_point_in_source(), &options.resources, &names, &mut reports);
        failure = has_errors(&reports).then_some(Failure::Link);
    }
    let finish = |(report, tokens): (Diagnostics, &Tokens)| report.finish(tokens, &sources, &names);
    let mut diagnostics: Vec<Diagnostic> = reports.into_iter().zip(&all_tokens).flat_map(finish).collect();
    diagnostics.retain(|diagnostic| options.wants(diagnostic));

    let module = |(config, program): &(Config, Program)| {
        let assembled = emit(Input { program, config, options, names: &names, sources: &sources, units: &all_tokens });
        if assembled.overflowed {
            let message = "one instruction would need more than the 65,535 words that SPIR-V allows it";
            diagnostics.push(Diagnostic::without_place(Severity::Error, message.into()));
            return Err(Failure::Link);
        }
        let source_map = locate(&assembled.origins.unwrap_or_default(), &all_tokens, &sources);
        Ok(Module { stage: config.stage, words: assembled.words, source_map })
    };
    let modules = failure.map_or_else(|| stages.iter().map(module).collect(), Err);
    let pragmas = all_tokens.into_iter().flat_map(|tokens| tokens.pragmas).map(|pragma| pragma.text).collect();
    let Config { dialect, stage, target, .. } = first;
    let shadertoy_pass = (dialect == Dialect::Shadertoy).then_some(first.shadertoy_pass);
    Output { modules, diagnostics, files: sources.into_files(), dialect, stage, target, shadertoy_pass, pragmas }
}

/// The origins count tokens through all the units in turn.
fn locate(origins: &[Span], units: &[Tokens], sources: &Sources) -> Vec<Option<Location>> {
    let place = |&origin: &Span| {
        let mut span = Some(origin).filter(|span| span.start < span.end)?;
        for tokens in units {
            let count = tokens.list.len() as u32;
            if span.start < count {
                return Some(tokens.location(span, sources));
            }
            span = Span { start: span.start - count, end: span.end - count };
        }
        None
    };
    origins.iter().map(place).collect()
}
