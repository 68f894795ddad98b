//! ggml's compiles, a process each, beside `glslang`. Usage: `ggml TRIPTYCH SHADERS OUTPUT [EVERY]`.
//!
//! `SHADERS` is ggml's folder `src/ggml-vulkan/vulkan-shaders`. Both compilers must give the same words.

use std::error::Error;
use std::process::Command;

use triptych_bench::{geometric_mean, process_seconds, time};

const VARIANTS: &str = "../shared/workloads/ggml-variants.tsv";
/// ggml is built with glslc, which needs no such line.
const PREAMBLE: &str = "-P#extension GL_GOOGLE_include_directive : enable";
/// The last word of these bytes names the generator.
const HEADER_BYTES: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args());
    let [_, triptych, shaders, output, every @ ..] = &arguments[..] else {
        return Err("usage: ggml TRIPTYCH SHADERS OUTPUT [EVERY]".into());
    };
    let every = every.first().map_or(Ok(1), |every| every.parse())?;
    let mut times = Vec::new();
    for row in std::fs::read_to_string(VARIANTS)?.lines().skip(1).step_by(every) {
        let [variant, shader, target, _, defines] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("this row does not have five fields: {row}").into());
        };
        let compile = |program: &str| -> Result<(f64, Vec<u8>), Box<dyn Error>> {
            let mut command = Command::new(program);
            command.args(["--quiet", "--target-env", target, PREAMBLE, "-o", output]).args(defines.split_whitespace());
            let seconds = process_seconds(command.arg(format!("{shaders}/{shader}")))?;
            Ok((seconds, std::fs::read(output)?.split_off(HEADER_BYTES)))
        };
        let (our_seconds, our_words) = compile(triptych)?;
        let (their_seconds, their_words) = compile("glslang")?;
        if our_words != their_words {
            return Err(format!("the words of {variant} differ").into());
        }
        times.push([our_seconds, their_seconds]);
    }
    let [ours, theirs] = [0, 1].map(|side| geometric_mean(times.iter().map(|pair| pair[side])));
    println!("| Compiles | Triptych | glslang | Ratio |\n|---|---|---|---|");
    println!("| {} | {} | {} | {:.1}× |", times.len(), time(ours), time(theirs), theirs / ours);
    Ok(())
}
