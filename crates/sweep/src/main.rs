//! Holds the validator against `spirv-val`, and the optimiser against `spirv-val`, the interpreter and `spirv-opt`.

mod benchmark;
mod corpus;
mod differences;
mod generate;
mod mutate;
mod observe;
mod results;
mod spirv_val;
mod verdicts;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use differences::Showing;
use spirv_val::SpirvVal;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    #[command(subcommand)]
    sweep: Sweep,
    /// The first seed
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
    /// How many seeds
    #[arg(long, global = true, default_value_t = 1000)]
    count: u64,
    /// A file that keeps spirv-val's verdicts from run to run
    #[arg(long, global = true)]
    cache: Option<PathBuf>,
    #[command(flatten)]
    showing: Showing,
}

/// Each path is a shader, a module, or a folder with a cases.tsv.
#[derive(Subcommand)]
enum Sweep {
    /// Our verdict beside spirv-val's, on the modules and on a mutant of one for each seed
    Validate { paths: Vec<PathBuf> },
    /// Optimises the modules and a generated shader for each seed. Each must stay valid, and give the same results
    Optimise {
        paths: Vec<PathBuf>,
        /// Take a valid mutant of one of the modules for each seed, in place of a generated shader
        #[arg(long)]
        mutants: bool,
    },
    /// Our instructions and our time beside those of spirv-opt -O. Build with --release for this
    Benchmark { paths: Vec<PathBuf> },
    /// Prints the shader that the first seed generates
    Generate,
}

fn main() -> Result<ExitCode> {
    let Arguments { sweep, seed, count, cache, showing } = Arguments::parse();
    let mut peer = SpirvVal::new(cache.as_deref())?;
    let seeds = seed..seed + count;
    let has_passed = match sweep {
        Sweep::Validate { paths } => verdicts::sweep(&corpus::read(&paths)?, seeds, &mut peer, &showing)?,
        Sweep::Optimise { paths, mutants } => {
            let modules = corpus::read(&paths)?;
            let seeded = match mutants {
                true => seeds.filter_map(|seed| verdicts::mutant(&modules, seed)).collect(),
                false => seeds.map(generate::specimen).collect::<Result<Vec<_>>>()?,
            };
            let mut sweep = |title, specimens| results::sweep(title, specimens, &mut peer, &showing);
            sweep("modules", &modules)? & sweep("seeded", &seeded)?
        }
        Sweep::Benchmark { paths } => {
            benchmark::run(&verdicts::valid_ones(&corpus::read(&paths)?, &mut peer)?, showing.show)?;
            true
        }
        Sweep::Generate => {
            print!("{}", generate::shader(seed));
            true
        }
    };
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
