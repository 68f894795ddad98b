//! Frames, passes, clips and sound, through the command.

#![cfg(feature = "scenes")]

use image::AnimationDecoder;
use serde_json::{Value, json};
use std::process::Command;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// Holds `p.json`: Buffer A reads itself, and the image shows a tenth of it.
    fn with_buffer(statements: &str) -> Folder {
        let main = |body: &str| {
            format!(
                "void mainImage(out vec4 c, vec2 at) {{ vec4 read = texelFetch(iChannel0, ivec2(at), 0);\n{body} }}"
            )
        };
        let sampler = json!({ "filter": "linear", "wrap": "clamp", "vflip": "true" });
        let inputs = [json!({ "channel": 0, "ctype": "buffer", "id": 257, "sampler": sampler })];
        let tune = "vec2 mainSound(int samp, float time) { return vec2(samp % 100, -time) / 100.0; }";
        let passes = json!([
            { "type": "image", "code": main("c = read / 10.0;"), "inputs": inputs },
            { "type": "buffer", "code": main(statements), "inputs": inputs, "outputs": [{ "id": 257, "channel": 0 }] },
            { "type": "sound", "code": tune, "inputs": [] },
        ]);
        let folder = Folder(TempDir::new().unwrap());
        let program = json!({ "Shader": { "info": {}, "renderpass": passes } });
        std::fs::write(folder.0.path().join("p.json"), program.to_string()).unwrap();
        folder
    }

    /// What the command prints and its warnings, or else its errors.
    fn run(&self, arguments: &str) -> Result<[String; 2], String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
        let output =
            command.args(arguments.split(' ')).env("NODEVICE_SELECT", "1").current_dir(&self.0).output().unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok([printed, errors]) } else { Err(errors) }
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn colour(&self, name: &str) -> [u8; 4] {
        image::load_from_memory(&self.read(name)).unwrap().into_rgba8().get_pixel(0, 0).0
    }

    /// The colour that both back ends must give.
    fn rendered(&self, arguments: &str) -> [u8; 4] {
        let [on_cpu, on_gpu] = ["cpu", "gpu"].map(|backend| {
            self.run(&format!("render {arguments} --size 2x2 --backend {backend} -o o.png")).unwrap();
            self.colour("o.png")
        });
        assert_eq!(on_cpu, on_gpu);
        on_cpu
    }
}

/// Red counts the frames twice, green is the sum of their times, and blue is the step.
const COUNTER: &str = "c = vec4(read.r + 2.0, read.g + iTime, iTimeDelta * 8.0, 0);";

#[test]
fn frames_run_from_0_at_a_fixed_step_and_the_picture_is_the_last() {
    let folder = Folder::with_buffer(COUNTER);
    assert_eq!(folder.rendered("p.json"), [51, 0, 3, 255]);
    assert_eq!(folder.rendered("p.json --frames 4 --fps 1"), [204, 153, 204, 255]);
    assert_eq!(folder.rendered("p.json --frames 2 --fps 1 --time 1.5"), [102, 102, 204, 255]);
    assert_eq!(folder.rendered("p.json --frames 3 --fps 5 --pass buffera"), [255, 153, 255, 255]);
    let refusal = folder.run("render p.json --pass B -o o.png").unwrap_err();
    assert!(refusal.contains("no pass named `B`; it has `Buffer A`, `Sound`, `Image`"), "{refusal}");
    assert!(folder.run("render p.json --frames 0 -o o.png").is_err());
}

#[test]
fn a_link_is_replayed_to_its_frame() {
    let folder = Folder::with_buffer(COUNTER);
    let [link, _] = folder.run("link p.json --time 0.05").unwrap();
    assert_eq!(folder.rendered(link.trim()), [204, 3, 3, 255]);
}

#[test]
fn the_name_of_the_output_chooses_numbered_files_or_a_gif() {
    let folder = Folder::with_buffer(COUNTER);
    folder.run("render p.json --size 2x2 --frames 3 -o f%02d.png").unwrap();
    assert_eq!(["f00.png", "f01.png", "f02.png"].map(|name| folder.colour(name)[0]), [51, 102, 153]);

    assert_eq!(folder.run("render p.json --size 2x2 --frames 3 --fps 30 -o clip.gif").unwrap()[1], "");
    let frames =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.read("clip.gif"))).unwrap().into_frames();
    let frames =
        frames.map(Result::unwrap).map(|frame| (frame.buffer().get_pixel(1, 1).0[0], frame.delay().numer_denom_ms().0));
    assert_eq!(Vec::from_iter(frames), [(51, 30), (102, 40), (153, 30)]);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 5);
}

#[test]
fn a_wav_file_holds_the_sound_pass() {
    let folder = Folder::with_buffer(COUNTER);
    for backend in ["cpu", "gpu"] {
        folder.run(&format!("render p.json --frames 2 --backend {backend} -o tune.wav")).unwrap();
        let file = folder.read("tune.wav");
        let samples = Vec::from_iter(file[44..].as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes)));
        assert_eq!((&file[..4], samples.len()), (&b"RIFF"[..], 2 * 1470));
        assert_eq!(samples[2 * 1425..][..2], [8192, -11]);
    }
    std::fs::write(folder.0.path().join("a.frag"), "void main() {}").unwrap();
    assert!(folder.run("render a.frag -o a.wav").unwrap_err().contains("Sound pass"));
}

#[test]
fn a_loop_that_the_gpu_cuts_in_a_later_frame_still_gives_the_right_state() {
    // This is more than lavapipe runs. Another driver gives the same result by drawing the frame again.
    let long =
        "int n = iFrame == 1 && at.x + at.y < 1.5 ? 70000 : 1; c = read; for (int i = 0; i < n; i++) c.r += 1.0;";
    let folder = Folder::with_buffer(long);
    let [printed, _] = folder.run("inspect p.json --size 1x1 --frames 3 --pixel 0,0 --json").unwrap();
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["lookups"][0]["value"][0], json!(70002.0));
}

#[test]
fn a_pixel_of_any_pass_is_inspected_on_the_texels_of_its_frame() {
    let folder = Folder::with_buffer(COUNTER);
    let arguments = "inspect p.json --size 4x4 --frames 3 --fps 2 --pass BufferA --pixel 1,3";
    let [printed, _] = folder.run(&format!("{arguments} --json")).unwrap();
    let report: Value = serde_json::from_str(&printed).unwrap();
    let numbers =
        |value: &Value| Vec::from_iter(value.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()));
    assert_eq!(numbers(&report["outputs"]["outColor"]), [6.0, 1.5, 4.0, 0.0]);
    let lookup = &report["lookups"][0];
    assert_eq!([&lookup["pass"], &lookup["frame"], &lookup["pixel"]], [&json!("Buffer A"), &json!(1), &json!([1, 3])]);
    assert!(folder.run(arguments).unwrap()[0].contains("from pixel 1,3 of Buffer A in frame 1"));
}

#[test]
fn an_error_in_a_buffer_is_reported_at_its_place() {
    let errors = Folder::with_buffer("c = missing;").run("render p.json -o o.png").unwrap_err();
    assert!(errors.contains(":2:5: error:") && errors.contains("gives no SPIR-V"), "{errors}");
}

#[test]
fn a_value_that_any_pass_takes_can_be_set() {
    let folder = Folder::with_buffer("c = vec4(iMouse.x);");
    assert_eq!(folder.rendered("p.json --set iMouse=4,0,0,0"), [102, 102, 102, 255]);
    assert!(folder.run("render p.json --set speed=1 -o o.png").unwrap_err().contains("no input named `speed`"));
}
