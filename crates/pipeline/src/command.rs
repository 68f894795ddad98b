//! The command that gives a program's listing in a terminal.

use crate::Built;
use triptych_scene::{COMMON_FILE, Dialect, PassKind, Program, Resolved, Role, Shape, Target};

/// glslang's command, or ours for the web dialects and for Common, which glslang lacks.
/// `None` unless the program is GLSL, and for a Shadertoy pass whose text does not say all that it is compiled with.
pub fn command_line(program: &Program, built: &Built) -> Option<String> {
    let Resolved { stage, dialect, target, .. } = built.resolved?;
    let has_deep_channel = program.channels.iter().flatten().any(|shape| *shape != Shape::Flat);
    if dialect == Dialect::Shadertoy && (program.kind == PassKind::Buffer || has_deep_channel) {
        return None;
    }
    let options = &program.options;
    let mut words: Vec<String> = Vec::new();
    let mut add = |more: &[&str]| words.extend(more.iter().map(|word| quote(word)));
    match dialect {
        _ if program.common().is_some() => add(&["triptych", "--dialect", dialect.word(), "--common", COMMON_FILE]),
        Dialect::Vulkan => add(&["glslang", "-V", "--aml", "--amb"]),
        Dialect::OpenGl => add(&["glslang", "-G", "--aml", "--amb"]),
        _ => add(&["triptych", "--dialect", dialect.word()]),
    }
    let implied = Target::vulkan(if dialect == Dialect::Vulkan { target.vulkan } else { 0 });
    if implied.vulkan > 0 {
        add(&["--target-env", &format!("vulkan1.{}", implied.vulkan)]);
    }
    if target.spirv != implied.spirv {
        add(&["--target-env", &format!("spirv1.{}", target.spirv)]);
    }
    if options.relaxed {
        add(&["-R"]);
    }
    if let Some(name) = &options.entry_point {
        add(&["-e", name, "--source-entrypoint", "main"]);
    }
    if let Some(debug_info) = options.debug_info {
        add(&[debug_info.word()]);
    }
    options.flags.split_ascii_whitespace().for_each(|word| add(&[word]));
    for define in &options.defines {
        add(&[&format!("-D{define}")]);
    }
    if program.files.iter().flatten().any(|file| file.role == Role::Include) {
        add(&["-I."]);
    }
    let name = &program.main().name;
    add(&["-S", stage.word(), "-H", &if name.starts_with('-') { format!("./{name}") } else { name.clone() }]);
    Some(words.join(" "))
}

/// For a POSIX shell. The words can come from a stranger's link.
fn quote(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=./,+:".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
