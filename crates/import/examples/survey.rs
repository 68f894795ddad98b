//! Usage: cargo run --release -p triptych-import --example survey FOLDER [WGSL_FOLDER]
//!
//! Imports every file of Shadertoy's JSON in a folder, and compiles and lowers each of its passes. It prints each refusal,
//! each warning and each stand-in that no program uses, and then the totals.

use std::collections::HashSet;
use std::error::Error;
use triptych_import::{Imported, shadertoy};
use triptych_lower::{Options, lower_specialized};
use triptych_pipeline::{Severity, describe_location};
use triptych_scene::{Scene, TextureSource};

/// The WGSL of a pass, or why there is none.
fn wgsl(scene: &Scene, pass: usize) -> Result<String, String> {
    let built = triptych_pipeline::build(&scene.program(pass));
    if let Some(error) = built.problems.iter().find(|problem| problem.severity == Severity::Error) {
        let place = error.location.and_then(|location| describe_location(&scene.files, location));
        return Err(format!("not compiled: {}: {}", place.unwrap_or_default(), error.message));
    }
    let lowered = lower_specialized(&built.words.unwrap_or_default(), &Options::default(), &scene.inputs(pass));
    lowered.map(|program| program.wgsl).map_err(|error| format!("not lowered: {error}"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder of Shadertoy's JSON")?;
    let wgsl_folder = std::env::args_os().nth(2).map(std::path::PathBuf::from);
    let (mut whole, mut warned, mut refused) = (0, 0, 0);
    let (mut passes, mut refused_passes) = (0, 0);
    let mut used = HashSet::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let json = std::fs::read_to_string(entry.path())?;
        if !Scene::is_foreign_json(&json) {
            return Err(format!("{name} is not taken for Shadertoy's JSON").into());
        }
        let Imported { mut scene, warnings } = match shadertoy::import(&json) {
            Ok(imported) => imported,
            Err(error) => {
                refused += 1;
                println!("{name}: refused: {error}");
                continue;
            }
        };
        scene.check().map_err(|error| format!("{name}: {error}"))?;
        used.extend(scene.sources().into_iter().cloned());
        *(if warnings.is_empty() { &mut whole } else { &mut warned }) += 1;
        warnings.iter().for_each(|warning| println!("{name}: warning: {warning}"));
        for (index, pass) in scene.passes.iter().enumerate() {
            passes += 1;
            match (wgsl(&scene, index), &wgsl_folder) {
                (Ok(wgsl), Some(folder)) => std::fs::write(folder.join(format!("{name}-{index}.wgsl")), wgsl)?,
                (Ok(_), None) => {}
                (Err(why), _) => {
                    refused_passes += 1;
                    println!("{name}: {} is {why}", pass.name);
                }
            }
        }
    }
    for source in TextureSource::media().filter(|source| !used.contains(source)) {
        println!("No program uses {}", source.name());
    }
    println!("Programs: {whole} whole, {warned} with warnings, {refused} refused");
    println!("Passes: {passes}, of which {refused_passes} have no WGSL");
    Ok(())
}
