//! The names and the contents of the files that glslc writes.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use triptych_compiler::Stage;

use super::flags::{Flags, Format, Product};
use crate::compile::output::make_escaped;

/// The name of an input's own output, in the working directory. A stage's suffix stays, and any other goes.
pub fn own_name(input: &Path, flags: &Flags) -> PathBuf {
    let name = Path::new(input.file_name().unwrap_or_default());
    let suffix = if flags.product == Product::Assembly { "spvasm" } else { "spv" };
    if stage_of_suffix(input).is_some() { name.with_added_extension(suffix) } else { name.with_extension(suffix) }
}

pub fn stage_of_suffix(input: &Path) -> Option<Stage> {
    Stage::from_suffix(input.extension()?.to_str()?)
}

/// `-` is standard output.
pub fn destination(input: &Path, flags: &Flags) -> PathBuf {
    flags.output.clone().unwrap_or_else(|| match flags.product {
        Product::Rule | Product::Source => "-".into(),
        Product::Assembly | Product::Modules => own_name(input, flags),
        Product::OneModule => "a.spv".into(),
    })
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = if path == Path::new("-") { std::io::stdout().write_all(bytes) } else { std::fs::write(path, bytes) };
    match written {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot open output file: '{}': {error}", path.display()))
        }
        _ => Ok(()),
    }
}

pub fn formatted(words: &[u32], format: Option<Format>) -> Vec<u8> {
    let row = |words: &[u32]| words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(",");
    let rows = || words.chunks(4).map(row).collect::<Vec<_>>().join(",\n");
    match format {
        None | Some(Format::Binary) => triptych_spirv::bytes_from_words(words),
        Some(Format::C) => format!("{{{}}}\n", rows()).into(),
        Some(Format::Numbers) => format!("{}\n", rows()).into(),
    }
}

/// The file that a rule is about. Under `-M`, `-o` names the rule's own file.
fn ruled_file(input: &Path, flags: &Flags) -> PathBuf {
    flags.output.clone().filter(|_| flags.product != Product::Rule).unwrap_or_else(|| own_name(input, flags))
}

pub fn rule_file(input: &Path, flags: &Flags) -> PathBuf {
    flags.rule_file.clone().unwrap_or_else(|| ruled_file(input, flags).with_added_extension("d"))
}

pub fn rule(input: &Path, included: &BTreeSet<String>, flags: &Flags) -> String {
    let target = flags.rule_target.clone().unwrap_or_else(|| make_escaped(&ruled_file(input, flags)));
    let sources: Vec<String> = [input].into_iter().chain(included.iter().map(Path::new)).map(make_escaped).collect();
    format!("{target}: {}\n", sources.join(" "))
}
