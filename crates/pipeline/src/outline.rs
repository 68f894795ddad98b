//! A program's GLSL, as the reducer takes it apart.

use crate::glsl::{included, source};
use crate::options::{compiler_options, compiler_stage};
use triptych_compiler::outline::Outline;
use triptych_compiler::{Include, Source};
use triptych_glsl::preprocess::is_vs_code_directive;
use triptych_glsl::tokens::Span;
use triptych_glsl::types::Numeric;
use triptych_scene::Program;

/// The shader's own file, so that every location is in it.
fn alone(program: &Program) -> Source<'_> {
    let mut source = Source::new(&program.main().name, &program.main().text);
    source.stage = program.shader.stage.map(compiler_stage);
    source
}

pub fn outline(program: &Program) -> Outline {
    triptych_compiler::outline::outline(&alone(program), &compiler_options(program))
}

pub fn numeric_types(program: &Program) -> Vec<(Span, Numeric)> {
    triptych_compiler::outline::numeric_types(&alone(program), &compiler_options(program))
}

/// One text with Common, the includes and the macros written out. `None` if the preprocessor reports an error.
pub fn expand(program: &Program) -> Option<String> {
    let include = &mut |include: Include<'_>| included(program, include);
    let mut source = source(program);
    let mut options = compiler_options(program);
    let compiled = triptych_compiler::compile(&[source], &options, include);
    source.stage = Some(compiled.stage);
    options.dialect = Some(compiled.dialect);
    options.target = Some(compiled.target);
    let printed = triptych_compiler::preprocess(&source, &options, include).text?;

    // The preprocessor prints a pragma without its spaces, and Common before the `#version` line.
    let mut pragmas = compiled.pragmas.iter();
    let mut lines: Vec<String> = Vec::new();
    for line in printed.lines() {
        let (code, directive) = line.split_once('#').filter(|parts| !parts.0.contains('"')).unwrap_or((line, ""));
        lines.push(code.into());
        match directive.split(' ').next().unwrap_or_default() {
            "" | "line" => {}
            "version" => lines.insert(0, format!("#{directive}")),
            "pragma" => lines.push(format!("#pragma {}", pragmas.next()?)),
            name if is_vs_code_directive(name) => lines.push(format!("#{}", pragmas.next()?)),
            _ => lines.push(format!("#{directive}")),
        }
    }
    Some(lines.join("\n"))
}
