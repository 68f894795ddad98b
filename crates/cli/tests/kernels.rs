//! Compute shaders, through the command and on both back ends.

#![cfg(feature = "scenes")]

#[path = "../../interp/tests/kernels/classics.rs"]
mod classics;

use serde_json::{Value, json};
use std::process::Command;
use tempfile::TempDir;
use triptych_scene::{PassKind, Scene, TextureSource};

const BACKENDS: [&str; 2] = ["cpu", "gpu"];

struct Folder(TempDir);

impl Folder {
    /// Holds `k.comp`.
    fn with(source: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("k.comp", source);
        folder
    }

    /// `i` is the invocation's index in the dispatch, and `o` is a buffer of floats.
    fn with_body(declarations: &str, body: &str) -> Folder {
        Folder::with(&kernel(declarations, body))
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// What the command prints and its warnings, or else its errors.
    fn run(&self, arguments: &str) -> Result<[String; 2], String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
        let output = command
            .args(arguments.split_whitespace())
            .env("NODEVICE_SELECT", "1")
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok([printed, errors]) } else { Err(errors) }
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).unwrap()[0]).unwrap()
    }

    /// The buffers that both back ends must give.
    fn buffers(&self, arguments: &str) -> Value {
        let [on_cpu, on_gpu] =
            BACKENDS.map(|backend| self.json(&format!("run {arguments} --backend {backend}"))["buffers"].take());
        assert_eq!(on_cpu, on_gpu);
        on_cpu
    }

    /// The picture that both back ends must give.
    fn rendered(&self, arguments: &str) -> image::RgbaImage {
        let [on_cpu, on_gpu] = BACKENDS.map(|backend| {
            self.run(&format!("render {arguments} --backend {backend} -o o.png")).unwrap();
            image::load_from_memory(&self.read("o.png")).unwrap().into_rgba8()
        });
        assert_eq!(on_cpu, on_gpu);
        on_cpu
    }
}

fn kernel(declarations: &str, body: &str) -> String {
    format!(
        "#version 460\n{declarations}\nlayout(local_size_x = 4) in; layout(binding = 0) buffer Out {{ float o[]; }};
        void main() {{ uint i = gl_GlobalInvocationID.x;\n{body} }}"
    )
}

#[test]
fn classic_kernels_give_their_results() {
    for classic in classics::all() {
        let folder = Folder::with(classic.source);
        let list = |numbers: &[f64]| Vec::from_iter(numbers.iter().map(f64::to_string)).join(",");
        let sets =
            String::from_iter(classic.inputs.iter().map(|(name, numbers)| format!(" --set {name}={}", list(numbers))));
        let ([x, y, z], [width, height]) = (classic.groups, classics::SIZE);
        for backend in ["--backend cpu", "--backend gpu", ""] {
            let options =
                format!("--groups {x},{y},{z} --size {width}x{height} --save {}=o.json {backend}", classic.output);
            assert_eq!(folder.run(&format!("run k.comp {sets} {options}")).unwrap()[1], "");
            assert_eq!(
                serde_json::from_slice::<Vec<f64>>(&folder.read("o.json")).unwrap(),
                classic.expected,
                "{options}"
            );
        }
    }
}

#[test]
fn a_race_is_told_with_both_lines_by_default() {
    let folder = Folder::with_body("shared float s[4];", "s[i] = 1;\no[i] = s[3 - i];");
    let [_, warnings] = folder.run("run k.comp").unwrap();
    assert!(
        warnings.contains("k.comp:6:8: warning: data race on `s[3]`")
            && warnings.contains("k.comp:5:1: note: invocation 3,0,0 writes it here"),
        "{warnings}"
    );
    for command in ["run k.comp", "inspect k.comp --invocation 2"] {
        let findings = folder.json(command)["findings"].take();
        assert_eq!((findings.as_array().unwrap().len(), &findings[0]["kind"]), (1, &json!("race")));
        assert_eq!(
            findings[0]["accesses"][0],
            json!({ "invocation": [3, 0, 0], "writes": true, "place": "k.comp:5:1" })
        );
    }
    assert!(folder.run("inspect k.comp --invocation 2,0,0").unwrap()[0].contains("= &o[2]"));
    assert!(folder.run("inspect k.comp --invocation 4,0,0").unwrap_err().contains("outside the dispatch"));
}

#[test]
fn layouts_narrow_numbers_and_bounds_are_the_same_on_both_back_ends() {
    let declarations = "#extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Item { vec3 place; int8_t kind; float16_t weight; };
        layout(binding = 1) buffer Items { layout(row_major) mat2x3 turn; Item items[]; };
        layout(binding = 2) buffer Counts { int least; uint bits; } counts[2];
        layout(constant_id = 0) const int N = 3;
        shared Item staged[N + 1];
        shared bool flags[4];
        void wait() { for (int n = 0; n < items.length() * 20; n++) barrier(); }";
    let body = "staged[i] = items[i]; flags[i] = i > 1; wait();
        Item item = staged[3 - i]; item.kind -= int8_t(i); item.weight *= 0.5hf; items[i] = item;
        o[int(i) - 1] = turn[1][i % 3] + float(flags[3 - i]) + gl_NumWorkGroups.x;
        atomicMin(counts[i % 2].least, -int(i)); atomicOr(counts[i].bits, 8u);";
    let sets = "--set turn=1,2,3,4,5,6 --set items=1,2,3,-4,5,6,7,8,9,10,0,0,0,0,0 --set o=0,0,0,9";
    let buffers = Folder::with_body(declarations, body).buffers(&format!("k.comp {sets}"));
    assert_eq!(buffers["items"], json!([0.0, 0.0, 0.0, 0, 0.0, 0.0, 0.0, 0.0, -1, 0.0, 6.0, 7.0, 8.0, 7, 5.0]));
    assert_eq!(buffers["o"], json!([7.0, 7.0, 5.0, 9.0]));
    assert_eq!(
        [&buffers["counts[0].least"], &buffers["counts[1].least"], &buffers["counts[1].bits"]],
        [&json!([-2]), &json!([-3]), &json!([8])]
    );
}

