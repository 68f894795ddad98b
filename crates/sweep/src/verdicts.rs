//! Our verdict beside `spirv-val`'s.

use std::ops::Range;

use fastrand::Rng;

use crate::Result;
use crate::corpus::Specimen;
use crate::differences::{Differences, Showing};
use crate::mutate::mutate;
use crate::spirv_val::{SpirvVal, Verdict};

const BATCH: usize = 2000;

#[derive(Default)]
struct Tally {
    both_valid: usize,
    both_invalid: usize,
    only_we_refuse: usize,
    only_they_refuse: usize,
    unjudged: usize,
}

/// Says whether the verdicts are the same on every module and on 99% of the mutants.
pub fn sweep(modules: &[Specimen], seeds: Range<u64>, peer: &mut SpirvVal, showing: &Showing) -> Result<bool> {
    let whole = compare("modules", &mut modules.iter().cloned(), peer, showing)?;
    let valid = valid_ones(modules, peer)?;
    let mutants = compare("mutants", &mut seeds.clone().filter_map(|seed| mutant(&valid, seed)), peer, showing)?;
    Ok(whole.only_we_refuse + whole.only_they_refuse == 0
        && whole.both_valid > 0
        && (mutants.only_we_refuse + mutants.only_they_refuse) * 100 <= seeds.count())
}

pub fn valid_ones(modules: &[Specimen], peer: &mut SpirvVal) -> Result<Vec<Specimen>> {
    let judged = modules.iter().zip(peer.judge(modules)?);
    Ok(judged.filter(|(_, verdict)| *verdict == Verdict::Valid).map(|(module, _)| module.clone()).collect())
}

/// One in eight is held to the rules of SPIR-V alone.
pub fn mutant(modules: &[Specimen], seed: u64) -> Option<Specimen> {
    let mut rng = Rng::with_seed(seed);
    let original = rng.choice(modules)?;
    let environment = if rng.u8(..8) == 0 { "spv1.6".into() } else { original.environment.clone() };
    Some(Specimen {
        name: format!("seed {seed} of {}", original.name),
        words: mutate(&original.words, &mut rng),
        environment,
    })
}

fn compare(
    title: &str,
    specimens: &mut dyn Iterator<Item = Specimen>,
    peer: &mut SpirvVal,
    showing: &Showing,
) -> Result<Tally> {
    let mut tally = Tally::default();
    let mut differences = Differences::new(showing);
    loop {
        let batch = Vec::from_iter((&mut *specimens).take(BATCH));
        if batch.is_empty() {
            break;
        }
        for (specimen, theirs) in batch.iter().zip(peer.judge(&batch)?) {
            let ours = triptych_validate::validate(&specimen.words, Some(specimen.environment.parse()?));
            match (ours.faults.first(), theirs) {
                (_, Verdict::Crashed) => tally.unjudged += 1,
                (None, Verdict::Valid) => tally.both_valid += 1,
                (Some(_), Verdict::Invalid(_)) => tally.both_invalid += 1,
                (Some(fault), Verdict::Valid) => {
                    tally.only_we_refuse += 1;
                    differences.add(specimen, "only we refuse", &fault.message)?;
                }
                (None, Verdict::Invalid(message)) => {
                    tally.only_they_refuse += 1;
                    differences.add(specimen, "only spirv-val refuses", &message)?;
                }
            }
        }
    }
    differences.print();
    let Tally { both_valid, both_invalid, only_we_refuse, only_they_refuse, unjudged } = tally;
    println!(
        "{title}: {both_valid} valid for both, {both_invalid} invalid for both, {only_we_refuse} refused only by us, \
         {only_they_refuse} only by spirv-val, {unjudged} crashed spirv-val"
    );
    Ok(tally)
}
