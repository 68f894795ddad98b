//! Checks against `../shared`, which `.ci/run` asks for if that folder is there.

mod common;

use common::{root, sweep};

#[test]
#[ignore = "needs ../shared"]
fn the_conformance_modules_and_their_mutants_get_the_verdict_of_spirv_val() {
    let [modules, mutants] = sweep("validate --count 2000", &[root().join("../shared/conformance")]);
    assert!(modules[0] >= 650 && modules[1] >= 25 && mutants[0] >= 200, "{modules:?} {mutants:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_conformance_modules_stay_valid_and_give_the_same_results() {
    let [modules, _] = sweep("optimise --count 0", &[root().join("../shared/conformance")]);
    assert!(modules[0] >= 650 && modules[1] >= 150, "{modules:?}");
}
