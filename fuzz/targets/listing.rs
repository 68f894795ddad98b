//! Any text as a pasted listing.
#![no_main]

use triptych_spirv::{Module, listing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    _ = listing::is_listing(&text);
    match listing::read(&text) {
        Ok(reading) => {
            assert_eq!(Module::parse(&reading.words).unwrap().instructions().len(), reading.lines.len());
            listing::text(&reading.words).unwrap();
        }
        Err(error) => assert!((1..=text.lines().count().max(1)).contains(&(error.line as usize))),
    }
});
