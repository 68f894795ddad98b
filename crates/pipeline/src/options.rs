//! A scene's options, which are words, to and from the compiler's.

use triptych_compiler::{Dialect, Stage, Target};
use triptych_scene::Options;

/// The compiler's options and the stage, or a sentence about the word that it does not know.
pub fn compiler_options(options: &Options) -> Result<(triptych_compiler::Options, Option<Stage>), String> {
    let mut out = triptych_compiler::Options::default();
    out.dialect = choice("dialect", &options.dialect, Dialect::from_name, &Dialect::ALL.map(Dialect::name))?;
    out.target = choice("target", &options.target, parse_target, &["vulkan1.0 to vulkan1.4", "spirv1.0 to spirv1.6"])?;
    out.relaxed = options.relaxed;
    out.entry_point = options.entry_point.clone();
    out.source_entry_point = out.entry_point.is_some().then(|| "main".into());
    for define in &options.defines {
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        out.preamble += &format!("#define {name} {value}").replace(['\n', '\r'], " ");
        out.preamble.push('\n');
    }
    Ok((out, choice("stage", &options.stage, Stage::from_suffix, &Stage::ALL.map(Stage::suffix))?))
}

fn choice<T>(
    what: &str,
    word: &Option<String>,
    parse: fn(&str) -> Option<T>,
    known: &[&str],
) -> Result<Option<T>, String> {
    let unknown = |word| format!("`{word}` is not a {what}; the choices are auto, {}", known.join(", "));
    word.as_deref().filter(|word| *word != "auto").map(|word| parse(word).ok_or_else(|| unknown(word))).transpose()
}

fn parse_target(words: &str) -> Option<Target> {
    let (mut vulkan, mut spirv) = (0, None);
    for word in words.split_whitespace() {
        match word.split_once("1.").map(|(api, minor)| (api, minor.parse())) {
            Some(("vulkan", Ok(minor @ 0..=4))) => vulkan = minor,
            Some(("spirv", Ok(minor @ 0..=6))) => spirv = Some(minor),
            _ => return None,
        }
    }
    Some(Target { vulkan, spirv: spirv.unwrap_or(Target::vulkan(vulkan).spirv) })
}

pub(crate) fn spell_target(target: Target) -> String {
    let Target { vulkan, spirv } = target;
    if target == Target::vulkan(vulkan) {
        format!("vulkan1.{vulkan}")
    } else {
        format!("vulkan1.{vulkan} spirv1.{spirv}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_scene::{DIALECTS, STAGES, TARGETS};

    #[test]
    fn the_scene_offers_what_the_compiler_has() {
        assert_eq!(STAGES, Stage::ALL.map(|stage| (stage.suffix(), stage.name())));
        assert_eq!(DIALECTS, Dialect::ALL.map(Dialect::name));
        assert_eq!(TARGETS.map(|target| spell_target(parse_target(target).unwrap())), TARGETS);
    }

    #[test]
    fn an_unknown_word_is_named() {
        let options = Options { target: Some("vulkan1.9".into()), ..Options::default() };
        assert!(compiler_options(&options).unwrap_err().starts_with("`vulkan1.9` is not a target"));
    }
}
