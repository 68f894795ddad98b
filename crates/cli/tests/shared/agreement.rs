//! Every fragment shader, run by the interpreter, against the GPU and against its own optimised module.

use std::process::Command;
use std::rc::Rc;
use triptych_interp::{FindingKind, Frame, Shader, Trace};
use triptych_lower::{Options, lower};
use triptych_render::{Gpu, Picture};
use triptych_scene::{Inputs, Moment, View};
use triptych_spirv::{Capability, ExecutionModel, Instruction, Module, Op, Reflection};

use crate::{Case, assert_known, cases, read_words};

const SIZE: [u32; 2] = [32, 32];
/// Corners, and each place in a quad.
const PIXELS: [[u32; 2]; 8] = [[0, 0], [31, 31], [31, 0], [0, 31], [5, 22], [12, 9], [18, 26], [27, 13]];
/// Two steps of an 8-bit colour, absolutely or relative to the value, as in the inspector.
const GPU_TOLERANCE: f64 = 2.0 / 255.0;
/// `spirv-opt` folds and regroups float arithmetic.
const OPTIMISED_TOLERANCE: f64 = 1e-5;

/// What the interpreter does not run. No `core` shader has either.
const NOT_RUN: [Capability; 2] = [Capability::PhysicalStorageBufferAddresses, Capability::RayQueryKHR];
/// On the GPU a pixel sees what others have written, in no set order. In the interpreter it sees only its own writes.
const GPU_DIFFERS: &[(&str, &str)] = &[
    ("glslang/spv.1.4.image.frag", "pixels race: each reads two texels, and then zeroes them"),
    ("glslang/spv.debugInfo.frag", "it takes the sine of a filtered texel times 59,049, and GPUs filter in 8 bits"),
    ("glslang/vk.relaxed.frag", "pixels race: each changes one atomic counter, and outputs it"),
    ("spirv-cross/shaders-no-opt-frag-texture1d-emulation.es.frag", "pixels race: each adds to one texel"),
];
/// lavapipe does not finish compiling these.
const NOT_DRAWN: &[&str] = &["glslang/spv.loops.frag"];

fn fragment_shaders() -> impl Iterator<Item = &'static Case> {
    let stage = |case: &Case| Reflection::new(&Module::parse(&case.words).unwrap()).unwrap().entry_point.model;
    cases().iter().filter(move |case| stage(case) == ExecutionModel::Fragment)
}

fn traces(words: &[u32]) -> Result<[Trace; 8], String> {
    let mut shader = Shader::new(words, &Inputs::default()).map_err(|error| error.message)?;
    // Some of these shaders loop for ever.
    shader.step_budget = 50_000;
    Ok(PIXELS.map(|pixel| shader.trace(&Frame { size: SIZE, moment: Moment::default() }, pixel).0))
}

/// The pixels at which the shader ends and meets nothing undefined. A GPU need not keep a NaN or an infinity either.
fn defined(case: &Case) -> Vec<([u32; 2], Trace)> {
    let is_defined = |trace: &Trace| {
        trace.cut_short.is_none() && trace.findings.iter().all(|each| each.kind == FindingKind::Printed)
    };
    PIXELS.into_iter().zip(traces(&case.words).into_iter().flatten()).filter(|(_, trace)| is_defined(trace)).collect()
}

/// `None` is a discarded pixel.
fn output<'a>(trace: &'a Trace, name: &str) -> Option<&'a [f64]> {
    trace.outputs.iter().find(|output| output.name == name).map(|output| &output.numbers[..])
}

fn difference(ours: Option<&[f64]>, theirs: Option<&[f64]>, tolerance: f64) -> Option<String> {
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * a.abs().min(b.abs()).max(1.0);
    let agree = ours.zip(theirs).map_or(ours == theirs, |(ours, theirs)| ours.iter().zip(theirs).all(is_close));
    (!agree).then(|| format!("{ours:?} against {theirs:?}"))
}

/// Prints the counts by tier, and gives the faults.
fn tally(what: &str, results: Vec<(&'static Case, Option<String>)>) -> Vec<(&'static str, String)> {
    for (tier, is_core) in [("core", true), ("khronos", false)] {
        let all: Vec<_> = results.iter().filter(|result| result.0.is_core == is_core).collect();
        let good = all.iter().filter(|result| result.1.is_none()).count();
        println!("{tier}: {good} of {} {what}", all.len());
        assert!(!is_core || good >= 80 && good * 100 >= all.len() * 95);
    }
    results.into_iter().filter_map(|(case, fault)| Some((&*case.name, fault?))).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn fragment_shaders_run() {
    let is_excused = |case: &Case| {
        let lacks = |each: Instruction<'_>| {
            each.is(Op::Capability) && NOT_RUN.map(|one| one as u32).contains(&each.argument(0))
        };
        Module::split(&case.words).unwrap().instructions().any(lacks)
    };
    let results = fragment_shaders().filter(|case| !is_excused(case)).map(|case| (case, traces(&case.words).err()));
    assert_known(&tally("fragment shaders run", results.collect()), &[]);
}

#[test]
#[ignore = "reads ../shared"]
fn the_gpu_agrees() {
    let gpu = Rc::new(pollster::block_on(Gpu::headless()).unwrap());
    let compare = async |case: &'static Case| {
        let program = lower(&case.words, &Options::default()).ok()?;
        let (names, pixels): (Vec<_>, _) =
            (program.outputs.iter().map(|output| output.name.clone()).collect(), defined(case));
        if names.is_empty() || pixels.is_empty() {
            return None;
        }
        let mut picture = Picture::new(gpu.clone(), program, &Inputs::default()).await.ok()?;
        for name in names {
            picture.draw(SIZE, &View { output: Some(name.clone()), ..View::default() }).await.unwrap();
            for (pixel, trace) in &pixels {
                let drawn = picture.value(*pixel).await.unwrap();
                if let Some(difference) = difference(output(trace, &name), drawn.as_deref(), GPU_TOLERANCE) {
                    return Some((case, Some(format!("{name} at {pixel:?}: {difference}"))));
                }
            }
        }
        Some((case, None))
    };
    let drawn = fragment_shaders().filter(|case| !NOT_DRAWN.contains(&&*case.name));
    let results = drawn.filter_map(|case| pollster::block_on(compare(case))).collect();
    assert_known(&tally("that draw and have defined results agree with the GPU", results), GPU_DIFFERS);
}

#[test]
#[ignore = "reads ../shared"]
fn optimising_changes_no_result() {
    let compare = |case: &'static Case| {
        let (pixels, optimised) = (defined(case), case.spv.with_extension("optimised"));
        let run = Command::new("spirv-opt")
            .args(["-O", "--skip-validation"])
            .arg(&case.spv)
            .arg("-o")
            .arg(&optimised)
            .output();
        if pixels.is_empty() || !run.unwrap().status.success() {
            return None;
        }
        let fault = traces(&read_words(&optimised)).map_or_else(Some, |after| {
            pixels.iter().find_map(|(pixel, before)| {
                let after = &after[PIXELS.iter().position(|each| each == pixel)?];
                // An output that nothing writes is dropped.
                let mut differences = after
                    .outputs
                    .iter()
                    .map(|kept| difference(output(before, &kept.name), Some(&kept.numbers), OPTIMISED_TOLERANCE));
                (before.discarded != after.discarded)
                    .then(|| "only one discards".into())
                    .or_else(|| differences.find_map(|each| each))
            })
        });
        Some((case, fault))
    };
    let results = fragment_shaders().filter_map(compare).collect();
    assert_known(&tally("that have defined results give them after spirv-opt -O", results), &[]);
}
