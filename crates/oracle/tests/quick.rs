//! Short seeded runs. `docs/language.md` has the commands for long ones.

use std::process::Command;

/// Every shader must agree with glslang, and enough must be valid, or invalid, for that to mean something.
fn check(arguments: &str, least_modules: usize, least_refusals: usize) {
    let output = Command::new(env!("CARGO_BIN_EXE_oracle")).args(arguments.split(' ')).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
    let counts: Vec<usize> = report.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(counts[0] >= least_modules && counts[1] >= least_refusals, "{report}");
}

#[test]
fn generated_shaders_give_the_same_words() {
    check("generate --count 400", 320, 0);
    check("generate --seed 400 --count 100 -g", 80, 0);
}

#[test]
fn generated_shaders_give_the_same_words_under_further_flags() {
    check("generate --seed 500 --count 20 --with=-gVS", 15, 0);
}

#[test]
fn built_ins_give_the_same_words() {
    check("builtins --every 40", 300, 0);
}

#[test]
fn mutated_shaders_get_the_same_verdict() {
    check("mutate --count 400", 40, 250);
}
