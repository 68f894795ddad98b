//! Short seeded runs on the project's own shaders. `docs/tools.md` has the commands for long ones.

mod common;

use common::{root, sweep};

fn examples() -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(root().join("bench/shaders")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|suffix| suffix == "frag")).collect()
}

#[test]
fn mutants_get_the_verdict_of_spirv_val() {
    let [_, mutants] = sweep("validate --count 300", &examples());
    assert!(mutants[0] >= 15 && mutants[1] >= 200, "{mutants:?}");
}

#[test]
fn optimised_shaders_stay_valid_and_give_the_same_results() {
    let [modules, generated] = sweep("optimise --count 60", &examples());
    assert!(modules[1] >= 1 && generated[1] >= 55, "{modules:?} {generated:?}");
}
