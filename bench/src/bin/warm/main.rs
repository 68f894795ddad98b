//! Source to words, warm and in process, beside naga and shaderc.
//!
//! `warm time SHADERC_PROGRAM` prints the table, `warm list` prints the workloads as JSON, and `warm repeat WORKLOAD
//! RUNS` only runs our compiler, for a profiler to watch.

mod peers;
mod workloads;

use std::error::Error;

use serde_json::json;
use triptych_bench::{geometric_mean, time};

use peers::Shaderc;
use workloads::{Shader, Workload};

const ROUNDS: usize = 5;
/// A batch of compiles lasts about this long, which is far above the clock's own cost.
const BATCH_SECONDS: f64 = 0.002;

/// Triptych's, naga's and shaderc's.
type Times = [Option<f64>; 3];

fn main() -> Result<(), Box<dyn Error>> {
    let workloads = workloads::all()?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["time", shaderc] => table(&workloads, &mut Shaderc::new(shaderc.into())),
        ["list"] => {
            let shader = |shader: &Shader| json!({ "stage": shader.stage.suffix(), "text": shader.text });
            let workload = |(name, shaders): &Workload| json!({ "name": name, "shaders": Vec::from_iter(shaders.iter().map(shader)) });
            println!("{}", json!(Vec::from_iter(workloads.iter().map(workload))));
        }
        ["repeat", name, runs] => {
            let runs = runs.parse()?;
            let shaders =
                workloads.iter().filter(|workload| workload.0.contains(name)).flat_map(|workload| &workload.1);
            println!("{}", time(geometric_mean(shaders.filter_map(|shader| peers::triptych(shader, runs)))));
        }
        _ => return Err("usage: warm time SHADERC_PROGRAM | list | repeat WORKLOAD RUNS".into()),
    }
    Ok(())
}

fn table(workloads: &[Workload], shaderc: &mut Shaderc) {
    // naga panics on a few shaders, which counts as a refusal.
    std::panic::set_hook(Box::new(|_| {}));
    println!("| Workload | Shaders | Triptych | Faster than naga | Faster than shaderc |\n|---|---|---|---|---|");
    let mut all = Vec::new();
    for (name, shaders) in workloads {
        let times: Vec<Times> = shaders.iter().map(|shader| measure(shader, shaderc)).collect();
        row(name, &times);
        all.extend(times);
    }
    row("All", &all);
}

/// The compilers take turns, so that a busy moment falls on all alike, and each keeps its best round.
fn measure(shader: &Shader, shaderc: &mut Shaderc) -> Times {
    let mut run = |compiler: usize, runs: u32| match compiler {
        0 => peers::triptych(shader, runs),
        1 => peers::naga(shader, runs),
        _ => shaderc.time(shader, runs),
    };
    let mut best: Times = std::array::from_fn(|compiler| run(compiler, 1));
    for _ in 0..ROUNDS {
        for (compiler, best) in best.iter_mut().enumerate() {
            *best = best.and_then(|best| Some(run(compiler, (BATCH_SECONDS / best).ceil() as u32)?.min(best)));
        }
    }
    best
}

fn row(name: &str, times: &[Times]) {
    let ours: Vec<f64> = times.iter().filter_map(|times| times[0]).collect();
    let [naga, shaderc] = [1, 2].map(|peer| {
        let ratios: Vec<f64> = times.iter().filter_map(|times| Some(times[peer]? / times[0]?)).collect();
        format!("{:.1}× on {}", geometric_mean(ratios.iter().copied()), ratios.len())
    });
    let mean = if ours.is_empty() { "none".into() } else { time(geometric_mean(ours.iter().copied())) };
    println!("| {name} | {} of {} | {mean} | {naga} | {shaderc} |", ours.len(), times.len());
}
