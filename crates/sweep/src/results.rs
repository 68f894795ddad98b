//! Optimising must leave a module valid, and must not change what it computes.

use triptych_interp::{FindingKind, Frame, Shader, Trace};
use triptych_scene::{Inputs, Moment};

use crate::Result;
use crate::corpus::Specimen;
use crate::differences::{Differences, Showing};
use crate::spirv_val::{SpirvVal, Verdict};

const SIZE: [u32; 2] = [32, 32];
/// Two corners, and each place in a quad.
const PIXELS: [[u32; 2]; 4] = [[0, 0], [31, 31], [5, 22], [18, 9]];

/// A module that its own environment refuses is held to the rules of SPIR-V alone, and left out if it breaks those.
pub fn sweep(title: &str, specimens: &[Specimen], peer: &mut SpirvVal, showing: &Showing) -> Result<bool> {
    let loosened = specimens.iter().zip(peer.judge(specimens)?).map(|(specimen, verdict)| match verdict {
        Verdict::Valid => specimen.clone(),
        _ => Specimen { environment: "spv1.6".into(), ..specimen.clone() },
    });
    let loosened = Vec::from_iter(loosened);

    let mut differences = Differences::new(showing);
    let (mut before, mut after, mut refused) = (Vec::new(), Vec::new(), 0);
    for (specimen, verdict) in loosened.iter().zip(peer.judge(&loosened)?) {
        let is_valid_to_us =
            || triptych_validate::validate(&specimen.words, specimen.environment.parse().ok()).is_valid();
        match (triptych_optimise::optimise(&specimen.words), verdict) {
            (Ok(optimised), Verdict::Valid) => {
                before.push(specimen);
                after.push(Specimen { words: optimised.words, ..specimen.clone() });
            }
            (Err(error), Verdict::Valid) if is_valid_to_us() => {
                differences.add(specimen, "not optimised", &error.message)?
            }
            _ => refused += 1,
        }
    }

    let mut compared = 0;
    for ((before, after), verdict) in before.iter().zip(&after).zip(peer.judge(&after)?) {
        match (verdict, compare(before, after)) {
            (Verdict::Invalid(message), _) => differences.add(before, "not valid afterwards", &message)?,
            (_, Err(message)) => differences.add(before, "the results differ", &message)?,
            (_, Ok(was_run)) => compared += usize::from(was_run),
        }
    }
    let count = differences.print();
    println!(
        "{title}: {} optimised, {compared} of them run with the same results, {refused} invalid from the start, {count} faults",
        after.len()
    );
    Ok(count == 0)
}

fn shader(specimen: &Specimen) -> std::result::Result<Shader, String> {
    let mut shader = Shader::new(&specimen.words, &Inputs::default()).map_err(|error| error.message)?;
    // Some shaders loop for ever.
    shader.step_budget = 50_000;
    shader.zeroed_globals = true;
    Ok(shader)
}

/// Says whether the interpreter could run the module, and found a pixel that ends and meets nothing undefined.
fn compare(before: &Specimen, after: &Specimen) -> std::result::Result<bool, String> {
    let Ok(original) = shader(before) else { return Ok(false) };
    let optimised = shader(after)?;
    let frame = Frame { size: SIZE, moment: Moment::default() };
    let mut was_run = false;
    for pixel in PIXELS {
        let (expected, _) = original.trace(&frame, pixel);
        if expected.cut_short.is_some()
            || expected.findings.iter().any(|finding| finding.kind == FindingKind::Undefined)
        {
            continue;
        }
        let (expected, actual) = (observed(&expected), observed(&optimised.trace(&frame, pixel).0));
        if expected != actual {
            return Err(format!("at {pixel:?}: {expected} became {actual}"));
        }
        was_run = true;
    }
    Ok(was_run)
}

/// As text, in which every NaN is the same and the two zeros are not.
fn observed(trace: &Trace) -> String {
    let outputs = Vec::from_iter(trace.outputs.iter().map(|output| &output.numbers));
    let printed =
        Vec::from_iter(trace.findings.iter().filter(|it| it.kind == FindingKind::Printed).map(|it| &it.message));
    format!("{outputs:?}, printing {printed:?}, discarded: {}", trace.discarded)
}
