//! The source as glslc reads it: where includes are found, what `-E` prints, and `#pragma shader_stage`.

use std::collections::BTreeSet;
use std::path::Path;

use triptych_compiler::{Include, Stage};

use super::flags::stage_named;
use crate::text;

/// glslc reads this line before every source.
pub const INCLUDE_EXTENSION: &str = "#extension GL_GOOGLE_include_directive : enable\n";

/// Finds a file in quotes beside the one that includes it, and any file in the `-I` directories.
pub struct Includes<'a> {
    directories: &'a [String],
    pub found: BTreeSet<String>,
}

impl<'a> Includes<'a> {
    pub fn new(directories: &'a [String]) -> Self {
        Includes { directories, found: BTreeSet::new() }
    }

    pub fn resolve(&mut self, include: Include<'_>) -> Option<(String, String)> {
        let beside = &include.from[..include.from.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let directories =
            (!include.system).then_some(beside).into_iter().chain(self.directories.iter().map(String::as_str));
        let (name, bytes) = directories
            .map(|directory| Path::new(directory).join(include.path))
            .find_map(|path| std::fs::read(&path).ok().map(|bytes| (path.display().to_string(), bytes)))?;
        self.found.insert(name.clone());
        Some((name, text::decode(&bytes)))
    }
}

/// The preprocessor's text as `-E` lays it out. A text that includes others needs the extension that names their lines.
pub fn laid_out(preprocessed: &str, name: &str, has_includes: bool) -> String {
    let body = preprocessed.split_once(INCLUDE_EXTENSION).map_or(preprocessed, |parts| parts.1);
    let body = body.strip_suffix('\n').unwrap_or(body);
    if !has_includes {
        return body.into();
    }
    let version = body.lines().find(|line| line.starts_with("#version"));
    let (version, body) =
        version.map_or((String::new(), body.into()), |line| (format!("{line}\n"), body.replacen(line, "", 1)));
    format!("{version}{INCLUDE_EXTENSION}#line 1 \"{name}\"\n{body}")
}

/// The stage that the pragmas of a preprocessed text give, or the place and the message of a fault in them.
pub fn stage_of_pragmas(text: &str, name: &str) -> Result<Option<Stage>, (String, String)> {
    let (mut file, mut number, mut found) = (name, 0u32, None);
    for line in text.lines() {
        number = number.wrapping_add(1);
        if let Some(rest) = line.strip_prefix("#line ") {
            let (next, named) = rest.split_once(' ').unwrap_or((rest, file));
            number = next.parse().unwrap_or(number).wrapping_sub(1);
            file = named.trim_matches('"');
        } else if let Some(rest) = line.strip_prefix("#pragma shader_stage") {
            let (word, place) = (rest.trim_matches(['(', ')']), format!("{file}:{number}"));
            let Some(stage) = stage_named(word) else { return Err((place, format!("there is no stage '{word}'"))) };
            if *found.get_or_insert(stage) != stage {
                return Err((place, format!("an earlier '#pragma shader_stage' names another stage than '{word}'")));
            }
        }
    }
    Ok(found)
}
