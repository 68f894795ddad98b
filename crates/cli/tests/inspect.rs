//! `triptych inspect` and `triptych render --backend cpu`.

#![cfg(feature = "scenes")]

use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

const SHADER: &str = "#version 450
layout(binding = 0) uniform Light { float gain; };
layout(location = 0) out vec4 color;
void main() {
    double level = gain * 0.5lf;
    if (gain > 3.0)
        discard;
    color = vec4(level, floor(gl_FragCoord.x) / 255.0, sqrt(gain - 1.0), 1);
}";

fn folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// What the command prints on a shader file of this name, or else its errors.
fn run(name: &str, arguments: &str) -> Result<String, String> {
    std::fs::write(folder().join(name), SHADER).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
    let output = command.args(arguments.split(' ')).arg(name).current_dir(folder()).output().unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(printed) } else { Err(errors) }
}

#[test]
fn the_listing_shows_what_ran_and_its_values() {
    let text = run("listed.frag", "inspect --pixel 0,0 --set gain=0.5").unwrap();
    let row = |opcode| text.lines().find(|row| row.contains(opcode)).unwrap().trim();
    assert!(row("FMul").starts_with("1 ") && row("FMul").ends_with("= 0.25"), "{text}");
    assert!(row("Kill").starts_with("- "), "{text}");
    let end = "Pixel 0,0: color = (0.25, 0.0, NaN, 1.0)
listed.frag:8:56: undefined: `sqrt` of a negative number: -0.5
listed.frag:8:56: not finite: NaN appears here\n";
    assert!(text.ends_with(end), "{text}");
}

#[test]
fn json_has_the_outputs_and_each_id() {
    let report = |gain| -> Value {
        run("json.frag", &format!("inspect --json --pixel 51,0 --set gain={gain}")).unwrap().parse().unwrap()
    };
    let kept = report("0");
    assert_eq!((&kept["discarded"], &kept["outputs"]), (&json!(false), &json!({ "color": [0.0, 0.2, "NaN", 1.0] })));
    assert_eq!(kept["values"][kept["findings"][0]["id"].to_string()], "NaN");
    let discarded = report("4");
    assert_eq!((&discarded["discarded"], &discarded["outputs"]), (&json!(true), &json!({})));
    assert!(discarded["values"].as_object().unwrap().values().any(|value| value == 2.0));
}

#[test]
fn a_pixel_must_be_given_and_lie_in_the_picture() {
    let error = |arguments| run("outside.frag", arguments).unwrap_err();
    assert_eq!(error("inspect"), "error: say which pixel with --pixel X,Y\n");
    assert_eq!(
        error("inspect --pixel 4,0 --size 4x2"),
        "error: pixel 4,0 is outside the picture, whose --size is 4x2\n"
    );
}

#[test]
fn the_cpu_draws_when_it_is_asked_to_and_when_webgpu_cannot() {
    for flags in ["-o asked.png --backend cpu", "-o unasked.png"] {
        run("doubles.frag", &format!("render --size 40x40 {flags}")).unwrap();
        let picture = image::open(folder().join(flags.split(' ').nth(1).unwrap())).unwrap().into_rgba8();
        assert_eq!(picture.get_pixel(39, 39).0, [128, 39, 0, 255]);
    }
    assert!(run("doubles.frag", "render -o refused.png --backend gpu").unwrap_err().contains("WebGPU lacks"));
}
