//! Any bytes as a module to validate. Each fault must be at an instruction that is there.
#![no_main]

use triptych_spirv::{Module, words_from_bytes};
use triptych_validate::validate;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(words) = words_from_bytes(bytes) else { return };
    let count = Module::split(&words).map_or(0, |module| module.instructions().len());
    let report = validate(&words, None);
    assert!(report.faults.iter().filter_map(|fault| fault.instruction).all(|index| (index as usize) < count));
});
