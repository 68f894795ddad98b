//! The modules that a sweep starts from.

use std::path::{Path, PathBuf};

use triptych_compiler::{Dialect, Options, Source, Stage, Target};
use triptych_spirv::words_from_bytes;

use crate::Result;

#[derive(Clone)]
pub struct Specimen {
    pub name: String,
    pub words: Vec<u32>,
    /// As `spirv-val` names it.
    pub environment: String,
}

const USUAL_FLAGS: &str = "--target-env vulkan1.3";

/// Each path is a folder with a `cases.tsv`, a shader, or a module. A module's name may give its environment, as
/// `blur.vulkan1.1.spv` does.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Specimen>> {
    let mut specimens = Vec::new();
    for path in paths {
        if path.is_dir() {
            specimens.extend(read_conformance(path)?);
        } else if path.extension().is_some_and(|extension| extension == "spv") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let start = [".vulkan1.", ".spv1.", ".opengl4."].into_iter().filter_map(|start| name.rfind(start)).max();
            let environment = start.map_or("vulkan1.3", |start| &name[start + 1..]).to_string();
            specimens.push(Specimen { name, words: words_from_bytes(&std::fs::read(path)?)?, environment });
        } else {
            specimens.push(compile_file(path, USUAL_FLAGS)?);
        }
    }
    Ok(specimens)
}

fn read_conformance(folder: &Path) -> Result<Vec<Specimen>> {
    let mut specimens = Vec::new();
    for row in std::fs::read_to_string(folder.join("cases.tsv"))?.lines() {
        if let [shader, "core" | "khronos" | "vendor", flags, _] = row.split('\t').collect::<Vec<_>>()[..] {
            match compile_file(&folder.join("shaders").join(shader), flags) {
                Ok(specimen) => specimens.push(specimen),
                Err(error) => eprintln!("left out: {error}"),
            }
        }
    }
    Ok(specimens)
}

fn compile_file(path: &Path, flags: &str) -> Result<Specimen> {
    let text = String::from_utf8_lossy(&std::fs::read(path)?).into_owned();
    let stage = path.extension().and_then(|suffix| Stage::from_suffix(suffix.to_str()?));
    compile(&path.to_string_lossy(), &text, stage.unwrap_or(Stage::Fragment), flags)
}

/// `flags` are glslang's. Locations and bindings are always mapped.
pub fn compile(name: &str, text: &str, stage: Stage, flags: &str) -> Result<Specimen> {
    let mut options = Options::default();
    let mut target = Target::vulkan(0);
    options.auto_map_locations = true;
    options.auto_map_bindings = true;
    for flag in flags.split_whitespace() {
        match flag.as_bytes() {
            b"-V" => options.dialect = Some(Dialect::Vulkan),
            b"-G" => options.dialect = Some(Dialect::OpenGl),
            b"-R" => options.relaxed = true,
            [start @ .., minor] if start == b"vulkan1." => target = Target::vulkan(minor - b'0'),
            [start @ .., minor] if start == b"spirv1." => target.spirv = minor - b'0',
            _ => {}
        }
    }
    options.target = Some(target);
    let environment = match (options.dialect, target.vulkan, target.spirv) {
        (Some(Dialect::OpenGl), ..) => "opengl4.5".into(),
        (_, 1, 4) => "vulkan1.1spv1.4".into(),
        (_, minor, _) => format!("vulkan1.{minor}"),
    };

    let output = triptych_compiler::compile(&[Source::new(name, text).with_stage(stage)], &options, &mut |include| {
        let path = Path::new(include.from).with_file_name(include.path);
        Some((path.to_string_lossy().into_owned(), std::fs::read_to_string(path).ok()?))
    });
    let cause = output.diagnostics.last().map(|diagnostic| diagnostic.message.as_str()).unwrap_or_default();
    let words = output.modules.map_err(|_| format!("{name}: {cause}"))?.swap_remove(0).words;
    Ok(Specimen { name: name.into(), words, environment })
}
