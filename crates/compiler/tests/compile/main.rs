//! The compiler from outside. Tests of the emitted words ask glslang, so that no expected listing can go stale.

mod accidents;
mod code;
mod cooperative;
mod debug;
mod driver;
mod folding;
mod heaps;
mod images;
mod inference;
mod interface;
mod intrinsics;
mod lines;
mod rules;
mod source_map;
mod stages;
mod vectors;
mod vendors;
mod views;
mod web;

use std::io::Write;
use std::process::{Command, Stdio};

use triptych_compiler::{DebugInfo, Dialect, Options, Output, Source, Stage, Target, compile};
use triptych_spirv::listing;

fn compile_text(text: &str) -> Output {
    compile(&[Source::new("shader", text)], &Options::default(), &mut |_| None)
}

#[track_caller]
fn words_of(output: &Output) -> &[u32] {
    &output.modules.as_ref().unwrap_or_else(|_| panic!("{:#?}", output.diagnostics))[0].words
}

/// What a program prints, given this input.
#[track_caller]
fn pipe(program: &str, arguments: &[&str], input: &[u8]) -> String {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it"));
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{program}: {printed}{errors}");
    printed.into()
}

/// For the modules that glslang has no answer for.
#[track_caller]
fn valid_listing(text: &str) -> String {
    let output = compile_text(text);
    assert!(!output.dialect.is_vulkan());
    let bytes: Vec<u8> = words_of(&output).iter().flat_map(|word| word.to_le_bytes()).collect();
    pipe("spirv-val", &["--target-env", "opengl4.5", "-"], &bytes);
    listing::text(words_of(&output)).unwrap()
}

/// Holds the listing against glslang's, with and without `-g`: for OpenGL if `opengl`, and for each of these minor versions of Vulkan.
#[track_caller]
fn agrees_in(opengl: bool, vulkans: &[u8], stage: Stage, text: &str) {
    let text = if text.trim_start().starts_with("#version") {
        text.trim_start().into()
    } else {
        format!("#version 460\n{text}")
    };
    let clients = opengl.then_some(None).into_iter().chain(vulkans.iter().copied().map(Some));
    for (vulkan, has_lines) in
        clients.map(|client| (client, false)).chain(vulkans.last().map(|&last| (Some(last), true)))
    {
        let mut options = Options::default();
        options.debug_info = if has_lines { DebugInfo::Lines } else { DebugInfo::Names };
        options.dialect = Some(vulkan.map_or(Dialect::OpenGl, |_| Dialect::Vulkan));
        options.target = Some(vulkan.map_or(Target::default(), Target::vulkan));
        let output = compile(&[Source::new("stdin", &text).with_stage(stage)], &options, &mut |_| None);
        let ours = listing::text(words_of(&output)).unwrap();

        let client = vulkan.map_or("-G".into(), |minor| format!("-V --target-env vulkan1.{minor}"));
        let client = if has_lines { client + " -g" } else { client };
        let arguments = format!("--stdin -S {} {client} --aml --amb --quiet -H -o /dev/null", stage.suffix());
        let theirs = pipe("glslang", &arguments.split(' ').collect::<Vec<_>>(), text.as_bytes());
        // The header holds the generator, and the bound, which says least about a difference.
        let [ours, theirs] = [&ours, &theirs].map(|text| {
            let mut lines: Vec<_> = text.trim_end().lines().skip_while(|line| !line.starts_with("// Id's")).collect();
            lines.rotate_left(1);
            lines
        });
        ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "ours is left, under {client}"));
        assert_eq!(ours.len(), theirs.len());
    }
}

/// The text after `#version 460` and a line for each of these extensions, which are named without their `GL_`.
fn requiring(extensions: &str, text: &str) -> String {
    let lines: String = extensions.split_whitespace().map(|name| format!("#extension GL_{name} : require\n")).collect();
    format!("#version 460\n{lines}{text}")
}

/// Each line is put in place of the `@` in a compute shader, whose first error must then hold the words beside it.
#[track_caller]
fn refuses(frame: &str, lines: &[(&str, &str)]) {
    let mut options = Options::default();
    (options.dialect, options.target) = (Some(Dialect::Vulkan), Some(Target::vulkan(3)));
    let errors = |line| {
        let text = frame.replace('@', line);
        let output = compile(&[Source::new("shader", &text).with_stage(Stage::Compute)], &options, &mut |_| None);
        output.modules.is_err().then(|| output.diagnostics[0].message.clone())
    };
    assert_eq!(errors(""), None);
    for &(line, words) in lines {
        let error = errors(line);
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{line}: {error:?}");
    }
}

/// For Vulkan 1.0 and 1.3, since SPIR-V 1.3, 1.4 and 1.6 each change what is emitted.
#[track_caller]
fn agrees(stage: Stage, text: &str) {
    agrees_in(false, &[0, 3], stage, text);
}
