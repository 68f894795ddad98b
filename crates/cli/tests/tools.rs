//! `triptych validate` and `triptych optimise`, and that a module which is not valid is not run.

#![cfg(feature = "scenes")]

use std::path::{Path, PathBuf};
use std::process::Command;

const MODULE: &str = include_str!("../../validate/tests/module.spvasm");

fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tools");
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The exit status, and all that is printed.
fn run(arguments: &str) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_triptych")).args(arguments.split(' ')).current_dir(folder()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn write(name: &str, old: &str, new: &str) {
    std::fs::write(folder().join(name), MODULE.replacen(old, new, 1)).unwrap();
}

#[test]
fn a_valid_module_exits_with_0() {
    write("good.spvasm", "", "");
    assert_eq!(run("validate good.spvasm"), (0, "good.spvasm is valid for Vulkan 1.4\n".into()));
    assert_eq!(run("validate good.spvasm --target-env spv1.6").1, "good.spvasm is valid for SPIR-V 1.6\n");
    assert_eq!(run("validate good.spvasm --target-env metal").0, 1);
}

#[test]
fn an_invalid_module_exits_with_2_and_is_neither_run_nor_optimised() {
    write("bad.spvasm", "OpFMul", "OpIMul");
    for (command, status) in [
        ("validate", 2),
        ("render --backend cpu -o bad.png", 1),
        ("inspect --pixel 0,0", 1),
        ("optimise -o bad.spv", 1),
    ] {
        let (actual, printed) = run(&format!("{command} bad.spvasm"));
        assert!(
            actual == status && printed.contains("bad.spvasm:38:1: ") && printed.contains("this IMul"),
            "{command}: {printed}"
        );
    }
    assert!(!folder().join("bad.png").exists() && !folder().join("bad.spv").exists());

    std::fs::write(folder().join("short.spv"), [3, 2, 35, 7, 0, 0, 1, 0]).unwrap();
    assert_eq!(run("validate short.spv").0, 2);
}

#[test]
fn a_scalar_layout_needs_its_feature_and_still_runs() {
    write("scalar.spvasm", "1 Offset 16", "1 Offset 4");
    assert_eq!(run("validate scalar.spvasm").0, 2);
    assert_eq!(run("validate scalar.spvasm --feature scalarBlockLayout").0, 0);
    assert_eq!(run("inspect scalar.spvasm --pixel 0,0").0, 0);
}

#[test]
fn an_optimised_shader_draws_the_same_picture() {
    let shader = "float wave(float x) { if (x < 4.0) return 0.0; return sin(x); }
        void mainImage(out vec4 c, vec2 p) { c = vec4(wave(p.x), wave(p.y), wave(9.0), 1); }";
    std::fs::write(folder().join("wave.glsl"), shader).unwrap();
    assert_eq!(run("optimise wave.glsl -o wave.spv"), (0, String::new()));
    assert_eq!(run("validate wave.spv").0, 0);
    let [before, after] = ["wave.glsl", "wave.spv"].map(|name| {
        assert_eq!(run(&format!("render {name} --backend cpu --size 16x16 -o {name}.png")).0, 0);
        std::fs::read(folder().join(format!("{name}.png"))).unwrap()
    });
    assert!(before == after);
    assert!(run("optimise wave.spv -o wave.spv").1.contains("it is one of the inputs"));
}
