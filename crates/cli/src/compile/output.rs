//! Writes modules, listings and the depfile.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use triptych_compiler::Module;
use triptych_spirv::listing;

use super::flags::Flags;

pub fn print(text: &str) -> Result<(), String> {
    match std::io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot print: {error}")),
        _ => Ok(()),
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    std::fs::write(path, bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// `inputs` names the files that were read.
pub fn write_modules<'a>(
    modules: &[Module],
    inputs: impl Iterator<Item = &'a str>,
    flags: &Flags,
) -> Result<(), String> {
    let mut paths = Vec::new();
    for Module { stage, words, .. } in modules {
        let path = flags.output.clone().unwrap_or_else(|| PathBuf::from(format!("{}.spv", stage.suffix())));
        if flags.hexadecimal || flags.variable_name.is_some() {
            write(&path, hexadecimal(words, flags.variable_name.as_deref()).as_bytes())?;
        } else {
            write(&path, &triptych_spirv::bytes_from_words(words))?;
        }
        paths.push(path);
        if flags.assembly {
            print(&listing::assembly_text(words).map_err(|error| error.to_string())?)?;
        } else if flags.listing {
            print(&listing::text(words).map_err(|error| error.to_string())?)?;
        }
    }
    let Some(depfile) = &flags.depfile else { return Ok(()) };
    let inputs: Vec<String> = inputs.map(|name| make_escaped(Path::new(name))).collect();
    let rules: String = paths.iter().map(|path| format!("{}: {}\n", make_escaped(path), inputs.join(" "))).collect();
    write(depfile, rules.as_bytes())
}

fn hexadecimal(words: &[u32], variable: Option<&str>) -> String {
    let row = |words: &[u32]| words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(",");
    let rows = words.chunks(8).map(row).collect::<Vec<_>>().join(",\n\t");
    let comment = concat!("\t// Triptych ", env!("CARGO_PKG_VERSION"));
    match variable {
        Some(name) => format!("{comment}\n\t #pragma once\nconst uint32_t {name}[] = {{\n\t{rows}\n}};\n"),
        None => format!("{comment}\n\t{rows}\n"),
    }
}

pub fn make_escaped(path: &Path) -> String {
    let mut escaped = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            ' ' | ':' | '#' | '[' | ']' | '\\' => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}
