//! One process for one small shader, beside `glslang`. Usage: `process TRIPTYCH SHADER OUTPUT`.
//!
//! This is a small program of its own because a child's peak memory starts from its parent's.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use triptych_bench::time;
use wait4::Wait4;

const ROUNDS: usize = 21;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, triptych, shader, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: process TRIPTYCH SHADER OUTPUT".into());
    };
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (program, samples) in [triptych, "glslang"].into_iter().zip(&mut samples) {
            let start = Instant::now();
            let ended =
                Command::new(program).args(["-V", shader, "-o", output]).stderr(Stdio::null()).spawn()?.wait4()?;
            let (elapsed, usage) = (start.elapsed(), ended.rusage);
            if !ended.status.success() {
                return Err(format!("{program} failed on {shader}").into());
            }
            samples.push([elapsed.as_secs_f64(), (usage.utime + usage.stime).as_secs_f64(), usage.maxrss as f64]);
        }
    }
    println!("| Median of {ROUNDS} | Triptych | glslang | Ratio |\n|---|---|---|---|");
    for (index, name) in ["Elapsed time", "CPU time", "Peak memory"].into_iter().enumerate() {
        let [ours, theirs] = samples.each_mut().map(|samples| {
            samples.sort_by(|a, b| a[index].total_cmp(&b[index]));
            samples[ROUNDS / 2][index]
        });
        let show = |value: f64| if index < 2 { time(value) } else { format!("{:.1} MiB", value / f64::from(1 << 20)) };
        println!("| {name} | {} | {} | {:.1}× |", show(ours), show(theirs), theirs / ours);
    }
    Ok(())
}
