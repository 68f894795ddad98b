//! Any bytes as a `.spv` file, through all that the page shows of one.
#![no_main]

use triptych_ir::Reflection;
use triptych_ir::flow::{Dominators, Graph};
use triptych_spirv::listing::{self, Listing};
use triptych_spirv::{Module, words_from_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(words) = words_from_bytes(bytes) else { return };
    let module = match Module::parse_with_undefined_ids(&words) {
        Ok(module) => module,
        Err(error) => return assert!(error.word <= words.len()),
    };
    for listing in [Listing::numbered(&module), Listing::assembly(&module)] {
        for &row in &listing.rows {
            for span in listing.spans_from(row).iter().take_while(|span| span.start < row.end) {
                assert!(listing.text.get(span.start as usize..span.end as usize).is_some());
            }
            assert!(!listing.row_text(row).contains('\n'));
        }
    }
    module.instructions().for_each(|instruction| drop(listing::describe(&module, instruction)));

    let Ok(module) = triptych_ir::Module::read(&words) else { return };
    // Instructions that stood in the wrong section have moved, and nothing else may change.
    if module.origins().is_sorted() {
        assert_eq!(module.to_words().as_ref(), Ok(&words));
    }
    for function in &module.functions {
        drop(Graph::structured(function).map(|graph| Dominators::new(&graph)));
    }
    if let Ok(reflection) = Reflection::new(&module) {
        drop(reflection.outputs());
        reflection.types().for_each(|(id, _)| drop(reflection.type_name(id)));
    }
});
