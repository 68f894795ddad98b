//! The model, on modules from our own compiler and from assembly text.

mod editing;
mod flow;
mod reading;
mod reflection;
mod scalar;

use std::io::Write;
use std::process::{Command, Stdio};

use triptych_compiler::{DebugInfo, Options, Source, Stage, compile};
use triptych_ir::{Id, Module};
use triptych_spirv::{bytes_from_words, listing};

const VARIED: &str = include_str!("../../../spirv/tests/shaders/varied.frag");

fn compiled(source: &str, debug_info: DebugInfo) -> Vec<u32> {
    let mut options = Options::default();
    options.debug_info = debug_info;
    let output = compile(&[Source::new("shader", source).with_stage(Stage::Fragment)], &options, &mut |_| None);
    output.modules.unwrap_or_else(|_| panic!("{:#?}", output.diagnostics)).remove(0).words
}

fn glsl(source: &str) -> Module {
    Module::read(&compiled(source, DebugInfo::Names)).unwrap()
}

/// A fragment shader whose entry point is `%1`, with `%2` for `void`, `%4` for `bool` and `%5` for `true`.
fn assembled(declarations: &str, body: &str) -> Vec<u32> {
    let text = format!(
        "OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Fragment %1 \"main\"
        OpExecutionMode %1 OriginUpperLeft
        {declarations}
        %2 = OpTypeVoid
        %3 = OpTypeFunction %2
        %4 = OpTypeBool
        %5 = OpConstantTrue %4
        %1 = OpFunction %2 None %3
        {body}
        OpFunctionEnd"
    );
    listing::read(&text).unwrap().words
}

fn id(number: u32) -> Id {
    Id::new(number).unwrap()
}

#[track_caller]
fn assert_valid(module: &Module) {
    let mut validator = Command::new("spirv-val").arg("-").stdin(Stdio::piped()).spawn().unwrap();
    validator.stdin.take().unwrap().write_all(&bytes_from_words(&module.to_words().unwrap())).unwrap();
    assert!(validator.wait().unwrap().success());
}
