//! The compilers. Each gives the CPU seconds of one compile, as the mean of some runs, or `None` if it refuses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use naga::back::spv;
use naga::front::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use triptych_bench::cpu_seconds;
use triptych_compiler::{Dialect, Options, Source, Stage};

use crate::workloads::Shader;

fn timed(runs: u32, mut compile: impl FnMut() -> bool) -> Option<f64> {
    let mut accepted = true;
    let seconds = cpu_seconds(runs, || accepted &= compile());
    accepted.then_some(seconds)
}

pub fn triptych(shader: &Shader, runs: u32) -> Option<f64> {
    let mut options = Options::default();
    (options.dialect, options.target) = (Some(shader.dialect), Some(shader.target));
    (options.relaxed, options.source_map) = (shader.relaxed, false);
    let units = [Source::new("shader", &shader.text).with_stage(shader.stage)];
    timed(runs, || triptych_compiler::compile(&units, &options, &mut |_| None).modules.is_ok())
}

pub fn naga(shader: &Shader, runs: u32) -> Option<f64> {
    let options = glsl::Options::from(match shader.stage {
        Stage::Vertex => naga::ShaderStage::Vertex,
        Stage::Fragment => naga::ShaderStage::Fragment,
        Stage::Compute => naga::ShaderStage::Compute,
        _ => return None,
    });
    let compile = || {
        let module = glsl::Frontend::default().parse(&options, &shader.text).ok()?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).ok()?;
        spv::write_vec(&module, &info, &spv::Options::default(), None).ok()
    };
    std::panic::catch_unwind(|| timed(runs, || compile().is_some())).ok()?
}

/// `shaderc.c`, which times itself. It is a process of its own, so that its crash is only a refusal.
pub struct Shaderc {
    program: String,
    child: Option<Child>,
}

impl Shaderc {
    pub fn new(program: String) -> Shaderc {
        Shaderc { program, child: None }
    }

    pub fn time(&mut self, shader: &Shader, runs: u32) -> Option<f64> {
        let start = || Command::new(&self.program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let child = self.child.get_or_insert_with(|| start().expect("bench/run builds the shaderc program"));
        let Shader { text, stage, dialect, target, relaxed } = shader;
        let vulkan = if *dialect == Dialect::Vulkan { target.vulkan.into() } else { -1 };
        let (stage, relaxed) = (*stage as u8, u8::from(*relaxed));
        let request = format!("{runs} {stage} {vulkan} {} {relaxed} {}\n{text}", target.spirv, text.len());
        let mut reply = String::new();
        _ = child.stdin.as_mut()?.write_all(request.as_bytes());
        _ = BufReader::new(child.stdout.as_mut()?).read_line(&mut reply);
        if reply.is_empty() {
            _ = self.child.take()?.wait();
        }
        reply.trim().parse().ok()
    }
}
