//! What the benchmarks share.

use std::error::Error;
use std::process::Command;
use std::time::Duration;

use cpu_time::ThreadTime;
use wait4::Wait4;

/// The CPU seconds of one run of `work`, as the mean of `runs` in a row.
pub fn cpu_seconds<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let start = ThreadTime::now();
    (0..runs).for_each(|_| drop(std::hint::black_box(work())));
    start.elapsed().as_secs_f64() / f64::from(runs)
}

/// The CPU seconds of a process and of its children. It must succeed.
pub fn process_seconds(command: &mut Command) -> Result<f64, Box<dyn Error>> {
    let ended = command.spawn()?.wait4()?;
    if !ended.status.success() {
        return Err(format!("this failed: {command:?}").into());
    }
    Ok((ended.rusage.utime + ended.rusage.stime).as_secs_f64())
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    f64::exp(sum / count)
}

pub fn time(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}
