//! The size of our results and the time that they take, beside `spirv-opt -O`.
//!
//! Our time is that of `optimise`, from words to words, with its validation. Theirs is that of the command without
//! validation, less that of the same command with no passes, so that starting, reading and writing cost them nothing.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use triptych_spirv::{Module, Op, bytes_from_words, words_from_bytes};

use crate::Result;
use crate::corpus::Specimen;

const ROUNDS: usize = 3;

/// Ours divided by theirs.
struct Ratios<'a> {
    name: &'a str,
    instructions: f64,
    code: f64,
    time: f64,
}

/// Also names the `shown` modules whose code is the longest beside theirs.
pub fn run(specimens: &[Specimen], shown: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut all = Vec::new();
    for specimen in specimens {
        all.extend(measure(specimen, folder.path())?);
    }
    all.sort_by(|one, other| other.code.total_cmp(&one.code));
    for ratios in all.iter().take(shown) {
        eprintln!("{:.2} times their code: {}", ratios.code, ratios.name);
    }
    let mean =
        |ratio: fn(&Ratios<'_>) -> f64| (all.iter().map(|each| ratio(each).ln()).sum::<f64>() / all.len() as f64).exp();
    println!("| Geometric mean over {} modules | Triptych ÷ `spirv-opt -O` |\n|---|---|", all.len());
    println!("| Instructions | {:.3} |", mean(|ratios| ratios.instructions));
    println!("| Instructions in functions | {:.3} |", mean(|ratios| ratios.code));
    println!("| Time | {:.3} |", mean(|ratios| ratios.time));
    Ok(())
}

/// The shortest of a few runs, with what the last gave.
fn time<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut run = || {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64(), result)
    };
    (1..ROUNDS).fold(run(), |(best, _), _| {
        let (seconds, result) = run();
        (best.min(seconds), result)
    })
}

/// `None` if `spirv-opt` fails on it, or if its time is lost in the noise.
fn measure<'a>(specimen: &'a Specimen, folder: &Path) -> Result<Option<Ratios<'a>>> {
    let (input, output) = (folder.join("in.spv"), folder.join("out.spv"));
    std::fs::write(&input, bytes_from_words(&specimen.words))?;
    let spirv_opt = |passes: &[&str]| {
        time(|| {
            Command::new("spirv-opt").args(passes).arg("--skip-validation").arg(&input).arg("-o").arg(&output).output()
        })
    };
    let (overhead, _) = spirv_opt(&[]);
    let (their_time, ended) = spirv_opt(&["-O"]);
    if !ended?.status.success() || their_time <= overhead {
        return Ok(None);
    }
    let (our_time, ours) = time(|| triptych_optimise::optimise(&specimen.words));
    let (ours, theirs) = (count(&ours?.words)?, count(&words_from_bytes(&std::fs::read(output)?)?)?);
    Ok(Some(Ratios {
        name: &specimen.name,
        instructions: ours.0 / theirs.0,
        code: ours.1 / theirs.1,
        time: our_time / (their_time - overhead),
    }))
}

/// All the instructions, and those from the first function on.
fn count(words: &[u32]) -> Result<(f64, f64)> {
    let module = Module::split(words)?;
    let code = module.instructions().skip_while(|instruction| !instruction.is(Op::Function));
    Ok((module.instructions().len() as f64, code.count() as f64))
}
