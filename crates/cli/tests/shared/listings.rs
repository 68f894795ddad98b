use std::process::Command;
use std::sync::OnceLock;
use triptych_spirv::{Module, listing};

use crate::{Case, TRIPTYCH, assert_known, cases, valid_shaders};

/// Every shader that glslang accepts, whatever its extensions.
fn all_cases() -> &'static [Case] {
    static CASES: OnceLock<Vec<Case>> = OnceLock::new();
    let compiler = std::env::var("COMPILER").unwrap_or(TRIPTYCH.into());
    CASES.get_or_init(|| valid_shaders().iter().filter_map(|shader| shader.compile(&compiler, ".listed.spv")).collect())
}

/// With `COMPILER=glslang`, this holds the writer against glslang apart from our compiler.
#[test]
#[ignore = "reads ../shared"]
fn the_writer_prints_what_the_compiler_does() {
    let differ = all_cases().iter().filter(|case| !case.log.contains(&listing::text(&case.words).unwrap()));
    assert_eq!(differ.map(|case| &*case.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "reads ../shared"]
fn reading_a_listing_gives_back_the_words() {
    let differences = all_cases().iter().filter_map(|case| {
        let words = match listing::read(&case.log) {
            Ok(reading) => reading.words,
            Err(error) => return Some((&*case.name, error.to_string())),
        };
        let [written, read] = [&case.words, &words].map(|words| Module::split(words).unwrap());
        let first = written.instructions().zip(read.instructions()).find(|(a, b)| a.words != b.words);
        let first = first.map(|(a, b)| format!("{} {:?} became {:?}", a.name(), a.words, b.words));
        (words != case.words).then(|| (&*case.name, first.unwrap_or_default()))
    });
    let differences: Vec<_> = differences.collect();
    println!("{} of {} listings give back their words", all_cases().len() - differences.len(), all_cases().len());
    let nameless = ("spirv-cross/shaders-no-opt-vert-vertex-layer.vert", "glslang lists its capability as 'Bad'");
    assert_known(&differences, &[nameless]);
}

#[test]
#[ignore = "reads ../shared"]
fn reading_assembly_gives_back_the_module() {
    let differs = |case: &&Case| {
        let text = listing::assembly_text(&case.words).unwrap();
        // Named ids are numbered anew, so only raw ones give the very words.
        let length = listing::read(&text).map(|reading| reading.words.len());
        let raw = Command::new("spirv-dis").arg("--raw-id").arg(&case.spv).output().unwrap();
        let read = listing::read(&String::from_utf8(raw.stdout).unwrap()).map(|reading| reading.words);
        length != Ok(case.words.len()) || read.as_ref() != Ok(&case.words)
    };
    let different = cases().iter().filter(|case| case.is_core).filter(differs);
    assert_eq!(different.map(|case| &*case.name).collect::<Vec<_>>(), [""; 0]);
}
