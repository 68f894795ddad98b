//! The interpreter on a ray marcher, beside the GPU's driver. Usage: `interpreter TRIPTYCH SHADER BLANK OUTPUT`.
//!
//! The peer means most where it is lavapipe, which compiles the same module to machine code for the same CPU.

use std::error::Error;
use std::process::Command;

use triptych_bench::{cpu_seconds, time};
use triptych_compiler::{Options, Source, Stage, compile};
use triptych_interp::{Frame, Shader};
use triptych_scene::{Inputs, Moment, View};
use wait4::Wait4;

const SIZE: [u32; 2] = [160, 100];
/// The driver draws a larger picture, so that the time to compile matters less.
const PEER_SCALE: u32 = 8;
const ROUNDS: usize = 3;

fn least(seconds: impl FnMut(usize) -> f64) -> f64 {
    (0..ROUNDS).map(seconds).fold(f64::INFINITY, f64::min)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, triptych, path, blank, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: interpreter TRIPTYCH SHADER BLANK OUTPUT".into());
    };
    let text = std::fs::read_to_string(path)?;
    let compiled = compile(&[Source::new(path, &text).with_stage(Stage::Fragment)], &Options::default(), &mut |_| None);
    let words = compiled.modules.map_err(|_| "the shader does not compile")?.remove(0).words;
    let (shader, frame) = (Shader::new(&words, &Inputs::default())?, Frame { size: SIZE, moment: Moment::default() });

    let (mut painter, mut painted) = (shader.painter(&frame, &View::default())?, 0u64);
    let mut paint = || painted = (0..SIZE[1]).step_by(2).map(|row| painter.strip(row).steps).sum();
    let painting = least(|_| cpu_seconds(1, &mut paint));

    let pixels = (0..SIZE[1]).step_by(20).flat_map(|y| (0..SIZE[0]).step_by(20).map(move |x| [x, y]));
    let (count, mut traced) = (pixels.clone().count(), 0usize);
    let mut trace = || traced = pixels.clone().map(|pixel| shader.trace(&frame, pixel).0.steps.len()).sum();
    let tracing = least(|_| cpu_seconds(1, &mut trace));

    let on_gpu = |path: &str, scale: u32| -> Result<f64, Box<dyn Error>> {
        let size = format!("{}x{}", SIZE[0] * scale, SIZE[1] * scale);
        let flags = ["render", path, "--backend", "gpu", "--size", &size, "-o", output];
        let ended = Command::new(triptych).args(flags).spawn()?.wait4()?;
        let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        ended.status.success().then_some(seconds).ok_or_else(|| "the GPU did not draw the shader".into())
    };
    // The first run fills the driver's cache of compiled shaders.
    on_gpu(path, 1)?;
    // Starting up costs the same at both sizes, and writing the picture costs the blank shader as much.
    let growth = [on_gpu(path, PEER_SCALE)? - on_gpu(path, 1)?, on_gpu(blank, PEER_SCALE)? - on_gpu(blank, 1)?];
    let peer = (growth[0] - growth[1]) / f64::from(PEER_SCALE * PEER_SCALE - 1);

    println!("| Work | Instructions | CPU time | Million a second |\n|---|---|---|---|");
    let row = |work: &str, instructions: f64, seconds: f64| {
        println!("| {work} | {instructions:.0} | {} | {:.0} |", time(seconds), instructions / seconds / 1e6);
    };
    row("Tracing the mean pixel", (traced / count) as f64, tracing / count as f64);
    row(&format!("Painting {}×{}", SIZE[0], SIZE[1]), painted as f64, painting);
    row("The same in the Vulkan driver", painted as f64, peer);
    println!("\nPainting takes {:.1}× the driver's time. Decoding takes {}.", painting / peer, {
        time(cpu_seconds(20, || Shader::new(&words, &Inputs::default())))
    });
    Ok(())
}
