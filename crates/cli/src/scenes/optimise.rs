//! `triptych optimise`.

use super::input::{SceneArgs, Wanted, describe_problem};
use super::output::{spare_inputs, write_file};
use std::path::PathBuf;
use triptych_pipeline::{build_unchecked, describe_location};

/// Write a module as Triptych's own optimiser leaves it
#[derive(clap::Args)]
pub struct Optimise {
    /// The module to write
    #[arg(short, value_name = "OUT.spv")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Optimise {
    pub fn run(self) -> Result<(), String> {
        if self.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("spv")) {
            return Err(format!("cannot write {}: a module's name ends in .spv", self.output.display()));
        }
        let (scene, inputs) = self.scene.assemble(Wanted::Picture)?;
        let program = scene.program(scene.shown_pass());
        let built = build_unchecked(&program);
        for problem in &built.problems {
            eprintln!("{}", describe_problem(&scene, &program, problem));
        }
        let name = &program.main().name;
        let words = built.words.ok_or_else(|| format!("{name} gives no SPIR-V"))?;
        let optimised = triptych_optimise::optimise(&words).map_err(|error| {
            let location = error.origin.and_then(|index| *built.source_map.get(index as usize)?);
            let place = location.and_then(|location| describe_location(&scene.files, location));
            format!("{}: {error}", place.as_ref().unwrap_or(name))
        })?;
        spare_inputs(&self.output, &inputs)?;
        write_file(&self.output, &triptych_spirv::bytes_from_words(&optimised.words))
    }
}
