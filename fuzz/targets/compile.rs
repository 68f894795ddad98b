//! Any text, under options that its length picks. A form feed starts another unit, to be linked with the first.
#![no_main]

use triptych_compiler::{DebugInfo, Dialect, Location, Options, Severity, Source, Stage, Target, compile};
use triptych_spirv::listing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    // The length stands in for option bytes, so that any shader is a seed as it is.
    let mut choices = bytes.len();
    let mut choose = |count: usize| {
        let choice = choices % count;
        choices /= count;
        choice
    };
    let mut options = Options::default();
    options.dialect = Dialect::ALL.get(choose(7)).copied();
    options.debug_info = [DebugInfo::Names, DebugInfo::Lines, DebugInfo::Stripped][choose(3)];
    options.relaxed = choose(5) == 0;
    options.target = (choose(2) == 0).then(|| Target::vulkan(choose(5) as u8));
    let unit = |text| {
        let mut source = Source::new("shader", text);
        source.stage = Stage::ALL.get(text.len() % 41).copied();
        source
    };
    let units: Vec<_> = text.split('\u{c}').take(3).map(unit).collect();
    let output = compile(&units, &options, &mut |include| Some((include.path.into(), "float included;".into())));

    let check = |Location { file, start, end }| {
        assert!(output.files[file as usize].text.get(start as usize..end as usize).is_some(), "{start}..{end}");
    };
    for diagnostic in &output.diagnostics {
        diagnostic.location.into_iter().chain(diagnostic.notes.iter().filter_map(|note| note.location)).for_each(check);
    }
    let failed = output.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    assert_eq!(output.modules.is_err(), failed);
    for module in output.modules.iter().flatten() {
        module.source_map.iter().flatten().copied().for_each(check);
        listing::text(&module.words).expect("our own module can be listed");
    }
});
