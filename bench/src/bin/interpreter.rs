//! The interpreter on a ray marcher, beside the GPU's driver. Usage: `interpreter TRIPTYCH SHADER OUTPUT`.
//!
//! The peer means most where it is lavapipe, which compiles the same module to machine code for the same CPU.

use std::error::Error;
use std::process::Command;

use triptych_bench::{cpu_seconds, process_seconds, time};
use triptych_compiler::{Options, Source, Stage, compile};
use triptych_interp::{Frame, Shader};
use triptych_scene::{Inputs, Moment};

const SIZE: [u32; 2] = [480, 270];
const ROUNDS: usize = 3;
/// One pixel in this many is traced, across and down.
const TRACE_SPACING: usize = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, triptych, path, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: interpreter TRIPTYCH SHADER OUTPUT".into());
    };
    let size = format!("{}x{}", SIZE[0], SIZE[1]);
    let render = |backend: &str| {
        process_seconds(Command::new(triptych).args([
            "render",
            path,
            "--backend",
            backend,
            "--size",
            &size,
            "-o",
            output,
        ]))
    };
    // The driver's first run fills its cache of compiled shaders, and so is not the least.
    let mut painting = f64::INFINITY;
    let mut peer = f64::INFINITY;
    for _ in 0..ROUNDS {
        painting = painting.min(render("cpu")?);
        peer = peer.min(render("gpu")?);
    }
    println!("| Least of {ROUNDS} | The interpreter | The Vulkan driver | Ratio |\n|---|---|---|---|");
    println!("| `render` at {size} | {} | {} | {:.1}× |", time(painting), time(peer), painting / peer);

    let text = std::fs::read_to_string(path)?;
    let compiled = compile(&[Source::new(path, &text).with_stage(Stage::Fragment)], &Options::default(), &mut |_| None);
    let words = compiled.modules.map_err(|_| "the shader does not compile")?.remove(0).words;
    let shader = Shader::new(&words, &Inputs::default())?;
    let frame = Frame { size: SIZE, moment: Moment::default() };
    let along = |axis: usize| (0..SIZE[axis]).step_by(TRACE_SPACING);
    let pixels = Vec::from_iter(along(1).flat_map(|y| along(0).map(move |x| [x, y])));
    let mut steps = 0;
    let tracing =
        cpu_seconds(1, || steps = pixels.iter().map(|pixel| shader.trace(&frame, *pixel).0.steps.len()).sum());
    println!(
        "\nThe mean pixel has {} steps, and is traced in {}.",
        steps / pixels.len(),
        time(tracing / pixels.len() as f64)
    );
    Ok(())
}
