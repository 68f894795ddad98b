//! Any bytes as a module to optimise. What the optimiser takes must come out valid.
#![no_main]

use triptych_spirv::words_from_bytes;
use triptych_validate::{Environment, validate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(words) = words_from_bytes(bytes) else { return };
    let Ok(optimised) = triptych_optimise::optimise(&words) else { return };
    assert_eq!(validate(&optimised.words, Some(Environment::Spirv { spirv: 6 })).faults, []);
});
