//! A scene's options, to and from the compiler's.

use triptych_compiler::{self as compiler, ChannelKind, ShadertoyPass};
use triptych_scene::{Dialect, PassKind, Program, Resolved, Shape, Stage, Target};

pub(crate) fn compiler_options(program: &Program) -> compiler::Options {
    let options = &program.options;
    let mut out = compiler::Options::default();
    out.dialect = options.dialect.map(|dialect| compiler::Dialect::ALL[dialect as usize]);
    out.target = options.target.map(|Target { vulkan, spirv }| compiler::Target { vulkan, spirv });
    out.shadertoy_pass = match program.kind {
        // Whatever is pasted arrives in an image pass.
        PassKind::Image | PassKind::Compute => None,
        PassKind::Buffer => Some(ShadertoyPass::Buffer),
        PassKind::Cube => Some(ShadertoyPass::Cube),
        PassKind::Sound => Some(ShadertoyPass::Sound),
    };
    out.channels = program.channels.map(|shape| shape.map(channel_kind));
    out.relaxed = options.relaxed;
    out.entry_point = options.entry_point.clone();
    out.source_entry_point = out.entry_point.is_some().then(|| "main".into());
    for define in &options.defines {
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        out.preamble += &format!("#define {name} {value}").replace(['\n', '\r'], " ");
        out.preamble.push('\n');
        out.processes.push(format!("define-macro {define}"));
    }
    // Building the program reports a flag that cannot be read.
    _ = out.read_flags(options.debug_info.map_or("", |debug_info| debug_info.word()));
    _ = out.read_flags(&options.flags);
    out
}

fn channel_kind(shape: Shape) -> ChannelKind {
    match shape {
        Shape::Flat => ChannelKind::Flat,
        Shape::Cube => ChannelKind::Cube,
        Shape::Volume => ChannelKind::Volume,
    }
}

pub(crate) fn compiler_stage(stage: Stage) -> compiler::Stage {
    compiler::Stage::ALL[stage as usize]
}

pub(crate) fn resolved(program: &Program, output: &compiler::Output) -> Resolved {
    Resolved {
        stage: Stage::ALL[output.stage as usize],
        dialect: Dialect::ALL[output.dialect as usize],
        target: Target { vulkan: output.target.vulkan, spirv: output.target.spirv },
        kind: match output.shadertoy_pass {
            Some(ShadertoyPass::Cube) => PassKind::Cube,
            Some(ShadertoyPass::Sound) => PassKind::Sound,
            _ => program.kind,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scene_has_what_the_compiler_has_in_the_same_order() {
        let stages = Stage::ALL.iter().map(|stage| (stage.word(), stage.name()));
        assert!(stages.eq(compiler::Stage::ALL.map(|stage| (stage.suffix(), stage.name()))));
        assert!(
            Dialect::ALL.iter().map(|dialect| dialect.word()).eq(compiler::Dialect::ALL.map(compiler::Dialect::name))
        );
        for minor in 0..=4 {
            assert_eq!(Target::vulkan(minor).spirv, compiler::Target::vulkan(minor).spirv);
        }
    }
}
