//! Holds the compiler against glslang: the same words, or a refusal on the same line.

mod builtins;
mod case;
mod command;
mod compare;
mod generate;
mod glslang;
mod mutate;
mod spread;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use fastrand::Rng;

use case::Case;
use compare::Outcome;
use glslang::Glslang;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    #[command(subcommand)]
    shaders: Shaders,
    /// The first seed
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
    /// How many seeds
    #[arg(long, global = true, default_value_t = 100)]
    count: u64,
    /// How many shaders to shrink and show for each kind of difference
    #[arg(long, global = true, default_value_t = 1)]
    show: usize,
    /// Show them whole
    #[arg(long, global = true)]
    whole: bool,
    /// Also write them to this folder
    #[arg(long, global = true)]
    out: Option<PathBuf>,
    /// Count it as a difference when glslang's module is not valid
    #[arg(long, global = true)]
    strict: bool,
    /// Compile with -g
    #[arg(short = 'g', global = true)]
    lines: bool,
    /// Compile with -R, where the client is Vulkan
    #[arg(short = 'R', global = true)]
    relaxed: bool,
    /// Compile with these flags too, such as "-gVS --invert-y". The glslang command then runs for each shader
    #[arg(long, global = true, default_value = "", allow_hyphen_values = true)]
    with: String,
    /// Keep that command's answers in this folder, for the next run
    #[arg(long, global = true)]
    cache: Option<PathBuf>,
    /// Break each statement over many lines, to see which of them an error or an OpLine names
    #[arg(long, global = true)]
    spread: bool,
}

#[derive(Subcommand)]
enum Shaders {
    /// Random well-typed shaders
    Generate,
    /// Shaders with one token changed: generated ones, or the valid ones of a conformance corpus
    Mutate {
        /// The folder that holds cases.tsv
        corpus: Option<PathBuf>,
    },
    /// The valid shaders of a conformance corpus, in its core and khronos tiers
    Corpus {
        /// The folder that holds cases.tsv
        corpus: PathBuf,
    },
    /// A use of each built-in function and variable that glslang declares
    Builtins {
        /// Only names that contain this
        #[arg(default_value = "")]
        name: String,
        /// Take one use in this many
        #[arg(long, default_value_t = 1)]
        every: usize,
        /// Try each with few extensions and where glslang does not declare it, in place of where it should work
        #[arg(long)]
        elsewhere: bool,
    },
    /// The given shaders, each under the flags in its last line "// flags: …" if it has one
    Files {
        files: Vec<PathBuf>,
        /// glslang's flags for the others, in place of -V --aml --amb
        #[arg(long, default_value = "", allow_hyphen_values = true)]
        flags: String,
    },
}

type Cases = Box<dyn Iterator<Item = (String, Case)>>;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut glslang = Glslang::start()?;
    arguments.cache.as_ref().map(std::fs::create_dir_all).transpose()?;
    glslang.cache = arguments.cache.clone();
    let (mut modules, mut refusals, mut unjudged, mut invalid) = (0, 0, 0, 0);
    let mut differences = BTreeMap::<String, usize>::new();
    for (label, mut case) in cases(&arguments)? {
        case.more = arguments.with.clone();
        case.lines |= arguments.lines;
        case.relaxed |= arguments.relaxed && case.dialect.is_vulkan();
        if arguments.spread {
            case.text = spread::spread(&case.text);
        }
        match compare::compare(&case, arguments.strict, &mut glslang) {
            Outcome::SameModule => modules += 1,
            Outcome::SameRefusal => refusals += 1,
            Outcome::Unjudged => unjudged += 1,
            Outcome::TheirsInvalid => invalid += 1,
            Outcome::Differs(difference) => {
                let count = differences.entry(difference.kind()).or_default();
                *count += 1;
                if *count <= arguments.show {
                    let case = if arguments.whole { case } else { compare::shrink(&case, &difference, &mut glslang) };
                    if let Some(folder) = &arguments.out {
                        let name = format!("{}.{}", label.replace([' ', '/'], "-"), case.stage.suffix());
                        std::fs::write(folder.join(name), case.to_string())?;
                    }
                    println!(
                        "== {label} ({}): {}\n{case}{}",
                        case.stage.suffix(),
                        difference.kind(),
                        compare::explain(&case, &mut glslang)
                    );
                }
            }
        }
    }
    differences.iter().for_each(|(difference, count)| println!("{count:6} {difference}"));
    let differing: usize = differences.values().sum();
    println!(
        "{modules} same modules, {refusals} same refusals, {unjudged} unjudged, {invalid} invalid from glslang, {differing} differences"
    );
    Ok(if differing > 0 || modules + refusals == 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn cases(arguments: &Arguments) -> Result<Cases, Box<dyn Error>> {
    let seeds = arguments.seed..arguments.seed + arguments.count;
    Ok(match &arguments.shaders {
        Shaders::Generate => Box::new(seeds.map(|seed| (format!("seed {seed}"), generate::shader(seed)))),
        Shaders::Mutate { corpus } => {
            let originals = corpus.as_deref().map(read_corpus).transpose()?.unwrap_or_default();
            Box::new(seeds.map(move |seed| {
                let mut rng = Rng::with_seed(!seed);
                let original = rng.choice(&originals).cloned().unwrap_or_else(|| generate::shader(seed));
                (format!("seed {seed}"), original.with_text(mutate::mutate(&original.text, &mut rng)))
            }))
        }
        Shaders::Corpus { corpus } => Box::new(
            read_corpus(corpus)?.into_iter().enumerate().map(|(index, case)| (format!("shader {index}"), case)),
        ),
        Shaders::Builtins { name, every, elsewhere } => {
            Box::new(builtins::uses(name, *elsewhere, arguments.seed)?.step_by(*every))
        }
        Shaders::Files { files, flags } => {
            let read = |path: &PathBuf| Case::read(path, flags).map(|case| (path.display().to_string(), case));
            Box::new(files.iter().map(read).collect::<Result<Vec<_>, _>>()?.into_iter())
        }
    })
}

fn read_corpus(folder: &Path) -> Result<Vec<Case>, Box<dyn Error>> {
    let mut cases = Vec::new();
    for row in std::fs::read_to_string(folder.join("cases.tsv"))?.lines() {
        if let [shader, "core" | "khronos", flags, _] = row.split('\t').collect::<Vec<_>>()[..] {
            cases.push(Case::read(&folder.join("shaders").join(shader), flags)?);
        }
    }
    Ok(cases)
}