#[test]
fn files_fill_buffers_and_are_saved_alike() {
    let folder = Folder::with_body(
        "layout(binding = 1) buffer In { uint n; vec3 v[]; } given;",
        "o[i] = given.v[i].z + given.n;",
    );
    let floats = |numbers: &[f32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    folder.write("v.bin", floats(&[1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0]));
    folder.write("v.csv", b"\xEF\xBB\xBFx;y;z\r\n1;2;3\r\n4;5;6\r\n");
    for file in ["v.bin", "v.csv"] {
        let buffers = folder
            .buffers(&format!("k.comp --buffer v={file} --set n=10 --length o=2 --save o=o.bin --save In=in.bin"));
        assert_eq!(buffers, json!({ "o": [13.0, 16.0], "given.n": [10], "given.v": [1.0, 2.0, 3.0, 4.0, 5.0, 6.0] }));
        assert_eq!(folder.read("o.bin"), floats(&[13.0, 16.0]));
    }
    let link = folder.run("link k.comp --buffer given=in.bin --length o=2").unwrap()[0].clone();
    assert_eq!(folder.buffers(link.trim())["o"], json!([13.0, 16.0]));

    folder.write("odd.bin", [0; 18]);
    for (options, cause) in [
        ("--buffer v=odd.bin", "has 18 bytes"),
        ("--buffer w=v.bin", "no buffer named `w`; it has `o`, `given.n`, `given.v`"),
        ("--set w=1", "no input named `w`"),
        ("--buffer v=v.bin --save v=v.bin", "it is one of the inputs"),
        ("--groups 65535,65535", "and not 1 to 268435456"),
        ("--subgroup-size 3", "not 3"),
    ] {
        let error = folder.run(&format!("run k.comp {options}")).unwrap_err();
        assert!(error.contains(cause) && !error.contains("takes over"), "{error}");
    }
    assert!(folder.run("render k.comp -o o.png").unwrap_err().contains("writes no image"));
}

#[test]
fn what_the_gpu_cannot_run_goes_to_the_cpu() {
    let folder = Folder::with_body("#extension GL_KHR_shader_subgroup_arithmetic : require", "o[i] = subgroupAdd(i);");
    assert!(folder.run("run k.comp --subgroup-size 2").unwrap()[0].contains("1.0, 1.0, 5.0, 5.0"));
    // The GPU's first budget is too small for the one, and on Mesa's software driver any is for the other.
    for (trips, backend) in [(5000, "--backend gpu"), (70_000, "")] {
        let folder = Folder::with_body("", &format!("float n = 0; while (n < {trips}) n++; o[i] = n;"));
        assert_eq!(folder.json(&format!("run k.comp {backend}"))["buffers"]["o"][3], json!(f64::from(trips)));
    }
    let endless = Folder::with_body("", "while (o[0] == 0) barrier();").run("run k.comp --groups 1000 --backend gpu");
    assert!(endless.unwrap_err().contains("a loop of this length"));
}

#[test]
fn a_written_image_is_the_picture() {
    let folder = Folder::with(
        "#version 450\nlayout(local_size_x = 2, local_size_y = 2) in;
        layout(binding = 0) uniform sampler2D source; layout(binding = 1, rgba8) uniform writeonly image2D inverse;
        void main() { ivec2 at = ivec2(gl_GlobalInvocationID); imageStore(inverse, at, vec4(1 - texelFetch(source, at, 0).rgb, 1)); }",
    );
    let own = image::RgbaImage::from_fn(5, 3, |x, y| image::Rgba([x as u8 * 50, y as u8 * 100, 7, 255]));
    own.save(folder.0.path().join("own.png")).unwrap();
    let inverse =
        image::RgbaImage::from_fn(5, 3, |x, y| image::Rgba([255 - x as u8 * 50, 255 - y as u8 * 100, 248, 255]));
    assert_eq!(folder.rendered("k.comp --texture source=own.png"), inverse);
}

#[test]
fn kernels_keep_state_and_feed_later_passes() {
    let mut scene =
        Scene::new("image", "void mainImage(out vec4 c, vec2 at) { c = texelFetch(iChannel0, ivec2(at), 0) / 255.0; }");
    scene.add_pass("A", PassKind::Compute, kernel("", "o[i] += i + 1;"));
    let paint = "imageStore(p, ivec2(i, 0), vec4(o[i] * 10));";
    scene.add_pass("B", PassKind::Compute, kernel("layout(binding = 1, rgba16f) uniform image2D p;", paint));
    scene.passes[0].kernel.keeps_state = true;
    scene.passes[1].kernel.groups = Some([1; 3]);
    scene.passes[2].bind("iChannel0", TextureSource::Pass("B".into()));
    let folder = Folder::with("");
    folder.write("s.json", scene.to_json());
    let picture = folder.rendered("s.json --size 4x2 --frames 5");
    assert_eq!([[0, 0], [3, 0], [3, 1]].map(|[x, y]| picture.get_pixel(x, y)[0]), [50, 200, 0]);
    assert_eq!(folder.buffers("s.json --size 4x2 --frames 3")["o"][1], json!(6.0));
    assert!(folder.run("inspect s.json --size 4x2 --frames 3 --pass B --invocation 1").unwrap()[0].contains("= 60.0"));
}
