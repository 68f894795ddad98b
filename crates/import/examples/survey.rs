//! Usage: cargo run -p triptych-import --example survey FOLDER
//!
//! Imports every file of Shadertoy's JSON in a folder. It prints each refusal, each warning and each stand-in that no
//! program uses, and then the totals.

use std::collections::HashSet;
use std::error::Error;
use triptych_import::{Imported, shadertoy};
use triptych_scene::{Scene, TextureSource};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder of Shadertoy's JSON")?;
    let (mut whole, mut warned, mut refused) = (0, 0, 0);
    let mut used = HashSet::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let json = std::fs::read_to_string(entry.path())?;
        if !Scene::is_foreign_json(&json) {
            return Err(format!("{name} is not taken for Shadertoy's JSON").into());
        }
        match shadertoy::import(&json) {
            Ok(Imported { mut scene, warnings }) => {
                scene.check().map_err(|error| format!("{name}: {error}"))?;
                used.extend(scene.sources().into_iter().cloned());
                *(if warnings.is_empty() { &mut whole } else { &mut warned }) += 1;
                warnings.iter().for_each(|warning| println!("{name}: warning: {warning}"));
            }
            Err(error) => {
                refused += 1;
                println!("{name}: refused: {error}");
            }
        }
    }
    for source in TextureSource::media().filter(|source| !used.contains(source)) {
        println!("No program uses {}", source.name());
    }
    println!("{whole} whole, {warned} with warnings, {refused} refused");
    Ok(())
}
