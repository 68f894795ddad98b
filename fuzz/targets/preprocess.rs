//! Any text through `-E`. Every `#include` finds the text itself.
#![no_main]

use triptych_compiler::{Options, Severity, Source, preprocess};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let include = &mut |include: triptych_compiler::Include<'_>| Some((include.path.into(), text.to_string()));
    let output = preprocess(&Source::new("shader", &text), &Options::default(), include);
    let failed = output.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    assert_eq!(output.text.is_none(), failed);
});
