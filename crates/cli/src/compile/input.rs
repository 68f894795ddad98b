//! Reads the source units and the files that they include.

use std::io::{Read, Write};
use std::path::Path;

use triptych_compiler::{Include, Source, Stage};

use super::flags::Flags;
use crate::{limits, text};

pub struct Unit {
    name: String,
    text: String,
    stage: Option<Stage>,
    /// The name and text of the file that is read first.
    common: Option<(String, String)>,
}

impl Unit {
    pub fn source(&self) -> Source<'_> {
        let mut source = Source::new(&self.name, &self.text);
        source.stage = self.stage;
        source.common = self.common.as_ref().map(|(name, text)| (name.as_str(), text.as_str()));
        source
    }
}

pub fn read_units(flags: &Flags) -> Result<Vec<Unit>, String> {
    let common = flags.common.as_ref().map(|path| match std::fs::read(path) {
        Ok(bytes) => Ok((path.display().to_string(), text::decode(&bytes))),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    });
    let common = common.transpose()?;
    let unit = |name: String, read: &dyn Fn() -> std::io::Result<Vec<u8>>| {
        let stage = stage_of(&name, flags)?;
        let bytes = read().map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Unit { name, text: text::decode(&bytes), stage, common: common.clone() })
    };
    if flags.stdin {
        let read = || {
            let mut bytes = Vec::new();
            std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        };
        return Ok(vec![unit("stdin".into(), &read)?]);
    }
    flags.files.iter().map(|path| unit(path.display().to_string(), &|| std::fs::read(path))).collect()
}

/// A name that is no limit is passed over with a warning, as in glslang.
pub fn read_limits(path: &Path) -> Result<Vec<(String, i32)>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let limits = limits::parse(&text::decode(&bytes)).map_err(|error| format!("{}: {error}", path.display()))?;
    for (name, _) in limits.iter().filter(|limit| !limits::exists(&limit.0)) {
        _ = writeln!(std::io::stderr(), "WARNING: {}: there is no limit {name}", path.display());
    }
    Ok(limits)
}

fn stage_of(name: &str, flags: &Flags) -> Result<Option<Stage>, String> {
    let suffix = name.strip_suffix(".glsl").unwrap_or(name).rsplit_once('.').map_or("", |parts| parts.1);
    match (suffix, flags.stage.or(Stage::from_suffix(suffix))) {
        ("hlsl", _) => Err(format!("{name}: Triptych does not compile HLSL")),
        (_, None) if !flags.infer_stage => Err(format!("the name '{name}' gives no stage: use -S, as in -S frag")),
        (_, stage) => Ok(stage),
    }
}

/// Finds included files as glslang does: beside the including file, then beside those that included it, then in
/// the `-I` directories.
pub struct Includes<'a> {
    flags: &'a Flags,
    /// Each file that was found, after the name of the file that included it.
    pub found: Vec<(String, String)>,
}

impl<'a> Includes<'a> {
    pub fn new(flags: &'a Flags) -> Self {
        Includes { flags, found: Vec::new() }
    }

    pub fn resolve(&mut self, include: Include<'_>) -> Option<(String, String)> {
        let includer = |name: &&str| self.found.iter().find(|found| found.1 == *name).map(|found| found.0.as_str());
        let chain = std::iter::successors(Some(include.from), includer).take(self.found.len() + 1);
        let local = chain.filter(|_| !include.system).filter_map(|name| Path::new(name).parent());
        let local = local.map(|directory| if directory.as_os_str().is_empty() { Path::new(".") } else { directory });
        let (name, bytes) =
            local.chain(self.flags.include_directories.iter().map(|path| path.as_path())).find_map(|directory| {
                // The name is spelt as glslang spells it, since `-g` puts it in the module.
                let is_absolute = Path::new(include.path).is_absolute();
                let name =
                    if is_absolute { include.path.into() } else { format!("{}/{}", directory.display(), include.path) };
                let name = name.replace('\\', "/");
                std::fs::read(&name).ok().map(|bytes| (name, bytes))
            })?;
        self.found.push((include.from.into(), name.clone()));
        Some((name, text::decode(&bytes)))
    }
}
