//! Each fault is at its own row, in words that name its cause. `crates/sweep` holds the verdicts against `spirv-val`.

use triptych_spirv::listing;
use triptych_validate::{Environment, Feature, Report, validate};

const MODULE: &str = include_str!("module.spvasm");

/// The report on the module with some text replaced, and the row of each fault.
fn edited(edits: &[(&str, &str)], environment: Option<&str>) -> (Report, Vec<String>) {
    let mut text = MODULE.to_string();
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replacen(old, new, 1);
    }
    let reading = listing::read(&text).unwrap_or_else(|error| panic!("{}", error.message));
    let report = validate(&reading.words, environment.map(|name| name.parse().unwrap()));
    let row = |index: u32| text.lines().nth(reading.lines[index as usize] as usize - 1).unwrap().to_string();
    let rows = report.faults.iter().map(|fault| fault.instruction.map(row).unwrap_or_default()).collect();
    (report, rows)
}

#[track_caller]
fn check(old: &str, new: &str, row: &str, words: &str) {
    let (report, rows) = edited(&[(old, new)], None);
    assert!(rows.len() == 1 && rows[0].starts_with(row), "{rows:?} {report:?}");
    assert!(report.faults[0].message.contains(words), "{}", report.faults[0].message);
    assert!(!report.can_run());
}

#[test]
fn the_module_is_valid() {
    let (report, _) = edited(&[], None);
    assert_eq!((report.faults, report.unchecked), (vec![], vec![]));
    assert_eq!(report.environment.to_string(), "Vulkan 1.4");
}

#[test]
fn types() {
    check(
        "OpFMul",
        "OpIMul",
        "%square",
        "must be an integer or a vector of integers, but it is a vector of 4 32-bit floats",
    );
    check("Sin %square", "Sin %count", "%wave", "must be of the same type as the result");
    check("OpStore %colour", "OpStore %position", "OpStore", "Input storage cannot be written");
    check(
        "%bool = OpTypeBool",
        "%bool = OpTypeBool\n%double = OpTypeFloat 64",
        "%double",
        "needs the capability Float64",
    );
}

#[test]
fn control_flow() {
    check("OpLoopMerge %end %again None\n", "", "OpBranch %header", "which has no LoopMerge");
    check("OpReturn", "OpStore %colour %wave\nOpReturn", "OpStore", "does not pass through it");
    check("%zero %entry", "%zero %body", "%count", "one value for each block that leads here");
}

#[test]
fn layout_and_interface() {
    check("%void = OpTypeVoid", "%void = OpTypeVoid\nOpName %void \"late\"", "OpName", "must come before the types");
    check("OpDecorate %colour Location 0\n", "", "%colour", "this output needs a Location");
    check("OpDecorate %block Binding 0\n", "", "%block", "needs a DescriptorSet and a Binding");
    check("1 Offset 16", "1 Offset 0", "OpMemberDecorate %Block 1", "overlaps the member before it");
    check("FragCoord", "PointCoord", "OpDecorate %position", "must be a vector of 2 floats");
    check("%colour %position", "%colour", "OpEntryPoint", "must list it");
}

#[test]
fn every_fault_is_reported() {
    let (_, rows) =
        edited(&[("OpFMul", "OpIMul"), ("OpIAdd", "OpFAdd"), ("OpDecorate %colour Location 0\n", "")], None);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.split(' ').next().unwrap())), ["%colour", "%square", "%next"]);
}

#[test]
fn a_layout_that_a_feature_allows_can_run() {
    let (report, _) = edited(&[("1 Offset 16", "1 Offset 4")], None);
    assert!(!report.is_valid() && report.can_run());
    assert_eq!(report.faults[0].allowed_by, Some(Feature::ScalarBlockLayout));
}

#[test]
fn the_environment_chooses_the_rules() {
    let lower_left = [("OriginUpperLeft", "OriginLowerLeft")];
    assert!(!edited(&lower_left, Some("vulkan1.4")).0.is_valid());
    let (inferred, _) = edited(&lower_left, None);
    assert!(inferred.is_valid() && !matches!(inferred.environment, Environment::Vulkan { .. }));
    assert!(edited(&[("OpDecorate %colour Location 0\n", "")], Some("spv1.6")).0.is_valid());
}

#[test]
fn an_early_glslang_need_not_give_locations() {
    let mut words = listing::read(&MODULE.replace("OpDecorate %colour Location 0\n", "")).unwrap().words;
    for (generator, is_valid) in [(0x8_0007, true), (0x8_000b, false)] {
        words[2] = generator;
        assert_eq!(validate(&words, None).is_valid(), is_valid);
    }
}

#[test]
fn what_is_not_checked_is_named() {
    let set = ("%1 = Op", "OpExtension \"SPV_AMD_gcn_shader\"\n%2 = OpExtInstImport \"SPV_AMD_gcn_shader\"\n%1 = Op");
    let (report, _) =
        edited(&[set, ("OpReturn", "%face = OpExtInst %float %2 CubeFaceIndexAMD %here\nOpReturn")], None);
    assert_eq!(report.unchecked, ["the instructions of SPV_AMD_gcn_shader"]);
}
