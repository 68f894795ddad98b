//! `triptych reduce` and `triptych profile`.

#![cfg(feature = "scenes")]

use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const SHADER: &str = "#version 450
layout(location = 0) out vec4 color;
float wave(float x) { return tanh(x); }
float root(float x) { return sqrt(x); }
void main() {
    color = vec4(0.0);
    for (int i = 0; i < int(gl_FragCoord.x); i++)
        color.x += wave(float(i));
    color.y = root(3.0 - gl_FragCoord.x);
}
";

/// A new folder with the shader in it, as `a.frag`.
fn folder(name: &str, shader: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reduce_and_profile").join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("a.frag"), shader).unwrap();
    folder
}

fn run(folder: &Path, arguments: &str, last: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
    command.current_dir(folder).args(arguments.split(' ')).arg(last).output().unwrap()
}

/// What is left, and what the command said.
fn reduce(folder: &Path, options: &str, last: &str) -> (String, String) {
    let output = run(folder, &format!("reduce a.frag -o b.frag {options}"), last);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    (std::fs::read_to_string(folder.join("b.frag")).unwrap(), said)
}

#[test]
fn a_message_a_listing_and_a_finding_are_each_kept() {
    let (left, _) = reduce(&folder("message", &SHADER.replace("tanh(x)", "y")), "--message", "'y'");
    assert_eq!(left, "#version 450\n\nvoid main() {\n    y;\n}\n");

    let folder = folder("facts", SHADER);
    let (left, said) = reduce(&folder, "--lists", "Tanh");
    assert!(
        left.contains("tanh(") && !left.contains("sqrt") && said.starts_with("Reduced 10 lines to "),
        "{left}{said}"
    );

    let (left, said) = reduce(&folder, "--size 4x1 --finding", "sqrt of a negative");
    assert!(left.contains("sqrt(") && !left.contains("tanh") && said.contains("at pixel 3,0"), "{left}{said}");
    let inspected = run(&folder, "inspect --size 4x1 --pixel 3,0", "b.frag");
    assert!(String::from_utf8(inspected.stdout).unwrap().contains("`sqrt` of a negative"));
}

#[test]
fn what_cannot_be_reduced_or_written_is_refused_and_nothing_is_written() {
    let folder = folder("refused", SHADER);
    for (arguments, last, reason) in [
        ("-o b.frag --lists", "Cosh", "the listing does not contain \"Cosh\""),
        ("-o b.frag --size 4x1 --pixel 0,0", "--differs", "the GPU and the CPU agree at pixel 0,0"),
        ("-o b.frag --test", "false", "the test does not pass"),
        ("-o a.frag --lists", "Tanh", "it is one of the inputs"),
        ("-o b.spv --lists", "Tanh", "a .spv file holds a binary"),
    ] {
        let output = run(&folder, &format!("reduce a.frag {arguments}"), last);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains(reason), "{said}");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(folder.join("a.frag")).unwrap(), SHADER);
}

#[test]
fn a_difference_of_the_gpu_is_kept() {
    // The factor magnifies the last bits of a sine, which each implementation rounds in its own way.
    let shader = SHADER.replace("root(3.0 - gl_FragCoord.x)", "fract(sin(root(gl_FragCoord.x) * 912.9) * 4375853.0)");
    let (left, said) = reduce(&folder("differs", &shader), "--size 16x2", "--differs");
    assert!(left.contains("sin(") && !left.contains("tanh") && left.lines().count() <= 8, "{left}");
    assert!(!said.contains("may give anything"), "{said}");
}

#[test]
#[cfg(unix)]
fn a_test_command_gets_the_file_in_any_of_its_ways() {
    let folder = folder("test command", SHADER);
    for command in ["grep -q tanh", "grep -q tanh {} && true", "cat \"$1\" | grep -q tanh"] {
        let (left, _) = reduce(&folder, "--test", command);
        assert!(left.contains("tanh(") && !left.contains("sqrt"), "{command}: {left}");
    }
}

#[test]
#[cfg(unix)]
fn a_stop_keeps_the_best_so_far() {
    // The test interrupts the command that runs it, at the first scene after one without the loop.
    let command = "test -e seen && kill -INT $PPID; grep -q sqrt {} && { grep -q 'for (' {} || touch seen; }";
    let (left, said) = reduce(&folder("stop", SHADER), "--test", command);
    assert!(said.starts_with("Stopped") && left.contains("sqrt(") && !left.contains("for ("), "{left}{said}");
}

#[test]
fn a_profile_has_times_pixels_lines_functions_and_loops() {
    let folder = folder("profile", SHADER);
    let profile: Value = serde_json::from_slice(&run(&folder, "profile a.frag --size 4x2", "--json").stdout).unwrap();
    assert_eq!(profile["passes"][0]["name"], "Image");
    assert!(profile["passes"][0]["milliseconds"].as_f64().unwrap() > 0.0);
    let rounds = &profile["loops"][0];
    assert_eq!([&rounds["runs"], &rounds["mean"], &rounds["most"]], [&json!(8), &json!(1.5), &json!(3)]);
    assert!(rounds["place"].as_str().unwrap().starts_with("a.frag:7:"));
    let wave = profile["functions"].as_array().unwrap().iter().find(|function| function["name"] == "wave").unwrap();
    assert_eq!([&wave["calls"], &wave["own"]], [12, 12 * 5]);
    let sum = |list: &Value, of: &dyn Fn(&Value) -> u64| list.as_array().unwrap().iter().map(of).sum::<u64>();
    assert_eq!(profile["instructions"], sum(&profile["lines"], &|line| line["instructions"].as_u64().unwrap()));
    assert_eq!(
        profile["instructions"],
        sum(&profile["pixels"]["rows"], &|row| sum(row, &|cost| cost.as_u64().unwrap()))
    );

    let text = run(&folder, "profile a.frag --size 4x2 --backend cpu --heat-map", "heat.png").stdout;
    let text = String::from_utf8(text).unwrap();
    assert!(
        text.contains("| -*@|") && text.contains("a.frag:8: color.x +=") && text.contains("Counts are not time"),
        "{text}"
    );
    let heat = image::open(folder.join("heat.png")).unwrap().into_luma8();
    assert!(heat.as_raw()[..4].is_sorted_by(|darker, lighter| darker < lighter));
}

#[test]
fn on_a_mesh_only_the_covered_pixels_count() {
    let output = run(&folder("mesh", SHADER), "profile a.frag --size 16x16 --mesh sphere", "--json");
    let profile: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(profile["pixels"]["rows"][0][0] == 0 && profile["pixels"]["rows"][8][8].as_u64() > Some(100), "{profile}");
    assert!(profile["passes"][0]["milliseconds"].as_f64() > Some(0.0));
}
