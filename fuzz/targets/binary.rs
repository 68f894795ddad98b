//! Any bytes as a `.spv` file, through all that the page shows of one.
#![no_main]

use triptych_spirv::listing::{self, Listing};
use triptych_spirv::{Module, Reflection, words_from_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(words) = words_from_bytes(bytes) else { return };
    let module = match Module::parse(&words) {
        Ok(module) => module,
        Err(error) => return assert!(error.word <= words.len()),
    };
    for listing in [Listing::numbered(&module), Listing::assembly(&module)] {
        for &row in &listing.rows {
            assert_eq!(listing.pieces(row).iter().map(|piece| piece.text).collect::<String>(), listing.row_text(row));
        }
    }
    module.instructions().for_each(|instruction| drop(listing::describe(&module, instruction)));
    if let Ok(reflection) = Reflection::new(&module) {
        reflection.types().for_each(|(id, _)| drop(reflection.type_name(id)));
    }
});
