//! Optimising must leave a module valid, and must not change what it computes.

use crate::Result;
use crate::corpus::Specimen;
use crate::differences::{Differences, Showing};
use crate::observe::observe;
use crate::spirv_val::{SpirvVal, Verdict};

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

/// Says whether the interpreter could run the module, and saw anything that is defined.
fn compare(before: &Specimen, after: &Specimen) -> std::result::Result<bool, String> {
    let Ok(expected) = observe(&before.words) else { return Ok(false) };
    let actual = observe(&after.words).map_err(|error| error.to_string())?;
    let mut was_seen = false;
    // A buffer that is no longer used is not there afterwards.
    for (place, actual) in actual {
        let Some(expected) = expected.get(&place).filter(|expected| expected.is_defined) else { continue };
        if expected.seen != actual.seen {
            return Err(format!("at {place}: {} became {}", expected.seen, actual.seen));
        }
        was_seen = true;
    }
    Ok(was_seen)
}
