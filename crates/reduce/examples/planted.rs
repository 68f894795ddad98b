//! Times the reduction of ten shaders with a planted fault each. With `--show` it also prints the results.

#[path = "../tests/reduce/planted.rs"]
mod planted;

use std::time::Instant;

use triptych_reduce::{Decoded, Fact, Reduction, Step, line_count};

fn main() -> Result<(), String> {
    let shows = std::env::args().any(|argument| argument == "--show");
    println!("| Fault | Fact about | Lines | Reduced | Trials | Seconds |\n|---|---|---|---|---|---|");
    for planted::Planted { name, scene, fact } in planted::all() {
        let about = if matches!(fact, Fact::Finding(_)) { "a pixel" } else { "compiling" };
        let before = line_count(&scene);
        let start = Instant::now();
        let mut reduction = Reduction::new(scene, fact, Decoded::default());
        while !matches!(reduction.step().map_err(|reason| format!("{name}: {reason}"))?, Step::Done) {}
        let (after, trials, seconds) =
            (line_count(reduction.best()), reduction.trials(), start.elapsed().as_secs_f64());
        println!("| {name} | {about} | {before} | {after} | {trials} | {seconds:.2} |");
        if shows {
            println!("{}", reduction.best().main_file().text);
        }
    }
    Ok(())
}
